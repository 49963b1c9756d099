"""The points: a marker each while they are few, and a binned cloud when they are many."""

from functools import lru_cache

import numpy as np

from lrviz.analysis.stacks import stacks_of
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.explain.formula import class_name
from lrviz.gui.plane.positions import in_groups
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots import marks
from lrviz.gui.plots.marks import Image, Ink, Marker, Marks, Scatter
from lrviz.gui.plots.viewport import Viewport
from lrviz.language import tr

_CELL = 2
_CHUNK = 32_768
_MOST_FRESH = 2000
_OPACITY = np.array([0, 0.67, 0.8, 0.9, 0.96])  # of a cell, by its count
_MOST_GROWTH = 1.7
_TURNS = 4  # the classes take turns to be drawn, so that the last does not bury the others


def data(state: PlaneState) -> Marks:
    """Points added since the cloud was binned get markers: that is quick, and they can be seen."""
    points = state.drawn
    binned = state.binned or points
    if in_groups(points):
        return {}
    if stacks_of(points):
        return _markers(
            points, state.marker_size, state.frame.setup.model.class_weights(points.training_counts)
        )
    stride = 1 + len(binned) // 100_000 if state.moving else 1
    fresh = marks.points(points.x[:, len(binned) :], points.labels[len(binned) :], 9)
    return {"cloud": _cloud(binned, state.viewport, stride), "fresh points": fresh}


def to_bin(points: PointSet, earlier: PointSet | None) -> PointSet:
    """The earlier set, if the points only add a few to it."""
    if earlier is None or not 0 < len(points) - len(earlier) <= _MOST_FRESH or stacks_of(earlier):
        return points
    count = len(earlier)
    same = np.array_equal(points.labels[:count], earlier.labels) and np.array_equal(
        points.x[:, :count], earlier.x
    )
    return earlier if same else points


@lru_cache(maxsize=2)
def _markers(points: PointSet, size: float, weights: tuple[float, ...] | None) -> Marks:
    """A point's area grows with its class's weight, up to a limit."""
    stacks = stacks_of(points)
    classes = [*range(len(points.classes)), UNLABELLED]
    assert stacks
    least = min(weights[k] for k in points.present) if weights else 1
    growth = {k: min(_MOST_GROWTH, (weights[k] / least) ** 0.5) for k in points.present if weights}
    markers = [
        Marker(k, round(size * growth.get(k, 1)), kind) for k in classes for kind in ("hollow", "point")
    ]
    places, which = (
        np.stack([stacks.held_out > 0, stacks.counts > stacks.held_out], axis=2)
        .reshape(-1, len(markers))
        .nonzero()
    )
    order = np.lexsort((-(which // 2), places % _TURNS))
    found: Marks = {"points": Scatter(stacks.places[:, places[order]], markers, which[order])}
    if 0 < 4 * len(points.training[1]) < len(points.unlabelled):  # a few labels must stand out
        found["labelled points"] = marks.points(*points.training, size + 6)
    return found


@lru_cache(maxsize=1)
def _cloud(points: PointSet, viewport: Viewport, stride: int) -> Image:
    """Each cell takes the colour of one of its points, by lot, and is the more opaque the more it holds."""
    columns, rows = -(-viewport.width // _CELL), -(-viewport.height // _CELL)
    left, _, _, top = viewport.bounds
    across, down = np.multiply(viewport.unit, _CELL).tolist()
    stride |= 1  # an even stride would miss one of two alternating classes
    x = points.x[:, ::stride]
    labels = points.labels[::stride]
    cells = np.empty(len(labels), np.intp)
    for start in range(0, len(labels), _CHUNK):
        part = slice(start, start + _CHUNK)
        # A border of one cell catches all that lies outside.
        column = ((x[0, part] - left) / across + 1).clip(0, columns + 1).astype(np.intp)
        row = ((top - x[1, part]) / down + 1).clip(0, rows + 1).astype(np.intp)
        cells[part] = row * (columns + 2) + column
    counts = np.bincount(cells, minlength=(rows + 2) * (columns + 2))
    # One point in each cell wins, with a chance that does not depend on its place in the order.
    lots = np.arange(len(labels), dtype=np.uint32) * np.uint32(2654435761) & np.uint32(0xFFFFFF00)
    winners = np.zeros(len(counts), np.uint32)
    np.maximum.at(winners, cells, lots | (labels + 1).astype(np.uint32))
    held = counts.reshape(rows + 2, -1)[1:-1, 1:-1]
    won = winners.reshape(rows + 2, -1)[1:-1, 1:-1]
    bounds = left, left + columns * across, top - rows * down, top
    inks = [*map(Ink, range(UNLABELLED, len(points.classes)))]
    return Image(
        _OPACITY[np.minimum(held, 4)], bounds, inks, (won & 0xFF).astype(np.int32), Ink(alpha=0), smooth=False
    )


def weights(state: PlaneState) -> Marks:
    points = state.frame.points
    own = state.frame.setup.model.class_weights(points.training_counts)
    if own is None or len({own[k] for k in points.present}) < 2:
        return {}
    heaviest, *_, lightest = sorted(points.present, key=lambda k: -own[k])
    heavy, light = (class_name(points.classes, k).text for k in (heaviest, lightest))
    ratio = own[heaviest] / own[lightest]
    text = tr("{heavy} counts {ratio:,.3g} times as much as {light}", heavy=heavy, ratio=ratio, light=light)
    _, right, bottom, _ = state.viewport.bounds
    return {"class weights": marks.tag((right, bottom), text)}
