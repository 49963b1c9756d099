"""Outlines to aim at: the best boundary on these points, and the Bayes boundary of the true classes."""

from PySide6.QtGui import QPainter

from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments
from lrviz.gui.plane.stage import Sampler, Stage
from lrviz.gui.plane.tags import tag_line
from lrviz.scene.glide import Picture
from lrviz.training.function import Function
from lrviz.wording import figure


class _Outline:
    def __init__(self) -> None:
        self._sampler = Sampler(lines_only=True)

    def outline(self, painter: QPainter, stage: Stage, function: Function, text: str) -> None:
        surface, look = self._sampler.surface(Picture(function), stage.viewport.bounds), theme.current()
        if surface and len(surface.boundary):
            segments = stage.viewport.from_shares(surface.boundary)
            draw_segments(painter, segments, look.quiet, 8)
            draw_segments(painter, segments, look.card, 5.6)
            tag_line(stage, segments, text, 3)


class Best(_Outline):
    name: str | None = "best"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        if best := stage.frame.best:
            # Separable classes have no best function, only ever better ones.
            loss = figure(best.loss * stage.frame.loss_factor)
            self.outline(
                painter,
                stage,
                best.function,
                f"best: loss {loss}" if best.loss > 1e-3 else "loss near 0",
            )


class Bayes(_Outline):
    name: str | None = "bayes"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        if function := stage.frame.scene.data.bayes:
            self.outline(painter, stage, function, "Bayes")
