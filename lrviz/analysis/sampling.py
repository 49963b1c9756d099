"""New points from a generative model, and the true model behind a generated set."""

from functools import lru_cache

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.generators import Generator
from lrviz.limits import MAX_NUMBER
from lrviz.models.features import Plain
from lrviz.models.generative import Generative
from lrviz.training.function import Encoding, Function
from lrviz.training.scaling import Scaler
from lrviz.training.setup import YARDSTICK

GHOSTS = 60


def ghosts(function: Function, seed: int) -> tuple[Floats, Ints]:
    """First a class, by the priors or from the class before; then a place by that class's density."""
    model = function.alone.model
    theta = function.alone.theta
    scaler = function.encoding.scaler
    assert isinstance(model, Generative)
    rng = np.random.default_rng(seed)
    lots = rng.random(GHOSTS)
    rows = model.priors(theta).cumsum()[:-1].searchsorted(lots)
    if function.model.chained:
        onward = np.exp(function.transitions).cumsum(axis=1)[:, :-1]
        for at in range(1, GHOSTS):
            rows[at] = onward[rows[at - 1]].searchsorted(lots[at])
    x = model.sample(theta, rows, rng) * scaler.spread[:, None] + scaler.centre[:, None]
    return x.clip(-MAX_NUMBER, MAX_NUMBER), np.array(function.encoding.classes)[rows]


@lru_cache(maxsize=1)
def bayes_function(generator: Generator, noise: float) -> Function:
    """The best function there is, for a generator that adds Gaussian noise to one place a class."""
    count = len(generator.classes)
    stretch = np.array(generator.stretch, float)
    sigma = max(noise, 1e-3) ** 2 * stretch @ stretch.T
    means = generator.shape(count)[0]
    w = np.linalg.solve(sigma, means)
    rows = np.column_stack([w.T, -(w * means).sum(axis=0) / 2])
    units = Scaler.identity(2)
    encoding = Encoding(Plain(), units, units, tuple(range(count)))
    return Function(YARDSTICK, encoding, rows[0] - rows[1] if count == 2 else rows.ravel())
