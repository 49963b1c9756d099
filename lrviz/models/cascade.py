"""Cascaded logistic regression: each layer's outputs are the next layer's features.

W and b list a matrix (inputs, units) and a vector for each layer. `cost` judges the last layer's z.
"""

from collections.abc import Callable
from typing import Annotated, ClassVar, NamedTuple

import numpy as np

from lrviz.arrays import Array, Floats
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.models import losses
from lrviz.models.base import Descending, LossName, Shape
from lrviz.models.logistic import sigmoid, squash
from lrviz.models.losses import LOSSES, Loss, Tally
from lrviz.models.options import Choice, Layers


def forward(W: Array, b: Array, X: Array, activation: Array) -> Array:
    """h⁰ = x and hˡ = a(Wˡ hˡ⁻¹ + bˡ). It gives each h, and the last layer's z."""
    H = [X]
    for layer in range(len(W) - 1):
        H.append(activation(H[-1] @ W[layer] + b[layer]))
    z = H[-1] @ W[-1] + b[-1]
    return H, z[:, 0] if z.shape[1] == 1 else z


def predict(W: Array, b: Array, X: Array, activation: Array) -> Array:
    return squash(forward(W, b, X, activation)[1])


def loss(W: Array, b: Array, X: Array, y: Array, activation: Array, cost: Array) -> Array:
    return cost(forward(W, b, X, activation)[1], y)[0]


def gradient(W: Array, b: Array, X: Array, y: Array, activation: Array, slope: Array, cost: Array) -> Array:
    """The error runs backwards: ∂L/∂Wˡ = hˡ⁻¹ δˡ, and δˡ⁻¹ = Wˡ δˡ · a′."""
    H, z = forward(W, b, X, activation)
    delta = cost(z, y)[1].reshape(len(X), -1) / len(X)
    dW, db = [], []
    for layer in reversed(range(len(W))):
        dW.append(H[layer].T @ delta)
        db.append(delta.sum(axis=0))
        delta = delta @ W[layer].T * slope(H[layer])
    return dW[::-1], db[::-1]


def relu(z: Array) -> Array:
    return np.maximum(z, 0)


def sigmoid_slope(h: Array) -> Array:
    return h - h * h


def tanh_slope(h: Array) -> Array:
    return 1 - h * h


class Activation(NamedTuple):
    title: str
    plain: Callable[[Floats], Floats]
    value: Callable[[Floats], Floats]
    """The same, in a form that cannot overflow."""
    slope: Callable[[Floats], Floats]
    """The derivative, from the value."""
    rate: float
    gain: float
    """The size of starting weights that passes a signal through a layer without fading."""
    span: tuple[float, float] | None


ACTIVATIONS = {
    "sigmoid": Activation(tr("Sigmoid"), sigmoid, losses.sigmoid, sigmoid_slope, 3.0, 4.0, (0, 1)),
    "tanh": Activation("tanh", np.tanh, np.tanh, tanh_slope, 0.5, 1.0, (-1, 1)),
    "relu": Activation("ReLU", relu, relu, np.sign, 0.3, 1.4, None),
}


class Cascade(Descending, frozen=True, tag="cascade"):
    hidden: Annotated[
        tuple[int, ...], Layers(tr("Hidden units"), tr("The number of units in each layer."))
    ] = (4,)
    activation: Annotated[
        str,
        Choice(
            tr("Activation"),
            tr("What a hidden unit does to its z."),
            {k: a.title for k, a in ACTIVATIONS.items()},
        ),
    ] = "sigmoid"
    loss: LossName = "cross-entropy"
    off: tuple[tuple[int, int], ...] = ()
    """The layer and the index, both from 0, of each unit that is switched off: its h is 0."""
    convex: ClassVar[bool] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(
            0 <= depth < len(self.hidden) and 0 <= unit < self.hidden[depth] for depth, unit in self.off
        ):
            raise InputError(tr("A unit that is switched off does not exist."))
        if any(len({*self.silent(depth)}) == units for depth, units in enumerate(self.hidden)):
            raise InputError(tr("A layer needs at least one unit that is on."))

    def silent(self, depth: int) -> list[int]:
        return [unit for layer, unit in self.off if layer == depth]

    @property
    def criterion(self) -> Loss:
        return LOSSES[self.loss]

    @property
    def structure(self) -> object:
        return self.hidden, self.activation

    @property
    def span(self) -> tuple[float, float] | None:
        return ACTIVATIONS[self.activation].span

    def widths(self, shape: Shape) -> tuple[int, ...]:
        return shape.features, *self.hidden, shape.outputs

    def forward(self, layers: list[Floats], x: Floats, first: int = 0) -> list[Floats]:
        a = ACTIVATIONS[self.activation]
        h = [x]
        for depth, W in enumerate(layers[first:-1], first):
            h.append(np.concatenate([a.value(W.dot(h[-1])), x[-1:]]))
            if self.off:
                h[-1][self.silent(depth)] = 0
        return [*h, layers[-1].dot(h[-1])]

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        return self.forward(self.layers(theta, shape), x)[-1]

    def loss_and_gradient(
        self, theta: Floats, x: Floats, t: Floats, shape: Shape, c: Floats | None = None
    ) -> tuple[Tally, Floats]:
        a = ACTIVATIONS[self.activation]
        layers = self.layers(theta, shape)
        *h, z = self.forward(layers, x)
        tally, delta = self.criterion.weighted(z, t, c)
        gradient = [delta.dot(h[-1].T)]
        for depth in range(len(layers) - 1, 0, -1):
            delta = (layers[depth].T.dot(delta) * a.slope(h[depth]))[:-1]
            if self.off:
                delta[self.silent(depth - 1)] = 0
            gradient.append(delta.dot(h[depth - 1].T))
        return tally, np.concatenate(gradient[::-1], axis=None)

    def start(self, rng: np.random.Generator, shape: Shape) -> Floats:
        theta = 0.3 * rng.standard_normal(self.size(shape))
        layers = self.layers(theta, shape)
        centre = np.eye(shape.features + 1)[:, -1:]
        for depth, W in enumerate(layers):
            if len(self.hidden) > 1:  # small weights would fade the signal out on its way through
                W *= ACTIVATIONS[self.activation].gain / (0.3 * np.sqrt(W.shape[1]))
            if depth:  # run the unit's boundary through the middle of the data, where it can be seen
                W[:, -1] = -W[:, :-1] @ self.forward(layers, centre)[depth][:-1, 0]
        return theta

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        # No bound holds for a cascade. These rates suit standardised inputs, whose curvature is 2 at most.
        crowding = max(1.0, curvature / 2.001) * max(1.0, max(self.hidden) / 4) ** 0.5 * len(self.hidden)
        return float(1 / (crowding / ACTIVATIONS[self.activation].rate + self.l2))
