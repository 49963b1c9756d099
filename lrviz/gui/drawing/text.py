"""Painted text. None of it passes through markup, so a user's words stay words."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from lrviz.explain.formula import Piece
from lrviz.gui import theme

_ZEROS = str.maketrans("123456789", "000000000")


def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def elided(text: str, font: QFont, width: float) -> str:
    return QFontMetricsF(font).elidedText(" ".join(text.splitlines()), Qt.TextElideMode.ElideRight, width)


def _baseline(at: QPointF, text: str, font: QFont, align: float) -> QPointF:
    return QPointF(
        at.x() - (align and align * text_width(text, font)), round(at.y() + 0.36 * font.pixelSize())
    )


def write(painter: QPainter, at: QPointF, text: str, font: QFont, colour: QColor, align: float = 0) -> None:
    """`at` is level with the middle of the digits. `align` is 0 for its left, 0.5 its centre, 1 its right."""
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(_baseline(at, text, font, align), text)


def _font(role: str, size: int) -> QFont:
    return theme.font(
        size, bold=role in ("number", "class"), italic=role == "symbol", even_digits=role == "number"
    )


@lru_cache(maxsize=4096)
def _width(text: str, role: str, size: int) -> float:
    return text_width(text, _font(role, size))


def _piece_width(piece: Piece, size: int) -> float:
    if not theme.has_even_digits():
        return text_width(piece.text, _font(piece.role, size))
    return _width(piece.text.translate(_ZEROS) if piece.role == "number" else piece.text, piece.role, size)


def plain(pieces: Sequence[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def pieces_width(pieces: Sequence[Piece], size: int) -> float:
    return sum(_piece_width(piece, size) for piece in pieces)


def write_pieces(
    painter: QPainter, at: QPointF, pieces: Sequence[Piece], size: int, align: float = 0
) -> None:
    look = theme.current()
    x = at.x() - (align and align * pieces_width(pieces, size))
    for piece in pieces:
        shade = look.quiet if piece.role == "quiet" else look.ink
        colour = look.of_class(piece.of_class) if piece.role == "class" else QColor(shade)
        write(painter, QPointF(x, at.y()), piece.text, _font(piece.role, size), colour)
        x += _piece_width(piece, size)
