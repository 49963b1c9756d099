"""The choice of columns and classes that turns a table into points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lrviz.arrays import Bools, Floats, Ints
from lrviz.data.labels import UNWANTED, Classes, classes_of
from lrviz.data.numbers import Decimal
from lrviz.data.points import PointSet
from lrviz.data.table import Column, Table
from lrviz.limits import MAX_CLASSES, MAX_NUMBER, InputError
from lrviz.slices import Job, between
from lrviz.wording import counted, listed

LABEL_NAMES = ("class", "label", "species", "target", "category", "outcome", "group")
_PROBABILITY = re.compile(r"(?:P|score)\((.+)\)")


@dataclass(frozen=True)
class Selection:
    """Columns by name or by number from 1, and the classes to keep. What is None is guessed."""

    x: str | None = None
    y: str | None = None
    label: str | None = None
    classes: tuple[str, ...] | None = None
    decimal: Decimal | None = None
    match_case: bool = False
    needs_labels: bool = True
    """Whether a table without a class column is refused, and not taken as unlabelled points."""


@dataclass(frozen=True)
class Extract:
    points: PointSet
    table: Table
    selection: Selection
    label: str
    available: tuple[str, ...]
    """The classes in the label column, kept or not."""
    skipped: int
    """Rows left out for a missing or unreadable number."""
    notes: tuple[str, ...]


def chosen_columns(table: Table, selection: Selection) -> tuple[Column, Column | None, Column]:
    """x₁, x₂ and the class."""
    x, y, label = (
        None if key is None else table.column(key) for key in (selection.x, selection.y, selection.label)
    )
    label = label or _guess_label([column for column in table.columns if column not in (x, y)])
    if x is None:
        x, *others = _guess_axes([column for column in table.columns if column not in (label, y)])
        y = y or next(iter(others), None)
    return x, y, label


def _guess_label(free: list[Column]) -> Column:
    for name in LABEL_NAMES:
        named = [column for column in free if column.name.casefold() == name]
        if named and not (named[-1].is_numeric and named[-1].label_count > MAX_CLASSES):
            return named[-1]
    for least in (2, 1):  # a table of one class opens too, and the window asks for a second
        for column in reversed(free):
            if least <= column.label_count <= MAX_CLASSES:
                return column
    raise InputError(f"No column looks like a class: one must hold 2 to {MAX_CLASSES} different values.")


def _guess_axes(free: list[Column]) -> list[Column]:
    numeric = [column for column in free if column.is_numeric and not _PROBABILITY.fullmatch(column.name)]
    if not numeric:
        raise InputError("The table has no column of numbers beside its classes.")
    measured = [column for column in numeric if not column.counts_rows]
    return measured if len(measured) >= 2 else numeric


def extract(table: Table, selection: Selection) -> Job[Extract]:
    if not (selection.needs_labels or any(1 <= c.label_count <= MAX_CLASSES for c in table.columns)):
        table = table.with_empty_column(LABEL_NAMES[0])
    x, y, label = chosen_columns(table, selection)
    coordinates = np.zeros((2, len(table.rows)))
    for axis, column in enumerate(filter(None, (x, y))):
        coordinates[axis] = yield from between(
            axis / 3, (axis + 1) / 3, table.numbers(column, selection.decimal)
        )
        _check(coordinates[axis], column, table)
    usable = ~np.isnan(coordinates[0] + coordinates[1])
    classes, labels = yield from between(2 / 3, 1, _classify(table, label, usable, selection))
    wanted = labels != UNWANTED
    kept, skipped = usable & wanted, table.rows[wanted & ~usable]
    if not kept.any():
        raise InputError(f"No row has a number under both “{x.name}” and “{(y or x).name}”.")
    points = PointSet.of(coordinates[:, kept], labels[kept], classes.names, (x.name, y.name if y else ""))
    notes = [*table.notes, *classes.notes]
    if len(skipped):
        notes.insert(0, skipped_note(len(skipped), skipped[:4].tolist()))
    return Extract(points, table, selection, label.name, classes.available, len(skipped), tuple(notes))


def skipped_note(count: int, rows: Sequence[int] = ()) -> str:
    note = f"{counted(count, 'row')} without a usable number {'was' if count == 1 else 'were'} left out"
    if not rows:
        return note + "."
    if count > len(rows):
        return f"{note}, beginning with row {rows[0]}."
    return f"{note}: {'row' if count == 1 else 'rows'} {listed([*map(str, rows)])}."


def _check(values: Floats, column: Column, table: Table) -> None:
    if np.isnan(values).all():
        raise InputError(f"The column “{column.name}” holds no numbers.")
    too_large = table.rows[np.abs(values) > MAX_NUMBER]
    if len(too_large):
        raise InputError(
            f"In row {too_large[0]:,}, the number under “{column.name}” is past the limit of 1e50."
        )


def _classify(table: Table, column: Column, usable: Bools, selection: Selection) -> Job[tuple[Classes, Ints]]:
    codes: dict[str, int] = {}
    parts = []
    for cells in column.cells():
        for cell in dict.fromkeys(cells):
            codes.setdefault(cell, len(codes))
        if len(codes) > 100 * MAX_CLASSES:
            raise InputError(
                f"The column “{column.name}” has far more classes than the limit of {MAX_CLASSES}."
            )
        parts.append(np.fromiter(map(codes.__getitem__, cells), np.intp, len(cells)))
        yield len(parts) / len(column.chunks)
    coded = np.concatenate(parts)
    # Only usable rows make classes, so that a footnote or a repeated header does not.
    counts = {
        cell: n for cell, n in zip(codes, np.bincount(coded[usable], minlength=len(codes)), strict=True) if n
    }
    # Points that lrviz has exported name their classes in order, in the columns of probabilities.
    order = [match[1] for other in table.columns if (match := _PROBABILITY.fullmatch(other.name))]
    where = f"The column “{column.name}”"
    classes = classes_of(counts, where, selection.classes, order, match_case=selection.match_case)
    # A row that is unusable anyway counts as skipped, unless it is of a class that was not asked for.
    other = UNWANTED if selection.classes else 0
    return classes, np.array([classes.places.get(cell, other) for cell in codes], np.int8)[coded]
