"""Painted text. None of it passes through markup, so a user's words stay words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QPointF, Qt, QTextBoundaryFinder
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from lrviz.explain.formula import Piece
from lrviz.gui import theme
from lrviz.language import chosen, local

_HANGUL = re.compile("[\\uac00-\\ud7a3]")
_ZEROS = str.maketrans("123456789", "000000000")


def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(local(text))


def elided(text: str, font: QFont, width: float) -> str:
    return QFontMetricsF(font).elidedText(
        " ".join(local(text).splitlines()), Qt.TextElideMode.ElideRight, width
    )


@lru_cache(maxsize=256)
def breakable_parts(text: str) -> tuple[str, ...]:
    """By Unicode's rules, but a Korean word stays whole."""
    finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Line, text)
    units = text.encode("utf-16-le", "surrogatepass")  # in which Qt counts
    ends = [0, *iter(finder.toNextBoundary, -1)]
    parts: list[str] = []
    for start, end in pairwise(ends):
        part = units[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")
        if parts and _HANGUL.match(part) and not parts[-1][-1].isspace():
            parts[-1] += part
        else:
            parts.append(part)
    return tuple(parts)


def _baseline(at: QPointF, text: str, font: QFont, align: float) -> QPointF:
    return QPointF(
        at.x() - (align and align * text_width(text, font)), round(at.y() + 0.36 * font.pixelSize())
    )


def write(painter: QPainter, at: QPointF, text: str, font: QFont, colour: QColor, align: float = 0) -> None:
    """`at` is level with the middle of the digits. `align` is 0 for its left, 0.5 its centre, 1 its right."""
    text = local(text)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(_baseline(at, text, font, align), text)


def _font(role: str, size: int) -> QFont:
    return theme.font(
        size, bold=role in ("number", "class"), italic=role == "symbol", even_digits=role == "number"
    )


@lru_cache(maxsize=4096)
def _width(text: str, role: str, size: int, language: str) -> float:
    """Each language has its own font."""
    return text_width(text, _font(role, size))


def _piece_width(piece: Piece, size: int) -> float:
    if not theme.has_even_digits():
        return text_width(piece.text, _font(piece.role, size))
    text = local(piece.text)
    return _width(text.translate(_ZEROS) if piece.role == "number" else text, piece.role, size, chosen.code)


def plain(pieces: Sequence[Piece]) -> str:
    return "".join(local(piece.text) for piece in pieces)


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
