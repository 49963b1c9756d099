"""The Brush: sprays points while the button is down."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from lrviz.gui.plane.tools.base import Stroke
from lrviz.language import tr, tr_as
from lrviz.scene import point_edits

_PIXELS_A_POINT = 9


class Brush(Stroke):
    title = tr_as("a tool", "Brush")
    key = "S"
    radius = 30

    @classmethod
    def hint(cls, name: str) -> str:
        # Translators: {name} is the name of a class, or “no class”.
        return tr("Hold and drag to spray points of {name}.", name=name)

    def press(self) -> None:
        frame = self.player.frame
        self._random = np.random.default_rng([frame.setup.descent.seed, len(frame.points)])
        self._at = self.start
        self._spray([self.start] * 3)

    def move(self, at: QPointF) -> None:
        path = QLineF(self._at, at)
        count = int(path.length() // _PIXELS_A_POINT)
        if count:
            self._at = at
            self._spray([path.pointAt((step + 1) / count) for step in range(count)])

    def hold(self) -> None:
        self._spray([self._at])

    def _spray(self, centres: list[QPointF]) -> None:
        offsets = self._random.normal(0, self.radius / 2, (len(centres), 2))
        offsets /= np.maximum(1, np.hypot(*offsets.T) / self.radius)[:, None]
        pixels = [centre + QPointF(*offset) for centre, offset in zip(centres, offsets, strict=True)]
        pixels = [pixel for pixel in pixels if self.viewport.rect.contains(pixel.toPoint())]
        x = np.array([*map(self.place, pixels)]).T
        labels = np.array([*map(self.label_at, pixels)])
        if pixels:
            self.player.drag(lambda scene: point_edits.add_points(scene, x, labels), self)
