"""The speaker's pointer, pen and highlighter. Ink lies on glass over the slide, so it never adds a point."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPointingDevice,
    QPolygonF,
    QTabletEvent,
)
from PySide6.QtWidgets import QWidget

from lrviz.gui import theme
from lrviz.gui.guard import guarded
from lrviz.gui.plane.canvas import Plane
from lrviz.gui.scaling import scale_of
from lrviz.language import tr

TOOLS = {
    "pointer": (tr("Po&inter"), "Ctrl+L", "pointer"),
    "pen": (tr("&Pen"), "Ctrl+P", "pen"),
    "highlighter": (tr("&Highlighter"), "Ctrl+I", "highlighter"),
    "ink-eraser": (tr("&Eraser of ink"), "Ctrl+E", "erase"),
}
"""Each one's title, key and icon."""
_RED = "#e0162b"
# Widths are shares of the slide's height.
_PENS = {"pen": (_RED, 1.0, 0.005), "highlighter": ("#ffd400", 0.4, 0.035)}
_ERASER = 0.025


class Stroke(NamedTuple):
    tool: str
    places: list[QPointF]
    """As shares of the slide."""
    on_plane: list[tuple[float, float]] | None = None
    """The same in the plane's units, if it began there. A handout has another layout."""


class Ink(QObject):
    """One for all screens, so that the room sees what is drawn on the console."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tool: str | None = None
        self.pointer: QPointF | None = None
        self.strokes: list[Stroke] = []
        """Those of the slide that is up."""

    def pick(self, tool: str | None) -> None:
        """The tool in hand is put down."""
        self.tool = None if tool == self.tool else tool
        self.pointer = None
        self.changed.emit()

    def turn_to(self, strokes: list[Stroke]) -> None:
        self.strokes = strokes
        self.changed.emit()

    def wipe(self) -> None:
        self.strokes.clear()
        self.changed.emit()


def _on(slide: QRectF, place: QPointF) -> QPointF:
    return slide.topLeft() + QPointF(place.x() * slide.width(), place.y() * slide.height())


def paint_ink(painter: QPainter, slide: QRectF, strokes: Sequence[Stroke]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for tool, places, _ in strokes:
        colour, opacity, width = _PENS[tool]
        pen = QPen(theme.faded(colour, opacity), width * slide.height())
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        line = [_on(slide, place) for place in places]
        painter.drawPolyline(QPolygonF([*line, line[-1] + QPointF(0.01, 0)]))


def _distance(point: QPointF, start: QPointF, end: QPointF) -> float:
    along = end - start
    share = QPointF.dotProduct(point - start, along) / max(1e-9, QPointF.dotProduct(along, along))
    return QLineF(point, start + along * min(1, max(0, share))).length()


class Glass(QWidget):
    """It covers just the slide, and is hidden while there is neither ink nor a tool."""

    def __init__(self, ink: Ink, plane: Plane, parent: QWidget) -> None:
        super().__init__(parent)
        self._plane = plane
        self.setObjectName("ink")
        self.setMouseTracking(True)
        self._ink = ink
        self._tool: str | None = None
        """That of the stroke under way."""
        self._last = QPointF()
        self._reversed = False
        ink.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        ink = self._ink
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, ink.tool is None)
        self.setCursor(Qt.CursorShape.BlankCursor if ink.tool == "pointer" else Qt.CursorShape.CrossCursor)
        self.setVisible(bool(ink.tool or ink.strokes))
        self.update()

    def _share(self, event: QMouseEvent) -> QPointF:
        return QPointF(event.position().x() / self.width(), event.position().y() / self.height())

    def _over_plane(self, event: QMouseEvent) -> QPointF:
        return QPointF(self._plane.mapFromGlobal(event.globalPosition()) / scale_of(self._plane))

    @guarded
    def tabletEvent(self, event: QTabletEvent) -> None:
        """Qt makes mouse events of those that are ignored. A stylus that is turned round erases."""
        self._reversed = event.pointerType() == QPointingDevice.PointerType.Eraser
        event.ignore()

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._tool = "ink-eraser" if self._reversed else self._ink.tool
        self._last = event.position()
        if self._tool in _PENS and self._tool:
            at = self._over_plane(event).toPoint()
            inside = self._plane.isVisible() and self._plane.mapping.rect.contains(at)
            self._ink.strokes.append(Stroke(self._tool, [], [] if inside else None))
        self.mouseMoveEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        ink = self._ink
        if ink.tool == "pointer":
            ink.pointer = self._share(event)
        elif self._tool in _PENS and ink.strokes:
            stroke = ink.strokes[-1]
            stroke.places.append(self._share(event))
            if stroke.on_plane is not None:
                stroke.on_plane.append(self._plane.mapping.place(self._over_plane(event)))
        elif self._tool == "ink-eraser":
            ink.strokes[:] = [each for each in ink.strokes if not self._touches(each, event.position())]
            self._last = event.position()
        else:
            return
        ink.changed.emit()

    def _touches(self, stroke: Stroke, at: QPointF) -> bool:
        """However fast either was moved."""
        line = [_on(QRectF(self.rect()), place) for place in stroke.places]
        wipe = QLineF(self._last, at)
        for start, end in zip(line, line[1:] or line, strict=False):
            near = min(_distance(at, start, end), _distance(start, self._last, at)) < _ERASER * self.height()
            if near or wipe.intersects(QLineF(start, end))[0] == QLineF.IntersectionType.BoundedIntersection:
                return True
        return False

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._tool = None
        self._reversed = False

    def lift(self) -> None:
        """A stroke does not go on to the next slide."""
        self._tool = None

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self._ink.pointer = None
        self._ink.changed.emit()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        slide = QRectF(self.rect())
        with QPainter(self) as painter:
            paint_ink(painter, slide, self._ink.strokes)
            if self._ink.pointer is not None:
                painter.setPen(Qt.PenStyle.NoPen)
                for opacity, radius in ((0.25, 0.022), (1, 0.01)):
                    painter.setBrush(theme.faded(QColor(_RED), opacity))
                    painter.drawEllipse(_on(slide, self._ink.pointer), *[radius * slide.height()] * 2)
