"""A network's diagram: where its units stand, and the edges between them."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments

_GRADES = 6
_DASH = 9  # pixels from one dash to the next
_REACH = 7


class Diagram:
    def __init__(self, room: QRectF, widths: Sequence[int]) -> None:
        """`widths` counts the units of each column, from the inputs to the outputs."""
        across = room.width() / (len(widths) - 0.45)
        pitches = [min(room.height() / count, 1.15 * across, 130) for count in widths]
        self.sides = [max(6, int(min(0.45 * across, pitch - max(6, 0.3 * pitch), 84))) for pitch in pitches]
        lefts = np.linspace(room.left() + self.sides[0] / 2, room.right() - self.sides[-1] / 2, len(widths))
        self.centres = [
            np.column_stack(
                [np.full(count, x), room.center().y() + (np.arange(count) - (count - 1) / 2) * pitch]
            ).round()
            for x, count, pitch in zip(lefts, widths, pitches, strict=True)
        ]
        self.gaps = [pitch - side for pitch, side in zip(pitches, self.sides, strict=True)]

    def tile(self, column: int, unit: int) -> QRectF:
        (x, y), side = self.centres[column][unit], self.sides[column]
        return QRectF(x - side // 2, y - side // 2, side, side)

    def edges(self, depth: int) -> Floats:
        """Into one layer, with the shape (units, inputs, 2 ends, 2). They fan out a little at each tile."""
        tails, heads = self.centres[depth], self.centres[depth + 1]
        rise = np.tanh((heads[:, None, 1] - tails[None, :, 1]) / 150)[..., None] * (0, 0.4)
        port = np.add(rise, (0.5, 0))
        leaving = tails[None] + port * self.sides[depth]
        arriving = heads[:, None] - port * self.sides[depth + 1]
        return np.stack([leaving, arriving], axis=2)

    def unit_at(self, at: QPointF) -> tuple[int, int] | None:
        """The layer and the place of a unit; an input is none."""
        for column in range(1, len(self.centres)):
            for unit in range(len(self.centres[column])):
                if self.tile(column, unit).adjusted(-2, -2, 2, 4).contains(at):
                    return column - 1, unit
        return None

    def edge_at(self, at: QPointF) -> tuple[int, int, int] | None:
        """The layer, the unit and the input of the nearest edge within reach."""
        for depth in range(len(self.centres) - 1):
            edges = self.edges(depth)
            (x0, y0), (x1, y1) = np.moveaxis(edges, (2, 3), (0, 1))
            if x0[0, 0] <= at.x() <= x1[0, 0]:
                distances = np.abs((at.x() - x0) * (y1 - y0) - (at.y() - y0) * (x1 - x0)) / np.hypot(
                    x1 - x0, y1 - y0
                )
                unit, source = divmod(int(distances.argmin()), distances.shape[1])
                return (depth, unit, source) if distances.min() <= _REACH else None
        return None


def draw_edges(painter: QPainter, edges: Floats, weights: Floats, strengths: Floats, widest: float) -> None:
    """Width shows a weight's size, which is a share of the largest, and dashes a negative one."""
    look, dashed = theme.current(), weights < 0
    widths = np.ceil(np.abs(weights) * _GRADES).astype(int)
    shades = np.minimum(strengths * 3, 2).astype(int)
    # Each dashed edge becomes as many segments as it has dashes.
    counts = np.where(dashed, np.hypot(*(edges[:, 1] - edges[:, 0]).T) // _DASH + 1, 1).astype(int)
    which = np.repeat(np.arange(len(edges)), counts)
    turn = np.arange(len(which)) - np.repeat(counts.cumsum() - counts, counts)
    spans = (turn[:, None] + np.where(dashed[which, None], (0.2, 0.75), (0, 1))) / counts[which, None]
    pieces = edges[which, :1] + spans[..., None] * (edges[which, 1:] - edges[which, :1])
    grades = (shades * (_GRADES + 1) + widths)[which]
    for grade in np.unique(grades).tolist():
        shade, width = divmod(grade, _GRADES + 1)
        colour = theme.mixed(look.card, look.ink, (0.2, 0.5, 0.85)[shade])
        draw_segments(
            painter, pieces[grades == grade], colour, max(1, widest * (width - 0.5) / _GRADES), flat=True
        )
