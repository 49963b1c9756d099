"""What generative models share: P(Cₖ|x) = P(x|Cₖ) P(Cₖ) / Σⱼ P(x|Cⱼ) P(Cⱼ).

θ has a row for each class, which begins with the class's weight among the points.
"""

from typing import Annotated, ClassVar

import numpy as np

from lrviz.arrays import Array, Floats, Ints
from lrviz.language import tr
from lrviz.models.base import ClosedForm, Shape
from lrviz.models.options import Priors, Switch


def share_out(joint: Array, Y: Array) -> Array:
    """EM's E step, from ln P(x, C): an unlabelled point is shared among the classes by its P(C|x)."""
    shares = np.exp(joint - np.logaddexp.reduce(joint, axis=1, keepdims=True))
    return np.where(Y.any(axis=1, keepdims=True), Y, shares)


class Generative(ClosedForm, frozen=True, kw_only=True):
    prior: Annotated[
        tuple[float, ...],
        Priors(
            tr("Prior"),
            tr("A prior for each class, from elsewhere. Left alone, they are the classes' shares."),
        ),
    ] = ()
    em: Annotated[
        bool,
        Switch(tr("Use unlabelled points (EM)"), tr("Learn from the unlabelled points too, by EM."), step=3),
    ] = False
    generates: ClassVar[bool] = True
    interpolates: ClassVar[bool] = True
    row_length: ClassVar[int]

    @property
    def steps(self) -> bool:
        return self.em

    def size(self, shape: Shape) -> int:
        return shape.classes * self.row_length

    def shares(self, theta: Floats) -> Floats:
        weights = np.maximum(theta[:: self.row_length], 1e-12)  # EM can empty a class
        shares: Floats = weights / weights.sum()
        return shares

    def priors(self, theta: Floats) -> Floats:
        """The given ones, if there is one for each class. They never enter an estimate."""
        shares = self.shares(theta)
        return np.array(self.prior) / sum(self.prior) if len(self.prior) == len(shares) else shares

    def log_densities(self, theta: Floats, x: Floats) -> Floats:
        """ln P(x|Cₖ), a row a class."""
        raise NotImplementedError

    def log_joint(self, theta: Floats, x: Floats) -> Floats:
        """ln P(x, Cₖ) with the classes' own shares: what EM raises, and takes its responsibilities from."""
        joint: Floats = self.log_densities(theta, x) + np.log(self.shares(theta))[:, None]
        return joint

    def refit(self, statistics: Floats, narrowest: float) -> tuple[Floats, tuple[int, ...]]:
        """EM's M step. `narrowest` is the width of the points' tightest cluster."""
        return self.fit(statistics)

    def around(self, centres: Floats) -> Floats:
        """A vague θ for EM to start from, with a row of `centres` for each class."""
        raise NotImplementedError

    def sample(self, theta: Floats, classes: Ints, rng: np.random.Generator) -> Floats:
        """A point from P(x|Cₖ) for each k in `classes`."""
        raise NotImplementedError
