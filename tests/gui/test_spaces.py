"""Feature space, the lift, the SVM, typed features and the network, through clicks and keys."""

import re

import numpy as np
from PySide6.QtCore import QPoint
from pytest import approx

from tests.gui.test_insight import line_of, numbers, parameters


def drawn(app, name):
    app.wait(0.5)
    app.picture(f"{name}-view")
    return app.widget(f"{name}-view")


def places_in(view):
    """A row for each point."""
    marks = [mark for name, mark in view.figures[0].marks.items() if name.startswith("points")]
    return np.hstack([mark.xy for mark in marks]).T[np.argsort(np.hstack([mark.indices for mark in marks]))]


def test_xor_defeats_a_line_and_falls_in_three_ways_each_with_its_view(start):
    app = start("xor-corners")
    app.key("Space")
    app.wait(8)
    assert "No line helps" in app.text("note")
    for choose, view in [
        (lambda: app.press("remedy"), "space"),
        (lambda: app.choose("features", "Quadratic lift"), "lift"),
        (lambda: app.model("cascade"), "hidden"),
    ]:
        choose()
        app.wait(6.5)
        assert app.text("readout").endswith("4 of 4")
        assert len(places_in(drawn(app, view))) == 4


def test_the_feature_space_follows_an_anchor_glides_and_picks(start):
    app = start("xor-corners", "--features distance --steps 300")
    view, root = drawn(app, "space"), np.sqrt(2)
    assert places_in(view) == approx(np.array([(0, root), (1, 1), (root, 0), (1, 1)]))
    app.drag_in("space", places_in(view)[2])
    assert app.frame.scene.show.picked == 2
    app.drag((0, 0), (0, -0.1), (0, -0.25))
    assert places_in(drawn(app, "space"))[:, 0] == approx(
        np.hypot(*(app.frame.points.x - [[0], [-0.25]])), abs=0.01
    )
    app.key("M")
    app.wait(0.5)
    assert 0 < app.frame.morph < 1
    app.wait(2)
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = places_in(drawn(app, "space"))
    assert (x0, y1, x2, y3) == approx((x1, y2, x3, y0))
    app.press("morph", 0.5)
    assert app.frame.morph == approx(0.5, abs=0.03)


def test_many_features_are_seen_edge_on_or_as_a_chosen_slice(start):
    app = start("moons", "--features polynomial --degree 3 --steps 200")
    assert drawn(app, "space").chart.exact
    app.choose("space-axis-2", "u₁u₂")
    view, u = drawn(app, "space"), app.frame.run.now.function.encoding.basis.apply(app.frame.points.x)
    assert not view.chart.exact
    assert places_in(view) == approx(np.column_stack([u[0], u[0] * u[1]]))


def test_the_lift_turns_and_the_kernel_is_worked_for_two_picked_points(start):
    app = start("rings", "--features lift --steps 100")
    view = drawn(app, "lift")
    before = places_in(view)
    app.drag_pixels(QPoint(100, 150), QPoint(130, 160), QPoint(160, 170), widget=view)
    assert app.frame.scene.show.picked is None
    assert np.abs(places_in(drawn(app, "lift")) - before).max() > 0.3
    app.key("O")
    a, b = app.frame.points.x[:, [1, 41]].T
    app.click(*a)
    app.click(*b)
    assert app.frame.scene.show.lit == [41, 1]
    assert (
        numbers(line_of(app, "Φ(a)·"))
        == numbers(line_of(app, "(a·b)²"))[1:]
        == approx([(a @ b) ** 2], abs=1e-4)
    )


def test_the_svm_draws_its_margins_and_shows_no_probability(start, table):
    app = start(
        table([(-1, 0, "a"), (-3, 2, "a"), (1, 0, "b"), (3, -2, "b")]),
        "--model svm --no-standardize --start zero --steps 30000",
    )
    app.wait()
    assert parameters(app) == approx([1, 0, 0], abs=0.01)

    def least(channel, x, y, shift=0):
        return min(getattr(app.colour(x, y, (shift + dx, 0)), channel)() for dx in (-1, 0, 1))

    assert least("red", 1, 1.5) < 100 < least("red", 1.3, 1.5)
    assert least("blue", -1, -1.5) < 100 < least("blue", -1.3, -1.5)
    assert least("red", 1, 0, -11) < 100 < least("red", 3, -2, -11)
    app.key("O")
    app.click(1, 0)
    assert "support vector" in app.text("maths-view")
    assert "P(" not in app.text("maths-view") + app.text("formula")


def test_a_mistake_is_pointed_at_as_it_is_typed_and_the_text_is_kept(start):
    app = start("xor")
    app.model("transform")
    app.choose("features", "Your own")
    app.fill("formulas", "x1*x2; abz(x1-x2)", finish=None)
    assert app.widget("formulas").mistake.span == (7, 10)
    app.key("Return")
    assert app.text("mistake").startswith("“abz” is unknown")
    assert (app.text("formulas"), len(app.frame.setup.features.names)) == ("x1*x2; abz(x1-x2)", 3)
    app.fill("formulas", "x1*x2; abs(x1-x2)")
    app.key("Space")
    app.wait(6)
    assert app.text("readout").endswith("100 of 100")


def test_where_a_feature_is_not_finite_the_field_is_blank_and_a_point_gets_a_sentence(start):
    app = start("blobs", "--features custom --formula log(x1+2);x2")
    assert app.text("note").startswith("The feature log(x1+2) is not finite at")
    app.press("remedy")
    app.key("Space")
    app.wait(5)
    assert app.frame.points.x[0].min() > -2
    assert app.colour(-3, 2).name() == "#ffffff" != app.colour(2.5, 2.5).name()
    app.click(-3, 2)
    x1 = re.match(r"The feature log\(x1\+2\) is not finite at \((.*?), ", app.text("note"))[1]
    assert float(x1) == approx(-3, abs=0.02)


def test_the_hand_set_cascade_sends_the_corners_where_the_course_says(start):
    app = start()
    app.menu("Model", "Presets", "XOR, set by hand")
    expected = np.array([(0.269, 0.269), (0.731, 0.047), (0.269, 0.269), (0.047, 0.731)])
    assert places_in(drawn(app, "hidden")) == approx(expected, abs=1e-3)
    assert app.text("readout").endswith("4 of 4")
    app.key("O")
    app.click(0, 1)
    values = [mark.text for name, mark in app.marks("network").items() if name.startswith("value")]
    assert values[:4] == ["0.00", "1.00", "0.73", "0.05"]


def test_a_preset_solves_two_spirals_within_ten_seconds_of_the_auto_pace(start):
    app = start()
    app.menu("Model", "Presets", "Two spirals")
    app.wait(6)
    assert app.text("readout").endswith("200 of 200")
    assert app.step < 2000


def test_units_are_picked_edited_switched_off_added_and_removed_in_the_diagram(start):
    app = start()
    app.menu("Model", "Presets", "XOR, set by hand")
    view = drawn(app, "network")
    app.drag_in("network", view.diagram.centres[1][:, 1])
    assert app.text("unit-weights") == "2  -2  -1"
    assert app.colour(1.2, -0.2).lightness() < app.colour(-0.2, 1.2).lightness() - 40
    app.press("unit-on", 0.2)
    assert app.text("readout").endswith("3 of 4")
    app.press("unit-on", 0.2)
    app.drag_in("network", view.diagram.edges(1)[:, 0, 0].mean(axis=1))
    app.fill("unit-weights", "-25")
    assert parameters(app) == approx([-2, 2, -1, 2, -2, -1, -25, -30, 19.7])
    for name, hidden in [
        ("add-unit-1", (3,)),
        ("add-layer", (3, 3)),
        *(("remove-unit-1", h) for h in [(2, 3), (1, 3), (3,)]),
    ]:
        drawn(app, "network")
        app.press(name)
        assert app.frame.setup.model.hidden == hidden


def test_logistic_regression_is_one_unit_and_softmax_one_a_class(start):
    for source, outputs in (("blobs", 1), ("three-classes", 3)):
        app = start(source)
        app.menu("View", "Upper view", "Network")
        assert [column.shape[1] for column in drawn(app, "network").diagram.centres] == [2, outputs]


def test_a_layer_draws_each_first_layer_units_line(start):
    app = start()
    app.menu("Model", "Presets", "XOR, set by hand")
    app.wait()
    before = app.colour(0.25, 0.75).lightness()
    app.menu("View", "Layers", "Lines of the first layer's units")
    assert min(app.colour(0.25, 0.75, (dx, 0)).lightness() for dx in (-1, 0, 1)) < before - 40
