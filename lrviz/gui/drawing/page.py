"""Setting a page of worked arithmetic: wrapped lines, bars and tables, at the largest size that fits."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from lrviz.explain.formula import Piece
from lrviz.explain.items import Bar, Item, Line, Table
from lrviz.gui import theme
from lrviz.gui.drawing.text import pieces_width, plain, write_pieces

_SIZES = (19, 17, 15, 14, 13, 12, 11, 10, 9)
_LEADING = 1.5  # of the size, as are the next two
_GAP = 0.55
_PADDING = 0.7
_CHARACTERS = 17  # a line must have room for about this many wide ones


def _wrapped(line: Line, size: int, width: float) -> list[tuple[float, Line]]:
    """Each row with its indent. A formula breaks before = or +; a sentence, between words."""
    prose = all(piece.role in ("quiet", "word") for piece in line)
    words = list[Line]()
    for piece in line:
        glued = (
            not prose
            and words
            and not (
                piece.text.startswith((" =", " +", "="))
                or words[-1][-1].text.endswith((": ", "  ", ", ", "x = "))
            )
        )
        words[-1].append(piece) if glued else words.append([piece])
    rows: list[tuple[float, Line]] = [(0, [])]
    for word in words:
        if rows[-1][1] and rows[-1][0] + pieces_width(rows[-1][1] + word, size) > width:
            rows.append((0 if prose else 0.55 * size, []))
        rows[-1][1].extend(word)
    return rows


def _columns(table: Table, size: int) -> list[float]:
    rows = [[cell.line for cell in row] for row in table.rows]
    rows += [[[Piece(title)] for title in table.header]] * bool(table.header)
    return [
        max(pieces_width(line, size) for line in column) + _PADDING * size
        for column in zip(*rows, strict=True)
    ]


def _fits(items: Sequence[Item], size: int, room: QRectF) -> bool:
    height = 0.0
    widest = 0.0
    for item in items:
        if item is None:
            height += _GAP
        elif isinstance(item, Table):
            columns = _columns(item, size)
            height += _LEADING * (len(item.rows) + bool(item.header))
            widest = max(widest, sum(columns) if item.header else len(columns) * max(columns))
        elif isinstance(item, Bar):
            height += 1.2
        else:
            rows = _wrapped(item, size, room.width())
            height += _LEADING * len(rows)
            widest = max(widest, *(indent + pieces_width(row, size) for indent, row in rows))
    return height * size <= room.height() and widest <= room.width()


def page_text(items: Sequence[Item]) -> str:
    """As plain lines."""
    lines = []
    for item in items:
        if isinstance(item, Table):
            lines += [" | ".join(plain(cell.line) for cell in cells) for cells in item.rows]
        elif item and not isinstance(item, Bar):
            lines.append(plain(item))
    return "\n".join(lines)


def paint_page(painter: QPainter, room: QRectF, items: Sequence[Item], largest: int = _SIZES[0]) -> None:
    sizes = [size for size in _SIZES if size <= min(largest, room.width() * 1.15 / _CHARACTERS)] or [
        _SIZES[-1]
    ]
    size = next((size for size in sizes if _fits(items, size, room)), sizes[-1])
    y = room.top()
    leading = _LEADING * size
    for item in items:
        if item is None:
            y += _GAP * size
        elif isinstance(item, Table):
            y = _paint_table(painter, item, size, room, y)
        elif isinstance(item, Bar):
            write_pieces(painter, QPointF(room.left(), y + 0.6 * size), [Piece(item.title, "quiet")], size)
            x = room.left() + 3.8 * size
            width = room.width() - 3.8 * size
            for share, k in item.shares:
                painter.fillRect(
                    QRectF(x, y + 0.15 * size, share * width, 0.9 * size), theme.current().of_class(k)
                )
                x += share * width
            y += 1.2 * size
        else:
            for indent, row in _wrapped(item, size, room.width()):
                write_pieces(painter, QPointF(room.left() + indent, y + leading / 2), row, size)
                y += leading


def _paint_table(painter: QPainter, table: Table, size: int, room: QRectF, y: float) -> float:
    """With a header, figures stand to the right over their bars; without, the columns are equal and plain."""
    look = theme.current()
    leading = _LEADING * size
    widths = _columns(table, size)
    spare = (room.width() - sum(widths)) / len(widths)
    widths = [width + spare if table.header else room.width() / len(widths) for width in widths]
    lefts = [room.left() + sum(widths[:at]) for at in range(len(widths))]

    def write(line: Line, at: int) -> None:
        right = bool(table.header and at)
        write_pieces(
            painter, QPointF(lefts[at] + right * (widths[at] - 4), y + leading / 2), line, size, right
        )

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
