"""The points that a generative model has drawn, until they are kept or dropped."""

import numpy as np

from lrviz.analysis.sampling import ghosts
from lrviz.gui.plane.heights import ROW
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Marker, Marks, Scatter

_SCATTER = 18  # pixels: binary points fall on four places, and are spread so that they can be counted


def data(state: PlaneState) -> Marks:
    seed = state.frame.scene.show.ghosts
    function = state.function
    if seed is None or function is None or not function.model.generates:
        return {}
    x, labels = ghosts(function, seed)
    if function.model.binary:
        x = state.viewport.shifted(x, np.random.default_rng(seed).normal(0, _SCATTER, x.shape))
    if state.frame.points.single_feature:  # just inside their rows
        heights = state.heights
        x = np.array([x[0], heights.at(-ROW * (labels + 0.5) if heights.rows else 0.95 - 0.9 * labels)])
    markers = [Marker(k, 1.2 * state.marker_size, "ghost") for k in range(max(function.encoding.classes) + 1)]
    return {"ghosts": Scatter(x, markers, labels)}
