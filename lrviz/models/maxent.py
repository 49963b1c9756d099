"""Maximum entropy: of all p(y|x) that expect each feature as the data do, the one with the largest H(y|x).

    p(y|x) ∝ exp Σᵢ λᵢ fᵢ(x, y)        ∂L/∂λᵢ = E_model fᵢ − E_data fᵢ

This is logistic regression, with its very functions: the weights are the multipliers.
A constraint that is dropped has λ = 0.
"""

from typing import Literal, Self

import numpy as np

from lrviz.arrays import Bools, Floats
from lrviz.models.base import CONSTANT, NoPenalty, Shape
from lrviz.models.logistic import Logistic


class Maxent(Logistic, frozen=True, tag="maxent"):
    loss: Literal["cross-entropy"] = "cross-entropy"
    l1: NoPenalty = 0.0
    dropped: tuple[int, ...] = ()
    """The features, from 0, whose constraints are switched off; and CONSTANT for the constant's."""

    def used(self, features: int) -> Bools:
        return ~np.isin([*range(features), CONSTANT], self.dropped)

    def for_other_features(self) -> Self:
        return self.changed(dropped=())

    def masked(self, theta: Floats, shape: Shape) -> Floats:
        return (self.linear(theta, shape) * self.used(shape.features)).ravel() + 0.0
