"""Points and labels from Python, in the forms that scikit-learn takes."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx
from scipy import sparse

import lrviz
from tests.cases import BASE
from tests.files.test_course_tables import OPTIMUM, TABLES

X, Y = np.array(BASE)[:, :2], np.array(BASE)[:, 2]
WORDS = ["no"] * 4 + ["yes"] * 4
PANDAS = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "class": WORDS}, index=range(10, 18))
POLARS = pl.DataFrame({"a": X[:, 0], "b": X[:, 1], "class": WORDS})


def parameters(report):
    return [*report.weights, report.bias]


@pytest.mark.parametrize(
    "labels",
    [
        PANDAS["class"].values,
        PANDAS[["class"]],
        pd.Categorical(WORDS),
        pd.Categorical(Y, categories=[5, 1, 0]),
        pd.Index(WORDS),
        pd.array(Y, "Int64"),
        pd.array(Y == 1, "boolean"),
        pd.Series(Y).astype("Sparse[int]"),
        pd.to_datetime(["2020-01-01"] * 4 + ["2021-01-01"] * 4),
        POLARS["class"],
        POLARS.select("class"),
        POLARS["class"].cast(pl.Categorical),
        POLARS["class"].cast(pl.Enum(["yes", "no"])),
        POLARS["class"] == "yes",
        np.array(WORDS),
        np.array(WORDS, "S"),
        np.array(WORDS, np.dtypes.StringDType()),
        np.ma.array(Y),
        [[word] for word in WORDS],
        [*map(np.int8, Y)],
    ],
    ids=lambda labels: type(labels).__name__,
)
def test_every_kind_of_labels(labels):
    report = lrviz.fit(X, labels, optimizer="newton")
    assert parameters(report) == approx(OPTIMUM, abs=1e-6)
    assert not any(name.startswith("b'") for name in report.classes)


@pytest.mark.parametrize(
    "points",
    [
        POLARS.select("a", "b"),
        POLARS.select(pl.col("a").cast(pl.Decimal(5, 1)), pl.col("b").cast(pl.UInt8)),
        [POLARS["a"], POLARS["b"]],
        PANDAS[["a", "b"]].astype({"a": "category", "b": "Float32"}),
        PANDAS[["a", "b"]].astype(str),
        (PANDAS.a.array, PANDAS.b.astype("Int64").array),
        sparse.csr_matrix(X),
        sparse.coo_array(X),
        X.astype(object),
        np.ma.array(X),
        [[Decimal(int(a)), int(b)] for a, b in X],
        [row for _, row in PANDAS[["a", "b"]].iterrows()],
        memoryview(X.astype(float)),
    ],
    ids=lambda points: type(points).__name__,
)
def test_every_kind_of_points(points):
    assert parameters(lrviz.fit(points, Y, optimizer="newton")) == approx(OPTIMUM, abs=1e-6)


@pytest.mark.parametrize(
    "column", [POLARS["a"], POLARS.select("a"), PANDAS.a.values, X[:, :1], pd.Index(X[:, 0])]
)
def test_one_column(column):
    assert lrviz.fit(column, Y).weights == approx([0.75630761, 0], abs=1e-6)


MASK = [False] * 8 + [True]


@pytest.mark.parametrize(
    "labels",
    [
        *([*WORDS, missing] for missing in (pd.NA, pd.NaT, None, np.nan, np.float32("nan"), np.ma.masked)),
        pd.Categorical([*WORDS, None]),
        pd.array([*Y, None], "Int64"),
        pd.array([*WORDS, None], "string"),
        pl.Series([*WORDS, None]),
        pl.Series([*(Y == 1).tolist(), None]),
        pl.Series([*Y.tolist(), None]),
        np.ma.array([*Y, 7], mask=MASK),
        np.ma.array([*WORDS, "maybe"], mask=MASK),
    ],
)
def test_a_missing_label_is_no_class(labels):
    report = lrviz.fit([*X, (9, 9)], labels, optimizer="newton")
    assert (len(report.classes), report.unlabelled) == (2, 1)
    assert parameters(report) == approx(OPTIMUM, abs=1e-6)


@pytest.mark.parametrize(
    "points",
    [
        [*X.tolist(), [pd.NA, 1]],
        np.ma.masked_equal([*X, (9999, 1)], 9999),
        (np.ma.masked_equal([*X[:, 0], 9999], 9999), np.append(X[:, 1], 1)),
        (np.append(X[:, 0], 1), np.ma.masked_equal([*X[:, 1], 9999], 9999)),
        [*np.ma.masked_equal([*X, (9999, 1)], 9999)],
        pl.DataFrame([*X.tolist(), [None, 1]], orient="row"),
    ],
)
def test_a_missing_number_leaves_its_row_out(points):
    report = lrviz.fit(points, [*Y, 0], optimizer="newton")
    assert (report.skipped, parameters(report)) == (1, approx(OPTIMUM, abs=1e-6))


@pytest.mark.parametrize("frame", [PANDAS, POLARS], ids=["pandas", "polars"])
def test_columns_are_matched_by_name_or_else_by_position(frame):
    report = lrviz.fit(frame[["a", "b"]], frame["class"], at=frame[["b", "a"]])
    assert report.columns == {"x": "a", "y": "b", "label": "class"}
    expected = report.probabilities(X)
    for same in (frame[["b", "a"]], frame, [frame["b"], frame["a"]], pd.DataFrame(X, columns=["b", "c"])):
        assert report.probabilities(same) == approx(expected)
    assert report.probabilities(frame[["b", "a"]].head(2)) == approx(expected[:2])
    assert [answer["point"] for answer in report.at] == X.tolist()
    assert lrviz.fit(frame["b"], Y).probabilities(frame) == approx(
        lrviz.fit(X[:, 1], Y).probabilities(X[:, 1])
    )


def test_counts_and_a_file_of_labels():
    doses = pd.read_csv(TABLES / "doses.csv")
    for report in (
        lrviz.fit(doses, successes="killed", trials="tested"),
        lrviz.fit(pl.read_csv(TABLES / "doses.csv"), successes="killed", trials="tested"),
        lrviz.fit(doses.dose, successes=doses.killed, failures=(20 - doses.killed).tolist()),
    ):
        assert (report.classes, report.points, report.columns["x"]) == (["killed", "not killed"], 100, "dose")
        assert parameters(report) == approx([0.33259306, 0, -1.84888473], abs=1e-6)
    counted = lrviz.fit([1, 1, 0, 0], ["yes", "no"] * 2, frequency=[30, 20, 15, 35])
    assert counted.weights[0] == approx(np.log(3.5), abs=1e-6)
    assert lrviz.fit([0, 1], successes=[15, 30], trials=[50, 50]).weights == approx(counted.weights, abs=1e-6)
    assert parameters(lrviz.fit(X, label_file=TABLES / "labels.txt")) == approx(OPTIMUM, abs=1e-6)
    assert lrviz.fit([*X, (3, 3)], [*Y, "?"], unlabelled="?").classes == ["1", "0"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"labels": Y, "frequency": [1, 2]}, "8 points but 2"),
        ({"labels": Y, "frequency": [0.5] * 8}, "At index 0"),
        ({"labels": Y, "frequency": [0] * 8}, "all 0"),
        ({"labels": Y, "successes": Y, "trials": Y}, "does not go with successes"),
        ({"successes": Y}, "one of trials and failures"),
        ({"successes": "s", "trials": "n"}, "no column “s”"),
        ({"labels": np.eye(2)[Y]}, "one value for each point"),
        ({}, "8 points but 0 labels"),
    ],
)
def test_bad_input(arguments, words):
    with pytest.raises(lrviz.InputError, match=words):
        lrviz.fit(X, **arguments)


def test_proportions_point_to_the_counts():
    report = lrviz.fit([1, 2, 3, 4], [0, 0.25, 0.6, 1], frequency=[20] * 4, steps=0)
    assert any("give successes and trials" in note for note in report["notes"])


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_column_of_words_is_named(frame):
    with pytest.raises(lrviz.InputError, match="“sex” holds no numbers, and more than two words"):
        lrviz.fit(frame({"age": [1, 2, 3], "sex": ["f", "m", "x"]}), [0, 1, 0])
