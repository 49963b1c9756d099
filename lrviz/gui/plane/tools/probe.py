"""The Probe tool: a click picks a point or pins the probe, and a drag carries it. It never edits."""

from PySide6.QtCore import QLineF, QPointF

from lrviz.explain.items import Spot
from lrviz.gui.plane.tools.base import REACH, Stroke
from lrviz.language import tr, tr_as
from lrviz.scene.probe import spot_of


class ProbeTool(Stroke):
    title = tr_as("a tool", "Probe")
    key = "O"

    @classmethod
    def hint(cls, name: str) -> str:
        return tr("Point anywhere to work the function through. A click pins the probe, or picks a point.")

    def press(self) -> None:
        pinned = spot_of(self.player.frame.scene, None)
        self._on_the_pin = bool(
            pinned and QLineF(self.viewport.pixel(*pinned.place), self.start).length() <= REACH
        )
        self._pin(self.spot(self.start))

    def move(self, at: QPointF) -> None:
        if QLineF(self.start, at).length() > REACH or not self._on_the_pin:
            self._on_the_pin = False
            self._pin(self.spot(at))

    def release(self) -> None:
        if self._on_the_pin:
            self.player.edit(lambda scene: scene.with_show(probe=None, picked=None))

    def _pin(self, spot: Spot) -> None:
        place = spot.place if spot.point is None else None
        self.player.drag(lambda scene: scene.with_show(probe=place, picked=spot.point))
