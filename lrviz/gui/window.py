"""The main window: assembly only."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from lrviz.gui import dialogs, preferences
from lrviz.gui.class_commands import ClassCommands
from lrviz.gui.commands import Commands
from lrviz.gui.files.commands import FileCommands
from lrviz.gui.files.document import Document
from lrviz.gui.files.errands import Errands
from lrviz.gui.files.exporting import ExportCommands
from lrviz.gui.files.recovery import Recovery
from lrviz.gui.guard import guarded
from lrviz.gui.keyboards import Keyboards
from lrviz.gui.lesson.bar import LessonBar
from lrviz.gui.lesson.commands import LessonCommands
from lrviz.gui.lesson.editing import Editing
from lrviz.gui.lesson.editor import Editor
from lrviz.gui.lesson.presenter import Presenter
from lrviz.gui.lesson.resuming import Resuming
from lrviz.gui.memo import Watch
from lrviz.gui.menus import fill_menus
from lrviz.gui.panels.inputs import leave_field
from lrviz.gui.panels.models import ModelPanel
from lrviz.gui.panels.toolbar import Toolbar
from lrviz.gui.panels.transport import Transport
from lrviz.gui.plane.canvas import Plane
from lrviz.gui.plane.headline import Headline
from lrviz.gui.plane.key import MarkKey
from lrviz.gui.plane.note_bar import NoteBar
from lrviz.gui.plane.rivals import Rivals
from lrviz.gui.plane.titles import Titles
from lrviz.gui.player import Player
from lrviz.gui.views import VIEWS
from lrviz.gui.views.slot import Slot
from lrviz.gui.widgets import attach_menu, button, card, column, row
from lrviz.language import local, tr, tr_as
from lrviz.session.frame import Frame
from lrviz.session.workspace import Workspace

_PLANE_SHARE = 100
_SLOT_SHARE = 43


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, workspace: Workspace, path: Path | None = None) -> None:
        super().__init__()
        player = self.player = Player(workspace, self)
        self.plane = Plane(player)
        commands = Commands(self, player, self.plane)
        ClassCommands(self, player, commands)
        preferences.add_commands(self, player, commands)
        Keyboards(self)
        Titles(self.plane, player, commands)
        self.document = Document(self, player, path)
        self.recovery = Recovery(self, player, self.document)
        pages = QStackedWidget()
        self.presenter = Presenter(self, pages, player, commands)
        self.editor = Editor(self, player, self.presenter)
        commands.take_words = self.editor.flush
        self.errands = Errands(self, player)
        self.files = FileCommands(self, player, commands, self.document, self.editor, self.errands)
        ExportCommands(self, player, commands, self.document, self.presenter, self.errands)
        LessonCommands(self, player, commands, self.presenter, self.document)
        editing = Editing(pages, self.editor, self.presenter, player, commands)
        self._resuming = Resuming(player, self.presenter)
        self.editor.saving.saved.connect(self._resuming.follow)
        commands.add(
            "recover",
            tr("Reco&ver unsaved work"),
            self._offer_recovery,
            enabled=self._has_orphans,
            after_words=True,
        )
        self.files.lesson_chosen.connect(self.presenter.navigator.open)
        toolbar = Toolbar(player, commands)
        slots = [Slot(player, index) for index in range(2)]
        layers = button(
            tr_as("of the plane", "Layers"), "layers-menu", "title", tr("Choose what the plane shows")
        )
        attach_menu(
            layers,
            fill_menus(
                self.menuBar(),
                commands,
                toolbar.data.menu,
                self.files.recent,
                self.presenter.displays.menu,
                [editing.strip.add_menu, *editing.bar.menus],
                [slot.menu for slot in slots],
            ),
        )

        headline = Headline(player)
        centre = card()
        inside = column(
            row(headline, 6, layers, stretched=headline),
            self.plane,
            MarkKey(player),
            Rivals(player),
            NoteBar(player),
            spacing=0,
            stretched=self.plane,
        )
        inside.setContentsMargins(8, 5, 6, 6)
        centre.setLayout(inside)
        self._panels = row(ModelPanel(player, commands), centre, column(*slots, spacing=8), spacing=10)
        self._panels.setStretch(1, _PLANE_SHARE)
        whole = column(
            LessonBar(self.presenter.navigator, commands),
            toolbar,
            self._panels,
            Transport(player, commands),
            spacing=8,
            stretched=self._panels,
        )
        whole.setContentsMargins(10, 4, 10, 8)
        content = QWidget()
        content.setLayout(whole)
        content.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a click on any button ends the typing in a field
        pages.addWidget(content)
        self.setCentralWidget(editing)
        self.setMinimumSize(900, 600)
        self.resize(1280, 800)
        self.setAcceptDrops(True)
        self._watch = Watch()
        self._leaving = False
        player.changed.connect(self._show)
        player.refresh()
        self.plane.setFocus()

    @property
    def console(self) -> QWidget | None:
        """Where its dialogs open, if there is one."""
        return self.presenter.console

    def _show(self, frame: Frame) -> None:
        name = self.document.name
        modified = self.document.modified
        show = frame.scene.show
        share = _SLOT_SHARE if show.enlarged is None else VIEWS[show.views[show.enlarged]].enlarged_share
        if up := self.presenter.navigator.up:
            name = up.lesson.title
            modified = self.editor.visit.modified
        if self._watch.changed(name, modified, share):
            self.setWindowTitle(f"{local(name).replace('[*]', '[*][*]')}[*] – lrviz")
            self.setWindowModified(modified)
            self._panels.setStretch(2, share)

    def _has_orphans(self, frame: Frame) -> bool:
        return bool(self.recovery.orphans) or self._resuming.has_orphans

    def _offer_recovery(self) -> None:
        self.recovery.offer() if self.recovery.orphans else self._resuming.offer()

    def leave(self) -> None:
        """Close without a question."""
        self._leaving = True
        self.close()

    def _may_close(self) -> bool:
        """If something would be lost, the questions about it are asked, and the last answer closes."""
        editor = self.editor
        if dialogs.is_asking():
            return False
        if self.errands.exporting:
            self.errands.before_closing(self.close)
            return False
        self.document.saver.finish()
        leave_field()
        if not editor.flush():
            return False
        if editor.saving.unsaved or editor.unkept_slide is not None or self.document.at_risk:
            ask_of_scene = partial(self.document.before_dropping, self.leave)
            editor.saving.before_closing(partial(editor.before_closing, ask_of_scene))
            return False
        return True

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self._leaving or self._may_close()):
            event.ignore()
            return
        self.document.saver.finish()
        self.errands.cancel()
        self.player.stop()
        self.files.own_code.end()
        self.recovery.end()
        self._resuming.end()
        self.presenter.end()
        super().closeEvent(event)
        self.closed.emit()

    @guarded
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText() or event.mimeData().hasImage():
            event.setDropAction(Qt.DropAction.CopyAction)  # on a move, the source would delete what it gave
            event.accept()

    @guarded
    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.files.take(event.mimeData())
