"""The actions that take data in and keep the work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from lrviz.data import homework
from lrviz.data.table import Source
from lrviz.files import lessons
from lrviz.files.disk import check_size, read_bytes
from lrviz.files.scenes import SUFFIX
from lrviz.files.sources import open_test_table
from lrviz.files.tables import TEXTS, WORKBOOKS
from lrviz.gui import dialogs
from lrviz.gui.commands import Commands
from lrviz.gui.files.document import SCENES, Document, recent_files, remember
from lrviz.gui.files.errands import Doing, Errands
from lrviz.gui.files.importer import Importer
from lrviz.gui.files.own_code import OwnCode
from lrviz.gui.lesson.editor import Editor
from lrviz.gui.panels.inputs import leave_field
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.widgets import menu_text
from lrviz.language import local, tr
from lrviz.limits import InputError
from lrviz.scene.compare import with_view
from lrviz.scene.scene import PASTED, Dataset
from lrviz.scene.split_edits import add_test_points

_TABLES = " ".join(f"*{suffix}" for suffix in (*TEXTS, *WORKBOOKS))


def _source(path: Path) -> Source:
    return Source(path.name, read_bytes(path))


def _pasted(text: str) -> Source:
    data = text.encode(errors="replace")
    check_size(PASTED, len(data))
    return Source(PASTED, data, "utf-8")


class FileCommands(QObject):
    lesson_chosen = Signal(object)

    def __init__(
        self,
        window: QWidget,
        player: Player,
        commands: Commands,
        document: Document,
        editor: Editor,
        errands: Errands,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._document = document
        self._editor = editor
        self.own_code = OwnCode(window, player, commands)
        self._errands = errands
        player.offer_taken.connect(
            lambda offer: Importer(window, player).reopen(player.frame.scene.data, offer)
        )
        self.recent = say(QMenu(window), title=tr("Open &recent"))
        self.recent.aboutToShow.connect(self._list_recent)
        add = commands.add
        add("open", tr("&Open…"), self._ask_to_open, ["Ctrl+O"])
        add(
            "open-test",
            tr("Open &test points…"),
            self._ask_for_test,
            enabled=lambda f: bool(f.points.present),
        )
        add("save", tr("&Save"), partial(self._save, anew=False), ["Ctrl+S"], after_words=True)
        add("save-as", tr("Save &as…"), partial(self._save, anew=True), ["Ctrl+Shift+S"], after_words=True)
        add("paste", tr("Paste a &table"), lambda: self.take(QApplication.clipboard().mimeData()), ["Ctrl+V"])

    def _ask_to_open(self) -> None:
        filters = [
            tr("Tables, scenes, lessons and decks") + f" (*{SUFFIX} *.toml *.pdf {_TABLES})",
            SCENES,
            dialogs.ALL_FILES,
        ]
        dialogs.ask_path(self._window, tr("Open"), filters, self.open)

    def _ask_for_test(self) -> None:
        def read(path: Path) -> None:
            def subject() -> object:
                data = self._player.frame.scene.data
                return self._player.workspace, data.title, data.points.columns

            def done(table: Dataset) -> None:
                if subject() == meant:
                    self._player.edit(lambda scene: with_view(add_test_points(scene, table), "evaluation", 1))
                else:
                    self._player.refuse(
                        tr(
                            "Not done, because the data changed while {name} was read.",
                            name=path.name,
                        )
                    )

            meant = subject()
            refusal = tr("Not done, because lrviz was still reading {name}.", name=path.name)
            doing = Doing(tr("Reading {name}…", name=path.name), refusal)
            self._errands.start(doing, open_test_table(path, self._player.frame.scene.data), done)

        dialogs.ask_path(
            self._window, tr("Open test points"), [tr("Tables") + f" ({_TABLES})", dialogs.ALL_FILES], read
        )

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent_files():
            self.recent.addAction(menu_text(f"{path.name}  –  {path.parent.name}"), partial(self.open, path))
        if self.recent.isEmpty():
            self.recent.addAction(local(tr("No files yet"))).setEnabled(False)

    def open(self, path: Path) -> None:
        try:
            is_lesson = lessons.lesson_path(str(path.absolute())) is not None
        except InputError as error:
            self._player.refuse(str(error))
            return
        leave_field()
        if not self._editor.flush():
            return
        if path.name.lower().endswith(SUFFIX):
            self._document.open(path)
        elif is_lesson:
            self.lesson_chosen.emit(path)
        elif path.suffix.lower() == homework.SUFFIX:
            self.own_code.offer(path)
        elif importer := self._import(lambda: [_source(path)]):
            importer.accepted.connect(lambda: remember(path))

    def take(self, given: QMimeData | None) -> None:
        """Open what has been dropped or pasted."""
        if given and self._editor.take_picture(given):
            return
        files = [Path(url.toLocalFile()) for url in given.urls() if url.isLocalFile()] if given else []
        if len(files) == 1:
            self.open(files[0])
        elif not self._editor.flush():
            return
        elif len(files) == 2 and not any(file.suffix.lower() in (SUFFIX, lessons.SUFFIX) for file in files):
            self._import(lambda: [*map(_source, files)])
        elif files:
            self._player.refuse(tr("Open one file at a time, or a table of points together with its labels."))
        elif given and "\n" in given.text().strip():
            self._import(lambda: [_pasted(given.text())])
        else:
            self._player.refuse(
                tr("That is not a table: copy two or more rows of a spreadsheet, or drop a file.")
            )

    def _import(self, read: Callable[[], list[Source]]) -> Importer | None:
        try:
            sources = read()
        except InputError as error:
            self._player.refuse(str(error))
            return None
        importer = Importer(self._window, self._player)
        importer.read(*sources)
        return importer

    def _save(self, *, anew: bool) -> None:
        """The lesson, while one is up."""
        editor = self._editor
        if not self._player.parked:
            self._document.save_as() if anew else self._document.save()
        else:
            (editor.saving.save_as if anew else editor.saving.save)(editor.visit)
