"""One function from the function set: a model with its parameters, usable anywhere on the plane."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lrviz.arrays import Bools, Floats, Ints
from lrviz.data.points import PointSet
from lrviz.models import losses
from lrviz.models.base import Descending, Gaussians, Model, Shape, rescaled_rows
from lrviz.models.features import Features, Plain
from lrviz.training.scaling import Scaler

_LARGEST_SCORE = 1e150
_CHUNK = 10_000
_STRIP = 500


@dataclass(frozen=True, eq=False)
class Encoding:
    """How points become a model's inputs, and which classes its scores stand for."""

    features: Features
    basis: Scaler
    """The columns' mean and spread at the run's start."""
    scaler: Scaler
    """From features to the units that θ is in."""
    classes: tuple[int, ...]
    terms: tuple[str, ...] | None = None
    """A table's names for x₁ and x₂."""

    @property
    def names(self) -> tuple[str, ...]:
        """Of the features."""
        return self.terms if self.terms and isinstance(self.features, Plain) else self.features.names

    @cached_property
    def shape(self) -> Shape:
        return Shape(len(self.scaler.centre), len(self.classes))

    def inputs(self, x: Floats) -> Floats:
        return self.scaler.inputs(features_of(x, self.features, self.basis))


def features_of(x: Floats, features: Features, basis: Scaler) -> Floats:
    return features.apply(basis.apply(x) if features.unit_free else x)


@dataclass(frozen=True, eq=False)
class Function:
    model: Model
    encoding: Encoding
    theta: Floats

    @property
    def features(self) -> Features:
        return self.encoding.features

    def chunks(self, x: Floats) -> list[Ints]:
        """The indices of these places, in groups that can each be scored between two frames."""
        order = np.argsort(x[0], kind="stable") if self.model.searches else np.arange(x.shape[1])
        return np.array_split(order, 1 + len(order) // (_STRIP if self.model.searches else _CHUNK))

    def outputs(self, x: Floats) -> Floats:
        return self.outputs_of(self.encoding.inputs(x))

    def defined(self, x: Floats) -> Bools:
        """Where every feature is finite. Elsewhere the outputs are 0, and mean nothing."""
        return np.asarray(~np.isnan(features_of(x, self.encoding.features, self.encoding.basis)).any(axis=0))

    def scores(self, x: Floats) -> Floats:
        """The outputs, less the model's threshold: the boundary is at 0."""
        return self.outputs(x) - self.model.threshold

    def outputs_of(self, inputs: Floats) -> Floats:
        """For encoded points; finite however far from the data they lie."""
        with np.errstate(over="ignore", invalid="ignore"):
            z = self.model.scores(self.theta, inputs, self.encoding.shape)
        if z.size and not np.abs(z).max() <= _LARGEST_SCORE:
            z = np.nan_to_num(z).clip(-_LARGEST_SCORE, _LARGEST_SCORE)
        return z

    def probabilities(self, x: Floats) -> Floats:
        """A row for each of `encoding.classes`."""
        return losses.probabilities(self.scores(x))

    def potentials(self, x: Floats) -> tuple[Floats, Floats]:
        """A chain model's z, with a row a class, and its A."""
        return losses.per_class(self.outputs(x)), self.transitions

    @property
    def transitions(self) -> Floats:
        return self.model.transition_scores(self.theta, self.encoding.shape)

    @property
    def alone(self) -> "Function":
        """That of one point by itself, where a chain has one. Any other function is itself."""
        model, theta = self.model.alone(self.theta)
        return self if model is self.model else Function(model, self.encoding, theta)

    @property
    def gaussians(self) -> Gaussians | None:
        """In the user's units."""
        alone = self.alone
        return alone.model.gaussians(alone.parameters)

    @property
    def layers(self) -> list[Floats]:
        """In the units of descent: a row (w, b) for each unit of each layer. Empty without descent."""
        return (
            self.model.layers(self.theta, self.encoding.shape) if isinstance(self.model, Descending) else []
        )

    def layer_values(self, x: Floats) -> list[Floats]:
        """The inputs as descent takes them, each hidden layer's outputs, and the scores."""
        inputs = np.nan_to_num(self.encoding.inputs(x))
        if not isinstance(self.model, Descending) or len(layers := self.layers) == 1:
            return [inputs[:-1], self.outputs_of(inputs)]
        *values, z = self.model.forward(layers, inputs)
        return [*(each[:-1] for each in values), z]

    def weights_of(self, points: PointSet, labels: Ints) -> Floats:
        """What training points of these classes count in the loss."""
        weights = self.model.class_weights(points.training_counts)
        return np.take(weights, labels) if weights else np.ones(len(labels))

    def supported(self, x: Floats, labels: Ints) -> Bools:
        """Which of these points are support vectors, for a model with a margin."""
        signs = 2 * losses.targets(labels, self.encoding.classes) - 1
        return np.asarray((signs * self.outputs(x)).min(axis=0) <= self.model.margin)

    def cut(self, threshold: float) -> float:
        """The score on the boundary at this threshold, which only two classes have."""
        return self.model.cut(threshold) if len(self.encoding.classes) == 2 else 0.0

    def verdicts(self, x: Floats, threshold: float = 0.5) -> Ints:
        classes: Ints = np.array(self.encoding.classes)[losses.verdicts(self.scores(x) - self.cut(threshold))]
        return classes

    def theta_for(self, scaler: Scaler) -> Floats:
        """The parameters of this very function, for features in other units."""
        if scaler is self.encoding.scaler:
            return self.theta
        return self.model.rescaled(self.theta, *self.encoding.scaler.change_to(scaler), self.encoding.shape)

    @cached_property
    def parameters(self) -> Floats:
        """θ in the user's units."""
        return self.theta_for(Scaler.identity(self.encoding.shape.features))

    @cached_property
    def linear(self) -> Floats | None:
        """A row (w, b) for each score in the user's units, if the scores are linear in the features."""
        shape = self.encoding.shape
        scaler = self.encoding.scaler
        rows = self.model.linear(self.theta, shape)
        if rows is None:
            return None
        return rescaled_rows(rows, *scaler.change_to(Scaler.identity(shape.features)))

    @property
    def straight(self) -> bool:
        """Whether the scores are linear in x itself."""
        return isinstance(self.encoding.features, Plain) and self.linear is not None

    def suits(self, model: Model, features: Features, classes: tuple[int, ...]) -> bool:
        """Whether these parameters mean anything to that model."""
        return (
            type(model) is type(self.model)
            and (model.structure, model.steps) == (self.model.structure, self.model.steps)
            and classes == self.encoding.classes
            and (features is self.encoding.features or features.titles == self.encoding.features.titles)
        )

    def towards(self, other: "Function", share: float) -> "Function":
        """A function part of the way to one that it suits."""
        here = self.theta_for(other.encoding.scaler)
        return replace(other, theta=here + share * (other.theta - here))
