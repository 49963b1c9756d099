import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import ElasticNet, LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, scale

import lrviz
from tests.cases import BASE, noisy, overlapping


@pytest.mark.parametrize(
    ("l1", "weights", "bias"),
    [
        (0.05, [0.43533264, 0.20251506], -1.8577265),
        (0.15, [0.20246972, 0.09362025], -0.8643019),
        (0.3, [0, 0], 0),
    ],
)
def test_the_worked_example(fit, table, l1, weights, bias):
    report = fit(table(BASE), f"--l1 {l1} --no-standardize")
    assert (report["status"], report["bias"]) == ("converged", approx(bias, abs=1e-5))
    assert report["weights"] == (approx(weights, abs=1e-5) if any(weights) else [0, 0])


@pytest.mark.parametrize(("classes", "l1", "l2"), [(2, 0.02, 0), (2, 0.01, 0.05), (3, 0.02, 0.01)])
def test_it_drops_the_same_polynomial_features_as_scikit_learn(classes, l1, l2):
    points = overlapping(classes)
    X, y = points.x.T, points.labels
    F = scale(PolynomialFeatures(3, include_bias=False).fit_transform(scale(X)))
    oracle = LogisticRegression(
        C=1 / ((l1 + l2) * len(X)),
        l1_ratio=l1 / (l1 + l2),
        solver="saga",
        tol=1e-11,
        max_iter=100_000,
        random_state=0,
    ).fit(F, y)
    report = lrviz.fit(X, y, features="polynomial", degree=3, l1=l1, l2=l2)
    zero = oracle.coef_ == 0
    assert (report.status, np.equal(report.weights, 0).ravel().tolist()) == (
        "converged",
        zero.ravel().tolist(),
    )
    assert report.probabilities(X)[:, :: -1 if classes == 2 else 1] == approx(
        oracle.predict_proba(F), abs=1e-5
    )
    assert report.notes == [f"The L1 penalty holds {zero.sum()} of {zero.size} weights at exactly 0."]


@pytest.mark.parametrize(("l1", "l2"), [(0.15, 0), (0.05, 0.2)])
def test_linear_regression_becomes_the_lasso(l1, l2):
    X, y = noisy()
    oracle = ElasticNet(alpha=l1 + l2, l1_ratio=l1 / (l1 + l2), tol=1e-12).fit(X, y)
    report = lrviz.fit(X, y, "linear", l1=l1, l2=l2, standardize=False, sum=True)
    assert [*report.weights, report.bias] == approx([*oracle.coef_, oracle.intercept_], abs=1e-6)


def test_separable_classes_have_a_best_line_with_it(fit):
    assert fit("blobs", "--noise 0.1 --l1 0.01")["status"] == "converged"


@pytest.mark.parametrize(
    "flags", [*(f"--optimizer {name}" for name in ("sgd", "momentum", "adam", "newton")), "--model svm"]
)
def test_what_cannot_reach_zero_is_refused(command, flags):
    status, _, error = command("fit", "blobs", "--l1", "0.1", *flags.split())
    assert status != 0
    assert "L1 penalty needs plain gradient descent" in error or "--model logistic or linear" in error
