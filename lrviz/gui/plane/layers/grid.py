"""The lines that points snap to."""

import numpy as np

from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Ink, Marks, level, upright
from lrviz.gui.plots.ticks import multiples, round_step
from lrviz.gui.plots.viewport import Viewport

_LEAST_PIXELS = 26


def grid_steps(viewport: Viewport) -> tuple[float, float]:
    across, down = viewport.unit
    return round_step(_LEAST_PIXELS * across), round_step(_LEAST_PIXELS * down)


def data(state: PlaneState) -> Marks:
    if not state.mouse.snap:
        return {}
    left, right, bottom, top = state.viewport.bounds
    across, up = grid_steps(state.viewport)
    lines = (
        upright(multiples(across, left, right), bottom, top),
        level(multiples(up, bottom, top), left, right),
    )
    return {"snap grid": Curve(np.hstack(lines), Ink(alpha=0.1), 1, pairs=True)}
