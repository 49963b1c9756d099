"""What every model offers. A model holds options and no weights; its methods are pure.

θ is the flat vector of all parameters. Inputs x have the shape (d + 1, n): d features, then a row of ones
that carries the biases.
"""

import math
from itertools import pairwise
from typing import Annotated, ClassVar, NamedTuple

import numpy as np

from lrviz.arrays import Bools, Floats
from lrviz.models.losses import LOSSES, Loss, Tally
from lrviz.models.options import Amount, Choice, Options


class Shape(NamedTuple):
    features: int
    classes: int

    @property
    def outputs(self) -> int:
        return 1 if self.classes == 2 else self.classes


class Model(Options, frozen=True, tag_field="kind"):
    takes_features: ClassVar[bool] = False
    gives_probabilities: ClassVar[bool] = True
    threshold: ClassVar[float] = 0.0
    """The score from which a point is called the first of two classes."""
    sharpness: ClassVar[float] = 1.0
    """A score times this shades like log-odds."""
    binary: ClassVar[bool] = False
    """Whether it only asks if a feature is above ½, and so takes its inputs unscaled."""
    generates: ClassVar[bool] = False
    """Whether it has a P(x|C) to draw points from."""
    chained: ClassVar[bool] = False
    """Whether it takes all points in their order. Its scores are then those of a point alone."""

    @property
    def steps(self) -> bool:
        """Whether it learns a step at a time."""
        return False

    def cut(self, threshold: float) -> float:
        """How far the boundary's score rises when the first class needs this probability and not ½."""
        return math.log(threshold / (1 - threshold)) / self.sharpness

    def size(self, shape: Shape) -> int:
        """The length of θ."""
        raise NotImplementedError

    def is_valid(self, theta: Floats) -> bool:
        """Whether a θ of the right length is a function."""
        return True

    @property
    def criterion(self) -> Loss:
        return LOSSES["cross-entropy"]

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def structure(self) -> object:
        """What two models of one kind must share for the parameters of one to suit the other."""
        return None

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        raise NotImplementedError

    def rescaled(self, theta: Floats, scale: Floats, shift: Floats, shape: Shape) -> Floats:
        """The same function for new inputs x′, where x = scale·x′ + shift."""
        raise NotImplementedError

    def linear(self, theta: Floats, shape: Shape) -> Floats | None:
        """A row (w, b) for each score, if the scores are linear in the features."""
        return None

    def transition_scores(self, theta: Floats, shape: Shape) -> Floats:
        """A chain's A[i, j], for a step from class i to class j."""
        raise NotImplementedError

    def used(self, features: int) -> Bools:
        """Which inputs it looks at. Training sets the others to 0."""
        return np.ones(features + 1, bool)


def rescaled_rows(rows: Floats, scale: Floats, shift: Floats) -> Floats:
    """w·x + b = (scale·w)·x′ + (w·shift + b)."""
    return np.column_stack([rows[:, :-1] * scale, rows[:, :-1] @ shift + rows[:, -1]])


class ClosedForm(Model, frozen=True):
    """A model that is computed from sums over the points."""

    def statistics(self, x: Floats, members: Floats) -> Floats:
        """Each class's Σ x xᵀ over a batch; `members` has a row a class. Those of several batches add up."""
        return np.array([(x * inside) @ x.T for inside in members])

    def fit(self, statistics: Floats) -> tuple[Floats, tuple[int, ...]]:
        """θ, and the classes whose points were too few or too flat to estimate without a ridge."""
        raise NotImplementedError


Penalty = Annotated[
    float,
    Amount(
        "L2 penalty", "Adds (λ/2)‖w‖² to the loss, which keeps the weights small.", 1e-4, 10, True, step=2
    ),
]


LossName = Annotated[
    str,
    Choice(
        "Loss",
        "What descent makes small. Square error also goes flat where a point is confidently wrong.",
        {name: LOSSES[name].title for name in ("cross-entropy", "square")},
        step=2,
    ),
]


class Descending(Model, frozen=True):
    """A model made of layers of units, found by descent. θ lists each unit's weights, then its bias."""

    l2: Penalty = 0.0
    convex: ClassVar[bool] = True
    decays: ClassVar[bool] = False
    """Whether its rate shrinks as the steps go by."""

    @property
    def steps(self) -> bool:
        return True

    @property
    def has_hessian(self) -> bool:
        """Whether the loss is convex and has a second derivative, as Newton's method needs."""
        return False

    def widths(self, shape: Shape) -> tuple[int, ...]:
        """The number of inputs, then of units in each layer."""
        return shape.features, shape.outputs

    def start(self, rng: np.random.Generator, shape: Shape) -> Floats:
        """Random parameters for standardised inputs."""
        raise NotImplementedError

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        """A rate that does not overshoot. `curvature` is the largest eigenvalue of mean x xᵀ."""
        raise NotImplementedError

    def decay(self, rate: float, steps: int, shape: Shape) -> Floats:
        """For each parameter, the share of the rate that is left this many steps after an edit."""
        return np.ones(self.size(shape))

    def loss_and_gradient(self, theta: Floats, x: Floats, t: Floats, shape: Shape) -> tuple[Tally, Floats]:
        """Both summed over the batch, without the penalty."""
        raise NotImplementedError

    def masked(self, theta: Floats, shape: Shape) -> Floats:
        """θ, with 0 for what is switched off."""
        return theta

    def size(self, shape: Shape) -> int:
        widths = self.widths(shape)
        return sum((inputs + 1) * units for inputs, units in pairwise(widths))

    def layers(self, theta: Floats, shape: Shape) -> list[Floats]:
        """Views into θ: a matrix a layer, with a row (w, b) for each unit."""
        inputs, *widths = self.widths(shape)
        layers, used = [], 0
        for units in widths:
            layers.append(theta[used : used + units * (inputs + 1)].reshape(units, -1))
            inputs, used = units, used + layers[-1].size
        return layers

    def penalty(self, shape: Shape) -> Floats:
        """λ for each weight, and 0 for each bias."""
        strength = np.full(self.size(shape), float(self.l2))
        for layer in self.layers(strength, shape):
            layer[:, -1] = 0
        return strength

    def rescaled(self, theta: Floats, scale: Floats, shift: Floats, shape: Shape) -> Floats:
        theta = theta.copy()
        first = self.layers(theta, shape)[0]
        first[:] = rescaled_rows(first, scale, shift)
        return theta


class SingleLayer(Descending, frozen=True):
    """z = w·x + b, with a row (w, b) for each score."""

    takes_features: ClassVar[bool] = True

    def linear(self, theta: Floats, shape: Shape) -> Floats:
        return theta.reshape(shape.outputs, -1)

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        z: Floats = np.dot(self.linear(theta, shape), x)
        return z

    def loss_and_gradient(self, theta: Floats, x: Floats, t: Floats, shape: Shape) -> tuple[Tally, Floats]:
        tally, dz = self.criterion.total(self.scores(theta, x, shape), t)
        return tally, np.dot(dz, x.T).ravel()

    def curvature(self, z: Floats) -> Floats:
        """∂²L/∂zᵢ∂zⱼ at each point."""
        raise NotImplementedError

    def hessian(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        """Summed over the batch, without the penalty."""
        blocks = [[(x * each) @ x.T for each in row] for row in self.curvature(self.scores(theta, x, shape))]
        return np.vstack([np.hstack(row) for row in blocks])

    def start(self, rng: np.random.Generator, shape: Shape) -> Floats:
        w = rng.standard_normal((shape.outputs, shape.features))
        # Long, so that it takes several steps to turn; but among many features that would leave wrinkles.
        w *= 9 / max(2, shape.features) / np.linalg.norm(w, axis=1, keepdims=True)
        theta = np.column_stack([w, rng.uniform(-2, 2, shape.outputs)])
        # Descent never changes softmax's sum over the classes, so start it at the customary zero.
        return (theta - theta.mean(axis=0) if shape.outputs > 1 else theta).ravel()
