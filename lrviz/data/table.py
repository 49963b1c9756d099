"""A table of text cells, kept compactly so that other columns can be chosen later."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.labels import key_of, tidy
from lrviz.data.numbers import Decimal, is_missing, is_number, readings, unit_of
from lrviz.data.points import Words
from lrviz.data.words import two_words
from lrviz.language import tr
from lrviz.limits import MAX_CLASSES, MAX_COLUMNS, TWO_PREDICTORS, InputError
from lrviz.slices import Job
from lrviz.wording import listed

JOINT = "\0"
CHUNK_ROWS = 2000
CHUNK_CELLS = 200_000
_SAMPLE = 300
# A cell that reads as a number with either mark, such as 1,234 or 1.234, and one that has no mark at all.
_UNDECIDED = re.compile(r"(?:(?<=\0)|^)\s*[-+]?(?:[1-9]\d{0,2}[.,]\d{3}|\d*)\s*(?:\0|$)")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    chunks: Sequence[str]
    """The cells of many rows each, joined: a string a cell would take ten times the room."""
    named: bool = True
    """Whether the file gives it its name."""
    unheaded: bool = False
    """Whether it is the first column, and the header names only the others."""

    def cells(self) -> Iterator[list[str]]:
        return (chunk.split(JOINT) for chunk in self.chunks)

    @cached_property
    def head(self) -> list[str]:
        return [*islice(chain.from_iterable(self.cells()), _SAMPLE)]

    @property
    def last(self) -> str:
        return self.chunks[-1].rpartition(JOINT)[2]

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
    def first_numbers(self) -> Floats:
        """Those in its head, each read in the smallest way."""
        return np.array([min(ways.values()) for cell in self.head if (ways := readings(self.bare(cell)))])

    @cached_property
    def is_constant(self) -> bool:
        seen: set[str] = set()
        for cells in self.cells():
            seen.update(cell.strip() for cell in set(cells) if not is_missing(cell))
            if len(seen) > 1:
                return False
        return True

    @cached_property
    def label_count(self) -> int:
        """How many classes it would make; any number past the limit stands for many."""
        no_class = {"", key_of(self.name)}
        keys = set()
        for cells in self.cells():
            for key in map(key_of, set(cells)):
                if key not in no_class:
                    keys.add(key)
                if len(keys) > MAX_CLASSES:
                    return len(keys)
        return len(keys)

    @cached_property
    def words(self) -> Words:
        """If it holds just two."""
        if self.is_numeric:
            return None
        return two_words((cell for cells in self.cells() for cell in dict.fromkeys(cells)), self.name)

    @cached_property
    def filled(self) -> int:
        """How many cells are not empty."""
        return sum(len(cells) - cells.count("") for cells in self.cells())

    def holds(self, labels: Sequence[str]) -> Job[bool]:
        lacking = {*map(key_of, labels)}
        for cells in self.cells():
            lacking -= {*map(key_of, set(cells))}
            if not lacking:
                break
            yield 0.0
        return not lacking

    @cached_property
    def decimals(self) -> set[Decimal]:
        """The decimal marks that the first telling cells prove."""
        for chunk in map(self.bare, self.chunks):
            if "." in chunk or "," in chunk:
                telling = [
                    cell for cell in _UNDECIDED.sub("", chunk).split(JOINT) if "." in cell or "," in cell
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
    decimal: Decimal | None = None
    """The mark, where the file's format settles it."""
    label: Column | None = None
    """The class column, where the file's format or a second file settles it."""
    label_source: Source | None = None
    public: bool = False
    """Whether it is a built-in one."""

    def with_labels(self, name: str, cells: Sequence[str]) -> "Table":
        chunks = [JOINT.join(cells[start : start + CHUNK_ROWS]) for start in range(0, len(cells), CHUNK_ROWS)]
        taken = any(column.name == name for column in self.columns)
        label = Column(f"{name} ({len(self.columns) + 1})" if taken else name, chunks)
        return replace(self, columns=(*self.columns, label), label=label)

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, key: str) -> Column:
        key = tidy(key)
        if key in self._by_name:
            return self._by_name[key]
        folded = key_of(key)
        for column in self.columns:
            if key_of(column.name) == folded:
                return column
        if key.isdecimal() and 1 <= int(key) <= len(self.columns):
            return self.columns[int(key) - 1]
        parts = [key_of(part) for part in re.split(r"[,+ ]+", key)]
        if len(parts) > 2 and {*parts} <= {key_of(column.name) for column in self.columns}:
            raise InputError(TWO_PREDICTORS)
        names = listed([column.name for column in self.columns])
        raise InputError(
            tr("There is no column “{name}”; the columns are {columns}.", name=key, columns=names)
        )

    def numbers(self, column: Column, chosen: Decimal | None) -> Job[Floats]:
        """NaN where a cell holds no number. A cell such as 1,234 follows its column, else the table."""
        chosen = self.decimal or chosen
        marks = {chosen} if chosen else column.decimals
        if not marks and any("." in chunk or "," in chunk for chunk in column.chunks):
            marks = set()
            for other in self.columns:
                marks |= other.decimals if other.is_numeric else set()
                yield 0.0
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
        quick = plain.split(JOINT)
        if trusted:
            try:
                return np.fromiter(map(float, quick), float, len(quick))
            except ValueError:
                pass
        values = []
        for index, cell in enumerate(chunk.split(JOINT)):
            try:
                values.append(float(quick[index] if trusted else ""))
            except ValueError:
                ways = readings(cell)
                if mark is None and len(set(ways.values())) > 1:
                    raise InputError(
                        tr(
                            "In row {row:,}, “{cell}” under “{name}” could be {first:g} or {second:g}: "
                            "say which decimal mark the file uses (--decimal).",
                            row=self.rows[first + index],
                            cell=cell.strip(),
                            name=column.name,
                            first=ways["point"],
                            second=ways["comma"],
                        )
                    ) from None
                values.append(ways[mark] if mark in ways else next(iter(ways.values()), math.nan))
        return np.array(values)


def check_width(width: int) -> None:
    if width > MAX_COLUMNS:
        raise InputError(
            tr(
                "The table has {count:,} columns, more than the limit of {limit:,}.",
                count=width,
                limit=MAX_COLUMNS,
            )
        )


def distinct_names(header: Sequence[str]) -> list[str]:
    check_width(len(header))
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = tidy(cell) or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return [*names]


class TableBuilder:
    def __init__(self, header: Sequence[str]) -> None:
        self._names = distinct_names(header)
        self._named = [bool(cell.strip()) for cell in header]
        self._chunks: list[list[str]] = [[] for _ in header]
        self._rows: list[Ints] = []

    def add(self, rows: Sequence[Sequence[str]], numbers: Sequence[int]) -> None:
        """Rows of the header's width, with their numbers in the file."""
        if rows:
            for chunks, cells in zip(self._chunks, zip(*rows, strict=True), strict=True):
                chunks.append(JOINT.join(cells))
            self._rows.append(np.array(numbers, np.int32))

    def table(self) -> Table:
        first, *others = map(Column, self._names, self._chunks, self._named)
        first = replace(first, unheaded=not first.named and any(self._named))
        return Table((first, *others), np.concatenate(self._rows))
