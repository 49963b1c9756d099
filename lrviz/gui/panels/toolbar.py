"""The row above the plane: data, classes, tools and undo."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.gui.commands import Commands
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.panels.classes import ClassRow
from lrviz.gui.panels.data import DataPicker
from lrviz.gui.plane.tools import TOOLS
from lrviz.gui.player import Player
from lrviz.gui.widgets import action_button, row
from lrviz.session.frame import Frame

_GAPS = 36


class Toolbar(QWidget):
    def __init__(self, player: Player, commands: Commands) -> None:
        super().__init__()
        self.data = DataPicker(player)
        self._classes = ClassRow(player, commands["rename-class"])
        self._watch = Watch()
        add, snap, undo, redo, clear, fit = (
            action_button(commands[name]) for name in ("add-class", "snap", "undo", "redo", "clear", "fit")
        )
        tools = [action_button(commands[f"tool-{name}"]) for name in TOOLS]
        self._worded = [*tools, clear, snap, fit]
        self._others = [self.data, add, undo, redo, *self._worded]
        self.setLayout(
            row(
                self.data, 8, self._classes, add, None, 8, *tools, snap, 12, undo, redo, clear, fit, spacing=2
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        player.changed.connect(self._show)

    def _show(self, frame: Frame) -> None:
        if self._watch.changed(frame.points.classes, self._classes.count()):
            self._fit_words()

    def _fit_words(self) -> None:
        """Class names matter more than the words beside icons, so the words go first."""
        for button in self._worded:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for button in reversed(self._worded):
            others = sum(part.sizeHint().width() + 2 for part in self._others)
            if self._classes.wanted_width() + others + _GAPS > self.width():
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_words()
