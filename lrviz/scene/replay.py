"""The frames of a film of a run, from its start to the step on show."""

from dataclasses import replace

import numpy as np

from lrviz.limits import InputError
from lrviz.scene.frame import LAST_STAGE, Frame
from lrviz.scene.glide import Picture, blends
from lrviz.scene.workspace import Workspace
from lrviz.slices import Job, between
from lrviz.training.descent import Measure, measure
from lrviz.training.function import Function

FRAMES_A_SECOND = 20
_SECONDS = 6
_SLOW_START = 1.7  # the first steps move the boundary most, so they get more of the film


def replay(workspace: Workspace) -> Job[list[Frame]]:
    """A run that has not begun is first run to its end; the workspace must be a spare one."""
    run = workspace.run
    if run.now is None or run.design is None:
        raise InputError("There is nothing to film yet: a boundary needs points of two classes.")
    if workspace.frame().closed_form:
        stages = np.linspace(0, LAST_STAGE, LAST_STAGE * FRAMES_A_SECOND + 1).tolist()
        return [replace(workspace.frame(), reveal=stage) for stage in stages]
    if run.entries[-1].step == 0:
        workspace.take(None)
        while workspace.busy:
            workspace.advance(1, 0.01)
            yield 0.0
    last = workspace.frame()
    end = run.now if run.now.step else run.entries[-1]
    entries = [*(entry for entry in run.entries if entry.step < end.step), end]
    places = [entry.place for entry in entries]
    times = np.linspace(0, 1, _SECONDS * FRAMES_A_SECOND) ** _SLOW_START
    frames, measures = [], dict[Function, Measure]()
    for position in np.interp(places[-1] * times, places, range(len(entries))).tolist():
        now, following = entries[int(position)], entries[min(int(position) + 1, len(entries) - 1)]
        shown = now.function
        if blends(shown, following.function):
            shown = shown.towards(following.function, position % 1)
        if now.function not in measures:
            measures[now.function] = yield from between(0, 0, measure(now.function, run.design))
        state = replace(last.run, now=now, picture=Picture(shown), measure=measures[now.function])
        frames.append(replace(last, runs=tuple(state if each is last.run else each for each in last.runs)))
    return frames
