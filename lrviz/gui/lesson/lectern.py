"""Going through a lesson: which beat is up, and the user's own work, which waits meanwhile."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from lrviz.files.lessons import built_in, open_lesson, read_lesson
from lrviz.gui import dialogs
from lrviz.gui.files.document import remember
from lrviz.gui.player import Hand, Notice, Player
from lrviz.gui.task import Task
from lrviz.limits import InputError
from lrviz.scene.frame import Frame
from lrviz.scene.lesson.changes import staged
from lrviz.scene.lesson.live import LiveSlide
from lrviz.scene.lesson.rehearsal import Rehearsal
from lrviz.scene.lesson.slides import Moment, Page

_END = "This is the lesson's last slide."


class Lectern(QObject):
    turned = Signal()
    """Another beat is up, or the lesson is left."""

    def __init__(self, player: Player, parent: QObject) -> None:
        super().__init__(parent)
        self._player, self._task, self._bookmark = player, Task(self), ""
        self._rehearsal: Rehearsal | None = None
        self._live: LiveSlide | None = None
        self.path: Path | None = None
        self.place = 0
        """The beat that is up, or on its way."""
        self.up: Page | None = None
        self._task.failed.connect(lambda error: player.refuse(str(error)))
        player.changed.connect(self._follow)

    def open(self, path: Path, slide: int | None = None) -> None:
        """A lesson with a mistake changes nothing."""
        try:
            lesson = open_lesson(path)
            place = lesson.place_of(slide or 0, revealed=False)
        except InputError as error:
            self._player.refuse(str(error))
            return
        shipped = path in built_in().values()
        if not shipped:
            remember(path)
        self._bookmark = "slides/" + (
            path.stem if shipped else sha256(bytes(path.resolve())).hexdigest()[:16]
        )
        last = dialogs.settings().value(self._bookmark, 0, type=int)
        offer = None
        if slide is None and isinstance(last, int) and 0 < last < len(lesson.slides):
            go_on = "Go there", partial(self.go, lesson.place_of(last, revealed=False))
            offer = Notice(f"You were last at slide {last + 1}: {lesson.slides[last].heading}", "", (go_on,))
        self._rehearsal, self.path = Rehearsal(lesson), path
        self.go(place, offer=offer)

    def go(self, place: int, then: Callable[[], object] = lambda: None, offer: Notice | None = None) -> None:
        """Put a beat up as it ends. A slide may need many steps, so they are taken in slices."""
        assert self._rehearsal
        self.place = place

        def arrived(result: tuple[Page, Moment]) -> None:
            player, (page, moment) = self._player, result
            if self._live is None:
                player.workspace.pause()
                self._live = LiveSlide(moment)
                player.parked, player.workspace = player.workspace, self._live
            else:
                self._live.put_up(moment)
            player.hand, player.notice = Hand(), offer
            self._announce(page)
            then()

        self._task.start(self._rehearsal.page(place), arrived)

    def next(self) -> None:
        if self._rehearsal is None:
            return
        beats = self._rehearsal.lesson.beats
        if self._live and self._live.performing and not self._task.running:
            self.go(self.place)  # straight to the answer
        elif self.place + 1 == len(beats):
            self._end()
        elif not beats[self.place + 1].revealed or self._task.running:
            self.go(self.place + 1)
        elif self._live and self._live.strayed:
            self.go(self.place, self._reveal)
        else:
            self._reveal()

    def _end(self) -> None:
        """The course's next lesson is offered, and a second press takes it."""
        course, notice = [*built_in().values()], self._player.notice
        if self.path is None or self.path not in course[:-1]:
            self._player.say(_END, "quiet")
            return
        following = course[course.index(self.path) + 1]
        if notice and notice.text.startswith(_END):
            self.open(following, 0)
        else:
            text = f"{_END} The next is “{read_lesson(following).title}”."
            self._player.say(text, "quiet", ("Go on", partial(self.open, following, 0)))

    def _reveal(self) -> None:
        assert self._rehearsal and self._live and self.up
        self.place, self._player.notice = self.place + 1, None
        beat = self._rehearsal.lesson.beats[self.place]
        staging = staged(self.up.staging, beat.change)
        self._live.reveal(beat, staging)
        self._announce(self.up._replace(beat=beat, staging=staging))

    def previous(self) -> None:
        """After playing with a slide, going back first restores it."""
        if self._rehearsal:
            strayed = self._live and self._live.strayed and not self._task.running
            self.go(max(0, self.place - (not strayed)))

    def _announce(self, page: Page) -> None:
        self.up = page
        if self._player.notice is None:  # or it is still offering the old bookmark
            dialogs.settings().setValue(self._bookmark, page.beat.slide)
        self.turned.emit()
        self._player.refresh()

    def leave(self) -> None:
        player = self._player
        player.workspace, player.parked, player.hand = player.own, None, Hand()
        player.do(lambda _: self._task.cancel())

    def _follow(self, frame: Frame) -> None:
        """Opening a scene ends the lesson too."""
        if self._live and self._player.workspace is not self._live:
            self._task.cancel()
            self._rehearsal, self._live, self.up = None, None, None
            self.turned.emit()
