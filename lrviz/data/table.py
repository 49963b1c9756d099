"""A table of text cells, and the choice of columns that turns it into points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.points import UNLABELLED, PointSet, find_classes
from lrviz.limits import MAX_CLASSES, InputError
from lrviz.wording import listed

_LABEL_NAMES = {"class", "label", "species", "target", "category", "group", "outcome"}
_MISSING = {"", "na", "n/a", "nan", "none", "null", "?", "-"}


def number_or_nan(cell: str) -> float:
    try:
        value = float(cell)
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[str]

    @cached_property
    def numbers(self) -> Floats:
        """NaN where a cell holds no number."""
        return np.fromiter(map(number_or_nan, self.cells), float, len(self.cells))

    @cached_property
    def values(self) -> set[str]:
        return {cell.strip() for cell in set(self.cells)} - {""}

    @cached_property
    def is_numeric(self) -> bool:
        readable = np.count_nonzero(~np.isnan(self.numbers))
        unreadable = (self.cells[row] for row in np.flatnonzero(np.isnan(self.numbers)).tolist())
        return bool(readable > sum(cell.strip().casefold() not in _MISSING for cell in unreadable))

    @property
    def counts_rows(self) -> bool:
        return bool(self.numbers[0] in (0, 1) and (np.diff(self.numbers) == 1).all())


@dataclass(frozen=True)
class Selection:
    """Columns by name or by number from 1, and the classes to keep. What is None is guessed."""

    x: str | None = None
    y: str | None = None
    label: str | None = None
    classes: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Extract:
    points: PointSet
    label: str
    skipped: int
    """Rows left out for a missing or unreadable number."""


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]

    @classmethod
    def of(cls, header: Sequence[str], rows: Sequence[Sequence[str]]) -> "Table":
        return cls(
            tuple(
                Column(name.strip() or f"column {i + 1}", [row[i] if i < len(row) else "" for row in rows])
                for i, name in enumerate(header)
            )
        )

    def column(self, key: str) -> Column:
        key = key.strip()
        for column in sorted(self.columns, key=lambda column: column.name != key):
            if column.name.casefold() == key.casefold():
                return column
        if key.isdecimal() and 1 <= int(key) <= len(self.columns):
            return self.columns[int(key) - 1]
        names = listed([column.name for column in self.columns])
        raise InputError(f"There is no column “{key}”; the columns are {names}.")

    def extract(self, selection: Selection) -> Extract:
        x, y, label = (
            None if key is None else self.column(key) for key in (selection.x, selection.y, selection.label)
        )
        label = label or self._guess_label(x, y)
        if x is None:
            x, *others = self._guess_axes(label, y)
            y = y or next(iter(others), None)
        for axis in (x, y):
            if axis and np.isnan(axis.numbers).all():
                raise InputError(f"The column “{axis.name}” holds no numbers.")
        coordinates = np.array([x.numbers, y.numbers if y else np.zeros(len(x.cells))])
        classes, labels = _classify(label, selection.classes)
        wanted = labels >= UNLABELLED
        usable = wanted & ~np.isnan(coordinates).any(axis=0)
        points = PointSet.of(coordinates[:, usable], labels[usable], classes, (x.name, y.name if y else ""))
        return Extract(points, label.name, int(wanted.sum() - usable.sum()))

    def _guess_label(self, *taken: Column | None) -> Column:
        free = [column for column in self.columns if column not in taken]
        for column in free:
            if column.name.casefold() in _LABEL_NAMES:
                return column
        for least in (2, 1):  # a table of one class opens too, and the window asks for a second
            for column in reversed(free):
                if least <= len(column.values) <= MAX_CLASSES:
                    return column
        raise InputError(f"No column looks like a class: one must hold 2 to {MAX_CLASSES} different values.")

    def _guess_axes(self, *taken: Column | None) -> list[Column]:
        numeric = [column for column in self.columns if column not in taken and column.is_numeric]
        if not numeric:
            raise InputError("The table has no column of numbers beside its classes.")
        measured = [column for column in numeric if not column.counts_rows]
        return measured if len(measured) >= 2 else numeric


def _classify(column: Column, wanted: Sequence[str] | None) -> tuple[list[str], Ints]:
    """The class names, and each row's class. A row of a class that is not wanted is below UNLABELLED."""
    names = _in_class_order(column.values)
    if wanted is not None:
        names = [names[place] for place in find_classes(names, wanted)]
    if len(names) > MAX_CLASSES:
        raise InputError(
            f"The column “{column.name}” has {len(names):,} classes, more than the limit of {MAX_CLASSES}."
        )
    places = {name: k for k, name in enumerate(names)} | {"": UNLABELLED}
    return names, np.array([places.get(cell.strip(), UNLABELLED - 1) for cell in column.cells], np.int8)


def _in_class_order(values: set[str]) -> list[str]:
    """Ascending; but the later of two classes is C1, so that weights agree in sign with R's."""
    if any(math.isnan(number_or_nan(value)) for value in values):
        names = sorted(values, key=lambda name: (name.casefold(), name))
    else:
        names = sorted(values, key=lambda name: (float(name), name))
    keeps_order = [name.casefold() for name in names] in (["1", "2"], ["c1", "c2"])
    return names[::-1] if len(names) == 2 and not keeps_order else names
