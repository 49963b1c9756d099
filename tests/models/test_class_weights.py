import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression, Perceptron, Ridge
from sklearn.metrics import log_loss
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_sample_weight

import lrviz
from tests.cases import BASE, noisy, overlapping

RARE = [*BASE, (1, 2, 0), (2, 1, 0), (1, 4, 0), (3, 3, 0)]


def test_the_worked_example(fit, table):
    plain, balanced = (fit(table(RARE), flags) for flags in ("", "--class-weight balanced"))
    assert [*plain["weights"], plain["bias"]] == approx([0.97723387, 0.15178622, -3.8346648], abs=1e-5)
    assert [*balanced["weights"], balanced["bias"]] == approx([0.98477821, 0.16944461, -3.2013680], abs=1e-5)
    assert np.sum(balanced["confusion"], axis=1).tolist() == [4, 8]
    X, y = np.array(RARE)[:, :2], np.array(RARE)[:, 2]
    assert lrviz.fit(X, y, class_weight={1: 2}).weights == approx(balanced["weights"])
    assert fit(table(RARE), "--class-weight 6 3")["weights"] == approx(balanced["weights"])


@pytest.mark.parametrize("optimizer", ["gd", "newton"])
@pytest.mark.parametrize(("classes", "weights"), [(2, "balanced"), (3, "balanced"), (3, (1, 5, 0.2))])
def test_logistic_regression_agrees_with_scikit_learn(classes, weights, optimizer):
    points = overlapping(classes)
    X, y = points.x.T, points.labels
    c = compute_sample_weight(weights if weights == "balanced" else dict(enumerate(weights)), y)
    oracle = LogisticRegression(C=1 / (0.05 * c.sum()), solver="newton-cg", tol=1e-11).fit(X, y, c)
    options = {"class_weight": weights, "l2": 0.05, "standardize": False, "optimizer": optimizer}
    report = lrviz.fit(X, y, classes=range(classes), **options)
    assert report.probabilities(X) == approx(oracle.predict_proba(X), abs=1e-6)
    assert report.loss == approx(log_loss(y, oracle.predict_proba(X), sample_weight=c))
    assert (report.status, report.accuracy) == ("converged", oracle.score(X, y))


def test_the_other_lines_agree_with_scikit_learn():
    X, y = noisy(cut=3)
    options = {"class_weight": "balanced", "standardize": False}
    line = Ridge(0).fit(X, y, compute_sample_weight("balanced", y))
    assert lrviz.fit(X, y, "linear", **options).weights == approx(line.coef_, abs=1e-6)
    svm = SVC(kernel="linear", C=1 / (0.1 * len(X)), class_weight="balanced", tol=1e-9).fit(X, y)
    assert lrviz.fit(X, y, "svm", l2=0.1, steps=20_000, **options).weights == approx(svm.coef_[0], abs=0.01)
    y = X @ [2, -1] > 2
    perceptron = Perceptron(class_weight="balanced", shuffle=False, tol=None, max_iter=3000).fit(X, y)
    assert lrviz.fit(X, y, "perceptron", **options).weights == approx(perceptron.coef_[0])


@pytest.mark.parametrize("model", ["cascade", "maxent"])
def test_a_weight_of_three_is_each_point_three_times(model):
    X, y = noisy(cut=3)
    copies = np.where(y, 3, 1)
    start = np.random.default_rng(0).normal(size=17 if model == "cascade" else 3)
    options = {"standardize": False, "start": start, "steps": 30, "rate": 0.5}
    written_out = lrviz.fit(X.repeat(copies, axis=0), y.repeat(copies), model, **options)
    weighted = lrviz.fit(X, y, model, class_weight=[3, 1], **options)
    assert (weighted.loss, weighted.probabilities(X)) == (
        approx(written_out.loss),
        approx(written_out.probabilities(X)),
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("1 2 3", "takes 2 numbers, not 3"),
        ("0 1", "more than 0"),
        ("heavy", "not a number or balanced"),
        ("balanced 2", "or the one word"),
        ("balanced --model gaussian", "--class-weight goes with"),
        ("balanced --model crf", "--class-weight goes with"),
    ],
)
def test_what_makes_no_sense_is_refused(command, flags, cause):
    status, _, error = command("fit", "blobs", "--class-weight", *flags.split())
    assert (status != 0, cause in error) == (True, True)
