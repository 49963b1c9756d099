"""An arrow at each point, as long as its pull on the function, towards where it would rather be."""

import numpy as np

from lrviz.analysis.pulls import MOST_MARKS, marked, pulls
from lrviz.arrays import Ints
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Ink, Marks, arrows, tag
from lrviz.language import tr
from lrviz.training.function import Function

_FULL_PULL = 46  # pixels
_SHORTEST = 1.5


def _misses(state: PlaneState, function: Function, indices: Ints) -> Marks:
    """With one predictor, a point pulls the curve towards itself, as hard as the curve misses it."""
    points = state.frame.points
    curves = state.heights.held(state.curves_of(function, points.x[:, indices]))
    marks = Marks()
    for row, k in enumerate(points.present):
        own = (points.labels[indices] == k) & ~np.isnan(curves[0])
        ends = state.drawn.x[:, indices[own]]
        starts = np.array([ends[0], curves[min(row, len(curves) - 1), own]])
        ends[1] = state.heights.high if len(curves) > 1 else ends[1]
        marks[f"pulls {k + 1}"] = Curve(arrows(starts, ends, state.viewport, 5.5), Ink(k), 1.2, pairs=True)
    return marks


def data(state: PlaneState) -> Marks:
    points = state.frame.points
    viewport = state.viewport
    function = state.function
    marks = Marks()
    if function is None or function.encoding.classes != points.present:
        return marks
    indices = marked(points, state.frame.scene.show.picked)
    x = points.x[:, indices]
    labels = points.labels[indices]
    if points.single_feature:
        return _misses(state, function, indices)
    strength, heading = pulls(function, x, labels, viewport.unit)
    length = _FULL_PULL * np.minimum(strength * function.weights_of(points, labels), 3)
    tails = viewport.shifted(state.drawn.x[:, indices], heading * (0.55 * state.marker_size))
    tips = viewport.shifted(tails, heading * length)
    for k in points.present:
        seen = (labels == k) & (length > _SHORTEST)
        shafts = arrows(tails[:, seen], tips[:, seen], viewport, 5.5)
        marks[f"pulls {k + 1}"] = Curve(shafts, Ink(k), 1.7 if len(indices) < 200 else 1, pairs=True)
    if len(points) > MOST_MARKS:
        text = tr("pulls of {shown} of {total:,} points", shown=len(indices), total=len(points))
        marks["sample of pulls"] = tag(viewport.bounds[::2], text)
    return marks
