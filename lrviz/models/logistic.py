"""Logistic regression, and softmax regression above two classes.

z = w·x + b        f = σ(z)        L = −Σ [ŷ ln f + (1 − ŷ) ln(1 − f)]        ∂L/∂w = −Σ (ŷ − f) x
"""

from typing import ClassVar

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import Descending, Shape
from lrviz.models.losses import Tally, cross_entropy


class Logistic(Descending, frozen=True, tag="logistic"):
    takes_features: ClassVar[bool] = True

    def linear(self, theta: Floats, shape: Shape) -> Floats:
        return theta.reshape(shape.outputs, -1)

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        z: Floats = np.dot(self.linear(theta, shape), x)
        return z

    def loss_and_gradient(self, theta: Floats, x: Floats, t: Floats, shape: Shape) -> tuple[Tally, Floats]:
        tally, dz = cross_entropy(self.scores(theta, x, shape), t)
        return tally, np.dot(dz, x.T).ravel()

    def start(self, rng: np.random.Generator, shape: Shape) -> Floats:
        w = rng.standard_normal((shape.outputs, shape.features))
        # Long, so that it takes several steps to turn; but among many features that would leave wrinkles.
        w *= 9 / max(2, shape.features) / np.linalg.norm(w, axis=1, keepdims=True)
        theta = np.column_stack([w, rng.uniform(-2, 2, shape.outputs)])
        # Descent never changes the sum over the classes, so start it at the customary zero.
        return (theta - theta.mean(axis=0) if shape.outputs > 1 else theta).ravel()

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        # The loss bends by at most ¼ in z for a sigmoid, and ½ for softmax.
        return 1 / (curvature / (4 if shape.outputs == 1 else 2) + self.l2)
