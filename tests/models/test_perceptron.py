import json

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Perceptron

import lrviz
from tests.cases import BASE, SEPARABLE, noisy

THREE = [(3, 3, 1), (4, 3, 1), (1, 1, 0)]
RAW = "--model perceptron --no-standardize"


def test_the_worked_example_step_by_step(fit, table):
    theta = np.zeros(3)
    for steps, point in enumerate([1, 3, 3, 3, 1, 3, 3], 1):
        x1, x2, label = THREE[point - 1]
        theta += (2 * label - 1) * np.array([x1, x2, 1])
        report = fit(table(THREE), f"{RAW} --steps {steps}")
        assert [*report["weights"], report["bias"]] == theta.tolist()
    report = fit(table(THREE), RAW + " --at 2 2")
    assert (report["status"], report["steps"], report["weights"], report["bias"]) == (
        "converged",
        7,
        [1, 1],
        -3,
    )
    assert report["at"] == [{"point": [2, 2], "class": "1", "score": 1, "band": None}]


@pytest.mark.parametrize("rate", [1, 0.25])
def test_it_ends_where_scikit_learn_does(rate):
    X = noisy()[0]
    y = X @ [2, -1] > 0.3
    oracle = Perceptron(eta0=rate, shuffle=False, tol=None, max_iter=2000).fit(X, y)
    report = lrviz.fit(X, y, "perceptron", rate=rate, standardize=False)
    assert (report.status, report.accuracy) == ("converged", 1)
    assert [*report.weights, report.bias] == approx([*oracle.coef_[0], *oracle.intercept_])


def test_it_passes_through_scikit_learns_weights_where_it_cannot_settle():
    X, y = noisy()
    oracle = Perceptron(shuffle=False, tol=None, max_iter=2).fit(X, y)
    passed = [
        lrviz.fit(X, y, "perceptron", standardize=False, steps=steps).weights for steps in range(60, 120)
    ]
    assert approx(oracle.coef_[0].tolist()) in passed


@pytest.mark.parametrize("rows", [BASE, [(0, 0, 1), (1, 1, 1), (0, 1, 0), (1, 0, 0)], [(0, 0, 0), (0, 0, 1)]])
def test_it_never_settles_without_a_separating_line(fit, table, rows):
    report = fit(table(rows), RAW + " --steps 300")
    assert (report["status"], "never settles" in report["notes"][0]) == ("step-limit", True)


def test_a_narrow_gap_is_not_called_hopeless(fit, table):
    report = fit(table([*SEPARABLE, (0.99, 0.5, 0), (1, 0.5, 1)]), RAW + " --steps 100")
    assert (report["status"], report["notes"]) == ("step-limit", [])


def test_a_saved_run_goes_on_in_its_turn(fit, table, tmp_path):
    fit(table(BASE), f"{RAW} --steps 3 --save {tmp_path / 'a.lrviz'}")
    assert (
        fit(tmp_path / "a.lrviz", "--steps 9")["weights"] == fit(table(BASE), f"{RAW} --steps 12")["weights"]
    )
    assert json.loads((tmp_path / "a.lrviz").read_bytes())["format"] == 2


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("iris", "two classes, not 3"),
        ("blobs --l2 1", "--l2 goes with"),
        ("blobs --optimizer adam", "rule of its own"),
    ],
)
def test_what_it_cannot_do_is_refused(command, flags, cause):
    status, _, error = command("fit", *flags.split(), "--model", "perceptron")
    assert (status != 0, cause in error) == (True, True)
