"""Linear regression, used as a classifier: say C1 where f ≥ ½.

f = w·x + b        L = Σ ½(ŷ − f)²        ∂L/∂w = −Σ (ŷ − f) x, which is logistic regression's very rule
"""

from typing import ClassVar

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import Shape, SingleLayer
from lrviz.models.losses import LOSSES, Loss


class Linear(SingleLayer, frozen=True, tag="linear"):
    gives_probabilities: ClassVar[bool] = False
    threshold: ClassVar[float] = 0.5
    sharpness: ClassVar[float] = 4.0  # σ's slope is ¼

    @property
    def criterion(self) -> Loss:
        return LOSSES["residual"]

    @property
    def has_hessian(self) -> bool:
        return True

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
