"""Under EM, each unlabelled point takes on the colour of the class that is most responsible for it."""

import numpy as np

from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Marker, Marks, Scatter
from lrviz.models.generative import Generative
from lrviz.models.losses import probabilities
from lrviz.training.design import sample_of

_LEVELS = 8
_MOST = 1500


def data(state: PlaneState) -> Marks:
    points = state.frame.points
    function = state.function
    if not (function and isinstance(function.model, Generative) and function.model.em):
        return {}
    some = points.unlabelled[sample_of(len(points.unlabelled), _MOST)]
    x = points.x[:, some]
    shares = probabilities(function.model.log_joint(function.theta, function.encoding.inputs(x)))
    second, first = np.sort(shares, axis=0)[-2:]
    which = shares.argmax(axis=0) * (_LEVELS + 1) + np.round(_LEVELS * (first - second)).astype(int)
    tints = [step / _LEVELS for step in range(_LEVELS + 1)]
    markers = [
        Marker(k, state.marker_size, "grey", tint) for k in function.encoding.classes for tint in tints
    ]
    return {"tints": Scatter(state.drawn.x[:, some], markers, which)}
