"""The one long job on a file at a time, with its progress and the way to cancel it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from lrviz.gui import dialogs
from lrviz.gui.player import Notice, Player
from lrviz.gui.task import Task
from lrviz.language import tr
from lrviz.slices import Job

T = TypeVar("T")


class Doing(NamedTuple):
    """The words for a long job."""

    progress: str
    refusal: str
    """For another job that is asked for meanwhile."""


class Errands(QObject):
    def __init__(self, window: QWidget, player: Player) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._task = Task(self)
        self._doing = Doing("", "")
        self._writing: Path | None = None
        self._afterwards: Callable[[], object] | None = None
        self._task.progressed.connect(self._progress)
        self._task.stopped.connect(lambda: self._progress(None))
        self._task.failed.connect(lambda error: player.refuse(str(error)))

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

    def start(
        self, doing: Doing, job: Job[T], done: Callable[[T], object], writes: Path | None = None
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

    def export(self, job: Callable[[Path], Job[str | None]], path: Path) -> None:
        """The job returns the name of a second file, if it has written one."""

        def done(beside: str | None) -> None:
            news = tr("Exported {name}.", name=path.name)
            if beside:
                news = tr("Exported {name}, with its points in {other}.", name=path.name, other=beside)
            self._player.say(news, "quiet")
            if self._afterwards:
                self._afterwards()

        refusal = tr("Not done, because lrviz was still exporting {name}.", name=path.name)
        doing = Doing(tr("Exporting {name}…", name=path.name), refusal)
        self.start(doing, job(path), done, path)
