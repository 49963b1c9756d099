"""Linear regression, used as a classifier: say C1 where f ≥ ½."""

from typing import ClassVar

import numpy as np

from lrviz.arrays import Array, Floats
from lrviz.language import tr
from lrviz.models.base import Shape, SingleLayer, Sparsity
from lrviz.models.losses import Loss, Tally, half_variance, residuals, tally_of


def predict(w: Array, b: Array, X: Array) -> Array:
    """f = w·x + b, which may be any number"""
    return X @ w + b


def loss(w: Array, b: Array, X: Array, y: Array) -> Array:
    """The mean of ½(y − f)²"""
    return np.sum((y - predict(w, b, X)) ** 2) / 2 / len(X)


def gradient(w: Array, b: Array, X: Array, y: Array) -> Array:
    """∂L/∂w = −mean (y − f) x, which is logistic regression's very rule"""
    error = predict(w, b, X) - y
    return X.T @ error / len(X), error.mean(axis=0)


def curvature(w: Array, b: Array, X: Array) -> Array:
    """∂²L/∂f² = 1, at each point"""
    return np.ones((len(X), 1, 1)) * np.eye(np.size(b))


def _total(z: Floats, t: Floats) -> tuple[Tally, Floats]:
    return tally_of(residuals(z, t), z - 0.5, t), z - t


RESIDUAL = Loss(tr("Square error"), _total, residuals, half_variance)


class Linear(SingleLayer, frozen=True, tag="linear"):
    l1: Sparsity = 0.0
    gives_probabilities: ClassVar[bool] = False
    threshold: ClassVar[float] = 0.5
    sharpness: ClassVar[float] = 4.0  # σ's slope is ¼

    @property
    def criterion(self) -> Loss:
        return RESIDUAL

    @property
    def has_hessian(self) -> bool:
        return not self.l1

    def curvature(self, z: Floats) -> Floats:
        return np.eye(len(z))[:, :, None]

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        # A third of the bound: at the bound itself the line would arrive in a step or two, unseen.
        return 1 / (3 * curvature + self.l2)

    def start(self, rng: np.random.Generator, shape: Shape) -> Floats:
        """Logistic regression's starting boundary, so that the two can race."""
        rows = self.linear(super().start(rng, shape), shape) / 4
        rows[:, -1] += 1 / shape.classes
        return rows.ravel()
