"""A run at one moment, as a value."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from lrviz.data.points import PointSet
from lrviz.homework.verdicts import Verdict
from lrviz.models.losses import is_infinite
from lrviz.training.descent import Measure, Objective
from lrviz.training.design import Design, Undefined
from lrviz.training.diagnosis import Finding
from lrviz.training.function import Function
from lrviz.training.history import Entry
from lrviz.training.optimisers import Move
from lrviz.training.optimum import Optimum
from lrviz.training.setup import Setup


class Status(StrEnum):
    WAITING = "waiting"
    """For points of two classes, or for its first pass over them."""
    UNDEFINED = "undefined"
    """A feature is not finite at some point, so nothing can be learned."""
    UNDER_WAY = "under-way"
    CONVERGED = "converged"
    SEPARABLE = "separable"
    CLOSED_FORM = "closed-form"
    STEP_LIMIT = "step-limit"
    DIVERGED = "diverged"
    STUCK = "stuck"
    """Descent has stopped, but not at a minimum."""
    FAILED = "failed"
    """The user's own code has, so nothing more can be learned."""


class Failure(NamedTuple):
    sentence: str
    line: int | None


class Picture(NamedTuple):
    """The function to draw, and one of another kind that is still fading into it."""

    function: Function
    leaving: Function | None = None
    arrival: float = 1.0


@dataclass(frozen=True, eq=False)
class RunState:
    points: PointSet
    setup: Setup
    status: Status
    now: Entry | None
    """The true step, whose numbers are shown."""
    entries: tuple[Entry, ...]
    measure: Measure | None
    design: Design | None
    undefined: Undefined | None
    descent: Objective | None
    upcoming: Move | None
    """The next step's move, while the Maths view asks for it."""
    swings: float
    """How many of the last twenty or so steps overshot: the gradient turned about, and the loss rose."""
    finding: Finding
    """About the step on show, if it is level or ends a long run."""
    line: Optimum | None
    """Logistic regression's best on these features, if it has been looked for."""
    failure: Failure | None
    verdicts: tuple[Verdict, ...]
    """On a student's functions, once they are marked."""
    printed: str
    """By those functions, lately."""
    picture: Picture | None = None
    """What is drawn, which may still be on its way to `now`."""

    @property
    def function(self) -> Function:
        """Of a run that has begun."""
        assert self.now
        return self.now.function

    @property
    def count(self) -> int:
        """Of the training points."""
        return len(self.points.training[1])

    @property
    def loss_is_infinite(self) -> bool:
        """A model that takes steps has a very large loss only because it has diverged."""
        return bool(self.measure and not self.setup.model.steps and is_infinite(self.measure.loss))

    @property
    def rate(self) -> float | None:
        return self.descent.rate if self.descent else None
