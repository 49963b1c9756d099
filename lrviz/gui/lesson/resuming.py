"""After a crash or a restart: the offer of a lesson's unsaved edits, or else of the slide that was up."""

import secrets
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QLockFile, QObject

from lrviz.files.disk import read_bytes, write_bytes
from lrviz.files.lessons import open_lesson
from lrviz.gui import dialogs
from lrviz.gui.files.recovery import locked, recovery_folder
from lrviz.gui.lesson.presenter import Presenter
from lrviz.gui.lesson.visit import Visit
from lrviz.gui.memo import Watch
from lrviz.gui.player import Notice, Player
from lrviz.language import tr
from lrviz.limits import InputError

_SUFFIX = ".lesson"
_TALK_SECONDS = 6 * 3600  # after which nobody wants to go on


class Talk(msgspec.Struct):
    path: str
    slide: int
    presenting: bool
    when: float
    trusting: bool = False


class Copy(msgspec.Struct):
    path: str
    version: str | None
    text: str
    slide: int
    trusting: bool = False


class Resuming(QObject):
    def __init__(self, player: Player, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._player = player
        self._presenter = presenter
        self._navigator = presenter.navigator
        self._place = Watch()
        self._offered = Watch(words=False)
        self._copies: dict[Visit, tuple[Path, QLockFile | None, str]] = {}
        copies = recovery_folder().glob(f"[!.]*{_SUFFIX}")
        self._orphans = [(copy, lock) for copy in copies if (lock := locked(copy))]
        player.notice = player.notice or self._offer_edits() or self._offer_talk()
        presenter.arranged.connect(self.follow)

    @property
    def has_orphans(self) -> bool:
        return bool(self._orphans)

    def offer(self) -> None:
        if notice := self._offer_edits():
            self._player.say(notice.text, notice.role, *notice.buttons)

    def _offer_edits(self) -> Notice | None:
        while self._orphans:
            try:
                copy = msgspec.json.decode(read_bytes(self._orphans[-1][0]), type=Copy)
            except (InputError, msgspec.DecodeError):
                self._discard()
                continue
            buttons = (
                (tr("Recover it"), partial(self._recover, copy)),
                (tr("Discard it"), self._discard_and_say),
            )
            return Notice(
                tr("Your changes to the lesson “{file}” were not saved.", file=Path(copy.path).name),
                "refusal",
                buttons,
            )
        return None

    def _discard(self) -> None:
        copy, lock = self._orphans.pop()
        copy.unlink(missing_ok=True)
        lock.unlock()

    def _discard_and_say(self) -> None:
        self._discard()
        self._player.say(tr("The copy is discarded."))

    def _recover(self, copy: Copy) -> None:
        path = Path(copy.path)
        try:
            self._navigator.check_free(path)
            lesson = open_lesson(path, copy.text, trusting=copy.trusting)
        except InputError as error:
            self._player.refuse(str(error))
            return
        visit = self._navigator.visits[path.resolve()] = Visit.of(path, lesson, trusting=copy.trusting)
        visit.saved = ""
        visit.version = copy.version
        self._offered.changed()
        self._navigator.open(path, min(copy.slide, len(lesson.slides) - 1))
        self.follow()
        self._discard()

    def _offer_talk(self) -> Notice | None:
        try:
            talk = msgspec.json.decode(str(dialogs.settings().value("talk", "", type=str)), type=Talk)
        except msgspec.DecodeError:
            return None
        if time.time() > talk.when + _TALK_SECONDS:
            return None

        def go_on() -> None:
            if self._navigator.open(Path(talk.path), talk.slide, trusting=talk.trusting) and talk.presenting:
                self._presenter.present()

        def forget() -> None:
            dialogs.settings().remove("talk")
            self._player.set_mouse()

        text = tr(
            "You were at slide {number} of “{lesson}”.", number=talk.slide + 1, lesson=Path(talk.path).stem
        )
        return Notice(text, "", ((tr("Go on from there"), go_on), (tr("No, thanks"), forget)))

    def follow(self) -> None:
        up = self._navigator.up
        visit = self._navigator.visit
        presenting = self._presenter.presenting
        if up and self._offered.changed():  # opening a lesson has pushed the first offer aside
            self._player.notice = self._offer_edits() or self._player.notice
        if visit and self._place.changed(visit.path, up and up.beat.slide, presenting):
            if up and 0 < up.beat.slide < len(up.lesson.slides) - 1:
                talk = Talk(
                    str(visit.path.absolute()), up.beat.slide, presenting, time.time(), visit.trusting
                )
                dialogs.settings().setValue("talk", msgspec.json.encode(talk).decode())
            elif self._navigator.waiting is None:
                dialogs.settings().remove("talk")
        for each in self._navigator.visits.values():
            self._keep_copy(each) if each.modified else self._drop_copy(each)

    def _keep_copy(self, visit: Visit) -> None:
        if visit not in self._copies:
            path = recovery_folder() / f"{secrets.token_hex(8)}{_SUFFIX}"
            with suppress(OSError):  # writing gives the sentence
                path.parent.mkdir(parents=True, exist_ok=True)
            self._copies[visit] = path, locked(path), ""
        path, lock, written = self._copies[visit]
        if written == visit.lesson.text:
            return
        self._copies[visit] = path, lock, visit.lesson.text
        copy = Copy(str(visit.path.absolute()), visit.version, visit.lesson.text, visit.slide, visit.trusting)
        try:
            write_bytes(path, msgspec.json.encode(copy))
        except InputError:
            self._player.notice = Notice(
                tr("There is no recovery copy of this lesson, so save it soon."), "refusal"
            )

    def _drop_copy(self, visit: Visit) -> None:
        if visit in self._copies:
            path, lock, _ = self._copies.pop(visit)
            path.unlink(missing_ok=True)
            if lock:
                lock.unlock()

    def end(self) -> None:
        for visit in [*self._copies]:
            self._drop_copy(visit)
        for _, lock in self._orphans:
            lock.unlock()
