"""With one predictor: the ground, each function's curve, and where its verdict changes."""

import numpy as np

from lrviz.arrays import Floats
from lrviz.gui.plane.layers.boundary import names_on_lines
from lrviz.gui.plane.state import PlaneState, in_pairs
from lrviz.gui.plots.marks import INK, QUIET, Bars, Curve, Ink, Marks, level, upright
from lrviz.models.losses import per_class
from lrviz.training.function import Function
from lrviz.training.state import Picture

_TINT = 0.1


def _changes(state: PlaneState, function: Function) -> tuple[Floats, list[int]]:
    """The x at which the verdict changes, and the verdict on each stretch between them."""
    x = state.along
    verdicts = function.verdicts(x, state.frame.threshold)
    at = np.flatnonzero(np.diff(verdicts))
    z = per_class(function.scores(x) - function.cut(state.frame.threshold))
    rows = np.searchsorted(function.encoding.classes, verdicts)
    before, after = (z[rows[at], side] - z[rows[at + 1], side] for side in (at, at + 1))
    shares = 0.5 if function.model.jumps else before / np.maximum(before - after, 1e-300)
    return x[0, at] + np.clip(shares, 0, 1) * (x[0, 1] - x[0, 0]), verdicts[np.append(0, at + 1)].tolist()


def ground(state: PlaneState) -> Marks:
    left, right, bottom, top = state.viewport.bounds
    heights = state.heights
    shown = state.frame.revealed("boundary")
    marks: Marks = {"ground": Bars(np.array([[left, right, bottom, top]]), [Ink("hover", 0.35)])}
    if state.function and shown and state.frame.shows("field"):
        changes, verdicts = _changes(state, state.function)
        edges = np.array([left, *changes, right])
        boxes = np.column_stack(np.broadcast_arrays(edges[:-1], edges[1:], bottom, top))
        marks["field"] = Bars(boxes, [Ink(k, alpha=_TINT * shown) for k in verdicts])
    levels = level([heights.low, heights.middle, heights.high], left, right)
    return marks | {"levels": Curve(levels, Ink(alpha=0.22), 1, pairs=True)}


def _blended(state: PlaneState, picture: Picture) -> Floats:
    """One kind of function bends into the next."""
    curves = state.curves_of(picture.function)
    if picture.leaving and picture.leaving.encoding.classes == picture.function.encoding.classes:
        span = state.heights.span
        old, new = state.curves_of(picture.leaving).clip(*span), curves.clip(*span)
        return np.where(np.isnan(old), curves, old + picture.arrival * (new - old))
    return curves


def data(state: PlaneState) -> Marks:
    frame = state.frame
    shown = frame.revealed("boundary")
    marks = Marks()
    if state.function and shown and frame.shows("field"):  # between whose colours they stand
        lines = upright(_changes(state, state.function)[0], state.heights.low, state.heights.high)
        marks["changes"] = Curve(lines, Ink(alpha=0.45 * shown), 1, pairs=True)
    for index, (run, name) in enumerate(zip(frame.runs, names_on_lines(state), strict=True)):
        if not (run.picture and shown):
            continue
        curves = _blended(state, run.picture)
        classes = run.picture.function.encoding.classes
        selected = index == frame.scene.selected
        width = (3.6 if index == 2 else 2.6 if selected else 2) * shown
        for k, heights in zip(classes, curves, strict=False):
            ink = Ink(k) if state.heights.rows else INK if selected else QUIET
            line = in_pairs(state.line_through(heights))
            own = f"boundary {index + 1}" if k == classes[0] else f"boundary {index + 1} of class {k + 1}"
            marks[own] = Curve(line, ink._replace(depth=shown), width, True, index, name * (k == classes[0]))
    return marks
