import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx

from lrviz.gui.plane.canvas import Plane
from lrviz.gui.plots.ticks import number_axis
from tests.cases import BASE
from tests.gui.driver import LEFT, RIGHT

BLUE, ORANGE = "#0072b2", "#d55e00"


def is_ink(colour):
    return colour.lightness() < 90


def test_the_first_screen(start):
    app = start()
    assert (app.step, app.frame.playing, app.frame.points.counts) == (0, False, (40, 40))
    assert app.frame.run.measure.correct < 40
    assert app.text("note") == "This start is only a guess. Click to add a point of C1, then press Play."
    assert app.text("key") == "sure of C2 sure of C1; gets it wrong; boundary; weights"
    app.click(1, 1)
    assert app.text("note").startswith("Now press Play")
    app.press("play")
    app.wait(1)
    assert (app.text("note"), app.text("key").endswith("earlier")) == ("", True)
    app.menu("View", "Layers", "Rings on wrong points")
    assert "wrong" not in app.text("key")


def test_clicks_add_points_of_the_chosen_class(start):
    app = start("empty")
    app.click(1, 2)
    assert "second class" in app.text("note")
    app.click(-2, 1, RIGHT)
    app.key("2")
    app.click(0, -2)
    app.press("class-1")
    app.click(0, -2)
    assert np.array(app.places) == approx(np.array([(1, 2), (-2, 1), (0, -2), (0, -2)]), abs=0.015)
    assert app.frame.points.labels.tolist() == [0, 1, 1, 0]
    assert (app.colour(1, 2).name(), app.colour(-2, 1, (0, 3)).name()) == (BLUE, ORANGE)
    assert app.text("data").strip() == "My points"


def test_a_shaky_click_adds_and_a_drag_moves_as_one_gesture(start):
    app = start("xor-corners")
    corner = app.pixel(0, 0)
    app.drag_pixels(corner, corner + QPoint(3, 4))
    assert len(app.places) == 5
    bounds = app.frame.scene.show.bounds
    app.drag((1, 1), (0.9, 0.7), (0.6, 0.6), (0.5, 0.25))
    assert app.places[2] == approx((0.5, 0.25), abs=0.01)
    assert app.frame.scene.show.bounds == bounds
    app.key("Ctrl+Z")
    assert (app.places[2], len(app.places)) == ((1, 1), 5)
    app.press("redo")
    assert app.places[2] == approx((0.5, 0.25), abs=0.01)


def test_undo_in_the_middle_of_a_drag_ends_the_drag(start):
    app = start("empty")
    app.click(1, 1)
    app.drag((1, 1), (2, 2), release=False)
    app.key("Ctrl+Z", "Ctrl+Z")
    at = app.plane.mapTo(app.window, app.pixel(0, 0))
    QTest.mouseMove(app.window.windowHandle(), at)
    QTest.mouseRelease(app.window.windowHandle(), LEFT, pos=at)
    app.wait(0)
    assert app.places == []


def test_pan_zoom_and_fit(start):
    app = start("xor-corners")
    home, target = app.plane.mapping, app.pixel(0.8, 0.6)
    app.drag((0.5, 0.5), (0.6, 0.5), (0.8, 0.6))
    assert (app.pixel(0.5, 0.5) - target).manhattanLength() <= 1
    app.wheel(0.5, 0.5, 3, Qt.KeyboardModifier.NoModifier)
    assert app.plane.mapping.unit == approx(home.unit)
    app.wheel(0.5, 0.5, 3)
    assert app.plane.mapping.unit[0] == approx(home.unit[0] / 1.2**3) == app.plane.mapping.unit[1]
    assert (app.pixel(0.5, 0.5) - target).manhattanLength() <= 2
    app.press("fit")
    assert (app.plane.mapping, app.frame.can_undo) == (home, False)
    at, kind = QPointF(target), Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(app.plane, QNativeGestureEvent(kind, device, 2, at, at, at, 1.0, QPointF()))
    assert app.plane.mapping.unit[0] == approx(home.unit[0] / 2)


@pytest.mark.parametrize(
    "flags", ["--features polynomial --degree 8", "--model gaussian --covariance per-class"]
)
@pytest.mark.parametrize("notches", [-60, 60])
def test_zooming_without_end_stays_drawable(start, flags, notches):
    app = start("three-classes", flags)
    app.key("G")
    for _ in range(16):
        app.wheel(*app.plane.mapping.place(QPointF(300, 200)), notches)
    assert np.isfinite(app.plane.mapping.bounds).all()
    assert not 1e-9 < app.plane.mapping.unit[0] < 1e40


def test_the_brush_and_the_eraser(start):
    app = start("empty")
    app.press("tool-brush")
    app.drag((-2, 1), (0, 1), (2, 1))
    sprayed = np.array(app.places)
    assert len(sprayed) > 25
    assert 0.05 < sprayed[:, 1].std() < abs(sprayed[:, 1] - 1).max() < 0.4
    app.key("E")
    app.drag((0, 3), (0, -3))
    reach = 16 * app.plane.mapping.unit[0]
    assert {(x, y) for x, y in sprayed.tolist() if abs(x) > reach + 0.01} <= set(app.places)
    assert len(app.places) < len(sprayed)
    assert min(abs(x) for x, _ in app.places) > reach - 0.01
    app.key("Ctrl+Z")
    assert len(app.places) == len(sprayed)
    app.key("Ctrl+Z")
    assert app.places == []


def test_snapping_gives_round_numbers_and_a_stack_shows_both_classes(start):
    app = start("empty")
    app.press("snap")
    for _ in range(3):
        app.click(1.1, 0.9)
    app.click(0.9, 1.1, RIGHT)
    assert app.places == 4 * [(1, 1)]
    picture, at = app.picture(), app.pixel(1, 1)
    beside = {picture.pixelColor(at + QPoint(dx, -dy)).name() for dx in range(8, 70) for dy in range(8, 26)}
    assert {BLUE, ORANGE} <= beside


def test_the_field_and_the_boundary_lie_where_the_function_says(start):
    app = start("xor-corners", "--start 20 0 -5")
    assert all(is_ink(app.colour(0.25, y)) for y in (-0.2, 0.5, 1.2))
    assert not any(is_ink(app.colour(0.25, 0.5, (dx, 0))) for dx in (-3, 3))
    first, second = app.colour(0.8, 0.5), app.colour(-0.2, 0.5)
    assert first.blue() > first.red() + 30
    assert second.red() > second.blue() + 30


@pytest.mark.parametrize(
    ("flags", "title"),
    [
        ("--steps 9", "Probability field"),
        ("--steps 9", "Boundary"),
        ("--steps 9", "Trail of earlier boundaries"),
        ("--steps 0", "Rings on wrong points"),
        ("--steps 9", "Counts on stacked points"),
        ("--model gaussian", "Means and ellipses"),
    ],
)
def test_each_layer_can_be_switched(start, flags, title):
    app = start("toy", flags)
    app.wait()
    before = app.picture()
    app.menu("View", "Layers", title)
    assert app.picture() != before
    app.menu("View", "Layers", title)
    assert app.picture() == before


def test_only_wrong_points_are_ringed(start):
    app = start("xor-corners", "--start 20 0 -10")

    def ringed(place):
        return any(app.colour(*place, (dx, 0)).lightness() < 150 for dx in (11, 12, 13))

    assert [place for place in app.places if ringed(place)] == [(0, 0), (1, 0)]


def test_handles_are_dragged_before_the_points_under_them(start):
    app = start("xor-corners", "--features distance")
    app.drag((0, 0), (0.2, 0.2), (0.4, 0.1))
    assert app.frame.setup.features.anchors == approx((0.4, 0.1, 1, 1), abs=0.01)
    assert app.places[0] == (0, 0)
    app.choose("features", "Quadratic lift")
    app.drag(app.frame.setup.features.centre, (0.1, 0.8), (0.3, 0.7))
    assert app.frame.setup.features.centre == approx((0.3, 0.7), abs=0.01)


def test_a_large_set_is_a_cloud_of_both_colours_in_which_a_new_point_shows(start):
    app = start("blobs", "--count 60000")
    app.wait()
    picture, at = app.picture(), app.pixel(0.3, -0.3)
    patch = [picture.pixelColor(at + QPoint(dx, dx + dy)) for dx in range(-20, 20) for dy in range(-8, 8)]
    assert 0.3 < np.mean([colour.blue() > colour.red() for colour in patch]) < 0.7
    app.click(-4, 4)
    assert app.colour(-4, 4).name() == BLUE


def test_a_huge_offset_is_drawn_and_labelled(start, table):
    app = start(table([(a + 1.7e9, b, y) for a, b, y in BASE]), "--steps 5000")
    app.wait()
    assert app.colour(1.7e9 + 5, 5).name() == BLUE
    assert is_ink(app.colour(1.7e9 + (2.4712973 - 0.27085582 * 3.5) / 0.57927739, 3.5))
    axis = number_axis("x₁", *app.plane.mapping.bounds[:2], 400)
    assert (axis.title, [text for _, text in axis.ticks]) == ("x₁ − 1,700,000,000", ["1", "2", "3", "4", "5"])


@pytest.mark.parametrize(
    ("low", "high", "title", "labels"),
    [
        (-1.1, 1.1, "x", "−1.0 −0.5 0.0 0.5 1.0"),
        (9e5, 5.1e6, "x  (×10⁶)", "1 2 3 4 5"),
        (0, 4.1e-9, "x  (×10⁻⁹)", "0 1 2 3 4"),
    ],
)
def test_tick_labels(low, high, title, labels):
    axis = number_axis("x", low, high, 400)
    assert (axis.title, [text for _, text in axis.ticks]) == (title, labels.split())


def test_a_click_is_painted_before_anything_else_hears_of_it(start, monkeypatch):
    seen, paint = [], Plane.paintEvent

    def noting(plane, event):
        seen.append(
            sum(len(plane.shown[name][1].data) for name in {"points", "newest point"} & {*plane.shown})
        )
        paint(plane, event)

    monkeypatch.setattr(Plane, "paintEvent", noting)
    app = start()
    app.player.changed.connect(lambda frame: len(frame.points) == 81 and seen.append("told"))
    app.click(2, -2)
    assert seen.index(81) < seen.index("told")
