"""The loss over all points: its value, its gradient and its curvature, and the size of a step on it."""

import math
import operator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.models.base import Descending, SingleLayer
from lrviz.models.chain import Judged, conditional_loss
from lrviz.models.crf import Crf
from lrviz.slices import Sliced
from lrviz.training.design import Design
from lrviz.training.function import Function
from lrviz.training.history import Entry
from lrviz.training.optimisers import Move
from lrviz.training.setup import Setup
from lrviz.training.starts import starting_theta

DIVERGED_SIZE = 1e8
CONVERGED_GRADIENT = 1e-8
_ROUNDING = 4e-15  # of a feature's size, below which its gradient cannot be computed
_DAMPING = 1e-12
_LEVEL_DAMPING = 1e-19  # where a run goes on though it is level, as past a far point


class Measure(NamedTuple):
    """How good a function is on today's points."""

    loss: float
    """The mean, without the penalty."""
    correct: int
    separates: bool
    """Whether every point is strictly right."""
    gradient: Floats | None = None
    """Of the mean loss with the penalty, or what a step of EM takes off θ. None where no step follows."""
    likelihood: float | None = None
    """Under EM, the mean of ln P over the labelled and the unlabelled points."""
    ridged: tuple[int, ...] = ()
    """The classes whose covariance needed a ridge."""
    decoded: tuple[Floats, Ints] | None = None
    """A chain's marginals and best path."""


def measure(function: Function, design: Design) -> Sliced[Measure]:
    if function.model.chained:
        return (yield from _measure_chain(function, design))[0]
    loss, wrong, separates = 0.0, 0, True
    for batch in design.batches:
        x, targets = batch.labelled()
        tally, _ = function.model.criterion.total(function.outputs(x), targets)
        loss, wrong, separates = loss + tally.loss, wrong + tally.wrong, separates and tally.separates
        yield
    return Measure(loss / max(1, design.count), design.count - wrong, separates)


def _measure_chain(function: Function, design: Design) -> Sliced[tuple[Measure, Judged]]:
    [batch] = design.batches
    assert batch.members is not None
    judged = yield from conditional_loss(*function.potentials(batch.x), batch.members)
    loss, wrong, separates = judged.tally
    return Measure(loss / design.count, design.count - wrong, separates, decoded=judged.decoded), judged


def _rounded_down(rate: float) -> float:
    """To two digits, so that the rate on screen is exactly the rate in force."""
    power = math.floor(math.log10(rate)) - 1
    return float(f"{math.floor(rate / 10.0**power + 1e-9)}e{power}")


class Objective:
    def __init__(self, model: Descending, setup: Setup, design: Design) -> None:
        self.model, self.design, self._shape = model, design, design.encoding.shape
        self.optimiser, self.seed, self._descent = setup.optimiser, setup.descent.seed, setup.descent
        self._penalty = model.penalty(self._shape) if model.l2 else None
        self.factor = design.count if setup.descent.sum and self.optimiser.feels_scale else 1
        """From a direction on the mean loss to the one that the rate multiplies."""
        safe = self.optimiser.default_rate(model.safe_rate(design.curvature, self._shape), model)
        self.safe_rate = _rounded_down(safe / self.factor)
        self.rate = setup.descent.rate or self.safe_rate
        floor = np.tile(_ROUNDING * np.sqrt(design.moments.diagonal()), self._shape.outputs)
        floor = floor if model.has_hessian else np.zeros(model.size(self._shape))
        self._level: list[float] = np.maximum(CONVERGED_GRADIENT, floor).tolist()
        self._tried: tuple[Floats, Measure] | None = None
        self._to_standard = design.encoding.scaler.change_to(design.standard)
        scale, shift = self._to_standard
        self._harmless = DIVERGED_SIZE / max(float(scale.max()), 1 + float(np.abs(shift).sum()))

    def is_level(self, measure: Measure) -> bool:
        gradient = measure.gradient
        return gradient is not None and all(map(operator.le, map(abs, gradient.tolist()), self._level))

    def measure(self, theta: Floats) -> Sliced[Measure]:
        if self._tried and np.array_equal(self._tried[0], theta):
            return self._tried[1]
        if isinstance(self.model, Crf):
            return (yield from self._measure_crf(self.model, theta))
        loss, wrong, separates, total = 0.0, 0, True, np.zeros(len(theta))
        for batch in self.design.batches:
            tally, gradient = self.model.loss_and_gradient(theta, batch.inputs, batch.targets, self._shape)
            loss, wrong, separates = loss + tally.loss, wrong + tally.wrong, separates and tally.separates
            total += gradient
            yield
        count = self.design.count
        total /= count
        if self._penalty is not None:
            total += self._penalty * theta
        return Measure(loss / count, count - wrong, separates, total)

    def _measure_crf(self, model: Crf, theta: Floats) -> Sliced[Measure]:
        design, shape = self.design, self._shape
        measured, judged = yield from _measure_chain(Function(model, design.encoding, theta), design)
        gradient = model.gradient(judged, design.batches[0].inputs, shape) / design.count
        return measured._replace(gradient=model.projected(gradient + model.penalty(shape) * theta, shape))

    def try_out(self, theta: Floats) -> Sliced[float]:
        """The penalised loss of a step that may be taken, and then need not be measured again."""
        self._tried = theta, (yield from self.measure(theta))
        return self.penalised(theta, self._tried[1].loss)

    def start(self) -> Floats:
        return self.model.masked(starting_theta(self.model, self._descent, self.design), self._shape)

    def move(self, now: Entry, measure: Measure) -> Sliced[Move]:
        direction, memory = yield from self.optimiser.move(self, now, measure)
        return Move(self.decay(now) * direction if self.model.decays else direction, memory)

    def decay(self, now: Entry) -> Floats:
        return self.model.decay(self.rate * self.factor, now.step - now.period.step, self._shape)

    def penalised(self, theta: Floats, loss: float) -> float:
        return loss if self._penalty is None else loss + float(self._penalty @ theta**2) / 2

    def gradient_on(self, theta: Floats, chosen: Ints) -> Floats:
        """Of the mean loss of a few points, with the penalty."""
        batch = self.design.gather(chosen)
        gradient = self.model.loss_and_gradient(theta, batch.inputs, batch.targets, self._shape)[1] / len(
            chosen
        )
        return gradient if self._penalty is None else gradient + self._penalty * theta

    def stepped(self, theta: Floats, direction: Floats) -> Floats | None:
        """The next θ, or None if it has diverged."""
        theta = theta - self.rate * self.factor * direction
        if math.hypot(*theta.tolist()) <= self._harmless:
            return theta
        standardised = self.model.rescaled(theta, *self._to_standard, self._shape)
        return theta if np.abs(standardised).max() <= DIVERGED_SIZE else None

    @cached_property
    def _basis(self) -> Floats:
        """Directions in θ that change the function, each scaled to move the scores by 1 on average.

        In these, curvature does not depend on units, and a column that is there twice counts once.
        """
        size = np.sqrt(np.where(self.design.moments.diagonal() > 1e-60, self.design.moments.diagonal(), 1))
        variance, axes = np.linalg.eigh(self.design.moments / np.outer(size, size))
        spanned = variance > 1e-13 * variance[-1]
        basis: Floats = np.kron(
            np.eye(self._shape.outputs), axes[:, spanned] / np.sqrt(variance[spanned]) / size[:, None]
        )
        return basis

    def _curvature(self, theta: Floats) -> Sliced[tuple[Floats, Floats]]:
        """The eigenvalues and eigenvectors of the Hessian, in `_basis`."""
        assert isinstance(self.model, SingleLayer)
        hessian = np.diag(self.model.penalty(self._shape))
        for batch in self.design.batches:
            hessian += self.model.hessian(theta, batch.inputs, self._shape) / self.design.count
            yield
        curvature, axes = np.linalg.eigh(self._basis.T @ hessian @ self._basis)
        return curvature, axes

    def newton_direction(self, theta: Floats, measure: Measure) -> Sliced[Floats]:
        assert measure.gradient is not None
        curvature, axes = yield from self._curvature(theta)
        slopes = axes.T @ (self._basis.T @ measure.gradient)
        # Softmax is flat where all scores rise together, and rounding must not be sent along there.
        slopes[np.abs(slopes) < 1e-15] = 0
        damping = _LEVEL_DAMPING if self.is_level(measure) else _DAMPING
        direction: Floats = self._basis @ (axes @ (slopes / (np.abs(curvature) + damping)))
        return direction
