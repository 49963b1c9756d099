"""Tables from XLSX, XLS and ODS workbooks."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from lrviz.data.numbers import text_of
from lrviz.data.points import check_count
from lrviz.data.table import Source, Table
from lrviz.files.layout import table_from
from lrviz.files.text_rows import Row
from lrviz.limits import InputError
from lrviz.slices import Job
from lrviz.wording import listed

_LIKE_THOUSANDS = re.compile(r"-?\d{1,3}\.\d{3}")


def read_workbook(source: Source) -> Job[Table]:
    """The named sheet, or else the first visible one that holds a table."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        if source.sheet is not None:
            names = [_named(book.sheet_names, source.sheet)]
        refusals = []
        for name in names:
            try:
                table = yield from _read_sheet(book.get_sheet_by_name(name))
            except InputError as error:
                refusals.append(error)
                continue
            if name == names[-1] or (len(table.rows) > 1 and len(table.columns) > 1):
                return replace(table, source=source, sheets=tuple(book.sheet_names), sheet=name)
    except CalamineError as error:
        raise InputError(f"{source.name} cannot be read as a workbook: {str(error).rstrip('.')}.") from None
    raise refusals[0] if refusals else InputError(f"{source.name} has no visible sheet.")


def _named(sheets: list[str], wanted: str) -> str:
    for name in sheets:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    if wanted.isdecimal() and 1 <= int(wanted) <= len(sheets):
        return sheets[int(wanted) - 1]
    raise InputError(f"There is no sheet “{wanted}”; the sheets are {listed(sheets)}.")


def _cell(value: object) -> str:
    text = text_of(value)
    # A true number must not be mistaken for grouped thousands, whatever the text cells around it use.
    return (
        text + "0" if isinstance(value, float) and _LIKE_THOUSANDS.fullmatch(text) else text.replace("\0", "")
    )


def _read_sheet(sheet: CalamineSheet) -> Job[Table]:
    check_count(sheet.height - 1)
    done = 0

    def rows() -> Iterator[Row]:
        nonlocal done
        for row in sheet.iter_rows() if sheet.height else ():
            done += 1
            yield [*map(_cell, row)]

    return (yield from table_from(rows(), lambda: done / max(done, sheet.height)))
