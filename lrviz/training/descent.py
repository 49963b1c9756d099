"""The loss over all points: its value, its gradient and its curvature, and the size of a step on it."""

import math
import operator
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.models.base import Descending, SingleLayer
from lrviz.models.chain import Judged, conditional_loss
from lrviz.models.losses import Tally
from lrviz.slices import Sliced
from lrviz.training.design import Batch, Design
from lrviz.training.function import Function
from lrviz.training.history import Entry
from lrviz.training.newton import DAMPING, newton_direction
from lrviz.training.optimisers import Move, shrink
from lrviz.training.setup import Setup
from lrviz.training.starts import starting_theta

DIVERGED_SIZE = 1e8
CONVERGED_GRADIENT = 1e-8
_ROUNDING = 4e-15  # of a feature's size, below which its gradient cannot be computed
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
    pulling: Ints | None = None
    """The training points whose gradient is not zero, for a model that takes one at a time."""
    subgradient: Floats | None = None
    """The least one, with an L1 penalty, which `gradient` leaves out."""
    obstacle: str = ""
    """What a student's gradient returned, if that is nothing to step on."""

    @property
    def slope(self) -> Floats | None:
        """Straight uphill on all that descent makes small."""
        return self.gradient if self.subgradient is None else self.subgradient


def measure(function: Function, design: Design) -> Sliced[Measure]:
    if function.model.chained:
        return (yield from _measure_chain(function, design))[0]
    loss = 0.0
    wrong = 0
    separates = True
    for batch in design.batches:
        x, targets = batch.labelled()
        for part in function.chunks(x):
            t = targets.take(part, axis=1)
            tally, _ = function.model.criterion.weighted(
                function.outputs(x.take(part, axis=1)), t, design.weights_of(t)
            )
            loss += tally.loss
            wrong += tally.wrong
            separates &= tally.separates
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
    """It never changes once it is made."""

    def __init__(self, model: Descending, setup: Setup, design: Design) -> None:
        self.model = model
        self.design = design
        self._shape = design.encoding.shape
        self.optimiser = setup.optimiser
        self.seed = setup.descent.seed
        self._descent = setup.descent
        self._penalty = model.spread(model.l2, 0, self._shape) if model.l2 else None
        self._l1 = model.spread(model.l1, 0, self._shape)
        self.factor = design.count if setup.descent.sum and self.optimiser.feels_scale else 1
        """From a direction on the mean loss to the one that the rate multiplies."""
        safe = self.optimiser.default_rate(model.safe_rate(design.curvature, self._shape), model)
        self.safe_rate = _rounded_down(safe / self.factor)
        self.rate = setup.descent.rate or self.safe_rate
        floor = np.tile(_ROUNDING * np.sqrt(design.moments.diagonal()), self._shape.outputs)
        floor = floor if model.has_hessian else np.zeros(model.size(self._shape))
        self._level: tuple[float, ...] = tuple(np.maximum(CONVERGED_GRADIENT, floor).tolist())
        self._to_standard = design.encoding.scaler.change_to(design.standard)
        scale, shift = self._to_standard
        self._harmless = DIVERGED_SIZE / max(float(scale.max()), 1 + float(np.abs(shift).sum()))

    def is_level(self, measure: Measure) -> bool:
        if measure.pulling is not None:
            return not len(measure.pulling)
        gradient = measure.slope
        return gradient is not None and all(map(operator.le, map(abs, gradient.tolist()), self._level))

    def separable(self, measure: Measure) -> bool:
        """Whether this measure proves that the loss has no minimum."""
        return self.model.gives_probabilities and not self.model.penalised and measure.separates

    def measure(self, theta: Floats) -> Sliced[Measure]:
        if self.model.chained:
            return (yield from self._measure_chain(theta))
        loss = 0.0
        wrong = 0
        separates = True
        total = np.zeros(len(theta))
        for batch in self.design.batches:
            tally, gradient = self._judged(theta, batch)
            loss += tally.loss
            wrong += tally.wrong
            separates = separates and tally.separates
            total += gradient
            yield
        count = self.design.count
        gradient = self.mean(total, count, theta)
        pulling = self._pulling(theta) if self.model.one_at_a_time else None
        return self.with_l1(theta, Measure(loss / count, count - wrong, separates, gradient, pulling=pulling))

    def with_l1(self, theta: Floats, measured: Measure) -> Measure:
        gradient = measured.gradient
        if not self.model.l1 or gradient is None:
            return measured
        least = np.where(theta == 0, shrink(gradient, self._l1), gradient + self._l1 * np.sign(theta))
        return measured._replace(subgradient=least)

    def _judged(self, theta: Floats, batch: Batch) -> tuple[Tally, Floats]:
        c = self.design.weights_of(batch.targets)
        return self.model.loss_and_gradient(theta, batch.inputs, batch.targets, self._shape, c)

    def _pulling(self, theta: Floats) -> Ints:
        model = self.model
        slopes = (
            model.criterion.total(model.scores(theta, batch.inputs, self._shape), batch.targets)[1]
            for batch in self.design.batches
        )
        return np.flatnonzero(np.hstack([each.any(axis=0) for each in slopes]))

    def _measure_chain(self, theta: Floats) -> Sliced[Measure]:
        design = self.design
        measured, judged = yield from _measure_chain(Function(self.model, design.encoding, theta), design)
        total = np.append(judged.dz[: self._shape.outputs] @ design.batches[0].inputs.T, judged.dA)
        return measured._replace(
            gradient=self.model.projected(self.mean(total, design.count, theta), self._shape)
        )

    def mean(self, total: Floats, count: int, theta: Floats) -> Floats:
        """From the gradient of a sum to that of its mean, with the penalty."""
        return total / count if self._penalty is None else total / count + self._penalty * theta

    def loss_at(self, theta: Floats) -> Sliced[float]:
        """With the penalty."""
        return self.penalised(theta, (yield from self.measure(theta)).loss)

    def start(self) -> Floats:
        return self.model.masked(starting_theta(self.model, self._descent, self.design), self._shape)

    def move(self, now: Entry, measure: Measure) -> Sliced[Move]:
        move = yield from self.optimiser.move(self, now, measure)
        return Move(self.decay(now) * move.direction, move.memory) if self.model.decays else move

    def decay(self, now: Entry) -> Floats:
        """For each parameter, the share of the rate that is left."""
        return self.model.spread(*self.model.decay(self.rate * self.factor, now.age), self._shape)

    def penalised(self, theta: Floats, loss: float) -> float:
        if self.model.l1:
            loss += float(self._l1 @ np.abs(theta))
        return loss if self._penalty is None else loss + float(self._penalty @ theta**2) / 2

    def gradient_on(self, theta: Floats, chosen: Ints) -> Sliced[Floats]:
        """Of the mean loss of a few points, with the penalty."""
        yield
        batch = self.design.gather(chosen)
        _, total = self._judged(theta, batch)
        return self.mean(total, len(chosen), theta)

    def stepped(self, theta: Floats, direction: Floats) -> Floats | None:
        """The next θ, or None if it has diverged."""
        theta = theta - self.rate * self.factor * direction
        if self.model.l1:
            theta = shrink(theta, self.rate * self.factor * self._l1)
        if math.hypot(*theta.tolist()) <= self._harmless:
            return theta
        standardised = self.model.rescaled(theta, *self._to_standard, self._shape)
        return theta if np.abs(standardised).max() <= DIVERGED_SIZE else None

    def newton_direction(self, theta: Floats, measure: Measure) -> Sliced[Floats]:
        assert isinstance(self.model, SingleLayer)
        hessian = np.diag(self.model.spread(self.model.l2, 0, self._shape))
        for batch in self.design.batches:
            c = self.design.weights_of(batch.targets)
            hessian += self.model.hessian(theta, batch.inputs, self._shape, c) / self.design.count
            yield
        damping = _LEVEL_DAMPING if self.is_level(measure) else DAMPING
        return np.asarray(newton_direction(hessian, measure.gradient, self.design.moments, damping))
