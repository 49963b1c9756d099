"""The frames of a film of a run, from its start to the step on show."""

from dataclasses import replace

import numpy as np

from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.session.frame import LAST_PART, Frame
from lrviz.session.interpolation import blends
from lrviz.session.workspace import Workspace
from lrviz.slices import Job, between
from lrviz.training.descent import Measure, measure
from lrviz.training.function import Function
from lrviz.training.history import index_at
from lrviz.training.state import Picture, Status

FRAMES_A_SECOND = 20
_SECONDS = 6
_SLOW_START = 1.7  # the first steps move the boundary most, so they get more of the film


def replay(workspace: Workspace) -> Job[list[Frame]]:
    """A run that has not begun is first run to its end; the workspace must be a spare one."""
    if workspace.run.now is None:
        raise InputError(tr("There is nothing to film yet.") + " " + workspace.frame().notes[0].text)
    if workspace.frame().revealing:
        parts = np.linspace(0, LAST_PART, LAST_PART * FRAMES_A_SECOND + 1).tolist()
        return [replace(workspace.frame(), reveal=part) for part in parts]
    if workspace.frame().leader.entries[-1].step == 0:
        workspace.take(None)
        while workspace.busy:
            workspace.advance(1, 0.01)
            yield 0.0
    last = workspace.frame()
    clock = last.leader
    end = clock.now if clock.now and clock.now.step else clock.entries[-1]
    times = np.linspace(0, 1, _SECONDS * FRAMES_A_SECOND) ** _SLOW_START
    steps = np.interp(end.time * times, [e.time for e in clock.entries], [e.step for e in clock.entries])
    frames = []
    measures = dict[Function, Measure]()
    for step in [*steps[:-1].tolist(), end.step]:
        states = []
        for run, state in zip(workspace.runs, last.runs, strict=True):
            if run.design is None:
                states.append(state)
                continue
            index = index_at(run.entries, step)
            now = run.entries[index]
            following = run.entries[min(index + 1, len(run.entries) - 1)]
            if state.now and now.step < state.now.step == step:
                now = following = state.now
            shown = now.function
            if following.step > now.step and blends(shown, following.function):
                shown = shown.towards(following.function, (step - now.step) / (following.step - now.step))
            if now.function not in measures:
                measures[now.function] = yield from between(0, 0, measure(now.function, run.design))
            status = state.status if now is run.entries[-1] else Status.UNDER_WAY
            measured = measures[now.function]
            states.append(
                replace(
                    state, status=status, now=now, picture=Picture(shown), measure=measured, upcoming=None
                )
            )
        frames.append(replace(last, runs=tuple(states)))
    return frames
