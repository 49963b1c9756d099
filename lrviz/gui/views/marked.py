"""What the views with a mark for each point share: the sample, the glow, and picking one."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QMouseEvent, QPainter

from lrviz.analysis.pulls import MOST_MARKS, marked
from lrviz.arrays import Bools, Floats, Ints
from lrviz.gui.drawing.marks import glow, stamp
from lrviz.gui.drawing.text import write_tag
from lrviz.gui.guard import guarded
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.training.function import Function

_REACH = 12


class MarkedView(View):
    count_depth = 1.0
    """How far down the right edge a sample's size is written, to be clear of the points and the curve."""

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.indices: Ints = np.empty(0, int)
        self.marks: list[Floats] = []

    def depends_on(self) -> object:
        frame = self.frame
        return frame.run.picture, frame.points, frame.scene.show.lit, bool(frame.revealed("boundary"))

    def plot_marks(self, painter: QPainter, function: Function, x: Floats) -> None:
        """x holds the points of `indices`."""
        raise NotImplementedError

    def plot(self, painter: QPainter) -> None:
        frame, picture, self.marks = self.frame, self.frame.run.picture, []
        if not (picture and frame.revealed("boundary")):
            return
        if picture.function.suits(frame.setup.model, frame.setup.features, frame.points.present):
            indices = marked(frame.points, frame.scene.show.picked)
            self.indices = indices[picture.function.defined(frame.points.x[:, indices])]
            if len(self.indices):
                self.plot_marks(painter, picture.function, frame.points.x[:, self.indices])
            if len(frame.points) > MOST_MARKS:
                painter.setClipping(False)
                room = self.rect().adjusted(0, 0, -10, -42)
                at = np.array([room.right(), self.count_depth * room.bottom()])
                write_tag(painter, at, f"{len(self.indices)} of {len(frame.points):,}", room)

    def mark(self, painter: QPainter, pixels: Floats, among: Bools | bool = True, larger: int = 0) -> None:
        """A marker for each of `indices`, or for some."""
        self.marks.append(pixels)
        glow(painter, pixels[np.isin(self.indices, self.frame.scene.show.lit) & among], 12 + larger)
        labels = self.frame.points.labels[self.indices]
        for k in self.frame.points.present:
            stamp(painter, pixels[(labels == k) & among], k, larger + (9 if len(labels) < 120 else 7))

    def pick_at(self, at: QPointF) -> None:
        if self.marks:
            distances = np.hypot(*(np.concatenate(self.marks) - (at.x(), at.y())).T)
            nearest = int(self.indices[distances.argmin() % len(self.indices)])
            picked = nearest if distances.min() <= _REACH else None
            self.player.edit(lambda scene: scene.with_show(picked=picked, probe=None))

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pick_at(event.position())
