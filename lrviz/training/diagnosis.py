"""Why a run stands still. A small gradient proves nothing, so findings rest on functions tried."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import SingleLayer
from lrviz.models.losses import CROSS_ENTROPY
from lrviz.slices import Sliced
from lrviz.training.descent import Measure, Objective
from lrviz.training.design import Design
from lrviz.training.function import Function
from lrviz.training.history import Entry
from lrviz.training.optimum import Optimum, optimum, typical_units
from lrviz.training.setup import YARDSTICK

POOR = 0.85
"""A fit is poor with less than this share of the points right that could be."""
_AT_MINIMUM = 1e-9
_AT_INFIMUM = 1e-5  # where there is no minimum, a level run is still some way above the limit of its loss
_STRIDES = 10.0 ** np.arange(-3, 1)
_NUDGE = 1e-5


class Finding(NamedTuple):
    gap: float = 0.0
    """How much lower a loss was found; 0 if none."""
    unbounded: bool = False
    """Whether the loss is proven to have no minimum."""
    goes_on: bool = False
    """Whether further steps will close the gap, though the gradient is small."""
    finite: bool = True
    """False unless the loss is known to have a minimum, where that can be known."""


class Diagnosis:
    """What is known about the best functions on one design. Each is worked out once, when needed."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._own: Optimum | None = None
        self.line: Optimum | None = None
        """That of plain logistic regression on these features, once `find_line` has run."""

    def find_line(self, near: Function | None = None) -> Sliced[Optimum]:
        self.line = self.line or (yield from optimum(YARDSTICK, self._design, near))
        return self.line

    def examine(self, objective: Objective, now: Entry, measure: Measure, patience: int) -> Sliced[Finding]:
        """`patience` is how many more steps a run may need, and still be said to go on."""
        model = objective.model
        level = objective.is_level(measure)
        loss = objective.penalised(now.function.theta, measure.loss)
        if isinstance(model, SingleLayer) and model.has_hessian:
            if self._own is None and model == YARDSTICK:
                self._own = yield from self.find_line(now.function)
            self._own = self._own or (yield from optimum(model, self._design, now.function))
            least = self._own.loss
            unbounded = self._own.unbounded
            finite = self._own.finite
        else:
            least, unbounded = yield from self._least_nearby(objective, now.function, measure)
            finite = not unbounded
        gap = loss - least if loss - least > (_AT_MINIMUM if finite else _AT_INFIMUM) else 0.0
        if not (level and gap and model.has_hessian):
            return Finding(gap, unbounded, finite=finite)
        assert measure.gradient is not None
        direction = (yield from objective.move(now, measure)).direction
        if objective.optimiser.searches:  # its steps lengthen, once a far point has stopped pulling
            theta = objective.stepped(now.function.theta, direction)
            return Finding(gap, unbounded, theta is not None and (yield from objective.loss_at(theta)) < loss)
        gain = objective.rate * objective.factor * abs(float(direction @ measure.gradient))
        return Finding(gap, unbounded, gain * patience > gap)

    def _least_nearby(
        self, objective: Objective, function: Function, measure: Measure
    ) -> Sliced[tuple[float, bool]]:
        """Without a known optimum: the least loss of some other functions, and whether it is unbounded."""
        model = objective.model
        theta = function.theta
        encoding = function.encoding
        line = yield from self.find_line()
        free = model.gives_probabilities and not model.penalised
        # From θ in typical units to θ in those of descent.
        typical = replace(encoding, scaler=typical_units(self._design))
        axes = np.array(
            [Function(model, typical, unit).theta_for(encoding.scaler) for unit in np.eye(len(theta))]
        )
        assert measure.gradient is not None
        directions = [axes @ np.asarray(measure.slope)]
        trials = []
        if not model.chained:  # whose loss is convex, and whose descent keeps to some directions
            trials = [theta * share for share in (0, 0.001, 0.01, 0.1, 0.5)]
            if objective.is_level(measure):
                directions.append((yield from _least_curved(objective, theta, measure.gradient, axes)))
        trials += [theta + stride @ axes for direction in directions for stride in _strides(direction)]
        if isinstance(model, SingleLayer) and not model.chained:
            trials += [line.function.theta_for(encoding.scaler) * share for share in (0.5, 1)]
        losses = []
        for trial in trials:
            losses.append((yield from objective.loss_at(model.masked(trial, encoding.shape))))
        if free and not model.convex and model.criterion is CROSS_ENTROPY:
            losses.append(line.loss + _AT_INFIMUM)  # a cascade can come as near to a line as it likes
        return min(losses, default=np.inf), free and model.convex and line.unbounded


def _strides(direction: Floats) -> Iterator[Floats]:
    if size := float(np.abs(direction).max()):
        yield from (sign * stride * (direction / size) for stride in _STRIDES for sign in (1, -1))


def _least_curved(objective: Objective, theta: Floats, gradient: Floats, axes: Floats) -> Sliced[Floats]:
    """The way down from a saddle, by finite differences of the gradient."""
    rows = []
    for axis in axes:
        nudged = yield from objective.measure(theta + _NUDGE * axis)
        assert nudged.gradient is not None
        rows.append(axes @ (nudged.gradient - gradient))
    hessian = np.nan_to_num(np.array(rows))
    return np.asarray(np.linalg.eigh(hessian + hessian.T).eigenvectors[:, 0])
