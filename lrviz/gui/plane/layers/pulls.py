"""An arrow at each point, as long as its pull on the function, towards where it would rather be."""

import numpy as np

from lrviz.analysis.pulls import MOST_MARKS, marked, pulls
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Ink, Marks, arrows, tag

_FULL_PULL = 46  # pixels
_SHORTEST = 1.5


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
    strength, heading = pulls(function, x, labels, viewport.unit)
    length = _FULL_PULL * np.minimum(strength * function.weights_of(points, labels), 3)
    tails = viewport.shifted(x, heading * (0.55 * state.marker_size))
    tips = viewport.shifted(tails, heading * length)
    for k in points.present:
        seen = (labels == k) & (length > _SHORTEST)
        shafts = arrows(tails[:, seen], tips[:, seen], viewport, 5.5)
        marks[f"pulls {k + 1}"] = Curve(shafts, Ink(k), 1.7 if len(indices) < 200 else 1, pairs=True)
    if len(points) > MOST_MARKS:
        marks["sample of pulls"] = tag(
            viewport.bounds[::2], f"pulls of {len(indices)} of {len(points):,} points"
        )
    return marks
