"""The loss over all points, and one step of gradient descent on it."""

import math
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import Descending
from lrviz.models.losses import cross_entropy
from lrviz.slices import Sliced
from lrviz.training.design import Design
from lrviz.training.function import Function
from lrviz.training.setup import Descent

DIVERGED_SIZE = 1e8


class Measure(NamedTuple):
    """How good a function is on today's points."""

    loss: float
    """The mean, without the penalty."""
    correct: int
    separates: bool
    """Whether every point is strictly right."""
    gradient: Floats | None = None
    """Of the mean loss with the penalty; None for a function that descent does not stand on."""


def measure(function: Function, design: Design) -> Sliced[Measure]:
    loss, wrong, separates = 0.0, 0, True
    for batch in design.batches:
        tally, _ = cross_entropy(function.scores(batch.x), batch.targets)
        loss, wrong, separates = loss + tally.loss, wrong + tally.wrong, separates and tally.separates
        yield
    return Measure(loss / design.count, design.count - wrong, separates)


def _rounded_down(rate: float) -> float:
    """To two digits, so that the rate on screen is exactly the rate in force."""
    power = math.floor(math.log10(rate)) - 1
    return float(f"{math.floor(rate / 10.0**power + 1e-9)}e{power}")


class GradientDescent:
    """w ← w − η ∂L/∂w."""

    def __init__(self, model: Descending, descent: Descent, design: Design) -> None:
        self.model, self._design, self._shape = model, design, design.encoding.shape
        self._penalty = model.penalty(self._shape) if model.l2 else None
        factor = design.count if descent.sum else 1
        self.safe_rate = _rounded_down(model.safe_rate(design.curvature, self._shape) / factor)
        self.rate = descent.rate or self.safe_rate
        self._stride = self.rate * factor
        self._to_standard = design.encoding.scaler.change_to(design.standard)
        scale, shift = self._to_standard
        self._harmless = DIVERGED_SIZE / max(float(scale.max()), 1 + float(np.abs(shift).sum()))

    def measure(self, theta: Floats) -> Sliced[Measure]:
        loss, wrong, separates, total = 0.0, 0, True, np.zeros(len(theta))
        for batch in self._design.batches:
            tally, gradient = self.model.loss_and_gradient(theta, batch.inputs, batch.targets, self._shape)
            loss, wrong, separates = loss + tally.loss, wrong + tally.wrong, separates and tally.separates
            total += gradient
            yield
        count = self._design.count
        total /= count
        if self._penalty is not None:
            total += self._penalty * theta
        return Measure(loss / count, count - wrong, separates, total)

    def stepped(self, theta: Floats, gradient: Floats) -> Floats | None:
        """The next θ, or None if it has diverged."""
        theta = theta - self._stride * gradient
        if math.hypot(*theta.tolist()) <= self._harmless or self.standardised_size(theta) <= DIVERGED_SIZE:
            return theta
        return None

    def standardised_size(self, theta: Floats) -> float:
        return float(np.abs(self.model.rescaled(theta, *self._to_standard, self._shape)).max())
