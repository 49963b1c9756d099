"""Going through a lesson: which beat is up, how the user left the others, and their own work, which waits."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from lrviz.files.disk import fingerprint
from lrviz.files.lessons import built_in, open_lesson, read_lesson
from lrviz.gui import dialogs
from lrviz.gui.files.document import remember
from lrviz.gui.player import Mouse, Notice, Player
from lrviz.gui.task import Task
from lrviz.lessons.changes import staging_after
from lrviz.lessons.live import LiveSlide, SlideState
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.lessons.slides import Moment, Page
from lrviz.limits import InputError
from lrviz.scene.point_edits import keep_in_view
from lrviz.scene.scene import Dataset, Scene
from lrviz.session.frame import Frame
from lrviz.slices import Job, completed

_END = "This is the lesson's last slide."
_EDITS_OF_POINTS = {"add", "move", "test_share", "keep_labels", "split_seed"}


@dataclass(eq=False)
class _Visit:
    """A lesson, as far as the user has been through it in this window."""

    path: Path
    version: str | None
    rehearsal: Rehearsal
    bookmark: str
    index: int = 0
    """The beat that is up, or on its way."""
    left: dict[int, tuple[Page, SlideState]] = field(default_factory=dict)
    """The beats that the user has changed."""
    came_from: "_Visit | None" = None
    """The lesson at whose end a press led here."""


class Navigator(QObject):
    turned = Signal()
    """Another beat is up, or the lesson is left."""

    def __init__(self, player: Player, parent: QObject) -> None:
        super().__init__(parent)
        self._player = player
        self._task = Task(self)
        self._visits: dict[Path, _Visit] = {}
        self._visit: _Visit | None = None
        self._live: LiveSlide | None = None
        self._shown: tuple[_Visit, int] | None = None
        self.up: Page | None = None
        self.waiting: Page | None = None
        """The slide that a table or a scene has been opened over."""
        self._task.failed.connect(lambda error: player.refuse(str(error)))
        player.changed.connect(self._follow)

    @property
    def path(self) -> Path | None:
        return self._visit.path if self._visit else None

    def open(self, path: Path, slide: int | None = None, came_from: _Visit | None = None) -> None:
        """A lesson with a mistake changes nothing."""
        try:
            lesson = open_lesson(path)
            index = lesson.index_of(slide or 0, revealed=False)
        except InputError as error:
            self._player.refuse(str(error))
            return
        shipped = path in built_in().values()
        if not shipped:
            remember(path)
        bookmark = "slides/" + (path.stem if shipped else sha256(bytes(path.resolve())).hexdigest()[:16])
        visit = _Visit(path, fingerprint(path), Rehearsal(lesson), bookmark, came_from=came_from)
        last = dialogs.settings().value(bookmark, 0, type=int)
        offer = None
        earlier = self._visits.get(path.resolve())
        same = earlier if earlier and earlier.version == visit.version else None
        visit.left = same.left if same else {}
        if slide is None and isinstance(last, int) and 0 < last < len(lesson.slides):
            was_here = same and lesson.beats[same.index].slide == last
            there = same.index if same and was_here else lesson.index_of(last, revealed=False)
            text = f"You were last at slide {last + 1}: {lesson.slides[last].heading}"
            offer = Notice(text, "", (("Go there", partial(self.go, there)),))
        self._visit = self._visits[path.resolve()] = visit
        self.go(index, offer=offer)

    def resume(self) -> None:
        if self._visit:
            self.go(self._visit.index)

    def go(self, index: int, then: Callable[[], object] = lambda: None, offer: Notice | None = None) -> None:
        """Put a beat up as it was left, or else as it ends. That may need many steps, so it is sliced."""
        assert self._visit
        visit = self._visit
        visit.index = index
        self._keep()

        def scripted() -> Job[tuple[Page, SlideState]]:
            page, moment = yield from visit.rehearsal.page(index)
            return page, SlideState(moment)

        def arrived(result: tuple[Page, SlideState]) -> None:
            player = self._player
            page, state = result
            self._keep()
            if self._live is None:
                player.workspace.pause()
                self._live = LiveSlide(state.moment.scene)
                player.parked = player.workspace
                player.workspace = self._live
            self._live.put_up(state)
            player.mouse = Mouse()
            player.notice = offer
            self._announce(page)
            then()

        if index in visit.left:
            self._task.cancel()
            arrived(visit.left[index])
        else:
            self._task.start(scripted(), arrived)

    def _keep(self) -> None:
        """Remember the beat that is up, if the user has changed it."""
        if self._live and self._shown and self.up:
            visit, index = self._shown
            if self._live.has_history:
                visit.left[index] = self.up, self._live.state(self.up.staging)
            else:
                visit.left.pop(index, None)

    def next(self) -> None:
        visit = self._visit
        live = self._live
        if visit is None or (live is None and not self._task.running):
            return
        beats = visit.rehearsal.lesson.beats
        index = visit.index
        if live and live.performing and not self._task.running:
            self._task.start(live.finish(), lambda _: self._player.refresh())  # straight to the answer
        elif index + 1 == len(beats):
            self._end(visit)
        elif live is None or not beats[index + 1].revealed or self._task.running:
            self.go(index + 1)
        elif index + 1 in visit.left and visit.left[index + 1][1].touched and not live.touched:
            self.go(index + 1)  # playing the reveal again would lose what was done after it
        else:
            self._reveal(visit, live)

    def _end(self, visit: _Visit) -> None:
        """The course's next lesson is offered, and a second press takes it."""
        course = [*built_in().values()]
        notice = self._player.notice
        if visit.path not in course[:-1]:
            self._player.say(_END, "quiet")
            return
        following = course[course.index(visit.path) + 1]
        go_on = partial(self.open, following, 0, visit)
        if notice and notice.text.startswith(_END):
            go_on()
        else:
            self._player.say(
                f"{_END} The next is “{read_lesson(following).title}”.", "quiet", ("Go on", go_on)
            )

    def _reveal(self, visit: _Visit, live: LiveSlide) -> None:
        assert self.up
        live.take_back_steps(completed(visit.rehearsal.moment(visit.index)))
        self._keep()
        opening = live.frame() if live.off_script else self.up.opening
        visit.index += 1
        self._player.notice = None
        beat = visit.rehearsal.lesson.beats[visit.index]
        staging = staging_after(self.up.staging, beat.change)
        if trouble := live.reveal(beat, staging):
            text = f"Part of the answer does not suit your changes. {trouble}"
            self._player.notice = Notice(text, "", (("Reset the slide", self.reset),))
        self._announce(self.up._replace(beat=beat, staging=staging, opening=opening))

    def previous(self) -> None:
        visit = self._visit
        live = self._live
        if visit is None or (live is None and not self._task.running):
            return
        if visit.index == 0:
            if visit.came_from:
                self._visit = visit.came_from
                self.resume()
        elif live and self.up and self.up.beat.revealed and self._shown == (visit, visit.index):
            same_points = _EDITS_OF_POINTS.isdisjoint(self.up.beat.change)
            data = live.as_edited.data if same_points else None
            self.go(visit.index - 1, partial(self._hide_answer, data, off_script=live.off_script))
        else:
            self.go(visit.index - 1)

    def _hide_answer(self, data: Dataset | None, *, off_script: bool) -> None:
        """The slide's question is up again. The points stay as they were on its answer."""
        assert self._live

        def carried(scene: Scene) -> Scene:
            assert data
            scene = replace(scene, data=data).with_show(picked=None, earlier=None, cell=None)
            return keep_in_view(scene, data.points.x) if len(data.points) else scene

        if self._live.off_script and not off_script:
            self.reset()
        elif off_script and data and data.points is not self._live.as_edited.points:
            self._player.edit(carried)
            self._live.touched = False

    def reset(self) -> None:
        """Back to the script, as an edit that can be undone."""
        if not (self._visit and self._live and self._shown == (self._visit, self._visit.index)):
            return
        live = self._live

        def arrived(result: tuple[Page, Moment]) -> None:
            live.reset(result[1])
            self._player.notice = None
            self._announce(result[0])

        self._task.start(self._visit.rehearsal.page(self._visit.index), arrived)

    def _announce(self, page: Page) -> None:
        assert self._visit
        self.up = page
        self.waiting = None
        self._shown = self._visit, self._visit.index
        if self._player.notice is None or page.beat.revealed:  # or it is still offering the old bookmark
            dialogs.settings().setValue(self._visit.bookmark, page.beat.slide)
        self.turned.emit()
        self._player.refresh()

    def leave(self) -> None:
        self._task.cancel()
        self._player.unpark()
        self._follow(self._player.frame)
        self.waiting = None
        self.turned.emit()
        self._player.do(lambda _: None)

    def _follow(self, frame: Frame) -> None:
        """Opening a scene or a table leaves the lesson too."""
        if self._live and self._player.workspace is not self._live:
            self._task.cancel()
            self._keep()
            self._live = None
            self.waiting = self.up
            self.up = None
            self.turned.emit()
