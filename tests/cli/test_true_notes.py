"""A status is true, and a note states a cause only when that is the cause."""

import re

import numpy as np
import pytest
from pytest import approx
from sklearn.mixture import GaussianMixture
from sklearn.svm import SVC

import lrviz
from lrviz.families import FAMILIES
from tests.cases import BASE, noisy
from tests.cli.test_hard_cases import says

X, Y = noisy()
LEAST = 0.38058
FAR_Y = np.append(Y, True)


def with_point(x1, x2=0):
    return np.vstack([X, [x1, x2]])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"optimizer": "adam"},
        {"optimizer": "momentum"},
        {"model": "linear"},
        {"loss": "square"},
        {"model": "maxent"},
    ],
)
def test_tiny_raw_features_are_not_converged(options):
    report = lrviz.fit(X * 1e-9, Y, standardize=False, steps=4000, **options)
    assert report.status in ("stuck", "step-limit")
    assert "Standardise" in report.notes[0]
    assert not says(report, "No line")


def test_tiny_raw_features_are_stuck_and_the_svm_is_offered_the_switch_too():
    assert lrviz.fit(X * 1e-9, Y, standardize=False).status == "stuck"
    report = lrviz.fit(X * 1e-9, Y, "svm", standardize=False, steps=3000)
    assert ("Standardise" in report.notes[0], says(report, "No line")) == (True, False)


@pytest.mark.parametrize("scale", [1e-9, 1e-4, 1e12])
def test_newton_converges_in_any_raw_units(scale):
    report = lrviz.fit(X * scale, Y, standardize=False, optimizer="newton", steps=100)
    assert (report.status, report.loss, report.notes) == ("converged", approx(LEAST, abs=1e-5), [])


@pytest.mark.parametrize("options", [{}, {"standardize": False}, {"start": "zero"}])
@pytest.mark.parametrize("far", [9999, 999_999, 1e7, 1e8])
def test_newton_converges_past_a_far_point(far, options):
    report = lrviz.fit(with_point(far), FAR_Y, optimizer="newton", steps=30, **options)
    assert (report.status, report.loss, report.notes) == ("converged", approx(0.378684, abs=1e-6), [])


@pytest.mark.parametrize(
    ("far", "options"),
    [
        (9999, {}),
        (9999, {"standardize": False}),
        (1e12, {"optimizer": "newton"}),
        (1e30, {"optimizer": "newton"}),
    ],
)
def test_where_descent_stalls_the_far_point_is_named(far, options):
    report = lrviz.fit(with_point(far), FAR_Y, steps=3000, **options)
    assert report.status in ("stuck", "step-limit")
    [note] = report.notes
    assert f"the point at ({far:g}, 0) lies far" in note


@pytest.mark.parametrize("far", [9_999_999, 999_999_999, 1e10])
@pytest.mark.parametrize(("sign", "label"), [(1, True), (1, False), (-1, True), (-1, False)])
@pytest.mark.parametrize("model", ["logistic", "linear"])
def test_a_point_far_out_in_both_columns_is_named_unless_the_minimum_is_reached(model, sign, label, far):
    """The minimum hardly moves as the point goes further out, so a nearer point gives it."""
    options = {"model": model, "optimizer": "newton", "steps": 60}
    near, report = (
        lrviz.fit(with_point(at, sign * at), np.append(Y, label), **options) for at in (99_999, far)
    )
    assert near.status == "converged"
    if report.status == "converged":
        assert report.loss == approx(near.loss, abs=1e-4)
    else:
        assert says(report, "lies far from the rest")


@pytest.mark.parametrize("model", ["gaussian", "linear", "logistic"])
def test_a_far_point_that_spoils_a_fit_is_not_blamed_on_lines(model):
    options = {} if model == "gaussian" else {"optimizer": "newton"}
    report = lrviz.fit(np.append(X[:, 0], -9999), FAR_Y, model, **options)
    assert report.notes == [
        "This fit does hardly better than guessing, and the point at (-9999, 0) lies far from the rest."
    ]


@pytest.mark.parametrize("start", [(-2000, 1000, 0), (2e6, -1e6, 0)])
def test_a_saturated_start_is_stuck(start):
    report = lrviz.fit(X, Y, loss="square", start=start)
    assert (report.status, report.steps) == ("stuck", 0)
    assert len(report.notes) == 1
    assert "the sigmoid is flat" in report.notes[0]


def test_square_error_and_a_penalised_cascade_still_converge():
    assert lrviz.fit(X, Y, loss="square").status == "converged"
    report = lrviz.fit(X, Y, "cascade", hidden=2, l2=0.01, optimizer="momentum")
    assert (report.status, report.notes) == ("converged", [])


@pytest.mark.parametrize("l2", [0, 0.001])
def test_a_cascade_of_zeros_is_on_a_saddle(fit, l2):
    report = fit("blobs", f"--model cascade --activation tanh --start zero --l2 {l2}")
    assert (report["status"], report["steps"], says(report, "another start")) == ("stuck", 0, True)


def test_a_cascade_on_classes_that_overlap_is_not_called_stuck():
    report = lrviz.fit(X, Y, "cascade", hidden=1, steps=3000)
    assert (report.accuracy < 0.85, report.notes) == (True, [])


@pytest.mark.parametrize("model", ["logistic", "linear", "gaussian", "svm"])
def test_a_weak_real_effect_is_not_no_help(model):
    report = lrviz.fit([1] * 74 + [0] * 115, [1] * 30 + [0] * 44 + [1] * 29 + [0] * 86, model, steps=3000)
    assert report.notes == []
    if model == "logistic":
        assert np.exp(report.weights[0]) == approx(2.02, abs=0.005)


@pytest.mark.parametrize("name", ["xor", "rings"])
@pytest.mark.parametrize("model", ["logistic", "linear", "gaussian", "svm", "logistic --l2 10"])
def test_where_no_line_helps_it_is_said(fit, name, model):
    assert says(fit(name, f"--model {model} --steps 3000"), "No line helps")


@pytest.mark.parametrize("l2", [10, 0.9])
def test_a_penalty_is_blamed_where_a_line_would_help(l2):
    report = lrviz.fit(X * 0.15, Y, l2=l2, standardize=False)
    assert report.notes == ["The penalty is so strong that the weights stay near zero."]


@pytest.mark.parametrize("l2", [1, 10, 1000])
def test_the_svm_learns_its_bias_under_any_penalty(l2):
    _, rare = noisy(2.5)
    report = lrviz.fit(X, rare, "svm", l2=l2, standardize=False, steps=8000)
    oracle = SVC(kernel="linear", C=1 / (l2 * len(X)), tol=1e-9).fit(X, rare)
    assert report.bias == approx(oracle.intercept_[0], abs=0.02)
    assert report.weights == approx(oracle.coef_[0], abs=0.003)


@pytest.mark.parametrize("covariance", ["shared", "per-class", "diagonal"])
def test_far_clusters_are_not_lines(covariance):
    points = X + np.repeat([[0, 0], [5000, 0]], 100, axis=0)
    labels = ["a"] * 2 + [None] * 196 + ["b"] * 2
    report = lrviz.fit(points, labels, "gaussian", covariance=covariance, em=True)
    kind = {"shared": "tied", "per-class": "full", "diagonal": "diag"}[covariance]
    oracle = GaussianMixture(2, covariance_type=kind, reg_covar=0, random_state=0).fit(points)
    assert (report.likelihood, says(report, "ridge")) == (approx(oracle.score(points), abs=1e-3), False)


def test_a_class_that_a_far_point_dwarfs_is_not_said_to_lie_on_a_line():
    report = lrviz.fit(with_point(1e9), FAR_Y, "gaussian", covariance="diagonal")
    assert (says(report, "“False” is too narrow"), says(report, "on a line")) == (True, False)


@pytest.mark.parametrize("switch", ["--standardize", "--no-standardize"])
@pytest.mark.parametrize("shift", [0, 0.1, 7])
def test_a_point_exactly_on_the_boundary(fit, table, switch, shift):
    path = table([(a + shift, b, y) for a, b, y in [(0, 0, 0), (2, 0, 1), (0, 2, 0), (1, 1, 1), (3, 2, 1)]])
    report = fit(path, f"--test {path} --start 1 1 {-2 - shift} --steps 0 --at {1 + shift} 1 {switch}")
    assert (report["test"]["auc"], report["at"][0]["class"]) == (approx(5 / 6), "1")
    assert (report["confusion"], report["status"]) == ([[3, 0], [1, 1]], "step-limit")


def test_a_test_set_without_the_rare_class_or_without_any():
    labels = ["common"] * 8 + ["rare"] * 2
    assert says(lrviz.fit(X[:10], labels, test_share=0.2, steps=5), "The test set has no point of “rare”")
    assert says(lrviz.fit(X[:10], labels, test_share=0.05, steps=5), "The test set is empty")
    assert not says(lrviz.fit(X[:10], labels, test_share=0.3, steps=5), "test set")


@pytest.mark.parametrize("mark", ["?", "NA"])
def test_a_mark_in_the_class_column(fit, table, mark):
    path = table([*BASE, (3, 3, mark)])
    report = fit(path, "--steps 5")
    assert (len(report["classes"]), says(report, f"“{mark}” is a class"), says(report, "unlabelled")) == (
        3,
        True,
        True,
    )
    report = fit(path, f"--unlabelled {mark}")
    assert (report["classes"], report["unlabelled"]) == (["1", "0"], 1)
    assert report["weights"] == approx([0.57927739, 0.27085582], abs=1e-6)


def test_polynomial_weights_come_with_their_units(fit, table):
    report = fit(table(BASE), "--features polynomial --steps 50 --at 2.5 4")
    u1, u2 = (np.array([2.5, 4]) - report["basis"]["centre"]) / report["basis"]["spread"]
    z = np.dot(report["weights"], [u1, u2, u1 * u1, u1 * u2, u2 * u2]) + report["bias"]
    assert report["at"][0]["probabilities"]["1"] == approx(1 / (1 + np.exp(-z)))
    assert fit(table(BASE), "--steps 1")["basis"] is None


def test_a_start_past_the_limit_is_not_blamed_on_the_rate():
    report = lrviz.fit(X, Y, start=(-1e9, 0, 0))
    assert (report.status, says(report, "started from are too large")) == ("diverged", True)


def test_handles_are_not_blamed_for_a_small_rate(fit):
    flags = "--features distance --anchors 0 0 9 9 --rate 1e-6 --steps 150"
    assert fit("blobs", flags)["notes"] == []


def years():
    rng = np.random.default_rng(3)
    year = rng.integers(1990, 2021, 200).astype(float)
    return np.c_[year, year**2], rng.random(200) < 1 / (1 + np.exp(((year - 2005) / 8) ** 2 - 1))


def test_descent_along_nearly_equal_columns_is_called_slow():
    slow, newton = lrviz.fit(*years(), steps=2000), lrviz.fit(*years(), optimizer="newton")
    assert slow["loss"] > newton["loss"] + 0.01
    assert says(slow, "try Newton's method") and not newton["notes"]


def test_the_printed_formula_can_be_worked_by_hand_where_its_terms_cancel():
    report = lrviz.fit(*years(), optimizer="newton")
    text = "".join(piece.text for piece in FAMILIES["logistic"].formula(report._function, ["1", "0"]))
    w1, w2, b = map(float, re.findall(r"-?[\d.]{3,}", text.replace("− ", "-").replace("−", "-")))
    assert 1 / (1 + np.exp(-(2005 * w1 + 2005**2 * w2 + b))) == approx(
        report.probabilities([(2005, 2005**2)])[0, 0], abs=0.002
    )


def test_an_outcome_by_name_comes_before_the_last_column(fit, tmp_path):
    rows = [f"{n % 2},{300 + 17 * n},{2 + n / 17:.2f},{1 + n % 4}" for n in range(24)]
    (tmp_path / "a.csv").write_text("\n".join(["admit,gre,gpa,rank", *rows]))
    report = fit(tmp_path / "a.csv", "--steps 0")
    assert report["columns"] == {"x": "gre", "y": "gpa", "label": "admit"} and says(report, "“rank”")


def test_serial_numbers_of_mixed_lengths_without_a_header_are_no_axis(fit, tmp_path):
    rows = [f"{842302 * 100 ** (n % 2) + 37 * n},{'MB'[n % 3 > 0]},{n}.5,{n * n}.25" for n in range(12)]
    (tmp_path / "a.data").write_text("\n".join(rows))
    assert fit(tmp_path / "a.data", "--steps 0")["columns"]["x"] == "column 3"
