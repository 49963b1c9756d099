"""The likelihood of all the points under EM, which no step can lower."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments, joined
from lrviz.gui.player import Player
from lrviz.gui.views.timeline import Series, Timeline
from lrviz.models.losses import is_infinite
from lrviz.training.history import Entry


def _likelihood(entry: Entry) -> list[float]:
    return [np.nan if entry.likelihood is None or is_infinite(-entry.likelihood) else entry.likelihood]


class LikelihoodView(Timeline):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._series = Series(_likelihood)

    def plot(self, painter: QPainter) -> None:
        now, look, series = self.frame.run.now, theme.current(), self._series.of(self.frame.run)
        curve = np.array([series.places, series.values[:, 0]])[:, ~np.isnan(series.values[:, 0])]
        if now is None or not curve.size:
            return
        low, high = float(curve[1].min()), float(curve[1].max())
        viewport = self.frame_axes(painter, "mean ln P of the points", low, max(high, low + 0.5))
        self.mark_edits(painter, viewport, series.edits)
        pixels, reached = viewport.pixels(curve), max(1, int(curve[0].searchsorted(now.place + 1e-9)))
        draw_segments(painter, joined(pixels[reached - 1 :]), look.edge, 2)
        draw_segments(painter, joined(pixels[:reached]), look.ink, 2)
        if not np.isnan(value := _likelihood(now)[0]):
            self.dot(painter, viewport.pixel(now.place, value), QColor(look.ink), 4.5)
