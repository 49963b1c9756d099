"""How sure the fit is: standard errors, Wald intervals and the deviance, at logistic regression's optimum."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lrviz.analysis.outliers import far_points
from lrviz.arrays import Bools, Floats
from lrviz.data.points import PointSet
from lrviz.language import tr
from lrviz.models.losses import CROSS_ENTROPY, cross_entropies, guessing_loss
from lrviz.slices import Sliced
from lrviz.training.design import Design, prepared
from lrviz.training.function import Function
from lrviz.training.optimum import Optimum, optimum
from lrviz.training.setup import YARDSTICK, Setup

Z_95 = 1.959963984540054
_MOST_STEPS = 8
_SETTLED = 1e-8  # of a standard error
_LARGEST_POWER = 709


class Obstacle(NamedTuple):
    """Why the numbers would be false."""

    kind: str
    feature: str = ""


class Term(NamedTuple):
    name: str
    estimate: float
    se: float

    @property
    def z(self) -> float:
        return self.estimate / self.se

    @property
    def p(self) -> float:
        return math.erfc(abs(self.z) / math.sqrt(2))

    @property
    def log_ratios(self) -> tuple[float, float, float]:
        """Of the odds ratio, and of the ends of its 95% interval."""
        return self.estimate, self.estimate - Z_95 * self.se, self.estimate + Z_95 * self.se

    @property
    def ratios(self) -> tuple[float | None, ...]:
        """None is too large for a float."""
        return tuple(math.exp(power) if power < _LARGEST_POWER else None for power in self.log_ratios)


@dataclass(frozen=True, eq=False)
class Inference:
    function: Function
    """The optimum."""
    covariance: Floats
    """Of its θ, with zeros for an input that is not `used`."""
    used: Bools
    deviance: float
    null_deviance: float
    count: int

    @property
    def aic(self) -> float:
        return self.deviance + 2 * int(self.used.sum())

    @cached_property
    def terms(self) -> list[Term]:
        """The bias and then each feature, in the user's units."""
        scaler = self.function.encoding.scaler
        # w = θ/s, and b = θ₀ − Σ θ c/s.
        change = np.diag(np.append(1 / scaler.scale, 1))
        change[-1, :-1] = -scaler.centre / scaler.scale
        sizes = np.abs(change).max(axis=1)  # or a square could overflow
        change /= sizes[:, None]
        errors = sizes * np.sqrt(np.einsum("ij,jk,ik->i", change, self.covariance, change))
        names = *self.function.encoding.names, tr("bias")
        estimates = self.function.parameters + 0.0
        *features, bias = np.flatnonzero(self.used).tolist()
        return [Term(names[at], float(estimates[at]), float(errors[at])) for at in (bias, *features)]

    def band(self, x: Floats) -> Floats:
        """The lower and the upper end of z's 95% interval, at each place."""
        inputs = np.nan_to_num(self.function.encoding.inputs(x)).clip(-1e100, 1e100)
        error = np.sqrt(((self.covariance @ inputs) * inputs).sum(axis=0).clip(0))
        return np.asarray(self.function.theta @ inputs + Z_95 * error * ((-1,), (1,)))


def obstacle_of(setup: Setup, points: PointSet) -> Obstacle | None:
    """Those that need no fit to be known."""
    model = setup.model
    if type(model) is not type(YARDSTICK):
        return Obstacle("model")
    assert isinstance(model, type(YARDSTICK))
    found = {
        "too few classes": len(points.present) < 2,
        "too many classes": len(points.present) > 2,
        "loss": model.criterion is not CROSS_ENTROPY,
        "penalty": model.penalised,
        "class weights": model.class_weights(points.training_counts),
    }
    return next((Obstacle(kind) for kind, holds in found.items() if holds), None)


def inferred(
    design: Design, points: PointSet, best: Optimum | None = None, near: Function | None = None
) -> Sliced[Inference | Obstacle]:
    """`best` is logistic regression's on this design, if it has been found; `near` may be close to it."""
    varies = design.standard.spread > 0
    # With one predictor, the features that x₂ alone makes are no terms.
    if not varies.any() or not (varies.all() or points.single_feature):
        return Obstacle("constant", design.encoding.names[int(varies.argmin())])
    best = best or (yield from optimum(YARDSTICK, design, near))
    if best.freedom < varies.sum():
        return Obstacle("repeated")
    if not best.finite:
        return Obstacle("far" if len(far_points(points)) and not best.unbounded else "separable")
    used = np.append(varies, True)
    function = best.function
    for _ in range(_MOST_STEPS):  # the optimum is good to about four digits, and each step doubles them
        loss, gradient, hessian = yield from _sums(function, design, used)
        sizes = np.outer(*[np.sqrt(hessian.diagonal())] * 2)
        covariance = np.zeros((len(used),) * 2)
        covariance[np.ix_(used, used)] = np.linalg.inv(hessian / sizes) / sizes
        if not (covariance.diagonal()[used] > 0).all():
            return Obstacle("repeated")
        step = covariance[:, used] @ gradient
        function = replace(function, theta=function.theta * used - step)
        if (np.abs(step) <= _SETTLED * np.sqrt(covariance.diagonal())).all():
            break
    null = 2 * design.count * guessing_loss(points.training_counts, CROSS_ENTROPY)
    return Inference(function, covariance, used, 2 * loss, null, design.count)


def _sums(function: Function, design: Design, used: Bools) -> Sliced[tuple[float, Floats, Floats]]:
    """The loss over all points, its gradient and its Hessian."""
    loss = 0.0
    gradient = np.zeros(used.sum())
    hessian = np.zeros((used.sum(),) * 2)
    for batch in design.batches:
        inputs = function.encoding.inputs(batch.x)[used]
        z = function.theta[used] @ inputs
        rarer = np.exp(-np.abs(z))
        rarer /= 1 + rarer  # the smaller of f and 1 − f, which keeps its digits far out
        loss += float(cross_entropies(z[None], batch.targets).sum())
        gradient += inputs @ ((z > 0) - batch.targets[0] - np.where(z > 0, rarer, -rarer))
        hessian += (inputs * (rarer * (1 - rarer))) @ inputs.T
        yield
    return loss, gradient, hessian


def resampled(
    points: PointSet, setup: Setup, like: Function, seed: int, draw: int
) -> Sliced[Function | None]:
    """The best fit to as many training points, drawn with replacement. None if they have none."""
    x, labels = points.training
    chosen = np.random.default_rng([seed, draw]).integers(len(labels), size=len(labels))
    sample = replace(
        PointSet.of(x[:, chosen], labels[chosen], points.classes, points.columns), words=points.words
    )
    if sample.present != points.present:
        return None
    design = yield from prepared(sample, setup, like.encoding.basis)
    assert isinstance(design, Design)
    best = yield from optimum(YARDSTICK, design)
    unique = best.freedom == np.count_nonzero(like.encoding.scaler.spread)
    return best.function if best.finite and unique else None
