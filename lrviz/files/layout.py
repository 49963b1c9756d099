"""Finding the table among rows: its header, what stands above it, and what is not data."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from statistics import mode

from lrviz.data.labels import LABEL_NAMES, key_of
from lrviz.data.numbers import is_missing, is_number, is_quantity
from lrviz.data.points import check_count
from lrviz.data.table import CHUNK_CELLS, CHUNK_ROWS, Table, TableBuilder, check_width
from lrviz.data.words import two_words
from lrviz.files.text_rows import Row, is_comment
from lrviz.language import tr, tr_n
from lrviz.limits import MAX_CLASSES, InputError
from lrviz.slices import Job

_HEAD_ROWS = 1000
_LEAST_HEAD_ROWS = 20
_EDGE = 30  # of a wide table, this many columns at each side show the layout
_SAMPLE_ROWS = 100
_DECORATION = re.compile(r"\[.*\]|\(.*\)|[-=_:+|\s]*")  # a unit in brackets, or a ruled line
_RULE = re.compile(r"[-=_:+|\s]*[-=_]{3}[-=_:+|\s]*|```\w*\s*")
_SUMMARIES = {
    "total",
    "totals",
    "grand total",
    "sum",
    "mean",
    "average",
    "median",
    "sd",
    "std",
    "min",
    "max",
    "count",
}


def _filled(row: Row) -> int:
    return len(row) - [*map(str.strip, row)].count("")


def length_of(row: Row) -> int:
    return next((length for length in range(len(row), 0, -1) if row[length - 1].strip()), 0)


def _positions(width: int) -> list[int]:
    return [*range(min(width, _EDGE)), *range(max(_EDGE, width - _EDGE), width)]


def _edges(row: Row) -> Row:
    return row if len(row) <= 2 * _EDGE else row[:_EDGE] + row[-_EDGE:]


def _names_a_class(cells: Iterable[str]) -> bool:
    return any(key_of(cell) in LABEL_NAMES for cell in cells)


def _head(rows: Iterator[Row]) -> Job[list[Row]]:
    head = []
    cells = 0
    for row in rows:
        check_width(length_of(row))
        head.append(row)
        cells += len(row)
        if len(head) == _HEAD_ROWS or (len(head) >= _LEAST_HEAD_ROWS and cells > CHUNK_CELLS):
            break
        if len(row) > 2 * _EDGE:
            yield 0.0
    return head


def is_remark(row: Row) -> bool:
    """A blank row, a ruled line or a comment; but not a row whose first cell is #N/A or #7."""
    line = " ".join(row)
    if is_comment(line):
        return not (re.fullmatch(r"#(\d+|[A-Z/0]+[!?]?)", row[0].strip()) and any(map(is_number, row)))
    return not line.strip() or bool(_RULE.fullmatch(line))


def table_from(
    rows: Iterator[Row],
    share_read: Callable[[], float],
    row_numbers: Sequence[int] = range(1, sys.maxsize),
    *,
    by_spaces: bool = False,
    grid: bool = False,
) -> Job[Table]:
    """In a `grid`, as a sheet is, a cell to the right of the table is no sign of a misplaced separator."""
    head = yield from _head(rows)
    header, first = yield from _header(head, by_spaces)
    yield 0.0
    builder = TableBuilder(header)
    width = len(header)
    chunk_rows = min(CHUNK_ROWS, CHUNK_CELLS // width)
    rows = chain(head[first:], rows)
    count = 0
    notes = []
    if grid:
        rows = (row[:width] for row in rows)
    if any(map(is_number, _edges(header))):
        notes.append(tr("The first row was taken for the column names, although it holds numbers."))
    chunk = list(islice(rows, chunk_rows))
    while chunk:
        following = list(islice(rows, chunk_rows))
        numbers = row_numbers[first : first + len(chunk)]
        first += len(chunk)
        starts = {row[0].lstrip()[:1] for row in chunk} if set(map(len, chunk)) == {width} else {""}
        if not following or not starts.isdisjoint(("", "#")) or "---" in "".join(chunk[0]):
            kept = [
                (n, _fitted(row, n, width, by_spaces))
                for n, row in zip(numbers, chunk, strict=True)
                if not is_remark(row)
            ]
            while not following and len(kept) > 1 and _is_summary(kept[-1][1], [row for _, row in kept[:-1]]):
                notes.append(tr("Row {row:,} looks like a total, and was left out.", row=kept.pop()[0]))
            numbers = [n for n, _ in kept]
            chunk = [row for _, row in kept]
        count += len(chunk)
        check_count(count)
        builder.add(chunk, numbers)
        chunk = following
        yield share_read()
    if not count:
        raise InputError(tr("The table has no rows of data."))
    return replace(builder.table(), notes=tuple(notes))


def _is_summary(row: Row, above: list[Row]) -> bool:
    words = {key_of(cell).rstrip(":") for cell in _edges(row)} & _SUMMARIES
    return bool(words) and not any(key_of(cell) in words for other in above for cell in _edges(other))


def _fitted(row: Row, number: int, width: int, by_spaces: bool) -> Row:
    if length_of(row) <= width and not (by_spaces and len(row) < width):
        return (row + [""] * width)[:width]
    if 2 * sum(map(is_number, row)) < min(width, len(row)) and not any(map(is_number, row[:2])):
        return [""] * width  # a footnote, which is counted among the rows without a number
    cells = tr_n("{count} cell", "{count} cells", length_of(row))
    columns = tr_n("{count} column", "{count} columns", width)
    if len(row) < width:
        raise InputError(
            tr(
                "Row {row:,} has {cells} where the table has {columns}, "
                "so it is not clear which value is missing.",
                row=number,
                cells=cells,
                columns=columns,
            )
        )
    raise InputError(
        tr(
            "Row {row:,} has {cells} where the table has {columns}, "
            "perhaps because a number or a name holds the separator and is not in quotes.",
            row=number,
            cells=cells,
            columns=columns,
        )
    )


def _header(head: list[Row], by_spaces: bool) -> Job[tuple[Row, int]]:
    """The column names, and the index of the first row of data."""
    live = [index for index, row in enumerate(head) if not is_remark(row)]
    numbered = [index for index in live if any(map(is_quantity, _edges(head[index])))]
    yield 0.0
    if not numbered:
        return _header_over_words(head, live)
    sample = [head[index] for index in numbered[min(len(numbered) // 2, _SAMPLE_ROWS) :][:_SAMPLE_ROWS]]
    width = mode(map(len if by_spaces else length_of, sample))
    numeric = [
        position
        for position in _positions(width)
        if 2 * sum(is_quantity(row[position]) for row in sample if position < len(row)) >= len(sample)
    ]
    top = [head[index] for index in numbered[:_SAMPLE_ROWS]]
    usual = mode(map(_filled, sample))
    labels = {
        (at, row[at])
        for row in sample
        for at in _positions(len(row))
        if at not in numeric and row[at].strip()
    }
    yield 0.0

    def is_data(row: Row) -> bool:
        cells = [row[position] for position in numeric if position < len(row)]
        numbers = sum(map(is_quantity, cells))
        words = sum(not is_quantity(cell) and not is_missing(cell) for cell in cells)
        whole = len(row) == width if by_spaces else 2 * _filled(row) > usual
        numbers += bool(numbers and labels & {*enumerate(row)})
        return whole and numbers > words and not _names_columns(row, top)

    first = next((index for index in numbered if is_data(head[index])), numbered[0])
    yield 0.0
    above = [index for index in live if index < first and not all(map(_DECORATION.fullmatch, head[index]))]
    # R leaves the row names without a heading, and so does a spreadsheet's corner cell.
    full = [
        index for index in above if max(2, usual - 1) <= _filled(head[index]) or _filled(head[index]) == usual
    ]
    full = [index for index in full if not by_spaces or len(head[index]) <= width]
    if not full:
        names = _commented_names(head[:first], width, by_spaces) or [""] * max(map(length_of, sample))
        return names, first
    # Of the last block of rows above the data, the header is the first that is as full as any.
    blanks = [index for index in range(full[-1]) if not _filled(head[index])]
    block = [index for index in full if index > max(blanks, default=-1)]
    labelled = [index for index in block if _names_a_class(_edges(head[index]))]
    position = max(labelled or block, key=lambda index: _filled(head[index][1:]))
    names = head[position][: max(width, length_of(head[position]))]
    if len(names) == width - 1 and len({row[0] for row in sample}) == len(sample) and "." not in sample[0][0]:
        rising = (
            all(row[0].isdecimal() for row in sample)
            and sorted(sample, key=lambda row: int(row[0])) == sample
        )
        names = ["", *names] if rising or 0 not in numeric else names
    # Rows under the header that have no number are units, unless they hold a label as the data do.
    data = [
        i
        for i in live
        if position < i < first and (labels & {*enumerate(head[i])} or any(map(is_quantity, head[i][:1])))
    ]
    return names, min(data, default=first)


def _header_over_words(head: list[Row], live: list[int]) -> tuple[Row, int]:
    """A table without a number can still have a predictor of two words, such as yes and no."""
    if len(live) < 2:
        raise InputError(tr("The table has no rows of data."))
    width = mode(length_of(head[index]) for index in live)
    first, *others = (index for index in live if length_of(head[index]) == width)
    columns = [{key_of(head[index][at]) for index in others} for at in _positions(width)]
    if width < 2 or len(others) < 3 or not any(map(two_words, columns)):
        raise InputError(tr("The table has no column of numbers."))
    recurs = all(
        key_of(head[first][at]) in cells for at, cells in zip(_positions(width), columns, strict=True)
    )
    return ([""] * width, first) if recurs else (head[first][:width], first + 1)


def _names_columns(row: Row, rows: list[Row]) -> bool:
    """Whether a row with numbers is a header after all: 2019, 2020, result; or pandas's 0, 1, 2."""
    if row is not rows[0]:
        return False
    below = [[other[at] for other in rows[1:] if at < len(other)] for at in _positions(len(row))]
    own = [(cell, others) for cell, others in zip(_edges(row), below, strict=True) if cell not in others]
    whole = [int(cell) for cell in row if cell.strip().isdecimal() and len(cell) < 9]
    counting = len(whole) > 1 and whole == [*range(whole[0], whole[0] + len(whole))]
    # Taken as data, it would be the only point of a class of its own.
    lonely = any(
        cell.strip() and 1 < len(set(others)) < min(len(others), MAX_CLASSES + 1) for cell, others in own[-1:]
    )
    return (counting and lonely and own[-1][0] is row[-1]) or _names_a_class(cell for cell, _ in own)


def _commented_names(rows: list[Row], width: int, by_spaces: bool) -> Row | None:
    """Names from the comments: a line with a word for each column, or a numbered line for each."""
    comments = [row for row in rows if is_comment(" ".join(row))]
    listed = dict(
        re.findall(r"^#\s*(?:[Cc]ol\w*\.?\s*)?(\d+)[.:)]?\s+(\S+)", "\n".join(map(" ".join, comments)), re.M)
    )
    if all(str(number) in listed for number in range(1, width + 1)):
        return [listed[str(number)] for number in range(1, width + 1)]
    found = []
    for row in comments:
        bare = [row[0].lstrip(" #"), *row[1:]]
        for names in (
            [cell for cell in bare if cell],
            " ".join(bare).split(),
            [] if by_spaces else row[: length_of(row)],
        ):
            if (
                len(names) == width
                and not any(map(is_number, names))
                and not all(map(_DECORATION.fullmatch, names))
            ):
                found.append(names)
                break
    labelled = [*filter(_names_a_class, found)]
    return (labelled or found)[-1] if found else None
