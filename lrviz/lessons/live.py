"""The workspace of a lesson in the window. It plays a reveal in time: first the drags, then the run."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lrviz.language import mapped, tr_as
from lrviz.lessons.changes import edits_of
from lrviz.lessons.rehearsal import steps_of
from lrviz.lessons.slides import FULL_STOPS, Beat, Moment, Staging
from lrviz.models.generative import Generative
from lrviz.scene.probe import spot_of
from lrviz.scene.scene import Edit, Scene
from lrviz.session.frame import LAST_PART
from lrviz.session.undo import UndoStack
from lrviz.session.workspace import Workspace, settled
from lrviz.slices import Job

DRAG_SECONDS = 2.0
_SLICE = 0.01


def _weights(scene: Scene, goal: Any) -> Sequence[float] | None:
    return scene.setup.progress.now.function.parameters.tolist() if scene.setup.progress else None


def _prior(scene: Scene, goal: Any) -> Sequence[float] | None:
    function = scene.setup.progress and scene.setup.progress.now.function
    if not (function and isinstance(function.model, Generative)):
        return None
    return [*(function.model.priors(function.theta) * (sum(goal) if len(goal) > 1 else 1))][: len(goal)]


# Where each key that can be dragged stands now.
_ORIGINS: dict[str, Callable[[Scene, Any], Any]] = {
    "weights": _weights,
    "prior": _prior,
    "anchors": lambda scene, _: getattr(scene.setup.features, "anchors", None),
    "centre": lambda scene, _: getattr(scene.setup.features, "centre", None),
    "move": lambda s, goal: (goal[0], *s.points.x[:, goal[0] - 1]) if goal[0] <= len(s.points) else None,
    "probe": lambda scene, _: (spot := spot_of(scene, None)) and spot.place,
    **{
        name: lambda scene, _, name=name: getattr(scene.show, name)
        for name in ("threshold", "bounds", "turn", "distribution")
    },
}


def _drag_origins(scene: Scene, beat: Beat) -> dict[str, Any]:
    """Nothing is dragged where the reveal replaces what a drag would hold."""
    if beat.change.keys() & {"scene", "model", "features", "rivals", "select", "restart", "add"}:
        return {}
    origins = {}
    for key, goal in beat.change.items():
        origin = _ORIGINS[key](scene, goal) if key in _ORIGINS else None
        if origin is not None and np.shape(origin) == np.shape(goal):
            origins[key] = origin
    return origins


@dataclass(frozen=True)
class SlideState:
    """A beat as the user left it. By default, as the script has it."""

    moment: Moment
    undo: UndoStack = field(default_factory=UndoStack)
    off_script: bool = False
    touched: bool = False
    scripted_at: object = None


class LiveSlide(Workspace):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._cue: tuple[Beat, Staging, dict[str, Any]] | None = None
        self._dragged = 0.0
        self._scripted = False
        self._gesture = object()
        self._scripted_at: object = None
        """The last change on the undo stack when the scene was the script's."""
        self.off_script = False
        """Whether the user has left the script, if only by a step or by looking around."""
        self.touched = False
        """Whether the user has made an edit since this beat was first put up, or was last revealed from."""
        self.performing = False
        """Whether a reveal is still playing, so that its answer is not yet true."""

    @property
    def busy(self) -> bool:
        return self._cue is not None or super().busy

    @property
    def has_history(self) -> bool:
        """Whether the script alone could not bring this back."""
        return self.off_script or bool(self.history.past or self.history.future)

    @property
    def _edited(self) -> bool:
        return self.history.last is not self._scripted_at

    def state(self, staging: Staging) -> SlideState:
        moment = Moment(
            self.scene, staging, self.revealing and self.revealed < LAST_PART and not self.performing
        )
        return SlideState(moment, self.history.copy(), self.off_script, self.touched, self._scripted_at)

    def put_up(self, state: SlideState) -> None:
        self.pause()
        self.adopt(self.scene, state.moment.scene)
        self.history = state.undo.copy()
        self._scripted_at = state.scripted_at
        self._come_to_rest(answer_hidden=state.moment.answer_hidden)
        self.off_script = state.off_script
        self.touched = state.touched

    def reset(self, moment: Moment) -> None:
        """Back to the script. Undo brings back what the user had."""
        self.pause()
        super().edit(lambda _: moment.scene)
        self._come_to_rest(answer_hidden=moment.answer_hidden)
        self._scripted_at = self.history.last
        self.off_script = False
        self.touched = True

    def take_back_steps(self, moment: Moment) -> None:
        """An answer counts its steps from the script's, so a run that was only played goes back there."""
        if self.off_script and not self._edited:
            show = self.as_edited.show
            scripted = moment.scene.show
            self.pause()
            self.adopt(self.scene, replace(moment.scene, show=show, selected=self.as_edited.selected))
            self._come_to_rest(answer_hidden=moment.answer_hidden)
            self.advance(0)
            self.off_script = replace(show, bounds=scripted.bounds) != scripted
        self.touched = False

    def _come_to_rest(self, *, answer_hidden: bool) -> None:
        """Play is on but waits, if there has been a run, so that an edit sets it learning again."""
        self.morph = self.as_edited.show.morph
        self.pace.rewind()
        self.seek_reveal(hidden=answer_hidden)
        if self._clock():
            self.playing = True
            self.last_step = self._clock()

    def _clock(self) -> int:
        return max((run.now.step for run in self.runs if run.now), default=0)

    def reveal(self, beat: Beat, staging: Staging) -> str | None:
        """It plays on the scene as it stands. Returns why a part of it could not, if one could not."""
        off_script = self.off_script
        self.pause()
        origins = _drag_origins(self.scene, beat)
        self._gesture = object()
        trouble = self._perform(
            {key: value for key, value in beat.change.items() if key not in origins}, staging
        )
        self._cue = beat, staging, origins
        self._dragged = 0.0 if origins else 1.0
        self.off_script = off_script
        self.performing = True
        return trouble

    def finish(self) -> Job[None]:
        """Skip to the end of the reveal that is playing."""
        self._drag(DRAG_SECONDS)
        for run in self.runs:
            run.wanted = max(0, (self.last_step or 0) - run.now.step) if run.now else 0
        while self.performing and any(run.busy for run in self.runs):
            self.advance(0, _SLICE)
            yield 0.0
        if self.performing:
            self._come_to_rest(answer_hidden=False)
            self.performing = False

    def _perform(self, change: dict[str, Any], staging: Staging) -> str | None:
        """If the user has something to undo, the reveal goes on top of that as one change."""
        edited = self._edited
        undoable = bool(self.history.past)
        trouble = None
        self._scripted = True
        try:
            for _, edit in edits_of(change, staging):
                self.edit(edit, self._gesture)
                trouble = trouble or self.refusal
                self.refusal = None
                self.advance(0)  # the next edit may need the function
        finally:
            self._scripted = False
        if not undoable:
            self.history = UndoStack()
        if not edited:
            self._scripted_at = self.history.last
        return trouble and tr_as("a clause as a sentence", "{clause}.", clause=mapped(_opening, trouble))

    def _drag(self, seconds: float) -> None:
        if self._cue and not self._scripted:
            beat, staging, origins = self._cue
            self._dragged = min(1.0, self._dragged + seconds / DRAG_SECONDS)
            share = self._dragged**2 * (3 - 2 * self._dragged)
            between = {key: _between(origin, beat.change[key], share) for key, origin in origins.items()}
            self._perform(between, replace(staging, views=None))
            if self._dragged == 1:
                self._cue = None
                self._run(beat)

    def advance(self, seconds: float, budget: float = math.inf) -> None:
        self._drag(seconds)
        super().advance(seconds, budget)
        self.performing &= self.busy or self._scripted

    def _run(self, beat: Beat) -> None:
        if "run" in beat.change or self._clock():
            self.pace.rewind(edited=self._clock() > 0)
            if "run" in beat.change or not self.revealing:
                super().toggle_play()
            self.last_step = self._clock() + steps_of(beat)

    def _leave_script(self, *, by_edit: bool = False) -> None:
        if not self._scripted:
            self._cue = None
            self.off_script = True
            self.performing = False
            self.touched |= by_edit

    def edit(self, edit: Edit, gesture: object = None) -> None:
        before = self.as_edited
        last = self.history.last
        super().edit(edit, gesture)
        if self.as_edited != before:
            self._leave_script(by_edit=self.history.last is not last)

    def travel(self, move: Edit) -> None:
        self._leave_script(by_edit=True)
        super().travel(move)

    def restart(self) -> None:
        self._leave_script()
        super().restart()

    def toggle_play(self) -> None:
        self._leave_script()
        super().toggle_play()

    def pause(self) -> None:
        self._leave_script()
        super().pause()


def as_seen(workspace: Workspace) -> Job[Workspace]:
    """A copy of it as it is now, with what a scene does not record: the answer held back, or in doubt."""
    copy = LiveSlide(workspace.scene)
    revealed = workspace.revealed
    live = workspace if isinstance(workspace, LiveSlide) else copy
    state = live.performing, live.off_script

    def settling() -> Job[Workspace]:
        yield from settled(copy)
        copy.revealed = revealed
        copy.performing, copy.off_script = state
        return copy

    return settling()


def _opening(clause: str) -> str:
    return clause[0].upper() + clause[1:].rstrip(FULL_STOPS)


def _between(origin: Any, goal: Any, share: float) -> Any:
    if share == 1:
        return goal
    if isinstance(goal, float):
        return origin + share * (goal - origin)
    return tuple(b if a == b else float(a + share * (b - a)) for a, b in zip(origin, goal, strict=True))
