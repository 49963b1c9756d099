"""The support vector machine, with each class against the rest above two. It gives scores, not probabilities.

Its loss is the mean hinge loss with the penalty (λ/2)‖w‖².
"""

from typing import Annotated, ClassVar

import numpy as np

from lrviz.arrays import Array, Floats
from lrviz.language import tr
from lrviz.models.base import Shape, SingleLayer
from lrviz.models.losses import Loss, Tally, tally_of
from lrviz.models.options import Amount

BIAS_DECAY = 0.01


def predict(w: Array, b: Array, X: Array) -> Array:
    """f = w·x + b, a score and not a probability"""
    return X @ w + b


def loss(w: Array, b: Array, X: Array, y: Array) -> Array:
    """The mean of max(0, 1 − s·f), with s = ±1"""
    s = 2 * y - 1
    return np.sum(np.maximum(0, 1 - s * predict(w, b, X))) / len(X)


def gradient(w: Array, b: Array, X: Array, y: Array) -> Array:
    """Only the points inside their margin pull, and all equally hard."""
    s = 2 * y - 1
    error = -s * (s * predict(w, b, X) < 1)
    return X.T @ error / len(X), error.mean(axis=0)


def decay(rate: float, steps: int, l2: float) -> tuple[float, float]:
    """At the loss's corners a constant rate would rattle for ever, so step t has the rate 1/(λt + 1/η).

    That suits w, which the penalty pulls back. b has none, so its λ is never above BIAS_DECAY.
    """
    return 1 / (1 + l2 * rate * steps), 1 / (1 + min(l2, BIAS_DECAY) * rate * steps)


def _each(z: Floats, t: Floats) -> Floats:
    return np.asarray(np.maximum(0, 1 - (2 * t - 1) * z).sum(axis=0))


def _total(z: Floats, t: Floats) -> tuple[Tally, Floats]:
    s = 2 * t - 1
    shortfall = np.maximum(0, 1 - s * z)
    return tally_of(shortfall, z, t), -s * (shortfall > 0)


HINGE = Loss(
    tr("Hinge loss"), _total, _each, lambda shares: sum(2 * min(share, 1 - share) for share in shares)
)


class Svm(SingleLayer, frozen=True, tag="svm"):
    l2: Annotated[
        float,
        Amount(
            tr("L2 penalty"),
            tr("Adds (λ/2)‖w‖² to the loss: the larger λ, the wider the margin."),
            1e-4,
            10,
            step=2,
        ),
    ] = 0.01
    gives_probabilities: ClassVar[bool] = False
    sharpness: ClassVar[float] = 2.0
    decays: ClassVar[bool] = True
    margin: ClassVar[float | None] = 1.01  # descent only ever comes near the corner at 1

    @property
    def criterion(self) -> Loss:
        return HINGE

    def decay(self, rate: float, steps: int) -> tuple[float, float]:
        return decay(rate, steps, self.l2)

    def start(self, rng: np.random.Generator, shape: Shape) -> Floats:
        return super().start(rng, shape) / 2
