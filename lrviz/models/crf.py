"""The linear-chain conditional random field: logistic regression in which neighbours have a say.

    P(y|x) = (1/Z) Πₜ exp(A[yₜ₋₁, yₜ] + w^(yₜ)·xₜ + b_(yₜ))        L = −ln P(y|x)
    ∂L/∂w = −Σₜ (ŷₜ − P(yₜ|x)) xₜ        ∂L/∂A = the expected less the observed counts of steps

θ has logistic regression's rows (w, b), and then A, row by row.
"""

from typing import Annotated, ClassVar

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import Descending, Shape
from lrviz.models.chain import Judged
from lrviz.models.logistic import Logistic
from lrviz.models.options import Switch


class Crf(Descending, frozen=True, tag="crf"):
    transitions: Annotated[
        bool, Switch("Transitions", "With no transitions, A is 0 and this is logistic regression.")
    ] = True

    chained: ClassVar[bool] = True

    def size(self, shape: Shape) -> int:
        return super().size(shape) + shape.classes**2

    def linear(self, theta: Floats, shape: Shape) -> Floats:
        return self.layers(theta, shape)[0]

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        return self.linear(theta, shape) @ x

    def transition_scores(self, theta: Floats, shape: Shape) -> Floats:
        return theta[-(shape.classes**2) :].reshape(shape.classes, -1)

    def gradient(self, judged: Judged, x: Floats, shape: Shape) -> Floats:
        """Summed over the chain, without the penalty."""
        return np.append(judged.dz[: shape.outputs] @ x.T, judged.dA)

    def masked(self, theta: Floats, shape: Shape) -> Floats:
        theta = theta.copy()
        self.transition_scores(theta, shape)[:] *= self.transitions
        return theta

    def projected(self, gradient: Floats, shape: Shape) -> Floats:
        """The part of the gradient that descent follows: the means of A's rows and columns stay.

        But for the chain's two ends they do what b does, so they would grow for ever to memorise two labels.
        """
        gradient = self.masked(gradient, shape)
        dA = self.transition_scores(gradient, shape)
        dA -= dA.mean(axis=0)
        dA -= dA.mean(axis=1, keepdims=True)
        return gradient

    def start(self, rng: np.random.Generator, shape: Shape) -> Floats:
        return np.append(Logistic().start(rng, shape), np.zeros(shape.classes**2))

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        # No bound holds: neighbours change class together, which bends the loss more than lone points do.
        return 1 / (1.5 * max(1.0, curvature) + self.l2)
