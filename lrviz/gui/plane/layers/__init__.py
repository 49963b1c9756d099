"""The plane's layers, from the bottom up. Each is a pure function from the plane's state to its marks."""

from collections.abc import Callable

from lrviz.gui.plane.layers import (
    band,
    bells,
    best,
    boundary,
    callouts,
    chain,
    counts,
    curves,
    densities,
    ellipses,
    entropy,
    field,
    ghosts,
    grid,
    handles,
    lights,
    line,
    margins,
    points,
    probe,
    pulls,
    shares,
    tints,
    trail,
    units,
    wrong,
)
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Marks

Layer = tuple[str | None, Callable[[PlaneState], Marks]]
"""Its entry in the Layers menu, or None if it is always on; and its function."""

LAYERS: list[Layer] = [
    (None, field.data),
    ("densities", densities.data),
    ("entropy", entropy.data),
    (None, units.picked),
    (None, grid.data),
    ("band", band.data),
    (None, band.resamples),
    ("trail", trail.data),
    ("best", best.data),
    ("bayes", best.bayes),
    ("units", units.data),
    ("margins", margins.data),
    ("chain", chain.path),
    (None, callouts.data),
    (None, lights.data),
    ("pulls", pulls.data),
    ("marginals", chain.marginals),
    (None, points.data),
    (None, tints.data),
    (None, ghosts.data),
    ("wrong", wrong.data),
    ("context", chain.context),
    ("boundary", boundary.data),
    ("counts", counts.data),
    ("ellipses", ellipses.data),
]
ONE_PREDICTOR: list[Layer] = [
    (None, curves.ground),
    (None, grid.data),
    (None, bells.data),
    ("band", band.data),
    (None, band.resamples),
    ("trail", trail.data),
    ("best", best.data),
    ("line", line.data),
    ("margins", margins.data),
    (None, callouts.data),
    (None, lights.data),
    ("pulls", pulls.data),
    ("marginals", chain.marginals),
    ("context", chain.context),
    ("boundary", curves.data),
    (None, points.data),
    (None, shares.data),
    (None, tints.data),
    (None, ghosts.data),
    ("wrong", wrong.data),
]
"""In place of LAYERS, where x runs across and P(C1) up."""
ABOVE_TAGS: list[Layer] = [
    (None, points.weights),
    (None, handles.data),
    ("grip", handles.on_boundary),
    (None, probe.data),
]
ALWAYS_FRESH: list[Layer] = [(None, field.data), ("boundary", boundary.data), ("grip", handles.on_boundary)]
