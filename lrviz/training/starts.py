"""Where descent begins."""

from dataclasses import replace

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import Descending
from lrviz.training.design import Design
from lrviz.training.function import Function, features_of
from lrviz.training.scaling import Scaler
from lrviz.training.setup import Descent

_DRAWS = 12
_SAMPLE = 256
_SURE = 10  # the typical size of a confidently wrong score


def starting_theta(model: Descending, descent: Descent, design: Design) -> Floats:
    """θ in the units of descent. A typed start of the wrong length gives way to the random one."""
    encoding = design.encoding
    size = model.size(encoding.shape)
    if descent.start == "zero":
        return np.zeros(size)
    if isinstance(descent.start, tuple) and len(descent.start) == size:
        units = Scaler.identity(encoding.shape.features)
        theta = np.array(descent.start, float)
    else:
        sample = design.sample(_SAMPLE)
        inputs = design.standard.inputs(features_of(sample.x, encoding.features, encoding.basis))
        units = design.standard
        theta = _visibly_wrong(model, descent.seed, design, inputs, sample.targets)
        if descent.start == "wrong":
            _make_confidently_wrong(model.layers(theta, encoding.shape), inputs, sample.targets)
    return Function(model, replace(encoding, scaler=units), theta).theta_for(encoding.scaler)


def _visibly_wrong(model: Descending, seed: int, design: Design, inputs: Floats, t: Floats) -> Floats:
    """Of a few random functions, the one nearest to a little worse than guessing.

    From an exactly opposite one the weights would pass through zero, and the boundary would never turn.
    """
    shape = design.encoding.shape
    rng = np.random.default_rng(seed)
    draws = [model.start(rng, shape) for _ in range(_DRAWS)]
    for theta in draws:
        # No gradient would ever remove a constant feature's weight.
        model.layers(theta, shape)[0][:, :-1] *= design.standard.spread > 0

    def distance(theta: Floats) -> float:
        right = 1 - model.criterion.total(model.scores(theta, inputs, shape), t)[0].wrong / t.shape[1]
        return float(abs(right - 0.7 / shape.classes))

    return min(draws, key=distance)


def _make_confidently_wrong(layers: list[Floats], inputs: Floats, t: Floats) -> None:
    """Point a single layer straight away from the classes. A cascade is made sure of its random guess."""
    if len(layers) > 1:
        for layer in layers:
            layer *= _SURE
        return
    # Each score rises towards the mean of its class; a least-squares fit could be steep by accident.
    rows = (t - t.mean(axis=1, keepdims=True)) @ inputs.T
    size = float((rows @ inputs).std())
    if size > 1e-9 * t.shape[1]:
        layers[0][:] = -_SURE * rows / size
