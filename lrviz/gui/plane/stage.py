"""What the layers of one frame share."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from PySide6.QtGui import QPainter

from lrviz.analysis.surface import Grid, Surface
from lrviz.arrays import Floats
from lrviz.data.points import Bounds
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.memo import Memo
from lrviz.gui.player import Hand
from lrviz.scene.frame import Frame
from lrviz.scene.glide import Picture


class Tag(NamedTuple):
    at: Floats
    reach: float
    """Half its width."""
    text: str
    bold: bool


@dataclass(frozen=True)
class Stage:
    frame: Frame
    hand: Hand
    viewport: Viewport
    surface: Surface | None
    moving: bool
    """Whether a drag or a zoom is under way."""
    tags: list[Tag] = field(default_factory=list)
    """The labels that the layers so far have put on their lines."""

    @property
    def marker_size(self) -> float:
        count = len(self.frame.points)
        return 12 if count <= 30 else 10 if count <= 400 else 8 if count <= 1500 else 6


class Layer(Protocol):
    name: str | None
    """Its entry in the Layers menu; None if it is always drawn."""

    def paint(self, painter: QPainter, stage: Stage) -> None: ...


class Sampler:
    """Evaluates the drawn function over the plane, once for the field and the boundary together."""

    def __init__(self, *, lines_only: bool = False) -> None:
        self._lines_only = lines_only
        self._grid, self._surface, self._leaving = Memo[Grid](), Memo[Surface](), Memo[Surface]()

    def surface(self, picture: Picture | None, bounds: Bounds) -> Surface | None:
        if picture is None:
            return None
        function, leaving = picture.function, picture.leaving
        effort = len(function.theta) + 12 * len(function.encoding.classes)
        size = 128 if effort < 36 else 100 if effort < 100 else 80 if effort < 300 else 64
        if self._lines_only:
            size = (
                2
                if function.straight and function.encoding.shape.outputs == 1 and not leaving
                else min(size, 72)
            )
        grid = self._grid.get((bounds, size), lambda: Grid(bounds, size))
        surface = self._surface.get((grid, function), lambda: grid.surface(function))
        if leaving is None:
            return surface
        return self._leaving.get((grid, leaving), lambda: grid.surface(leaving)).towards(
            surface, picture.arrival
        )
