"""Ways to take a step. Each is pure: what it must remember travels with the step, in the history.

The plain functions turn a gradient into the direction that the rate multiplies. Scripts call them too.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from lrviz.arrays import Array, Floats, Ints
from lrviz.language import tr
from lrviz.models.base import Descending
from lrviz.slices import Sliced
from lrviz.training.history import Entry
from lrviz.training.newton import MOST_HALVINGS, with_rounding

if TYPE_CHECKING:
    from lrviz.training.descent import Measure, Objective

MOMENTUM = 0.9
MINIBATCH = 16


def minibatch(seed: int, step: int, count: int) -> Ints:
    """The training points that the step after `step` looks at."""
    return np.random.default_rng([seed, step]).choice(count, min(MINIBATCH, count), replace=False)


def momentum(gradient: Array, memory: Array, t: int) -> Array:
    """v ← 0.9 v + ∇L"""
    velocity = MOMENTUM * memory[0] + gradient if memory else gradient
    return velocity, (velocity,)


def adam(gradient: Array, memory: Array, t: int) -> Array:
    """The running mean m of the gradient, over the root of the running mean v of its square."""
    m, v = memory or (0, 0)
    m = 0.9 * m + (1 - 0.9) * gradient
    v = 0.999 * v + (1 - 0.999) * gradient**2
    return m / (1 - 0.9**t) / (np.sqrt(np.abs(v) / (1 - 0.999**t)) + 1e-8), (m, v)


def shrink(w: Array, amount: Array) -> Array:
    """After a step with an L1 penalty, each weight moves ηλ towards 0, and stops there."""
    return np.sign(w) * np.maximum(np.abs(w) - amount, 0) + 0.0


class Move(NamedTuple):
    """The next θ is θ − rate · direction."""

    direction: Floats
    memory: tuple[Floats, ...] = ()
    measure: "Measure | None" = None
    """Of the next θ, if that has been tried out."""


class Optimiser:
    title: ClassVar[str] = tr("Gradient descent")
    rule: ClassVar[str] = "w ← w − η∇L"
    function: ClassVar[Callable[[Array, Array, int], Array] | None] = None
    """From the gradient, its memory and the count of steps, to the direction and its next memory."""
    memories: ClassVar[int] = 0
    feels_scale: ClassVar[bool] = True
    """Whether its steps grow with the loss, so that summing it makes them N times as long."""
    jitters: ClassVar[bool] = False
    """Whether it keeps moving about a minimum."""
    samples: ClassVar[bool] = False
    """Whether a step looks at a minibatch."""
    searches: ClassVar[bool] = False
    """Whether it tries each step out, so that the loss never rises."""

    def objection(self, model: Descending) -> str:
        """Why it does not apply to the model, if it does not: a sentence without its full stop."""
        if model.l1:
            return tr("An L1 penalty needs plain gradient descent, whose steps can stop at exactly 0")
        if model.one_at_a_time:
            return tr("{optimiser} needs a model with no rule of its own", optimiser=self.title)
        return ""

    def memory_lengths(self, parameters: int) -> list[int]:
        return [parameters] * self.memories

    def default_rate(self, safe: float, model: Descending) -> float:
        """From the rate that is safe for plain descent on the mean loss."""
        return safe

    def move(self, objective: "Objective", now: Entry, measure: "Measure") -> Sliced[Move]:
        yield
        gradient = measure.gradient
        if self.samples:
            chosen = minibatch(objective.seed, now.step, objective.design.count)
            gradient = yield from objective.gradient_on(now.function.theta, chosen)
        assert gradient is not None
        function = type(self).function
        return Move(*function(gradient, now.memory, now.age + 1)) if function else Move(gradient)


class Plain(Optimiser):
    def objection(self, model: Descending) -> str:
        return ""


class Minibatch(Optimiser):
    title = tr("Minibatch of {size}", size=MINIBATCH)
    rule = tr("w ← w − η∇L, on the lit points")
    jitters = True
    samples = True

    def objection(self, model: Descending) -> str:
        own = tr("A minibatch needs points that stand alone, not a chain") * model.chained
        return super().objection(model) or own

    def default_rate(self, safe: float, model: Descending) -> float:
        return safe / 3


class Momentum(Optimiser):
    title = tr("Momentum")
    rule = f"v ← {MOMENTUM} v + ∇L,  w ← w − ηv"
    function = momentum
    memories = 1

    def default_rate(self, safe: float, model: Descending) -> float:
        return safe / 4


class Adam(Optimiser):
    title = tr("Adam")
    rule = "w ← w − η m/√v"
    function = adam
    memories = 2
    jitters = True
    feels_scale = False

    def default_rate(self, safe: float, model: Descending) -> float:
        return 0.1 if model.convex else 0.03


class Newton(Optimiser):
    title = tr("Newton's method")
    rule = "w ← w − η H⁻¹∇L"
    searches = True
    feels_scale = False

    def objection(self, model: Descending) -> str:
        needs = tr(
            "Newton's method needs a smooth convex loss on single points, as in LR or linear regression"
        )
        if model.homework:
            return tr("Newton's method needs a second derivative, which your own code does not give")
        return super().objection(model) or needs * (not model.has_hessian)

    def default_rate(self, safe: float, model: Descending) -> float:
        return 1.0

    def move(self, objective: "Objective", now: Entry, measure: "Measure") -> Sliced[Move]:
        """As `newton.newton_step` does, in slices."""
        theta = now.function.theta
        direction = yield from objective.newton_direction(theta, measure)
        ceiling = with_rounding(objective.penalised(theta, measure.loss), theta[-1])
        for _ in range(MOST_HALVINGS):
            if (trial := objective.stepped(theta, direction)) is not None:
                measured = yield from objective.measure(trial)
                if objective.penalised(trial, measured.loss) <= ceiling:
                    return Move(direction, (), measured)
            direction = direction / 2
        return Move(direction)


class InTurn(Optimiser):
    """For a model that takes one point at a time. It remembers which point is next in turn."""

    title = tr("One point a step")
    rule = tr("w ← w − η∇L, at one mistake")
    feels_scale = False

    def memory_lengths(self, parameters: int) -> list[int]:
        return [1]

    def move(self, objective: "Objective", now: Entry, measure: "Measure") -> Sliced[Move]:
        assert measure.pulling is not None
        point = next_in_turn(measure.pulling, now)
        gradient = yield from objective.gradient_on(now.function.theta, np.array([point]))
        return Move(gradient, (np.array([point + 1.0]),))


def next_in_turn(pulling: Ints, now: Entry) -> int:
    """Of these training points, the one that the step after `now` takes."""
    first = now.memory[0][0] if now.memory else 0
    return int(pulling[pulling.searchsorted(first) % len(pulling)])


IN_TURN = InTurn()
OPTIMISERS = {
    "gd": Plain(),
    "sgd": Minibatch(),
    "momentum": Momentum(),
    "adam": Adam(),
    "newton": Newton(),
}
