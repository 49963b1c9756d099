"""The loss over two parameters of a single-layer model, with the others held at their values."""

from dataclasses import dataclass

import numpy as np
from contourpy import LineType, contour_generator

from lrviz.analysis.surface import segments_of
from lrviz.arrays import Floats
from lrviz.data.points import Bounds
from lrviz.models.base import Descending
from lrviz.training.descent import Objective

_LEVELS = np.linspace(0, 1, 11)[1:-1] ** 2.6  # closer together near the floor, where descent spends its time


@dataclass(frozen=True, eq=False)
class Landscape:
    losses: Floats
    """With the penalty. Row 0 is at the top."""
    points: int
    """How many points it was computed on."""

    @property
    def heights(self) -> Floats:
        """From 0 at the lowest node to 1 at the highest."""
        low = self.losses.min()
        span = np.ptp(self.losses)
        heights: Floats = (self.losses - low) / (span or 1)
        return heights

    def contours(self) -> Floats:
        """Segments, in shares of the width and of the height from the top left."""
        generator = contour_generator(z=self.heights, line_type=LineType.ChunkCombinedNan)
        levels = (segments_of(generator, level) for level in _LEVELS.tolist())
        return np.concatenate([*levels]) / (len(self.losses) - 1)


def landscape(
    objective: Objective, theta: Floats, axes: tuple[int, int], bounds: Bounds, size: int, most: int
) -> Landscape:
    """In the units that descent runs in. Above `most` points, it uses a sample."""
    model = objective.model
    shape = objective.design.encoding.shape
    batch = objective.design.sample(most)
    held = theta.copy()
    values = np.linspace(bounds[0], bounds[1], size)
    heights = np.linspace(bounds[3], bounds[2], size)
    held[list(axes)] = 0
    base = model.scores(held, batch.inputs, shape)[:, None]
    across, up = (model.scores(np.eye(len(theta))[axis], batch.inputs, shape)[:, None] for axis in axes)
    row = base + across * values[:, None]
    targets = batch.targets[:, None]
    # A band of rows at a time stays in the processor's cache.
    bands = np.array_split(heights, np.clip(row.size * size // 30_000, 1, size))
    weights = objective.design.weights_of(batch.targets)
    each = model.criterion.each
    losses = np.vstack(
        [
            np.average(each(row[:, None] + up[:, None] * band[:, None, None], targets[:, None]), -1, weights)
            for band in bands
        ]
    )
    l1, l2 = (model.spread(strength, 0, shape) for strength in (model.l1, model.l2))
    losses += l1 @ np.abs(held) + l2 @ held**2 / 2
    for axis, along in zip(axes, (values, heights[:, None]), strict=True):
        losses += l1[axis] * np.abs(along) + l2[axis] * along**2 / 2
    return Landscape(losses, batch.x.shape[1])


def equal_penalty(model: Descending, w: Floats) -> Floats:
    """The pairs of weights that are penalised as much as this pair: a circle for L2, and a diamond for L1."""
    angles = np.linspace(0, 2 * np.pi, 65)
    ways = np.array([np.cos(angles), np.sin(angles)])
    l1, l2 = np.divide([model.l1, model.l2], max(model.l1, model.l2))  # a tiny one's square would be 0
    penalty = l1 * np.abs(w).sum() + l2 * np.square(w).sum() / 2
    linear = l1 * np.abs(ways).sum(axis=0)
    return np.asarray(ways * 2 * penalty / (linear + np.sqrt(linear**2 + 2 * l2 * penalty)))
