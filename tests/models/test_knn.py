import numpy as np
import pytest
from pytest import approx
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lrviz
from tests.cases import BASE, overlapping


@pytest.mark.parametrize(("flag", "share"), [("--neighbours 1", 1), ("--neighbors 3", 2 / 3), ("", 0.6)])
def test_the_worked_example(fit, table, flag, share):
    report = fit(table(BASE), f"--model knn {flag} --no-standardize --at 3.2 2.1")
    assert (report["status"], report["weights"]) == ("closed-form", None)
    assert report["at"][0]["probabilities"]["1"] == approx(share)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("classes", "count", "k"), [(2, 60, 1), (3, 900, 4), (2, 9000, 5), (4, 3000, 101)])
def test_agreement_with_scikit_learn_near_and_far(classes, count, k, standardize):
    points = overlapping(classes, count)
    X = points.x.T * (1, 30)
    random = np.random.default_rng(0)
    places = random.normal(size=(3000, 2)) * (1, 30) * random.choice([1, 3, 100], (3000, 1))
    oracle = make_pipeline(StandardScaler(with_std=standardize), KNeighborsClassifier(k)).fit(
        X, points.labels
    )
    report = lrviz.fit(X, points.labels, "knn", neighbors=k, standardize=standardize, classes=range(classes))
    assert report.probabilities(places) == approx(oracle.predict_proba(places))
    assert report.accuracy == approx(oracle.score(X, points.labels))


@pytest.mark.parametrize("k", [1, 2, 7, 40])
def test_of_equally_near_points_the_earlier_wins_in_any_units(k):
    random = np.random.default_rng(k)
    X = random.integers(0, 12, (1500, 2))
    y = random.integers(0, 2, 1500)
    places = random.integers(-2, 28, (400, 2)) / 2
    order = np.argsort(np.square(places[:, None] - X).sum(axis=2), axis=1, kind="stable")
    report = lrviz.fit(0.1 * X + 7, y, "knn", neighbours=k, standardize=False)
    assert report.probabilities(0.1 * places + 7)[:, 0] == approx(y[order[:, :k]].mean(axis=1))


def test_more_neighbours_than_points(fit, table):
    report = fit(table(BASE[1:]), "--model knn --neighbours 50 --at 0 0")
    assert report["at"][0]["probabilities"]["1"] == approx(4 / 7)
    assert "all 7 points vote" in report["notes"][0]


@pytest.mark.parametrize(
    ("flags", "cause"), [("--count 20001", "limit of 20,000"), ("--neighbours 0", "at least 1")]
)
def test_its_limits(command, flags, cause):
    status, _, error = command("fit", "blobs", "--model", "knn", *flags.split())
    assert (status, cause in error) == (1, True)
