"""The workspace of a lesson in the window. It plays a reveal in time: first the drags, then the run."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.models.generative import Generative
from lrviz.scene.lesson.rehearsal import apply, steps_of
from lrviz.scene.lesson.slides import Beat, Moment, Staging
from lrviz.scene.note import Edit
from lrviz.scene.scene import Scene
from lrviz.scene.undo import UndoStack
from lrviz.scene.working.items import spot_of
from lrviz.scene.workspace import Workspace

DRAG_SECONDS = 2.0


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


class LiveSlide(Workspace):
    def __init__(self, moment: Moment) -> None:
        super().__init__(moment.scene)
        self._cue: tuple[Beat, Staging, dict[str, Any]] | None = None
        self._dragged, self._scripted = 0.0, False
        self.strayed = False
        """Whether the user has changed anything since the slide was put up."""
        self.performing = False
        """Whether a reveal is still playing, so that its answer is not yet true."""
        self.put_up(moment)

    @property
    def busy(self) -> bool:
        return self._cue is not None or super().busy

    def put_up(self, moment: Moment) -> None:
        """Play is on but waits, if there has been a run, so that an edit sets it learning again."""
        self.pause()
        self._adopt(self.scene, moment.scene)
        self.morph, self._undo, self.strayed = moment.scene.show.morph, UndoStack(), False
        self.pace.rewind()
        self.seek_reveal(hidden=moment.veiled)
        if self._clock():
            self.playing, self.last_step = True, self._clock()

    def _clock(self) -> int:
        return max((run.now.step for run in self.runs if run.now), default=0)

    def reveal(self, beat: Beat, staging: Staging) -> None:
        self.pause()
        origins = {
            key: _ORIGINS[key](self.scene, goal) for key, goal in beat.change.items() if key in _ORIGINS
        }
        origins = {
            key: origin
            for key, origin in origins.items()
            if origin is not None
            and np.shape(origin) == np.shape(beat.change[key])
            and not self._rebuilds(beat)
        }
        self._perform(beat, {key: value for key, value in beat.change.items() if key not in origins}, staging)
        self._cue, self._dragged, self.strayed = (beat, staging, origins), 0.0 if origins else 1.0, False
        self.performing = True

    def _rebuilds(self, beat: Beat) -> bool:
        """Whether the reveal replaces what a drag would hold."""
        return not {"model", "features", "rivals", "select", "restart", "add"}.isdisjoint(beat.change)

    def _perform(self, beat: Beat, change: dict[str, Any], staging: Staging) -> None:
        self._scripted = True
        try:
            apply(self, beat, change, staging)
        finally:
            self._scripted, self._undo = False, UndoStack()

    def advance(self, seconds: float, budget: float = math.inf) -> None:
        if self._cue and not self._scripted:
            beat, staging, origins = self._cue
            self._dragged = min(1.0, self._dragged + seconds / DRAG_SECONDS)
            share = self._dragged**2 * (3 - 2 * self._dragged)
            between = {key: _between(origin, beat.change[key], share) for key, origin in origins.items()}
            self._perform(beat, between, replace(staging, views=None))
            if self._dragged == 1:
                self._cue = None
                self._run(beat)
        super().advance(seconds, budget)
        self.performing &= self.busy

    def _run(self, beat: Beat) -> None:
        if "run" in beat.change or self._clock():
            self.pace.rewind(edited=self._clock() > 0)
            if "run" in beat.change or not self._staged:
                super().toggle_play()
            self.last_step = self._clock() + steps_of(beat)

    def _stray(self) -> None:
        if not self._scripted:
            self._cue, self.strayed, self.performing = None, True, False

    def edit(self, edit: Edit, gesture: object = None) -> None:
        before = self._scene
        super().edit(edit, gesture)
        if self._scene != before:
            self._stray()

    def restart(self) -> None:
        self._stray()
        super().restart()

    def toggle_play(self) -> None:
        self._stray()
        super().toggle_play()

    def pause(self) -> None:
        self._stray()
        super().pause()


def _between(origin: Any, goal: Any, share: float) -> Any:
    if share == 1:
        return goal
    if isinstance(goal, float):
        return origin + share * (goal - origin)
    return tuple(b if a == b else float(a + share * (b - a)) for a, b in zip(origin, goal, strict=True))
