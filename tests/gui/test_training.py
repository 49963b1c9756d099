from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from pytest import approx

from lrviz.families import FAMILIES
from lrviz.gui.views.loss import LossView
from tests.cases import BASE
from tests.gui.driver import RIGHT


def test_play_pause_step_and_restart(start):
    app = start()
    first = app.text("formula")
    app.key("Right", "Right", "Right", "Left")
    assert (app.step, app.frame.run.entries[-1].step) == (2, 3)
    assert app.text("readout").startswith("step 2  loss ")
    app.key("Space")
    app.wait(3)
    app.press("play")
    reached = app.step
    app.wait(2)
    assert 6 < reached == app.step < 30
    app.press("back")
    assert app.step == reached - 1
    app.key("R")
    assert (app.step, app.text("formula"), app.frame.can_undo) == (0, first, False)


def test_a_run_that_swings_to_its_end_is_drawn_as_a_pale_band(start):
    app = start("xor", "--rate 30 --steps 3000")
    picture = app.find(LossView)[0].grab().toImage()
    column = [
        picture.pixelColor(round(0.7 * picture.width()), y).lightness() for y in range(picture.height())
    ]
    assert sum(60 < shade < 200 for shade in column) > 0.1 * len(column)
    assert min(column) > 45


def test_the_real_clock_plays_the_galaxies_to_the_end_and_then_stops(start, qtbot):
    app = start("galaxies", "--play --pace max")
    app.player.refresh()
    qtbot.waitUntil(lambda: not app.player.running, timeout=60_000)
    assert app.text("readout").endswith("correct 490 of 557")
    assert app.text("formula") == "P(elliptical | x) = σ( 4.744 B-K + 6.744 axis_ratio − 22.25 )"
    assert app.frame.playing


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.sweep
def test_each_model_finds_the_boundary_of_clicked_points(start, family, playing):
    app = start()
    app.model(family)
    if playing:
        app.key("Space")
    app.press("clear")
    for x, y in [(-2, 1), (-1.5, 2), (-1, 0.5), (-2.2, -0.2)]:
        app.click(x, y)
        app.click(-x, -y - 0.3, RIGHT)
        app.wait(0.2)
    if not playing:
        app.key("Space")
    app.wait(5)
    assert app.text("readout").endswith("correct 8 of 8")
    assert app.colour(-2.5, 1).blue() > app.colour(-2.5, 1).red()


def test_a_homework_step_by_hand(start, table):
    app = start(table(BASE))
    app.press("advanced")
    app.choose("start-kind", "Zero")
    app.fill("rate", "0.8")
    for switch, expected in [
        (None, "0.1333 x₁ + 0.1032 x₂ − 0.6839"),
        ("standardize", "0.2000 x₁ + 0.2000 x₂ + 0.000"),
        ("sum", "1.600 x₁ + 1.600 x₂ + 0.000"),
    ]:
        if switch:
            app.press(switch, 0.1)
        app.key("R", "Right")
        assert expected in app.text("formula")
    app.key("R")
    assert f"Σ loss {8 * np.log(2):.3f}" in app.text("readout")


def test_a_typed_start(start):
    app = start()
    app.press("advanced")
    app.fill("start", "3, 7, 1")
    assert app.text("formula") == "P(C1 | x) = σ( 3.000 x₁ + 7.000 x₂ + 1.000 )"
    assert app.widget("start-kind").currentText() == "Typed"
    app.fill("start", "1 2")
    assert "takes 3 numbers" in app.text("note")
    assert app.text("start").split() == ["3", "7", "1"]


def test_the_rate_is_typed_slid_refused_and_made_automatic_again(start):
    app = start()
    safe, slider = app.frame.run.rate, app.widget("rate-slider")
    app.drag_pixels(QPoint(20, 10), QPoint(40, 10), QPoint(slider.width(), 10), widget=slider)
    assert (app.frame.run.rate, app.text("rate")) == (100, "100")
    app.key("Ctrl+Z")
    assert (app.frame.run.rate, app.frame.can_undo) == (safe, False)
    app.fill("rate", "0.25")
    app.fill("rate", "fast")
    assert (app.frame.run.rate, app.text("rate"), app.text("note")) == (
        0.25,
        "0.25",
        "“fast” is not a number.",
    )
    app.fill("rate", "9", finish="Escape")
    assert app.frame.run.rate == 0.25
    app.fill("rate", "")
    assert (app.frame.run.rate, app.widget("rate").placeholderText()) == (safe, f"{safe:g}")


@pytest.mark.parametrize(
    "touch",
    [
        lambda app: app.press("rate-slider", 0.3),
        lambda app: app.press("sum", 0.1),
        lambda app: app.press("model-cascade"),
        lambda app: (app.press("model-cascade"), app.press("units-1-more")),
        lambda app: app.choose("pace", "3 / s"),
        lambda app: app.fill("l2", "0.1"),
        lambda app: (app.fill("l2", "0.1", finish=None), app.press("tool-point")),
        lambda app: (app.fill("rate", "0.1", finish="Space"), app.key("Space", "R")),
        lambda app: app.menu("Data", "Moons"),
    ],
)
def test_the_keys_work_after_any_control(start, touch):
    app = start()
    touch(app)
    app.key("Right", "Right", "Left", "2")
    assert (app.step, app.player.mouse.label) == (1, 1)
    app.key("Space")
    assert app.frame.playing


def test_a_fixed_pace(start):
    app = start()
    app.choose("pace", "10 / s")
    app.key("Space")
    app.wait(3)
    assert app.step == approx(31, abs=1)


def test_scrubbing_and_editing_from_there(start):
    app = start("blobs", "--steps 200")
    views = [app.picture(name) for name in ("loss-view", "weights-view")]
    app.press("scrubber", 0.5)
    middle = app.step
    assert 25 < middle < 50
    assert all(
        app.picture(name) != old for name, old in zip(("loss-view", "weights-view"), views, strict=True)
    )
    app.press("scrubber", 1)
    assert app.step == 200
    app.press("scrubber", 0.5)
    app.click(0, 2)
    assert app.step == app.frame.run.entries[-1].step == middle


def test_space_reveals_a_gaussian_in_stages(start):
    app = start()
    app.press("model-gaussian")
    app.wait()
    whole = app.picture()
    assert [app.text(f"slot-{n}").strip() for n in (1, 2)] == ["Estimates", "Class densities"]
    for _ in range(2):
        app.key("Space")
        seen = []
        for _ in range(3):
            assert app.frame.playing
            app.wait(0.79)
            seen.append((app.text("note").split()[1], "?" in app.text("formula")))
        app.wait()
        assert [word for word, _ in seen][::2] == ["mean", "of"]
        assert [hidden for _, hidden in seen][::2] == [True, False]
        assert "computed directly" in app.text("note")
        assert app.picture() == whole
    app.key("Left")
    assert (app.frame.reveal, app.text("readout")) == (2, "no descent  loss –  correct –")


def test_a_gaussian_eases_to_its_new_fit(start):
    app = start("xor-corners", "--model gaussian")
    old = app.frame.run.now.function.parameters
    app.click(1.3, 1.3)
    app.wait(0.1)
    new, shown = app.frame.run.now.function.parameters, app.frame.run.picture.function.parameters
    assert old[1] < shown[1] < new[1]


def test_cascade_controls(start):
    app = start("xor")
    app.key("Ctrl+4")
    app.press("layers-more")
    app.press("units-2-less")
    app.choose("activation", "ReLU")
    assert (app.frame.setup.model.hidden, app.frame.setup.model.activation) == ((4, 3), "relu")
    before = app.text("formula")
    app.press("another-start")
    assert app.text("formula") != before
    app.fill("units-1", "17")
    assert ("limit" in app.text("note"), app.text("units-1")) == (True, "4")


def test_trouble_comes_with_its_way_out(start, table):
    app = start(table(BASE), "--rate 0.3 --l2 10 --play --pace 100")
    app.wait(1)
    assert "diverged" in app.text("note")
    app.press("remedy")
    app.wait(12)
    assert app.frame.run.status == "converged"
    app.menu("Data", "More sets", "XOR corners")
    app.fill("l2", "0")
    app.wait(3)
    assert app.text("remedy") == "Try Feature transform"
    app.press("remedy")
    app.wait(3)
    assert app.text("readout").endswith("correct 4 of 4")


@pytest.mark.parametrize(("gap", "readings"), [(0.019, 9), (0.04, 3)])
def test_when_frames_come_late_the_plane_gets_all_and_the_figures_every_third(
    start, monkeypatch, gap, readings
):
    app = start("blobs", "--rate 0.01 --pace 60")
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr("lrviz.gui.player.time", clock)
    monkeypatch.setattr("lrviz.gui.player._SLICE", 10)
    app.player.do(lambda workspace: workspace.toggle_play())
    seen = []
    for _ in range(12):
        clock.now += gap
        app.player._tick()
        dot = app.marks("loss")["now 1"]
        seen.append(
            (app.plane.figure.marks["boundary 1"].xy.tobytes(), app.text("readout"), dot.xy.tobytes())
        )
    changes = [sum(old != new for old, new in pairwise(each)) for each in zip(*seen[2:], strict=True)]
    assert changes == [9, readings, readings]
    app.key("Space")
    assert app.text("readout").startswith(f"step {app.step} ")
