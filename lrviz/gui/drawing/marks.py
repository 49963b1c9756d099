"""Class markers, rings and curves, handed to Qt a whole array at a time."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)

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
# A style's period and its inked spans, in pen widths. The pen's square cap adds half a width at each end.
_STYLES: dict[int, tuple[float, list[tuple[float, float]]]] = {
    1: (5.2, [(0, 2.2)]),
    2: (2.4, [(0, 0.05)]),
    3: (8.4, [(0, 3.2), (5.8, 5.85)]),
}
_MOST_DASHES = 900


class Style(NamedTuple):
    hollow: bool = False
    """For a held-out point."""
    tint: float | None = None
    """For an unlabelled point: how far it has turned from grey to the class's colour."""
    ring: bool = False
    """A ring of the class's colour in place of its shape."""
    ghost: bool = False
    """Pale, in a dotted outline: for a point that a model has drawn."""
    split: tuple[float, int] | None = None
    """A ring in place of the shape: the class has this share of it, and that other class the rest."""


SOLID, HOLLOW = Style(), Style(hollow=True)


def sheet(size: QSize, ratio: float, fill: QColor | None = None) -> QPixmap:
    """An empty pixmap for a screen of this pixel ratio."""
    pixmap = QPixmap(math.ceil(size.width() * ratio), math.ceil(size.height() * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(fill or Qt.GlobalColor.transparent)
    return pixmap


def fineness(painter: QPainter) -> float:
    """The device's pixels in one of the painter's, on a dense screen or an enlarged stage."""
    transform = painter.deviceTransform()
    return math.hypot(transform.m11(), transform.m12())


def is_vector(painter: QPainter) -> bool:
    """Whether it draws an SVG or a PDF, which should get shapes and not cached pixels."""
    return painter.paintEngine().type() != QPaintEngine.Type.Raster


def image_of(pixels: np.ndarray, kind: QImage.Format) -> QImage:
    """A picture from rows of 32-bit pixels."""
    height, width = pixels.shape
    return QImage(np.ascontiguousarray(pixels).data, width, height, 4 * width, kind).copy()


def image_from_channels(channels: Floats) -> QImage:
    """A picture from red, green and blue along the last axis, each from 0 to 255."""
    red, green, blue = np.moveaxis(channels.astype(np.uint32), -1, 0)
    return image_of(0xFF000000 | red << 16 | green << 8 | blue, QImage.Format.Format_RGB32)


@cache
def _shape(k: int, size: float) -> QPainterPath:
    name, scale = _SHAPES[k]
    shape: QPainterPath = QTransform.fromScale(size * scale, size * scale).map(Symbols[name])
    return shape


def paint_marker(painter: QPainter, at: QPointF, k: int | None, size: float, style: Style = SOLID) -> None:
    """A class's marker, or for None a ring of that diameter."""
    look = theme.current()
    if k is None or style.ring:
        ring = QPainterPath()
        ring.addEllipse(at, size / 2, size / 2)
        painter.strokePath(
            ring, QPen(QColor(look.ink), min(1.3, size / 14)) if k is None else QPen(look.of_class(k), 2)
        )
        return
    if style.split:
        box, turn = QRectF(at.x() - size / 2, at.y() - size / 2, size, size), round(5760 * style.split[0])
        for owner, span in ((k, -turn), (style.split[1], 5760 - turn)):  # in sixteenths of a degree
            painter.setPen(QPen(look.of_class(owner), size / 8, c=Qt.PenCapStyle.FlatCap))
            painter.drawArc(box, 1440, span)
        return
    if k < 0 or style.tint is not None:
        grey = theme.mixed(look.faint, look.quiet, 0.35)
        painter.setPen(QPen(QColor(look.quiet), 0.09 * size))
        painter.setBrush(grey if k < 0 else theme.mixed(grey, look.of_class(k), style.tint or 0))
        painter.drawEllipse(at, 0.33 * size, 0.33 * size)
        return
    shape = _shape(k, size * (0.88 if style.hollow else 1)).translated(at)
    if style.ghost:
        painter.fillPath(shape, theme.mixed(look.card, look.of_class(k), 0.4))
        painter.strokePath(shape, QPen(QColor(look.ink), 1.1, Qt.PenStyle.DotLine))
        return
    outline = look.of_class(k) if style.hollow else QColor(look.card)
    painter.strokePath(
        shape, QPen(outline, (0.32 if style.hollow else 0.18) * size, j=Qt.PenJoinStyle.RoundJoin)
    )
    painter.fillPath(shape, QColor(look.card) if style.hollow else look.of_class(k))


@lru_cache(maxsize=512)
def sprite(k: int | None, size: float, ratio: float, look: theme.Theme, style: Style = SOLID) -> QPixmap:
    side = 2 * math.ceil(size / 2 + 2 if k is None or style.split else size)
    pixmap, centre = sheet(QSize(side, side), ratio), QPointF(side / 2, side / 2)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_marker(painter, centre, k, size, style)
    return pixmap


def stamp(painter: QPainter, pixels: Floats, k: int | None, size: float, style: Style = SOLID) -> None:
    """The same sprite at each of (n, 2) pixels."""
    if is_vector(painter) or not len(pixels):
        for x, y in pixels.tolist():
            paint_marker(painter, QPointF(x, y), k, size, style)
        return
    ratio = fineness(painter)
    pixmap = sprite(k, size, ratio, theme.current(), style)
    _FRAGMENTS.resize(len(pixels))
    fragments = _FRAGMENTS.ndarray()
    fragments[:, :2] = np.round(pixels * ratio) / ratio
    fragments[:, 2:] = 0, 0, pixmap.width(), pixmap.height(), 1 / ratio, 1 / ratio, 0, 1
    first, count = _FRAGMENTS.drawargs()
    painter.drawPixmapFragments(first, count, pixmap)


def draw_segments(
    painter: QPainter, segments: Floats, colour: QColor | str, width: float, *, flat: bool = False
) -> None:
    """Segments of shape (n, 2, 2). Qt draws these many times faster than one thick path."""
    if not len(segments):
        return
    _LINES.resize(len(segments))
    _LINES.ndarray()[:] = segments.reshape(-1, 4)
    pen = QPen(
        QColor(colour),
        width,
        c=Qt.PenCapStyle.SquareCap if width > 1 and not flat else Qt.PenCapStyle.FlatCap,
    )
    painter.setPen(pen)
    painter.drawLines(*_LINES.drawargs())


def _distances(pixels: Floats) -> Floats:
    return np.concatenate([[0], np.hypot(*np.diff(pixels, axis=0).T).cumsum()])


def joined(pixels: Floats) -> Floats:
    """The segments through (n, 2) pixels, without the corners that are too close together to see."""
    kept = np.flatnonzero(np.diff(_distances(pixels) // _SHORTEST_SEGMENT, prepend=-1, append=np.inf))
    corners = pixels[np.minimum(kept, len(pixels) - 1)]
    return np.stack([corners[:-1], corners[1:]], axis=1)


def along(segments: Floats, distances: Floats, *, shares: bool = False) -> Floats:
    """The pixels at these distances along segments laid end to end, or at these shares of their length."""
    lengths = np.hypot(*(segments[:, 1] - segments[:, 0]).T)
    ends = lengths.cumsum()
    distances = distances * ends[-1] if shares else np.minimum(distances, ends[-1])
    which = ends.searchsorted(distances).clip(max=len(ends) - 1)
    back = ((ends[which] - distances) / np.maximum(lengths[which], 1e-9))[..., None]
    pixels: Floats = segments[which, 1] + back * (segments[which, 0] - segments[which, 1])
    return pixels


def draw_styled(painter: QPainter, segments: Floats, style: int, colour: QColor, width: float) -> None:
    """Solid, dashed, dotted, or dash and dot: the styles that tell set-ups apart."""
    if style and len(segments):
        period, inked = _STYLES[style]
        length = min(
            float(np.hypot(*(segments[:, 1] - segments[:, 0]).T).sum()), _MOST_DASHES * period * width
        )
        spans = (np.arange(0, length / width, period)[:, None, None] + inked).reshape(-1, 2) * width
        segments = along(segments, spans)
        # A dash that would leap from one piece of the curve to another is left out.
        segments = segments[np.hypot(*(segments[:, 1] - segments[:, 0]).T) <= np.diff(spans)[:, 0] + 0.01]
    draw_segments(painter, segments, colour, width)


def arrows(tails: Floats, tips: Floats, barb: float) -> Floats:
    """The segments of arrows between (n, 2) pixels. A short arrow gets short barbs."""
    back = tails - tips
    length = np.maximum(np.hypot(*back.T), 1e-9)[:, None]
    back *= np.minimum(barb, length) / length
    side = 0.5 * back[:, ::-1] * (1, -1)
    return np.concatenate(
        [np.stack([end, tips], axis=1) for end in (tails, tips + back + side, tips + back - side)]
    )


def through(pixels: Floats) -> Floats:
    """The segments along lines of shape (…, corners, dimensions), but for those with an end that is NaN."""
    segments = np.stack([pixels[..., :-1, :], pixels[..., 1:, :]], axis=-2).reshape(-1, 2, pixels.shape[-1])
    return np.asarray(segments[~np.isnan(segments).any(axis=(1, 2))])


def fill_polygon(painter: QPainter, pixels: Floats, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in pixels.tolist()]))


def glow(painter: QPainter, pixels: Floats, radius: float) -> None:
    """How a point lights up, in every view."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.faded(theme.current().ink, 0.28))
    for x, y in pixels.tolist():
        painter.drawEllipse(QPointF(x, y), radius, radius)


def draw_grid_image(painter: QPainter, place: QRect, image: QImage) -> None:
    """Enlarge a grid smoothly. Its outer nodes lie on the edges, so half of each outer pixel is cut off."""
    nodes = QRectF(0.5, 0.5, image.width() - 1, image.height() - 1)
    # Viewers of vector pictures cannot be trusted to cut, or to enlarge smoothly. On a fine screen,
    # smoothing every device pixel doubles the time, and cells this wide look no better for it.
    coarse = not is_vector(painter) and fineness(painter) >= 2 and place.width() >= 3 * image.width()
    if coarse or is_vector(painter):
        smooth = QImage(place.size(), QImage.Format.Format_RGB32)
        with QPainter(smooth) as own:
            draw_grid_image(own, smooth.rect(), image)
        image, nodes = smooth, QRectF(smooth.rect())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not coarse)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(QRectF(place), image, nodes)
    painter.restore()
