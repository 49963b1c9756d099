"""Entropies, and the constraints of the maximum-entropy view of logistic regression."""

from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.points import PointSet
from lrviz.training.design import sample_of
from lrviz.training.function import Function, features_of

MOST_AVERAGED = 10_000


def entropy(p: Floats) -> Floats:
    """−Σ p ln p over the first axis, in nats."""
    return np.asarray(0.0 - (p * np.log(np.maximum(p, 1e-300))).sum(axis=0))


def conditional_entropy(function: Function, points: PointSet, most: int = MOST_AVERAGED) -> float:
    """H(y|x), as the mean over the training points or a sample of them."""
    x, labels = points.training
    chosen = sample_of(len(labels), most)
    each = entropy(function.probabilities(x[:, chosen]))
    return float(np.average(each, weights=function.weights_of(points, labels[chosen])))


class Expectations(NamedTuple):
    """Of each fᵢ(x, y) = φᵢ(x)·[y = k], and last of the constant's."""

    data: Floats
    model: Floats
    sizes: Floats
    """The mean of |φᵢ|, which neither can pass."""
    signed: bool
    """Whether a feature is negative anywhere."""


def expectations(function: Function, points: PointSet, k: int) -> Expectations:
    x, labels = points.training
    encoding = function.encoding
    chosen = sample_of(len(labels), MOST_AVERAGED)
    x = x[:, chosen]
    inside = labels[chosen] == k
    features = np.vstack([features_of(x, encoding.features, encoding.basis), np.ones(len(chosen))])
    shares = function.probabilities(x)[encoding.classes.index(k)]
    features *= function.weights_of(points, labels[chosen]) / len(chosen)
    return Expectations(
        features @ inside, features @ shares, np.abs(features).sum(axis=1), features.min() < 0
    )
