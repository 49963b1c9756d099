"""Painted text. None of it passes through markup, so a user's words stay words."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPixmap

from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import fineness, is_vector, sheet
from lrviz.scene.formula import Piece

_HALO = 3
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


def write_haloed(
    painter: QPainter, at: QPointF, text: str, font: QFont, colour: QColor, align: float = 0
) -> None:
    """Text that stays readable over points and lines."""
    if is_vector(painter):
        _outline(painter, _baseline(at, text, font, align), text, font, colour.name(), theme.current().card)
        return
    corner = _baseline(at, text, font, align) - QPointF(_HALO, _HALO + font.pixelSize())
    ratio = fineness(painter)
    painter.drawPixmap(corner, _haloed(text, font, colour.name(), theme.current().card, ratio))


def write_tag(painter: QPainter, at: Floats, text: str, inside: QRect, *, bold: bool = False) -> None:
    """A label on a small card, centred on a pixel but kept inside the plot."""
    look, font = theme.current(), theme.font(12, bold=bold)
    text = elided(text, font, min(250, inside.width() - 20))
    card = QRectF(0, 0, round(text_width(text, font)) + 12, 20)
    x = min(max(at[0] - card.width() / 2, inside.left() + 3), inside.right() - 3 - card.width())
    y = min(max(at[1] - 10, inside.top() + 3), inside.bottom() - 23)
    card.moveTo(round(x) + 0.5, round(y) + 0.5)
    painter.setPen(QColor(look.strong_edge))
    painter.setBrush(theme.faded(look.card, 0.92))
    painter.drawRoundedRect(card, 5, 5)
    write(painter, QPointF(card.left() + 6, card.center().y()), text, font, QColor(look.ink))


def _outline(painter: QPainter, baseline: QPointF, text: str, font: QFont, colour: str, halo: str) -> None:
    outline = QPainterPath()
    outline.addText(baseline, font, text)
    painter.strokePath(outline, QPen(theme.faded(halo, 0.9), 3.5, j=Qt.PenJoinStyle.RoundJoin))
    painter.fillPath(outline, QColor(colour))


@lru_cache(maxsize=256)
def _haloed(text: str, font: QFont, colour: str, halo: str, ratio: float) -> QPixmap:
    width, height = round(text_width(text, font)), round(1.5 * font.pixelSize())
    pixmap = sheet(QSize(width + 2 * _HALO, height + 2 * _HALO), ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _outline(painter, QPointF(_HALO, _HALO + font.pixelSize()), text, font, colour, halo)
    return pixmap


def _font(role: str, size: int) -> QFont:
    return theme.font(
        size, bold=role in ("number", "class"), italic=role == "symbol", even_digits=role == "number"
    )


@lru_cache(maxsize=4096)
def _width(text: str, role: str, size: int) -> float:
    return text_width(text, _font(role, size))


def _piece_width(piece: Piece, size: int) -> float:
    return _width(piece.text.translate(_ZEROS) if piece.role == "number" else piece.text, piece.role, size)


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
