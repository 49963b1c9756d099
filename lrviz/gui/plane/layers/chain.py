"""A chain on the plane: the path through its points, their marginals, and how context shifts the boundary."""

from dataclasses import replace

import numpy as np

from lrviz.analysis.sequence import chains_of
from lrviz.arrays import Floats
from lrviz.explain.formula import class_name
from lrviz.gui.plane.state import PlaneState, in_pairs
from lrviz.gui.plots.marks import Curve, Ink, Marker, Marks, Scatter, paired
from lrviz.language import tr
from lrviz.session.frame import Frame
from lrviz.training.function import Function

_MOST_LINKS = 1000
MOST_RINGS = 500
_ALL_BOUNDARIES_UP_TO = 3  # classes; of more, only the current one's is drawn
_NOTCHES = 16


def path(state: PlaneState) -> Marks:
    points = state.frame.points
    # Hundreds of long links would take a large part of a second, if they were any thicker.
    ink, width = (Ink(alpha=0.35), 1) if len(points) <= 60 else (Ink(alpha=0.16), 0)
    lines = (state.drawn.x[:, chain[:_MOST_LINKS]] for chain in chains_of(points))
    return {
        f"chain {at}": Curve(paired(xy[:, :-1], xy[:, 1:]), ink, width, pairs=True)
        for at, xy in enumerate(lines, 1)
    }


def marginals(state: PlaneState) -> Marks:
    """Each point wears a ring that its two likeliest classes share as their marginals do."""
    frame = state.frame
    if len(frame.points) > MOST_RINGS or not frame.chain:
        return {}
    shares = frame.chain[1].marginals
    classes = frame.chain[0].encoding.classes
    rows = np.sort(np.argsort(shares, axis=0)[-2:], axis=0)
    own, other = np.take_along_axis(shares, rows, axis=0)
    notches = np.round(_NOTCHES * own / (own + other)).astype(int)
    # The earlier class's arc runs clockwise from the top, and the later one's the other way.
    kinds, which = np.unique((rows * 2 + ((0,), (1,))) * (_NOTCHES + 1) + notches, return_inverse=True)
    arcs = [
        Marker(classes[side // 2], 1.8 * state.marker_size, "arc", notch / _NOTCHES - side % 2)
        for side, notch in (divmod(kind, _NOTCHES + 1) for kind in kinds.tolist())
    ]
    return {"marginals": Scatter(np.tile(state.drawn.x, 2), arcs, which.ravel(), frame.revealed("boundary"))}


def has_context(frame: Frame) -> bool:
    picture = frame.run.picture
    if not (frame.shows("context") and picture and picture.function.model.chained) or picture.leaving:
        return False
    return bool(picture.function.transitions.any())


def _after(state: PlaneState, function: Function, transitions: Floats) -> Floats:
    if state.frame.points.single_feature:
        z = function.potentials(state.along)[0] + transitions[:, None]
        curves = state.heights.of_scores(function.model, z[:1] - z[1:] if len(z) == 2 else z)
        return np.hstack([in_pairs(state.line_through(heights)) for heights in curves])
    assert state.surface
    return state.viewport.at_shares(
        replace(state.surface, z=state.surface.z + transitions[:, None, None]).boundary
    )


def context(state: PlaneState) -> Marks:
    frame = state.frame
    function = state.function
    shown = state.frame.revealed("boundary")
    marks = Marks()
    if not (has_context(frame) and function and shown):
        return marks
    for k, row in zip(function.encoding.classes, function.transitions, strict=True):
        if len(row) <= _ALL_BOUNDARIES_UP_TO or k == state.mouse.label:
            line = _after(state, function, row)
            # Translators: names the boundary that holds when the point before was of this class.
            name = tr("after {name}", name=class_name(frame.points.classes, k).text)
            marks[f"after class {k + 1}"] = Curve(line, Ink(k), 2.4 * shown, pairs=True, tag=name)
    return marks
