"""The Eraser: removes the points that it passes over, however fast it moves."""

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.gui.plane.tools.base import Stroke
from lrviz.language import tr, tr_as
from lrviz.scene import point_edits


class Eraser(Stroke):
    title = tr_as("a tool", "Erase")
    key = "E"
    radius = 16

    @classmethod
    def hint(cls, name: str) -> str:
        return tr("Click or drag over points to remove them.")

    def press(self) -> None:
        self._at = self.start
        self._moved = False
        self._wipe(self.start)

    def move(self, at: QPointF) -> None:
        self._moved = True
        self._wipe(at)

    @property
    def moving(self) -> bool:
        return self._moved

    def _wipe(self, at: QPointF) -> None:
        erased = np.zeros(len(self.player.workspace.run.points), bool)
        erased[self.near(self._at, at, self.radius)[0]] = True
        self._at = at
        self.player.drag(lambda scene: point_edits.erase_points(scene, erased), self)
