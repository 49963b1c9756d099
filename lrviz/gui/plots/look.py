"""From a mark's style to Qt's pens, brushes and symbols."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPainterPath, QPen, QPixmap, QTransform

from lrviz.gui import theme
from lrviz.gui.plots.marks import CARD, QUIET, Ink, Marker

# A symbol for each class, with the scale that makes them all look equally large.
_SHAPES = [
    *(("o", 1.0), ("t1", 1.12), ("s", 0.88), ("d", 1.4), ("t", 1.12)),
    *(("p", 1.16), ("star", 1.5), ("+", 1.3), ("x", 1.3), ("t2", 1.12)),
]
# Ink and gap by turns, in pen widths, for each set-up: solid, dashed, dotted, and dash and dot.
_DASHES = (), (3.4, 3.0), (0.05, 2.3), (6.0, 2.4, 0.05, 2.4)
_DARK_DEPTH = 0.8  # a colour's wash looks stronger on a dark card


class Look(NamedTuple):
    theme: theme.Theme
    scale: float = 1.0
    vector: bool = False
    """Whether it is for an SVG or a PDF, whose lines must grow with the picture."""
    density: float = 1.0
    """The screen's own pixels to one of Qt's, as 1.5 at a scaling of 150%. A cosmetic pen counts in those."""

    def colour(self, ink: Ink) -> QColor:
        look = self.theme
        shade = ink.shade
        depth = ink.depth
        if isinstance(shade, str):
            return theme.faded(theme.mixed(look.card, getattr(look, shade), depth), ink.alpha)
        depth *= _DARK_DEPTH if depth < 1 and look is theme.DARK else 1
        return theme.faded(theme.mixed(look.card, look.of_class(shade), depth), ink.alpha)

    def font(self, size: int, *, bold: bool = False, even_digits: bool = True) -> QFont:
        return theme.font(max(1, math.ceil(size * self.scale - 0.2)), bold=bold, even_digits=even_digits)


@lru_cache(maxsize=512)
def pen_of(look: Look, ink: Ink, width: float, setup: int = 0) -> QPen:
    # A hairline stays one, as Qt draws it many times faster.
    pixels = width * look.scale or 1
    pen = QPen(look.colour(ink), pixels * look.density if pixels > 1 else pixels, j=Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.SquareCap if width > 1 and ink.alpha == 1 else Qt.PenCapStyle.FlatCap)
    pen.setCosmetic(not look.vector)
    if setup:
        pen.setDashPattern(_DASHES[setup])
    return pen


@cache
def _arc(share: float) -> QPainterPath:
    """From the top."""
    box = QRectF(-0.5, -0.5, 1, 1)
    path = QPainterPath()
    path.arcMoveTo(box, 90)
    path.arcTo(box, 90, -360 * share)
    return path


@cache
def _target() -> QPainterPath:
    path = QPainterPath(Symbols["o"])
    for arm in (QPointF(0.25, 0), QPointF(0, 0.25)):
        path.moveTo(-arm)
        path.lineTo(arm)
    return path


@lru_cache(maxsize=1024)
def symbol_of(look: Look, marker: Marker) -> tuple[QPainterPath, float, QPen, QBrush]:
    """The shape, its size, its outline and its fill, as a ScatterPlotItem takes them."""
    marker = marker._replace(size=max(1, marker.size))  # a view in a tiny box may have no room left for it
    shade, size, kind, share = marker
    own = Ink(shade)
    clear = Ink(alpha=0)
    shape = Symbols["o"]
    if isinstance(shade, int) and shade >= 0 and kind in ("point", "hollow", "ghost"):
        name, growth = _SHAPES[shade]
        shape = Symbols[name]
        size = size * growth
    elif kind in ("point", "hollow"):
        kind = "grey"
        share = 0
    line, width, fill, size = {
        "point": (CARD, 0.09 * marker.size, own, size + 0.09 * marker.size),
        "hollow": (own, 0.16 * marker.size, CARD, 0.88 * size + 0.16 * marker.size),
        "ghost": (Ink(), 1.0, Ink(shade, 0.35), size),
        "grey": (QUIET, 0.09 * size, own, 0.66 * size),
        "ring": (own, 2 if isinstance(shade, int) else min(1.3, size / 14), clear, size),
        "arc": (own, size / 8, clear, size),
        "dot": (clear, 0, own, size),
        "glow": (clear, 0, Ink(alpha=0.28), size),
        "knob": (own, 2.2, CARD, size),
        "handle": (Ink(alpha=0.35), 1, Ink("card", alpha=0.6), size),
        "target": (own, 2, Ink("card", alpha=0.6), size),
    }[kind]
    colour = look.colour(fill)
    if kind == "grey":
        colour = theme.mixed(theme.mixed(look.theme.faint, look.theme.quiet, 0.35), colour, share)
    pen = QPen(pen_of(look, line, width)) if width else QPen(Qt.PenStyle.NoPen)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    # For a vector picture, the symbol is drawn at size 1, and enlarged.
    pen.setWidthF(width / size if look.vector else width * look.scale * look.density)
    shape = _arc(share) if kind == "arc" else _target() if kind == "target" else shape
    return shape, size * look.scale, pen, QBrush(colour)


def paint_marker(painter: QPainter, at: QPointF, marker: Marker) -> None:
    """Outside a plot, as in a key or on a button."""
    shape, size, pen, brush = symbol_of(Look(theme.current(), vector=True), marker)
    painter.save()
    painter.setTransform(QTransform(size, 0, 0, size, at.x(), at.y()), combine=True)
    painter.setPen(pen)
    painter.setBrush(brush)
    painter.drawPath(shape)
    painter.restore()


def class_icon(k: int, size: int = 9) -> QPixmap:
    """For a button whose icon is 18 pixels wide. It has four times as many, to stay sharp on a slide."""
    pixmap = QPixmap(72, 72)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_marker(painter, QPointF(36, 36), Marker(k, 4 * size))
    return pixmap
