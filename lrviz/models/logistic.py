"""Logistic regression, and softmax regression above two classes.

z = w·x + b        f = σ(z)        L = −Σ [ŷ ln f + (1 − ŷ) ln(1 − f)]        ∂L/∂w = −Σ (ŷ − f) x
"""

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import LossName, Shape, SingleLayer
from lrviz.models.losses import LOSSES, Loss, probabilities


class Logistic(SingleLayer, frozen=True, tag="logistic"):
    loss: LossName = "cross-entropy"

    @property
    def criterion(self) -> Loss:
        return LOSSES[self.loss]

    @property
    def has_hessian(self) -> bool:
        return self.loss == "cross-entropy"

    def curvature(self, z: Floats) -> Floats:
        if len(z) == 1:
            return np.asarray(0.25 - 0.25 * np.tanh(0.5 * z) ** 2)[None]  # f (1 − f)
        y = probabilities(z)
        return y * (np.eye(len(y))[:, :, None] - y[:, None])

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        # The loss bends by at most ¼ in z for a sigmoid, and ½ for softmax.
        return 1 / (curvature / (4 if shape.outputs == 1 else 2) + self.l2)
