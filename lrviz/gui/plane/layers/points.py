"""The points: a marker each while they are few, and a binned cloud when they are many."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from lrviz.analysis.stacks import stacks_of
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.gui import theme
from lrviz.gui.drawing.marks import HOLLOW, image_of, stamp
from lrviz.gui.drawing.still import Still
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.memo import Memo
from lrviz.gui.plane.stage import Stage

_CELL = 2
_CHUNK = 32_768
_MOST_FRESH = 2000
_TURNS = 4  # the classes take turns to be drawn, so that the last does not bury the others


class Points:
    name: str | None = None

    def __init__(self) -> None:
        self._still, self._cloud = Still(), Memo[QImage]()
        self._binned: PointSet | None = None

    def paint(self, painter: QPainter, stage: Stage) -> None:
        key = stage.frame.points, stage.moving
        self._still.paint(
            painter, stage.viewport.rect, (key, stage.viewport), lambda own: self._draw(own, stage)
        )

    def _draw(self, painter: QPainter, stage: Stage) -> None:
        points, stacks = stage.frame.points, stacks_of(stage.frame.points)
        if stacks is None:
            self._paint_cloud(painter, stage)
            return
        self._binned, pixels = None, stage.viewport.pixels(stacks.places)
        for turn in range(_TURNS):
            for k in (UNLABELLED, *reversed(range(len(points.classes)))):
                counts, held_out = stacks.counts[turn::_TURNS, k], stacks.held_out[turn::_TURNS, k]
                stamp(painter, pixels[turn::_TURNS][held_out > 0], k, stage.marker_size, HOLLOW)
                stamp(painter, pixels[turn::_TURNS][counts > held_out], k, stage.marker_size)
        if 0 < 4 * len(points.training[1]) < len(points.unlabelled):  # a few labels must stand out
            x, labels = points.training
            for k in points.present:
                stamp(painter, stage.viewport.pixels(x[:, labels == k]), k, stage.marker_size + 6)

    def _paint_cloud(self, painter: QPainter, stage: Stage) -> None:
        """Points added since the cloud was binned get markers: that is quick, and they can be seen."""
        points, viewport, binned = stage.frame.points, stage.viewport, self._binned
        if binned is None or not _extends(points, binned):
            binned = self._binned = points
        stride = 1 + len(binned) // 100_000 if stage.moving else 1
        key = binned, viewport, stride, theme.current()
        image = self._cloud.get(key, lambda: _binned(binned, viewport, stride))
        painter.drawImage(
            QRectF(viewport.left, viewport.top, image.width() * _CELL, image.height() * _CELL), image
        )
        fresh, labels = viewport.pixels(points.x[:, len(binned) :]), points.labels[len(binned) :]
        for k in np.unique(labels).tolist():
            stamp(painter, fresh[labels == k], k, 9)


def _extends(points: PointSet, earlier: PointSet) -> bool:
    count = len(earlier)
    return points is earlier or (
        0 < len(points) - count <= _MOST_FRESH
        and np.array_equal(points.labels[:count], earlier.labels)
        and np.array_equal(points.x[:, :count], earlier.x)
    )


def _binned(points: PointSet, viewport: Viewport, stride: int) -> QImage:
    """Each cell takes the colour of one of its points, by lot, and is the more opaque the more it holds."""
    columns, rows = -(-viewport.width // _CELL), -(-viewport.height // _CELL)
    (left, _, _, top), (across, down) = viewport.bounds, viewport.unit
    stride |= 1  # an even stride would miss one of two alternating classes
    x, labels = points.x[:, ::stride], points.labels[::stride]
    cells = np.empty(len(labels), np.intp)
    for start in range(0, len(labels), _CHUNK):
        part = slice(start, start + _CHUNK)
        # A border of one cell catches all that lies outside.
        column = ((x[0, part] - left) / (across * _CELL) + 1).clip(0, columns + 1).astype(np.intp)
        row = ((top - x[1, part]) / (down * _CELL) + 1).clip(0, rows + 1).astype(np.intp)
        cells[part] = row * (columns + 2) + column
    counts = np.bincount(cells, minlength=(rows + 2) * (columns + 2))
    # One point in each cell wins, with a chance that does not depend on its place in the order.
    lots = np.arange(len(labels), dtype=np.uint32) * np.uint32(2654435761) & np.uint32(0xFFFFFF00)
    winners = np.zeros(len(counts), np.uint32)
    np.maximum.at(winners, cells, lots | (labels + 1).astype(np.uint32))
    held, won = counts.reshape(rows + 2, -1)[1:-1, 1:-1], winners.reshape(rows + 2, -1)[1:-1, 1:-1]
    look = theme.current()
    colours = np.array(
        [look.of_class(k).rgb() & 0xFFFFFF for k in range(UNLABELLED, len(points.classes))], np.uint32
    )
    opacity = np.array([0, 170, 205, 230, 245], np.uint32)
    return image_of(colours[won & 0xFF] | opacity[np.minimum(held, 4)] << 24, QImage.Format.Format_ARGB32)
