"""A table of text cells, kept compactly so that other columns can be chosen later."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.labels import key_of, tidy
from lrviz.data.numbers import Decimal, is_missing, is_number, readings, unit_of
from lrviz.limits import MAX_CLASSES, InputError
from lrviz.slices import Job
from lrviz.wording import listed

_JOINT = "\0"
_SAMPLE = 300
_ROW_NUMBER_NAME = re.compile(r"(.*[ _])?(id|no\.?|nr\.?|index|row|number|#)|unnamed: 0|[学编序]号")
# A cell that reads as a number with either mark, such as 1,234 or 1.234, and one that has no mark at all.
_UNDECIDED = re.compile(r"(?:(?<=\0)|^)\s*[-+]?(?:[1-9]\d{0,2}[.,]\d{3}|\d*)\s*(?:\0|$)")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    chunks: list[str]
    """The cells of a few thousand rows each, joined: a string a cell would take ten times the room."""

    def cells(self) -> Iterator[list[str]]:
        return (chunk.split(_JOINT) for chunk in self.chunks)

    @cached_property
    def head(self) -> list[str]:
        return next(self.cells())

    @property
    def last(self) -> str:
        return self.chunks[-1].rpartition(_JOINT)[2]

    @cached_property
    def _sample(self) -> list[str]:
        for cells in self.cells():
            if filled := [cell for cell in cells if not is_missing(cell)]:
                return filled[:: 1 + len(filled) // _SAMPLE]
        return []

    @cached_property
    def _unit(self) -> re.Pattern[str] | None:
        """Matches the unit that most cells end in, as in 39.1 mm. A cell in another unit stays unreadable."""
        units = Counter(filter(None, map(unit_of, self._sample)))
        for unit, count in units.most_common(1):
            if 2 * count > len(self._sample):
                return re.compile(rf"(?<=\d)\s*{re.escape(unit)}\s*(?=\0|$)")
        return None

    def bare(self, cells: str) -> str:
        return self._unit.sub("", cells) if self._unit else cells

    @cached_property
    def is_numeric(self) -> bool:
        return 2 * sum(is_number(self.bare(cell)) for cell in self._sample) > len(self._sample)

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it holds row numbers: 0 or 1 and upwards, or distinct whole numbers under such a name."""
        numbers = np.array([min(ways.values()) for ways in map(readings, self.head[:_SAMPLE]) if ways])
        steps = np.diff(numbers, prepend=0)
        if _ROW_NUMBER_NAME.fullmatch(self.name.casefold()):
            return bool(len(set(numbers)) == len(numbers) and (numbers == numbers.round()).all())
        return bool(len(steps) and steps[0] in (0, 1) and (steps[1:] == 1).all())

    @cached_property
    def label_count(self) -> int:
        """How many classes it would make; any number past the limit stands for many."""
        seen: set[str] = set()
        for cells in self.cells():
            seen.update(cells)
            if len(seen) > 20 * MAX_CLASSES:
                return len(seen)
        return len({key_of(cell) for cell in seen} - {"", key_of(self.name)})

    @cached_property
    def decimals(self) -> set[Decimal]:
        """The decimal marks that the first telling cells prove."""
        for chunk in map(self.bare, self.chunks):
            if "." in chunk or "," in chunk:
                telling = [
                    cell for cell in _UNDECIDED.sub("", chunk).split(_JOINT) if "." in cell or "," in cell
                ]
                read = map(readings, telling[:: 1 + len(telling) // _SAMPLE])
                if marks := {mark for ways in read if len(ways) == 1 for mark in ways}:
                    return marks
        return set()


@dataclass(frozen=True)
class Source:
    """The bytes of a file or a paste, and how they are read."""

    name: str
    data: bytes
    encoding: str | None = None
    sheet: str | None = None


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    rows: Ints
    """Each row's number in the file, for messages."""
    source: Source | None = None
    encoding: str | None = None
    """The one that was used; None for a workbook."""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    notes: tuple[str, ...] = ()
    semicolons: bool = False
    """Whether semicolons part its cells, as they do where a point groups thousands."""

    def with_empty_column(self, name: str) -> "Table":
        chunks = [_JOINT * chunk.count(_JOINT) for chunk in self.columns[0].chunks]
        return replace(self, columns=(*self.columns, Column(name, chunks)))

    def column(self, key: str) -> Column:
        key = tidy(key)
        for column in sorted(self.columns, key=lambda column: column.name != key):
            if key_of(column.name) == key_of(key):
                return column
        if key.isdecimal() and 1 <= int(key) <= len(self.columns):
            return self.columns[int(key) - 1]
        names = listed([column.name for column in self.columns])
        raise InputError(f"There is no column “{key}”; the columns are {names}.")

    def numbers(self, column: Column, chosen: Decimal | None) -> Job[Floats]:
        """NaN where a cell holds no number. A cell such as 1,234 follows its column, else the table."""
        marks = {chosen} if chosen else column.decimals
        marks = marks or {mark for other in self.columns if other.is_numeric for mark in other.decimals}
        parts: list[Floats] = []
        for chunk in map(column.bare, column.chunks):
            parts.append(self._parse(column, chunk, marks, sum(map(len, parts))))
            yield len(parts) / len(column.chunks)
        values = np.concatenate(parts)
        values[np.isinf(values)] = np.nan
        return values

    def _parse(self, column: Column, chunk: str, marks: set[Decimal], first: int) -> Floats:
        mark = next(iter(marks)) if len(marks) == 1 else None
        plain = chunk.replace(",", ".") if mark == "comma" else chunk
        # Python's own reading is right wherever it succeeds, unless a point may be grouping thousands.
        doubted = "comma" in column.decimals | marks or (self.semicolons and not marks)
        trusted = "_" not in chunk and not (doubted and "." in chunk and mark != "point")
        quick = plain.split(_JOINT)
        if trusted:
            try:
                return np.fromiter(map(float, quick), float, len(quick))
            except ValueError:
                pass
        values = []
        for index, cell in enumerate(chunk.split(_JOINT)):
            try:
                values.append(float(quick[index] if trusted else ""))
            except ValueError:
                ways = readings(cell)
                if mark is None and len(set(ways.values())) > 1:
                    raise InputError(
                        f"In row {self.rows[first + index]:,}, “{cell.strip()}” under “{column.name}” "
                        f"could be {ways['point']:g} or {ways['comma']:g}: "
                        "say which decimal mark the file uses (--decimal)."
                    ) from None
                values.append(ways[mark] if mark in ways else next(iter(ways.values()), math.nan))
        return np.array(values)


class TableBuilder:
    def __init__(self, header: Sequence[str]) -> None:
        names = [tidy(name) or f"column {number}" for number, name in enumerate(header, 1)]
        names = [f"{name} ({at + 1})" if name in names[:at] else name for at, name in enumerate(names)]
        self.columns = tuple(Column(name, []) for name in names)
        self.rows: list[Ints] = []

    def add(self, rows: Sequence[Sequence[str]], numbers: Sequence[int]) -> None:
        """Rows of the header's width, with their numbers in the file."""
        if rows:
            for column, cells in zip(self.columns, zip(*rows, strict=True), strict=True):
                column.chunks.append(_JOINT.join(cells))
            self.rows.append(np.array(numbers, np.int32))

    def table(self) -> Table:
        return Table(self.columns, np.concatenate(self.rows))
