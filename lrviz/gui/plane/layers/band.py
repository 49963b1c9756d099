"""How sure the best fit is: its 95% band, and the fits to samples drawn again from the points."""

import numpy as np

from lrviz.analysis.inference import Inference
from lrviz.analysis.surface import Surface
from lrviz.gui.plane.state import PlaneState, grid_over, in_pairs
from lrviz.gui.plots.marks import Area, Curve, Image, Ink, Marks
from lrviz.gui.plots.shading import around
from lrviz.language import tr
from lrviz.session.inferring import RESAMPLES

_NODES = 96
_RESAMPLE_NODES = 48
_FILL = Ink(alpha=0.13)
_EDGE = Ink(alpha=0.35)
_NAME = tr("95% band of the best fit")


def data(state: PlaneState) -> Marks:
    fit = state.frame.inference
    if not isinstance(fit, Inference):
        return {}
    return (
        _round_the_curve(state, fit) if state.frame.points.single_feature else _round_the_boundary(state, fit)
    )


def _round_the_curve(state: PlaneState, fit: Inference) -> Marks:
    x = state.along[0]
    ends = state.heights.of_log_odds(fit.band(state.along))
    low, high = state.heights.held(ends)
    edges = np.hstack([in_pairs(state.line_through(end)) for end in ends[::-1]])
    return {
        "band": Area(np.array([np.append(x, x[::-1]), np.append(low, high[::-1])]), _FILL),
        "edges of the band": Curve(edges, _EDGE, 1, pairs=True, tag=_NAME),
    }


def _round_the_boundary(state: PlaneState, fit: Inference) -> Marks:
    """The region where the band includes one half."""
    viewport = state.viewport
    ends = fit.band(grid_over(viewport.bounds, _NODES).x).reshape(2, _NODES, _NODES)
    inside = np.minimum(-ends[0], ends[1])
    slope = np.maximum(np.hypot(*np.gradient(inside)), 1e-100)  # so that the edge is a cell wide
    edges = np.hstack([viewport.at_shares(Surface(ends, ()).level(row, 0)) for row in range(2)])
    depths = (0.5 + inside / slope).clip(0, 1)
    return {
        "band": Image(depths, around(viewport.bounds, _NODES), [_FILL], ground=Ink(alpha=0)),
        "edges of the band": Curve(edges, _EDGE, 1, pairs=True, tag=_NAME),
    }


def resamples(state: PlaneState) -> Marks:
    """The newest stands out."""
    functions = [*filter(None, state.frame.sureness.resamples)]
    if not functions:
        return {}
    lines = [state.line_of(each, 2 if each.straight else _RESAMPLE_NODES) for each in functions]
    marks: Marks = {"resamples": Curve(np.hstack(lines), Ink(alpha=0.26), 1, pairs=True)}
    if len(state.frame.sureness.resamples) < RESAMPLES:
        marks["newest resample"] = Curve(lines[-1], Ink(alpha=0.7), 1.6, pairs=True)
    return marks
