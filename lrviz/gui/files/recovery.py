"""A copy of unsaved work that outlives a crash.

Each window writes its own file and holds a lock on it. A copy whose lock can be taken has lost its window.
"""

import os
import secrets
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QDate, QLocale, QLockFile, QObject, QTimer

from lrviz.data.builtin import TITLES
from lrviz.files.scenes import SUFFIX
from lrviz.gui.dialogs import settings
from lrviz.gui.files.document import Document
from lrviz.gui.files.saver import Result, Saver, is_large
from lrviz.gui.memo import Watch
from lrviz.gui.player import Notice, Player
from lrviz.language import LOCALE, mapped, tr, tr_as, tr_n
from lrviz.limits import InputError
from lrviz.scene.point_edits import MY_POINTS
from lrviz.scene.scene import PASTED
from lrviz.session.frame import Frame

_SOON_MS = 1000
_LATER_MS = 20_000
# Translators: Qt's pattern for a day of the year; d is the day, M the month's number, and MMMM its name.
_DAY = tr_as("a date", "d MMMM")


def recovery_folder() -> Path:
    return Path(settings().fileName()).parent / "recovery"


def locked(copy: Path) -> QLockFile | None:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # a lock is stale when its process has gone, and never for its age
    return lock if lock.tryLock(0) else None


def _origin(copy: Path) -> str:
    """The path of the scene that it is a copy of, or the title of work that has no file."""
    try:
        return os.fsdecode(copy.with_suffix(".origin").read_bytes())
    except OSError:
        return tr("a scene")


def _name(copy: Path) -> str:
    """Titles are written down in English."""
    origin = _origin(copy)
    if Path(origin).is_absolute():
        return Path(origin).name
    return next((title for title in (MY_POINTS, PASTED, *TITLES.values()) if title == origin), origin)


def _day(locale: str, pattern: str, when: datetime) -> str:
    return QLocale(locale).toString(QDate(when.year, when.month, when.day), pattern)


def _version(copy: Path) -> str | None:
    """The fingerprint that the scene's file had when the lost window last read or wrote it."""
    try:
        return copy.with_suffix(".version").read_text(encoding="latin-1")
    except OSError:
        return None


def _remove(copy: Path, lock: QLockFile) -> None:
    for suffix in (SUFFIX, ".origin", ".version"):
        copy.with_suffix(suffix).unlink(missing_ok=True)
    lock.unlock()


def _remove_unfinished(folder: Path) -> None:
    """What is left of a window that was lost before its first copy was whole."""
    for origin in folder.glob("*.origin"):
        copy = origin.with_suffix(SUFFIX)
        if not copy.exists() and (lock := locked(copy)):
            _remove(copy, lock)


class Recovery(QObject):
    def __init__(self, parent: QObject, player: Player, document: Document) -> None:
        super().__init__(parent)
        self._player = player
        self._document = document
        self._watch = Watch()
        self._folder = recovery_folder()
        self._copy = self._folder / f"{secrets.token_hex(8)}{SUFFIX}"
        self._lock: QLockFile | None = None
        self._faults = set[str]()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)
        self._saver = Saver(self)
        self._safe = False
        """Whether the last copy was written."""
        _remove_unfinished(self._folder)
        found = [(copy, lock) for copy in self._folder.glob(f"[!.]*{SUFFIX}") if (lock := locked(copy))]
        self.orphans = sorted(found, key=lambda orphan: orphan[0].stat().st_mtime)
        """The copies of lost windows, oldest first. They stay locked, so that no other window offers them."""
        player.notice = self._offer()
        player.changed.connect(self._follow)

    def _offer(self) -> Notice | None:
        if not self.orphans:
            return None
        copy = self.orphans[-1][0]
        count = len(self.orphans)
        when = datetime.fromtimestamp(copy.stat().st_mtime)
        fields = {"name": _name(copy), "day": mapped(_day, LOCALE, _DAY, when), "time": f"{when:%H:%M}"}
        text = tr_n(
            "Work on “{name}” from {day} at {time} was not saved (the newest of {count} copy).",
            "Work on “{name}” from {day} at {time} was not saved (the newest of {count} copies).",
            count,
            **fields,
        )
        if count == 1:
            text = tr("Work on “{name}” from {day} at {time} was not saved.", **fields)
        return Notice(text, "refusal", ((tr("Recover it"), self._recover), (tr("Discard it"), self._discard)))

    def offer(self) -> None:
        if notice := self._offer():
            self._player.say(notice.text, notice.role, *notice.buttons)

    def _recover(self) -> None:
        def take_over() -> None:
            origin = Path(_origin(self.orphans[-1][0]))
            self._document.path = origin if origin.is_absolute() and origin.suffix == SUFFIX else None
            self._document.version = _version(self.orphans[-1][0])
            if self._write_now():
                self._drop_orphan(tr("Your work is back; it is not saved yet."))

        self._document.open(self.orphans[-1][0], as_unsaved=True, then=take_over)

    def _discard(self) -> None:
        self._drop_orphan(tr("The copy is discarded."))

    def _drop_orphan(self, news: str) -> None:
        """The next copy is not offered at once, where a second click would discard it unread."""
        _remove(*self.orphans.pop())
        self._player.say(
            news + (" " + tr("File > Recover unsaved work offers another.")) * bool(self.orphans)
        )

    def _follow(self, frame: Frame) -> None:
        scene = self._player.own.as_edited
        if not self._watch.changed(self._document.content, self._document.at_risk):
            return
        if not self._document.at_risk:
            self._forget()
            return
        delay = _LATER_MS if is_large(scene) else _SOON_MS
        # Further edits never put the copy off, or a long stroke would have none.
        if not 0 <= self._timer.remainingTime() <= delay:
            self._timer.start(delay)

    def _write(self) -> None:
        if self._lock is None:
            with suppress(OSError):  # saving gives the sentence
                self._folder.mkdir(parents=True, exist_ok=True)
            self._lock = locked(self._copy)
        with suppress(OSError, UnicodeError):  # the copy matters, and its name is only a help
            path = self._document.path
            self._copy.with_suffix(".origin").write_bytes(
                os.fsencode(path.resolve() if path else self._document.name)
            )
            self._copy.with_suffix(".version").write_text(self._document.version or "", encoding="latin-1")
        self._saver.save(self._player.own.scene, self._copy, self._written)

    def _written(self, result: Result) -> None:
        self._safe = not isinstance(result, InputError)
        if not self._safe:
            # Translators: it stands in place of a file's name, as in “{name} cannot be written”.
            reason = mapped(str.replace, str(result), self._copy.name, tr("The file"))
            self._player.refuse(tr("There is no recovery copy of your work.") + " " + reason)

    def _write_now(self) -> bool:
        self._write()
        self._saver.finish()
        return self._safe

    def _forget(self) -> None:
        self._timer.stop()
        self._saver.finish()
        if self._lock:
            _remove(self._copy, self._lock)
            self._lock = None

    def end(self) -> None:
        """The window closes in order: its own copy goes, and unanswered ones are left for the next start."""
        self._forget()
        for _, lock in self.orphans:
            lock.unlock()

    def survive(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """An exception hook that keeps the work and lets the app go on."""
        report = "".join(traceback.format_exception(kind, error, trace))
        if report in self._faults:  # as from every frame; saying so again would draw another
            return
        self._faults.add(report)
        traceback.print_exception(kind, error, trace)
        try:
            safe = not self._document.at_risk or self._write_now()
        except Exception:
            safe = False
        self._player.workspace.pause()
        if safe:
            news = tr("Something went wrong inside lrviz ({error}); your work is safe.", error=kind.__name__)
        else:
            news = tr(
                "Something went wrong inside lrviz ({error}); please save your work.", error=kind.__name__
            )
        with suppress(Exception):
            self._player.refuse(news)
