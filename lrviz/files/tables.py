"""Tables from files and from pasted text."""

import csv
import io
from dataclasses import replace

from lrviz.data.table import Source, Table
from lrviz.files import arff, libsvm
from lrviz.files.decoding import encoding_note, guessed_encoding, text_in
from lrviz.files.disk import FileError
from lrviz.files.layout import table_from
from lrviz.files.text_rows import first_lines, rows_of
from lrviz.slices import Job, aside

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TEXTS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".cat", arff.SUFFIX, ".libsvm", ".svm")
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
    "cp950": "Traditional Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp932": "Japanese",
    "euc_jp": "Japanese",
    "cp949": "Korean",
}
"""Those that spreadsheets write, which the preview offers."""
_WORKBOOK_STARTS = (b"PK", b"\xd0\xcf\x11\xe0")
_FORMAT_SAMPLE = 300_000


def is_workbook(source: Source) -> bool:
    return source.name.lower().endswith(WORKBOOKS)


def read_table(source: Source) -> Job[Table]:
    if is_workbook(source):
        from lrviz.files.workbooks import read_workbook

        _check_workbook(source)
        return (yield from read_workbook(source))
    text, encoding = yield from aside(lambda: text_in(source))
    if arff.is_arff(source.name, text):
        table = yield from arff.read_arff(text)
    elif libsvm.is_libsvm(first_lines(io.StringIO(text[:_FORMAT_SAMPLE], newline=""))):
        table = yield from libsvm.read_libsvm(text)
    else:
        table = yield from _read_rows(text, source.name)
    notes = (*encoding_note(source, text, encoding), *table.notes)
    return replace(table, source=source, encoding=encoding, notes=notes)


def _check_workbook(source: Source) -> None:
    """Many programs export text or a web page under a workbook's ending, which Excel forgives."""
    if not source.data:
        raise FileError(f"{source.name} is empty.")
    start = source.data[:4096]
    if start.startswith(_WORKBOOK_STARTS) or guessed_encoding(start) is None:
        return
    if start.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<"):
        raise FileError(
            f"{source.name} is HTML or XML text, not a workbook: save it as .xlsx from a spreadsheet."
        )
    raise FileError(f"{source.name} is plain text, not a workbook: rename it to end in .csv or .txt.")


def endless_cell(name: str) -> FileError:
    return FileError(f"{name} has a cell that never ends, as after a quote that is not closed.")


def _read_rows(text: str, name: str) -> Job[Table]:
    rows = rows_of(text)
    yield 0.0
    try:
        table = yield from table_from(rows.rows, rows.share_read, by_spaces=rows.by_spaces)
    except csv.Error:
        raise endless_cell(name) from None
    if any("\n" in column.last and text.endswith(column.last) for column in table.columns):
        raise endless_cell(name)
    return replace(table, semicolons=rows.by_semicolons)
