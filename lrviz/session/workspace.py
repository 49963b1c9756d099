"""The Workspace owns the scene, undo and the runs, and advances them. The window and `fit` both drive it."""

import math
import time
from dataclasses import replace
from weakref import WeakSet

from lrviz.limits import InputError
from lrviz.models.base import Descending
from lrviz.scene.compare import with_fitting_views
from lrviz.scene.scene import Edit, Scene
from lrviz.session.clock import ask_for_steps, on_one_clock, work_in_step
from lrviz.session.frame import LAST_PART, Departure, Frame
from lrviz.session.inferring import Inferring
from lrviz.session.interpolation import Interpolator
from lrviz.session.notes import notes_on, on_sureness
from lrviz.session.pace import Pace
from lrviz.session.side_work import SideWork
from lrviz.session.undo import UndoStack
from lrviz.slices import Job
from lrviz.training.run import STEP_LIMIT, Run
from lrviz.training.state import Picture, Status

_PART_SECONDS = 0.8
_MORPH_SECONDS = 2.0
_GLIDE_SECONDS = 0.7
_SLICE = 0.01
_GRACE = 0.002  # seconds past a spent budget, so that a view's work is not starved by descent
_CASCADE_HASTE = 1.5  # a cascade spends its first hundred steps on a plateau, where nothing moves


class Workspace:
    def __init__(self, scene: Scene, *, for_views: bool = True) -> None:
        self.as_edited = scene
        """The scene without the steps since its last edit, which is quicker to get."""
        self._for_views = for_views
        self.runs = [Run(scene.points, setup) for setup in scene.setups]
        self.pace = Pace()
        self.playing = False
        self.last_step: int | None = None
        """Where Play waits, until an edit or the user sets it going again."""
        self.held = False
        """Whether a hand is on the function: descent waits, and the picture follows without easing."""
        self.refusal: str | None = None
        self.history = UndoStack()
        self._interpolators = [Interpolator() for _ in self.runs]
        self.revealed = self._reveal_goal = float(LAST_PART)
        self._restarted = WeakSet[Run]()
        self._side = SideWork()
        self._inferring = Inferring()
        self._departure: Departure | None = None
        self.morph = scene.show.morph

    @property
    def scene(self) -> Scene:
        """The scene, with each set-up's run as it stands."""
        pairs = zip(self.as_edited.setups, self.runs, strict=True)
        return replace(
            self.as_edited, setups=tuple(replace(setup, progress=run.progress) for setup, run in pairs)
        )

    @property
    def run(self) -> Run:
        return self.runs[self.as_edited.selected]

    @property
    def last_gesture(self) -> object:
        return self.history.gesture

    @property
    def busy(self) -> bool:
        """Whether `advance` has anything to do."""
        return (
            self.revealed != self._reveal_goal
            or self.morph != self.as_edited.show.morph
            or any(interpolator.moving for interpolator in self._interpolators)
            or self._stepping
            or self._inferring.moving
            or self._departure is not None
            or self.behind
        )

    @property
    def behind(self) -> bool:
        """Whether work is left over, which needs no time to pass."""
        return any(run.busy for run in self.runs) or self._side.busy or self._inferring.busy

    @property
    def _stepping(self) -> bool:
        return self.playing and any(
            run.status is Status.UNDER_WAY
            and run.now
            and (self.last_step is None or run.now.step < self.last_step)
            for run in self.runs
        )

    @property
    def _waiting(self) -> bool:
        """Whether Play is on, but looks off: a reveal is over, or a run has come to its last step."""
        if self.revealing:
            return self.revealed == self._reveal_goal
        return self.last_step is not None and not self._stepping

    @property
    def revealing(self) -> bool:
        return len(self.runs) == 1 and not self.as_edited.setup.model.steps

    def frame(self) -> Frame:
        pairs = zip(self.runs, self._interpolators, strict=True)
        states = tuple(run.state(self._drawable(interpolator.picture)) for run, interpolator in pairs)
        return Frame(
            self.as_edited,
            states,
            self.playing and not self._waiting,
            self.pace.speed,
            self.revealed,
            (
                *on_sureness(self.as_edited, self._inferring.result),
                *notes_on(self.as_edited, states[self.as_edited.selected]),
            ),
            self.refusal,
            bool(self.history.past),
            bool(self.history.future),
            self._side.best,
            self._side.curves,
            self.morph,
            self._inferring.result,
            self._departure,
        )

    def _drawable(self, picture: Picture | None) -> Picture | None:
        """Until an edit's first pass has ended, the old function may score a class that is gone."""
        gone = picture and max(picture.function.encoding.classes) >= len(self.as_edited.points.classes)
        return None if gone else picture

    # Edits

    def edit(self, edit: Edit, gesture: object = None) -> None:
        """Apply a pure edit. Bad input changes nothing, and its sentence becomes the `refusal`."""
        before = self.scene
        self.refusal = None
        try:
            after = with_fitting_views(edit(before))
        except InputError as error:
            self.refusal = str(error)
            return
        old = before.show.picked
        new = after.show.picked
        if None not in (old, new) and old != new and after.points is before.points:
            after = after.with_show(earlier=old)
        if replace(after, show=before.show, selected=before.selected) == before:
            self.as_edited = replace(self.as_edited, show=after.show, selected=after.selected)
            return
        if gesture is not self.last_gesture:
            self.pace.rewind(edited=True)
        self.history.record(before, after, gesture)
        self.adopt(before, after)

    def undo(self) -> None:
        self.travel(self.history.undo)

    def redo(self) -> None:
        self.travel(self.history.redo)

    def restart(self) -> None:
        """Begin again from the start, with the same points. A closed-form model hides its answer."""
        if self.revealing:
            self.revealed = 0.0
            self._reveal_goal = float(LAST_PART if self.playing else 0)
        else:
            before = self.scene
            self.adopt(
                before, replace(before, setups=tuple(replace(s, progress=None) for s in before.setups))
            )

    def travel(self, move: Edit) -> None:
        before = self.scene
        self.refusal = None
        self.pace.rewind(edited=True)
        self.adopt(before, with_fitting_views(move(before)))

    def adopt(self, before: Scene, after: Scene) -> None:
        setups = on_one_clock(after)
        earlier = [*zip(before.setups, self.runs, strict=True)]
        looked_off = self.revealing and self._waiting
        if after.data.shares_table(before.data) and after.points.columns != before.points.columns:
            self._departure = Departure(before.points, before.show)
        self.as_edited = after
        self.runs = []
        self.last_step = None
        self._interpolators = (self._interpolators + [Interpolator() for _ in setups])[: len(setups)]
        for index, setup in enumerate(setups):
            old, run = earlier[min(index, len(earlier) - 1)]
            same = index < len(earlier) and setup.progress is old.progress and setup.descent == old.descent
            if same and setup.problem(after.points) == run.problem:
                run.points = after.points  # at most the names have changed
            else:
                run = Run(after.points, setup, run)
                if run.now is None and setup.model.steps:
                    self.pace.rewind()
                    self._restarted.add(run)
            self.runs.append(run)
        for _, run in earlier:
            if run not in self.runs:
                run.abandon()
        if (
            type(after.setup.model) is not type(before.setup.model)
            or len(setups) != len(earlier)
            or not self.revealing
        ):
            self.playing = self.playing and not looked_off
            self._reveal_goal = float(LAST_PART)
            self.revealed = 0.0 if self.playing and self.revealing else self._reveal_goal

    # Transport

    def toggle_play(self) -> None:
        self.refusal = None
        if self.revealing and self.run.now and not (self.playing and self.revealed != self._reveal_goal):
            self.playing = True
            self._reveal_goal = float(LAST_PART)
            if self.revealed == LAST_PART:
                self.revealed = 0.0
        elif self.playing and not self._waiting:
            self.pause()
        else:
            self.playing = True
            self.last_step = None
            self.pace.prime()

    def nudge(self, direction: int) -> None:
        """Pause, and take one step on or back."""
        self.pause()
        leader = max(self.runs, key=lambda run: run.entries[-1].step if run.entries else -1)
        if self.revealing:
            self.seek(int(self._reveal_goal) + direction)
        elif leader.now and (direction < 0 or leader.scrubbed):
            self.seek(leader.step_beside(direction))
        elif direction > 0:
            for run in self.runs:
                run.wanted += 1

    def seek(self, step: int) -> None:
        self.pause()
        if self.revealing:
            self._reveal_goal = float(min(LAST_PART, max(0, step)))
            self.revealed = min(self.revealed, self._reveal_goal)
        else:
            self.pace.rewind(edited=step > 0)
            for run in self.runs:
                run.seek(step)

    def seek_reveal(self, *, hidden: bool) -> None:
        self.revealed = self._reveal_goal = float(0 if hidden else LAST_PART)

    def take(self, steps: int | None) -> None:
        """Ask for this many further steps at full speed, and end the runs there. None is the limit."""
        for run in self.runs:
            run.allow(steps)
            run.wanted = STEP_LIMIT if steps is None else steps

    def pause(self) -> None:
        if self.playing:
            self._reveal_goal = float(math.ceil(self.revealed))
            for run in self.runs:
                run.wanted = 0
        self.playing = False
        self.refusal = None
        self.last_step = None

    # Time

    def advance(self, seconds: float, budget: float = math.inf) -> None:
        """Let `seconds` pass on the workspace's clock, computing for at most about `budget` real seconds."""
        stepping = self._stepping and not self.held
        if stepping:
            hurried = any(
                isinstance(s.model, Descending) and not s.model.convex for s in self.as_edited.setups
            )
            ask_for_steps(self.runs, self.pace.due(seconds, _CASCADE_HASTE if hurried else 1), self.last_step)
        deadline = time.perf_counter() + budget
        earlier = [run.now for run in self.runs]
        work_in_step(self.runs, deadline)
        if self._for_views:
            self._work_for_views(deadline)
            self._inferring.advance(self.as_edited, self.runs, seconds, deadline + _GRACE)
        for run, interpolator, then in zip(self.runs, self._interpolators, earlier, strict=True):
            if run.status is not Status.WAITING or not run.busy or (run.now and not run.setup.model.steps):
                if then and run.now and run.now.step == 0 < then.step and not run.scrubbed:
                    self._outgrown(run)
                interval = 1 / self.pace.rate if stepping else None
                interpolator.follow(run.now and run.now.function, interval, restarted=run in self._restarted)
                self._restarted.discard(run)
            interpolator.advance(1.0 if self.held else seconds)
        self.revealed = min(self._reveal_goal, self.revealed + seconds / _PART_SECONDS)
        if self._departure:
            share = self._departure.share + seconds / _GLIDE_SECONDS
            self._departure = self._departure._replace(share=share) if share < 1 else None
        goal = self.as_edited.show.morph
        left = goal - self.morph
        stride = seconds / _MORPH_SECONDS
        self.morph = goal if abs(left) <= stride else self.morph + math.copysign(stride, left)
        if not self.busy:
            for interpolator in self._interpolators:
                interpolator.rest()

    def _outgrown(self, run: Run) -> None:
        """The run has begun again by itself. So do its rivals, or the race would not be fair."""
        self.pace.rewind()
        self._restarted.add(run)
        if len(self.runs) > 1:
            self.restart()

    def _work_for_views(self, deadline: float) -> None:
        show = self.as_edited.show
        if "maths" in show.views and show.page == "update" and not self._stepping:
            for run in self.runs:
                run.look_ahead()
            work_in_step(self.runs, deadline + _GRACE)
        self._side.advance(self.as_edited, deadline + _GRACE)


def settled(workspace: Workspace, steps: int = 0) -> Job[Workspace]:
    """Take the steps, and finish all other work, in slices."""
    for run in workspace.runs:
        run.wanted = steps
    workspace.advance(1, _SLICE)
    while workspace.busy:
        yield 0.0
        workspace.advance(1, _SLICE)
    return workspace
