"""Naive Bayes, priors, sampling and EM."""

import json
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import BernoulliNB, GaussianNB

import lrviz
from lrviz.analysis.sampling import ghosts
from lrviz.cli.window import workspace_from
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.data.splits import hiding_labels
from lrviz.files.script import script_for
from lrviz.models.gaussian import COVARIANCES, Gaussian
from lrviz.models.naive_bayes import NaiveBayes
from lrviz.scene.sources import builtin
from lrviz.training.setup import Descent, Setup
from tests.cases import BASE, overlapping, trained

EM_MODELS = [*(Gaussian(kind, em=True) for kind in COVARIANCES), NaiveBayes(em=True)]


def test_the_toy_set_gives_three_sevenths(fit):
    def at_the_corner(flags):
        return fit("toy", f"{flags} --at 1 1")["at"][0]["probabilities"]["C1"]

    assert at_the_corner("--model naive-bayes") == approx(3 / 7, abs=1e-15)
    assert at_the_corner("--model naive-bayes --smoothing 1") == approx(0.2250, abs=5e-5)
    assert at_the_corner("") > 0.99
    assert fit("toy", "--model naive-bayes --at 0 1")["at"][0]["probabilities"] == {"C1": 0, "C2": 1}


def test_smoothing_and_priors_agree_with_scikit_learn():
    points, prior = overlapping(3), [0.6, 0.3, 0.1]
    X, y = points.x.T, points.labels
    ours = lrviz.fit(X, y, "naive-bayes", smoothing=2.5, prior=prior).probabilities(X)
    assert ours == approx(BernoulliNB(alpha=2.5, binarize=0.5, class_prior=prior).fit(X, y).predict_proba(X))
    ours = lrviz.fit(X, y, "gaussian", covariance="diagonal", prior=[6, 3, 1]).probabilities(X)
    assert ours == approx(GaussianNB(priors=prior, var_smoothing=0).fit(X, y).predict_proba(X))


def test_a_cell_that_no_class_explains_gets_a_sentence(fit, table):
    result = fit(table([(1, 1, "a"), (1, 1, "a"), (1, 1, "a"), (0, 0, "b")]), "--model naive-bayes --at 1 0")
    assert result["at"][0]["probabilities"] == approx({"a": 0.75, "b": 0.25})
    assert "No class can explain (0, 1) and (1, 0)" in result["notes"][0]


def test_an_impossible_test_point_has_no_loss(fit, table):
    result = fit("toy", f"--model naive-bayes --test {table([(0, 0, 'C1'), (1, 1, 'C2')])}")
    assert (result["test"]["loss"], result["test"]["accuracy"]) == (None, 0.5)
    assert "infinite" in result["notes"][-1]


def test_a_prior_moves_only_the_bias_by_the_change_in_log_odds(fit):
    own, given = fit("galaxies", "--model gaussian"), fit("galaxies", "--model gaussian --prior 0.9 0.1")
    assert given["weights"] == approx(own["weights"], rel=1e-12)
    assert given["bias"] - own["bias"] == approx(np.log(9) - np.log(218 / 339))


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("--model gaussian --prior 0.2 0.3 0.5", 1, "takes 2 numbers, not 3"),
        ("--model gaussian --prior 0 1", 1, "more than 0"),
        ("--model gaussian --prior nan 1", 1, "more than 0"),
        ("--model naive-bayes --smoothing -1", 1, "0 or more"),
        ("--em", 2, "--em goes with --model gaussian"),
        ("--model gaussian --smoothing 1", 2, "naive-bayes"),
    ],
)
def test_bad_options_are_named(command, flags, status, words):
    result = command("fit", "blobs", *flags.split())
    assert result[0] == status
    assert words in result[2]


def test_ghosts_follow_the_model():
    points = builtin("penguins").points
    function = trained(points, Setup(Gaussian("per-class", prior=(1, 1, 2)))).now.function
    x, labels = (
        np.concatenate(parts, -1)
        for parts in zip(*(ghosts(function, seed) for seed in range(300)), strict=True)
    )
    assert np.bincount(labels) / len(labels) == approx([0.25, 0.25, 0.5], abs=0.015)
    for k in range(3):
        own = points.x[:, points.labels == k]
        assert x[:, labels == k].mean(axis=1) == approx(own.mean(axis=1), rel=0.01)
        assert np.cov(x[:, labels == k]) == approx(np.cov(own, bias=True), rel=0.15)


@pytest.mark.parametrize(
    ("ours", "theirs"), [("shared", "tied"), ("per-class", "full"), ("diagonal", "diag")]
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_without_labels_em_takes_scikit_learns_steps(ours, theirs):
    points, setup = hiding_labels(builtin("penguins").points, 0, 0), Setup(Gaussian(ours, em=True))
    prior, mu, sigma = setup.model.estimates(trained(points, setup, 0).now.function.parameters)
    precisions = np.linalg.inv(sigma)
    precisions = {"tied": precisions[0], "full": precisions, "diag": precisions.diagonal(0, 1, 2)}[theirs]
    starts = {"weights_init": prior, "means_init": mu, "precisions_init": precisions}
    mixture = GaussianMixture(3, covariance_type=theirs, tol=0, reg_covar=0, max_iter=7, **starts).fit(
        points.x.T
    )
    run = trained(points, setup, 7)
    assert (
        pytest.approx(mixture.predict_proba(points.x.T), abs=1e-8)
        == run.now.function.probabilities(points.x).T
    )
    assert run.measure.likelihood == approx(mixture.score(points.x.T))


def test_with_a_few_labels_em_ends_where_the_likelihood_is_level():
    points = hiding_labels(builtin("gaussians").points, 2, 0)
    run = trained(points, Setup(Gaussian(em=True)))
    prior, mu, sigma = run.setup.model.estimates(run.now.function.parameters)

    def likelihood(mu):
        joint = np.array(
            [p * multivariate_normal(m, sigma[0]).pdf(points.x.T) for p, m in zip(prior, mu, strict=True)]
        )
        own = joint[points.labels, np.arange(len(points))]
        return np.log(np.where(points.labels == UNLABELLED, joint.sum(axis=0), own)).mean()

    assert (run.status, run.measure.likelihood) == ("converged", approx(likelihood(mu)))
    assert all(
        likelihood(mu + nudge.reshape(2, 2)) < likelihood(mu)
        for nudge in 1e-3 * np.vstack([np.eye(4), -np.eye(4)])
    )
    assert (run.now.function.verdicts(points.x) == points.truth).mean() > 0.9


@pytest.mark.parametrize("model", EM_MODELS, ids=str)
@pytest.mark.parametrize("seed", range(6))
def test_no_step_of_em_lowers_the_likelihood(model, seed):
    random = np.random.default_rng(seed)
    points = overlapping(2 + seed % 3, int(random.integers(5, 40)), seed)
    points = PointSet.of(points.x.round(seed % 2), points.labels, points.classes)  # stacks and lines
    run = trained(hiding_labels(points, seed // 3, seed), Setup(model, descent=Descent(seed=seed)), 60)
    likelihoods = [entry.likelihood for entry in run.entries]
    assert np.isfinite(likelihoods).all()
    assert (np.diff(likelihoods) > -1e-7).all()


def test_only_em_uses_a_tables_unlabelled_rows(fit, table):
    more = table([*BASE, (9, 9, ""), (8, 9, ""), (0, -1, "")], name="more.csv")
    for model in ("logistic", "gaussian"):
        assert fit(more, f"--model {model}")["weights"] == fit(table(BASE), f"--model {model}")["weights"]
    result = fit(more, "--model gaussian --em")
    assert (result["points"], result["unlabelled"], result["status"]) == (8, 3, "converged")
    assert result["weights"] != approx(fit(more, "--model gaussian")["weights"], rel=0.01)


def test_em_with_no_labels_reports_no_loss(command, fit):
    result = fit("iris", "--model gaussian --em --keep-labels 0")
    assert (result["points"], result["loss"], result["accuracy"]) == (0, None, None)
    assert "mean ln P" in command("fit", "iris", "--model", "gaussian", "--em", "--keep-labels", 0)[1]


@pytest.mark.parametrize("model", ["gaussian", "naive-bayes"])
def test_a_saved_run_of_em_goes_on_to_the_same_digits(fit, tmp_path, model):
    flags = f"--model {model} --em --keep-labels 3 --test-share 0.2 --prior 1 2 --threshold 0.4"
    fit("moons", f"{flags} --steps 3 --save {tmp_path}/a.lrviz")
    assert fit(tmp_path / "a.lrviz", "--steps 4") == fit("moons", f"{flags} --steps 7")


def test_a_scene_whose_covariance_is_no_covariance_is_refused(command, fit, tmp_path):
    path = tmp_path / "a.lrviz"
    fit("blobs", f"--model gaussian --em --keep-labels 3 --steps 2 --save {path}")
    saved = json.loads(path.read_text("utf-8"))
    saved["setups"][0]["run"]["now"][4][3:7] = [1, 2, 2, 1]
    path.write_text(json.dumps(saved))
    assert command("fit", path)[::2] == (
        1,
        "a.lrviz is damaged, or is not a scene (a step's parameters are not a function).\n",
    )


@pytest.mark.parametrize(
    "flags",
    [
        "toy --model naive-bayes",
        "three-classes --model naive-bayes --smoothing 1 --prior 1 2 3",
        "blobs --model naive-bayes --em --keep-labels 4",
        "iris --model gaussian --covariance per-class --em --keep-labels 5 --test-share 0.2",
        "galaxies --model gaussian --em --keep-labels 5 --prior 0.2 0.8",
    ],
)
def test_the_exported_script_repeats_the_fit(flags):
    workspace = workspace_from(f"{flags} --steps 6".split())
    workspace.advance(0)
    script = script_for(workspace.run.state(), 0.5)
    words = subprocess.run(
        [sys.executable, "-W", "error", "-"], input=script, capture_output=True, encoding="utf-8"
    ).stdout.split()
    assert (float(words[1]), int(words[3])) == (
        approx(workspace.run.measure.loss),
        workspace.run.measure.correct,
    )
