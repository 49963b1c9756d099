"""Every family goes the whole way. So does a toy, of which the app knows nothing but this file."""

from typing import ClassVar

import numpy as np
import pytest

from lrviz.families import FAMILIES, register
from lrviz.families.base import Family
from lrviz.files.scenes import decoded, encoded
from lrviz.gui.panels.inputs import Field
from lrviz.models.base import SingleLayer
from lrviz.models.losses import Loss, tally_of
from tests.cases import overlapping
from tests.gui.whole_way import go_the_whole_way, see_everything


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


@pytest.mark.parametrize(
    ("name", "classes", "count", "predictors"),
    [
        *((name, 10, 700, 2) for name in FAMILIES if name != "perceptron"),  # which takes two classes
        *((name, 2, 6000, 1) for name in FAMILIES),
    ],
)
@pytest.mark.sweep
def test_every_view_takes_sets_of_other_shapes(name, classes, count, predictors, start, table):
    points = overlapping(classes, count)
    rows = zip(*points.x[:predictors], (points.classes[k] for k in points.labels), strict=True)
    app = start(table(rows, "a," * (predictors - 1) + "b,class"), "--label class")
    app.model(name)
    app.key("Right", "Right")
    assert (app.frame.family.name, len(app.frame.points.present)) == (name, classes)
    see_everything(app)


@pytest.mark.parametrize("name", FAMILIES)
def test_every_field_can_be_emptied(name, start):
    """It takes a value that a scene can hold, or the old one comes back."""
    app = start("blobs", "--count 20")
    app.model(name)
    for field in app.settings(Field):
        app.fill_unseen(field, "")
        scene = app.player.workspace.scene
        assert decoded(encoded(scene), "it").setup.model == scene.setup.model
