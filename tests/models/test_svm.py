import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import hinge_loss
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from lrviz.models.features import Lift, Plain
from lrviz.models.svm import Svm
from lrviz.scene.sources import builtin
from lrviz.training.setup import Descent, Setup
from tests.cases import trained


@pytest.mark.parametrize(
    ("source", "features", "l2"),
    [
        ("blobs", Plain(), 0.01),
        ("galaxies", Plain(), 0.1),
        ("rings", Lift(), 0.05),
        ("three-classes", Plain(), 0.01),
    ],
)
def test_descent_reaches_libsvms_optimum(source, features, l2):
    points = builtin(source).points
    run = trained(points, Setup(Svm(l2), features, Descent(standardize=True)), 20_000)
    F, function = scale(features.apply(points.x).T), run.now.function
    for k, (f, (*w, _)) in enumerate(
        zip(function.outputs(points.x), function.theta.reshape(-1, F.shape[1] + 1), strict=True)
    ):
        s = 2 * (points.labels == k) - 1
        oracle = SVC(C=1 / (l2 * len(F)), kernel="linear", tol=1e-9).fit(F, s)
        least = hinge_loss(s, oracle.decision_function(F)) + l2 / 2 * np.square(oracle.coef_).sum()
        assert hinge_loss(s, f) + l2 / 2 * np.square(w).sum() == approx(least, abs=3e-5)
        assert f == approx(oracle.decision_function(F), abs=0.05)
        assert len({*np.flatnonzero(s * f <= Svm.margin)} ^ {*oracle.support_}) <= 0.02 * len(F)


def test_the_lift_is_the_quadratic_kernel():
    points = builtin("rings").points
    oracle = SVC(C=1 / (0.01 * 140), kernel="poly", degree=2, gamma=1).fit(points.x.T, points.labels == 0)
    run = trained(points, Setup(Svm(), Lift(), Descent(standardize=False)), 30_000)
    assert run.now.function.outputs(points.x)[0] == approx(oracle.decision_function(points.x.T), abs=0.05)


def test_it_gives_scores_and_needs_a_penalty(fit, command):
    result = fit("blobs", "--model svm --steps 300 --at 1 2")
    assert result["at"][0].keys() == {"point", "class", "score", "band"}
    assert result["at"][0]["score"] == approx(np.dot(result["weights"], (1, 2)) + result["bias"])
    assert command("fit", "blobs", "--model", "svm", "--l2", 0)[0] == 1
    assert command("fit", "blobs", "--model", "svm", "--optimizer", "newton")[0] == 1
