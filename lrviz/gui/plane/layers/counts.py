"""Counts beside points that lie on one place, class by class."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from lrviz.analysis.stacks import Stacks, stacks_of
from lrviz.data.points import UNLABELLED
from lrviz.gui import theme
from lrviz.gui.drawing.marks import paint_marker
from lrviz.gui.drawing.still import Still
from lrviz.gui.drawing.text import text_width, write_haloed
from lrviz.gui.plane.stage import Stage

_MOST_LABELS = 60


class Counts:
    name: str | None = "counts"

    def __init__(self) -> None:
        self._still = Still()

    def paint(self, painter: QPainter, stage: Stage) -> None:
        points, stacks = stage.frame.points, stacks_of(stage.frame.points)
        if stacks and len(stacks.counts) < len(points):
            self._still.paint(
                painter, stage.viewport.rect, (points, stage.viewport), lambda own: _draw(own, stacks, stage)
            )


def _draw(painter: QPainter, stacks: Stacks, stage: Stage) -> None:
    """The largest stacks in view are labelled, except where a label would cover a point or a label."""
    viewport, size = stage.viewport, stage.marker_size
    pixels, totals = viewport.pixels(stacks.places), stacks.counts.sum(axis=1)
    inside = pixels - (viewport.left, viewport.top)
    seen = ((inside >= 0) & (inside <= (viewport.width, viewport.height))).all(axis=1)
    stacked, font = np.flatnonzero(seen & (totals > 1)), theme.font(round(size) + 1, bold=True)
    taken: list[QRectF] = []
    for index in stacked[np.argsort(-totals[stacked], kind="stable")][:_MOST_LABELS]:
        counts = stacks.counts[index].tolist()
        parts = {k: f"{counts[k]:,}" for k in (*range(len(counts) - 1), UNLABELLED) if counts[k]}
        mixed = len(parts) > 1
        at = QPointF(*pixels[index]) + QPointF(0.65, -0.95) * size * (1.35 if mixed else 1)
        width = sum(text_width(text, font) + mixed * 1.35 * size for text in parts.values())
        box = QRectF(at.x() - 3, at.y() - 0.6 * size, width + 6, 1.2 * size)
        covers = (np.abs(pixels - (box.center().x(), at.y())) < (width / 2 + 3, 0.7 * size)).all(axis=1)
        if any(map(box.intersects, taken)) or (covers.any() and not mixed):
            continue
        taken.append(box)
        for k, text in parts.items():
            write_haloed(painter, at, text, font, theme.current().of_class(k))
            at += QPointF(text_width(text, font) + 0.55 * size, 0)
            if mixed:
                paint_marker(painter, at, k, 0.7 * size)
                at += QPointF(0.8 * size, 0)
