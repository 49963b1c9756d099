"""Small inputs that break programs of this kind."""

import json
import math

import numpy as np
import pytest
from pytest import approx

from tests.cases import BASE, EVERY_MODEL, SEPARABLE

UNIT_FREE = [flags for flags in EVERY_MODEL if "distance" not in flags and "lift" not in flags]
ON_A_LINE = [(0, 0, 0), (1, 1, 0), (2, 2, 0), (3, 0, 1), (4, 2, 1), (5, 0, 1)]
AWKWARD = {
    "separable": SEPARABLE,
    "on a line": ON_A_LINE,
    "one point a class": [(0, 0, 0), (1, 1, 1), (5, 2, 2)],
    "constant": [(x, 7, y) for x, _, y in BASE],
    "twice": [(x, x, y) for x, _, y in BASE],
    "stacked": [(1, 1, 1)] * 3 + [(1, 1, 0)],
    "huge": [(a * 1e49, b * -1e49, y) for a, b, y in BASE],
    "tiny": [(a * 1e-300, b * 1e-80, y) for a, b, y in BASE],
    "offset": [(a + 1e15, b, y) for a, b, y in BASE],
}


def parameters(report):
    return [*report["weights"], report["bias"]]


def chances(report):
    return [answer["probabilities"]["1"] for answer in report["at"]]


def says(report, words):
    return any(words in note for note in report["notes"])


def test_the_optimum(fit, table):
    report = fit(table(BASE))
    assert parameters(report) == approx([0.57927739, 0.27085582, -2.4712973], abs=1e-6)
    assert (report["loss"], report["accuracy"]) == (approx(0.59541818, abs=1e-8), 0.75)
    assert (report["status"], report["classes"], report["notes"]) == ("converged", ["1", "0"], [])


@pytest.mark.parametrize(
    ("switches", "expected", "wording"),
    [
        ("--no-standardize --sum", [1.6, 1.6, 0], "summed loss, with raw"),
        ("--no-standardize", [0.2, 0.2, 0], "mean loss, with raw"),
        ("", [0.133333, 0.103226, -0.683871], "mean loss, with standardised"),
    ],
)
def test_no_scaling_is_hidden(fit, command, table, switches, expected, wording):
    flags = f"--start 0 0 0 --rate 0.8 --steps 1 {switches}"
    assert parameters(fit(table(BASE), flags)) == approx(expected, abs=1e-6)
    assert wording in command("fit", table(BASE), *flags.split())[1]


@pytest.mark.parametrize("switch", ["--standardize", "--no-standardize", "--sum"])
def test_a_saturated_sigmoid(fit, table, switch):
    assert fit(table(BASE), f"--start 2000 2000 0 --steps 0 {switch}")["loss"] == approx(4750, abs=1e-9)


def test_separable_classes(fit, table):
    report = fit(table(SEPARABLE))
    assert report["status"] == "separable"
    assert report["loss"] < 0.001
    assert says(report, "L2 penalty")
    assert fit(table(SEPARABLE), "--l2 0.01")["status"] == "converged"
    assert fit(table(SEPARABLE), "--start 900 0 -900")["status"] == "separable"


def test_nearly_separable_classes(fit, table):
    report = fit(table([*SEPARABLE, (1, 0.5, 0), (1, 0.5, 1)]), "--steps 20000")
    assert (report["status"], report["loss"]) == ("step-limit", approx(0.231049, abs=1e-4))
    assert says(report, "still growing")


@pytest.mark.parametrize("flags", UNIT_FREE)
def test_no_fit_depends_on_units_or_offset(fit, table, flags):
    flags += " --steps 200"
    expected = chances(fit(table(BASE), f"{flags} --at 3 5"))
    shifted = table([(a + 1.7e9, b, y) for a, b, y in BASE])
    assert chances(fit(shifted, f"{flags} --at 1700000003 5")) == approx(expected, abs=1e-6)
    scaled = table([(a * 1e6, b * 1e-3, y) for a, b, y in BASE])
    assert chances(fit(scaled, f"{flags} --at 3e6 0.005")) == approx(expected, abs=1e-6)


def test_a_huge_offset_keeps_the_weights(fit, table):
    report = fit(table([(a + 1.7e9, b, y) for a, b, y in BASE]))
    assert report["weights"] == approx([0.57927739, 0.27085582], abs=1e-6)


def test_mixed_units(fit, table):
    path = table([(a * 1e6, b * 1e-3, y) for a, b, y in BASE])
    assert chances(fit(path, "--model gaussian --covariance diagonal --at 3e6 0.005")) == approx([0.79139147])


def test_a_class_on_a_line(fit, table):
    shared = fit(table(ON_A_LINE), "--model gaussian")
    assert (parameters(shared), shared["notes"]) == (approx([6, -3, -12.5]), [])
    own = fit(table(ON_A_LINE), "--model gaussian --covariance per-class")
    assert (own["accuracy"], own["weights"]) == (1, None)
    assert says(own, "“0” lies on a line")


def test_a_constant_column(fit, table):
    report = fit(table(AWKWARD["constant"]))
    assert parameters(report) == approx([0.75630761, 0, -2.2689228], abs=1e-6)
    assert report["weights"][1] == 0
    assert says(report, "x2 is the same for every point")


@pytest.mark.parametrize("flags", ["", "--model gaussian", "--model gaussian --covariance per-class"])
def test_the_same_column_twice(fit, table, flags):
    expected = chances(fit(table(AWKWARD["constant"]), f"{flags} --at 1 7 --at 4 7"))
    assert chances(fit(table(AWKWARD["twice"]), f"{flags} --at 1 1 --at 4 4")) == approx(expected, abs=1e-6)


@pytest.mark.parametrize(("rows", "words"), [(0, "no rows"), (1, "second class"), (4, "second class")])
def test_too_few_classes(command, table, rows, words):
    status, out, err = command("fit", table(BASE[:rows]))
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert words in err


@pytest.mark.parametrize("flags", ["", "--no-standardize", "--model cascade", "--features lift"])
def test_divergence_keeps_the_last_state(command, table, flags):
    status, out, err = command("fit", table(BASE), "--rate", 0.3, "--l2", 10, "--json", *flags.split())
    report = json.loads(out, parse_constant=pytest.fail)
    assert (status, report["status"]) == (1, "diverged")
    assert report["steps"] > 5
    assert err.count("\n") == 1
    assert "0.3 is too large" in err


@pytest.mark.parametrize("rate", [50, 100, 300, 1000])
@pytest.mark.parametrize("steps", [300, 5000])
def test_a_rate_that_overshoots_is_named(fit, rate, steps):
    [note] = fit("blobs", f"--rate {rate} --steps {steps}")["notes"]
    assert f"the rate {rate} is too large" in note


def test_a_vertical_boundary(fit, table):
    rows = [(x, y, 1 - x % 2) for x in (1, 2, 3, 4) for y in (-1, 1)]
    assert parameters(fit(table(rows))) == approx([0.90818426, 0, -2.2704607], abs=1e-6)


@pytest.mark.parametrize("flags", ["", "--model gaussian"])
def test_no_boundary_at_all(fit, flags):
    report = fit("xor-corners", flags)
    assert (report["loss"], report["weights"]) == (approx(math.log(2)), approx([0, 0], abs=1e-6))
    assert says(report, "No line helps")


def test_a_stuck_cascade_says_so(fit):
    reports = [
        fit("xor-corners", f"--model cascade --hidden 2 --seed {seed} --steps 4000") for seed in range(10, 18)
    ]
    stuck = [report["accuracy"] < 1 for report in reports]
    assert 0 < sum(stuck) < 5
    assert [says(report, "another start") for report in reports] == stuck


@pytest.mark.parametrize("flags", EVERY_MODEL)
def test_stacked_points(fit, table, flags):
    report = fit(table(AWKWARD["stacked"]), f"{flags} --at 1 1")
    assert chances(report) == approx([0.75], abs=1e-6)
    assert not says(report, "stuck")


def test_labels_that_look_missing_are_classes(fit, table):
    rows = [(a, b, ["NA", "None"][y]) for a, b, y in BASE] + [(9, 9, ""), ("NA", 1, "NA")]
    report = fit(table(rows))
    assert (report["classes"], report["points"], report["skipped"]) == (["None", "NA"], 8, 1)
    assert parameters(report) == approx([0.57927739, 0.27085582, -2.4712973], abs=1e-6)
    assert says(report, "1 row without a usable number was left out")


def test_text_that_looks_like_code_stays_text(fit, table):
    names = ["<b>x</b>", "=1+1", '"""); import os"']
    report = fit(table([(a, b, names[i % 3]) for i, (a, b, _) in enumerate(BASE)]), "--steps 1")
    assert report["classes"] == ['"); import os', "<b>x</b>", "=1+1"]


@pytest.mark.parametrize(
    "flags",
    [
        *EVERY_MODEL,
        "--no-standardize",
        "--features polynomial --degree 8 --no-standardize",
        "--optimizer newton --features polynomial --degree 4",
        "--optimizer newton --no-standardize",
        "--optimizer adam --start wrong",
        "--optimizer sgd --loss square",
        "--model naive-bayes",
        "--model gaussian --covariance per-class --em",
    ],
)
@pytest.mark.parametrize("case", AWKWARD)
def test_every_model_stays_finite_on_every_awkward_set(fit, table, case, flags):
    report = fit(table(AWKWARD[case]), f"{flags} --steps 30 --at 1e50 -1e50 --at 0 0")
    assert report["loss"] >= 0
    assert np.sum(report["confusion"]) == report["points"] == len(AWKWARD[case])
    for answer in report["at"]:
        assert sum(answer["probabilities"].values()) == approx(1)


@pytest.mark.parametrize("flags", ["--model svm", "--model svm --features lift", "--model linear"])
@pytest.mark.parametrize("case", AWKWARD)
def test_models_without_probabilities_stay_finite_too(fit, table, case, flags):
    report = fit(table(AWKWARD[case]), f"{flags} --steps 30 --at 1e50 -1e50")
    assert np.sum(report["confusion"]) == report["points"] == len(AWKWARD[case])
    assert np.isfinite(np.append(report["at"][0]["score"], report["loss"])).all()


@pytest.mark.parametrize("model", ["hmm", "hmm --smoothing 0", "crf", "maxent"])
@pytest.mark.parametrize("case", AWKWARD)
def test_the_relatives_stay_finite_too(fit, table, case, model):
    report = fit(table(AWKWARD[case]), f"--model {model} --steps 30 --at 1e50 -1e50")
    assert np.sum(report["confusion"]) == report["points"] == len(AWKWARD[case])
    assert sum(report["at"][0]["probabilities"].values()) == pytest.approx(1)
