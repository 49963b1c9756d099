"""The Workspace owns the scene, undo and the runs, and advances them. The window and `fit` both drive it."""

import math
import time
from dataclasses import replace

from lrviz.limits import InputError
from lrviz.models.base import ClosedForm, Descending
from lrviz.scene.frame import LAST_STAGE, Frame, RunState
from lrviz.scene.glide import Glide
from lrviz.scene.model_edits import place_handles
from lrviz.scene.notes import Edit, notes_on
from lrviz.scene.pace import Pace, Speed
from lrviz.scene.scene import Scene
from lrviz.scene.undo import UndoStack
from lrviz.training.run import STEP_LIMIT, Run, Status

_STAGE_SECONDS = 0.8
_CASCADE_HASTE = 1.5  # a cascade spends its first hundred steps on a plateau, where nothing moves


class Workspace:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.runs = [Run(scene.points, setup) for setup in scene.setups]
        self.pace = Pace()
        self.playing = False
        self.refusal: str | None = None
        self._undo = UndoStack()
        self._glides = [Glide() for _ in self.runs]
        self._reveal = self._reveal_goal = float(LAST_STAGE)
        self._leap = False

    @property
    def scene(self) -> Scene:
        """The scene, with each set-up's run as it stands."""
        pairs = zip(self._scene.setups, self.runs, strict=True)
        return replace(
            self._scene, setups=tuple(replace(setup, progress=run.progress) for setup, run in pairs)
        )

    @property
    def run(self) -> Run:
        return self.runs[self._scene.selected]

    @property
    def last_gesture(self) -> object:
        return self._undo.gesture

    @property
    def busy(self) -> bool:
        """Whether `advance` has anything to do."""
        return (
            self._reveal != self._reveal_goal
            or any(glide.moving for glide in self._glides)
            or any(run.busy or (self.playing and run.status is Status.UNDER_WAY) for run in self.runs)
        )

    @property
    def _closed_form(self) -> bool:
        return isinstance(self._scene.setup.model, ClosedForm)

    def frame(self) -> Frame:
        states = tuple(
            RunState(
                run.status,
                run.now,
                glide.picture,
                tuple(run.entries),
                run.measure,
                len(run.points.training[1]),
                run.descent.rate if run.descent else None,
            )
            for run, glide in zip(self.runs, self._glides, strict=True)
        )
        return Frame(
            self._scene,
            states,
            self.playing and not (self._closed_form and self._reveal == self._reveal_goal),
            self.pace.speed,
            self._reveal,
            tuple(notes_on(self._scene, self.run)),
            self.refusal,
            bool(self._undo.past),
            bool(self._undo.future),
        )

    # Edits

    def edit(self, edit: Edit, gesture: object = None) -> None:
        """Apply a pure edit. Bad input changes nothing, and its sentence becomes the `refusal`."""
        before, self.refusal = self.scene, None
        try:
            after = edit(before)
        except InputError as error:
            self.refusal = str(error)
            return
        if replace(after, show=before.show) == before:
            self._scene = replace(self._scene, show=after.show)
            return
        if gesture is not self.last_gesture:
            self.pace.rewind(edited=True)
        self._undo.record(before, after, gesture)
        self._adopt(before, after)

    def undo(self) -> None:
        self._travel(self._undo.undo)

    def redo(self) -> None:
        self._travel(self._undo.redo)

    def restart(self) -> None:
        """Begin again from the start, with the same points. A closed-form model hides its answer."""
        if self._closed_form:
            self._reveal, self._reveal_goal = 0.0, float(LAST_STAGE if self.playing else 0)
            return
        before = self.scene
        self._adopt(before, replace(before, setups=tuple(replace(s, progress=None) for s in before.setups)))

    def _travel(self, move: Edit) -> None:
        before, self.refusal = self.scene, None
        self.pace.rewind(edited=True)
        self._adopt(before, move(before))

    def _adopt(self, before: Scene, after: Scene) -> None:
        self._scene = after
        for index, (old, setup, run) in enumerate(zip(before.setups, after.setups, self.runs, strict=True)):
            same = setup.progress is old.progress and setup.descent == old.descent
            if same and setup.problem(after.points) == run.problem:
                run.points = after.points  # at most the names have changed
                continue
            self.runs[index] = Run(after.points, setup, run)
            if self.runs[index].now is None and not isinstance(setup.model, ClosedForm):
                self.pace.rewind()
                self._leap = True
        if type(after.setup.model) is not type(before.setup.model):
            self._reveal_goal = float(LAST_STAGE)
            self._reveal = 0.0 if self.playing and self._closed_form else self._reveal_goal

    # Transport

    def toggle_play(self) -> None:
        self.refusal = None
        if self._closed_form and self.run.now and not (self.playing and self._reveal != self._reveal_goal):
            self.playing, self._reveal_goal = True, float(LAST_STAGE)
            if self._reveal == LAST_STAGE:
                self._reveal = 0.0
        elif self.playing:
            self.pause()
        else:
            self.playing = True
            self.pace.prime()

    def nudge(self, direction: int) -> None:
        """Pause, and take one step on or back."""
        self.pause()
        if self._closed_form:
            self.seek(int(self._reveal_goal) + direction)
        else:
            for run in self.runs:
                run.nudge(direction)

    def seek(self, step: int) -> None:
        self.pause()
        if self._closed_form:
            self._reveal_goal = float(min(LAST_STAGE, max(0, step)))
            self._reveal = min(self._reveal, self._reveal_goal)
        else:
            self.pace.rewind(edited=step > 0)
            for run in self.runs:
                run.seek(step)

    def take(self, steps: int | None) -> None:
        """Ask for this many further steps at full speed, and end the runs there. None is the limit."""
        steps = STEP_LIMIT if steps is None else steps
        for run in self.runs:
            run.allow(steps)
            run.wanted = steps

    def pause(self) -> None:
        if self.playing:
            self._reveal_goal = float(math.ceil(self._reveal))
            for run in self.runs:
                run.wanted = 0
        self.playing, self.refusal = False, None

    # Time

    def advance(self, seconds: float, budget: float = math.inf) -> None:
        """Let `seconds` pass on the workspace's clock, computing for at most about `budget` real seconds."""
        stepping = self.playing and any(run.status is Status.UNDER_WAY for run in self.runs)
        if stepping:
            model = self._scene.setup.model
            due = self.pace.due(
                seconds, 1 if isinstance(model, Descending) and model.convex else _CASCADE_HASTE
            )
            for run in self.runs:
                run.wanted = max(run.wanted, due)
        for run, glide in zip(self.runs, self._glides, strict=True):
            deadline = time.perf_counter() + budget / len(self.runs)
            earlier = run.now
            for _ in run.work():
                if time.perf_counter() > deadline:
                    break
            if run.status is not Status.WAITING or not run.busy:
                begun_again = bool(
                    earlier and run.now and run.now.step == 0 < earlier.step and not run.scrubbed
                )
                if begun_again:
                    self.pace.rewind()
                interval = 1 / self.pace.rate if stepping else None
                glide.follow(run.now and run.now.function, interval, leap=self._leap or begun_again)
                self._leap = False
            glide.advance(seconds)
        self._reveal = min(self._reveal_goal, self._reveal + seconds / _STAGE_SECONDS)
        if not self.busy:
            for glide in self._glides:
                glide.rest()


def opening(scene: Scene, steps: int | None = None, play: bool = False, speed: Speed = "auto") -> Workspace:
    """The workspace that a window opens on. The steps are taken at once; with `play` they are the limit."""
    workspace = Workspace(scene if scene.setup.pinned or scene.setup.progress else place_handles(scene))
    workspace.pace.speed = speed
    if steps is not None and play:
        workspace.run.allow(steps)
    elif steps is not None:
        workspace.run.wanted = steps
    if play:
        workspace.advance(0)
        workspace.toggle_play()
    return workspace
