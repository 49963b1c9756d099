"""A function sampled on a grid over the plane, and its boundary."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise

import numpy as np
from contourpy import ContourGenerator, LineType, contour_generator

from lrviz.arrays import Bools, Floats, Ints
from lrviz.data.points import Bounds
from lrviz.models.losses import per_class, probabilities
from lrviz.training.function import Encoding, Function

_NO_SEGMENTS = np.empty((0, 2, 2))
_STRAIGHT = 0.015  # radians
_LEAST_SHARE = 3e-3
_UNDECIDED = 1e-4  # scores this close everywhere have no boundary, only rounding


class Grid:
    """Nodes from edge to edge of the bounds; row 0 is at the top, as in a picture."""

    def __init__(self, bounds: Bounds, size: int) -> None:
        self.bounds = bounds
        self.size = size
        left, right, bottom, top = bounds
        across, down = np.meshgrid(np.linspace(left, right, size), np.linspace(top, bottom, size))
        self.x = np.array([across.ravel(), down.ravel()])
        self._inputs: dict[Encoding, Floats] = {}

    def inputs(self, encoding: Encoding) -> Floats:
        if encoding not in self._inputs:
            # Two are kept, because one function may be fading into another.
            self._inputs = dict([*self._inputs.items()][-1:]) | {encoding: encoding.inputs(self.x)}
        return self._inputs[encoding]

    def surface(self, function: Function) -> "Surface":
        inputs = self.inputs(function.encoding)
        surface = self.of_outputs(function, function.outputs_of(inputs), function.straight)
        if function.features.always_finite:
            return surface
        blank = np.isnan(inputs).any(axis=0).reshape(self.size, -1)
        return replace(surface, blank=blank) if blank.any() else surface

    def of_outputs(self, function: Function, z: Floats, straight: bool) -> "Surface":
        model = function.model
        z = per_class(z if model.gives_probabilities else model.sharpness * (z - model.threshold))
        z = z.reshape(-1, self.size, self.size)
        return Surface(_softened(z) if model.jumps else z, function.encoding.classes, straight)


def _softened(z: Floats) -> Floats:
    """Each probability is blurred over one cell, or a boundary along its jumps would be a staircase."""
    p = np.pad(probabilities(z), ((0, 0), (1, 1), (1, 1)), "edge")
    p = (p[:, :-2] + 2 * p[:, 1:-1] + p[:, 2:]) / 4
    p = (p[:, :, :-2] + 2 * p[:, :, 1:-1] + p[:, :, 2:]) / 4
    earlier_wins_ties = np.arange(len(z))[:, None, None] * _UNDECIDED
    return np.asarray(np.log(np.maximum(p, _LEAST_SHARE)) - earlier_wins_ties)


@dataclass(frozen=True, eq=False)
class Surface:
    z: Floats
    """Shape (classes, rows, columns)."""
    classes: tuple[int, ...]
    straight: bool = False
    """Whether the scores are linear in x, so that the four corners tell all."""
    blank: Bools | None = None
    """The nodes where the function has no value."""

    def towards(self, other: "Surface", share: float) -> "Surface":
        """A blend in which the boundary travels evenly, however sure of itself either side is."""
        classes = tuple(sorted({*self.classes, *other.classes}))
        blend = np.zeros((len(classes), *self.z.shape[1:]))
        size = 1.0
        for surface, weight in ((self, 1 - share), (other, share)):
            z = surface.z - surface.z.max(axis=0)
            spread = max(float(-z.mean()), _UNDECIDED)
            for row, k in enumerate(classes):
                blend[row] += weight * (z[surface.classes.index(k)] / spread if k in surface.classes else -4)
            size *= spread**weight
        return Surface(blend * size, classes, False, other.blank)

    def at_threshold(self, threshold: float) -> "Surface":
        """The surface whose boundary is where the first of two classes has this probability."""
        if threshold == 0.5 or len(self.z) != 2:
            return self
        return replace(self, z=self.z + np.log([1 - threshold, threshold])[:, None, None])

    @cached_property
    def boundary(self) -> Floats:
        """Segments, of shape (m, 2 ends, 2), in shares of the width and of the height from the top left."""
        pairs = [(0, 1)] if len(self.z) == 2 else self._neighbours()
        last = self.z.shape[-1] - 1
        z = self.z[:, ::last, ::last] if self.straight else self.z
        parts = (_between(z, i, j, self.blank) for i, j in pairs)
        segments = np.concatenate([_NO_SEGMENTS, *parts]) / (z.shape[-1] - 1)
        return segments if self.straight else _merged(segments)

    def level(self, row: int, value: float) -> Floats:
        """Where one row of z has this value, as segments like the boundary's."""
        return replace(self, z=np.array([self.z[row], np.full_like(self.z[row], value)])).boundary

    @cached_property
    def lead(self) -> tuple[Ints, Floats]:
        """At each node, the row of the highest score, and how far it is ahead of the next."""
        first, second, *others = self.z
        winner = (second > first).astype(np.int32)
        gap = np.abs(first - second)
        best = np.maximum(first, second)
        for row, z in enumerate(others, 2):
            ahead = z - best
            np.putmask(winner, ahead > 0, row)
            best = np.maximum(best, z)
            gap = np.maximum(ahead, np.minimum(gap, -ahead))
        return winner, gap

    def _neighbours(self) -> list[tuple[int, int]]:
        won = self.lead[0]
        count = len(self.z)
        codes = [(a * count + b)[a != b] for a, b in ((won[1:], won[:-1]), (won[:, 1:], won[:, :-1]))]
        pairs = (divmod(code, count) for code in set(np.concatenate(codes).tolist()))
        return sorted({(min(pair), max(pair)) for pair in pairs})


def segments_of(contours: ContourGenerator, level: float) -> Floats:
    """One level of a generator whose lines are of the type ChunkCombinedNan."""
    lines = contours.lines(level)[0][0]
    if lines is None:
        return _NO_SEGMENTS
    vertices = np.asarray(lines, float)
    ends = np.stack([vertices[:-1], vertices[1:]], axis=1)
    segments: Floats = ends[~np.isnan(ends).any(axis=(1, 2))]
    return segments


def _between(z: Floats, i: int, j: int, blank: Bools | None) -> Floats:
    """Where classes i and j tie and no third class beats them, in grid cells."""
    gap = z[i] - z[j]
    if z.shape == (2, 2, 2) and blank is None:
        return _across_a_cell(gap)
    low, high = gap.min(), gap.max()
    if low > 0 or high < 0 or high - low < _UNDECIDED:
        return _NO_SEGMENTS
    heights = gap if blank is None else np.ma.masked_array(gap, blank)
    contours = contour_generator(*_nodes(len(gap)), heights, line_type=LineType.ChunkCombinedNan)
    segments = segments_of(contours, 0.0)
    if len(z) == 2:
        return segments
    # Cut each segment to the share of its length over which the two stay ahead of every other class.
    at = _interpolated(z, segments)
    before, after = np.moveaxis(at[i] - at[[k for k in range(len(z)) if k not in (i, j)]], -1, 0)
    crossing = before / np.where(before == after, 1e-100, before - after)
    first = np.where(before < 0, np.where(after < 0, 1, crossing), 0).max(axis=0)
    last = np.where(after < 0, np.where(before < 0, 0, crossing), 1).min(axis=0)
    shares = np.stack([first, last], axis=1)[:, :, None]
    cut: Floats = (segments[:, :1] + shares * (segments[:, 1:] - segments[:, :1]))[first < last]
    return cut


def _across_a_cell(gap: Floats) -> Floats:
    """A straight line needs no contouring: it joins the two edges on which the gap changes sign."""
    corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    values = [float(gap[row, column]) for column, row in corners]
    ends = [
        [start + (end - start) * a / (a - b) for start, end in zip(first, second, strict=True)]
        for (first, a), (second, b) in pairwise(zip(corners, values, strict=True))
        if (a > 0) != (b > 0)
    ]
    return np.array([ends[:2]]) if ends and max(values) - min(values) >= _UNDECIDED else _NO_SEGMENTS


@cache
def _nodes(size: int) -> tuple[Floats, Floats]:
    columns, rows = np.meshgrid(np.arange(float(size)), np.arange(float(size)))
    return columns, rows


def _merged(segments: Floats) -> Floats:
    """Join neighbours that run straight on: a line of many short pieces looks ragged, and is slow to draw."""
    run = segments[:, 1] - segments[:, 0]
    length = np.hypot(*run.T)
    segments = segments[length > 1e-9]
    run = run[length > 1e-9]
    if len(segments) < 2:
        return np.asarray(segments)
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
