"""Seeded choices within each class: the points that are held out, and those that keep their labels."""

import numpy as np

from lrviz.arrays import Ints
from lrviz.data.points import UNLABELLED, PointSet


def shuffled_classes(labels: Ints, seed: int | tuple[int, ...]) -> list[Ints]:
    """The indices of each class that has points, in a seeded order."""
    order = np.random.default_rng(seed).permutation(len(labels))
    shuffled = labels[order]
    groups = (order[shuffled == k] for k in range(int(labels.max(initial=UNLABELLED)) + 1))
    return [group for group in groups if len(group)]


def holding_out(points: PointSet, share: float, seed: int) -> PointSet:
    """The same share of each class, but never all of one. A larger share holds the smaller one's points."""
    held_out = np.zeros(len(points), bool)
    for group in shuffled_classes(points.truth, seed):
        held_out[group[: min(len(group) - 1, int(share * len(group) + 0.5))]] = True
    return points.changed(labels=points.truth, hidden=None, held_out=held_out)


def hiding_labels(points: PointSet, kept: int | None, seed: int) -> PointSet:
    """Only `kept` training points of each class show their labels; for None, all do."""
    if kept is None:
        return points if points.hidden is None else points.changed(labels=points.truth, hidden=None)
    truth = points.truth
    hide = np.zeros(len(points), bool)
    for group in shuffled_classes(np.where(points.held_out, UNLABELLED, truth), (seed, 1)):
        hide[group[kept:]] = True
    return points.changed(labels=np.where(hide, UNLABELLED, truth), hidden=np.where(hide, truth, UNLABELLED))
