"""Rings on the points that the function gets wrong."""

import numpy as np

from lrviz.analysis.stacks import MAX_PLACES, stacks_of
from lrviz.gui.plane.layers.chain import MOST_RINGS
from lrviz.gui.plane.positions import in_groups
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Marker, Marks, Scatter
from lrviz.training.design import sample_of

_MOST_FULL = 60
_MOST_PILED = 20


def data(state: PlaneState) -> Marks:
    frame = state.frame
    points = state.frame.points
    stacks = stacks_of(state.drawn)
    picture = frame.run.picture
    opacity = frame.revealed("boundary")
    if picture is None or stacks is None or not opacity or state.rough or in_groups(points):
        return {}
    if frame.shows("marginals") and len(points) <= MOST_RINGS:  # whose colours tell the same
        return {}
    function = picture.leaving if picture.leaving and picture.arrival < 0.5 else picture.function
    if frame.chain:
        x = state.drawn.x[:, (frame.chain[1].path != points.labels) & (points.labels >= 0)]
    elif state.drawn is not points:
        some = sample_of(len(points), MAX_PLACES)
        labels = points.labels[some]
        x = state.drawn.x[
            :, some[(function.verdicts(points.x[:, some], frame.threshold) != labels) & (labels >= 0)]
        ]
    else:
        others = np.arange(len(points.classes)) != function.verdicts(stacks.places, frame.threshold)[:, None]
        x = stacks.places[:, (stacks.counts[:, :-1] * others).any(axis=1)]
    # Hundreds of full rings would merge, and hide the classes.
    piled = points.single_feature and len(points) > _MOST_FULL
    opacity *= min(
        1.0, max(0.15 if piled else 0.3, (_MOST_PILED if piled else _MOST_FULL) / max(1, x.shape[1]))
    )
    return {"wrong": Scatter(x, [Marker("ink", 2.1 * state.marker_size, "ring")], opacity=opacity)}
