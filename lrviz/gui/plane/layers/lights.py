"""Glows behind the points of the next minibatch, and behind the picked point."""

from PySide6.QtGui import QPainter

from lrviz.gui.drawing.marks import glow
from lrviz.gui.plane.stage import Stage
from lrviz.training.optimisers import Minibatch, minibatch


class Lights:
    name: str | None = None

    def paint(self, painter: QPainter, stage: Stage) -> None:
        frame, run, size = stage.frame, stage.frame.run, stage.marker_size
        if run.now and run.descent and isinstance(run.descent.optimiser, Minibatch):
            chosen = minibatch(run.descent.seed, run.now.step, run.count)
            glow(painter, stage.viewport.pixels(frame.points.training[0][:, chosen]), 0.5 * size + 7)
        if frame.scene.show.picked is not None:
            glow(
                painter, stage.viewport.pixels(frame.points.x[:, [frame.scene.show.picked]]), 0.5 * size + 11
            )
