"""The perceptron, nearest neighbours, the L1 penalty and class weights, as they are seen and touched."""

import numpy as np
from pytest import approx

from tests.cases import BASE


def on_plane(app, name):
    return app.plane.shown[name][0]


def test_the_perceptron_marks_each_mistake_and_then_stops(start, table):
    app = start(table([(3, 3, 1), (4, 3, 1), (1, 1, 0)]), "--model perceptron --no-standardize")
    app.menu("View", "Upper view", "Maths")
    app.choose("maths-page", "Next update")
    marked = []
    for _ in range(7):
        marked.append(on_plane(app, "mistake").xy[0, 0])
        page = app.text("maths-view")
        app.key("Right")
        app.wait()
    assert marked == [3, 1, 1, 1, 3, 1, 1]
    assert "w ← (2.000, 2.000) + (−1.000, −1.000) = (1.000, 1.000)" in page
    assert ("mistake" in app.plane.shown, "No mistake is left" in app.text("note")) == (False, True)
    tail, tip = on_plane(app, "arrow w").xy[:, :2].T
    assert (tip > tail).all()
    app.menu("Classes", "Add a class")
    app.click(2, 2.5)
    assert (len(app.places), app.text("note")) == (3, "The perceptron takes two classes, not 3.")


def test_the_probe_shows_its_neighbours_and_k_is_a_slider(start, table):
    app = start(table(BASE), "--model knn --no-standardize")
    app.fill("neighbours", "3")
    app.key("O")
    app.click(3.3, 2.5)
    assert sorted(on_plane(app, "neighbours").xy.T.tolist()) == [[2, 2], [2, 3], [4, 2]]
    assert on_plane(app, "lines to neighbours").xy[:, ::2] == approx(np.tile([[3.3], [2.5]], 3), abs=0.02)
    assert "1 | 2 of 3 | 0.6667" in app.text("maths-view")
    app.press("neighbours-slider", 0)
    app.wait()
    assert on_plane(app, "neighbours").xy.T.tolist() == [[4, 2]]
    app.press("standardize")
    assert "standardised units" in app.widget("formula").caption()


def test_an_l1_penalty_drops_terms_and_has_a_diamond_where_l2_has_a_circle(start, table):
    app = start(table(BASE), "--no-standardize --l2 0.1 --steps 300")
    app.menu("View", "Upper view", "Loss landscape")
    app.wait()
    w = app.frame.run.function.theta[:2]
    assert np.hypot(*app.marks("landscape")["equal penalty"].xy) == approx(np.hypot(*w))
    app.fill("l2", "1e-300")
    app.wait()
    assert np.hypot(*app.marks("landscape")["equal penalty"].xy) == approx(np.hypot(*w))
    app.fill("l2", "0")
    app.press("advanced")
    app.fill("l1", "0.1")
    app.wait()
    assert np.abs(app.marks("landscape")["equal penalty"].xy).sum(axis=0) == approx(np.abs(w).sum())
    app = start("rings", "--features polynomial --l1 0.05 --steps 2000")
    assert [name for name in app.frame.setup.features.names if f" {name} " in app.text("formula")] == [
        "u₁²",
        "u₂²",
    ]
    assert app.text("l1") == "0.05"
    assert app.text("note") == "The L1 penalty holds 3 of 5 weights at exactly 0."


def test_heavier_points_are_larger_and_keep_their_weight_when_classes_swap(start, table):
    app = start(table([*BASE, (1, 2, 0), (2, 1, 0), (1, 4, 0), (3, 3, 0)]))

    def sizes():
        return {marker.shade: marker.size for marker in on_plane(app, "points").markers}

    assert sizes()[0] == sizes()[1]
    app.press("advanced")
    app.choose("class_weight-kind", "Balanced")
    assert (app.text("class_weight"), sizes()[0] / sizes()[1]) == ("1.5  0.75", approx(2**0.5, abs=0.05))
    assert on_plane(app, "class weights").text == "1 counts 2 times as much as 0"
    app.fill("class_weight", "1 2")
    app.menu("Classes", "Swap the first two")
    assert (app.text("class_weight"), sizes()[0] > sizes()[1]) == ("2  1", True)


def test_a_compared_curve_keeps_its_dashes(start):
    app = start("moons", "--steps 5")
    app.key("C")
    app.model("knn")
    app.wait()
    places = on_plane(app, "boundary 2").xy
    app.menu("View", "Layers", "Rings on wrong points")
    image = app.plane.grab().toImage()
    dark = [image.pixelColor(app.pixel(*place)).lightness() < 110 for place in places.T[::2]]
    assert 0.3 < np.mean(dark) < 0.8
