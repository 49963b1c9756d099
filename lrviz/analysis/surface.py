"""A function sampled on a grid over the plane, and its boundary."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from contourpy import LineType, contour_generator

from lrviz.arrays import Floats, Ints
from lrviz.data.points import Bounds
from lrviz.models.losses import per_class
from lrviz.training.function import Encoding, Function

_STRAIGHT = 0.015  # radians
_UNDECIDED = 1e-4  # scores this close everywhere have no boundary, only rounding


class Grid:
    """Nodes from edge to edge of the bounds; row 0 is at the top, as in a picture."""

    def __init__(self, bounds: Bounds, size: int) -> None:
        self.bounds, self.size = bounds, size
        left, right, bottom, top = bounds
        across, down = np.meshgrid(np.linspace(left, right, size), np.linspace(top, bottom, size))
        self._x = np.array([across.ravel(), down.ravel()])
        self._inputs: dict[Encoding, Floats] = {}

    def surface(self, function: Function) -> "Surface":
        encoding = function.encoding
        if encoding not in self._inputs:
            # Two are kept, because one function may be fading into another.
            self._inputs = dict([*self._inputs.items()][-1:]) | {encoding: encoding.inputs(self._x)}
        z = per_class(function.scores_of(self._inputs[encoding]))
        return Surface(z.reshape(-1, self.size, self.size), encoding.classes)


@dataclass(frozen=True, eq=False)
class Surface:
    z: Floats
    """Shape (classes, rows, columns)."""
    classes: tuple[int, ...]

    def towards(self, other: "Surface", share: float) -> "Surface":
        """A blend in which the boundary travels evenly, however sure of itself either side is."""
        classes = tuple(sorted({*self.classes, *other.classes}))
        blend, size = np.zeros((len(classes), *self.z.shape[1:])), 1.0
        for surface, weight in ((self, 1 - share), (other, share)):
            z = surface.z - surface.z.max(axis=0)
            spread = max(float(-z.mean()), _UNDECIDED)
            for row, k in enumerate(classes):
                blend[row] += weight * (z[surface.classes.index(k)] / spread if k in surface.classes else -4)
            size *= spread**weight
        return Surface(blend * size, classes)

    @cached_property
    def boundary(self) -> Floats:
        """Segments, of shape (m, 2 ends, 2), in shares of the width and of the height from the top left."""
        pairs = [(0, 1)] if len(self.z) == 2 else self._neighbours()
        segments = np.concatenate([np.empty((0, 2, 2)), *(self._between(i, j) for i, j in pairs)])
        return _merged(segments / (self.z.shape[-1] - 1))

    @cached_property
    def _winner(self) -> Ints:
        winner: Ints = self.z.argmax(axis=0)
        return winner

    def _neighbours(self) -> list[tuple[int, int]]:
        won, count = self._winner, len(self.z)
        codes = np.concatenate([won[1:] * count + won[:-1], won[:, 1:] * count + won[:, :-1]], axis=None)
        touch = np.bincount(codes, minlength=count * count).reshape(count, count)
        return [(i, j) for i, j in np.argwhere(np.triu(touch + touch.T, 1)).tolist()]

    def _between(self, i: int, j: int) -> Floats:
        """Where classes i and j tie, and no third class beats them."""
        gap = self.z[i] - self.z[j]
        if gap.min() > 0 or gap.max() < 0 or gap.max() - gap.min() < _UNDECIDED:
            return np.empty((0, 2, 2))
        lines = contour_generator(z=gap, line_type=LineType.ChunkCombinedNan).lines(0.0)[0][0]
        if lines is None:
            return np.empty((0, 2, 2))
        vertices = np.asarray(lines, float)
        pairs = np.stack([vertices[:-1], vertices[1:]], axis=1)
        segments: Floats = pairs[~np.isnan(pairs).any(axis=(1, 2))]
        if len(self.z) == 2:
            return segments
        z = _interpolated(self.z, segments)
        lead = z[i] - np.delete(z, [i, j], axis=0).max(axis=0)
        seen = (lead > 0).any(axis=1)
        segments, lead = segments.compress(seen, axis=0), lead[seen]
        for end in (0, 1):  # cut each segment that runs into a third class at the junction
            cut = lead[:, end] < 0
            share = lead[cut, end] / (lead[cut, end] - lead[cut, 1 - end])
            segments[cut, end] += share[:, None] * (segments[cut, 1 - end] - segments[cut, end])
        return segments


def _merged(segments: Floats) -> Floats:
    """Join neighbours that run straight on: a line of many short pieces looks ragged, and is slow to draw."""
    run = segments[:, 1] - segments[:, 0]
    length = np.hypot(*run.T)
    segments, run = segments[length > 1e-9], run[length > 1e-9]
    if len(segments) < 2:
        return segments
    heading = np.arctan2(*run.T)
    turned = np.abs((np.diff(heading) + np.pi) % (2 * np.pi) - np.pi).cumsum() // _STRAIGHT
    parted = (np.abs(segments[1:, 0] - segments[:-1, 1]).sum(axis=1) > 1e-8) | (
        np.diff(turned, prepend=0) > 0
    )
    starts = np.flatnonzero(parted) + 1
    return np.stack([segments[np.append(0, starts), 0], segments[np.append(starts - 1, -1), 1]], axis=1)


def _interpolated(z: Floats, at: Floats) -> Floats:
    """Bilinear values of each class's grid at places (..., 2) given as (column, row)."""
    corner = np.minimum(at.astype(int), z.shape[-1] - 2)
    column, row = corner[..., 0], corner[..., 1]
    across, down = at[..., 0] - column, at[..., 1] - row
    upper = z[:, row, column] * (1 - across) + z[:, row, column + 1] * across
    lower = z[:, row + 1, column] * (1 - across) + z[:, row + 1, column + 1] * across
    values: Floats = upper * (1 - down) + lower * down
    return values
