"""A fading trail of earlier boundaries."""

from functools import lru_cache

import numpy as np

from lrviz.arrays import Floats
from lrviz.gui.plane.state import PlaneState, grid_over
from lrviz.gui.plots.marks import Curve, Ink, Marks
from lrviz.gui.plots.viewport import Viewport
from lrviz.training.function import Function
from lrviz.training.history import milestones

_NODES = 56


@lru_cache(maxsize=16)
def _line(function: Function, viewport: Viewport, nodes: int) -> Floats:
    return viewport.at_shares(grid_over(viewport.bounds, nodes).surface(function).boundary)


@lru_cache(maxsize=2)
def _trail(earlier: tuple[Function, ...], viewport: Viewport, fan: bool) -> Marks:
    """The lines of one shade are one mark, since each mark costs more to draw than its lines do."""
    shades: dict[float, list[Floats]] = {}
    for age, function in enumerate(reversed(earlier)):
        alpha = 0.08 + 0.26 * (0.82 ** (age // 3 * 3 + 1) if fan else 0.55**age)
        shades.setdefault(alpha, []).append(_line(function, viewport, 2 if fan else _NODES))
    curves = (Curve(np.hstack(lines), Ink(alpha=alpha), 1, pairs=True) for alpha, lines in shades.items())
    return {f"trail {age}": curve for age, curve in enumerate(curves, 1)}


def data(state: PlaneState) -> Marks:
    run = state.frame.run
    if run.now is None or len(state.frame.runs) > 1:  # among rivals, it would pass for one of them
        return {}
    # Single straight lines fan out legibly; many curves would only tangle.
    fan = run.now.function.straight and len(run.now.function.encoding.classes) == 2
    return _trail(
        tuple(milestones(run.entries, run.now, 14 if fan else 4, from_start=fan)), state.viewport, fan
    )
