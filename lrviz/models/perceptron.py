"""The perceptron: logistic regression's update for one point, with a hard step in place of σ.

With s = +1 for C1 and −1 for C2, a point is a mistake where s·f ≤ 0.
"""

from typing import ClassVar

import numpy as np

from lrviz.arrays import Array, Floats
from lrviz.language import tr
from lrviz.models.base import NoPenalty, Shape, SingleLayer
from lrviz.models.losses import TIE, Loss, Tally, tally_of


def predict(w: Array, b: Array, X: Array) -> Array:
    """f = w·x + b, a score and not a probability"""
    return X @ w + b


def next_mistake(w: Array, b: Array, X: Array, y: Array, last: int) -> Array:
    """The first after point `last`, going round and round."""
    mistakes = np.flatnonzero((2 * y - 1) * predict(w, b, X) <= TIE)
    later = mistakes[mistakes > last]
    return later[0] if len(later) else mistakes[0]


def correct(w: Array, b: Array, x: Array, y: Array, rate: float) -> Array:
    """w ← w + η s x and b ← b + η s, for one point"""
    s = 2 * y - 1
    return w + rate * s * x, b + rate * s


def loss(w: Array, b: Array, X: Array, y: Array) -> Array:
    """The mean of max(0, −s·f)"""
    return np.mean(np.maximum(0, -(2 * y - 1) * predict(w, b, X)))


def _each(z: Floats, t: Floats) -> Floats:
    return np.asarray(np.maximum(0, (1 - 2 * t) * z).sum(axis=0))


def _total(z: Floats, t: Floats) -> tuple[Tally, Floats]:
    s = 2 * t - 1
    return tally_of(_each(z, t), z, t), -s * (s * z <= TIE)


MISTAKES = Loss(tr("Perceptron loss"), _total, _each, lambda shares: 0.0)


class Perceptron(SingleLayer, frozen=True, tag="perceptron"):
    l2: NoPenalty = 0.0
    gives_probabilities: ClassVar[bool] = False
    one_at_a_time: ClassVar[bool] = True

    @property
    def criterion(self) -> Loss:
        return MISTAKES

    @property
    def scene_format(self) -> int:
        return 2

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        return 1.0
