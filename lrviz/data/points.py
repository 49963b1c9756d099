"""The immutable set of points that every model learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from lrviz.arrays import Bools, Floats, Ints
from lrviz.limits import MAX_CLASSES, MAX_NUMBER, MAX_POINTS, InputError
from lrviz.wording import listed

UNLABELLED = -1
Bounds = tuple[float, float, float, float]
"""Left, right, bottom, top."""

EMPTY_BOUNDS: Bounds = (-3.2, 3.2, -3.2, 3.2)


def check_count(count: int) -> None:
    if count > MAX_POINTS:
        raise InputError(f"That is more than the limit of {MAX_POINTS:,} points.")


def check_coordinates(x: Floats) -> None:
    if x.size and not max(x.max(), -x.min()) <= MAX_NUMBER:
        raise InputError("A coordinate must be a finite number no larger than the limit of 1e50.")


@dataclass(frozen=True, eq=False)
class PointSet:
    """Points in their given order. Edits return a new set, which shares the arrays that it leaves alone."""

    x: Floats
    """Shape (2, n)."""
    labels: Ints
    """An index into `classes`, or UNLABELLED."""
    held_out: Bools
    classes: tuple[str, ...] = ("C1", "C2")
    columns: tuple[str, str] | None = None
    """A table's names for the two axes; the second is empty if it has one feature. None if drawn."""
    stamp: object = field(default_factory=object)
    """Shared by the sets that pose the same learning problem, so that nobody compares the arrays."""

    def __post_init__(self) -> None:
        check_count(len(self))
        if len(self.classes) > MAX_CLASSES:
            raise InputError(f"That is more than the limit of {MAX_CLASSES} classes.")
        for array in (self.x, self.labels, self.held_out):
            array.flags.writeable = False

    @classmethod
    def of(
        cls,
        x: Floats,
        labels: Ints,
        classes: Sequence[str] = ("C1", "C2"),
        columns: tuple[str, str] | None = None,
    ) -> Self:
        x = np.array(x, dtype=np.float64, order="C")
        check_coordinates(x)
        return cls(x, np.array(labels, dtype=np.int8), np.zeros(len(labels), bool), tuple(classes), columns)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def single_feature(self) -> bool:
        return self.columns is not None and not self.columns[1]

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return tuple(int(np.count_nonzero(self.labels == k)) for k in range(len(self.classes)))

    @cached_property
    def training(self) -> tuple[Floats, Ints]:
        """The coordinates and labels of the labelled points that are not held out."""
        used = (self.labels != UNLABELLED) & ~self.held_out
        return (self.x, self.labels) if used.all() else (self.x[:, used], self.labels[used])

    @cached_property
    def present(self) -> tuple[int, ...]:
        """The classes that have training points. A model knows only these."""
        labels = self.training[1]
        return tuple(k for k in range(len(self.classes)) if (labels == k).any())

    @cached_property
    def bounds(self) -> Bounds:
        """A frame around all points, with a margin."""
        if not len(self):
            return EMPTY_BOUNDS
        low, high = self.x.min(axis=1), self.x.max(axis=1)
        span = high - low
        if self.columns is None:
            margin = np.full(2, 0.12 * span.max() if span.max() > 0.01 else 1.0)
            margin += 0.25 * (len(self) < 20) * span.max()
        else:
            margin = np.where(span > 0, 0.07 * span, np.maximum(1.0, 1e-3 * np.abs(low)))
        margin = np.maximum(margin, np.maximum(1e-12 * np.abs(low), 1e-100))
        (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
        return left, right, bottom, top

    def _with(self, x: Floats, labels: Ints, held_out: Bools) -> Self:
        return replace(self, x=x, labels=labels, held_out=held_out, stamp=object())

    def added(self, x: Floats, label: int) -> Self:
        check_coordinates(x)
        count = x.shape[1]
        return self._with(
            np.concatenate([self.x, x], axis=1),
            np.concatenate([self.labels, np.full(count, label, np.int8)]),
            np.concatenate([self.held_out, np.zeros(count, bool)]),
        )

    def moved(self, index: int, to: tuple[float, float]) -> Self:
        check_coordinates(np.array(to))
        x = self.x.copy()
        x[:, index] = to
        return self._with(x, self.labels, self.held_out)

    def relabelled(self, index: int, label: int) -> Self:
        labels = self.labels.copy()
        labels[index] = label
        return self._with(self.x, labels, self.held_out)

    def only(self, kept: Bools) -> Self:
        return self._with(self.x.compress(kept, axis=1), self.labels[kept], self.held_out[kept])

    def with_classes(self, order: Sequence[int]) -> Self:
        """Keep these classes in this order, and the unlabelled points."""
        renumber = np.full(len(self.classes) + 1, UNLABELLED, np.int8)
        renumber[list(order)] = np.arange(len(order))
        kept = self.only(np.isin(self.labels, [*order, UNLABELLED]))
        return replace(kept, labels=renumber[kept.labels], classes=tuple(self.classes[k] for k in order))


def find_classes(classes: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """The places of the wanted names. Letter case counts only where it tells two classes apart."""
    places = {name.casefold(): k for k, name in enumerate(classes)} | {n: k for k, n in enumerate(classes)}
    found: list[int] = []
    for name in map(str.strip, wanted):
        place = places.get(name, places.get(name.casefold()))
        if place is None:
            raise InputError(f"There is no class “{name}”; the classes are {listed(classes)}.")
        if place in found:
            raise InputError(f"The class “{name}” is named twice.")
        found.append(place)
    return found
