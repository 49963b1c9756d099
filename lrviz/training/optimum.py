"""The least loss of a convex model, found apart from any run, so that a run can be judged against it.

It is Newton's method on features that are scaled by their medians, which neither units nor a far point upset.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Bools, Floats
from lrviz.models.base import SingleLayer
from lrviz.models.losses import one_hot, per_class, probabilities
from lrviz.slices import Sliced
from lrviz.training.design import Design
from lrviz.training.function import Function, features_of
from lrviz.training.scaling import Scaler

_SAMPLE = 512
_MOST_STEPS = 120  # a far point's score rises by 1 a step, until its pull is lost in rounding at about 37
_MOST_HALVINGS = 60
_MOST_ROUNDS = 5
_HARMLESS = 1e-7
_NO_CURVATURE = 1e-13
_SETTLED_SCORE = 1e-4
_NEAR_SCORE = 0.1  # on the way to infinity, each step moves some score by 1 or more
_NEARLY_DONE = 1e-10
_SURE = 1e-7  # a wrong class with less probability has no say in where the boundary lies


class Optimum(NamedTuple):
    function: Function
    loss: float
    """The mean, with the penalty."""
    unbounded: bool
    """Whether it is proven that the weights can grow for ever, and the loss only fall."""
    finite: bool
    """Whether it is proven that they cannot. Where rounding hides the answer, neither is."""
    freedom: int
    """How many parameters shape the function, beside the biases."""


class _Trial(NamedTuple):
    theta: Floats
    loss: float
    gradient: Floats
    hessian: Floats
    reach: Floats
    """The largest size of each input."""
    size: Floats
    """And of each score."""


def typical_units(design: Design, *, centred: bool = True) -> Scaler:
    """The median of each feature, and its usual distance from that. A constant feature has no spread."""
    encoding = design.encoding
    features = np.nan_to_num(features_of(design.sample(_SAMPLE).x, encoding.features, encoding.basis))
    centre = np.median(features, axis=1) * centred
    distances = np.abs(features - centre[:, None])
    spread = np.array([np.median(row[row > 0]) if row.any() else 0.0 for row in distances])
    spread = np.where(spread > 0, spread, design.standard.spread)
    return Scaler(centre, spread * (design.standard.spread > 0) if centred else spread)


def optimum(model: SingleLayer, design: Design, near: Function | None = None) -> Sliced[Optimum]:
    """From `near`, which is quick if that is the optimum already, or else from zero."""
    return _Search(model, design).run(near)


class _Search:
    def __init__(self, model: SingleLayer, design: Design) -> None:
        self._model = model
        self._design = design
        self._shape = design.encoding.shape
        used = model.used(self._shape.features)
        self._units = typical_units(design, centred=bool(used[-1]))
        self._used = used & np.append(self._units.spread > 0, True)
        # The penalty is on the weights that descent runs on.
        ratio = np.append(design.encoding.scaler.scale / self._units.scale, 0)
        self._penalty = model.l2 * np.tile(ratio**2, self._shape.outputs)

    def _batches(self) -> Iterator[tuple[Floats, Floats]]:
        encoding = self._design.encoding
        for batch in self._design.batches:
            x, targets = batch.labelled()
            inputs = self._units.inputs(features_of(x, encoding.features, encoding.basis))
            inputs[~self._used] = 0
            yield inputs.clip(-1e100, 1e100, out=inputs), targets

    def _at(self, theta: Floats) -> Sliced[_Trial]:
        model = self._model
        shape = self._shape
        count = self._design.count
        loss = float(self._penalty @ theta**2) / 2
        gradient = self._penalty * theta
        hessian = np.diag(self._penalty)
        reach = np.zeros(shape.features + 1)
        size = np.zeros(shape.outputs)
        for inputs, targets in self._batches():
            c = self._design.weights_of(targets)
            z = model.scores(theta, inputs, shape)
            size = np.maximum(size, np.abs(z).max(axis=1, initial=0))
            tally, misses = model.criterion.weighted(z, targets, c)
            loss += tally.loss / count
            gradient += (misses @ inputs.T).ravel() / count
            # A far point whose miss is lost in rounding must not hold the step back with its curvature.
            if model.gives_probabilities and not misses.all():
                c = np.where(misses.any(axis=0), 1.0 if c is None else c, 0.0)
            hessian += model.hessian(theta, inputs, shape, c) / count
            reach = np.maximum(reach, np.abs(inputs).max(axis=1, initial=0))
            yield
        return _Trial(theta, loss, gradient, hessian, reach, size)

    def run(self, near: Function | None) -> Sliced[Optimum]:
        shape = self._shape
        encoding = replace(self._design.encoding, scaler=self._units)
        zero = np.zeros(self._model.size(shape))
        here = yield from self._at(near.theta_for(self._units) if near else zero)
        if near and np.abs(here.gradient).max() > _SETTLED_SCORE:
            here = yield from self._at(zero)
        whole_rank = int(self._used.sum()) * (shape.classes - 1)
        can_run_away = self._model.gives_probabilities and not self._model.l2
        unbounded = False
        for _ in range(_MOST_STEPS):
            step, rank = _newton_step(here.hessian, here.gradient)
            change = np.abs(step.reshape(shape.outputs, -1)) @ here.reach
            # A small gain proves nothing, as a far point can hide a large one. Scores that stay put do.
            settled = bool((change <= _SETTLED_SCORE + 1e-7 * here.size).all())
            near_enough = bool((change <= _NEAR_SCORE + 1e-7 * here.size).all())
            if can_run_away and step @ here.gradient < _NEARLY_DONE and not (settled and rank >= whole_rank):
                unbounded = yield from self._runs_away(here.theta)
            if settled or unbounded or (lower := (yield from self._below(here, step))) is None:
                break
            here = lower
        if rank < whole_rank:  # as it is where a feature repeats others, but also where curvature is lost
            whole_rank = (yield from self._rank_of_inputs()) * (shape.classes - 1)
        finite = rank >= whole_rank and (not can_run_away or (near_enough and not unbounded))
        freedom = max(0, max(rank, whole_rank) - int(self._used[-1]) * (shape.classes - 1))
        return Optimum(Function(self._model, encoding, here.theta), here.loss, unbounded, finite, freedom)

    def _rank_of_inputs(self) -> Sliced[int]:
        """With each point at the same size. One that is far out in two columns would make them look alike."""
        moments = np.zeros((len(self._used),) * 2)
        for inputs, _ in self._batches():
            short = _shortened(inputs)
            moments += short @ short.T
            yield
        return _newton_step(moments, np.zeros(len(moments)))[1]

    def _below(self, here: _Trial, step: Floats) -> Sliced[_Trial | None]:
        for halvings in range(_MOST_HALVINGS):
            there = yield from self._at(here.theta - step / 2**halvings)
            if there.loss < here.loss or (not halvings and there.loss <= here.loss * (1 + 1e-14)):
                return there
            if step @ here.gradient < 2**halvings * 1e-16 * here.loss:
                break
        return None

    def _runs_away(self, theta: Floats) -> Sliced[bool]:
        """Whether some direction makes a point surer of its class, and none less sure.

        The direction is the part of θ that leaves the doubtful points alone. If it harms others, it must
        leave those alone too.
        """
        doubted = partial(self._doubted, theta)
        held = yield from self._constraints(doubted)
        for _ in range(_MOST_ROUNDS):
            sizes, axes = np.linalg.eigh(held)
            free = axes[:, sizes <= _NO_CURVATURE * max(1, sizes[-1])]
            direction = free @ (free.T @ theta)
            least = 0.0
            most = 0.0
            for inputs, targets in self._batches():
                gains = self._gains(direction, inputs, targets)
                least, most = min(least, gains.min(initial=0)), max(most, gains.max(initial=0))
                yield
            if most <= 1e-6 * np.abs(theta).max() or least >= -_HARMLESS * most:
                return bool(most > 1e-6 * np.abs(theta).max())
            held = held + (yield from self._constraints(partial(self._harmed, direction, _HARMLESS * most)))
        return False

    def _gains(self, direction: Floats, inputs: Floats, targets: Floats) -> Floats:
        """How much each point's own score gains on each class's."""
        z = per_class(self._model.scores(direction, _shortened(inputs), self._shape))
        return np.asarray((z * one_hot(targets)).sum(axis=0) - z)

    def _doubted(self, theta: Floats, inputs: Floats, targets: Floats) -> Bools:
        return probabilities(self._model.scores(theta, inputs, self._shape)) > _SURE

    def _harmed(self, direction: Floats, slack: float, inputs: Floats, targets: Floats) -> Bools:
        return self._gains(direction, inputs, targets) < -slack

    def _constraints(self, chosen: Callable[[Floats, Floats], Bools]) -> Sliced[Floats]:
        """A matrix that sends a direction to 0 if it keeps each point's lead over its chosen classes."""
        outputs = self._shape.outputs
        total = np.zeros((len(self._penalty),) * 2)
        for inputs, targets in self._batches():
            own = one_hot(targets)
            short = _shortened(inputs)
            rival = chosen(inputs, targets) * (1 - own)
            # Σ (e_own − e_rival)(e_own − e_rival)ᵀ over a point's rivals.
            pairs = np.eye(len(own))[:, :, None] * (rival + own * rival.sum(axis=0))
            pairs -= own[:, None] * rival + rival[:, None] * own
            total += np.block(
                [[(short * pair) @ short.T for pair in row[:outputs]] for row in pairs[:outputs]]
            )
            yield
        return total


def _shortened(inputs: Floats) -> Floats:
    """Each point at the same size, since only the sign of its scores matters."""
    return np.asarray(inputs / np.maximum(np.abs(inputs).max(axis=0), 1e-100))


def _newton_step(hessian: Floats, gradient: Floats) -> tuple[Floats, int]:
    """And the Hessian's rank. Along a direction without curvature there is no step."""
    size = np.sqrt(np.where(hessian.diagonal() > 1e-200, hessian.diagonal(), 1))
    curvatures, axes = np.linalg.eigh(hessian / np.outer(size, size))
    curved = curvatures > _NO_CURVATURE * max(1, curvatures[-1])
    axes = axes[:, curved]
    return axes @ (axes.T @ (gradient / size) / curvatures[curved]) / size, int(curved.sum())
