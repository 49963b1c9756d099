"""Keeping several runs under one clock, so that a race compares steps and not computing time."""

import time
from collections.abc import Sequence
from dataclasses import replace

from lrviz.scene.scene import Scene
from lrviz.training.run import Run
from lrviz.training.setup import Setup
from lrviz.training.state import Status


def on_one_clock(scene: Scene) -> Sequence[Setup]:
    """If one set-up must begin again, all do. One that had ended, and is now edited, joins the clock."""
    racing = [setup for setup in scene.setups if setup.model.steps]
    if len(racing) < 2:
        return scene.setups
    steps = []
    for setup in racing:
        if not (setup.progress and setup.keeps(setup.progress, scene.points)):
            return [replace(each, progress=None) for each in scene.setups]
        steps.append(setup.progress.now.step)

    def joined(setup: Setup) -> Setup:
        progress = setup.progress
        if progress is None or not setup.model.steps or progress.now.step == max(steps):
            return setup
        if progress.entries[-1].period.problem == setup.problem(scene.points):
            return setup
        return replace(setup, progress=progress.moved_to(progress.now.function, max(steps)))

    return [*map(joined, scene.setups)]


def _step(run: Run) -> int:
    return run.now.step if run.now and run.status is not Status.WAITING else -1


def ask_for_steps(runs: Sequence[Run], due: int, last: int | None) -> None:
    """Steps that are still owed from the last frame are not added to, so that no backlog builds up."""
    going = [run for run in runs if run.status is Status.UNDER_WAY]
    goal = max(min(map(_step, going)) + due, *(_step(run) + run.wanted for run in going))
    for run in going:
        run.wanted = max(0, (goal if last is None else min(goal, last)) - _step(run))


def work_in_step(runs: Sequence[Run], deadline: float) -> None:
    """Work on whichever run is furthest behind, until all is done or the deadline has passed."""
    jobs = {run: run.work() for run in runs}
    while jobs:
        run = min(jobs, key=_step) if len(jobs) > 1 else next(iter(jobs))
        if next(jobs[run], jobs) is jobs:
            del jobs[run]
        elif time.perf_counter() > deadline:
            return
