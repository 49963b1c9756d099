"""The steps that a run has taken, thinned so that any run fits in bounded memory."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lrviz.arrays import Floats
from lrviz.training.function import Function

MAX_ENTRIES = 1500
_DENSE_BITS = 6  # the first 64 steps after an edit are all kept, and then 32 for each doubling
EVEN_STEPS = 10


@dataclass(frozen=True, eq=False)
class Period:
    """The steps between two edits. Within one, any step can be computed again from an earlier one."""

    problem: object
    """Equal for periods that descend the same loss in the same way."""
    step: int = 0
    time: float = 0.0

    def time_of(self, step: float) -> float:
        """Where a step lies on the time axis, which is even just after an edit and logarithmic later."""
        return self.time + math.log1p((step - self.step) / EVEN_STEPS)

    def step_at(self, time: float) -> int:
        return self.step + round(EVEN_STEPS * math.expm1(time - self.time))


class Entry(NamedTuple):
    step: int
    function: Function
    loss: float
    """The mean loss on the points as they were then."""
    period: Period
    memory: tuple[Floats, ...] = ()
    """The optimiser's, which an edit clears."""
    likelihood: float | None = None
    """Under EM."""

    @property
    def age(self) -> int:
        """The steps since the last edit."""
        return self.step - self.period.step

    @property
    def time(self) -> float:
        return self.period.time_of(self.step)


@dataclass(frozen=True, eq=False)
class Progress:
    """All that is needed to take a run up again."""

    entries: tuple[Entry, ...]
    now: Entry

    def moved_to(self, function: Function, step: int | None = None) -> "Progress":
        """After an edit of the function itself, or a wait until a later step. Later entries are dropped."""
        now = self.now
        entries = [*(entry for entry in self.entries if entry.step < now.step), now]
        if step is None:
            moved = Entry(now.step, function, now.loss, Period(None, now.step, now.time))
        else:
            moved = Entry(step, function, now.loss, now.period, likelihood=now.likelihood)
        record(entries, moved)
        return Progress(tuple(entries), moved)


def index_at(entries: Sequence[Entry], step: float) -> int:
    """The last entry that is not later than the step."""
    return max(0, bisect_right(entries, step, key=lambda entry: entry.step) - 1)


def step_at(entries: Sequence[Entry], time: float) -> int:
    index = max(0, bisect_right(entries, time, key=lambda entry: entry.time) - 1)
    return min(entries[index].period.step_at(time), entries[min(index + 1, len(entries) - 1)].step)


def _due(age: int) -> bool:
    """Odd and even steps are kept by turns, or a run that swings on every step would seem to settle."""
    turn, rest = divmod(age, stride := 1 << max(0, age.bit_length() - _DENSE_BITS))
    return rest == turn % min(stride, 4)


def record(entries: list[Entry], entry: Entry) -> None:
    """Append the entry. The one before it stays only if it is due, or ends a period."""
    if entries:
        last = entries[-1]
        age = last.age
        if last.period is entry.period:
            if not _due(age):
                entries.pop()
        elif age == 0:
            entries.pop()
    entries.append(entry)
    if len(entries) > MAX_ENTRIES:
        del entries[1 : MAX_ENTRIES // 2 : 3]  # of every second, one side of a swing would go


def milestones(entries: Sequence[Entry], now: Entry, most: int, *, from_start: bool) -> list[Function]:
    """Earlier functions since the last edit, oldest first: after 0, 1, 2, 3, 4, 6, 8, 12, 16 … steps.

    Of more than `most`, it gives the first ones or the last.
    """
    age = now.age
    ages = sorted({0, *(base << power for base in (1, 3) for power in range(age.bit_length()))})
    indices = {index_at(entries, now.period.step + earlier) for earlier in ages if earlier < age}
    chosen = [entries[index].function for index in sorted(indices)]
    return chosen[:most] if from_start else chosen[-most:]
