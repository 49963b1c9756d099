"""The space in which a function's boundary is flat, or nearer to it: its features, or a hidden layer."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.points import Bounds
from lrviz.models.base import Descending
from lrviz.training.function import Function, features_of
from lrviz.wording import subscript

_LINES = 9
_PIECES = 24


@dataclass(frozen=True)
class Space:
    function: Function
    layer: int | None = None
    """Which hidden layer of a cascade; None for the last."""

    @property
    def _model(self) -> Descending:
        assert isinstance(self.function.model, Descending)
        return self.function.model

    @property
    def depth(self) -> int:
        """The number of layers before the space."""
        count = len(self.function.layers[:-1])
        return count if self.layer is None else min(count, self.layer + 1)

    @property
    def titles(self) -> tuple[str, ...]:
        if self.depth:
            return tuple(
                f"h{subscript(unit + 1)}" for unit in range(len(self.function.layers[self.depth - 1]))
            )
        return self.function.encoding.features.titles

    @property
    def span(self) -> tuple[float, float] | None:
        return self._model.span

    @property
    def rows(self) -> Floats | None:
        """A row (w, b) for each score, where the scores are linear in this space."""
        layers = self.function.layers
        return layers[-1] if 0 < self.depth == len(layers) - 1 else self.function.linear

    def embed(self, x: Floats) -> Floats:
        encoding = self.function.encoding
        if self.depth:
            return self.function.layer_values(x)[self.depth]
        return features_of(x, encoding.features, encoding.basis)

    def outputs(self, places: Floats) -> Floats:
        if not self.depth:
            return self.function.outputs_of(self.function.encoding.scaler.inputs(places))
        inputs = np.vstack([places, np.ones(places.shape[1])])
        return self._model.forward(self.function.layers, inputs, self.depth)[-1]


class Chart(NamedTuple):
    """A few coordinates on a space. What they leave out is held at the points' mean."""

    mean: Floats
    forth: Floats
    """Shape (coordinates, dimensions)."""
    back: Floats
    origin: Floats
    """The mean's coordinates."""
    exact: bool
    """Whether the scores depend on nothing that it leaves out. If not, its boundary is a slice."""

    def coordinates(self, places: Floats) -> Floats:
        return np.asarray(self.forth @ (places - self.mean[:, None]) + self.origin[:, None])

    def places(self, coordinates: Floats) -> Floats:
        return np.asarray(self.back @ (coordinates - self.origin[:, None]) + self.mean[:, None])


def chart_of_axes(places: Floats, axes: tuple[int, ...]) -> Chart:
    """An axis past the last dimension stays at 0."""
    mean = places.mean(axis=1)
    chosen = np.eye(max(len(places), *axes) + 1, len(places))[list(axes)]
    return Chart(mean, chosen, chosen.T, chosen @ mean, len(places) <= len(axes))


def chart_edge_on(space: Space, places: Floats, earlier: Chart | None) -> Chart:
    """Two directions, in standard deviations: the weights' own first, then the points' widest.

    Seen so, the boundary of up to three classes is exact. Following `earlier` keeps it from flipping.
    """
    mean = places.mean(axis=1)
    spread = places.std(axis=1)
    rows = space.rows
    spread = np.where(spread > 1e-12 * np.abs(mean), spread, 1) if not space.depth else np.ones(len(mean))
    weights = [] if rows is None else [*(rows[:1] - rows[1:3] if len(rows) > 1 else rows)[:, :-1] * spread]
    scaled = (places - mean[:, None]) / spread[:, None]
    directions: list[Floats] = []
    for index in range(2):
        rest = np.eye(len(mean)) - sum(np.outer(each, each) for each in directions)
        direction = rest @ weights[index] if index < len(weights) else np.zeros(len(mean))
        if not np.linalg.norm(direction) > 1e-12:
            direction = np.linalg.eigh(rest @ (scaled @ scaled.T + 1e-9 * np.eye(len(mean))) @ rest)[1][:, -1]
            before = earlier.back[:, index] / spread if earlier and len(earlier.mean) == len(mean) else 1
            direction = direction * (1 if (direction * before).sum() >= 0 else -1)
        directions.append(direction / np.linalg.norm(direction))
    basis = np.array(directions)
    return Chart(mean, basis / spread, (basis * spread).T, np.zeros(2), rows is not None and len(rows) <= 3)


def grid_lines(bounds: Bounds) -> Floats:
    """A square grid over the plane, as places of shape (2, lines, corners)."""
    fine, coarse = np.meshgrid(np.linspace(0, 1, _PIECES + 1), np.linspace(0, 1, _LINES))
    shares = np.array([np.vstack([fine, coarse]), np.vstack([coarse, fine])])
    low, high = np.reshape(bounds, (2, 2)).T[:, :, None, None]
    return np.asarray(low + shares * (high - low))


def walls(rows: Floats) -> list[Floats]:
    """The boundary inside the cube from −1 to 1, as polygons (corners, 3), from a row (w, b) a class."""
    faces = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.ones(6)])
    polygons = []
    for i, j in zip(*np.triu_indices(len(rows), 1), strict=True):
        gap = rows[i] - rows[j]
        length = float(np.linalg.norm(gap[:3]))
        if not length > max(1e-9, abs(gap[3]) / 2):
            continue
        _, across, up = 2 * np.linalg.svd(gap[None, :3] / length)[2]
        polygon = -gap[3] / length * gap[:3] / length + np.array(
            [across + up, across - up, -across - up, up - across]
        )
        for side in (*faces, *(rows[i] - np.delete(rows, [i, j], axis=0))):
            polygon = _cut(polygon, polygon @ side[:3] + side[3])
        polygons += [polygon] * (len(polygon) > 2)
    return polygons


def _cut(polygon: Floats, heights: Floats) -> Floats:
    """The part of a convex polygon whose height is not negative."""
    if (heights >= 0).all():
        return polygon
    kept = []
    for at, (corner, height) in enumerate(zip(polygon, heights.tolist(), strict=True)):
        before = float(heights[at - 1])
        if (before >= 0) != (height >= 0):
            kept.append(corner + height / (height - before) * (polygon[at - 1] - corner))
        kept += [corner] * (height >= 0)
    return np.array(kept).reshape(-1, 3)
