"""Held-out points, the figures on them, and learning curves."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lrviz.analysis.learning import LearningCurves, Source
from lrviz.analysis.metrics import roc
from lrviz.cli.window import workspace_from
from lrviz.data.generators import GENERATORS
from lrviz.data.splits import holding_out
from lrviz.files.homework import read_homework
from lrviz.homework.worker import Worker
from lrviz.models.gaussian import Gaussian
from lrviz.models.own_code import OwnCode
from lrviz.scene.sources import builtin
from lrviz.training.setup import Setup
from tests.cases import BASE, EVERY_MODEL, overlapping
from tests.homework.files import FLIPPED, write


def rows_of(points, chosen):
    return [(*points.x[:, at], points.classes[points.labels[at]]) for at in np.flatnonzero(chosen)]


def test_the_share_is_seeded_stratified_and_nested():
    points = builtin("penguins").points
    third, half = (holding_out(points, share, 5) for share in (0.3, 0.5))
    assert np.bincount(points.labels[third.held_out]).tolist() == [round(0.3 * n) for n in points.counts]
    assert half.held_out[third.held_out].all()
    assert (holding_out(points, 0.3, 5).held_out == third.held_out).all()
    assert (holding_out(points, 0.3, 6).held_out != third.held_out).any()
    assert holding_out(builtin("toy").points, 0.99, 0).training_counts == (1, 1)


@pytest.mark.parametrize("threshold", [0.5, 0.2])
def test_the_test_figures_agree_with_scikit_learn(fit, threshold):
    flags = "--test-share 0.3 --seed 4 --l2 0.05"
    points = workspace_from(f"galaxies {flags}".split()).scene.points
    X, y, test = points.x.T, points.labels == 0, points.held_out
    oracle = make_pipeline(StandardScaler(), LogisticRegression(C=1 / (0.05 * (~test).sum()), tol=1e-12))
    f, y = oracle.fit(X[~test], y[~test]).predict_proba(X[test])[:, 1], y[test]
    result, said = fit("galaxies", f"{flags} --threshold {threshold}"), f >= threshold
    assert result["test"].pop("confusion") == metrics.confusion_matrix(y, said, labels=[True, False]).tolist()
    assert result["points"] == 557 - 167
    assert result["test"] == approx(
        {
            "points": 167,
            "loss": metrics.log_loss(y, f),
            "accuracy": metrics.accuracy_score(y, said),
            "auc": metrics.roc_auc_score(y, f),
            "precision": metrics.precision_score(y, said),
            "recall": metrics.recall_score(y, said),
            "f1": metrics.f1_score(y, said),
        },
        abs=1e-6,
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_roc_curve_counts_ties_half(seed):
    random = np.random.default_rng(seed)
    scores, positive = random.integers(0, 1 + 2 * seed, 40).astype(float), random.random(40) < 0.4
    curve = roc(scores, positive)
    assert curve.curve == approx(np.array(metrics.roc_curve(positive, scores, drop_intermediate=False)[:2]))
    assert curve.area == approx(metrics.roc_auc_score(positive, scores))


@pytest.mark.parametrize("flags", EVERY_MODEL)
def test_a_second_table_changes_nothing_that_is_learned(fit, table, flags):
    points = overlapping(3, 60)
    training = table(rows_of(points, np.arange(60) < 40))
    far = table([(1e3 * a, b, k) for a, b, k in rows_of(points, np.arange(60) >= 40)], name="far.csv")
    alone, tested = (fit(training, f"{flags} --steps 20 --at 1 1 {more}") for more in ("", f"--test {far}"))
    assert tested["test"]["points"] == 20
    assert "auc" not in tested["test"]
    assert tested | {"test": None} == alone


def test_a_second_table_is_matched_by_column_and_class_names(fit, table):
    training = table([(a, b, ("no", "yes")[k]) for a, b, k in BASE], "a,b,answer")
    test = table([("YES", 5, 5), ("YES", 1, 1), ("maybe", 2, 2), ("", 1, 1)], "answer,b,a", "test.csv")
    result = fit(training, f"--test {test}")
    assert (result["test"]["confusion"], result["test"]["auc"]) == ([[1, 1], [0, 0]], None)
    assert result["notes"] == [
        "The test set has no point of “no”, so it is not tested.",
        "test.csv: left out 2 rows of no class that is being learned.",
    ]


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("--test-share 1", 1, "from 0 to under 1"),
        ("--test-share nan", 1, "from 0 to under 1"),
        ("--threshold 1", 1, "between 0 and 1"),
        ("--test missing.csv", 1, "missing.csv"),
        ("--test {other}", 1, "other.csv: There is no column"),
        ("--test {other} --test-share 0.3", 2, "not both"),
        ("--model linear --threshold 0.3", 2, "gives probabilities"),
    ],
)
def test_bad_input_is_named(command, table, flags, status, words):
    other = table(BASE, "p,q,class", "other.csv")
    result = command("fit", table(BASE), *flags.format(other=other).split())
    assert result[0] == status
    assert words in result[2]


def test_a_high_degree_overfits_and_a_penalty_cures_it(fit):
    flags = "--noise 0.7 --count 60 --test-share 0.4 --features polynomial --degree 7 --optimizer newton"
    free, penalised = fit("moons", flags), fit("moons", f"{flags} --l2 0.01")
    assert free["loss"] < penalised["loss"] < penalised["test"]["loss"] < free["test"]["loss"] / 3


def curves_of(source, setups):
    job = LearningCurves(lambda: source, setups)
    for _ in job.work:
        pass
    return job.curves


def test_the_generative_model_wins_on_few_points_and_logistic_regression_on_many_skewed_ones():
    true, skewed = (
        curves_of(Source.generated(GENERATORS[name], GENERATORS[name].noise, 0), [Setup(), Setup(Gaussian())])
        for name in ("gaussians", "skewed")
    )
    few = true.sizes.index(20)
    assert true.means[0, few] - true.means[1, few] > true.margins[:, few].sum()
    assert true.means[0, -1] == approx(true.means[1, -1], abs=0.002)
    assert skewed.means[1, -1] - skewed.means[0, -1] > 0.02


def test_a_learning_curve_is_the_mean_error_of_scikit_learns_fits():
    source = Source.among(builtin("galaxies").points)
    curves, X, y = curves_of(source, [Setup(), Setup(Gaussian())]), source.pool.x.T, source.pool.labels
    for row, oracle in enumerate(
        [LogisticRegression(C=1e12, solver="newton-cg"), LinearDiscriminantAnalysis(solver="lsqr")]
    ):
        orders = [source.order(draw) for draw in range(0, 120, 3)]
        errors = [1 - oracle.fit(X[o[:100]], y[o[:100]]).score(X[o[100:]], y[o[100:]]) for o in orders]
        assert curves.means[row, curves.sizes.index(100)] == approx(np.mean(errors), abs=2e-4)
        assert curves.margins[row, curves.sizes.index(100)] == approx(
            2 * np.std(errors, ddof=1) / 40**0.5, abs=1e-4
        )


def test_the_bayes_boundary_is_what_endless_data_would_give(fit):
    *w, b = builtin("gaussians").bayes.linear[0]
    result = fit("gaussians", "--count 200000 --optimizer newton")
    assert [*result["weights"], result["bias"]] == approx([*w, b], abs=0.06)


def test_a_learning_curve_follows_a_students_code_but_asks_it_little(tmp_path, monkeypatch):
    def counted(self, *arguments):
        asked.append(arguments)
        return call(self, *arguments)

    asked, call = [], Worker.call
    monkeypatch.setattr(Worker, "call", counted)
    source = Source.among(builtin("blobs").points)
    files = write(tmp_path, "right.py"), write(tmp_path, "wrong.py", gradient=FLIPPED)
    job = LearningCurves(lambda: source, [Setup(OwnCode(file=read_homework(file))) for file in files])
    while job.curves is None:
        next(job.work)
    right, wrong = job.curves.means
    assert right[-1] < 0.25 < 0.5 < wrong[-1]
    assert len(asked) < 110 * job.curves.means.size
