"""From text to rows of cells: which separator it uses, or where its aligned columns part."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from lrviz.data.numbers import is_number

Row = list[str]
Splitter = Callable[[Iterable[str]], Iterator[Row]]

_SAMPLE_LINES = 200
_LEAST_SAMPLE_LINES = 8
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_CELLS = 60  # of a row
_SEPARATORS = "\t;|,"  # the less often one occurs inside a cell, the earlier it is believed
_DIGIT = re.compile(r"\d")
_DECLARED = re.compile(r'\ufeff?"?sep=(.)"?\s*')


class Text(NamedTuple):
    rows: Iterator[Row]
    """A row for each record, blank ones too, so that counting them gives a spreadsheet's row numbers."""
    share_read: Callable[[], float]
    by_spaces: bool
    """Whether cells are parted by runs of spaces, so that an empty cell cannot be told from a short row."""
    by_semicolons: bool


def rows_of(text: str) -> Text:
    stream = io.StringIO(text, newline="")
    lines = first_lines(stream)
    stream.seek(0)
    if lines and (declared := _DECLARED.fullmatch(lines[0])):
        split = _separated(declared[1])
        stream.readline()
    else:
        split = _splitter(lines)
    return Text(
        split(stream), lambda: stream.tell() / max(1, len(text)), split is _spaced, split is _separated(";")
    )


def first_lines(lines: Iterable[str]) -> list[str]:
    """A sample that shows the format, without blank lines and comments."""
    sample = []
    size = 0
    for line in lines:
        if line.strip() and not is_comment(line):
            sample.append(line)
            size += len(line)
        if len(sample) == _SAMPLE_LINES or (len(sample) >= _LEAST_SAMPLE_LINES and size > _SAMPLE_CHARACTERS):
            break
    return sample


def _words(line: str) -> Row:
    return line.split(maxsplit=_SAMPLE_CELLS)[:_SAMPLE_CELLS]


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


@cache
def _separated(separator: str) -> Splitter:
    return lambda lines: csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _spaced(lines: Iterable[str]) -> Iterator[Row]:
    for line in lines:
        if '"' in line:
            yield [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', line)]
        else:
            yield line.split()


def _fit(split: Splitter, lines: list[str]) -> float:
    """The share of number cells in the usual row, if most lines with digits are such rows; else 0."""
    try:
        rows = [row[:_SAMPLE_CELLS] for row in split(lines) if any(map(_DIGIT.search, row))]
    except csv.Error:
        return 0
    wide = [row for row in rows if len(row) > 1 and any(map(is_number, row))]
    if 2 * len(wide) <= len(rows):
        return 0
    return sum(sum(map(is_number, row)) / len(row) for row in wide) / len(rows)


def _even(split: Splitter, lines: list[str]) -> bool:
    try:
        return len({len(row) for row in split(lines)}) == 1
    except csv.Error:
        return False


def _splitter(lines: list[str]) -> Splitter:
    spaced = _fit(_spaced, lines)
    body = [line for line in lines if sum(map(is_number, _words(line))) > 1] or lines[len(lines) // 2 :]
    for separator in _SEPARATORS:
        split = _separated(separator)
        fit = _fit(split, lines)
        uneven = separator == "\t" and fit and not _even(split, body)
        if uneven and _even(_spaced, body):
            return _spaced  # tabs are lining columns up, several at a time
        # Aligned columns with decimal commas can be split at the commas too, but into fewer numbers.
        # A header of the same width settles it, also where numbers carry units.
        headed = (
            _even(split, lines) and len(next(split(lines))) > 1 and not any(map(is_number, _words(lines[0])))
        )
        if (fit and (separator != "," or fit >= spaced)) or (headed and not fit and spaced < 0.5):
            return split
    return (_aligned(lines) or _spaced) if spaced else _separated(max(",;\t", key="".join(lines).count))


def _aligned(lines: list[str]) -> Splitter | None:
    """Cut at fixed positions, where splitting at spaces fails because cells are empty or hold spaces."""
    lines = [line.expandtabs().rstrip() for line in lines]
    if sum(map(len, lines)) > 2 * _SAMPLE_CHARACTERS:  # nobody aligns so wide a table
        return None
    counts = [sum(map(is_number, line.split())) for line in lines]
    usual = mode(counts[len(counts) // 2 :])
    first = next((index for index, count in enumerate(counts) if count and 2 * count >= usual), None)
    if first is None:
        return None
    body = [line for line, count in zip(lines[first:], counts[first:], strict=True) if count]
    above = [line for line in lines[:first] if re.search(r"\w\S*\s\s+\S", line)]
    if _even(_spaced, above + body):
        return None
    wanted = [min(usual, count) - 1 for count in counts[first:] if count]
    for sample in (above + body, body):
        used = "".join(
            " " if all(line[at : at + 1] in " " for line in sample) else "x"
            for at in range(max(map(len, sample)))
        )
        gaps = [gap.span() for gap in re.finditer(r"(?<=x) +(?=x)", used)]
        cuts = [0, *((start + end) // 2 for start, end in gaps), None]
        split = _cut_at(cuts)
        if gaps and all(
            sum(map(is_number, row)) >= least for row, least in zip(split(body), wanted, strict=True)
        ):
            return split
    return None


def _cut_at(cuts: list[int | None]) -> Splitter:
    def split(lines: Iterable[str]) -> Iterator[Row]:
        for line in map(str.expandtabs, lines):
            fits = not is_comment(line) and not any(
                len(line[cut - 1 : cut + 1].strip()) == 2 for cut in cuts if cut
            )
            yield [line[start:end].strip() for start, end in pairwise(cuts)] if fits else line.split()

    return split
