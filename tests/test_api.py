import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import lrviz
from lrviz.scene.sources import builtin
from tests.cases import BASE

X, Y = np.array(BASE)[:, :2], np.array(BASE)[:, 2]
FRAME = pd.DataFrame(BASE, columns=["a", "b", "y"], index=range(10, 18))
NAMELESS = {"columns": {"x": None, "y": None, "label": None}}


@pytest.mark.parametrize(
    ("points", "labels"),
    [
        (X, Y),
        (X.astype(np.float32), Y.astype(np.float32)[:, None]),
        (X.tolist(), [str(y) for y in Y]),
        ((X[:, 0], X[:, 1]), tuple(Y)),
        (FRAME[["a", "b"]], FRAME["y"]),
        ([FRAME.a, FRAME.b], FRAME.y.astype("category")),
        (FRAME[["a", "b"]].astype("Int64"), FRAME[["y"]].astype("Int64")),
    ],
)
def test_arrays_lists_and_columns_give_the_report_of_the_command(fit, table, points, labels):
    report = lrviz.fit(points, labels, at=[(3, 5)])
    header = "a,b,class" if report.columns["x"] else "x1,x2,class"
    assert report | NAMELESS == fit(table(BASE, header), "--at 3 5") | NAMELESS


def test_options_are_the_flags(fit, table):
    for options, flags in [
        ({"model": "gaussian", "covariance": "diagonal"}, "--model gaussian --covariance diagonal"),
        (
            {"model": "cascade", "hidden": [3, 2], "seed": np.int64(4)},
            "--model cascade --hidden 3 2 --seed 4",
        ),
        ({"model": "cascade", "hidden": 3}, "--model cascade --hidden 3"),
        (
            {"features": "distance", "anchors": [(1, 2), (3, 4)], "l2": 1},
            "--features distance --anchors 1 2 3 4 --l2 1",
        ),
        (
            {"start": np.zeros(3), "standardize": False, "sum": True, "classes": [0, 1]},
            "--start 0 0 0 --no-standardize --sum --classes 0 1",
        ),
    ]:
        assert lrviz.fit(X, Y, steps=9, **options) == fit(table(BASE), f"{flags} --steps 9") | NAMELESS


def test_probabilities_and_attributes():
    report = pickle.loads(pickle.dumps(lrviz.fit(X, Y == 1)))
    expected = 1 / (1 + np.exp(-(X @ [0.57927739, 0.27085582] - 2.4712973)))
    assert (report.classes, report.accuracy) == (["True", "False"], 0.75)
    assert report.probabilities(X) == approx(np.column_stack([expected, 1 - expected]), abs=1e-6)
    assert report.probabilities((1, 1))[:, 0] == approx(expected[:1], abs=1e-6)


def test_one_feature():
    report = lrviz.fit(FRAME.a, FRAME.y)
    assert report.weights == approx([0.75630761, 0], abs=1e-6)
    assert report.probabilities([3, 3])[:, 0] == approx([0.5, 0.5])


def test_missing_numbers_are_counted_and_missing_labels_are_unlabelled():
    frame = pd.DataFrame([*BASE, (None, 1, 1), (9, 9, None)], columns=["a", "b", "y"]).convert_dtypes()
    report = lrviz.fit(frame[["a", "b"]], frame.y)
    assert (report.points, report.skipped, report.loss) == (8, 1, approx(0.59541818))
    assert "1 row" in report.notes[0]
    assert np.isnan(report.probabilities(frame[["a", "b"]])[:, 0]).nonzero()[0].tolist() == [8]


@pytest.mark.parametrize(
    ("points", "labels", "options", "words"),
    [
        (X, Y[:5], {}, "8 points but 5 labels"),
        (np.ones((8, 3)), Y, {}, "one or two predictors"),
        ([["a", "b"]] * 8, Y, {}, "must be numbers"),
        (X, np.zeros(8), {}, "second class"),
        (X, Y, {"model": "forest"}, "the choices are"),
        (X, Y, {"rate": "fast"}, "rate cannot be"),
        (X, Y, {"degree": 3}, "degree goes with features polynomial"),
        (X, Y, {"steps": -1}, "whole number"),
        (X * 1e60, Y, {}, "1e50"),
    ],
)
def test_bad_input_is_a_value_error_with_a_sentence(points, labels, options, words):
    with pytest.raises(ValueError, match=words):
        lrviz.fit(points, labels, **options)


def test_an_unknown_option():
    with pytest.raises(TypeError, match="colour"):
        lrviz.fit(X, Y, colour="red")


def test_explore_opens_a_window_and_returns_when_it_closes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    code = """if True:
        import sys, lrviz
        assert "PySide6" not in sys.modules
        from PySide6.QtCore import QTimer
        from PySide6.QtWidgets import QApplication, QMainWindow
        application = QApplication([])
        def look():
            [window] = [w for w in application.topLevelWidgets() if isinstance(w, QMainWindow)]
            print(window.player.frame.points.classes, window.player.frame.setup.model.name)
            window.close()
        for model in ("gaussian", "cascade"):
            QTimer.singleShot(0, look)
            lrviz.explore([(0, 0), (1, 1)], ["no", "yes"], model)
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, "('yes', 'no') gaussian\n('yes', 'no') cascade\n")


def test_the_loss_can_be_chosen(fit):
    points = builtin("blobs").points
    report = lrviz.fit(points.x.T, points.labels == 0, loss="square", standardize=False, steps=20)
    assert report.loss == pytest.approx(fit("blobs", "--loss square --steps 20")["loss"])
