"""Going through a lesson: which beat is up, how the user left the others, and their own work, which waits."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from lrviz.files.disk import fingerprint
from lrviz.files.following import slides_after
from lrviz.files.lesson_files import Outside
from lrviz.files.lessons import SUFFIX, built_in, is_deck, open_lesson, read_lesson
from lrviz.gui import dialogs
from lrviz.gui.files.document import remember
from lrviz.gui.lesson.visit import Visit
from lrviz.gui.player import Mouse, Notice, Player
from lrviz.gui.task import Task
from lrviz.language import joined, tr, tr_as
from lrviz.lessons.changes import staging_after
from lrviz.lessons.live import LiveSlide, SlideState
from lrviz.lessons.slides import Lesson, Moment, Page
from lrviz.limits import MAX_DERIVATION, InputError
from lrviz.scene.point_edits import keep_in_view
from lrviz.scene.scene import Dataset, Scene
from lrviz.slices import Job, completed

_END = tr("This is the lesson's last slide.")
_EDITS_OF_POINTS = {"add", "move", "test_share", "keep_labels", "split_seed"}


def _news(lesson: Lesson) -> Notice | None:
    return Notice(joined(" ", lesson.news)) if lesson.news else None


class Navigator(QObject):
    turned = Signal()
    """Another beat is up, or the lesson is left."""

    def __init__(self, player: Player, parent: QObject) -> None:
        super().__init__(parent)
        self._player = player
        self._task = Task(self)
        self.visits: dict[Path, Visit] = {}
        self.visit: Visit | None = None
        self._live: LiveSlide | None = None
        self._shown: tuple[Visit, int] | None = None
        self.editing = False
        """Whether a derivation is shown whole."""
        self.up: Page | None = None
        self.waiting: Page | None = None
        """The slide that a table or a scene has been opened over."""
        self._task.failed.connect(lambda error: player.refuse(str(error)))
        player.changing.connect(self._follow)

    @property
    def turning(self) -> bool:
        """Whether another beat is on its way."""
        return self._task.running

    @property
    def current(self) -> bool:
        """Whether the slide in sight is of the lesson as it is now. After an edit, the old one lingers."""
        return bool(self.visit and self.up and self.up.lesson is self.visit.lesson)

    def stay(self) -> bool:
        """Call off a turn, to edit the slide in sight. False if that is not `current`."""
        if self.current:
            assert self.visit and self.up
            self._task.cancel()
            self.visit.index = self.up.lesson.index_of(self.up.beat.slide, revealed=self.up.beat.revealed)
        return self.current

    @property
    def path(self) -> Path | None:
        return self.visit.path if self.visit else None

    def check_free(self, path: Path, but: Visit | None = None) -> None:
        """Before something else takes the place of the lesson of this file."""
        visit = self.visits.get(path.resolve())
        if visit and visit is not but and visit.modified:
            raise InputError(tr("First save your changes to “{file}”.", file=path.name))

    def open(
        self, path: Path, slide: int | None = None, came_from: Visit | None = None, *, trusting: bool = False
    ) -> bool:
        """A lesson with a mistake changes nothing. One with unsaved edits is taken up as it was left."""
        earlier = self.visits.get(path.resolve())
        try:
            if earlier and (earlier.modified or earlier.version == fingerprint(path)):
                visit = earlier
                lesson = open_lesson(
                    visit.lesson.path, visit.lesson.text, trusting=trusting or visit.trusting
                )
            else:
                lesson = open_lesson(path, trusting=trusting)
                visit = Visit.of(path, lesson, trusting=trusting)
            index = lesson.index_of(slide or 0, revealed=False)
        except Outside as error:
            self._player.say(
                str(error), "refusal", (tr("Allow it"), partial(self.open, path, slide, trusting=True))
            )
            return False
        except InputError as error:
            self._player.refuse(str(error))
            return False
        self._keep()
        was_at = visit.slide if visit is earlier else None
        same = lesson.text == visit.lesson.text and lesson.deck == visit.lesson.deck
        (visit.take_with_scenes if same else visit.take)(lesson)
        visit.came_from = came_from
        if not visit.shipped:
            remember(path)
        last = dialogs.settings().value(visit.bookmark, 0, type=int)
        offer = _news(lesson)
        if slide is None and not offer and isinstance(last, int) and 0 < last < len(lesson.slides):
            there = visit.index if was_at == last and visit.left else lesson.index_of(last, revealed=False)
            heading = lesson.slides[last].heading
            text = (
                tr("You were last at slide {number}: {heading}", number=last + 1, heading=heading)
                if heading
                else tr("You were last at slide {number}.", number=last + 1)
            )
            offer = Notice(text, "", ((tr("Go there"), partial(self.go, there)),))
        self.visit = self.visits[path.resolve()] = visit
        self._shown = self._shown if visit.left else None
        if is_deck(visit.path) and not offer:
            offer = Notice(tr("Drag a box over a figure, and it comes alive. F5 presents."), "quiet")
        self.go(index, offer=self.offer_lesson_beside() or offer)
        return True

    def offer_lesson_beside(self) -> Notice | None:
        """If a bare PDF is open, and a lesson of its name has been saved."""
        visit = self.visit
        if not visit or not is_deck(visit.path) or visit.modified:
            return None
        beside = visit.path.with_suffix(SUFFIX)
        if not beside.is_file():
            return None
        return Notice(
            tr("This is the PDF alone. What you have added to it is in {file}.", file=beside.name),
            "refusal",
            ((tr("Open it"), partial(self.open, beside)),),
        )

    def show_edited(
        self, lesson: Lesson, slide: int, *, revealed: bool = False, offer: Notice | None = None
    ) -> None:
        assert self.visit
        self.visit.take(lesson)
        self._shown = None
        self.go(lesson.index_near(slide, revealed=revealed), offer=offer)

    def show_reread(self, visit: Visit, lesson: Lesson, offer: Notice | None = None) -> None:
        """Stay with the same slide and its scene, wherever it has gone. The lesson need not be up."""
        self._keep()
        visit.take_with_scenes(lesson)
        if self._shown and self._shown[0] is visit:
            self._shown = None
        if visit is self.visit and (self.up or self.turning):
            self.go(visit.index, offer=offer or _news(lesson))

    def show_reworded(self, visit: Visit, lesson: Lesson) -> None:
        """Every scene stays as the user has set it up, for they may be about to keep it."""
        in_place = {at: at for at in range(max(len(lesson.slides), len(visit.lesson.slides)))}
        if self.up and visit is self.visit and self.stay() and slides_after(visit.lesson, lesson) == in_place:
            visit.take_with_scenes(lesson)
            beat = lesson.beats[visit.index]
            self._announce(self.up._replace(lesson=lesson, beat=beat, lines=MAX_DERIVATION))
        else:
            self.show_reread(visit, lesson)

    def go_to(self, slide: int) -> None:
        """Straight to its question, so that no answer shows on the way."""
        assert self.visit
        self.go(self.visit.lesson.index_near(slide, revealed=False))

    def resume(self) -> None:
        if self.visit:
            self.go(self.visit.index)

    def go(
        self,
        index: int,
        then: Callable[[], object] = lambda: None,
        offer: Notice | None = None,
        *,
        back: bool = False,
    ) -> None:
        """Put a beat up as it was left, or else as it ends. That may need many steps, so it is sliced."""
        assert self.visit
        visit = self.visit
        visit.index = index = min(index, len(visit.lesson.beats) - 1)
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
            whole = back or page.beat.revealed or self.editing
            self._announce(page._replace(lesson=visit.lesson, lines=MAX_DERIVATION if whole else 1))
            then()

        slide = visit.lesson.slides[visit.lesson.beats[index].slide]
        if index in visit.left or (slide.page is not None and not (slide.live or slide.has_words)):
            self._task.cancel()
            arrived(visit.left.get(index) or completed(scripted()))
        else:
            self._task.start(scripted(), arrived)

    def _keep(self) -> None:
        """Remember the beat that is up, if the user has changed it."""
        if self._live and self._shown and self.up:
            visit, index = self._shown
            if self._live.has_history and self.up.slide.live:
                visit.left[index] = self.up, self._live.state(self.up.staging)
            else:
                visit.left.pop(index, None)

    def next(self) -> None:
        visit = self.visit
        live = self._live
        if visit is None or (live is None and not self._task.running):
            return
        beats = visit.lesson.beats
        index = visit.index
        if live and live.performing and not self._task.running:
            self._task.start(live.finish(), lambda _: self._player.refresh())  # straight to the answer
        elif self.up and self.up.lines < len(self.up.slide.derivation) and not self._task.running:
            self._announce(self.up._replace(lines=self.up.lines + 1))
        elif index + 1 == len(beats):
            self._end(visit)
        elif live is None or self._shown != (visit, index):
            if not (beats[index + 1].revealed and self._task.running):  # or the question would never be seen
                self.go(index + 1)
        elif not beats[index + 1].revealed or self._task.running:
            self.go(index + 1)
        elif index + 1 in visit.left and visit.left[index + 1][1].touched and not live.touched:
            self.go(index + 1)  # playing the reveal again would lose what was done after it
        else:
            self._reveal(visit, live)

    def _end(self, visit: Visit) -> None:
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
            # Translators: “the next” is the next lesson.
            offer = tr("The next is “{title}”.", title=read_lesson(following).title)
            self._player.say(_END + " " + offer, "quiet", (tr_as("to the next lesson", "Go on"), go_on))

    def _reveal(self, visit: Visit, live: LiveSlide) -> None:
        assert self.up
        live.take_back_steps(completed(visit.rehearsal.moment(visit.index)))
        self._keep()
        opening = live.frame() if live.off_script else self.up.opening
        visit.index += 1
        self._player.notice = None
        beat = visit.lesson.beats[visit.index]
        staging = staging_after(self.up.staging, beat.change)
        if trouble := live.reveal(beat, staging):
            text = tr("Part of the answer does not suit your changes.") + " " + trouble
            self._player.notice = Notice(text, "", ((tr("Reset the slide"), self.reset),))
        self._announce(self.up._replace(beat=beat, staging=staging, opening=opening))

    def previous(self) -> None:
        visit = self.visit
        live = self._live
        if visit is None or (live is None and not self._task.running):
            return
        lines = min(self.up.lines, len(self.up.slide.derivation)) if self.up else 0
        if self.up and lines > 1 and not (self.up.beat.revealed or self._task.running or self.editing):
            self._announce(self.up._replace(lines=lines - 1))
        elif visit.index == 0:
            if visit.came_from:
                self.visit = visit.came_from
                self.resume()
        elif live and self.up and self.up.beat.revealed and self._shown == (visit, visit.index):
            same_points = _EDITS_OF_POINTS.isdisjoint(self.up.beat.change)
            data = live.as_edited.data if same_points else None
            self.go(visit.index - 1, partial(self._hide_answer, data, off_script=live.off_script), back=True)
        else:
            self.go(visit.index - 1, back=True)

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
        if not (self.visit and self._live and self._shown == (self.visit, self.visit.index)):
            return
        live = self._live

        def arrived(result: tuple[Page, Moment]) -> None:
            live.reset(result[1])
            self._player.notice = None
            self._announce(result[0]._replace(lines=self.up.lines if self.up else 1))

        self._task.start(self.visit.rehearsal.page(self.visit.index), arrived)

    def _announce(self, page: Page) -> None:
        assert self.visit
        self.up = page
        self.waiting = None
        self._shown = self.visit, self.visit.index
        if self._player.notice is None or page.beat.revealed:  # or it is still offering the old bookmark
            dialogs.settings().setValue(self.visit.bookmark, page.beat.slide)
        self.turned.emit()
        self._player.refresh()

    def leave(self) -> None:
        self._task.cancel()
        self._player.unpark()
        self._follow()
        self.waiting = None
        self.turned.emit()
        self._player.do(lambda _: None)

    def _follow(self) -> None:
        """Opening a scene or a table leaves the lesson too."""
        if self._live and self._player.workspace is not self._live:
            self._task.cancel()
            self._keep()
            self._live = None
            self.waiting = self.up
            self.up = None
            self.turned.emit()
