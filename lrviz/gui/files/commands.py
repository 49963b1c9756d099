"""The actions that take data in, keep the work, and put pictures and tables out."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from lrviz.data import homework
from lrviz.data.table import Source
from lrviz.families.catalogue import PLOTS
from lrviz.files import exports, films, lessons, script
from lrviz.files.disk import check_size, read_bytes
from lrviz.files.scenes import SUFFIX
from lrviz.files.sources import open_test_table
from lrviz.files.tables import TEXTS, WORKBOOKS
from lrviz.gui import dialogs
from lrviz.gui.commands import Commands, has_points
from lrviz.gui.files import pictures
from lrviz.gui.files.document import SCENES, Document, recent_files, remember
from lrviz.gui.files.importer import Importer
from lrviz.gui.files.own_code import OwnCode
from lrviz.gui.files.slide_pictures import Extras, export_slides
from lrviz.gui.lesson import handout
from lrviz.gui.lesson.editor import Editor
from lrviz.gui.panels.inputs import leave_field
from lrviz.gui.player import Notice, Player
from lrviz.gui.saying import say
from lrviz.gui.task import Task
from lrviz.gui.widgets import menu_text
from lrviz.language import local, tr
from lrviz.lessons.live import as_seen
from lrviz.lessons.slides import Page
from lrviz.limits import InputError
from lrviz.scene.compare import with_view
from lrviz.scene.scene import PASTED, Dataset
from lrviz.scene.split_edits import add_test_points
from lrviz.session.frame import Frame
from lrviz.slices import Job

T = TypeVar("T")

SUBJECTS = {
    "plane": (tr("The &plane"), tr("Picture of the &plane…")),
    "upper": (tr("The &upper view"), tr("Picture of the &upper view…")),
    "lower": (tr("The &lower view"), tr("Picture of the &lower view…")),
    "stage": (tr("The whole &stage"), tr("Picture of the whole &stage…")),
}
"""Each one's entry for copying, and for exporting."""
_SIZES = {"plane": (1600, 1200), "stage": (1920, 1080)}
_VIEW_SIZE = 1500, 1080
_FILM_SIZE = 1280, 720
_PICTURES = [tr("PNG picture") + " (*.png)", tr("SVG drawing") + " (*.svg)", tr("PDF page") + " (*.pdf)"]
_TABLES = " ".join(f"*{suffix}" for suffix in (*TEXTS, *WORKBOOKS))
_CSV = [tr("CSV table") + " (*.csv)"]


class _Doing(NamedTuple):
    """The words for a long job."""

    progress: str
    refusal: str
    """For another job that is asked for meanwhile."""


def _source(path: Path) -> Source:
    return Source(path.name, read_bytes(path))


def _pasted(text: str) -> Source:
    data = text.encode(errors="replace")
    check_size(PASTED, len(data))
    return Source(PASTED, data, "utf-8")


def _subject(name: str, frame: Frame) -> str:
    return dict(zip(("upper", "lower"), frame.scene.show.views, strict=True)).get(name, name)


def _has_run(frame: Frame) -> bool:
    return len(frame.setup.classes(frame.points)) > 1


def _has_history(frame: Frame) -> bool:
    return _has_run(frame) and frame.descends


class FileCommands(QObject):
    lesson_chosen = Signal(object)

    def __init__(
        self, window: QWidget, player: Player, commands: Commands, document: Document, editor: Editor
    ) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._document = document
        self._editor = editor
        self.own_code = OwnCode(window, player, commands)
        self._task = Task(self)
        self._doing = _Doing("", "")
        self._writing: Path | None = None
        self._afterwards: Callable[[], object] | None = None
        self._task.progressed.connect(self._progress)
        self._task.stopped.connect(lambda: self._progress(None))
        self._task.failed.connect(lambda error: player.refuse(str(error)))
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
        add("save", tr("&Save"), partial(self._save, anew=False), ["Ctrl+S"])
        add("save-as", tr("Save &as…"), partial(self._save, anew=True), ["Ctrl+Shift+S"])
        add("handout", tr("Hando&ut…"), self._ask_for_handout, offered=lambda _: bool(player.parked))
        add("paste", tr("Paste a &table"), lambda: self.take(QApplication.clipboard().mimeData()), ["Ctrl+V"])
        for name, (copy, export) in SUBJECTS.items():
            possible = partial(self._is_picture, name)
            keys = ["Ctrl+C"] * (name == "plane")
            add(f"copy-{name}", copy, partial(self._copy, name), keys, enabled=possible)
            add(f"export-{name}", export, partial(self._export_picture, name), enabled=possible)
        add("export-film", tr("&Film of the run…"), self._export_film, enabled=_has_run)
        add("export-points", tr("Points with p&redictions…"), self._export_points, enabled=has_points)
        add("export-history", tr("&History of the run…"), self._export_history, enabled=_has_history)
        add("export-script", tr("As P&ython…"), self._export_script, enabled=_has_run)

    # In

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
            doing = _Doing(tr("Reading {name}…", name=path.name), refusal)
            self._start(doing, open_test_table(path, self._player.frame.scene.data), done)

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
        if not self._editor.flush():
            return None
        try:
            sources = read()
        except InputError as error:
            self._player.refuse(str(error))
            return None
        importer = Importer(self._window, self._player)
        importer.read(*sources)
        return importer

    # Out

    def _save(self, *, anew: bool) -> None:
        """The lesson, while one is up."""
        editor = self._editor
        if not self._player.parked:
            self._document.save_as() if anew else self._document.save()
        elif editor.flush():
            (editor.saving.save_as if anew else editor.saving.save)(editor.visit)

    def _ask_for_handout(self) -> None:
        def chosen(extras: Extras) -> None:
            lesson = self._editor.visit.lesson
            job = partial(
                export_slides,
                lesson,
                range(len(lesson.slides)),
                subject="stage",
                size=_FILM_SIZE,
                extras=extras,
            )
            self._export(tr("Export a handout"), _PICTURES[-1:], "handout", job)

        if self._editor.flush():
            handout.ask(self._window, self._editor.visit, chosen)

    def cancel(self) -> None:
        self._task.cancel()

    @property
    def exporting(self) -> bool:
        return self._task.running and self._writing is not None

    def before_closing(self, close: Callable[[], object]) -> None:
        """Ask what to do with the export that is under way."""

        def finish() -> None:
            self._afterwards = close
            if not self.exporting:  # it has ended behind the question
                close()

        def drop() -> None:
            self.cancel()
            close()

        assert self._writing
        question = tr(
            "“{name}” is still being exported. Closing now would leave it unwritten.", name=self._writing.name
        )
        answers: dict[str, Callable[[], object]] = {tr("Finish, then close"): finish, tr("Close now"): drop}
        dialogs.ask(self._window, tr("An export is under way"), question, answers)

    def _start(
        self, doing: _Doing, job: Job[T], done: Callable[[T], object], writes: Path | None = None
    ) -> None:
        if self._task.running:
            self._player.refuse(self._doing.refusal)
            return
        self._doing = doing
        self._writing = writes
        self._afterwards = None
        self._task.start(job, done)

    def _progress(self, share: float | None) -> None:
        text = self._doing.progress + (f" {share:.0%}" if share else "")
        self._player.progress = None if share is None else Notice(text, "", ((tr("Cancel"), self.cancel),))
        if not self._player.running:
            self._player.refresh()

    def _export(
        self, title: str, filters: Sequence[str], name: str, job: Callable[[Path], Job[str | None]]
    ) -> None:
        def write(path: Path) -> None:
            def done(beside: str | None) -> None:
                news = tr("Exported {name}.", name=path.name)
                if beside:
                    news = tr("Exported {name}, with its points in {other}.", name=path.name, other=beside)
                self._player.say(news, "quiet")
                if self._afterwards:
                    self._afterwards()

            refusal = tr("Not done, because lrviz was still exporting {name}.", name=path.name)
            doing = _Doing(tr("Exporting {name}…", name=path.name), refusal)
            self._start(doing, job(path), done, path)

        stem = self._editor.visit.lesson.path.stem if self._player.parked else self._document.stem
        dialogs.ask_path(self._window, title, filters, write, f"{stem} {name}")

    @property
    def _page(self) -> Page | None:
        """The slide that is up."""
        return self._editor.navigator.up

    def _is_picture(self, name: str, frame: Frame) -> bool:
        if name != "stage" and self._page and not self._page.slide.live:
            return False
        return name in _SIZES or _subject(name, frame) in PLOTS

    def _copy(self, name: str) -> None:
        def done(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._player.say(tr("The picture is on the clipboard."), "quiet")

        job = pictures.picture(
            as_seen(self._player.workspace), name, _SIZES.get(name, _VIEW_SIZE), self._page
        )
        doing = _Doing(
            tr("Drawing the picture…"), tr("Not done, because lrviz was still drawing the picture.")
        )
        self._start(doing, job, done)

    def _export_picture(self, name: str) -> None:
        # The scene is taken now, because descent may play on behind the dialog.
        seen = as_seen(self._player.workspace)
        subject = _subject(name, self._player.frame)
        size = _SIZES.get(subject, _VIEW_SIZE)
        job = partial(pictures.export_still, seen, subject=name, size=size, page=self._page)
        self._export(tr("Export a picture"), _PICTURES, subject, job)

    def _export_film(self) -> None:
        scene = self._player.workspace.scene
        filters = ["GIF (*.gif)"] + ["MP4 (*.mp4)"] * films.has_ffmpeg()
        self._export(
            tr("Export a film"),
            filters,
            "film",
            lambda path: pictures.export(scene, path, "stage", _FILM_SIZE),
        )

    def _export_points(self) -> None:
        frame = self._player.frame
        function = frame.run.now.function if frame.run.now else None
        self._export(
            tr("Export the points"),
            _CSV,
            "points",
            lambda path: exports.export_points(path, frame.points, function, frame.threshold),
        )

    def _export_history(self) -> None:
        entries = self._player.frame.run.entries
        points = self._player.frame.points
        if entries:
            self._export(
                tr("Export the history"),
                _CSV,
                "history",
                lambda p: exports.export_history(p, entries, points),
            )

    def _export_script(self) -> None:
        scene = self._player.workspace.scene
        self._export(
            tr("Export as Python"),
            [tr("Python script") + " (*.py)"],
            "script",
            lambda p: script.export_script(p, scene),
        )
