"""Playing a lesson through with no clock: the moment that each beat ends in, and whether its claims hold."""

from collections.abc import Iterator
from dataclasses import replace

from lrviz.lessons.changes import EDITS, edits_of, option_at_fault, staging_after
from lrviz.lessons.claims import Claim
from lrviz.lessons.quantities import PROBED, names_in
from lrviz.lessons.slides import Beat, Lesson, Moment, Page, SlideError, Staging
from lrviz.scene.configure import option_names
from lrviz.scene.point_edits import restarted
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame
from lrviz.session.workspace import Workspace, settled
from lrviz.slices import Job, completed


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
        moment = yield from self.moment(index)
        first = yield from self.moment(self.lesson.index_of(beat.slide, revealed=False))
        opening = yield from settled(Workspace(first.scene, for_views=False))
        return Page(self.lesson, beat, moment.staging, opening.frame()), moment

    def _own_scene(self, beat: Beat) -> Scene | None:
        return None if beat.revealed else self.lesson.slides[beat.slide].scene

    def _play(self, beat: Beat, before: Moment) -> Job[Moment]:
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
        only_runs = "run" in last.change and {*option_names(), *EDITS}.isdisjoint(last.change)
        answer_hidden = last is not beat and only_runs and workspace.frame().revealing
        return Moment(replace(workspace.scene, shelf=(), kept=()), staging, answer_hidden)


def failures(lesson: Lesson) -> Iterator[SlideError]:
    """The claims that are false, and the numbers in a text that its scene does not have."""
    rehearsal = Rehearsal(lesson)
    for index, beat in enumerate(lesson.beats):
        scene = completed(rehearsal.moment(index)).scene
        slide = lesson.slides[beat.slide]
        texts = {"text": beat.text, "ask": slide.ask * (not beat.revealed)}
        texts["try"] = slide.try_it * (beat is slide.beats[-1])
        named = [(key, each) for key, text in texts.items() for each in names_in(text)]
        wanted = [claim.left.name for claim in beat.claims] + [each.name for _, each in named]
        curves = not {"few_error", "many_error"}.isdisjoint(wanted)
        frame = completed(settled(Workspace(scene, for_views=curves))).frame()
        for key, each in named:
            if each.value(frame) is None:
                hint = "; it takes a probe" if each.name in PROBED else ""
                problem = f"this scene has no number “{each.name}”{hint}"
                yield beat.error(key, problem) if key == "text" else SlideError(beat.slide, key, problem)
        for claim in beat.claims:
            seen = frame if claim.by_step is None else _first_holding(claim, scene, claim.by_step)
            if not claim.holds(seen):
                yield beat.error("claims", f"“{claim.text}” is false; it is {claim.found(seen)}")


def _first_holding(claim: Claim, scene: Scene, last: int) -> Frame:
    """From the start of the run, a step at a time."""
    workspace = completed(settled(Workspace(restarted(scene), for_views=False)))
    for _ in range(last):
        if claim.holds(workspace.frame()):
            break
        completed(settled(workspace, 1))
    return workspace.frame()
