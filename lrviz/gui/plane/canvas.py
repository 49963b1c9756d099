"""The plane's widget: it shows the layers, and hands the pointer to the current tool."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QCursor,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPen,
    QPixmap,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGestureEvent, QPinchGesture

from lrviz.data.points import PointSet
from lrviz.gui import keyboards, theme
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.plane import figure
from lrviz.gui.plane.layers.points import to_bin
from lrviz.gui.plane.positions import drawn_points, looking_at
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plane.tools import TOOLS
from lrviz.gui.plane.tools.base import Pan, Stroke
from lrviz.gui.player import RACING_RATE, Player
from lrviz.gui.plots.marks import points
from lrviz.gui.plots.plot import Plot
from lrviz.gui.plots.viewport import Room, Viewport
from lrviz.gui.saying import say
from lrviz.gui.scaling import scale_of
from lrviz.language import tr
from lrviz.session.frame import Frame

_HOLD_MS = 70
_SETTLE_MS = 150


class Plane(Plot):
    drawn = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.setObjectName("plane")
        say(self, accessibleName=tr("The plane"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(320, 260)
        if not keyboards.ON_MAC:  # where it would take over the touchpad's pinch, and misplace its centre
            self.grabGesture(Qt.GestureType.PinchGesture)
        self._player = player
        self._edits = Watch()
        self._content = Watch()
        self._points = Watch()
        self._tool = Watch()
        self._subject = Watch(words=False)
        self._binned: PointSet | None = None
        self._stroke: Stroke | None = None
        self._button = Qt.MouseButton.NoButton
        self._gesture_before = object()
        self._holding = QTimer(self, interval=_HOLD_MS)
        self._holding.timeout.connect(self._hold)
        self._zooming = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._zooming.timeout.connect(self.refresh)
        player.changed.connect(self._show)
        player.clicked.connect(self._show_at_once)

    @property
    def _room(self) -> Room:
        return Room(0, 0, *(self.size() / scale_of(self)).toTuple())

    @property
    def mapping(self) -> Viewport:
        return figure.viewport_of(self._player.frame, self._room)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self._end_stroke()
        viewport = self.mapping
        bounds = viewport.zoomed(factor, QRectF(viewport.rect).center() if about is None else about)
        self._zooming.start()
        self._player.edit(partial(looking_at, bounds=bounds))

    def show_all(self) -> None:
        self._end_stroke()
        self._player.edit(lambda scene: scene.with_show(bounds=scene.points.bounds))

    def _show_at_once(self) -> None:
        """The new point alone is painted over the last frame, which is quicker than a whole new one."""
        frame = self._player.frame
        if self.figure and len(frame.points) and self.isVisible() and not frame.refusal:
            state = PlaneState(frame, self.figure.viewport)
            x = state.drawn.x[:, -1:]
            newest = points(x, frame.points.labels[-1:], state.marker_size)
            self.show_figure(replace(self.figure, marks=self.figure.marks | {"newest point": newest}))
            at = (state.viewport.pixel(*x[:, 0]) * scale_of(self)).toPoint()
            reach = round(14 * scale_of(self))
            self.viewport().repaint(at.x() - reach, at.y() - reach, 2 * reach, 2 * reach)

    def _show(self, frame: Frame) -> None:
        mouse = self._player.mouse
        scene = frame.scene
        run = frame.run
        switched = self._subject.changed(scene.selected)
        gesture = self._player.workspace.last_gesture
        if self._stroke and (switched or gesture not in (self._gesture_before, self._stroke)):
            self._end_stroke()  # a key changed the scene under it, so what it holds may be gone
        if self._tool.changed(mouse.tool, theme.current(), scale_of(self)):
            self.viewport().setCursor(self._cursor(round(TOOLS[mouse.tool].radius * scale_of(self))))
        age = run.now and (run.now.period, run.now.step)
        pictures = [each.picture for each in frame.runs]
        hover = mouse.hover if mouse.tool == "probe" else None
        edited = self._edits.changed(
            scene,
            replace(mouse, hover=hover),
            frame.reveal,
            frame.best,
            frame.sureness,
            frame.departure,
            theme.current(),
        )
        due = edited or self._player.workspace.pace.rate <= RACING_RATE or self._player.figures_due()
        if not (self._content.changed(pictures, age, due) or edited):
            return
        if due or not (self.figure and self.isVisible()):
            self.refresh()
        else:
            self.show_figure(figure.moved_on(self.figure, PlaneState(frame, self.figure.viewport, mouse)))

    def _cursor(self, radius: int) -> QCursor:
        if not radius:
            return QCursor(Qt.CursorShape.CrossCursor)
        pixmap = QPixmap(*[round((2 * radius + 4) * self.devicePixelRatioF())] * 2)
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for shade, width in ((theme.current().card, 3.0), (theme.current().ink, 1.2)):
                painter.setPen(QPen(QColor(shade), width))
                painter.drawEllipse(QPointF(radius + 2, radius + 2), radius, radius)
        return QCursor(pixmap)

    def refresh(self) -> None:
        if self.isVisible():
            frame = self._player.frame
            moving = self._zooming.isActive() or bool(self._stroke and self._stroke.moving)
            if self._points.changed(drawn := drawn_points(frame)):
                self._binned = to_bin(drawn, self._binned)
            state = PlaneState(frame, self.mapping, self._player.mouse, moving, self._binned)
            self.show_figure(figure.data(state, self._room))
            self.drawn.emit()

    @guarded
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:  # pyqtgraph calls this itself, while it is being made
            self.refresh()

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        viewport = self.mapping
        mouse = self._player.mouse
        button = event.button()
        if self._stroke or not viewport.rect.contains(self.pointer(event).toPoint()):
            return
        following = (mouse.label + 1) % len(self._player.frame.points.classes)
        label = following if button == Qt.MouseButton.RightButton else mouse.label
        kind = Pan if button == Qt.MouseButton.MiddleButton else TOOLS[mouse.tool]
        self._gesture_before = self._player.workspace.last_gesture
        self._stroke = kind(self._player, viewport, self.pointer(event), label)
        self._button = button
        self._holding.start()

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.pointer(event)
        views = self._player.frame.scene.show.views
        if self._stroke:
            self._stroke.move(at)
        elif self._player.mouse.tool == "probe" or "maths" in views or "entropy" in views:
            viewport = self.mapping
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
        workspace = self._player.workspace
        moved = self._stroke and self._stroke.moving
        self._stroke = None
        if workspace.held:
            workspace.held = False
            workspace.pace.rewind(edited=True)
        self._holding.stop()
        if moved:
            self.refresh()

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1.2 ** (event.angleDelta().y() / 120), self.pointer(event))

    @guarded
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):  # a touchpad
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(max(0.1, 1 + event.value()), self.pointer(event))
            return True
        if isinstance(event, QGestureEvent):  # a touch screen
            pinch = event.gesture(Qt.GestureType.PinchGesture)
            if isinstance(pinch, QPinchGesture) and pinch.scaleFactor() > 0:
                self.zoom(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()) / scale_of(self))
            return True
        if event.type() == QEvent.Type.WindowDeactivate:
            self._end_stroke()  # the release may never come
        return super().event(event)
