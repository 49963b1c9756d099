"""The classes of a table's rows, from a second file."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from lrviz.data.guesses import labels_among, rivals_note
from lrviz.data.identifiers import Use, use_of
from lrviz.data.labels import LABEL_NAMES, key_of, plain_label
from lrviz.data.numbers import is_number
from lrviz.data.points import check_count
from lrviz.data.table import CHUNK_ROWS, Column, Source, Table, TableBuilder
from lrviz.files.decoding import encoding_note, text_in
from lrviz.files.layout import is_remark, length_of
from lrviz.files.tables import endless_cell, is_workbook
from lrviz.files.text_rows import Row, first_lines, rows_of
from lrviz.language import tr, tr_n
from lrviz.limits import InputError
from lrviz.slices import Job, aside

_COMPARED = 100_000


def with_label_file(table: Table, source: Source, key: str | None = None) -> Job[Table]:
    """`key` names the column, where the file has several."""
    cells, notes = yield from read_labels(source, len(table.rows), table, key)
    return replace(table.with_labels(source.name, cells), label_source=source, notes=(*table.notes, *notes))


def read_labels(
    source: Source, count: int, points: Table | None = None, key: str | None = None
) -> Job[tuple[list[str], tuple[str, ...]]]:
    """That many labels, and the notes on reading them."""
    rows, notes = yield from _rows(source)
    labels = yield from _table(rows, count, source.name)
    if points:
        _check_order(points, labels, source.name)
    likely = [labels.column(key)] if key else (yield from labels_among(labels.columns))
    if not likely:
        raise InputError(
            tr("No column of {file} looks like a class: choose one (--label).", file=source.name)
        )
    if likely[1:]:
        notes += (rivals_note(likely[0], likely[1:]),)
    cells: list[str] = []
    for chunk in likely[0].cells():
        plain = {cell: plain_label(cell) for cell in set(chunk)}
        cells += map(plain.__getitem__, chunk)
        yield 1.0
    return cells, tuple(tr("{file}: {note}", file=source.name, note=note) for note in notes)


def points_first(first: Source, second: Source) -> Job[tuple[Source, Source]]:
    """Of two files, the labels are in the one with fewer different cells."""
    variety = []
    for source in (first, second):
        rows, _ = yield from _rows(source)
        variety.append(len({cell for row in islice(rows, 200) for cell in row[:60]}))
    return (first, second) if variety[0] >= variety[1] else (second, first)


def _rows(source: Source) -> Job[tuple[Iterator[Row], tuple[str, ...]]]:
    if is_workbook(source):
        from lrviz.files.workbooks import first_sheet

        return (yield from first_sheet(source)), ()
    text, encoding = yield from aside(lambda: text_in(source, "labels"))
    sample = first_lines(io.StringIO(text, newline=""))
    # “type 1” is one label, but “7 yes” is a row's number and its label.
    spaced = 2 * sum(is_number(line.split()[0].strip('"')) for line in sample) > len(sample)
    separator = next((mark for mark in "\t;," if 2 * sum(mark in line for line in sample) > len(sample)), ",")
    split = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    whole = not spaced or any(separator in line for line in sample)
    return split if whole else rows_of(text).rows, encoding_note(source, text, encoding)


def _table(rows: Iterator[Row], count: int, name: str) -> Job[Table]:
    kept: list[Row] = []
    try:
        for row in rows:
            if not (length_of(row) and is_remark(row)):
                kept.append(row[: length_of(row)])
            if len(kept) % CHUNK_ROWS == 0:
                check_count(len(kept) - CHUNK_ROWS)
                yield 0.0
    except csv.Error:
        raise endless_cell(name) from None
    filled = [row for row in kept if row]
    if not filled:
        raise InputError(tr("{file} holds no labels.", file=name))
    header = None
    # Title rows may stand above the header, where the count allows for them.
    while filled and (header is None or len(filled) > count) and _is_header(filled):
        header = filled.pop(0)
        del kept[: kept.index(header) + 1]
    # Blank rows are unlabelled points if the count needs them, and else they mean nothing.
    if len(filled) < count <= len(kept) and not any(kept[count:]):
        filled = kept[:count]
    if len(filled) != count:
        raise InputError(_miscounted(name, len(filled), header, count))
    width = max(map(len, [*filled, header or []]))
    names = ["" if is_number(name) else name for name in header or ()]
    builder = TableBuilder([""] * (width - len(names)) + names)
    for start in range(0, count, CHUNK_ROWS):
        chunk = filled[start : start + CHUNK_ROWS]
        builder.add([row + [""] * (width - len(row)) for row in chunk], range(start, start + len(chunk)))
        yield 0.0
    return builder.table()


def _miscounted(name: str, found: int, header: Row | None, count: int) -> str:
    labels = tr_n("{count:,} label", "{count:,} labels", found)
    rows = tr_n("{count:,} row", "{count:,} rows", count)
    if header:
        return tr(
            "{file} has {labels} under “{name}”, but the points have {rows}.",
            file=name,
            labels=labels,
            name=header[-1].strip(),
            rows=rows,
        )
    return tr("{file} has {labels}, but the points have {rows}.", file=name, labels=labels, rows=rows)


def _is_header(rows: list[Row]) -> bool:
    """Whether the first row is: it ends in a word that is no label of another row."""
    *start, last = rows[0]
    if start and not start[0].strip():
        return True  # pandas heads its index with nothing, and a column that has no name with 0
    if key_of(last) in LABEL_NAMES:
        return True
    return not is_number(last) and key_of(last) not in map(key_of, {row[-1] for row in rows[1:_COMPARED]})


def _check_order(points: Table, labels: Table, name: str) -> None:
    """Where both files have the same column of identifiers, their rows must be in the same order."""
    theirs = {column.name: column for column in points.columns if column.named}
    for column in labels.columns:
        if column.name in theirs and len(labels.columns) > 1 and _identifies(column):
            for at, (own, other) in enumerate(zip(column.head, theirs[column.name].head, strict=True)):
                if key_of(own) != key_of(other):
                    raise InputError(
                        tr(
                            "The rows of {file} are in another order than the points: its “{name}” "
                            "is {own} where row {row:,} has {other}.",
                            file=name,
                            name=column.name,
                            own=own.strip(),
                            row=points.rows[at],
                            other=other.strip(),
                        )
                    )


def _identifies(column: Column) -> bool:
    return use_of(column) is Use.IDENTIFIER if column.is_numeric else len({*column.head}) == len(column.head)
