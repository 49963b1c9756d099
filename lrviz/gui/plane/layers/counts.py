"""Counts beside points that lie on one place, class by class."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from lrviz.analysis.stacks import stacks_of
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.explain.formula import Piece
from lrviz.gui.drawing.text import pieces_width
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import INK, Label, Marker, Marks, Scatter
from lrviz.gui.plots.viewport import Viewport

_MOST_LABELS = 60


def data(state: PlaneState) -> Marks:
    return _labels(state.drawn, state.viewport, round(state.marker_size))


@lru_cache(maxsize=2)
def _labels(points: PointSet, viewport: Viewport, size: int) -> Marks:
    """The largest stacks in view are labelled, except where a label would cover a point or a label."""
    stacks = stacks_of(points)
    marks = Marks()
    if stacks is None or len(stacks.counts) == len(points):
        return marks
    pixels = viewport.pixels(stacks.places)
    totals = stacks.counts.sum(axis=1)
    inside = pixels - (viewport.left, viewport.top)
    seen = ((inside >= 0) & (inside <= (viewport.width, viewport.height))).all(axis=1)
    stacked = np.flatnonzero(seen & (totals > 1))
    taken = list[QRectF]()
    shapes = []
    owners = []
    for index in stacked[np.argsort(-totals[stacked], kind="stable")][:_MOST_LABELS]:
        counts = stacks.counts[index].tolist()
        parts = [
            Piece(f"{counts[k]:,}", "class", k) for k in (*range(len(counts) - 1), UNLABELLED) if counts[k]
        ]
        mixed = len(parts) > 1
        x, y = np.array([0.65, -0.95]) * size * (1.35 if mixed else 1)
        width = pieces_width(parts, size + 1) + mixed * 1.35 * size * len(parts)
        box = QRectF(x - 3, y - 0.6 * size, width + 6, 1.2 * size).translated(*pixels[index])
        covers = (np.abs(pixels - box.center().toTuple()) < (width / 2 + 3, 0.7 * size)).all(axis=1)
        if any(map(box.intersects, taken)) or (covers.any() and not mixed):
            continue
        taken.append(box)
        for part in parts:
            label = Label(stacks.places[:, index], [part], INK, size + 1, (x, y), 0, backing="wash")
            marks[f"count {len(marks) + 1}"] = label
            x += pieces_width([part], size + 1) + 0.7 * size
            shapes += [pixels[index] + (x, y)] * mixed
            owners += [part.of_class] * mixed
            x += 0.65 * size
    if shapes:  # so that the classes differ by more than colour
        markers = [Marker(k, 0.7 * size) for k in owners]
        marks["shapes of counts"] = Scatter(
            viewport.places(np.array(shapes)), markers, np.arange(len(owners))
        )
    return marks
