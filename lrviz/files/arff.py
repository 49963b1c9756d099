"""Weka's ARFF: declared attributes, and then a row on each line, whole or sparse."""

import re
from dataclasses import replace

from lrviz.data.sparse import SparseBuilder
from lrviz.data.table import Table, check_width
from lrviz.files.text_lines import Lines
from lrviz.language import tr, tr_n
from lrviz.limits import InputError
from lrviz.slices import Job

SUFFIX = ".arff"
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_WORD = re.compile(rf"{_QUOTED}|%.*|[^\s,%]+|,")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.I)
_DECLARATION = re.compile(r"(?<![^\r\n])[ \t]*@(?:relation|attribute)\s", re.I)
_SPECIAL = re.compile(r"""['"%\s]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def is_arff(name: str, text: str) -> bool:
    return name.lower().endswith(SUFFIX) or len(_DECLARATION.findall(text, 0, 50_000)) > 1


def read_arff(text: str) -> Job[Table]:
    lines = Lines(text, "%")
    builder = SparseBuilder()
    names: dict[int, str] = {}
    absent: dict[int, str] = {}
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if attribute := _ATTRIBUTE.fullmatch(line):
            name, kind = attribute.groups()
            if kind.lower().startswith("relational"):
                raise InputError(
                    tr("Row {row:,} declares a relational attribute, which is not a column.", row=number)
                )
            if kind.startswith("{"):  # a sparse row leaves out the first of the declared values
                absent[len(names)] = [*_cells(kind[1:].rpartition("}")[0]), ""][0]
            names[len(names)] = _bare(name)
            check_width(len(names))
        elif line.lower().startswith("@attribute"):
            raise InputError(tr("Row {row:,} must give an attribute's name and then its type.", row=number))
        yield 0.0
    else:
        raise InputError(tr("An ARFF file needs a line @data above its rows, and this one has none."))
    if not names:
        raise InputError(tr("An ARFF file needs a line @attribute for each column, and this one has none."))
    for chunk in lines.chunks():
        builder.add([_row(line, number, len(names)) for number, line in chunk.items()], [*chunk])
        yield lines.share_read
    if not lines.count:
        raise InputError(tr("The table has no rows of data."))
    return replace(builder.table(names, absent), decimal="point")


def _bare(word: str) -> str:
    if len(word) > 1 and word[0] == word[-1] in "'\"":
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), word[1:-1])
    return "" if word == "?" else word


def _words(line: str) -> list[str]:
    return [word for word in _WORD.findall(line) if word[0] != "%"]


def _cells(line: str) -> list[str]:
    """Commas part them, or else spaces do."""
    if not _SPECIAL.search(line):
        return ["" if cell == "?" else cell for cell in line.split(",")]
    words = _words(line)
    if "," not in words:
        return [*map(_bare, words)]
    cells: list[list[str]] = [[]]
    for word in words:
        if word == ",":
            cells.append([])
        else:
            cells[-1].append(_bare(word))
    return [*map(" ".join, cells)]


def _row(line: str, number: int, width: int) -> dict[int, str]:
    if line.endswith("}") and re.search(r",\s*\{[\d.\s]+\}$", line):
        raise InputError(tr("Row {row:,} has a weight in braces, which lrviz does not read.", row=number))
    if line.startswith("{"):
        words = [word for word in _words(line[1:].rpartition("}")[0]) if word != ","]
        indices = [int(word) if re.fullmatch(r"\d{1,9}", word) else width for word in words[::2]]
        if len(words) % 2 or "}" not in line or max(indices, default=0) >= width:
            raise InputError(
                tr("Row {row:,} must hold pairs of an attribute's index and its value.", row=number)
            )
        return dict(zip(indices, map(_bare, words[1::2]), strict=True))
    cells = _cells(line)
    if len(cells) < width or any(cells[width:]):
        raise InputError(
            tr(
                "Row {row:,} has {cells} where the file declares {attributes}.",
                row=number,
                cells=tr_n("{count} cell", "{count} cells", len(cells)),
                attributes=tr_n("{count} attribute", "{count} attributes", width),
            )
        )
    return dict(enumerate(cells[:width]))
