"""A stroke: what one press of a tool does until its release. It is also the gesture that undo takes back."""

import math
from dataclasses import replace
from functools import partial
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.arrays import Floats
from lrviz.data.points import UNLABELLED
from lrviz.explain.items import Spot, spot_on
from lrviz.gui.plane.layers.grid import grid_steps
from lrviz.gui.plane.positions import drawn_points, looking_at
from lrviz.gui.player import Player
from lrviz.gui.plots.viewport import Viewport

REACH = 10


class Stroke:
    title: ClassVar[str]
    key: ClassVar[str]
    radius: ClassVar[int] = 0
    """Of the circle that follows the pointer, in pixels."""

    def __init__(self, player: Player, viewport: Viewport, start: QPointF, label: int) -> None:
        self.player = player
        self.viewport = viewport
        self.start = start
        self.label = label
        self.press()

    @classmethod
    def hint(cls, name: str) -> str:
        """Says what the tool does, given the name of the current class."""
        raise NotImplementedError

    @classmethod
    def short_hint(cls, name: str) -> str:
        return cls.hint(name)

    def press(self) -> None:
        pass

    def move(self, at: QPointF) -> None:
        pass

    def hold(self) -> None:
        """Called many times a second while the button is down."""

    def release(self) -> None:
        pass

    @property
    def moving(self) -> bool:
        """Whether it changes the whole picture on every move, so that a large set is drawn from a sample."""
        return False

    def place(self, pixel: QPointF) -> tuple[float, float]:
        """The place for a pixel: on the grid, or else with no more digits than a pixel can tell."""
        viewport = self.viewport
        inside = QPointF(
            min(max(pixel.x(), viewport.left), viewport.left + viewport.width),
            min(max(pixel.y(), viewport.top), viewport.top + viewport.height),
        )
        fine = [10.0 ** math.floor(math.log10(unit)) for unit in viewport.unit]
        steps = grid_steps(viewport) if self.player.mouse.snap else fine
        x, y = (
            round(round(value / step) * step, 1 - math.floor(math.log10(step))) + 0.0
            for value, step in zip(viewport.place(inside), steps, strict=True)
        )
        points = self.player.frame.points
        x, y = (
            float(value > 0.5) if words else value for value, words in zip((x, y), points.words, strict=True)
        )
        return x, 0.0 if points.single_feature else y

    def label_at(self, pixel: QPointF) -> int:
        """With one predictor and two classes, the upper half is C1's and the lower C2's."""
        points = self.player.frame.points
        if not points.single_feature or len(points.classes) > 2 or self.label == UNLABELLED:
            return self.label
        return int(pixel.y() > self.viewport.top + self.viewport.height / 2)

    def near(self, start: QPointF, end: QPointF, reach: float) -> tuple[np.ndarray, Floats]:
        """The indices of the points within reach of a segment on screen, and their distances."""
        x = drawn_points(replace(self.player.frame, scene=self.player.workspace.as_edited)).x
        viewport = self.viewport
        left = viewport.place(QPointF(min(start.x(), end.x()) - reach, 0))[0]
        right = viewport.place(QPointF(max(start.x(), end.x()) + reach, 0))[0]
        indices = np.flatnonzero((x[0] >= left) & (x[0] <= right))
        offsets = viewport.pixels(x[:, indices]) - (start.x(), start.y())
        path = np.array([end.x() - start.x(), end.y() - start.y()])
        along = (offsets @ path / max(float(path @ path), 1e-9)).clip(0, 1)
        distances = np.hypot(*(offsets - along[:, None] * path).T)
        return indices[distances <= reach], distances[distances <= reach]

    def spot(self, pixel: QPointF) -> Spot:
        """The point at a pixel (of a stack, the newest), or else the place."""
        indices, distances = self.near(pixel, pixel, REACH)
        if not len(indices):
            return Spot(self.place(pixel))
        return spot_on(self.player.workspace.scene.points, int(indices[distances == distances.min()][-1]))


class Pan(Stroke):
    def move(self, at: QPointF) -> None:
        bounds = self.viewport.panned(at - self.start)
        self.player.drag(partial(looking_at, bounds=bounds))

    @property
    def moving(self) -> bool:
        return True
