"""Tables from files and from pasted text."""

import codecs
import csv
from dataclasses import replace
from pathlib import Path

from lrviz.data.extract import Selection, extract
from lrviz.data.table import Source, Table
from lrviz.files.disk import read_bytes
from lrviz.files.layout import table_from
from lrviz.files.text_rows import rows_of
from lrviz.limits import InputError
from lrviz.scene.scene import Dataset
from lrviz.scene.sources import from_table
from lrviz.slices import Job, between

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TEXTS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".cat")
ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "cp1252": "Western European",
    "mac-roman": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "euc_jp": "Japanese",
    "cp949": "Korean",
}
"""Those that spreadsheets write. The preview offers them, and the guess is kept to them."""


def open_table(
    path: Path, selection: Selection, encoding: str | None = None, sheet: str | None = None
) -> Job[Dataset]:
    table = yield from between(0, 0.6, read_table(Source(path.name, read_bytes(path), encoding, sheet)))
    return from_table((yield from between(0.6, 1, extract(table, selection))), path.name)


def open_test_table(path: Path, like: Dataset, encoding: str | None = None) -> Job[Dataset]:
    """A second table, read from the columns that have the names of the first's."""
    (x, y), first = like.points.columns or (None, None), like.origin.selection if like.origin else Selection()
    selection = Selection(x, y or None, like.label, None, first.decimal, first.match_case)
    try:
        return (yield from open_table(path, selection if like.label else Selection(), encoding))
    except InputError as error:
        raise InputError(str(error) if path.name in str(error) else f"{path.name}: {error}") from None


def is_workbook(source: Source) -> bool:
    return source.name.lower().endswith(WORKBOOKS)


def read_table(source: Source) -> Job[Table]:
    if is_workbook(source):
        from lrviz.files.workbooks import read_workbook

        return (yield from read_workbook(source))
    text, encoding = text_in(source)
    if "\0" in text:
        raise InputError(f"{source.name} is not text in the encoding {encoding}.")
    yield 0.0
    rows = rows_of(text)
    endless = f"{source.name} has a cell that never ends, as after a quote that is not closed."
    try:
        table = yield from table_from(rows.rows, rows.share_read, by_spaces=rows.by_spaces)
    except csv.Error:
        raise InputError(endless) from None
    if any("\n" in column.last and text.endswith(column.last) for column in table.columns):
        raise InputError(endless)
    notes = table.notes
    if not (source.encoding or encoding.startswith(("utf", "ascii"))):
        notes = (f"The text was read as {encoding}; if names look wrong, set the encoding.", *notes)
    return replace(table, source=source, encoding=encoding, notes=notes, semicolons=rows.by_semicolons)


def text_in(source: Source, kind: str = "table") -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if source.encoding is None:
        from charset_normalizer import from_bytes

        guess = from_bytes(
            source.data, cp_isolation=[*ENCODINGS, "ascii", "utf-16-le", "utf-16-be", "utf-32"]
        ).best()
        if guess is None:
            raise InputError(f"{source.name} is not a {kind}: it is not text in any known encoding.")
        return str(guess), codecs.lookup(guess.encoding).name
    try:
        return source.data.decode(source.encoding).removeprefix("\ufeff"), codecs.lookup(source.encoding).name
    except (LookupError, ValueError) as error:
        if isinstance(error, UnicodeDecodeError):
            row = source.data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"Row {row:,} of {source.name} is not text in the encoding {source.encoding}."
            ) from None
        raise InputError(f"There is no encoding called “{source.encoding}”.") from None
