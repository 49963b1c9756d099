"""The probe, the handles, the landscape and comparisons, through clicks and keys."""

import re

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF
from pytest import approx

from lrviz.families.catalogue import PLOTS, pages, view_applies
from lrviz.gui.plane.boundary_handles import boundary_handles
from tests.cases import BASE, EVERY_MODEL
from tests.gui.driver import RIGHT


def numbers(text):
    return [float(word.replace("−", "-")) for word in re.findall(r"−?\d+\.\d+", text)]


def line_of(app, opening):
    [line] = [line for line in app.text("maths-view").splitlines() if line.startswith(opening)]
    return line


def parameters(app):
    return app.frame.run.now.function.parameters


def test_the_worked_example_from_the_first_screen(start):
    app = start()
    app.fill("weights", "3 7 1")
    app.press("tool-probe")
    app.fill("probe-place", "1, -1")
    assert app.text("maths-view").splitlines() == [
        "x = (1.000, −1.000)",
        "z = 3.000 × 1.000 + 7.000 × (−1.000) + 1.000 = −3.000",
        "odds = exp z = 0.0498",
        "f = P(C1 | x) = σ(z) = 0.0474",
        "under ½, so the verdict is C2",
    ]


def test_the_probe_follows_pins_picks_and_never_edits(start, table):
    app = start(table(BASE), "--start 1 -1 0.5")
    app.key("O")
    app.hover(2.5, 4.5)
    assert numbers(line_of(app, "x =")) == approx([2.5, 4.5], abs=0.02)
    app.click(1.5, 4)
    app.hover(3.5, 3)
    assert numbers(line_of(app, "x =")) == approx([1.5, 4], abs=0.02)
    app.click(2, 3)
    f = 1 / (1 + np.exp(0.5))
    assert (app.frame.scene.show.picked, app.frame.can_undo) == (1, False)
    assert numbers(line_of(app, "factor")) == approx([1 - f], abs=1e-4)
    assert numbers(line_of(app, "cross entropy")) == approx([-np.log(1 - f)], abs=1e-4)
    assert numbers(line_of(app, "∂L/∂w")) == approx([2 * f, 3 * f], abs=1e-4)
    app.press("remedy")
    assert app.frame.points.labels[1] == 0
    app.key("Del")
    assert ((2, 3) in app.places, app.frame.scene.show.picked) == (False, None)
    app.click(4, 4)
    app.click(4, 4)
    assert app.frame.scene.show.picked is None


def test_the_probe_shows_softmax(start):
    app = start("three-classes", "--start 0 0 3 0 0 1 0 0 -3")
    app.key("O")
    app.click(*app.places[1])
    assert app.text("maths-view").splitlines()[1:4] == [
        "C1 | 3.000 | 20.09 | 0.8789 | 0",
        "C2 | 1.000 | 2.718 | 0.1189 | 1",
        "C3 | −3.000 | 0.050 | 0.0022 | 0",
    ]


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--sum",
        "--no-standardize --l2 0.1",
        *(f"--optimizer {o}" for o in ("sgd", "momentum", "adam", "newton")),
    ],
)
def test_one_step_gives_exactly_the_update_that_was_spelled_out(start, flags):
    app = start("galaxies", f"{flags} --steps 2")
    app.key("O")
    app.choose("maths-page", "Next update")
    rows = [numbers(line_of(app, f"{name} ←")) for name in ("w₁", "w₂", "b")]
    for old, *_, slope, new in rows:
        assert old - app.frame.run.rate * slope == approx(new, abs=0.012)
    app.key("Right")
    assert app.frame.run.now.function.theta == approx([row[-1] for row in rows], abs=0.006)


def test_the_likelihood_and_the_derivation(start, table):
    app = start(table(BASE), "--start 0 0 0")
    app.key("O")
    app.click(3, 4)
    app.choose("maths-page", "Likelihood")
    assert numbers(line_of(app, " | = ")) == approx([0.5**8, 8 * np.log(2)], abs=5e-4)
    app.choose("maths-page", "Gradient")
    assert line_of(app, "∂L/∂w₁") == "∂L/∂w₁ = −0.5000 × 3.000 = −1.5000"


def test_the_knob_moves_the_boundary_and_the_arrow_turns_and_sharpens_it(start):
    app = start("xor-corners", "--start 4 0 -2 --steps 0")
    app.wait()

    def grip():
        return [end.toPoint() for end in boundary_handles(app.frame, app.player.mouse, app.plane.mapping)]

    knob, tip = grip()
    loss = app.frame.run.measure.loss
    app.drag_pixels(knob, knob + QPoint(9, 0), QPoint(app.pixel(0.75, 0).x(), knob.y()))
    assert (parameters(app), app.frame.run.measure.loss != loss) == (approx([4, 0, -3], abs=0.03), True)
    knob, tip = grip()
    app.drag_pixels(tip, tip + QPoint(0, 9), knob + QPoint(0, (tip - knob).x() + 30))
    w1, w2, b = parameters(app)
    assert (abs(w1 / w2) < 0.02, w2 < -8) == (True, True)
    assert -b / w2 == approx(app.plane.mapping.place(QPointF(knob))[1], abs=0.02)
    app.key("Ctrl+Z", "Ctrl+Z")
    assert (parameters(app), len(app.places)) == (approx([4, 0, -2]), 4)


def test_descent_goes_on_from_typed_weights(start, table):
    app = start(table(BASE), "--no-standardize --rate 0.8 --steps 5")
    app.fill("weights", "0 0 0")
    assert (app.step, app.frame.run.measure.loss) == (5, approx(np.log(2)))
    app.key("Right")
    assert (app.step, parameters(app)) == (6, approx([0.2, 0.2, 0]))


def test_the_best_boundary_and_the_pulls(start, table):
    app = start(table(BASE))
    for title in ("Outline of the best boundary", "Pulls of the points"):
        app.wait()
        before = app.picture()
        app.menu("View", "Layers", title)
        assert app.picture() != before
    assert app.frame.best.function.parameters == approx([0.57927739, 0.27085582, -2.4712973], abs=1e-6)


def test_a_click_on_the_landscape_sets_the_start(start):
    app = start("blobs", "--steps 5")
    app.menu("View", "Upper view", "Loss landscape")
    app.choose("landscape-up", "b")
    w2 = parameters(app)[1]
    app.drag_in("landscape", (-2, 1))
    assert (app.step, parameters(app)) == (0, approx([-2, w2, 1], abs=0.06))


def test_a_point_picked_in_one_view_lights_up_in_all(start):
    app = start("xor-corners", "--start 3 1 -1")
    app.menu("View", "Upper view", "Sigmoid")
    app.menu("View", "Lower view", "Loss against z")
    app.wait()
    names, view = ("plane", "sigmoid-view", "slopes-view"), app.widget("sigmoid-view")
    before = [app.picture(name) for name in names]
    # On this axis from −6 to 6, the point (1, 1) has z = 3, and its target 1 is near the top.
    app.drag_pixels(
        *2 * [QPoint(round(54 + 0.75 * (view.width() - 66)), round(7 + 0.069 * (view.height() - 47)))],
        widget=view,
    )
    assert app.frame.scene.show.picked == 2
    assert all(app.picture(name) != old for name, old in zip(names, before, strict=True))


def test_cross_entropy_beats_square_error_from_one_wrong_start(start):
    app = start()
    app.key("W")
    app.press("compare")
    app.choose("loss", "Square error")
    app.key("Space")
    app.wait(4)
    assert app.frame.names == ["cross entropy", "square error"]
    assert app.frame.runs[0].measure.correct > 70 > 15 > app.frame.runs[1].measure.correct
    assert "plateau" in app.text("note")
    app.press("setup-1")
    assert app.widget("loss").currentText() == "Cross entropy"
    app.press("remove-setup-2")
    assert len(app.frame.runs) == 1


def test_an_outlier_breaks_linear_regression_and_not_lr(start):
    app = start("empty")
    for x, y in [(0.5, 1), (0.6, -1), (1, 0), (1.2, 0.6)]:
        app.click(x, y)
        app.click(-x, y, RIGHT)
    app.key("C")
    app.model("linear")
    app.key("Space", *8 * "-")
    app.wait(6)
    assert [run.measure.correct for run in app.frame.runs] == [8, 8]
    assert app.text("maths-view").count("w ← w + η(ŷ − f)x") == 2
    app.drag((1.2, 0.6), (10, 0), (22, 0))
    app.wait(7)
    assert app.frame.runs[0].measure.correct == 8 > app.frame.runs[1].measure.correct


@pytest.mark.sweep
def test_two_pinned_landscapes_are_saved_and_filmed(start, tmp_path, command):
    app = start("galaxies")
    app.key("C")
    app.press("standardize", 0.1)
    for slot, name in (("Upper view", "standardised"), ("Lower view", "raw")):
        app.menu("View", slot, "Loss landscape")
        app.menu("View", slot, f"Pin to {name}")
    app.key("Right", "Right", "Ctrl+S")
    app.answer(tmp_path / "a")
    again = start(str(tmp_path / "a.lrviz"))
    assert [again.text(f"slot-{n}").strip() for n in (1, 2)] == [
        "Loss landscape: standardised",
        "Loss landscape: raw",
    ]
    assert [run.now.step for run in again.frame.runs] == [2, 2]
    assert command("render", tmp_path / "a.lrviz", "-o", tmp_path / "a.gif", "--size", "400x240")[0] == 0
    with Image.open(tmp_path / "a.gif") as film:
        assert film.n_frames == 120


@pytest.mark.parametrize(
    "flags",
    [
        *EVERY_MODEL[::2],
        "--model linear",
        "--model svm --features lift",
        "--model naive-bayes",
        "--loss square --start 1e50 -1e50 0",
    ],
)
@pytest.mark.parametrize("source", ["beaver", "penguins"])
@pytest.mark.sweep
def test_every_view_and_page_draws_for_every_model(start, source, flags):
    app = start(source, flags if source == "beaver" else flags.partition(" --start")[0], size=(1024, 768))
    app.key("O", "Right")
    app.click(*app.places[3])
    for page in (page.title for page in pages().values()):
        app.choose("maths-page", page)
        assert not re.search(r"\b(nan|inf)\b|^$", app.text("maths-view"))
    for name, title in PLOTS.items():
        if view_applies(name, app.frame.setup):
            app.menu("View", "Upper view", title)
            picture = app.picture(f"{name}-view")
            assert len({picture.pixel(x, y) for x in range(0, 210, 3) for y in range(0, 260, 3)}) > 5


def test_the_far_point_set_shows_it_at_once_and_mends_when_the_point_comes_home(start):
    app = start()
    app.menu("Data", "More sets", "One far point")
    app.key("C")
    app.model("linear")
    app.key("Space")
    app.wait(9)
    assert [run.measure.correct for run in app.frame.runs] == [16, 13]
    app.drag((12, 7), (6, 3), (2, 1))
    app.wait(7)
    assert [run.measure.correct for run in app.frame.runs] == [16, 16]


def test_raw_descent_zigzags_on_the_stretched_set_and_standardised_descent_does_not(start):
    def turns(flags):
        app = start("stretched", f"--rate 1 --steps 12 {flags}")
        w1 = [entry.function.parameters[0] for entry in app.frame.run.entries]
        return np.count_nonzero(np.diff(np.sign(np.diff(w1))))

    assert turns("") >= 10
    assert turns("--standardize") <= 1
