"""With one predictor: the share of C1 in each group of points, as a disc whose area is its trials."""

from functools import lru_cache

import numpy as np

from lrviz.data.points import PointSet
from lrviz.gui.plane.heights import Heights
from lrviz.gui.plane.positions import groups_of, in_groups, share_heights
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import QUIET, Label, Marker, Marks, Scatter
from lrviz.language import tr

_LARGEST = 26
_SMALLEST = 6
_MOST_LABELS = 12
_MOST_GROUPS = 2000
_CROWDED = 10  # points to each x, from which single points get their shares drawn too


def data(state: PlaneState) -> Marks:
    points = state.frame.points
    few = len(np.unique(points.x[0, :2000])) * _CROWDED <= min(len(points), 2000)
    if not (len(points) and (in_groups(points) or (few and len(points.classes) == 2))):
        return {}
    return _shares(points, state.heights)


@lru_cache(maxsize=2)
def _shares(points: PointSet, heights: Heights) -> Marks:
    places, _, trials, shares = groups_of(points)
    some = np.argsort(-trials, kind="stable")[: min(_MOST_GROUPS, np.count_nonzero(trials))]
    xy = np.array([places, share_heights(shares, heights)])[:, some]
    sizes, which = np.unique(
        np.round(_LARGEST * np.sqrt(trials[some] / max(1, trials.max()))).clip(_SMALLEST), return_inverse=True
    )
    marks: Marks = {"shares": Scatter(xy, [Marker(0, size, "knob") for size in sizes.tolist()], which)}
    for at, group in enumerate(some if len(some) <= _MOST_LABELS else ()):
        text = tr("{part:,.0f} of {whole:,.0f}", part=shares[group] * trials[group], whole=trials[group])
        offset = 0, -sizes[which[at]] / 2 - 11
        marks[f"share {at + 1}"] = Label(xy[:, at], text, QUIET, offset=offset, backing="wash")
    return marks
