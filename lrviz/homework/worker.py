"""A student's file as sliced work: the waiting is done on a thread, so that the window goes on drawing."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lrviz.data.homework import Homework
from lrviz.homework.child import Raised, Returned
from lrviz.homework.examples import Example
from lrviz.homework.marking import marked
from lrviz.homework.process import Process, error_of
from lrviz.homework.verdicts import Mark, Verdict
from lrviz.language import tr
from lrviz.limits import CodeError
from lrviz.slices import Sliced, awaited

_WORKERS: dict[Path, "Worker"] = {}


class Worker:
    def __init__(self, homework: Homework) -> None:
        self.process = Process(homework)
        self._thread = ThreadPoolExecutor(1)
        self._marking = self._thread.submit(marked, self.process)

    def verdicts(self) -> Sliced[tuple[Verdict, ...]]:
        """Raises CodeError if the file cannot be loaded."""
        return awaited(self._marking)

    def call(self, functions: tuple[str, ...], arguments: Example) -> Sliced[list[Returned]]:
        """Ours stand in for those that are missing. Raises CodeError if one fails."""
        homework = self.process.homework
        ours = frozenset(each.function for each in (yield from self.verdicts()) if each.mark is Mark.MISSING)
        if _WORKERS.get(homework.path) is not self:
            raise CodeError(tr("{file} is no longer loaded.", file=homework.path.name))
        calling = self._thread.submit(self.process.call, functions, arguments, ours)
        try:
            answers = yield from awaited(calling)
        finally:
            calling.cancel()  # or a drag would queue up calls that nobody waits for
        for name, answer in zip(functions, answers, strict=True):
            if isinstance(answer, Raised):
                raise error_of(homework, name, answer)
        return [answer for answer in answers if isinstance(answer, Returned)]

    def stop(self) -> None:
        self.process.stop()
        self._thread.submit(self.process.close)
        self._thread.shutdown(wait=False)


def worker_for(homework: Homework) -> Worker:
    """A file has one child, for its latest text."""
    old = _WORKERS.get(homework.path)
    if old and old.process.homework == homework:
        return old
    if old:
        old.stop()
    _WORKERS[homework.path] = Worker(homework)
    return _WORKERS[homework.path]


def stop_workers() -> None:
    while _WORKERS:
        _WORKERS.popitem()[1].stop()
