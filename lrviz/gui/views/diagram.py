"""A network's diagram: where its units stand, and the edges between them. y is minus the pixel down."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from lrviz.arrays import Floats

NODES = 28
"""Along a side of a unit's picture."""
_REACH = 7


class Diagram:
    def __init__(self, room: QRectF, widths: Sequence[int]) -> None:
        """`widths` counts the units of each column, from the inputs to the outputs."""
        across = room.width() / (len(widths) - 0.45)
        pitches = np.minimum(room.height() / np.array(widths), min(1.15 * across, 130))
        self.sides: list[float] = (
            np.minimum(pitches - np.maximum(6, 0.3 * pitches), min(0.45 * across, 84))
            .clip(6)
            .round()
            .tolist()
        )
        self.blank_rows: list[int] = ((pitches / self.sides - 1) * NODES).clip(0).astype(int).tolist()
        """Between two pictures, so that a column of them is one image."""
        self.gaps = [side * rows / NODES for side, rows in zip(self.sides, self.blank_rows, strict=True)]
        lefts = np.linspace(
            room.left() + self.sides[0] / 2, room.right() - self.sides[-1] / 2, len(widths)
        ).round()
        self.centres = [
            np.array(
                [np.full(count, x), -room.center().y() - (np.arange(count) - (count - 1) / 2) * (side + gap)]
            )
            for x, count, side, gap in zip(lefts, widths, self.sides, self.gaps, strict=True)
        ]

    def tiles(self, column: int) -> Floats:
        """A box (left, right, bottom, top) for each unit."""
        return np.asarray(
            self.centres[column].T.repeat(2, axis=1) + self.sides[column] / 2 * np.array([-1, 1, -1, 1])
        )

    def edges(self, depth: int) -> Floats:
        """Into one layer, with the shape (2, units, inputs, 2 ends). They fan out a little at each tile."""
        tails = self.centres[depth][:, None, :]
        heads = self.centres[depth + 1][:, :, None]
        rise = 0.4 * np.tanh((heads[1] - tails[1]) / 150)
        port = np.array([np.full_like(rise, 0.5), rise])
        return np.stack([tails + port * self.sides[depth], heads - port * self.sides[depth + 1]], axis=-1)

    def unit_at(self, x: float, y: float) -> tuple[int, int] | None:
        """The layer and the place of a unit; an input is none."""
        for column in range(1, len(self.centres)):
            near = np.abs(self.centres[column].T - (x, y - 1)).max(axis=1) <= self.sides[column] / 2 + 3
            if near.any():
                return column - 1, int(near.argmax())
        return None

    def edge_at(self, x: float, y: float) -> tuple[int, int, int] | None:
        """The layer, the unit and the input of the nearest edge within reach."""
        for depth in range(len(self.centres) - 1):
            (x0, x1), (y0, y1) = np.moveaxis(self.edges(depth), -1, 1)
            if x0[0, 0] <= x <= x1[0, 0]:
                distances = np.abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / np.hypot(x1 - x0, y1 - y0)
                unit, source = divmod(int(distances.argmin()), distances.shape[1])
                return (depth, unit, source) if distances.min() <= _REACH else None
        return None
