"""Playing a lesson through with no clock: the moment that each beat ends in, and whether its claims hold."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache

from lrviz.language import tr
from lrviz.lessons.changes import EDITS, edits_of, option_at_fault, staging_after
from lrviz.lessons.claims import Claim
from lrviz.lessons.quantities import PROBED, names_in
from lrviz.lessons.slides import Beat, Lesson, Moment, Page, SlideError, Staging
from lrviz.scene.configure import option_names
from lrviz.scene.point_edits import restarted
from lrviz.scene.scene import Scene
from lrviz.scene.sources import builtin, scene_of
from lrviz.session.frame import Frame
from lrviz.session.workspace import Workspace, settled
from lrviz.slices import Job, completed

EMPTY = scene_of(builtin("empty"))
"""Behind the slides that come before any scene."""


@cache
def _empty_frame() -> Frame:
    return Workspace(EMPTY).frame()


def steps_of(beat: Beat) -> int:
    return int(beat.change.get("steps", beat.change.get("run", 0)))


class Rehearsal:
    """`dry` takes no steps, which is enough to find the mistakes in a file."""

    def __init__(self, lesson: Lesson, *, dry: bool = False) -> None:
        self.lesson = lesson
        self._dry = dry
        self._moments: dict[int, Moment] = {}

    def moment(self, index: int) -> Job[Moment]:
        """It is worked out from the last slide that has a scene of its own, and remembered."""
        beats = self.lesson.beats
        first = index
        while first not in self._moments and self._own_scene(beats[first]) is None:
            first -= 1
        for at in range(first, index + 1):
            if at not in self._moments:
                scene = self._own_scene(beats[at])
                before = Moment(scene, Staging()) if scene else self._moments[at - 1]
                self._moments[at] = yield from self._play(beats[at], before)
        return self._moments[index]

    def page(self, index: int) -> Job[tuple[Page, Moment]]:
        beat = self.lesson.beats[index]
        slide = self.lesson.slides[beat.slide]
        if slide.page is not None and not (slide.live or slide.has_words):
            return Page(self.lesson, beat, Staging(), _empty_frame()), Moment(EMPTY, Staging())
        moment = yield from self.moment(index)
        first = yield from self.moment(self.lesson.index_of(beat.slide, revealed=False))
        opening = yield from settled(Workspace(first.scene, for_views=first.scene.show.page == "update"))
        return Page(self.lesson, beat, moment.staging, opening.frame()), moment

    def _own_scene(self, beat: Beat) -> Scene | None:
        if beat.revealed:
            return None
        return self.lesson.slides[beat.slide].scene or (None if beat.slide else EMPTY)

    def _play(self, beat: Beat, before: Moment) -> Job[Moment]:
        if not self.lesson.slides[beat.slide].live:
            return before
        staging = staging_after(before.staging, beat.change)
        workspace = Workspace(before.scene, for_views=False)
        yield from settled(workspace)
        for key, edit in edits_of(beat.change, staging):
            workspace.edit(edit)
            if workspace.refusal:
                raise beat.error(key or option_at_fault(workspace.scene, beat.change), workspace.refusal)
            workspace.advance(0)  # the next edit may need the function
        yield from settled(workspace, 0 if self._dry else steps_of(beat))
        last = self.lesson.slides[beat.slide].beats[-1]
        only_runs = "run" in last.change and {"scene", *option_names(), *EDITS}.isdisjoint(last.change)
        answer_hidden = last is not beat and only_runs and workspace.frame().revealing
        return Moment(replace(workspace.scene, shelf=(), kept=()), staging, answer_hidden)


def moments(rehearsal: Rehearsal, broken: Collection[int] = ()) -> Iterator[tuple[Beat, Moment | SlideError]]:
    """Of every beat that can be played. What goes on from a broken slide cannot."""
    playable = True
    for index, beat in enumerate(rehearsal.lesson.beats):
        playable |= not beat.revealed and rehearsal.lesson.slides[beat.slide].scene is not None
        playable &= beat.slide not in broken
        try:
            if playable:
                yield beat, completed(rehearsal.moment(index))
        except SlideError as error:
            playable = False
            yield beat, error


def failures(lesson: Lesson, broken: Collection[int] = ()) -> Iterator[SlideError]:
    """The changes that cannot be made, the claims that are false, and the numbers that a scene lacks."""
    for beat, moment in moments(Rehearsal(lesson), broken):
        if isinstance(moment, SlideError):
            yield moment
            continue
        scene = moment.scene
        slide = lesson.slides[beat.slide]
        texts = {"text": beat.text, "ask": slide.ask * (not beat.revealed)}
        texts["try"] = slide.try_it * (beat is slide.beats[-1])
        texts["bullets"] = " ".join(slide.bullets) * (not beat.revealed)
        texts["derivation"] = " ".join(line.why for line in slide.derivation) * (not beat.revealed)
        named = [(key, each) for key, text in texts.items() for each in names_in(text)]
        wanted = [claim.left.name for claim in beat.claims] + [each.name for _, each in named]
        if not wanted:
            continue
        curves = not {"few_error", "many_error"}.isdisjoint(wanted)
        frame = completed(settled(Workspace(scene, for_views=curves))).frame()
        for key, each in named:
            if each.value(frame) is None:
                problem = (
                    tr("this scene has no number “{name}”; it takes a probe", name=each.name)
                    if each.name in PROBED
                    else tr("this scene has no number “{name}”", name=each.name)
                )
                yield beat.error(key, problem) if key == "text" else SlideError(beat.slide, key, problem)
        for claim in beat.claims:
            seen = frame if claim.by_step is None else _first_holding(claim, scene, claim.by_step)
            if not claim.holds(seen):
                problem = tr("“{claim}” is false; it is {value}", claim=claim.text, value=claim.found(seen))
                yield beat.error("claims", problem)


def _first_holding(claim: Claim, scene: Scene, last: int) -> Frame:
    """From the start of the run, a step at a time."""
    workspace = completed(settled(Workspace(restarted(scene), for_views=False)))
    for _ in range(last):
        if claim.holds(workspace.frame()):
            break
        completed(settled(workspace, 1))
    return workspace.frame()
