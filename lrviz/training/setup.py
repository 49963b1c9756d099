"""A set-up: one model with its features, its way of descending, and how far it has come."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from lrviz.arrays import Floats, Ints
from lrviz.data.points import PointSet
from lrviz.language import tr, tr_as
from lrviz.models.base import Descending, Model, Shape
from lrviz.models.features import Features, Plain
from lrviz.models.generative import Generative
from lrviz.models.logistic import Logistic
from lrviz.models.options import Amount, Choice, Options, Start, Switch, Whole, options_of
from lrviz.training.history import Progress
from lrviz.training.optimisers import IN_TURN, OPTIMISERS, Optimiser

MAX_SEED = 2**31 - 1
YARDSTICK = Logistic()
"""The model that a scene starts with, and by which “no line helps” is judged."""


class Descent(Options, frozen=True):
    optimizer: Annotated[
        str,
        Choice(
            tr("Optimiser"),
            tr("How a step is made from the gradient."),
            {k: o.title for k, o in OPTIMISERS.items()},
            step=3,
        ),
    ] = "gd"
    rate: Annotated[
        float | None,
        Amount(
            tr("Rate η"),
            tr("The size of a step, or learning rate. Left alone, it is safe for these features."),
            1e-3,
            100,
            automatic=True,
            step=3,
        ),
    ] = None
    sum: Annotated[
        bool,
        Switch(
            tr_as("of the losses, in place of their mean", "Sum"),
            tr("Add up the points' losses, as in homework. Without it, the loss is their mean."),
            step=3,
        ),
    ] = False
    standardize: Annotated[
        bool | None,
        Switch(
            tr("Standardise"),
            tr("Descend on features of mean 0 and variance 1. Weights stay in your units."),
            step=3,
        ),
    ] = None
    start: Annotated[
        Literal["random", "zero", "wrong"] | tuple[float, ...],
        Start(
            tr_as("where descent begins", "Start"),
            tr("Where descent begins: random, zero, wrong, or the weights and then the bias of each unit."),
            step=3,
            advanced=True,
        ),
    ] = "random"
    seed: Annotated[
        int, Whole(tr("Seed"), tr("Picks the random start."), 0, MAX_SEED, step=3, advanced=True)
    ] = 0


@dataclass(frozen=True)
class Setup:
    model: Model = YARDSTICK
    features: Features = field(default_factory=Plain)
    descent: Descent = field(default_factory=Descent)
    progress: Progress | None = None
    """The run at the last edit, or None to begin at the start."""
    pinned: bool = False
    """Whether the user has placed the feature map's handles, so that nothing else may move them."""

    @property
    def optimiser(self) -> Optimiser:
        """The chosen one if it applies to the model, and else plain descent."""
        chosen = OPTIMISERS[self.descent.optimizer]
        if not isinstance(self.model, Descending):
            return OPTIMISERS["gd"]
        if self.model.one_at_a_time:
            return IN_TURN
        return OPTIMISERS["gd"] if chosen.objection(self.model) else chosen

    @property
    def descent_options(self) -> list[str]:
        """Those that mean something to the model."""
        if not isinstance(self.model, Descending):
            return ["standardize"] * (self.model.scaling in ("on", "tables"))
        idle = ("optimizer", "sum") if self.model.one_at_a_time else ()
        return [name for name in options_of(Descent) if name not in idle]

    @property
    def hidden(self) -> tuple[int, ...]:
        """The number of units in each hidden layer."""
        return self.model.widths(Shape(2, 2))[1:-1] if isinstance(self.model, Descending) else ()

    def uses_unlabelled(self, points: PointSet) -> bool:
        return isinstance(self.model, Generative) and self.model.em and len(points.unlabelled) > 0

    def classes(self, points: PointSet) -> tuple[int, ...]:
        """The classes that the model knows: those with training points, though EM can find the others too."""
        finds = self.uses_unlabelled(points) and len(points) - len(points.test) >= len(points.classes)
        return tuple(range(len(points.classes))) if finds else points.present

    def learns_from(self, points: PointSet) -> tuple[Floats, Ints]:
        if self.uses_unlabelled(points) or self.model.chained:
            return points.x.compress(~points.held_out, axis=1), points.labels[~points.held_out]
        return points.training

    def keeps(self, progress: Progress | None, points: PointSet) -> bool:
        """Whether a run can go on from there."""
        return bool(progress and progress.now.function.suits(self.model, self.features, self.classes(points)))

    def standardizes(self, points: PointSet) -> bool:
        """Off by default only where the screen can show the textbook's arithmetic: plain LR, drawn points."""
        if self.model.scaling in ("never", "always"):
            return self.model.scaling == "always"
        if self.descent.standardize is not None:
            return self.descent.standardize
        return (
            self.model.scaling == "on" or not isinstance(self.features, Plain) or points.columns is not None
        )

    def problem(self, points: PointSet) -> object:
        """Everything that decides the step from given parameters."""
        descent = self.descent.rate, self.descent.sum, self.optimiser, self.standardizes(points)
        return points.stamp, self.model, self.features, descent
