"""A fading trail of earlier boundaries."""

import numpy as np

from lrviz.arrays import Floats
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Ink, Marks
from lrviz.training.history import milestones

_NODES = 56


def data(state: PlaneState) -> Marks:
    """The lines of one shade are one mark, since each mark costs more to draw than its lines do."""
    run = state.frame.run
    if run.now is None or len(state.frame.runs) > 1:  # among rivals, it would pass for one of them
        return {}
    # Single straight lines fan out legibly; many curves would only tangle.
    fan = run.now.function.straight and len(run.now.function.encoding.classes) == 2
    fan = fan and not state.frame.points.single_feature
    shades: dict[float, list[Floats]] = {}
    for age, function in enumerate(
        reversed(milestones(run.entries, run.now, 14 if fan else 4, from_start=fan))
    ):
        alpha = 0.08 + 0.26 * (0.82 ** (age // 3 * 3 + 1) if fan else 0.55**age)
        shades.setdefault(alpha, []).append(state.line_of(function, 2 if fan else _NODES))
    curves = (Curve(np.hstack(lines), Ink(alpha=alpha), 1, pairs=True) for alpha, lines in shades.items())
    return {f"trail {age}": curve for age, curve in enumerate(curves, 1)}
