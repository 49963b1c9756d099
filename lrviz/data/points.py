"""The immutable set of points that every model learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from lrviz.arrays import Bools, Floats, Ints
from lrviz.language import tr
from lrviz.limits import MAX_CLASSES, MAX_NUMBER, MAX_POINTS, InputError
from lrviz.wording import listed

UNLABELLED = -1
Bounds = tuple[float, float, float, float]
"""Left, right, bottom, top."""

Words = tuple[str, str] | None
"""Those that a column's 0 and 1 stand for."""

EMPTY_BOUNDS: Bounds = (-3.2, 3.2, -3.2, 3.2)


def can_be_shown(bounds: Bounds) -> bool:
    return all(max(1e-120, 1e-14 * abs(low)) < high - low < 1e60 for low, high in (bounds[:2], bounds[2:]))


def check_count(count: int) -> None:
    if count > MAX_POINTS:
        raise InputError(tr("That is more than the limit of {limit:,} points.", limit=MAX_POINTS))


def check_coordinates(x: Floats) -> None:
    if x.size and not max(x.max(), -x.min()) <= MAX_NUMBER:
        raise InputError(tr("A coordinate must be a finite number no larger than the limit of 1e50."))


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
    hidden: Ints | None = None
    """The label that each unlabelled point had before it was hidden, and UNLABELLED for the others."""
    stamp: object = field(default_factory=object)
    """Shared by the sets that pose the same learning problem, so that nobody compares the arrays."""
    words: tuple[Words, Words] = (None, None)
    """For each axis."""
    grouped: bool = False
    """Whether they were read as groups, each with its successes and its trials."""
    numbers: Ints | None = None
    """One for each point, which it keeps through edits; a table's are its rows'. None counts from 0."""

    def __post_init__(self) -> None:
        check_count(len(self))
        if len(self.classes) > MAX_CLASSES:
            raise InputError(tr("That is more than the limit of {limit} classes.", limit=MAX_CLASSES))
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
    def ids(self) -> Ints:
        return np.arange(len(self), dtype=np.int32) if self.numbers is None else self.numbers

    @property
    def terms(self) -> tuple[str, ...] | None:
        """What a formula calls each axis, if a table has named them. A 0 or 1 says what its 1 is."""
        if self.columns is None or self.columns[0] == "x1":
            return None
        pairs = zip(self.columns, self.words, strict=True)
        return tuple(f"[{name} = {words[1]}]" if words else name for name, words in pairs)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return tuple(int(np.count_nonzero(self.labels == k)) for k in range(len(self.classes)))

    @cached_property
    def training(self) -> tuple[Floats, Ints]:
        """The coordinates and labels of the labelled points that are not held out."""
        used = (self.labels != UNLABELLED) & ~self.held_out
        return (self.x, self.labels) if used.all() else (self.x.compress(used, axis=1), self.labels[used])

    @cached_property
    def trained(self) -> Ints:
        """The indices of those points."""
        return np.flatnonzero((self.labels != UNLABELLED) & ~self.held_out)

    @cached_property
    def test(self) -> Ints:
        """The indices of the held-out points whose class a model can know."""
        held = np.flatnonzero(self.held_out)
        return held[np.isin(self.labels[held], self.present)]

    @cached_property
    def unlabelled(self) -> Ints:
        return np.flatnonzero(self.labels == UNLABELLED)

    @cached_property
    def training_counts(self) -> tuple[int, ...]:
        return tuple(int(np.count_nonzero(self.training[1] == k)) for k in range(len(self.classes)))

    @cached_property
    def present(self) -> tuple[int, ...]:
        """The classes that have training points. A model knows only these."""
        return tuple(k for k, count in enumerate(self.training_counts) if count)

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
        margin = np.where([*map(bool, self.words)], 0.5, margin)
        margin = np.maximum(margin, np.maximum(1e-12 * np.abs(low), 1e-100))
        left, bottom = (low - margin).tolist()
        right, top = (high + margin).tolist()
        return left, right, bottom, top

    def changed(self, **arrays: Any) -> Self:
        return replace(self, **arrays, stamp=object())

    def added(self, x: Floats, labels: int | Ints, *, held_out: bool = False) -> Self:
        def longer(array: Any, values: Any) -> Any:
            return np.concatenate([array, np.full(x.shape[1], values, array.dtype)])

        check_coordinates(x)
        fresh = np.arange(1, x.shape[1] + 1, dtype=np.int32)
        return self.changed(
            numbers=None
            if self.numbers is None
            else longer(self.numbers, self.numbers.max(initial=0) + fresh),
            x=np.concatenate([self.x, x], axis=1),
            labels=longer(self.labels, labels),
            held_out=longer(self.held_out, held_out),
            hidden=None if self.hidden is None else longer(self.hidden, UNLABELLED),
        )

    def moved(self, index: int, to: tuple[float, float]) -> Self:
        check_coordinates(np.array(to))
        x = self.x.copy()
        x[:, index] = to
        return self.changed(x=x)

    def relabelled(self, index: int, label: int) -> Self:
        labels = self.labels.copy()
        held_out = self.held_out.copy()
        hidden = self.hidden
        labels[index] = label
        held_out[index] &= label != UNLABELLED
        if hidden is not None:
            hidden = hidden.copy()
            hidden[index] = UNLABELLED
        return self.changed(labels=labels, held_out=held_out, hidden=hidden)

    def only(self, kept: Bools) -> Self:
        return self.changed(
            x=self.x.compress(kept, axis=1),
            labels=self.labels[kept],
            held_out=self.held_out[kept],
            hidden=None if self.hidden is None else self.hidden[kept],
            numbers=self.ids[kept],
        )

    @property
    def truth(self) -> Ints:
        """The labels, with the hidden ones."""
        return self.labels if self.hidden is None else np.maximum(self.labels, self.hidden)

    def with_classes(self, order: Sequence[int]) -> Self:
        """Keep these classes in this order, and the unlabelled points."""
        renumber = np.full(len(self.classes) + 1, UNLABELLED, np.int8)
        renumber[list(order)] = np.arange(len(order))
        kept = self.only(np.isin(self.truth, [*order, UNLABELLED]))
        return replace(
            kept,
            labels=renumber[kept.labels],
            hidden=None if kept.hidden is None else renumber[kept.hidden],
            classes=tuple(self.classes[k] for k in order),
        )


def find_classes(classes: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """The indices of the wanted names. Letter case counts only where it tells two classes apart."""
    indices = {name.casefold(): k for k, name in enumerate(classes)} | {n: k for k, n in enumerate(classes)}
    found: list[int] = []
    for name in map(str.strip, wanted):
        index = indices.get(name, indices.get(name.casefold()))
        if index is None:
            raise InputError(
                tr(
                    "There is no class “{name}”; the classes are {classes}.",
                    name=name,
                    classes=listed(classes),
                )
            )
        if index in found:
            raise InputError(tr("The class “{name}” is named twice.", name=name))
        found.append(index)
    return found
