"""LIBSVM text: a label and then index:value pairs on each line, where an absent feature is 0."""

import re
from dataclasses import replace

from lrviz.data.labels import plain_label
from lrviz.data.sparse import SparseBuilder
from lrviz.data.table import Table, check_width
from lrviz.files.text_lines import Lines
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.slices import Job

_LABEL = -1
_RECORD = re.compile(r"([^\s:]+(?![\S]))?\s*(?:qid:\d+\s*)?((?:\d{1,9}:[^\s:]+(?:\s+|$))*+)")
_START = re.compile(r"\s*[-+]?[\d.]+(?:[eE][-+]?\d+)?\s+(?:qid:\d+\s+)?\d+:[-+.\deE]+(?:\s+\d+:|\s*(?:#|$))")


def is_libsvm(lines: list[str]) -> bool:
    """From the first lines. One with a label alone is a point at 0, and tells nothing."""
    telling = [line for line in lines if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_START.match(line)) for line in telling) > len(telling)


def read_libsvm(text: str) -> Job[Table]:
    lines = Lines(text, "#")
    builder = SparseBuilder()
    least = 1
    most = 0
    for chunk in lines.chunks():
        rows = [_cells(line, number) for number, line in chunk.items()]
        least = 0 if any(0 in row for row in rows) else least
        most = max(most, *map(max, rows))
        check_width(most + 2 - least)
        builder.add(rows, [*chunk])
        yield lines.share_read
    names = {index: str(index) for index in range(least, most + 1)} | {_LABEL: "label"}
    table = builder.table(names, {})
    return replace(table, label=table.columns[-1], decimal="point")


def _cells(line: str, number: int) -> dict[int, str]:
    record = _RECORD.fullmatch(line.partition("#")[0].rstrip())
    if record is None:
        raise InputError(
            tr("Row {row:,} is not LIBSVM text, which is a label and then pairs such as 3:0.7.", row=number)
        )
    words = record[2].replace(":", " ").split()
    cells = dict(zip(map(int, words[::2]), words[1::2], strict=True))
    if 2 * len(cells) < len(words):
        raise InputError(tr("Row {row:,} gives the same feature twice.", row=number))
    cells[_LABEL] = plain_label(record[1] or "")
    return cells
