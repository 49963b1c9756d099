"""Progress on standard error, where that is a terminal."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from lrviz.cli.terminal import padded
from lrviz.language import tr, tr_as
from lrviz.session.workspace import Workspace
from lrviz.slices import Job
from lrviz.training.state import Status

T = TypeVar("T")
_SECONDS = 0.25


def _show(line: str) -> None:
    if sys.stderr.isatty():
        print(padded(line, 40), end="\r", file=sys.stderr, flush=True)


def with_progress(
    title: str, job: Job[T], around: Callable[[], AbstractContextManager[None]] = nullcontext
) -> T:
    """Each slice of the job runs within `around`."""
    shown = time.monotonic()
    try:
        while True:
            with around():
                share = next(job)
            if time.monotonic() > shown + _SECONDS:
                shown = time.monotonic()
                _show(title + f" {share:.0%}")
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        job.close()
        _show("")


def read(job: Job[T]) -> T:
    """Calamine prints its own report of a panic, which would bury the sentence that says what is wrong."""
    return with_progress(tr_as("progress", "reading"), job, _no_standard_error)


@contextmanager
def _no_standard_error() -> Iterator[None]:
    if sys.__stderr__ is None:
        yield
        return
    kept = os.dup(2)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


def run_to_end(workspace: Workspace, steps: int | None) -> None:
    workspace.take(steps)
    while any(run.busy for run in workspace.runs):
        workspace.advance(0, _SECONDS)
        if now := workspace.run.now:
            _show(tr("step {step:,}  loss {loss:.6g}", step=now.step, loss=now.loss))
    _show("")


def has_diverged(workspace: Workspace) -> bool:
    """On a student's wrong function that is the result, and no failure."""
    run = workspace.run.state()
    return run.status is Status.DIVERGED and not any(verdict.misleads for verdict in run.verdicts)
