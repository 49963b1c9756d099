"""Standard errors and all that follows from them, against statsmodels."""

import json
import math

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from pytest import approx

import lrviz
from lrviz.scene.sources import builtin
from tests.cases import BASE

X, Y = np.array(BASE, float)[:, :2], np.array(BASE)[:, 2]
SPECTOR = sm.datasets.spector.load_pandas().data
AFFAIRS = sm.datasets.fair.load_pandas().data
# Bliss (1935): beetles killed by carbon disulphide, as log dose, exposed and killed.
BEETLES = [(1.6907, 59, 6), (1.7242, 60, 13), (1.7552, 62, 18), (1.7842, 56, 28)]
BEETLES += [(1.8113, 63, 52), (1.8369, 59, 53), (1.8610, 62, 61), (1.8839, 60, 60)]


def of_builtin(name, first, second):
    points = builtin(name).points
    kept = np.isin(points.labels, [first, second])
    return points.x[: 1 if points.single_feature else 2, kept].T, points.labels[kept] == first


def assert_agrees(report, X, y):
    best = sm.Logit(np.asarray(y, float), sm.add_constant(np.asarray(X, float))).fit(disp=0, tol=1e-10)
    ratios = np.exp(best.conf_int())
    wanted = best.params, best.bse, best.tvalues, best.pvalues, np.exp(best.params), *ratios.T
    for key, values in zip(("estimate", "se", "z", "p", "odds_ratio", "low", "high"), wanted, strict=True):
        assert [term[key] for term in report["inference"]["terms"]] == approx(values, rel=1e-7, abs=0), key
    null = sm.Logit(np.asarray(y, float), np.ones(len(y))).fit(disp=0).llf
    totals = [report["inference"][key] for key in ("deviance", "null_deviance", "aic")]
    assert totals == approx([-2 * best.llf, -2 * null, best.aic], rel=1e-9)
    return best


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (X, Y),
        of_builtin("challenger", 0, 1),
        of_builtin("iris", 2, 1),
        of_builtin("penguins", 1, 0),
        of_builtin("galaxies", 0, 1),
        (SPECTOR[["GPA", "PSI"]], SPECTOR.GRADE),
        (AFFAIRS[["rate_marriage", "age"]], AFFAIRS.affairs > 0),
    ],
    ids=["base", "challenger", "iris", "penguins", "galaxies", "spector", "affairs"],
)
def test_published_tables_wherever_descent_has_got_to(X, y):
    place = np.asarray(X, float).mean(axis=0) * 1.1
    report = lrviz.fit(X, y, steps=1, at=[place])
    best = assert_agrees(report, X, y)
    inputs = np.append(1, place)
    reach = 1.959963985 * math.sqrt(inputs @ best.cov_params() @ inputs)
    assert report.at[0]["band"] == approx(1 / (1 + np.exp(-inputs @ best.params + [reach, -reach])), rel=1e-7)


def test_the_published_figures_of_the_o_rings(fit):
    bias, temperature = fit("challenger")["inference"]["terms"]
    assert (bias["estimate"], temperature["estimate"], temperature["se"]) == approx(
        (15.043, -0.2322, 0.1082), rel=4e-4
    )


def test_grouped_counts_are_their_rows_written_out(fit, table, command):
    path = table(BEETLES, "dose,exposed,killed")
    rows = np.array([(dose, k < killed) for dose, exposed, killed in BEETLES for k in range(exposed)])
    report = fit(path, "--successes killed --trials exposed")
    assert_agrees(report, rows[:, :1], rows[:, 1])
    assert [term["name"] for term in report["inference"]["terms"]] == ["bias", "dose"]
    assert "R counts groups" in command("fit", path, "--successes", "killed", "--trials", "exposed")[1]


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e12, 0), (1, 1.7e9), (1e-45, 0), (1e45, 0)])
def test_units_change_nothing(scale, shift):
    usual, other = (
        lrviz.fit(x, Y, steps=0, standardize=False).inference for x in (X, X * (scale, 1) + (shift, 0))
    )
    assert other["aic"] == approx(usual["aic"], rel=1e-9)
    assert other["terms"][1]["se"] * scale == approx(usual["terms"][1]["se"], rel=1e-6)
    assert [term["z"] for term in other["terms"][1:]] == approx(
        [term["z"] for term in usual["terms"][1:]], rel=1e-6
    )
    json.dumps(other, allow_nan=False)


def test_features_are_terms():
    points = builtin("moons").points
    x1, x2 = points.x
    report = lrviz.fit(points.x.T, points.labels == 0, features="custom", formula="x1; x2; x1*x2", steps=0)
    assert_agrees(report, np.column_stack([x1, x2, x1 * x2]), points.labels == 0)
    u = (x2 - x2.mean()) / x2.std()
    assert_agrees(
        lrviz.fit(x2, points.labels == 0, features="polynomial", steps=0), np.c_[u, u**2], points.labels == 0
    )


SEPARATE = [(0, 0, 0), (0, 1, 0), (2, 0, 1), (2, 1, 1)]


@pytest.mark.parametrize(
    ("rows", "flags", "reason"),
    [
        (SEPARATE, "", "separates the classes"),
        ([*SEPARATE, (1, 0.5, 0), (1, 0.5, 1)], "", "separates the classes"),
        ([(a, a, k) for a, _, k in BASE], "", "repeats another"),
        ([(a, 1.8 * a + 32, k) for a, _, k in BASE], "", "repeats another"),
        ([(a, 7, k) for a, _, k in BASE], "--x x1 --y x2", "x₂ is the same for every point"),
        ([*3 * BASE, (1e10, 1e10, 0), (1e10, 1e10, 1)], "", "so far from the rest"),
        (BASE, "--l2 0.1", "a penalty"),
        (BASE, "--l1 0.1", "a penalty"),
        (BASE, "--class-weight 2 1", "class weights"),
        (BASE, "--loss square", "cross entropy"),
    ],
)
def test_false_numbers_are_not_shown(fit, table, command, rows, flags, reason):
    report = fit(table(rows), f"{flags} --steps 3 --at 1 1")
    assert (report["inference"], report["at"][0]["band"]) == (None, None)
    assert reason in command("fit", table(rows), *flags.split(), "--steps", 3)[1]


def test_other_models_and_more_classes_have_none(fit):
    assert [fit("blobs", f"--model {name} --steps 1")["inference"] for name in ("svm", "gaussian")] == [
        None
    ] * 2
    assert fit("iris", "--steps 1")["inference"] is None


EXPOSED = [("yes", "ill")] * 30 + [("yes", "well")] * 20 + [("no", "ill")] * 15 + [("no", "well")] * 35


def test_a_column_of_two_words(fit, table, command):
    rows = [*EXPOSED, ("NA", "ill"), ("", "well")]
    rows[0] = " Yes", "ill"
    path = table(rows, "exposed,class")
    report = fit(path, "--classes ill well")
    term = report["inference"]["terms"][1]
    assert (term["name"].lower(), report["skipped"]) == ("exposed = yes", 2)
    assert [term[key] for key in ("odds_ratio", "low", "high", "p")] == approx(
        [3.5, 1.52886712, 8.01246872, 0.00303098], rel=2e-6
    )
    out = command("fit", path, "--classes", "ill", "well")[1].lower()
    assert "exposed being yes, and not no, multiplies the odds of ill by 3.500." in out


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("header", [[("exposed", "outcome")], []])
def test_a_table_of_words_alone(fit, tmp_path, separator, header):
    (tmp_path / "a.csv").write_text("".join(separator.join(row) + "\r\n" for row in header + EXPOSED))
    report = fit(tmp_path / "a.csv", "--classes ill well")
    assert (report["points"], report["inference"]["terms"][1]["odds_ratio"]) == (100, approx(3.5))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_two_words_from_python(frame):
    points = frame(
        {"GPA": SPECTOR.GPA.tolist(), "method": ["PSI" if each else "lecture" for each in SPECTOR.PSI]}
    )
    report = lrviz.fit(points, SPECTOR.GRADE)
    best = assert_agrees(report, SPECTOR[["GPA", "PSI"]], SPECTOR.GRADE)
    asked = frame({"method": ["PSI"], "GPA": [3.0]})
    assert report.probabilities(asked)[0, 0] == approx(best.predict([1, 3, 1])[0], rel=1e-5)


def test_words_are_an_axis_by_default_only_without_numbers(fit, table, command):
    rows = [
        (word, ("a", "b", "c")[at % 3], at % 13 / 2, at % 3 + 1, k) for at, (word, k) in enumerate(EXPOSED)
    ]
    path = table(rows, "exposed,site,dose,grade,class")
    report = fit(path, "--steps 0")
    assert report["columns"] == {"x": "dose", "y": "grade", "label": "class"}
    assert any("“grade” has only 3 whole values" in note for note in report["notes"])
    assert "can have only two" in command("fit", path, "--x", "site")[2]
    assert "one or two predictors" in command("fit", path, "--x", "dose+grade+exposed")[2]


def test_a_test_table_keeps_the_first_tables_words(fit, table):
    test = table([("yes", "ill"), ("yes", "well")] * 2, "exposed,class", "test.csv")
    assert fit(table(EXPOSED, "exposed,class"), f"--classes ill well --test {test}")["test"]["confusion"] == [
        [2, 0],
        [2, 0],
    ]


def test_at_takes_one_number_or_two_on_either_side_of_the_source(command):
    def point(*arguments):
        status, out, _ = command("fit", *arguments, "--json", "--steps", 1)
        return status or [answer["point"] for answer in json.loads(out)["at"]]

    assert point("--at", 31, "challenger", "--at", "-1e1") == [[31, 0], [-10, 0]]
    assert point("--at", -1, -2, "blobs") == point("blobs", "--at", -1, -2) == [[-1, -2]]
    assert point("blobs", "--at", 1) == 2
