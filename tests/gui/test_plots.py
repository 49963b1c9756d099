"""From marks to pyqtgraph's items and to pixels, and the gestures of the side plots."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox
from pytest import approx

from lrviz.gui import theme
from lrviz.gui.plots.marks import Bars, Curve, Image, Label, Marker, Scatter, dots
from lrviz.gui.plots.plot import Plot
from lrviz.gui.scaling import scale_of
from lrviz.models.gaussian import Gaussian
from lrviz.scene.compare import with_rivals
from lrviz.training.setup import Setup
from tests.cases import BASE, released
from tests.gui.driver import LEFT, RIGHT
from tests.gui.frames import words

SCENES = {
    "loss weights": "blobs --steps 20",
    "landscape sigmoid": "blobs --steps 3",
    "slopes evaluation": "blobs --steps 3",
    "space lift": "rings --features lift --steps 100",
    "network hidden": "xor --model cascade --steps 900",
    "constraints entropy": "three-classes --model maxent --steps 20",
    "sequence densities": "sticky --model hmm",
    "likelihood learning": "gaussians --model gaussian --em --keep-labels 9 --steps 5",
}
RIVAL = Setup(Gaussian())


def showing(start, views, **how):
    app = start(*SCENES[views].split(maxsplit=1), **how)
    app.player.edit(lambda scene: scene.with_show(views=tuple(views.split())))
    app.wait(1)
    return app


def plots_of(app):
    return [plot for plot in app.find(Plot) if plot.isVisible()]


def wheel(plot, at, notches):
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    event = QWheelEvent(QPointF(at), plot.mapToGlobal(QPointF(at)), QPoint(), QPoint(0, 120 * notches), *none)
    QApplication.sendEvent(plot.viewport(), event)


def near(colour, wanted):
    return np.abs(np.subtract(colour.getRgb(), wanted.getRgb())).max() < 40


@pytest.mark.parametrize("views", SCENES)
def test_the_items_hold_the_marks_and_stand_where_the_data_says(start, views):
    app = showing(start, views)
    app.key("Left")  # so that the items have been given new data
    app.wait(1)
    assert len(plots_of(app)) >= 3
    for plot in plots_of(app):
        assert isinstance(plot, pg.PlotWidget)
        left, right, bottom, top = plot.figure.viewport.bounds
        for corner in ((left, bottom), (right, top)):
            pixel = plot.figure.viewport.pixel(*corner) - QPointF(*plot.canvas.corner)
            assert plot.box.mapViewToScene(QPointF(*corner)).toTuple() == approx(pixel.toTuple(), abs=1)
        for mark, item in plot.shown.values():
            if isinstance(mark, Scatter) or (
                isinstance(mark, Curve) and (mark.pairs or mark.xy.shape[1] < 130)
            ):
                assert np.array_equal(item.getData(), mark.xy, equal_nan=True)
            elif isinstance(mark, Bars):
                assert np.array_equal([item.opts[edge] for edge in ("x0", "x1", "y0", "y1")], mark.boxes.T)
            elif isinstance(mark, Image):
                assert item.mapToParent(QPointF(0, 0)).toTuple() == approx(mark.bounds[::3])
            elif isinstance(mark, Label):
                assert item.toPlainText() == words(mark)


@pytest.mark.parametrize(
    ("views", "view"),
    [
        ("landscape sigmoid", "sigmoid"),
        ("slopes evaluation", "slopes"),
        ("space lift", "space"),
        ("network hidden", "hidden"),
    ],
)
def test_the_last_point_has_its_colour_on_screen(start, views, view):
    app = showing(start, views)
    points = app.marks(view)["points"]
    colour = app.picture(f"{view}-view").pixelColor(app.pixel_in(view, points.xy[:, -1]))
    assert near(colour, theme.LIGHT.of_class(app.frame.points.labels[points.indices[-1]]))


@pytest.mark.parametrize(
    ("views", "view", "index", "mark"),
    [
        ("loss weights", "loss", 0, "now 1"),
        ("loss weights", "weights", 0, "now"),
        ("landscape sigmoid", "landscape", 0, "now"),
        ("likelihood learning", "likelihood", 0, "now"),
    ],
)
def test_the_step_on_show_is_a_dark_dot(start, views, view, index, mark):
    app = showing(start, views)
    at = app.pixel_in(view, app.marks(view, index)[mark].xy[:, 0], index)
    assert app.picture(f"{view}-view").pixelColor(at).lightness() < 70


def test_a_side_plot_zooms_pans_reads_and_fits(start):
    app = showing(start, "landscape sigmoid")
    [plot] = app.widget("sigmoid-view").plots
    whole, at = plot.mapping.bounds, app.pixel_in("sigmoid", (2, 0.5))
    wheel(plot, at, 3)
    assert np.ptp(plot.mapping.bounds[:2]) < 0.8 * np.ptp(whole[:2])
    assert (app.pixel_in("sigmoid", (2, 0.5)) - at).manhattanLength() <= 2
    app.drag_pixels(at, at + QPoint(15, 0), at + QPoint(40, 10), widget=plot)
    assert (app.pixel_in("sigmoid", (2, 0.5)) - at).toTuple() == approx((40, 10), abs=2)
    assert app.frame.scene.show.picked is None
    zoomed = plot.mapping.bounds
    app.key("Right")
    assert plot.mapping.bounds == zoomed
    QTest.mouseMove(app.window.windowHandle(), app.in_window(plot, app.pixel_in("sigmoid", (1, 0.5)))[1])
    z, f = (float(part.split()[1]) for part in app.marks("sigmoid")["reading"].text.split(","))
    assert (z, f) == approx((1, 0.731), abs=0.04)
    QTest.mouseDClick(app.window.windowHandle(), LEFT, pos=app.in_window(plot, at)[1])
    assert plot.mapping.bounds == whole


@pytest.mark.parametrize("lagging", [False, True])
def test_a_double_click_that_fits_the_landscape_sets_no_start(start, monkeypatch, lagging):
    app = showing(start, "landscape sigmoid")
    if lagging:
        app.lag(monkeypatch)
    [plot] = app.widget("landscape-view").plots
    wheel(plot, plot.rect().center(), 2)
    QTest.mouseDClick(app.window.windowHandle(), LEFT, pos=app.in_window(plot, plot.rect().center())[1])
    app.wait(0)
    assert (plot.zoom, app.step) == (None, 3)


@pytest.mark.parametrize("notches", [-400, 400])
@pytest.mark.parametrize("views", SCENES)
@pytest.mark.sweep
def test_no_zoom_breaks_a_plot(start, views, notches):
    app = showing(start, views)
    for plot in plots_of(app):
        for _ in range(12):
            wheel(plot, plot.rect().center(), notches // 12)
            plot.grab()
        assert np.isfinite(plot.mapping.bounds).all()


@pytest.mark.parametrize("views", SCENES)
def test_a_plot_can_be_zoomed_to_a_place_far_from_its_data(start, views):
    app = showing(start, views)
    for plot in plots_of(app):
        for x, y in ((0.9, 0.1), (0.4, 0.6)):
            at = QPoint(round(x * plot.width()), round(y * plot.height()))
            wheel(plot, plot.rect().center(), -30)
            plot.grab()
            wheel(plot, at, 30)
            QTest.mouseMove(app.window.windowHandle(), app.in_window(plot, at)[1])
            plot.grab()
            left, right, *_ = plot.mapping.bounds
            assert np.isfinite([left, right]).all() and left < right


def test_pyqtgraph_shows_no_menu_and_no_button_of_its_own(start):
    app = showing(start, "loss weights")
    for plot in plots_of(app):
        wheel(plot, plot.rect().center(), 1)
        QTest.mouseClick(app.window.windowHandle(), RIGHT, pos=app.in_window(plot, plot.rect().center())[1])
        assert QApplication.activePopupWidget() is None
        assert not plot.plotItem.autoBtn.isVisible()


@pytest.mark.parametrize(("offset", "unit"), [(1.7e9, 1), (1.7e9, 1e-3), (0, 1e-12), (0, 1e30)])
def test_ticks_are_short_and_points_in_place_at_any_offset_and_scale(start, table, offset, unit):
    app = start(table([(offset + unit * x, y, k) for x, y, k in BASE]), "--steps 30")
    across = app.plane.figure.axes[0]
    texts = [text for _, text in across.ticks]
    assert len({*texts}) == len(texts) >= 3 and max(map(len, texts)) <= 6
    assert ("1,700,000,0" in across.title) == bool(offset)
    for (x, y), k in zip(app.places, app.frame.points.labels, strict=True):
        assert near(app.colour(x, y), theme.LIGHT.of_class(k))


def test_a_slide_is_drawn_in_the_screens_own_pixels(start):
    app = start(released("03-descent"), size=(1920, 1105))
    scale = scale_of(app.plane)
    assert scale == approx(2, abs=0.02) and app.plane.transform().isIdentity()
    assert app.plane.getAxis("bottom").style["tickFont"].pixelSize() >= 24
    assert app.plane.shown["boundary 1"][1].opts["pen"].widthF() == approx(2.6 * scale)
    assert near(app.colour(*app.places[-1]), theme.LIGHT.of_class(app.frame.points.labels[-1]))


@pytest.mark.parametrize(("count", "pixels"), [(60, 2), (61, 1)])
def test_only_a_short_chains_path_grows_with_the_slide(start, table, count, pixels):
    app = start(table([(at % 7, at % 5, at % 2) for at in range(count)]), "--model hmm")
    app.key("F5")
    assert (scale_of(app.plane), app.plane.shown["chain 1"][1].opts["pen"].widthF()) == (2, pixels)


@pytest.mark.parametrize("views", SCENES)
def test_a_new_screen_shows_pinned_views_of_a_model_that_is_not_selected(start, views):
    app = showing(start, views)
    app.player.edit(
        lambda scene: with_rivals(scene, [RIVAL]).with_show(views=tuple(views.split()), pins=(0, 0))
    )
    app.key("X", "F5")
    assert app.frame.setup == RIVAL
    assert [app.widget(f"{name}-view").frame.scene.selected for name in views.split()] == [0, 0]


@pytest.mark.parametrize("views", SCENES)
def test_a_view_can_be_squeezed_to_nothing(start, views):
    app = showing(start, views)
    for view in [app.widget(f"{name}-view") for name in views.split()]:
        for size in ((333, 0), (0, 200), (1, 1), (333, view.top_of_plot), (30, 30)):
            view.setFixedSize(*size)
            view.grab()
            assert view.figures and all(min(figure.viewport.unit) > 0 for figure in view.figures)


def test_the_last_frame_of_a_race_is_whole_though_frames_before_it_were_not(start, qtbot):
    app = start("blobs", "--pace max")
    app.key("Space")
    app.player.refresh()
    qtbot.waitUntil(lambda: not app.player.running, timeout=60_000)
    assert app.marks("loss")["now 1"].xy[1, 0] == app.frame.run.now.loss
    assert app.plane.shown["wrong"][0].xy.shape[1] == 80 - app.frame.run.measure.correct


def test_a_plot_has_none_of_pyqtgraphs_menu_among_its_children(start):
    """Or each of its widgets would be styled and scaled whenever a slide is put up."""
    plane = start().plane
    assert plane.plotItem.getMenu().findChildren(QCheckBox)
    assert plane.findChildren(QCheckBox) == []


@pytest.mark.parametrize("size", [0, -6])
def test_a_marker_whose_room_has_run_out_is_still_a_dot(start, size):
    plane = start().plane
    plane.show_figure(replace(plane.figure, marks={"tiny": dots((0.0, 0.0), Marker(0, size))}))
    assert 0 < plane.shown["tiny"][1].data["size"][0] < 2
