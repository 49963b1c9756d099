"""The linear-chain conditional random field: logistic regression in which neighbours have a say.

    P(y|x) = (1/Z) Πₜ exp(A[yₜ₋₁, yₜ] + w^(yₜ)·xₜ + b_(yₜ))        L = −ln P(y|x)
    ∂L/∂w = −Σₜ (ŷₜ − P(yₜ|x)) xₜ        ∂L/∂A = the expected less the observed counts of steps

θ has logistic regression's rows (w, b), and then A, row by row.
"""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from lrviz.arrays import Array, Floats
from lrviz.language import tr
from lrviz.models.base import Descending, Shape
from lrviz.models.chain import labelled, sum_over_paths
from lrviz.models.options import Switch


def scores(w: Array, b: Array, X: Array) -> Array:
    """A column a class. Of two classes, the second's is 0."""
    z = X @ w + b
    return np.column_stack([z, 0 * z]) if z.ndim == 1 else z


def gradient(w: Array, b: Array, A: Array, X: Array, Y: Array, transitions: bool) -> Array:
    """What the model expects, less what the labels say."""
    z = scores(w, b, X)
    _, expected, expected_steps = sum_over_paths(z, A)
    _, observed, observed_steps = sum_over_paths(labelled(z, Y), A)
    error = (expected - observed) / Y.sum()
    error = error[:, 0] if w.ndim == 1 else error
    dA = (expected_steps - observed_steps) / Y.sum()
    return X.T @ error, error.sum(axis=0), dA * transitions


def centred(dA: Array) -> Array:
    """Descent leaves the means of A's rows and columns alone.

    But for the chain's two ends they do what b does, so they would grow for ever to memorise two labels.
    """
    dA = dA - dA.mean(axis=0)
    return dA - dA.mean(axis=1, keepdims=True)


class Crf(Descending, frozen=True, tag="crf"):
    transitions: Annotated[
        bool, Switch(tr("Transitions"), tr("With no transitions, A is 0 and this is logistic regression."))
    ] = True

    class_weight: Annotated[tuple[float, ...], Meta(max_length=0)] = ()
    """Its loss is of the whole chain, and has no part that is one point's."""
    chained: ClassVar[bool] = True

    def size(self, shape: Shape) -> int:
        return super().size(shape) + shape.classes**2

    def linear(self, theta: Floats, shape: Shape) -> Floats:
        return self.layers(theta, shape)[0]

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        return self.linear(theta, shape) @ x

    def transition_scores(self, theta: Floats, shape: Shape) -> Floats:
        return theta[-(shape.classes**2) :].reshape(shape.classes, -1)

    def masked(self, theta: Floats, shape: Shape) -> Floats:
        theta = theta.copy()
        self.transition_scores(theta, shape)[:] *= self.transitions
        return theta

    def projected(self, gradient: Floats, shape: Shape) -> Floats:
        gradient = self.masked(gradient, shape)
        dA = self.transition_scores(gradient, shape)
        dA[:] = centred(dA)
        return gradient

    def start(self, rng: np.random.Generator, shape: Shape) -> Floats:
        return np.append(super().start(rng, shape), np.zeros(shape.classes**2))

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        # No bound holds: neighbours change class together, which bends the loss more than lone points do.
        return 1 / (1.5 * max(1.0, curvature) + self.l2)
