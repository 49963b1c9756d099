"""Runs a job in slices between events, so that the window stays live and the job can be cancelled."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from lrviz.limits import InputError
from lrviz.slices import Job

T = TypeVar("T")
_SLICE = 0.02


class Task(QObject):
    """One job at a time: starting another cancels the first."""

    progressed = Signal(float)
    stopped = Signal()
    """However the job has ended; before `failed`, or the call with its result."""
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: tuple[Job[Any], Callable[[Any], object]] | None = None
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._slice)

    @property
    def running(self) -> bool:
        return self._work is not None

    def start(self, job: Job[T], done: Callable[[T], object]) -> None:
        self.cancel()
        self._work = job, done
        self._timer.start()

    def cancel(self) -> None:
        work = self._work
        self._work = None
        self._timer.stop()
        if work:
            work[0].close()
            self.stopped.emit()

    def _slice(self) -> None:
        assert self._work
        job, done = self._work
        deadline = time.perf_counter() + _SLICE
        try:
            share = next(job)
            while time.perf_counter() < deadline:
                share = next(job)
        except BaseException as end:
            self.cancel()
            if isinstance(end, StopIteration):
                done(end.value)
            elif isinstance(end, InputError):
                self.failed.emit(end)
            else:
                raise
        else:
            self.progressed.emit(share)
