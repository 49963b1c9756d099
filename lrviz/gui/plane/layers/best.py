"""An outline of the best boundary, for a student to try to beat."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.gui import theme
from lrviz.gui.drawing.marks import along, draw_segments
from lrviz.gui.drawing.text import write_tag
from lrviz.gui.plane.stage import Sampler, Stage
from lrviz.scene.glide import Picture
from lrviz.wording import figure


class Best:
    name: str | None = "best"

    def __init__(self) -> None:
        self._sampler = Sampler(lines_only=True)

    def paint(self, painter: QPainter, stage: Stage) -> None:
        best, look = stage.frame.best, theme.current()
        surface = self._sampler.surface(Picture(best.function), stage.viewport.bounds) if best else None
        if best and surface and len(surface.boundary):
            segments = stage.viewport.from_shares(surface.boundary)
            draw_segments(painter, segments, look.quiet, 8)
            draw_segments(painter, segments, look.card, 5.6)
            # Separable classes have no best function, only ever better ones.
            text = (
                f"best: loss {figure(best.loss * stage.frame.loss_factor)}"
                if best.loss > 1e-3
                else "loss near 0"
            )
            write_tag(painter, along(segments, np.array([0.04]), shares=True)[0], text, stage.viewport.rect)
