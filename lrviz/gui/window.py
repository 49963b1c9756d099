"""The main window: assembly only."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from lrviz.gui.commands import Commands
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.menus import fill_menus
from lrviz.gui.panels.models import ModelPanel
from lrviz.gui.panels.toolbar import Toolbar
from lrviz.gui.panels.transport import Transport
from lrviz.gui.plane.canvas import Plane
from lrviz.gui.plane.headline import Headline
from lrviz.gui.plane.note_bar import NoteBar
from lrviz.gui.player import Player
from lrviz.gui.views.slot import Slot
from lrviz.gui.widgets import attach_menu, button, card, column, row
from lrviz.scene.frame import Frame
from lrviz.scene.workspace import Workspace

_PLANE_SHARE, _SLOT_SHARE, _ENLARGED_SHARE = 100, 43, 85


class Window(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        player = self.player = Player(workspace, self)
        self.plane = Plane(player)
        commands = Commands(self, player, self.plane)
        toolbar, slots = Toolbar(player, commands), [Slot(player, index) for index in range(2)]
        layers = button("Layers", "layers-menu", "title", "Choose what the plane shows")
        attach_menu(
            layers, fill_menus(self.menuBar(), commands, toolbar.data.menu, [slot.menu for slot in slots])
        )

        headline, centre = Headline(player), card()
        inside = column(
            row(headline, 6, layers, stretched=headline),
            self.plane,
            NoteBar(player),
            spacing=0,
            stretched=self.plane,
        )
        inside.setContentsMargins(8, 5, 6, 6)
        centre.setLayout(inside)
        self._stage = row(ModelPanel(player), centre, column(*slots, spacing=8), spacing=10)
        self._stage.setStretch(1, _PLANE_SHARE)
        whole = column(toolbar, self._stage, Transport(player, commands), spacing=8, stretched=self._stage)
        whole.setContentsMargins(10, 4, 10, 8)
        content = QWidget()
        content.setLayout(whole)
        content.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a click on any button ends the typing in a field
        self.setCentralWidget(content)
        self.setMinimumSize(900, 600)
        self.resize(1280, 800)
        self._watch = Watch()
        player.changed.connect(self._show)
        player.refresh()
        self.plane.setFocus()

    def _show(self, frame: Frame) -> None:
        title, enlarged = frame.scene.data.title, frame.scene.show.enlarged
        if self._watch.changed(title, enlarged):
            self.setWindowTitle(f"{title} – lrviz".replace("[*]", "[*][*]"))
            self._stage.setStretch(2, _SLOT_SHARE if enlarged is None else _ENLARGED_SHARE)

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.stop()
        super().closeEvent(event)
