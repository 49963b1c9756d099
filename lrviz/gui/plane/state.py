"""What the layers of one frame share."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from lrviz.analysis.surface import Grid, Surface
from lrviz.arrays import Floats
from lrviz.data.points import Bounds, PointSet
from lrviz.gui.player import Mouse
from lrviz.gui.plots.viewport import Viewport
from lrviz.session.frame import Frame
from lrviz.training.function import Function
from lrviz.training.state import Picture

_MOST_SEARCHED = 500  # points, in one frame
grid_over = lru_cache(maxsize=6)(Grid)


@dataclass(frozen=True)
class PlaneState:
    frame: Frame
    viewport: Viewport
    mouse: Mouse = field(default_factory=Mouse)
    moving: bool = False
    """Whether a drag or a zoom is under way."""
    binned: PointSet | None = None
    """The first of the points, as a cloud of them was last made. Later ones get markers."""

    @property
    def function(self) -> Function | None:
        """The one that is drawn."""
        return self.frame.run.picture.function if self.frame.run.picture else None

    @cached_property
    def surface(self) -> Surface | None:
        return surface_of(self.frame.run.picture, self.viewport.bounds, rough=self.rough)

    @property
    def rough(self) -> bool:
        """A model that is slow to score is drawn roughly while it is measured, or while the view moves."""
        slow = self.frame.setup.model.searches and len(self.frame.points) > _MOST_SEARCHED
        return slow and (self.moving or self.frame.run.measure is None)

    @property
    def marker_size(self) -> float:
        count = len(self.frame.points)
        return 12 if count <= 30 else 10 if count <= 400 else 8 if count <= 1500 else 6

    def boundary_of(self, picture: Picture | None, threshold: float = 0.5) -> Floats:
        """As pairs of places, from no finer a grid than a line needs."""
        surface = surface_of(picture, self.viewport.bounds, lines_only=True, rough=self.rough)
        assert surface
        return self.viewport.at_shares(surface.at_threshold(threshold).boundary)


@lru_cache(maxsize=12)
def _sampled(function: Function, bounds: Bounds, size: int) -> Surface:
    return grid_over(bounds, size).surface(function)


def surface_of(
    picture: Picture | None, bounds: Bounds, *, lines_only: bool = False, rough: bool = False
) -> Surface | None:
    if picture is None:
        return None
    function = picture.function
    leaving = picture.leaving
    effort = function.model.effort(function.theta) + 12 * len(function.encoding.classes)
    size = 128 if effort < 36 else 100 if effort < 100 else 80 if effort < 300 else 64
    if rough:
        size = 32
    if lines_only:
        straight = function.straight and function.encoding.shape.outputs == 1 and not leaving
        size = 2 if straight else min(size, 72)
    surface = _sampled(function, bounds, size)
    return surface if leaving is None else _sampled(leaving, bounds, size).towards(surface, picture.arrival)
