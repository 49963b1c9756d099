"""Tables from XLSX, XLS and ODS workbooks."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from lrviz.data.numbers import text_of
from lrviz.data.table import Source, Table
from lrviz.files.disk import FileError
from lrviz.files.far_cells import closed_up
from lrviz.files.layout import table_from
from lrviz.files.text_rows import Row
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.slices import Job, aside
from lrviz.wording import listed

_LIKE_THOUSANDS = re.compile(r"-?\d{1,3}\.\d{3}")


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    """Calamine's panic is no Exception, and its class cannot be imported."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        reason = str(error).rstrip(".")
        sentence = tr("{file} cannot be read as a workbook: {reason}.", file=source.name, reason=reason)
        raise FileError(sentence) from None


def _opened(data: bytes) -> CalamineWorkbook:
    return CalamineWorkbook.from_filelike(io.BytesIO(data))


def _book(source: Source) -> Job[tuple[CalamineWorkbook, list[str]]]:
    """With the sheets to try: the named one, or else the visible ones."""
    with _reading(source):
        book = yield from aside(lambda: _opened(source.data))
    if source.sheet is not None:
        return book, [_named(book.sheet_names, source.sheet)]
    names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    if not names:
        raise FileError(tr("{file} has no visible sheet.", file=source.name))
    return book, names


def _sheet(source: Source, book: CalamineWorkbook, name: str) -> Job[tuple[CalamineSheet, list[int] | None]]:
    def load() -> tuple[CalamineSheet, list[int] | None]:
        data, row_numbers = closed_up(source.data, name)
        holder = _opened(data) if row_numbers else book
        return holder.get_sheet_by_name(name, load_merged_cells=False), row_numbers

    with _reading(source):
        return (yield from aside(load))


def read_workbook(source: Source) -> Job[Table]:
    """The named sheet, or else the first visible one that holds a table."""
    book, names = yield from _book(source)
    refusals = []
    small = None
    for name in names:
        sheet, row_numbers = yield from _sheet(source, book, name)
        if not sheet.height:
            continue
        try:
            table = yield from _read_sheet(source, sheet, row_numbers)
        except InputError as error:
            refusals.append(error)
            continue
        table = replace(table, source=source, sheets=tuple(book.sheet_names), sheet=name)
        if len(table.rows) > 1 and len(table.columns) > 1:
            return table
        small = table
    if small:
        return small
    if refusals:
        raise refusals[0]
    if source.sheet:
        raise FileError(
            tr("The sheet “{sheet}” of {file} is empty: no cell is filled.", sheet=names[0], file=source.name)
        )
    raise FileError(tr("{file} is empty: no cell is filled.", file=source.name))


def first_sheet(source: Source) -> Job[Iterator[Row]]:
    book, names = yield from _book(source)
    sheet, _ = yield from _sheet(source, book, names[0])
    return _rows(source, sheet)


def _named(sheets: list[str], wanted: str) -> str:
    for name in sheets:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    if wanted.isdecimal() and 1 <= int(wanted) <= len(sheets):
        return sheets[int(wanted) - 1]
    raise InputError(
        tr("There is no sheet “{name}”; the sheets are {sheets}.", name=wanted, sheets=listed(sheets))
    )


def _cell(value: object) -> str:
    text = text_of(value)
    # A true number must not be mistaken for grouped thousands, whatever the text cells around it use.
    if isinstance(value, float) and _LIKE_THOUSANDS.fullmatch(text):
        return text + "0"
    return text.replace("\0", "")


def _rows(source: Source, sheet: CalamineSheet) -> Iterator[Row]:
    with _reading(source):
        for row in sheet.iter_rows() if sheet.height else ():
            yield [*map(_cell, row)] if row.count("") < len(row) else [""]


def _read_sheet(source: Source, sheet: CalamineSheet, row_numbers: Sequence[int] | None) -> Job[Table]:
    done = 0

    def rows() -> Iterator[Row]:
        nonlocal done
        for row in _rows(source, sheet):
            done += 1
            yield row

    numbers = row_numbers or range(1, (sheet.end or (0, 0))[0] + 2)
    return (yield from table_from(rows(), lambda: done / max(done, sheet.height), numbers, grid=True))
