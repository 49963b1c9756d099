"""The support vector machine, with each class against the rest above two. It gives scores, not probabilities.

f = w·x + b        L = mean max(0, 1 − s·f) + (λ/2)‖w‖², with s = ±1

The loss has corners, where a constant rate would rattle for ever, so step t has the rate 1/(λt + 1/η).
That suits the weights, which the penalty pulls back. The bias has none, so its λ is never above BIAS_DECAY.
"""

from typing import Annotated, ClassVar

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import Shape, SingleLayer
from lrviz.models.losses import LOSSES, Loss
from lrviz.models.options import Amount

BIAS_DECAY = 0.01
ON_THE_MARGIN = 0.01
"""Descent only ever comes near the corners, so a point this close to its margin counts as on it."""


class Svm(SingleLayer, frozen=True, tag="svm"):
    l2: Annotated[
        float,
        Amount(
            "L2 penalty", "Adds (λ/2)‖w‖² to the loss: the larger λ, the wider the margin.", 1e-4, 10, step=2
        ),
    ] = 0.01
    gives_probabilities: ClassVar[bool] = False
    sharpness: ClassVar[float] = 2.0
    decays: ClassVar[bool] = True

    @property
    def criterion(self) -> Loss:
        return LOSSES["hinge"]

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        return 1 / (curvature + self.l2)

    def decay(self, rate: float, steps: int, shape: Shape) -> Floats:
        weight, bias = (1 / (1 + l2 * rate * steps) for l2 in (self.l2, min(self.l2, BIAS_DECAY)))
        return np.array(([weight] * shape.features + [bias]) * shape.outputs)

    def start(self, rng: np.random.Generator, shape: Shape) -> Floats:
        return super().start(rng, shape) / 2
