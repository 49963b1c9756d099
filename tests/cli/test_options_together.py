"""Options that are given together, or with a saved scene, each keep their meaning."""

import runpy

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx

import lrviz
from tests.cases import noisy
from tests.homework.files import WRONG, write

X, Y = noisy()
KNN = "--x 1 --classes virginica versicolor --model knn"


def test_named_classes_keep_their_order_when_one_is_no_class(table, fit):
    labels = np.where(np.arange(len(Y)) % 9 == 0, "unknown", np.where(Y, "cat", "dog"))
    by_flags = fit(table(zip(*X.T, labels, strict=True)), "--classes cat dog unknown --unlabelled unknown")
    by_call = lrviz.fit(X, labels, classes=["cat", "dog", "unknown"], unlabelled=["unknown"])
    assert by_flags["classes"] == by_call["classes"] == ["cat", "dog"]


def test_test_rows_are_told_apart_by_case_too(table, fit):
    path = table((at, at % 7, name) for at, name in enumerate(["AA", "Aa", "aa"] * 30))
    assert fit(path, f"--match-case --classes AA Aa --test {path}")["test"]["points"] == 60


def test_a_row_that_counts_0_makes_no_class(table, fit):
    rows = [(x, name, count) for x in range(1, 7) for name, count in (("yes", x), ("no", 7 - x))]
    counted = fit(table([*rows, (1, "unknown", 0)], "x,class,n"), "--frequency n")
    copies = fit(table([row[:2] for row in rows for _ in range(row[2])], "x,class"))
    assert (counted["classes"], counted["weights"]) == (["yes", "no"], approx(copies["weights"]))


@pytest.mark.parametrize(("option", "model"), [("class_weight", "logistic"), ("prior", "gaussian")])
@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_numbers_by_class_go_to_the_classes_that_they_name(option, model, kind):
    named = lrviz.fit(X, Y * 1, model, **{option: kind({0: 0.2, 1: 0.8})})
    assert named.bias == approx(lrviz.fit(X, Y * 1, model, **{option: [0.8, 0.2]}).bias)


@pytest.mark.parametrize("unit", ["D", "s", "us", "ns"])
def test_dates_count_in_days_whatever_their_unit(unit):
    days = np.round(18_000 + 30 * X[:, 0]).astype(int)
    dates = days.astype("datetime64[D]").astype(f"datetime64[{unit}]")
    report, plain = lrviz.fit(dates, Y), lrviz.fit(days, Y)
    assert report.weights == approx(plain.weights)
    assert report.probabilities([*dates[:3].astype("datetime64[s]")]) == approx(plain.probabilities(days[:3]))


def test_dates_count_in_days_in_a_frame_and_under_a_mask():
    days = np.round(18_000 + 30 * X[:, 0]).astype(int)
    dates = days.astype("datetime64[D]").astype("datetime64[ns]")
    both = lrviz.fit((days, X[:, 1]), Y).weights
    for frame in (pd.DataFrame, pl.DataFrame):
        assert lrviz.fit(frame({"day": dates, "b": X[:, 1]}), Y).weights == approx(both)
    masked = np.ma.array(dates, mask=np.arange(len(Y)) == 0)
    assert lrviz.fit(masked, Y).weights == approx(lrviz.fit(days[1:], Y[1:]).weights)
    years = (days - 17_900).astype("timedelta64[Y]")
    assert lrviz.fit(years, Y).weights == approx(lrviz.fit(days * 365.2425, Y).weights)


def test_priors_by_class_need_no_labels():
    by_class, listed = (
        lrviz.fit(X, [None] * len(X), "gaussian", em=True, prior=prior).bias
        for prior in ({"C2": 0.1, "C1": 0.9}, [0.9, 0.1])
    )
    assert by_class == listed


def test_an_infinite_loss_is_no_number(fit, command, tmp_path, capsys):
    assert fit("iris", f"{KNN} --script {tmp_path / 's.py'}")["loss"] is None
    assert "∞ (cross entropy)" in command("fit", "iris", *KNN.split())[1]
    with np.errstate(divide="ignore"):
        runpy.run_path(tmp_path / "s.py")
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["loss", "correct"]


def test_a_scenes_threshold_is_a_score_for_a_model_without_probabilities(fit, command, tmp_path):
    fit("blobs", f"--threshold 0.9 --steps 5 --save {(path := tmp_path / 't.lrviz')}")
    text = command("fit", path, "--model", "svm", "--steps", 50)[1]
    cut = float(text.partition("threshold f ≥ ")[2].split()[0])
    assert f"where f ≥ {cut:g} means C1" in text
    at = " ".join(f"--at {x} 0" for x in np.arange(0, 2, 0.1).round(1))
    answers = fit(path, f"--model svm --steps 50 {at}")["at"]
    assert {(each["score"] >= cut, each["class"]) for each in answers} == {(True, "C1"), (False, "C2")}


def test_any_number_of_steps_lifts_the_cap_on_wrong_code(fit, tmp_path, monkeypatch):
    for name in ("training.run.STEP_LIMIT", "session.workspace.STEP_LIMIT"):
        monkeypatch.setattr(f"lrviz.{name}", 60)
    monkeypatch.setattr("lrviz.training.run.ASTRAY_STEPS", 20)
    code = f"--code {write(tmp_path, **WRONG['flipped gradient'][0])}"
    assert [fit("blobs", code + steps)["steps"] for steps in ("", " --steps 60")] == [20, 60]


def test_our_function_in_the_place_of_theirs_takes_keywords(fit, tmp_path):
    (path := tmp_path / "k.py").write_text(
        "def gradient(w, b, X, y):\n    e = predict(w=w, b=b, X=X) - y\n"
        "    return X.T @ e / len(y), e.mean()\n"
    )
    assert fit("blobs", f"--code {path} --steps 1")["code"]["gradient"] == "right"
