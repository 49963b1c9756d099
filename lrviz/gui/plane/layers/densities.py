"""P(x|C) in place of the posterior: each class's colour, as deep as its density."""

import numpy as np

from lrviz.gui.plane.state import PlaneState, grid_over
from lrviz.gui.plots.marks import Image, Ink, Marks
from lrviz.gui.plots.shading import around
from lrviz.models.generative import Generative
from lrviz.session.frame import Frame

_NODES = 96
_DEPTH = 0.55


def shows_densities(frame: Frame) -> bool:
    picture = frame.run.picture
    return frame.shows("densities") and bool(picture and picture.function.model.generates)


def data(state: PlaneState) -> Marks:
    function = state.function and state.function.alone
    bounds = state.viewport.bounds
    if not (function and isinstance(function.model, Generative)):
        return {}
    inputs = grid_over(bounds, _NODES).inputs(function.encoding).clip(-1e100, 1e100)
    logs = function.model.log_densities(function.theta, inputs)
    # The root keeps a wide class visible beside a tight one.
    depths = _DEPTH * np.exp(0.6 * (logs - max(logs.max(), -50)))
    depths *= state.frame.revealed("ellipses") / np.maximum(1, depths.sum(axis=0) / 0.8)
    inks = [*map(Ink, function.encoding.classes)]
    return {"densities": Image(depths.T.reshape(_NODES, _NODES, -1), around(bounds, _NODES), inks)}
