"""Long work as a generator that yields after each small piece, so that the window can draw in between."""

from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

T = TypeVar("T")
_WAIT = 0.002  # seconds
Sliced = Generator[None, None, T]
Job = Generator[float, None, T]
"""Sliced work that yields the share of it that is done. Closing it cancels it."""


def completed(work: Generator[object, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result


def between(start: float, end: float, job: Generator[float | None, None, T]) -> Job[T]:
    """The job as one part of a larger one."""
    try:
        while True:
            yield start + (end - start) * (next(job) or 0)
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        job.close()


def awaited(future: Future[T]) -> Sliced[T]:
    while not (future.done() or wait([future], _WAIT).done):
        yield
    return future.result()


def aside(call: Callable[[], T]) -> Job[T]:
    """For one long call into a library, which cannot be sliced. Cancelling leaves it to end by itself."""
    pool = ThreadPoolExecutor(1)
    calling = pool.submit(call)
    pool.shutdown(wait=False)
    return between(0, 0, awaited(calling))
