"""Counts beside points that lie on one place, class by class."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from lrviz.analysis.stacks import stacks_of
from lrviz.arrays import Floats
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.explain.formula import Piece
from lrviz.gui import theme
from lrviz.gui.drawing.text import text_width
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import INK, Label, Marker, Marks, Scatter
from lrviz.gui.plots.viewport import Viewport

_MOST_LABELS = 60
_LEAST_SIZE = 10  # a large set has small markers, but its counts must still be read


def data(state: PlaneState) -> Marks:
    return _labels(state.drawn, state.viewport, max(_LEAST_SIZE, round(state.marker_size)))


def _around(pixel: Floats, width: float, reach: float, size: int) -> list[QRectF]:
    """Where a label may stand, from the best place on: right of the stack or left, above it or below."""
    return [
        QRectF(x - 3, y - 0.6 * size, width + 6, 1.2 * size).translated(*pixel)
        for x in (0.65 * reach, -0.65 * reach - width)
        for y in (-0.95 * reach, 0.95 * reach)
    ]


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
    plane = QRectF(viewport.rect)
    font = theme.font(size + 1, bold=True)
    taken = list[QRectF]()
    shapes = []
    owners = []
    for index in stacked[np.argsort(-totals[stacked], kind="stable")][:_MOST_LABELS]:
        counts = stacks.counts[index].tolist()
        parts = [
            Piece(f"{counts[k]:,}", "class", k) for k in (*range(len(counts) - 1), UNLABELLED) if counts[k]
        ]
        mixed = len(parts) > 1
        widths = [text_width(part.text, font) for part in parts]
        width = sum(widths) + mixed * 1.35 * size * len(parts)
        boxes = _around(pixels[index], width, size * (1.35 if mixed else 1), size)
        free = (box for box in boxes if plane.contains(box) and not any(map(box.intersects, taken)))
        if (box := next(free, None)) is None:
            continue
        covers = (np.abs(pixels - box.center().toTuple()) < (width / 2 + 3, 0.7 * size)).all(axis=1)
        if covers.any() and not (mixed and box is boxes[0]):
            continue
        taken.append(box)
        x, y = np.array([box.left() + 3, box.center().y()]) - pixels[index]
        for part, across in zip(parts, widths, strict=True):
            label = Label(stacks.places[:, index], [part], INK, size + 1, (x, y), 0, backing="wash")
            marks[f"count {len(marks) + 1}"] = label
            x += across + 0.7 * size
            shapes += [pixels[index] + (x, y)] * mixed
            owners += [part.of_class] * mixed
            x += 0.65 * size
    if shapes:  # so that the classes differ by more than colour
        markers = [Marker(k, 0.7 * size) for k in owners]
        marks["shapes of counts"] = Scatter(
            viewport.places(np.array(shapes)), markers, np.arange(len(owners))
        )
    return marks
