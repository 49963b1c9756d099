"""What the views over z share."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.arrays import Floats
from lrviz.gui.drawing.axes import round_step
from lrviz.gui.views.marked import MarkedView
from lrviz.training.function import Function


class ScoreView(MarkedView):
    def plot_scores(self, painter: QPainter, function: Function, z: Floats, target: Floats) -> None:
        raise NotImplementedError

    def plot_marks(self, painter: QPainter, function: Function, x: Floats) -> None:
        points = self.frame.points
        if len(points.present) > 2:
            self.say(painter, "This view is for two classes, which have one z. The probe shows each class's.")
        else:
            target = np.asarray(points.labels[self.indices] == points.present[0], float)
            self.plot_scores(painter, function, function.outputs(x)[0], target)

    def reach(self, z: Floats, least: float = 6) -> float:
        """Half the axis. It changes in jumps, and a few far points do not stretch it: they sit at its end."""
        most = float(np.quantile(np.abs(z), 0.95))
        return least if most <= least else round_step(most)
