"""Every family goes the whole way. So does a toy, of which the app knows nothing but this file."""

from typing import ClassVar

import numpy as np
import pytest

from lrviz.families import FAMILIES, register
from lrviz.families.base import Family
from lrviz.models.base import SingleLayer
from lrviz.models.losses import Loss, tally_of
from tests.gui.whole_way import go_the_whole_way


def predict(w, b, X):
    return X @ w + b


def loss(w, b, X, y):
    return np.sum(np.maximum(0, 1 - (2 * y - 1) * predict(w, b, X)) ** 2) / len(X)


def gradient(w, b, X, y):
    s = 2 * y - 1
    error = -2 * s * np.maximum(0, 1 - s * predict(w, b, X))
    return X.T @ error / len(X), error.mean(axis=0)


def each(z, t):
    return np.square(np.maximum(0, 1 - (2 * t - 1) * z)).sum(axis=0)


def total(z, t):
    s = 2 * t - 1
    return tally_of(each(z, t), z, t), -2 * s * np.maximum(0, 1 - s * z)


SQUARED_HINGE = Loss("Squared hinge", total, each, lambda shares: sum(4 * p * (1 - p) for p in shares))


class Toy(SingleLayer, frozen=True, tag="toy"):
    gives_probabilities: ClassVar[bool] = False

    @property
    def criterion(self):
        return SQUARED_HINGE

    def safe_rate(self, curvature, shape):
        return 1 / (2 * curvature + self.l2)


class ToyFamily(Family):
    model = Toy()


@pytest.mark.parametrize("name", [*FAMILIES])
@pytest.mark.sweep
def test_a_built_in_family(name, start, command, tmp_path, capsys):
    go_the_whole_way(name, start, command, tmp_path, capsys)


def test_a_toy_family(start, command, tmp_path, capsys, request):
    register(ToyFamily())
    request.addfinalizer(lambda: FAMILIES.pop("toy"))
    go_the_whole_way("toy", start, command, tmp_path, capsys)
