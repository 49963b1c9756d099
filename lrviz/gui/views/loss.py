"""The loss over the steps."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtGui import QColor, QPainter

from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments, joined
from lrviz.gui.views.timeline import Timeline
from lrviz.training.history import Entry


class LossView(Timeline):
    def values(self, entry: Entry) -> Sequence[float]:
        return [entry.loss]

    def depends_on(self) -> object:
        return super().depends_on(), self.frame.loss_factor

    def plot(self, painter: QPainter) -> None:
        now, look, factor = self.frame.run.now, theme.current(), self.frame.loss_factor
        assert now
        places, edits, values = self.history()
        losses = factor * values[:, 0]
        title = "Σ cross entropy" if self.frame.setup.descent.sum else "cross entropy"
        viewport = self.frame_axes(painter, title, 0, float(losses.max()))
        self.mark_edits(painter, viewport, edits)
        pixels, reached = (
            viewport.pixels(np.array([places, losses])),
            int(places.searchsorted(now.place, "right")),
        )
        draw_segments(painter, joined(pixels[reached - 1 :]), look.edge, 2)
        draw_segments(painter, joined(pixels[:reached]), look.ink, 2)
        self.dot(painter, viewport.pixel(now.place, factor * now.loss), QColor(look.ink), 4.5)
