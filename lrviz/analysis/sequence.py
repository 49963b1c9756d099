"""How a chain model labels a set. The training points are one chain, and the held-out points another."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.points import PointSet
from lrviz.limits import MAX_SETUPS
from lrviz.models.chain import conditional_loss, forward_backward, viterbi
from lrviz.slices import completed
from lrviz.training.function import Function


class Labelling(NamedTuple):
    """A column for each point of the set, and a row for each class that the function knows."""

    alone: Floats
    marginals: Floats
    path: Ints
    """Of classes."""


def chains_of(points: PointSet) -> list[Ints]:
    return [np.flatnonzero(part) for part in (~points.held_out, points.held_out) if part.any()]


@lru_cache(maxsize=2 * MAX_SETUPS)
def labelling(function: Function, points: PointSet) -> Labelling:
    classes = np.array(function.encoding.classes)
    marginals = np.empty((len(classes), len(points)))
    path = np.empty(len(points), int)
    for chain in chains_of(points):
        z, A = function.potentials(points.x[:, chain])
        marginals[:, chain] = completed(forward_backward(z, A)).marginals
        path[chain] = classes[viterbi(z, A)]
    return Labelling(function.probabilities(points.x), marginals, path)


def held_out_loss(function: Function, points: PointSet) -> float:
    members = 1.0 * np.equal.outer(function.encoding.classes, points.labels[points.held_out])
    tally = completed(conditional_loss(*function.potentials(points.x[:, points.held_out]), members)).tally
    return tally.loss / len(points.test)


def accuracies(
    function: Function, points: PointSet, found: Labelling | None = None
) -> tuple[float, float, float]:
    """Of each point alone, of the marginals and of the best path, on the training points."""
    alone, marginals, path = found or labelling(function, points)
    classes = np.array(function.encoding.classes)
    first, second, third = (
        float((said[points.trained] == points.training[1]).mean())
        for said in (classes[alone.argmax(axis=0)], classes[marginals.argmax(axis=0)], path)
    )
    return first, second, third


def transition_table(function: Function) -> Floats:
    return function.model.transition_table(function.theta, function.encoding.shape)
