"""How hard each point pulls on the function, and which way."""

from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.points import PointSet
from lrviz.models.losses import per_class, targets
from lrviz.training.design import sample_of
from lrviz.training.function import Function

MOST_MARKS = 400


def marked(points: PointSet, picked: int | None = None) -> Ints:
    """The indices of the training points that get a mark each: all, or a sample with the picked one in it."""
    indices = sample_of(len(points), MOST_MARKS)
    if picked is not None and picked not in indices:
        indices = np.append(indices[1:], picked)
    return indices[np.isin(points.labels[indices], points.present) & ~points.held_out[indices]]


class Pulls(NamedTuple):
    strength: Floats
    """|∂L/∂z|, which is the point's weight in the gradient: 1 for a sure mistake under cross entropy."""
    direction: Floats
    """Shape (2, n), in `units` and of length 1: where the point's own class gains fastest."""


def pulls(function: Function, x: Floats, labels: Ints, units: tuple[float, float]) -> Pulls:
    classes = function.encoding.classes
    z = function.outputs(x)
    dz = function.model.criterion.total(z, targets(labels, classes))[1]
    own = np.equal.outer(classes, labels)
    rival = np.where(own, -np.inf, per_class(z)).argmax(axis=0) == np.arange(len(classes))[:, None]
    rises = [
        (per_class(function.outputs(x + nudge[:, None]) - z) * (1.0 * own - rival)).sum(axis=0)
        for nudge in np.diag(units)
    ]
    length = np.hypot(*rises)
    strength = np.abs(dz).sum(axis=0) / (1 if len(dz) == 1 else 2)
    return Pulls(strength, np.array(rises) / np.where(length > 0, length, 1))
