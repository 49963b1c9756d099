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
from lrviz.language import tr, tr_as
from lrviz.slices import Job, aside

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TEXTS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".cat", arff.SUFFIX, ".libsvm", ".svm")
ENCODINGS = {
    "utf-8": tr_as("text encoding", "Unicode"),
    "utf-16": tr_as("text encoding", "Unicode"),
    "cp1252": tr_as("text encoding", "Western European"),
    "mac-roman": tr_as("text encoding", "Western European"),
    "cp1250": tr_as("text encoding", "Central European"),
    "cp1257": tr_as("text encoding", "Baltic"),
    "cp1251": tr_as("text encoding", "Cyrillic"),
    "koi8-r": tr_as("text encoding", "Cyrillic"),
    "cp1253": tr_as("text encoding", "Greek"),
    "cp1254": tr_as("text encoding", "Turkish"),
    "cp1255": tr_as("text encoding", "Hebrew"),
    "cp1256": tr_as("text encoding", "Arabic"),
    "cp874": tr_as("text encoding", "Thai"),
    "cp1258": tr_as("text encoding", "Vietnamese"),
    "gb18030": tr_as("text encoding", "Simplified Chinese"),
    "cp950": tr_as("text encoding", "Traditional Chinese"),
    "big5hkscs": tr_as("text encoding", "Traditional Chinese"),
    "cp932": tr_as("text encoding", "Japanese"),
    "euc_jp": tr_as("text encoding", "Japanese"),
    "cp949": tr_as("text encoding", "Korean"),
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
        raise FileError(tr("{file} is empty.", file=source.name))
    start = source.data[:4096]
    if start.startswith(_WORKBOOK_STARTS) or guessed_encoding(start) is None:
        return
    if start.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<"):
        raise FileError(
            tr(
                "{file} is HTML or XML text, not a workbook: save it as .xlsx from a spreadsheet.",
                file=source.name,
            )
        )
    raise FileError(
        tr("{file} is plain text, not a workbook: rename it to end in .csv or .txt.", file=source.name)
    )


def endless_cell(name: str) -> FileError:
    return FileError(tr("{file} has a cell that never ends, as after a quote that is not closed.", file=name))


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
