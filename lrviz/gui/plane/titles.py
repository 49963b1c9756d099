"""The plane's titles as menus, where its points come from a table or have one predictor."""

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton

from lrviz.gui import theme
from lrviz.gui.commands import Commands
from lrviz.gui.drawing.text import elided, text_width
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.panels.columns import ColumnMenu
from lrviz.gui.plane.canvas import Plane
from lrviz.gui.player import Player
from lrviz.gui.widgets import attach_menu, named
from lrviz.language import tr, tr_as
from lrviz.scene.columns import choices
from lrviz.scene.scene import SCALES

_THICKNESS = 20
_ARROW = 16
_ADD = tr("Add a predictor")
_ADD_IN_SHORT = tr_as("short for “Add a predictor”", "Add")


class Title(QPushButton):
    """On an axis, it covers the plain title that a picture of the plane would have."""

    def __init__(self, plane: Plane, name: str, tip: str, menu: QMenu, *, upright: bool = False) -> None:
        super().__init__(plane)
        named(self, name, tip)
        attach_menu(self, menu)
        self._upright = upright
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()

    def fit(self, text: str, room: int) -> None:
        font = theme.font(even_digits=False)
        self.setText(elided(text, font, room - _ARROW - 12))
        size = QSize(round(text_width(self.text(), font)) + _ARROW + 12, _THICKNESS)
        self.setFixedSize(size.transposed() if self._upright else size)

    def cover(self, text: str, title: QRect, room: int) -> None:
        self.fit(text, room)
        corner = title.center() - self.rect().center()
        plane = self.parentWidget()
        assert plane
        self.move(QPoint(0, corner.y()) if self._upright else QPoint(corner.x(), plane.height() - _THICKNESS))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        box = self.rect().transposed() if self._upright else self.rect()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look.card))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._upright:
                painter.translate(0, self.height())
                painter.rotate(-90)
            painter.setPen(QColor(look.ink if self.hasFocus() else look.edge))
            painter.setBrush(QColor(look.hover if self.underMouse() else look.card))
            painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            theme.icon("down", look.quiet, look.faint).paint(painter, box.width() - _ARROW - 1, 3, 14, 14)
            painter.setPen(QColor(look.ink))
            painter.setFont(theme.font(even_digits=False))
            painter.drawText(box.adjusted(7, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text())


class Titles(QObject):
    def __init__(self, plane: Plane, player: Player, commands: Commands) -> None:
        super().__init__(plane)
        self._plane = plane
        self._player = player
        self._watch = Watch()
        second = ColumnMenu("y", player, plane)
        scales = QMenu(plane)
        scales.addActions([commands[f"scale-{name}"] for name in SCALES])
        self._across = Title(
            plane, "x-column", tr("Choose the column that runs across"), ColumnMenu("x", player, plane)
        )
        self._up = Title(
            plane, "y-column", tr("Choose the column that runs up, or none"), second, upright=True
        )
        self._scale = Title(
            plane, "scale", tr("Show the fit as a probability, as odds or as log-odds"), scales, upright=True
        )
        self._class = Title(
            plane, "class-column", tr("Choose the column to predict"), ColumnMenu("label", player, plane)
        )
        self._add = Title(plane, "add-predictor", tr("Add a second predictor"), second)
        plane.drawn.connect(self._place)

    def _place(self) -> None:
        plane = self._plane
        frame = self._player.frame
        data = frame.scene.data
        single = frame.points.single_feature
        across, up = (plane.getAxis(side).label.sceneBoundingRect().toRect() for side in ("bottom", "left"))
        odds = single and frame.setup.model.gives_probabilities
        assert plane.figure and plane.figure.axes
        first, second = (axis.title for axis in plane.figure.axes)
        if not self._watch.changed(id(data.origin), odds, first, second, across, up, plane.size()):
            return
        self._across.cover(first, across, plane.width())
        for title in (self._up, self._scale):
            title.cover(second, up, plane.height())
        choosing = len(choices(data, "x")) > 1
        self._across.setVisible(choosing)
        self._up.setVisible(choosing and not single)
        self._scale.setVisible(odds)
        self._class.fit(tr("class: {column}", column=data.label), self._across.x() - 8)
        self._class.move(0, self._across.y())
        self._class.setVisible(len(choices(data, "label")) > 1)
        room = plane.width() - self._across.geometry().right() - 8
        roomy = text_width(_ADD, theme.font(even_digits=False)) + _ARROW + 12 < room
        self._add.fit(_ADD if roomy else _ADD_IN_SHORT, room)
        self._add.move(plane.width() - self._add.width(), self._across.y())
        self._add.setVisible(choosing and single)
