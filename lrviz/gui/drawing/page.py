"""Setting a page of worked arithmetic: wrapped lines, bars and tables, at the largest size that fits."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from lrviz.explain.formula import Piece
from lrviz.explain.items import Bar, Item, Line, Table
from lrviz.gui import theme
from lrviz.gui.drawing.text import breakable_parts, plain, write_pieces
from lrviz.gui.drawing.typeset import Box, box_of, joined, paint_box
from lrviz.language import chosen, local

_SIZES = (26, 23, 21, 19, 17, 15, 14, 13, 12, 11, 10, 9)
_LEAST_STACKED = 13
_LEADING = 1.5  # of the size, as are the next five
_FRACTION = 2.9
_BAR = 1.2
_GAP = 0.55
_PADDING = 0.7
_MOST_AIR = 0.9
_CHARACTERS = 17  # a line must have room for about this many wide ones
_PAUSES = ": ", "  ", ", ", "x = ", "\N{FULLWIDTH COLON}", "\N{FULLWIDTH COMMA}"


class Style(NamedTuple):
    size: int
    stacked: bool
    """Whether fractions are."""
    maths: bool
    unbroken: bool = False
    """Whether each formula has one row, however wide."""

    def box(self, line: Line) -> Box:
        return box_of(line, self.size, stacked=self.stacked, maths=self.maths)

    def cell(self, line: Line) -> Box:
        return box_of(line, self.size, maths=self.maths)

    def height(self, row: Box) -> float:
        return self.size * (_FRACTION if row.bars else _LEADING)


def _is_prose(line: Line) -> bool:
    return all(piece.role in ("quiet", "word") for piece in line)


def _left_side(item: Item, style: Style) -> float | None:
    """The width of what stands before an equation's sign, if that is short."""
    if not (style.maths and isinstance(item, list) and item and item[0].role == "plain"):
        return None
    first = local(item[0].text)
    left, *rest = re.split(" [=←] ", first + plain(item[1:2])[:3], maxsplit=1)
    width = style.box([Piece(left)]).width
    return width if rest and len(left) <= len(first) and width < 6 * style.size else None


def _between_breaks(line: Line) -> Iterator[Piece]:
    """A sentence, cut wherever its language lets a line end."""
    for piece in line:
        yield from (piece._replace(text=part) for part in breakable_parts(local(piece.text)))


def _wrapped(line: Line, style: Style, width: float, indent: float) -> list[Box]:
    """A formula breaks before = or +; a sentence, between words."""
    prose = _is_prose(line)
    words = list[Line]()
    for piece in _between_breaks(line) if prose else line:
        after_a_pause = words and words[-1][-1].text.endswith(_PAUSES)
        breaks = prose or not words or after_a_pause or piece.text.startswith((" =", " +", "="))
        words.append([piece]) if breaks else words[-1].append(piece)
    rows = [Box(indent)]
    for box in map(style.box, words):
        if rows[-1].runs and rows[-1].width + box.width > width and (prose or not style.unbroken):
            rows.append(Box(0 if prose else 0.55 * style.size))
        rows[-1] = joined([rows[-1], box])
    return rows


def _rows(items: Sequence[Item], style: Style, width: float) -> list[Box | Bar | Table | None]:
    """Equations that follow each other are aligned on their signs, unless that would break one."""
    rows: list[Box | Bar | Table | None] = []
    sided = [(item, _left_side(item, style)) for item in items]
    for _, group in groupby(sided, key=lambda pair: pair[1] is None):
        block = [*group]
        widest = max(left or 0 for _, left in block)
        indents = [widest - (left or 0) for _, left in block]
        lines = [(item, indent) for (item, _), indent in zip(block, indents, strict=True)]
        fits = widest and all(
            isinstance(item, list) and style.box(item).width + indent <= width for item, indent in lines
        )
        for item, indent in lines:
            rows += _wrapped(item, style, width, indent * bool(fits)) if isinstance(item, list) else [item]
    return rows


def _columns(table: Table, style: Style) -> list[float]:
    rows = [[cell.line for cell in row] for row in table.rows]
    rows += [[[Piece(title, "quiet")] for title in table.header]] * bool(table.header)
    return [
        max(style.cell(line).width for line in column) + _PADDING * style.size
        for column in zip(*rows, strict=True)
    ]


def _extent(rows: Sequence[Box | Bar | Table | None], style: Style) -> tuple[float, float]:
    height = 0.0
    widest = 0.0
    for row in rows:
        if isinstance(row, Table):
            columns = _columns(row, style)
            height += _LEADING * style.size * (len(row.rows) + bool(row.header))
            widest = max(widest, sum(columns) if row.header else len(columns) * max(columns))
        elif isinstance(row, Box):
            height += style.height(row)
            widest = max(widest, row.width)
        else:
            height += style.size * (_BAR if row else _GAP)
    return widest, height


def page_text(items: Sequence[Item]) -> str:
    """As plain lines."""
    lines = []
    for item in items:
        if isinstance(item, Table):
            lines += [" | ".join(plain(cell.line) for cell in cells) for cells in item.rows]
        elif item and not isinstance(item, Bar):
            lines.append(plain(item))
    return "\n".join(lines)


def _styles(width: float, largest: int, maths: bool) -> list[Style]:
    """From the best to the most cramped."""
    sizes = [size for size in _SIZES if size <= min(largest, width * 1.15 / _CHARACTERS)] or _SIZES[-1:]
    stacked = [
        Style(size, True, maths, unbroken)
        for unbroken in (True, False)
        for size in sizes
        if maths and size >= _LEAST_STACKED + unbroken
    ]
    return [*stacked, *(Style(size, False, maths) for size in sizes)]


@lru_cache(maxsize=64)
def _styles_left(
    shape: object, width: float, height: float, largest: int, maths: bool, language: str
) -> list[Style]:
    """Those not yet found too large for a page of this shape, which a step seldom changes."""
    return _styles(width, largest, maths)


def paint_page(
    painter: QPainter, room: QRectF, items: Sequence[Item], largest: int = 19, *, maths: bool = False
) -> None:
    """With `maths`, its formulas are typeset, and it is spread over the room."""
    shape = len(items), re.sub(r"\d", "0", page_text(items))
    styles = _styles_left(shape, room.width(), room.height(), largest, maths, chosen.code)
    while True:
        style = styles[0]
        rows = _rows(items, style, room.width())
        width, height = _extent(rows, style)
        if len(styles) == 1 or (width <= room.width() and height <= room.height()):
            break
        del styles[0]
    size = style.size
    steps = sum(len(row.rows) if isinstance(row, Table) else 1 for row in rows)
    air = maths * max(0, min(_MOST_AIR * size, (room.height() - height) / (steps + 1)))
    y = room.top()
    for at, row in enumerate(rows):
        if row is None:
            y += _GAP * size + air
        elif isinstance(row, Table):
            y = _paint_table(painter, row, style, room, y, _LEADING * size + air * 0.8)
        elif isinstance(row, Bar):
            _paint_bar(painter, row, size, room, y + air / 2)
            y += _BAR * size + air / 2
        else:
            # The rows of one sentence stay together.
            y += air * (at > 0 and not (_is_text(row) and _is_text(rows[at - 1])))
            paint_box(painter, QPointF(room.left(), y + style.height(row) / 2), row)
            y += style.height(row)


def _is_text(row: object) -> bool:
    return isinstance(row, Box) and _is_prose([run.piece for run in row.runs])


def _paint_bar(painter: QPainter, bar: Bar, size: int, room: QRectF, y: float) -> None:
    write_pieces(painter, QPointF(room.left(), y + 0.6 * size), [Piece(bar.title, "quiet")], size)
    x = room.left() + 3.8 * size
    width = room.width() - 3.8 * size
    for share, k in bar.shares:
        painter.fillRect(QRectF(x, y + 0.15 * size, share * width, 0.9 * size), theme.current().of_class(k))
        x += share * width


def _paint_table(
    painter: QPainter, table: Table, style: Style, room: QRectF, y: float, leading: float
) -> float:
    """With a header, figures stand to the right over their bars; without, the columns are equal and plain."""
    look = theme.current()
    widths = _columns(table, style)
    spare = (room.width() - sum(widths)) / len(widths)
    widths = [width + spare if table.header else room.width() / len(widths) for width in widths]
    lefts = [room.left() + sum(widths[:at]) for at in range(len(widths))]

    def write(line: Line, at: int) -> None:
        right = bool(table.header and at)
        box = style.cell(line)
        paint_box(painter, QPointF(lefts[at] + right * (widths[at] - 4 - box.width), y + leading / 2), box)

    if table.header:
        for at, title in enumerate(table.header):
            write([Piece(title, "quiet")], at)
        y += leading
        painter.fillRect(QRectF(room.left(), round(y) - 1, room.width(), 1), QColor(look.line))
    for row in table.rows:
        for at, cell in enumerate(row):
            # A column with negative values grows its bars from the middle.
            signed = any(other[at].fill < 0 for other in table.rows)
            span = (widths[at] - 4) / (2 if signed else 1)
            bar = QRectF(lefts[at] + 3 + signed * span, y + 2, cell.fill * span, leading - 4)
            if cell.fill:
                painter.fillRect(bar.normalized(), theme.mixed(look.card, look.of_class(cell.of_class), 0.32))
            write(cell.line, at)
        y += leading
    return y
