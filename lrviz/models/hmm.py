"""The hidden Markov model, with a uniform start and Gaussian emissions that share one Σ.

    P(x, y) = P(y₁) Πₜ P(yₜ|yₜ₋₁) Πₜ P(xₜ|yₜ)

θ has a row for each class i: a Gaussian model's row, and then the counts nᵢⱼ of steps to each class j.
"""

import math
from typing import ClassVar

import numpy as np

from lrviz.arrays import Array, Floats
from lrviz.models.base import ClosedForm, Shape
from lrviz.models.gaussian import Gaussian
from lrviz.models.naive_bayes import Smoothing

_ROW = Gaussian.row_length


def count_transitions(Y: Array, smoothing: float) -> Array:
    """P(j|i) = (nᵢⱼ + a) / (nᵢ + K a), with the smoothing a"""
    steps = Y[:-1].T @ Y[1:] + smoothing + 1e-100
    return steps / steps.sum(axis=1, keepdims=True)


class Hmm(ClosedForm, frozen=True, tag="hmm"):
    smoothing: Smoothing = 1.0

    chained: ClassVar[bool] = True
    generates: ClassVar[bool] = True
    interpolates: ClassVar[bool] = True

    def statistics(self, x: Floats, members: Floats) -> Floats:
        moments = super().statistics(x, members).reshape(len(members), 9)
        return np.hstack([moments, members[:, :-1] @ members[:, 1:].T])

    def fit(self, statistics: Floats) -> tuple[Floats, tuple[int, ...]]:
        theta, ridged = Gaussian().fit(statistics[:, :9].reshape(-1, 3, 3))
        return np.hstack([theta.reshape(-1, _ROW), statistics[:, 9:]]).ravel(), ridged

    def alone(self, theta: Floats) -> tuple[Gaussian, Floats]:
        """What one point alone gets: a Gaussian model whose priors are the uniform start."""
        rows = _rows(theta)
        return Gaussian(prior=(1.0,) * len(rows)), rows[:, :_ROW].ravel()

    def transition_table(self, theta: Floats, shape: Shape) -> Floats:
        """P(j|i), with a row for each i. A class that nothing has followed may lead anywhere."""
        counts = _rows(theta)[:, _ROW:] + self.smoothing + 1e-100
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))

    def transition_scores(self, theta: Floats, shape: Shape) -> Floats:
        return np.log(self.transition_table(theta, shape))

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        gaussian, own = self.alone(theta)
        return gaussian.scores(own, x, shape)

    def linear(self, theta: Floats, shape: Shape) -> Floats | None:
        gaussian, own = self.alone(theta)
        return gaussian.linear(own, shape)

    def rescaled(self, theta: Floats, scale: Floats, shift: Floats, shape: Shape) -> Floats:
        gaussian, own = self.alone(theta)
        own = gaussian.rescaled(own, scale, shift, shape)
        return np.hstack([own.reshape(-1, _ROW), _rows(theta)[:, _ROW:]]).ravel()


def _rows(theta: Floats) -> Floats:
    """θ has K (7 + K) numbers."""
    return theta.reshape((math.isqrt(_ROW**2 + 4 * len(theta)) - _ROW) // 2, -1)
