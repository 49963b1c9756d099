"""Naive Bayes on binary features: a value above ½ is 1.

θ has a row of counts for each class: Nₖ, nₖ₁ and nₖ₂.
"""

from typing import Annotated, ClassVar

import numpy as np

from lrviz.arrays import Array, Bools, Floats, Ints
from lrviz.language import tr
from lrviz.models.base import Scaling, Shape
from lrviz.models.generative import Generative
from lrviz.models.losses import IMPOSSIBLE
from lrviz.models.options import Amount


def fit(X: Array, Y: Array, smoothing: float) -> Array:
    """Each class's prior, and its P(xᵢ = 1|Cₖ) = (nₖᵢ + a) / (Nₖ + 2a) with the smoothing a."""
    N = Y.sum(axis=0)
    return N / N.sum(), (Y.T @ (X > 0.5) + smoothing) / (N[:, None] + 2 * smoothing)


def log_densities(p: Array, X: Array) -> Array:
    """ln P(x₁|Cₖ) P(x₂|Cₖ), with a column a class"""
    density = np.where(X[:, None] > 0.5, p, 1 - p).prod(axis=2)
    return np.log(np.maximum(density, 1e-300))


CELLS = np.array([[0, 0, 1, 1], [0, 1, 0, 1]], float)
Smoothing = Annotated[
    float,
    Amount(tr("Smoothing"), tr("Is added to every count, so that nothing is impossible."), 0.01, 10, True),
]


class NaiveBayes(Generative, frozen=True, tag="naive-bayes"):
    smoothing: Smoothing = 0.0
    binary: ClassVar[bool] = True
    jumps: ClassVar[bool] = True
    scaling: ClassVar[Scaling] = "never"
    row_length: ClassVar[int] = 3

    def statistics(self, x: Floats, members: Floats) -> Floats:
        return super().statistics((x > 0.5).astype(float), members)

    def fit(self, statistics: Floats) -> tuple[Floats, tuple[int, ...]]:
        return statistics[:, 2, [2, 0, 1]].ravel(), ()

    def chances(self, theta: Floats) -> Floats:
        """P(xᵢ = 1|Cₖ), a row a class."""
        counts = theta.reshape(-1, 3)
        a = self.smoothing
        return np.asarray((counts[:, 1:] + a) / np.maximum(counts[:, :1] + 2 * a, 1e-12)).clip(0, 1)

    def log_densities(self, theta: Floats, x: Floats) -> Floats:
        p = self.chances(theta)[:, :, None]
        factors = np.where(x[:2] > 0.5, p, 1 - p)
        density = factors[:, 0] * factors[:, 1]
        return np.asarray(np.log(density, out=np.full(density.shape, IMPOSSIBLE), where=density > 0))

    def unexplained(self, theta: Floats, x: Floats) -> Bools:
        """Where every class has P(x|C) = 0, so that Bayes' rule gives 0/0."""
        return np.asarray((self.log_densities(theta, x) == IMPOSSIBLE).all(axis=0))

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        """Where no class explains x, the priors stand."""
        z = np.where(self.unexplained(theta, CELLS), 0, self.log_densities(theta, CELLS))
        z += np.log(self.priors(theta))[:, None]
        z = z[:1] - z[1:] if len(z) == 2 else z
        return np.asarray(z.take(2 * (x[0] > 0.5) + (x[1] > 0.5), axis=1))

    def around(self, centres: Floats) -> Floats:
        return np.column_stack([np.ones(len(centres)), (centres + 0.5) / 2]).ravel()

    def sample(self, theta: Floats, classes: Ints, rng: np.random.Generator) -> Floats:
        return (rng.random((len(classes), 2)) < self.chances(theta)[classes]).T.astype(float)
