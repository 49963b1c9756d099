"""Class markers, rings and curves, handed to Qt a whole array at a time."""

import math
from functools import cache, lru_cache

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QPixmap, QTransform

from lrviz.arrays import Floats
from lrviz.gui import theme

# A symbol for each class, with the scale that makes them all look equally large.
_SHAPES = [
    ("o", 1.0),
    ("t1", 1.12),
    ("s", 0.88),
    ("d", 1.4),
    ("t", 1.12),
    ("p", 1.16),
    ("star", 1.5),
    ("+", 1.3),
    ("x", 1.3),
    ("t2", 1.12),
]
_LINES = PrimitiveArray(QLineF, 4)
_FRAGMENTS = PrimitiveArray(QPainter.PixmapFragment, 10)
_SHORTEST_SEGMENT = 4


def sheet(size: QSize, ratio: float, fill: QColor | None = None) -> QPixmap:
    """An empty pixmap for a screen of this pixel ratio."""
    pixmap = QPixmap(math.ceil(size.width() * ratio), math.ceil(size.height() * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(fill or Qt.GlobalColor.transparent)
    return pixmap


def is_vector(painter: QPainter) -> bool:
    """Whether it draws an SVG or a PDF, which should get shapes and not cached pixels."""
    return painter.paintEngine().type() != QPaintEngine.Type.Raster


def image_of(pixels: np.ndarray, kind: QImage.Format) -> QImage:
    """A picture from rows of 32-bit pixels."""
    height, width = pixels.shape
    return QImage(np.ascontiguousarray(pixels).data, width, height, 4 * width, kind).copy()


@cache
def _shape(k: int, size: float) -> QPainterPath:
    name, scale = _SHAPES[max(k, 0)]
    shape: QPainterPath = QTransform.fromScale(size * scale, size * scale).map(Symbols[name])
    return shape


def paint_marker(painter: QPainter, at: QPointF, k: int | None, size: float) -> None:
    """A class's marker, or for None a ring of that diameter."""
    if k is None:
        ring = QPainterPath()
        ring.addEllipse(at, size / 2, size / 2)
        painter.strokePath(ring, QPen(QColor(theme.current().ink), min(1.3, size / 14)))
        return
    look, shape = theme.current(), _shape(k, size).translated(at)
    painter.strokePath(shape, QPen(QColor(look.card), 0.18 * size, j=Qt.PenJoinStyle.RoundJoin))
    painter.fillPath(shape, look.of_class(k))


@lru_cache(maxsize=256)
def sprite(k: int | None, size: float, ratio: float, look: theme.Theme) -> QPixmap:
    side = 2 * math.ceil(size if k is not None else size / 2 + 2)
    pixmap, centre = sheet(QSize(side, side), ratio), QPointF(side / 2, side / 2)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_marker(painter, centre, k, size)
    return pixmap


def stamp(painter: QPainter, pixels: Floats, k: int | None, size: float) -> None:
    """The same sprite at each of (n, 2) pixels."""
    if is_vector(painter) or not len(pixels):
        for x, y in pixels.tolist():
            paint_marker(painter, QPointF(x, y), k, size)
        return
    ratio = painter.device().devicePixelRatioF()
    pixmap = sprite(k, size, ratio, theme.current())
    _FRAGMENTS.resize(len(pixels))
    fragments = _FRAGMENTS.ndarray()
    fragments[:, :2] = np.round(pixels * ratio) / ratio
    fragments[:, 2:] = 0, 0, pixmap.width(), pixmap.height(), 1 / ratio, 1 / ratio, 0, 1
    first, count = _FRAGMENTS.drawargs()
    painter.drawPixmapFragments(first, count, pixmap)


def draw_segments(painter: QPainter, segments: Floats, colour: QColor | str, width: float) -> None:
    """Segments of shape (n, 2, 2). Qt draws these many times faster than one thick path."""
    if not len(segments):
        return
    _LINES.resize(len(segments))
    _LINES.ndarray()[:] = segments.reshape(-1, 4)
    pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.SquareCap if width > 1 else Qt.PenCapStyle.FlatCap)
    painter.setPen(pen)
    painter.drawLines(*_LINES.drawargs())


def _distances(pixels: Floats) -> Floats:
    return np.concatenate([[0], np.hypot(*np.diff(pixels, axis=0).T).cumsum()])


def joined(pixels: Floats) -> Floats:
    """The segments through (n, 2) pixels, without the corners that are too close together to see."""
    kept = np.flatnonzero(np.diff(_distances(pixels) // _SHORTEST_SEGMENT, prepend=-1, append=np.inf))
    corners = pixels[np.minimum(kept, len(pixels) - 1)]
    return np.stack([corners[:-1], corners[1:]], axis=1)


def dashes(pixels: Floats, period: float = 8) -> Floats:
    """The segments of a dashed curve through (n, 2) pixels."""
    along = _distances(pixels)
    ends = np.arange(0, along[-1], max(period, along[-1] / 400))[:, None] + (0, 0.45 * period)
    return np.stack([np.interp(ends, along, pixels[:, axis]) for axis in (0, 1)], axis=-1)
