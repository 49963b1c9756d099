"""The tables that slides name."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from lrviz.data.extract import extract
from lrviz.data.guesses import PROBABILITY
from lrviz.data.labels import LABEL_NAMES
from lrviz.data.numbers import readings
from lrviz.data.selection import COUNT_ROLES, Selection
from lrviz.data.table import Column, Table
from lrviz.files.sources import open_table, table_at
from lrviz.language import tr
from lrviz.limits import MAX_CLASSES, InputError
from lrviz.scene.scene import Dataset
from lrviz.scene.sources import from_table
from lrviz.slices import completed

_ROW_NUMBER_NAME = re.compile(r"(.*[ _])?(id|no\.?|nr\.?|index|row|number|#)|unnamed: 0|[学编序]号")


def slide_table(path: Path, selection: Selection, label_file: Path | None, encoding: str | None) -> Dataset:
    if label_file or selection.given.keys() & COUNT_ROLES:
        return completed(open_table(path, selection, encoding, label_file=label_file))
    table = completed(table_at(path, encoding))
    if table.label is None:
        selection = _as_format_1(table, selection)
    return from_table(completed(extract(table, selection)), path.name)


def _as_format_1(table: Table, selection: Selection) -> Selection:
    """The columns that lesson format 1 guesses. A slide's words rest on them, so this never changes."""
    x, y, label = (key and table.column(key) for key in (selection.x, selection.y, selection.label))
    label = label or _label([column for column in table.columns if column not in (x, y)])
    if not x:
        x, *others = _axes([column for column in table.columns if column not in (label, y)])
        y = y or next(iter(others), None)
    return replace(selection, x=x.name, y=y.name if y else None, label=label.name)


def _label(free: list[Column]) -> Column:
    for name in LABEL_NAMES:
        named = [column for column in free if column.name.casefold() == name]
        if named and not (named[-1].is_numeric and named[-1].label_count > MAX_CLASSES):
            return named[-1]
    for least in (2, 1):
        for column in reversed(free):
            if least <= column.label_count <= MAX_CLASSES:
                return column
    # Translators: “label” is a key of the lesson file, and stays as it is.
    raise InputError(tr("No column looks like a class: name one with the key label."))


def _axes(free: list[Column]) -> list[Column]:
    numeric = [column for column in free if column.is_numeric and not PROBABILITY.fullmatch(column.name)]
    if not numeric:
        raise InputError(tr("The table has no column of numbers beside its classes."))
    measured = [column for column in numeric if not _counts_rows(column)]
    return measured if len(measured) >= 2 else numeric


def _counts_rows(column: Column) -> bool:
    numbers = np.array([min(ways.values()) for ways in map(readings, column.head) if ways])
    steps = np.diff(numbers, prepend=0)
    if _ROW_NUMBER_NAME.fullmatch(column.name.casefold()):
        return bool(len(set(numbers)) == len(numbers) and (numbers == numbers.round()).all())
    return bool(len(steps) and steps[0] in (0, 1) and (steps[1:] == 1).all())
