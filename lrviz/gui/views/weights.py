"""Each parameter over the steps, in the user's units. Biases are dashed."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments
from lrviz.gui.drawing.text import write
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.memo import Memo
from lrviz.gui.player import Player
from lrviz.gui.views.timeline import Series, Timeline, draw_over_steps
from lrviz.models.base import Descending
from lrviz.training.function import Function
from lrviz.wording import subscript

_MOST_NAMED = 10
_MOST_SEGMENTS = 2500
_LINE_HEIGHT = 13


class Curve(NamedTuple):
    name: str
    of_class: int | None
    is_output: bool


def curves_of(function: Function) -> list[Curve]:
    """A curve for each number in θ. Those that feed one class's score belong to that class."""
    model, encoding = function.model, function.encoding
    assert isinstance(model, Descending)
    layers = model.layers(function.theta, encoding.shape)
    curves = [
        Curve(
            "b" if column == len(weights) - 1 else f"w{subscript(column + 1)}",
            encoding.classes[unit] if layer is layers[-1] and len(layer) > 1 else None,
            layer is layers[-1],
        )
        for layer in layers
        for unit, weights in enumerate(layer)
        for column in range(len(weights))
    ]
    return curves + [Curve("A", None, False)] * (len(function.theta) - len(curves))


class WeightsView(Timeline):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._curves = Memo[list[Curve]]()
        self._series = Series(lambda entry: entry.function.parameters.tolist())

    def plot(self, painter: QPainter) -> None:
        now, look = self.frame.run.now, theme.current()
        assert now
        curves = self._curves.get(now.stretch, lambda: curves_of(now.function))
        series = self._series.of(self.frame.run)
        places, edits, values = series.places, series.edits, series.values
        low, high = min(0.0, float(values.min())), max(0.0, float(values.max()))
        viewport = self.frame_axes(painter, "value", low, high)
        self.mark_edits(painter, viewport, edits)
        outputs = [index for index, curve in enumerate(curves) if curve.is_output]
        named = outputs if len(outputs) <= _MOST_NAMED else []
        self._paint_crowd(painter, viewport, places, values, curves, named)
        x, dots = viewport.across(places), viewport.down(now.function.parameters)
        for index in named:
            pixels, colour = (
                np.column_stack([x, viewport.down(values[:, index])]),
                self._colour(curves[index]),
            )
            draw_over_steps(painter, pixels, int(curves[index].name == "b"), colour)
            self.dot(painter, QPointF(float(viewport.across(now.place)), dots[index]), colour, 3)
        if not named:
            cursor = np.array(
                [[[viewport.across(now.place), viewport.top + rise] for rise in (0, viewport.height)]]
            )
            draw_segments(painter, cursor, look.faint, 1)
        heights = _spread(viewport.down(values[-1, named]), viewport.top + viewport.height)
        for index, y in zip(named, heights, strict=True):
            write(
                painter,
                QPointF(x[-1] + 7, y),
                curves[index].name,
                theme.font(13),
                self._colour(curves[index]),
            )

    def _colour(self, curve: Curve) -> QColor:
        look = theme.current()
        if curve.of_class is not None:
            return look.of_class(curve.of_class)
        return QColor(look.ink if curve.is_output else look.faint)

    def _paint_crowd(
        self,
        painter: QPainter,
        viewport: Viewport,
        places: Floats,
        values: Floats,
        curves: list[Curve],
        named: list[int],
    ) -> None:
        """The curves that are too many to name: thin, and through fewer steps."""
        groups: dict[tuple[int | None, bool], list[int]] = {}
        for index, curve in enumerate(curves):
            if index not in named:
                groups.setdefault(curve[1:], []).append(index)
        wanted = np.linspace(0, viewport.bounds[1], min(60, max(10, _MOST_SEGMENTS // len(curves))))
        rows = np.unique(places.searchsorted(wanted).clip(0, len(places) - 1))
        for indices in groups.values():
            pixels = viewport.pixels(
                np.array(np.broadcast_arrays(places[rows, None], values[rows][:, indices]))
            )
            segments = np.stack([pixels[:-1], pixels[1:]], axis=2).reshape(-1, 2, 2)
            draw_segments(painter, segments, self._colour(curves[indices[0]]), 1)


def _spread(heights: Floats, floor: float) -> Floats:
    """The nearest heights at which labels neither overlap nor leave the plot."""
    order = np.argsort(heights)
    gaps = _LINE_HEIGHT * np.arange(len(order))
    pushed_down = np.maximum.accumulate(heights[order] - gaps)
    pushed_up = np.minimum.accumulate((heights[order] - gaps)[::-1])[::-1]
    result = np.empty(len(order))
    result[order] = ((pushed_down + pushed_up) / 2).clip(7, max(7, floor - gaps.max(initial=0))) + gaps
    return result
