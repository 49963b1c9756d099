"""Each parameter over the steps, in the user's units. A bias has a thinner line."""

import numpy as np

from lrviz.arrays import Floats
from lrviz.explain.formula import parameters_in_use
from lrviz.gui.plots.marks import INK, Curve, Ink, Label, Marker, Scatter, apart, upright
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views.base import waiting
from lrviz.gui.views.plot_view import Figures
from lrviz.gui.views.timeline import Timeline, curve_marks, over_steps, series
from lrviz.language import tr
from lrviz.models.base import Descending
from lrviz.session.frame import Frame
from lrviz.training.function import Function
from lrviz.wording import subscript

_MOST_NAMED = 10
_MOST_SEGMENTS = 2500
_LINE_HEIGHT = 13


def _styles(function: Function) -> list[tuple[str, Ink]]:
    """For each number in θ; only the last layer's have a name. Those of one class's score have its colour."""
    model = function.model
    encoding = function.encoding
    assert isinstance(model, Descending)
    *hidden, last = model.layers(function.theta, encoding.shape)
    names = [*(f"w{subscript(column)}" for column in range(1, last.shape[1])), "b"]
    if not hidden and function.straight and encoding.terms and not all(encoding.terms):
        names[0] = "w"  # there is one predictor
    inks = [*map(Ink, encoding.classes)] if len(last) > 1 else [INK]
    styles = [("", Ink("faint"))] * sum(layer.size for layer in hidden)
    styles += [(name if last.size <= _MOST_NAMED else "", ink) for ink in inks for name in names]
    return styles + [("", Ink("faint"))] * (len(function.theta) - len(styles))


def data(frame: Frame, room: Room) -> Figures:
    now = frame.run.now
    if now is None:
        return waiting(frame)
    history = series(
        frame.run, lambda entry: entry.function.parameters.tolist(), ("weights", frame.scene.selected)
    )
    times = history.times
    values = history.values
    styles = _styles(now.function)
    low, high = min(0.0, float(values.min())), max(0.0, float(values.max()))
    plot = over_steps(room, frame.run, history.edits, tr("value"), low, high)
    marks = plot.marks
    viewport = plot.viewport
    used = parameters_in_use(now.function, frame.points)
    named = [index for index in used if styles[index][0]]
    unnamed = [index for index in used if not styles[index][0]]
    # The curves that are too many to name are thin, and go through fewer steps.
    wanted = np.linspace(0, viewport.bounds[1], min(60, max(10, _MOST_SEGMENTS // len(styles))))
    rows = np.unique(times.searchsorted(wanted).clip(0, len(times) - 1))
    for ink in dict.fromkeys(styles[index][1] for index in unnamed):
        crowd = values[rows][:, [index for index in unnamed if styles[index][1] == ink]].T
        marks[f"crowd {ink.shade}"] = Curve(apart(np.array(np.broadcast_arrays(times[rows], crowd))), ink, 1)
    if not named:
        marks["now"] = Curve(upright([now.time], *viewport.bounds[2:]), Ink("faint"), 1, pairs=True)
        return [plot]
    ends = viewport.down(values[-1, named])
    for index, shift in zip(named, _spread(ends, viewport.top + viewport.height) - ends, strict=True):
        name, ink = styles[index]
        curve = Curve(np.array([times, values[:, index]]), ink, 1.1 if name == "b" else 2)
        marks |= curve_marks(f"parameter {index + 1}", curve, viewport)
        marks[f"name {index + 1}"] = Label(curve.xy[:, -1], name, ink, 13, (7, shift), 0)
    markers = [Marker(styles[index][1].shade, 6, "dot") for index in named]
    at = np.array([np.full(len(named), now.time), now.function.parameters[named]])
    marks["now"] = Scatter(at, markers, np.arange(len(named)))
    return [plot]


def _spread(heights: Floats, floor: float) -> Floats:
    """The nearest heights at which labels neither overlap nor leave the plot."""
    order = np.argsort(heights)
    gaps = _LINE_HEIGHT * np.arange(len(order))
    pushed_down = np.maximum.accumulate(heights[order] - gaps)
    pushed_up = np.minimum.accumulate((heights[order] - gaps)[::-1])[::-1]
    result = np.empty(len(order))
    result[order] = ((pushed_down + pushed_up) / 2).clip(7, max(7, floor - 7 - gaps.max(initial=0))) + gaps
    return result


class WeightsView(Timeline):
    data = staticmethod(data)
