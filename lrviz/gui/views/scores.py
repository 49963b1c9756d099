"""What the views over z share: a steady axis, a mark for each point, and picking one."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from lrviz.analysis.pulls import MOST_MARKS, marked
from lrviz.arrays import Floats, Ints
from lrviz.gui import theme
from lrviz.gui.drawing.axes import round_step
from lrviz.gui.drawing.marks import glow, stamp
from lrviz.gui.drawing.text import write
from lrviz.gui.guard import guarded
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.training.function import Function

_REACH = 12


class ScoreView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.indices: Ints = np.empty(0, int)
        self._marks: list[Floats] = []

    def depends_on(self) -> object:
        frame = self.frame
        return frame.run.picture, frame.points, frame.scene.show.picked, bool(frame.revealed("boundary"))

    def plot_scores(self, painter: QPainter, function: Function, z: Floats, target: Floats) -> None:
        raise NotImplementedError

    def plot(self, painter: QPainter) -> None:
        frame, picture, self._marks = self.frame, self.frame.run.picture, []
        if len(frame.points.present) > 2:
            self.say(painter, "This view is for two classes, which have one z. The probe shows softmax.")
        elif (
            picture
            and picture.function.encoding.classes == frame.points.present
            and frame.revealed("boundary")
        ):
            self.indices = marked(frame.points, frame.scene.show.picked)
            z = picture.function.outputs(frame.points.x[:, self.indices])[0]
            target = 1.0 * (frame.points.labels[self.indices] == frame.points.present[0])
            self.plot_scores(painter, picture.function, z, target)
            if len(frame.points) > MOST_MARKS:
                at, text = QPointF(self.width() - 4, self.height() - 10), f"{len(z)} of {len(frame.points):,}"
                write(painter, at, text, theme.font(11), QColor(theme.current().quiet), 1)

    def reach(self, z: Floats, least: float = 6) -> float:
        """Half the axis. It changes in jumps, and a few far points do not stretch it: they sit at its end."""
        most = float(np.quantile(np.abs(z), 0.95)) if len(z) else 0
        return least if most <= least else round_step(most)

    def mark(self, painter: QPainter, pixels: Floats) -> None:
        """A marker for each of `indices`."""
        self._marks.append(pixels)
        glow(painter, pixels[self.indices == self.frame.scene.show.picked], 12)
        labels = self.frame.points.labels[self.indices]
        for k in self.frame.points.present:
            stamp(painter, pixels[labels == k], k, 9 if len(labels) < 120 else 7)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._marks and len(self.indices):
            distances = np.hypot(
                *(np.concatenate(self._marks) - (event.position().x(), event.position().y())).T
            )
            nearest = int(self.indices[distances.argmin() % len(self.indices)])
            picked = nearest if distances.min() <= _REACH else None
            self.player.edit(lambda scene: scene.with_show(picked=picked, probe=None))
