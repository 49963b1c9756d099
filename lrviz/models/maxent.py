"""Maximum entropy: of all p(y|x) that expect each feature as the data do, the one with the largest H(y|x).

    p(y|x) ∝ exp Σᵢ λᵢ fᵢ(x, y)        ∂L/∂λᵢ = E_model fᵢ − E_data fᵢ

This is logistic regression, whose weights are the multipliers. A constraint that is dropped has λ = 0.
"""

from typing import Literal

import numpy as np

from lrviz.arrays import Bools, Floats
from lrviz.models.base import Shape
from lrviz.models.logistic import Logistic

CONSTANT = -1


class Maxent(Logistic, frozen=True, tag="maxent"):
    loss: Literal["cross-entropy"] = "cross-entropy"
    dropped: tuple[int, ...] = ()
    """The features, from 0, whose constraints are switched off; and CONSTANT for the constant's."""

    def used(self, features: int) -> Bools:
        return ~np.isin([*range(features), CONSTANT], self.dropped)

    def masked(self, theta: Floats, shape: Shape) -> Floats:
        return (self.linear(theta, shape) * self.used(shape.features)).ravel() + 0.0
