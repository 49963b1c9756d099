"""What a model can offer. Shared code asks for these capabilities, and never for one model.

A model holds options and no weights; its methods are pure. θ is the flat vector of all parameters.
Inputs x have the shape (d + 1, n): d features, then a row of ones that carries the biases.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

import numpy as np
from msgspec import Meta

from lrviz.arrays import Bools, Floats
from lrviz.data.homework import Homework
from lrviz.data.points import PointSet
from lrviz.language import tr
from lrviz.models.losses import CROSS_ENTROPY, LOSSES, Loss, Tally
from lrviz.models.options import Amount, Choice, ClassWeights, Options
from lrviz.slices import Sliced

CONSTANT = -1
"""The index, among the inputs, of the one that is always 1."""
Scaling = Literal["never", "always", "on", "tables"]


class Shape(NamedTuple):
    features: int
    classes: int

    @property
    def outputs(self) -> int:
        return 1 if self.classes == 2 else self.classes


class Gaussians(NamedTuple):
    """A normal distribution for each of K classes."""

    priors: Floats
    means: Floats
    """Shape (K, 2)."""
    covariances: Floats
    """Shape (K, 2, 2)."""
    shared: bool
    diagonal: bool


class Model(Options, frozen=True, tag_field="kind"):
    takes_features: ClassVar[bool] = False
    gives_probabilities: ClassVar[bool] = True
    threshold: ClassVar[float] = 0.0
    """The score from which a point is called the first of two classes."""
    sharpness: ClassVar[float] = 1.0
    """A score times this shades like log-odds."""
    binary: ClassVar[bool] = False
    """Whether it only asks if a feature is above ½."""
    jumps: ClassVar[bool] = False
    """Whether its scores are level in patches, with a jump from one to the next."""
    interpolates: ClassVar[bool] = False
    """Whether a mean of two θ is a function between the two. If not, one fades into the other."""
    scaling: ClassVar[Scaling] = "always"
    """Of its inputs. The last two have a Standardise switch, which starts on, or on for tables alone."""
    searches: ClassVar[bool] = False
    """Whether it searches the points for each score. That is slow, but less so for places close together."""
    margin: ClassVar[float | None] = None
    """The s·z up to which a point is a support vector."""
    generates: ClassVar[bool] = False
    """Whether it has a P(x|C) to draw points from."""
    chained: ClassVar[bool] = False
    """Whether it takes all points in their order. Its scores are then those of a point alone."""
    guest: ClassVar[bool] = False
    """Whether it is the user's own code, which no scene or lesson may hold."""

    @property
    def homework(self) -> Homework | None:
        """The student's file whose functions descend in place of its own."""
        return None

    @property
    def steps(self) -> bool:
        """Whether it learns a step at a time."""
        return False

    @property
    def has_hessian(self) -> bool:
        """Whether it descends a convex loss that has a second derivative, as Newton's method needs."""
        return False

    @property
    def scene_format(self) -> int:
        """The earliest that can hold it."""
        return 1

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
        return CROSS_ENTROPY

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def structure(self) -> object:
        """What two models of one kind must share for the parameters of one to suit the other."""
        return None

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        """A row a class; of two classes, one row with the first's lead. Softmax makes them probabilities."""
        raise NotImplementedError

    def rescaled(self, theta: Floats, scale: Floats, shift: Floats, shape: Shape) -> Floats:
        """The same function for new inputs x′, where x = scale·x′ + shift. Needed only to interpolate."""
        return theta

    def linear(self, theta: Floats, shape: Shape) -> Floats | None:
        """A row (w, b) for each score, if the scores are linear in the features."""
        return None

    def transition_scores(self, theta: Floats, shape: Shape) -> Floats:
        """A chain's A[i, j], for a step from class i to class j."""
        raise NotImplementedError

    def transition_table(self, theta: Floats, shape: Shape) -> Floats:
        """A chain's transitions as it is usually written. If it generates points, they are P(j|i)."""
        return self.transition_scores(theta, shape) + 0.0

    def alone(self, theta: Floats) -> tuple["Model", Floats]:
        """The model of one point by itself, where a chain has one."""
        return self, theta

    def gaussians(self, theta: Floats) -> Gaussians | None:
        return None

    def effort(self, theta: Floats) -> int:
        """About how many multiplications one point's scores take."""
        return len(theta)

    def class_weights(self, counts: Sequence[int]) -> tuple[float, ...] | None:
        """For each class of these sizes, what a point counts in the loss. The points' mean is 1."""
        return None

    def for_other_features(self) -> Self:
        return self

    def used(self, features: int) -> Bools:
        """Which inputs it looks at. Training sets the others to 0."""
        return np.ones(features + 1, bool)


def rescaled_rows(rows: Floats, scale: Floats, shift: Floats) -> Floats:
    """w·x + b = (scale·w)·x′ + (w·shift + b)."""
    return np.column_stack([rows[:, :-1] * scale, rows[:, :-1] @ shift + rows[:, -1]])


class ClosedForm(Model, frozen=True):
    """A model that is computed from sums over the points."""

    def statistics(self, x: Floats, members: Floats) -> Floats:
        """Each class's Σ x xᵀ over a batch; `members` has a row a class."""
        return np.array([(x * inside) @ x.T for inside in members])

    def fit(self, statistics: Floats) -> tuple[Floats, tuple[int, ...]]:
        """θ, and the classes whose points were too few or too flat to estimate without a ridge."""
        raise NotImplementedError

    def learned(self, points: PointSet) -> Sliced[Self]:
        """Itself, unless what it learns does not fit into θ."""
        yield
        return self


Penalty = Annotated[
    float,
    Amount(
        tr("L2 penalty"),
        tr("Adds (λ/2)‖w‖² to the loss, which keeps the weights small."),
        1e-4,
        10,
        True,
        step=2,
    ),
]


Sparsity = Annotated[
    float,
    Amount(
        tr("L1 penalty"),
        tr("Adds λ‖w‖₁ to the loss, which sets weights to exactly 0."),
        1e-4,
        1,
        True,
        step=2,
        advanced=True,
    ),
]
ClassWeight = Annotated[
    Literal["balanced"] | tuple[float, ...],
    ClassWeights(
        tr("Class weight"),
        tr("How much a point of each class counts in the loss: balanced, or one number for each class."),
        step=2,
        advanced=True,
    ),
]
NoPenalty = Annotated[float, Meta(ge=0, le=0)]
"""For a model that does not take one."""

LossName = Annotated[
    str,
    Choice(
        tr("Loss"),
        tr("How mistakes are scored; lower is better. Cross entropy punishes a confident mistake hardest."),
        {name: loss.title for name, loss in LOSSES.items()},
        step=2,
    ),
]


class Descending(Model, frozen=True):
    """A model made of layers of units, found by descent. θ lists each unit's weights, then its bias.

    A chain has its A after them.
    """

    l2: Penalty = 0.0
    l1: NoPenalty = 0.0
    class_weight: ClassWeight = ()
    scaling: ClassVar[Scaling] = "on"
    interpolates: ClassVar[bool] = True
    convex: ClassVar[bool] = True
    one_at_a_time: ClassVar[bool] = False
    """Whether a step is that of one point: the next in their order whose gradient is not zero."""
    decays: ClassVar[bool] = False
    """Whether its rate shrinks as the steps go by."""

    @property
    def steps(self) -> bool:
        return True

    @property
    def scene_format(self) -> int:
        return 2 if self.l1 or self.class_weight else 1

    @property
    def penalised(self) -> bool:
        return bool(self.l1 or self.l2)

    def class_weights(self, counts: Sequence[int]) -> tuple[float, ...] | None:
        """Typed ones that are too many or too few are left out."""
        sizes = np.array([count for count in counts if count], float)
        given = 1 / sizes if self.class_weight == "balanced" else np.array(self.class_weight)
        if len(given) != len(sizes) or not len(sizes):
            return None
        weights = np.ones(len(counts))
        weights[np.flatnonzero(counts)] = given * sizes.sum() / (given @ sizes)
        return tuple(weights.tolist())

    def widths(self, shape: Shape) -> tuple[int, ...]:
        """The number of inputs, then of units in each layer."""
        return shape.features, shape.outputs

    @property
    def span(self) -> tuple[float, float] | None:
        """Of a hidden unit's values, if they are bounded."""
        return None

    def silent(self, depth: int) -> list[int]:
        """The units of a hidden layer that are switched off."""
        return []

    def forward(self, layers: list[Floats], x: Floats, first: int = 0) -> list[Floats]:
        """x and each hidden layer's h, all over a row of ones, and then z. x enters the `first` layer."""
        return [x, layers[0] @ x]

    def start(self, rng: np.random.Generator, shape: Shape) -> Floats:
        """Random parameters for standardised inputs."""
        w = rng.standard_normal((shape.outputs, shape.features))
        # Long, so that it takes several steps to turn; but among many features that would leave wrinkles.
        w *= 9 / max(2, shape.features) / np.linalg.norm(w, axis=1, keepdims=True)
        theta = np.column_stack([w, rng.uniform(-2, 2, shape.outputs)])
        # Descent never changes softmax's sum over the classes, so start it at the customary zero.
        return (theta - theta.mean(axis=0) if shape.outputs > 1 else theta).ravel()

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        """A rate that does not overshoot. `curvature` is the largest eigenvalue of mean x xᵀ."""
        return 1 / (curvature + self.l2)

    def decay(self, rate: float, steps: int) -> tuple[float, float]:
        """The share of the rate that the weights and the biases have left, this many steps after an edit."""
        return 1.0, 1.0

    def loss_and_gradient(
        self, theta: Floats, x: Floats, t: Floats, shape: Shape, c: Floats | None = None
    ) -> tuple[Tally, Floats]:
        """Both summed over the batch, with each point's weight c, and without the penalty."""
        raise NotImplementedError

    def masked(self, theta: Floats, shape: Shape) -> Floats:
        """θ, with 0 for what is switched off."""
        return theta

    def projected(self, gradient: Floats, shape: Shape) -> Floats:
        """The part of a chain's gradient that descent follows."""
        return gradient

    def size(self, shape: Shape) -> int:
        widths = self.widths(shape)
        return sum((inputs + 1) * units for inputs, units in pairwise(widths))

    def layers(self, theta: Floats, shape: Shape) -> list[Floats]:
        """Views into θ: a matrix a layer, with a row (w, b) for each unit."""
        inputs, *widths = self.widths(shape)
        layers = []
        used = 0
        for units in widths:
            layers.append(theta[used : used + units * (inputs + 1)].reshape(units, -1))
            inputs = units
            used += layers[-1].size
        return layers

    def spread(self, for_weights: float, for_biases: float, shape: Shape) -> Floats:
        """A value for each number in θ."""
        values = np.full(self.size(shape), float(for_weights))
        for layer in self.layers(values, shape):
            layer[:, -1] = for_biases
        return values

    def rescaled(self, theta: Floats, scale: Floats, shift: Floats, shape: Shape) -> Floats:
        theta = theta.copy()
        first = self.layers(theta, shape)[0]
        first[:] = rescaled_rows(first, scale, shift)
        return theta


class SingleLayer(Descending, frozen=True):
    """z = w·x + b, with a row (w, b) for each score."""

    takes_features: ClassVar[bool] = True
    scaling: ClassVar[Scaling] = "tables"

    def linear(self, theta: Floats, shape: Shape) -> Floats:
        return theta.reshape(shape.outputs, -1)

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        z: Floats = np.dot(self.linear(theta, shape), x)
        return z

    def loss_and_gradient(
        self, theta: Floats, x: Floats, t: Floats, shape: Shape, c: Floats | None = None
    ) -> tuple[Tally, Floats]:
        tally, dz = self.criterion.weighted(self.scores(theta, x, shape), t, c)
        return tally, np.dot(dz, x.T).ravel()

    def curvature(self, z: Floats) -> Floats:
        """∂²L/∂zᵢ∂zⱼ at each point."""
        raise NotImplementedError

    def hessian(self, theta: Floats, x: Floats, shape: Shape, c: Floats | None = None) -> Floats:
        """Summed over the batch, without the penalty."""
        curvature = self.curvature(self.scores(theta, x, shape))
        blocks = [[(x * each) @ x.T for each in row] for row in (curvature if c is None else c * curvature)]
        return np.vstack([np.hstack(row) for row in blocks])
