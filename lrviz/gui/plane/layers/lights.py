"""Glows behind the points of the next minibatch, of a cell of the confusion matrix, and the picked one."""

from PySide6.QtGui import QPainter

from lrviz.analysis.metrics import judged, verdicts_at
from lrviz.analysis.pulls import MOST_MARKS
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
        if run.now and (cell := frame.scene.show.cell):
            indices = judged(frame.points)
            indices = indices[frame.points.labels[indices] == cell[0]]
            said = verdicts_at(run.now.function, frame.points, indices, frame.threshold)
            lit = frame.points.x[:, indices[said == cell[1]]]
            glow(painter, stage.viewport.pixels(lit[:, :MOST_MARKS]), 0.5 * size + 9)
        glow(painter, stage.viewport.pixels(frame.points.x[:, frame.scene.show.lit]), 0.5 * size + 11)
