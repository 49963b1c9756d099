"""The actions that put pictures, films, handouts, tables and scripts out."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from lrviz.families.catalogue import PLOTS
from lrviz.files import exports, films, script
from lrviz.gui import dialogs
from lrviz.gui.commands import Commands, Test, has_points
from lrviz.gui.files import pictures
from lrviz.gui.files.document import Document
from lrviz.gui.files.errands import Doing, Errands
from lrviz.gui.files.slide_pictures import Extras, export_slides
from lrviz.gui.lesson import handout
from lrviz.gui.lesson.presenter import Presenter
from lrviz.gui.player import Player
from lrviz.language import tr
from lrviz.lessons.live import as_seen
from lrviz.lessons.slides import Page
from lrviz.session.frame import Frame
from lrviz.slices import Job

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
_CSV = [tr("CSV table") + " (*.csv)"]


def _subject(name: str, frame: Frame) -> str:
    return dict(zip(("upper", "lower"), frame.scene.show.views, strict=True)).get(name, name)


def _has_run(frame: Frame) -> bool:
    return len(frame.setup.classes(frame.points)) > 1


def _has_history(frame: Frame) -> bool:
    return _has_run(frame) and frame.descends


class ExportCommands(QObject):
    def __init__(
        self,
        window: QWidget,
        player: Player,
        commands: Commands,
        document: Document,
        presenter: Presenter,
        errands: Errands,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._document = document
        self._navigator = presenter.navigator
        self._errands = errands
        add = commands.add

        def in_sight(test: Test) -> Test:
            return lambda frame: presenter.shows_scene and test(frame)

        add(
            "handout",
            tr("Hando&ut…"),
            self._ask_for_handout,
            offered=lambda _: bool(player.parked),
            after_words=True,
        )
        for name, (copy, export) in SUBJECTS.items():
            possible = partial(self._is_picture, name)
            keys = ["Ctrl+C"] * (name == "plane")
            add(f"copy-{name}", copy, partial(self._copy, name), keys, enabled=possible)
            add(f"export-{name}", export, partial(self._export_picture, name), enabled=possible)
        add("export-film", tr("&Film of the run…"), self._export_film, enabled=in_sight(_has_run))
        add(
            "export-points",
            tr("Points with p&redictions…"),
            self._export_points,
            enabled=in_sight(has_points),
        )
        add(
            "export-history", tr("&History of the run…"), self._export_history, enabled=in_sight(_has_history)
        )
        add("export-script", tr("As P&ython…"), self._export_script, enabled=in_sight(_has_run))

    def _ask_for_handout(self) -> None:
        visit = self._navigator.visit
        assert visit

        def chosen(extras: Extras) -> None:
            lesson = visit.lesson
            job = partial(
                export_slides,
                lesson,
                range(len(lesson.slides)),
                subject="stage",
                size=_FILM_SIZE,
                extras=extras,
            )
            self._export(tr("Export a handout"), _PICTURES[-1:], "handout", job)

        handout.ask(self._window, visit, chosen)

    def _export(
        self, title: str, filters: Sequence[str], name: str, job: Callable[[Path], Job[str | None]]
    ) -> None:
        stem = self._page.lesson.path.stem if self._page else self._document.stem
        dialogs.ask_path(self._window, title, filters, partial(self._errands.export, job), f"{stem} {name}")

    @property
    def _page(self) -> Page | None:
        """The slide that is up."""
        return self._navigator.up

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
        doing = Doing(
            tr("Drawing the picture…"), tr("Not done, because lrviz was still drawing the picture.")
        )
        self._errands.start(doing, job, done)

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
