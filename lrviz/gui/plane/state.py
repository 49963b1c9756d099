"""What the layers of one frame share."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from lrviz.analysis.surface import Grid, Surface
from lrviz.arrays import Floats
from lrviz.data.points import Bounds, PointSet
from lrviz.explain.items import Spot
from lrviz.gui.plane.heights import Heights, heights_of
from lrviz.gui.plane.positions import drawn_points
from lrviz.gui.player import Mouse
from lrviz.gui.plots.marks import paired
from lrviz.gui.plots.viewport import Viewport
from lrviz.session.frame import Frame
from lrviz.training.function import Function
from lrviz.training.state import Picture

_MOST_SEARCHED = 500  # points, in one frame
_CURVE_NODES = 241
_ROUGH_NODES = 61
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
    def drawn(self) -> PointSet:
        """The points, at the places where they are drawn."""
        return drawn_points(self.frame)

    @cached_property
    def heights(self) -> Heights:
        """Where there is one predictor."""
        return heights_of(self.frame.scene)

    @cached_property
    def along(self) -> Floats:
        """Places from edge to edge of one predictor's axis."""
        nodes = _ROUGH_NODES if self.rough else _CURVE_NODES
        return np.array([np.linspace(*self.viewport.bounds[:2], nodes), np.zeros(nodes)])

    def curves_of(self, function: Function, x: Floats | None = None) -> Floats:
        """Its heights over these places, or along the axis: a row for each curve."""
        x = self.along if x is None else x
        heights = self.heights.of_scores(function.model, function.outputs(x))
        return heights if function.features.always_finite else np.where(function.defined(x), heights, np.nan)

    def line_through(self, heights: Floats) -> Floats:
        return np.array([self.along[0], self.heights.cut(heights)])

    def line_of(self, function: Function, nodes: int) -> Floats:
        """As pairs of places: its boundary, or with one predictor, its curves."""
        if not self.frame.points.single_feature:
            return _boundary(function, self.viewport, nodes)
        lines = [self.line_through(heights) for heights in self.curves_of(function)]
        return in_pairs(np.hstack([np.pad(line, ((0, 0), (0, 1)), constant_values=np.nan) for line in lines]))

    def shown_at(self, spot: Spot) -> Floats:
        """Where the probe is drawn: on its point, or with one predictor, on the curve."""
        if spot.point is not None:
            return self.drawn.x[:, [spot.point]]
        if not self.frame.points.single_feature:
            return spot.x
        on_curve = self.function and self.frame.revealed("boundary")
        heights = self.curves_of(self.function, spot.x) if self.function and on_curve else np.nan
        return np.array(
            [spot.x[0], [self.heights.held(np.nan_to_num(heights, nan=self.heights.middle).max())]]
        )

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


def in_pairs(line: Floats) -> Floats:
    """The segments of a line with breaks."""
    whole = ~np.isnan(line[1, :-1] + line[1, 1:])
    return paired(line[:, :-1][:, whole], line[:, 1:][:, whole])


@lru_cache(maxsize=64)
def _boundary(function: Function, viewport: Viewport, nodes: int) -> Floats:
    return viewport.at_shares(grid_over(viewport.bounds, nodes).surface(function).boundary)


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
