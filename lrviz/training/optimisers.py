"""Ways to take a step. Each is pure: what it must remember travels with the step, in the history."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.models.base import Descending
from lrviz.slices import Sliced
from lrviz.training.history import Entry

if TYPE_CHECKING:
    from lrviz.training.descent import Measure, Objective

MOMENTUM = 0.9
ADAM = 0.9, 0.999, 1e-8
MINIBATCH = 16
_MOST_HALVINGS = 80


class Move(NamedTuple):
    """The next θ is θ − rate · direction."""

    direction: Floats
    memory: tuple[Floats, ...] = ()


def minibatch(seed: int, step: int, count: int) -> Ints:
    """The training points that the step after `step` looks at."""
    return np.random.default_rng([seed, step]).choice(count, min(MINIBATCH, count), replace=False)


class Optimiser:
    title: ClassVar[str] = "Gradient descent"
    rule: ClassVar[str] = "w ← w − η∇L"
    memories: ClassVar[int] = 0
    feels_scale: ClassVar[bool] = True
    """Whether its steps grow with the loss, so that summing it makes them N times as long."""
    jitters: ClassVar[bool] = False
    """Whether it keeps moving about a minimum."""
    searches: ClassVar[bool] = False
    """Whether it tries each step out, so that the loss never rises."""
    needs: ClassVar[str] = ""
    """Why it does not apply to every model."""

    def applies(self, model: Descending) -> bool:
        return True

    def default_rate(self, safe: float, model: Descending) -> float:
        """From the rate that is safe for plain descent on the mean loss."""
        return safe

    def move(self, objective: "Objective", now: Entry, measure: "Measure") -> Sliced[Move]:
        yield
        assert measure.gradient is not None
        return self.towards(objective, now, measure.gradient)

    def towards(self, objective: "Objective", now: Entry, gradient: Floats) -> Move:
        return Move(gradient)


class Minibatch(Optimiser):
    title = f"Minibatch of {MINIBATCH}"
    rule = "w ← w − η∇L, on the lit points"
    needs = "A minibatch needs points that stand alone, not a chain"
    jitters = True

    def applies(self, model: Descending) -> bool:
        return not model.chained

    def default_rate(self, safe: float, model: Descending) -> float:
        return safe / 3

    def towards(self, objective: "Objective", now: Entry, gradient: Floats) -> Move:
        chosen = minibatch(objective.seed, now.step, objective.design.count)
        return Move(objective.gradient_on(now.function.theta, chosen))


class Momentum(Optimiser):
    title = "Momentum"
    rule = f"v ← {MOMENTUM} v + ∇L,  w ← w − ηv"
    memories = 1

    def default_rate(self, safe: float, model: Descending) -> float:
        return safe / 4

    def towards(self, objective: "Objective", now: Entry, gradient: Floats) -> Move:
        velocity = MOMENTUM * now.memory[0] + gradient if now.memory else gradient
        return Move(velocity, (velocity,))


class Adam(Optimiser):
    title = "Adam"
    rule = "w ← w − η m/√v"
    memories = 2
    jitters = True
    feels_scale = False

    def default_rate(self, safe: float, model: Descending) -> float:
        return 0.1 if model.convex else 0.03

    def towards(self, objective: "Objective", now: Entry, gradient: Floats) -> Move:
        (first, second, floor), time = ADAM, now.step - now.period.step + 1
        m, v = now.memory or (0 * gradient, 0 * gradient)
        m, v = first * m + (1 - first) * gradient, second * v + (1 - second) * gradient**2
        return Move(m / (1 - first**time) / (np.sqrt(np.abs(v) / (1 - second**time)) + floor), (m, v))


class Newton(Optimiser):
    title = "Newton's method"
    rule = "w ← w − η H⁻¹∇L"
    needs = "Newton's method needs a smooth convex loss on single points, as in LR or linear regression"
    searches = True
    feels_scale = False

    def applies(self, model: Descending) -> bool:
        return model.has_hessian

    def default_rate(self, safe: float, model: Descending) -> float:
        return 1.0

    def move(self, objective: "Objective", now: Entry, measure: "Measure") -> Sliced[Move]:
        """The step is halved until the loss does not rise: from a wrong start, a whole one flies off."""
        theta = now.function.theta
        direction = yield from objective.newton_direction(theta, measure)
        ceiling = objective.penalised(theta, measure.loss) * (1 + 1e-14)
        for _ in range(_MOST_HALVINGS):
            trial = objective.stepped(theta, direction)
            if trial is not None and (yield from objective.try_out(trial)) <= ceiling:
                break
            direction = direction / 2
        return Move(direction)


OPTIMISERS = {
    "gd": Optimiser(),
    "sgd": Minibatch(),
    "momentum": Momentum(),
    "adam": Adam(),
    "newton": Newton(),
}
