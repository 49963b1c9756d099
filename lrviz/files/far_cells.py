"""Closing the gaps in an XLSX sheet.

Calamine makes room for every cell up to the furthest one, so that one stray cell at XFD2000 takes a gigabyte.
A copy of the sheet whose empty rows and columns are left out takes room only for what is filled.
"""

import io
import re
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

_CELL = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d{1,7})["']""")
_BLOCK = 1 << 18
_OVERLAP = 16
_WASTED_CELLS = 500_000  # 16 MB, which is not worth a copy


class Closed(NamedTuple):
    data: bytes
    row_numbers: list[int] | None = None
    """What each row of the copy was in the sheet; None if it is no copy."""


def closed_up(data: bytes, sheet: str) -> Closed:
    if not is_zipfile(io.BytesIO(data)):
        return Closed(data)
    with ZipFile(io.BytesIO(data)) as book:
        if (member := _member(book, sheet)) is None:
            return Closed(data)
        letters, rows = _used(book, member)
        columns = {name: reduce(lambda total, letter: 26 * total + letter - 64, name, 0) for name in letters}
        kept_columns = _with_gaps(columns.values())
        kept_rows = _with_gaps(rows)
        area = max(columns.values(), default=0) * max(rows, default=0)
        if area <= _WASTED_CELLS + 2 * len(kept_columns) * len(kept_rows):
            return Closed(data)
        column_at = {old: _letters(new) for new, old in enumerate(kept_columns, 1)}
        row_at = {old: new for new, old in enumerate(kept_rows, 1)}

        def moved(cell: re.Match[bytes]) -> bytes:
            return b' r="%b%d"' % (column_at[columns[cell[1]]], row_at[int(cell[2])])

        copy = io.BytesIO()
        with ZipFile(copy, "w") as closed:
            for name in dict.fromkeys(book.namelist()):
                closed.writestr(
                    name, _CELL.sub(moved, book.read(name)) if name == member else book.read(name)
                )
    return Closed(copy.getvalue(), kept_rows)


def _member(book: ZipFile, sheet: str) -> str | None:
    """The file in the archive that holds the sheet."""
    parts = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
    if not {*parts} <= {*book.namelist()}:
        return None
    workbook, links = (ElementTree.fromstring(book.read(part)) for part in parts)
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for entry in workbook.iterfind(".//{*}sheet"):
        for key, value in entry.items():
            if entry.get("name") == sheet and key.endswith("}id") and value in targets:
                member = targets[value][1:] if targets[value].startswith("/") else f"xl/{targets[value]}"
                return member if member in book.namelist() else None
    return None


def _used(book: ZipFile, member: str) -> tuple[set[bytes], set[int]]:
    letters = set[bytes]()
    rows = set[int]()
    block = b""
    with book.open(member) as file:
        while more := file.read(_BLOCK):
            block = block[-_OVERLAP:] + more
            cells = _CELL.findall(block)
            letters.update(cell[0] for cell in cells)
            rows.update(map(int, {cell[1] for cell in cells}))
    return letters, rows


def _with_gaps(used: Iterable[int]) -> list[int]:
    """One empty row or column stays of each gap, as it may part a title or a remark from the table."""
    return sorted(
        {position for each in used for position in (each - 1, each) if position > 0 or each == position}
    )


def _letters(column: int) -> bytes:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else b"") + bytes([65 + last])
