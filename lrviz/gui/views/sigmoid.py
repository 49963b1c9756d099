"""Every point at its z and on its target, with a stick to the curve: the stick is ŷ − f."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.axes import AxesPicture, Axis, number_axis, plot_rect
from lrviz.gui.drawing.marks import draw_segments, joined
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.player import Player
from lrviz.gui.views.scores import ScoreView
from lrviz.models.losses import sigmoid
from lrviz.training.function import Function

_TICKS = (0, "0"), (0.5, "½"), (1, "1")


class SigmoidView(ScoreView):
    count_depth = 0.8

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._axes = AxesPicture(grid=True)

    def plot_scores(self, painter: QPainter, function: Function, z: Floats, target: Floats) -> None:
        look, squashes, middle = theme.current(), function.model.gives_probabilities, function.model.threshold
        reach, rect = self.reach(z - middle, 6 if squashes else 1.5), plot_rect(self.size(), 12)
        low, high = middle - reach, middle + reach
        viewport = Viewport.of((low, high, -0.08, 1.08) if squashes else (low, high, low, high), rect)
        across = number_axis("z" if squashes else "w · x + b", low, high, rect.width(), 50)
        up = (
            Axis("f = σ(z), and ŷ", _TICKS)
            if squashes
            else number_axis("f, and ŷ", low, high, rect.height(), 40)
        )
        self._axes.paint(painter, self.size(), viewport, across, up)
        draw_segments(
            painter, viewport.pixels(np.array([[middle] * 2, viewport.bounds[2:]]))[None], look.faint, 1
        )
        z, steps = z.clip(low, high), np.linspace(low, high, 120)
        f, curve = (sigmoid(z), sigmoid(steps)) if squashes else (z, steps)
        marks = viewport.pixels(np.array([z, target]))
        sticks = np.stack([marks, viewport.pixels(np.array([z, f]))], axis=1)
        for k, value in zip(function.encoding.classes, (1, 0), strict=True):
            draw_segments(painter, sticks[target == value], theme.mixed(look.card, look.of_class(k), 0.7), 1)
        draw_segments(painter, joined(viewport.pixels(np.array([steps, curve]))), look.ink, 2.2)
        draw_segments(painter, sticks[self.indices == self.frame.scene.show.picked], look.ink, 2.2)
        self.mark(painter, marks)
