"""The canvas: paints the layers, and hands the pointer to the current tool."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QNativeGestureEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QGestureEvent, QPinchGesture

from lrviz.gui import theme
from lrviz.gui.drawing.axes import AxesPicture, Axis, number_axis, plot_rect
from lrviz.gui.drawing.marks import sheet
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Memo, Watch
from lrviz.gui.plane.layers import LAYERS
from lrviz.gui.plane.stage import Sampler, Stage
from lrviz.gui.plane.tools import TOOLS
from lrviz.gui.plane.tools.base import Pan, Stroke
from lrviz.gui.player import Player
from lrviz.gui.widgets import Painted
from lrviz.scene.frame import Frame

_HOLD_MS = 70
_SETTLE_MS = 150


class Plane(Painted):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.setObjectName("plane")
        self.setAccessibleName("The plane")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(320, 260)
        self.setMouseTracking(True)
        self.grabGesture(Qt.GestureType.PinchGesture)
        self._player = player
        self._layers = [make() for make in LAYERS]
        self._sampler, self._axes, self._ticks = Sampler(), AxesPicture(), Memo[tuple[Axis, Axis]]()
        self._framing, self._content, self._tool = Watch(), Watch(), Watch()
        self._stroke: Stroke | None = None
        self._button, self._gesture_before = Qt.MouseButton.NoButton, object()
        self._holding = QTimer(self, interval=_HOLD_MS)
        self._holding.timeout.connect(self._hold)
        self._zooming = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._zooming.timeout.connect(self.update)
        player.changed.connect(self._show)
        player.clicked.connect(self._show_at_once)

    @property
    def viewport(self) -> Viewport:
        scene = self._player.frame.scene
        return Viewport.of(scene.show.bounds, plot_rect(self.size()), equal=scene.points.columns is None)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self._end_stroke()
        viewport = self.viewport
        bounds = viewport.zoomed(factor, QRectF(viewport.rect).center() if about is None else about)
        self._zooming.start()
        self._player.edit(lambda scene: scene.with_show(bounds=bounds))

    def _show_at_once(self) -> None:
        self.repaint(self.viewport.rect)

    def _show(self, frame: Frame) -> None:
        hand, scene, run = self._player.hand, frame.scene, frame.run
        if self._stroke and self._player.workspace.last_gesture not in (self._gesture_before, self._stroke):
            self._end_stroke()  # a key changed the scene under it, so what it holds may be gone
        if self._tool.changed(hand.tool, theme.current()):
            self.setCursor(self._cursor(TOOLS[hand.tool].radius))
        if self._framing.changed(scene.show.bounds, scene.points.columns):
            self.update()
        age, pictures = run.now and (run.now.stretch, run.now.step), [each.picture for each in frame.runs]
        hover = hand.hover if hand.tool == "probe" else None
        if self._content.changed(scene, replace(hand, hover=hover), pictures, age, frame.reveal, frame.best):
            self.update(self.viewport.rect)

    def _cursor(self, radius: int) -> QCursor:
        if not radius:
            return QCursor(Qt.CursorShape.CrossCursor)
        pixmap = sheet(QSize(2 * radius + 4, 2 * radius + 4), self.devicePixelRatioF())
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for shade, width in ((theme.current().card, 3.0), (theme.current().ink, 1.2)):
                painter.setPen(QPen(QColor(shade), width))
                painter.drawEllipse(QPointF(radius + 2, radius + 2), radius, radius)
        return QCursor(pixmap)

    def draw(self, painter: QPainter) -> None:
        frame, viewport = self._player.frame, self.viewport
        columns = frame.points.columns
        axes = self._ticks.get((viewport, columns), lambda: plane_axes(viewport, columns))
        if not viewport.rect.contains(self.exposed):
            self._axes.paint(painter, self.size(), viewport, *axes)
        painter.setClipRect(viewport.rect)
        if not (frame.run.picture and frame.revealed("boundary") == 1 and "field" in frame.scene.show.layers):
            painter.fillRect(viewport.rect, theme.mixed(theme.current().card, theme.current().hover, 0.35))
        moving = self._zooming.isActive() or bool(self._stroke and self._stroke.moving)
        surface = self._sampler.surface(frame.run.picture, viewport.bounds)
        stage = Stage(frame, self._player.hand, viewport, surface, moving)
        for layer in self._layers:
            if layer.name is None or frame.shows(layer.name):
                painter.save()
                layer.paint(painter, stage)
                painter.restore()

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        viewport, hand, button = self.viewport, self._player.hand, event.button()
        if self._stroke or not viewport.rect.contains(event.position().toPoint()):
            return
        following = (hand.label + 1) % len(self._player.frame.points.classes)
        label = following if button == Qt.MouseButton.RightButton else hand.label
        kind = Pan if button == Qt.MouseButton.MiddleButton else TOOLS[hand.tool]
        self._gesture_before = self._player.workspace.last_gesture
        self._stroke, self._button = kind(self._player, viewport, event.position(), label), button
        self._holding.start()

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._stroke:
            self._stroke.move(event.position())
        elif self._player.hand.tool == "probe" or {"maths", "entropy"} & {
            *self._player.frame.scene.show.views
        }:
            viewport, at = self.viewport, event.position()
            inside = viewport.rect.contains(at.toPoint())
            self._player.point(Stroke(self._player, viewport, at, 0).spot(at) if inside else None)

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self._player.point(None)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        stroke = self._stroke
        if stroke and event.button() == self._button:
            self._end_stroke()
            stroke.release()

    def _hold(self) -> None:
        if self._stroke:
            self._stroke.hold()

    def _end_stroke(self) -> None:
        workspace, self._stroke = self._player.workspace, None
        if workspace.held:
            workspace.held = False
            workspace.pace.rewind(edited=True)
        self._holding.stop()
        self.update(self.viewport.rect)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1.2 ** (event.angleDelta().y() / 120), event.position())

    @guarded
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):  # a touchpad
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(max(0.1, 1 + event.value()), event.position())
            return True
        if isinstance(event, QGestureEvent):  # a touch screen
            pinch = event.gesture(Qt.GestureType.PinchGesture)
            if isinstance(pinch, QPinchGesture) and pinch.scaleFactor() > 0:
                self.zoom(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()))
            return True
        if event.type() == QEvent.Type.WindowDeactivate:
            self._end_stroke()  # the release may never come
        return super().event(event)


def plane_axes(viewport: Viewport, columns: tuple[str, str] | None) -> tuple[Axis, Axis]:
    left, right, bottom, top = viewport.bounds
    first, second = (
        (f"x₁:  {columns[0]}", f"x₂:  {columns[1]}") if columns and columns != ("x1", "x2") else ("x₁", "x₂")
    )
    up = number_axis(second, bottom, top, viewport.height) if not columns or columns[1] else Axis("")
    return number_axis(first, left, right, viewport.width), up
