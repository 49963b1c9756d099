"""A PlotWidget that shows a figure: it keeps an item for each mark, and gives it what has changed."""

import html
import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView, QWidget
from shiboken6 import delete

from lrviz.gui import theme
from lrviz.gui.drawing.text import elided
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.plots.items import ITEMS, Canvas
from lrviz.gui.plots.look import Look, pen_of
from lrviz.gui.plots.marks import INK, QUIET, Curve, Figure, Ink, Label, Legend, Mark, level
from lrviz.gui.plots.ticks import Axis
from lrviz.gui.plots.viewport import Viewport
from lrviz.gui.scaling import scale_of
from lrviz.language import local

_SIDES = "bottom", "left"
_OVER_THE_PLOT = (Label, Legend)


class _Box(pg.ViewBox):  # type: ignore[misc]
    def shape(self) -> QPainterPath:
        """On whole pixels: Qt clips to those at once, and to any other shape through a mask."""
        path = QPainterPath()
        path.addRect(self.rect())
        return path


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def paint(self, painter: QPainter, *rest: Any) -> None:
        """Not through a QPicture, which a PDF would enlarge by its resolution. The item has its own cache."""
        painter.setFont(self.style["tickFont"] or painter.font())
        if specs := self.generateDrawSpecs(painter):
            self.drawPicture(painter, *specs)


def _canvas(figure: Figure, look: Look) -> Canvas:
    """Qt's transforms fail on extreme ranges, and an SVG has six digits: there, the items hold pixels."""
    viewport = figure.viewport
    corner = figure.room.left, figure.room.top
    left, right, bottom, top = viewport.bounds
    usual = all(
        max(1e-7, 1e-10 * abs(low)) < high - low < 1e8 for low, high in ((left, right), (bottom, top))
    )
    if usual and not look.vector:
        return Canvas(look, viewport, corner)
    return Canvas(
        look, viewport, corner, (left, bottom), (viewport.unit[0] / look.scale, viewport.unit[1] / look.scale)
    )


def _same(old: Sequence[Any], new: Sequence[Any]) -> bool:
    return old is new or all(
        np.array_equal(a, b) if isinstance(a, np.ndarray) or isinstance(b, np.ndarray) else a == b
        for a, b in zip(old, new, strict=True)
    )


class Plot(pg.PlotWidget):  # type: ignore[misc]
    figure: Figure | None = None

    def __init__(self, parent: QWidget | None = None) -> None:
        box = _Box(enableMenu=False, enableMouse=False)
        super().__init__(
            parent, viewBox=box, axisItems={side: _Axis(side) for side in _SIDES}, enableMenu=False
        )
        self.box: pg.ViewBox = self.plotItem.getViewBox()
        self.box.disableAutoRange()
        self.plotItem.hideButtons()
        # The menu is never shown. As a child, its seventy widgets would be styled and scaled with the plot.
        self.destroyed.connect(partial(delete, self.plotItem.getMenu()))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)  # they are the window's
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.shown: dict[str, tuple[Mark, Any]] = {}
        """Each mark on show with its item, by name."""
        self.canvas: Canvas | None = None
        self._spare: dict[tuple[str, type], Any] = {}
        self._looks = Watch()
        self._framing = Watch()
        self._canvases = Watch()
        self.ranges = Watch()

    def show_figure(self, figure: Figure, look: Look | None = None) -> None:
        look = look or Look(theme.current(), scale_of(self), density=self.devicePixelRatioF())
        canvas = _canvas(figure, look)
        moved = self._canvases.changed(canvas)
        self.canvas = canvas
        self.figure = figure
        if self._framing.changed(canvas.look, canvas.rect, bool(figure.axes), figure.room[:4]):
            self._lay_out(figure, canvas)
            self.ranges = Watch()
        if self.ranges.changed(canvas, figure.axes):
            for side, axis in enumerate(figure.axes or ()):
                _set_axis(self.getAxis(_SIDES[side]), axis, canvas, side)
            across, up = canvas.box(figure.viewport.bounds)
            self.box.setRange(xRange=across, yRange=up, padding=0)
        marks = figure.marks
        if figure.grid and figure.axes:
            lines = level([value for value, _ in figure.axes[1].ticks], *figure.viewport.bounds[:2])
            marks = {"grid": Curve(lines, Ink("line", 0.7), 1, pairs=True)} | marks
        before = self.shown
        self.shown = {}
        for depth, (name, mark) in enumerate(marks.items()):
            item = self._item(name, type(mark))
            old, earlier = before.pop(name, (mark, None))
            afresh = moved or earlier is not item
            if afresh:
                item.prepareGeometryChange()
                item.extent = self.box.viewRect()
            if afresh or not _same(old, mark):
                if not item.isVisible():
                    item.show()
                item.put(mark, canvas)
            if earlier is not item and earlier is not None:
                earlier.hide()
            if item.zValue() != depth + 1:
                item.setZValue(depth + 1)
            self.shown[name] = mark, item
        for _, item in before.values():
            item.hide()

    def _item(self, name: str, kind: type) -> Any:
        if (name, kind) not in self._spare:
            item = self._spare[name, kind] = ITEMS[kind]()
            if kind in _OVER_THE_PLOT:
                item.setParentItem(self.plotItem)
            else:
                self.box.addItem(item, ignoreBounds=True)
        return self._spare[name, kind]

    def _lay_out(self, figure: Figure, canvas: Canvas) -> None:
        look = canvas.look
        rect = canvas.rect.toRect()
        if self._looks.changed(look):
            self.setBackground(look.theme.card)
            for side in _SIDES:
                _style_axis(self.getAxis(side), look)
        right = round(figure.room.width * look.scale) - rect.left() - rect.width()
        below = round(figure.room.height * look.scale) - rect.top() - rect.height()
        margins = (0, rect.top(), right, 0) if figure.axes else (rect.left(), rect.top(), right, below)
        self.plotItem.layout.setContentsMargins(*margins)
        for side in _SIDES:
            self.plotItem.showAxis(side, bool(figure.axes))
        if figure.axes:
            self.getAxis("left").setWidth(rect.left())
            self.getAxis("bottom").setHeight(below)
        self.plotItem.layout.activate()

    @property
    def mapping(self) -> Viewport:
        assert self.figure
        return self.figure.viewport

    def pointer(self, event: Any) -> QPointF:
        """An event's place, in the pixels that a viewport counts in."""
        return QPointF(
            event.position() / scale_of(self) + QPointF(*(self.canvas.corner if self.canvas else (0, 0)))
        )

    def draw_figure(self, painter: QPainter, figure: Figure) -> None:
        """Into a picture, at the painter's own scale and not enlarged from the screen's."""
        transform = painter.transform()
        room = figure.room
        vector = painter.paintEngine().type() != painter.paintEngine().Type.Raster
        target = transform.mapRect(QRectF(room.left, room.top, room.width, room.height)).toRect()
        self.plotItem.setGeometry(QRectF(0, 0, target.width(), target.height()))
        self.show_figure(figure, Look(theme.current(), math.hypot(transform.m11(), transform.m12()), vector))
        self.plotItem.setGeometry(QRectF(0, 0, target.width(), target.height()))
        for item in self.scene().items():
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
            if isinstance(item, pg.ScatterPlotItem):
                item.setExportMode(vector, {"antialias": True})
        self.scene().prepareForPaint()
        painter.save()
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.scene().render(painter, QRectF(target), self.plotItem.geometry())
        painter.restore()

    @guarded
    def event(self, event: QEvent) -> bool:
        """A scroll area drops the mouse events that a program sends to it, and not to its viewport."""
        if event.type() == QEvent.Type.DevicePixelRatioChange and self.figure and self.canvas:
            self.show_figure(self.figure, self.canvas.look._replace(density=self.devicePixelRatioF()))
        return bool(self.viewportEvent(event) if isinstance(event, QMouseEvent) else super().event(event))

    @guarded
    def keyPressEvent(self, event: QEvent) -> None:
        event.ignore()


def _style_axis(item: pg.AxisItem, look: Look) -> None:
    item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
    item.enableAutoSIPrefix(False)
    item.setPen(pen_of(look, Ink("edge"), 1))
    item.setTickPen(pen_of(look, Ink("strong_edge"), 1))
    item.setTextPen(look.colour(QUIET))
    item.setStyle(tickLength=round(4 * look.scale), tickTextOffset=round(3 * look.scale))
    item.setStyle(tickFont=look.font(12), hideOverlappingLabels=round(16 * look.scale))
    item.label.setFont(look.font(theme.TEXT_SIZE, even_digits=False))
    item.setLabel("", **{"color": look.colour(INK).name(), "white-space": "pre"})


def _set_axis(item: pg.AxisItem, axis: Axis, canvas: Canvas, side: int) -> None:
    item.setTicks(
        [[((value - canvas.origin[side]) / canvas.unit[side], local(text)) for value, text in axis.ticks]]
    )
    length = canvas.rect.size().toTuple()[side] + 14 * canvas.look.scale
    if item.labelText != (title := html.escape(elided(axis.title, item.label.font(), length))):
        item.setLabel(title)
        item.resizeEvent()  # which is where a title is centred
