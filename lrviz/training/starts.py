"""Where descent begins."""

from dataclasses import replace

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import Descending
from lrviz.models.losses import cross_entropy
from lrviz.training.design import Design
from lrviz.training.function import Function, features_of
from lrviz.training.scaling import Scaler
from lrviz.training.setup import Descent

_DRAWS = 12
_SAMPLE = 256


def starting_theta(model: Descending, descent: Descent, design: Design) -> Floats:
    """θ in the units of descent. A typed start of the wrong length gives way to the random one."""
    encoding = design.encoding
    size = model.size(encoding.shape)
    if descent.start == "zero":
        return np.zeros(size)
    if isinstance(descent.start, tuple) and len(descent.start) == size:
        units, theta = Scaler.identity(encoding.shape.features), np.array(descent.start, float)
    else:
        units, theta = design.standard, _visibly_wrong(model, descent.seed, design)
    return Function(model, replace(encoding, scaler=units), theta).theta_for(encoding.scaler)


def _visibly_wrong(model: Descending, seed: int, design: Design) -> Floats:
    """Of a few random functions, the one nearest to a little worse than guessing.

    From an exactly opposite one the weights would pass through zero, and the boundary would never turn.
    """
    encoding, shape = design.encoding, design.encoding.shape
    stride = max(1, design.count // _SAMPLE) | 1
    x = np.concatenate([batch.x[:, ::stride] for batch in design.batches], axis=1)
    t = np.concatenate([batch.targets[:, ::stride] for batch in design.batches], axis=1)
    inputs = design.standard.inputs(features_of(x, encoding.features, encoding.basis))
    rng = np.random.default_rng(seed)
    draws = [model.start(rng, shape) for _ in range(_DRAWS)]
    for theta in draws:
        # No gradient would ever remove a constant feature's weight.
        model.layers(theta, shape)[0][:, :-1] *= design.standard.spread > 0

    def distance(theta: Floats) -> float:
        right = 1 - cross_entropy(model.scores(theta, inputs, shape), t)[0].wrong / x.shape[1]
        return float(abs(right - 0.7 / shape.classes))

    return min(draws, key=distance)
