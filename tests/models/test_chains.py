"""Chain inference against the enumeration of all paths, and the HMM and the CRF against their relatives."""

from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime
from scipy.special import logsumexp
from scipy.stats import multivariate_normal
from sklearn.linear_model import LogisticRegression

from lrviz.analysis.sampling import ghosts
from lrviz.analysis.sequence import accuracies, labelling
from lrviz.models.chain import conditional_loss, forward_backward, viterbi
from lrviz.models.crf import Crf
from lrviz.models.hmm import Hmm
from lrviz.scene.compare import add_counterpart
from lrviz.scene.sources import builtin
from lrviz.slices import completed
from lrviz.training.setup import Setup
from tests.cases import BASE, overlapping, step, trained, workspace_on


def every_path(z, A):
    paths = np.array([*product(range(len(z)), repeat=z.shape[1])])
    return paths, z[paths, np.arange(z.shape[1])].sum(axis=1) + A[paths[:, :-1], paths[:, 1:]].sum(axis=1)


@pytest.mark.parametrize("size", [1, 100])
@pytest.mark.parametrize(("classes", "count"), [(2, 1), (2, 2), (2, 7), (2, 12), (3, 5), (3, 8), (5, 4)])
def test_inference_is_the_sum_over_all_paths(classes, count, size):
    random = np.random.default_rng(count)
    z, A = size * random.normal(size=(classes, count)), size * random.normal(size=(classes, classes))
    paths, scores = every_path(z, A)
    chances, found = np.exp(scores - logsumexp(scores)), completed(forward_backward(z, A))
    assert found.log_z == approx(logsumexp(scores))
    assert found.marginals == approx(np.array([chances @ (paths == k) for k in range(classes)]), abs=1e-9)
    assert viterbi(z, A).tolist() == paths[scores.argmax()].tolist()

    labels = np.where(random.random(count) < 0.7, random.integers(classes, size=count), -1)
    fitting = ((paths == labels) | (labels < 0)).all(axis=1)
    tally = completed(conditional_loss(z, A, 1.0 * np.equal.outer(range(classes), labels))).tally
    assert tally.loss == approx(logsumexp(scores) - logsumexp(scores[fitting]), abs=1e-7)


def test_the_worked_example():
    x = [(0, 0), (0.7, 0.6), (0.1, -0.2), (1.5, 1.2)]
    z = np.array([multivariate_normal(mean).logpdf(x) for mean in ((0, 0), (1, 1))])
    A = np.log([[0.9, 0.1], [0.2, 0.8]])
    found = completed(forward_backward(z, A))
    assert found.log_z + np.log(0.5) == approx(-9.5422617)
    assert found.marginals[0] == approx([0.681723, 0.638195, 0.640753, 0.414115], abs=1e-6)
    assert viterbi(z, A).tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize("hidden", [0, 9])
def test_the_whole_gradient_of_the_crf(hidden):
    points = overlapping(3, 40)
    x, members = np.vstack([points.x, np.ones(40)]), 1.0 * np.equal.outer(range(3), points.labels)
    members[:, 5 : 5 + hidden] = 0
    theta = np.random.default_rng(0).normal(size=18)

    def judged(at):
        return completed(conditional_loss(at[:9].reshape(3, 3) @ x, at[9:].reshape(3, 3), members))

    slope = approx_fprime(theta, lambda at: judged(at).tally.loss)
    assert np.append(judged(theta).dz @ x.T, judged(theta).dA) == approx(slope, abs=1e-4)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_hmm_is_counted_from_the_chain(classes):
    points = overlapping(classes, 9)
    X, y = points.x.T, points.labels
    means = np.array([X[y == k].mean(axis=0) for k in range(classes)])
    z = np.array([multivariate_normal(mean, np.cov((X - means[y]).T, bias=True)).logpdf(X) for mean in means])
    counts = np.ones((classes, classes))
    np.add.at(counts, (y[:-1], y[1:]), 1)
    paths, scores = every_path(z, np.log(counts / counts.sum(axis=1, keepdims=True)))
    chances, run = np.exp(scores - logsumexp(scores)), trained(points, Setup(Hmm()))
    found = labelling(run.now.function, points)
    assert found.marginals[0] == approx(chances @ (paths == 0))
    assert found.alone == approx(np.exp(z - logsumexp(z, axis=0)))
    assert run.measure.loss == approx(-np.log(chances[(paths == y).all(axis=1)][0]) / 9)


@pytest.mark.parametrize("source", ["sticky", "beaver", overlapping(3)])
def test_a_crf_started_from_an_hmm_has_its_marginals_and_then_improves(source):
    workspace = workspace_on(source)
    workspace.edit(lambda scene: scene.with_setup(model=Hmm()))
    workspace.advance(0)
    workspace.edit(add_counterpart)
    workspace.advance(0)
    hmm, crf = workspace.runs
    first, second = (labelling(run.now.function, run.points).marginals for run in workspace.runs)
    assert first == approx(second, abs=1e-9)
    assert crf.now.loss == approx(hmm.now.loss)
    step(workspace, 60)
    losses = [entry.loss for entry in crf.entries]
    assert losses == sorted(losses, reverse=True)
    assert losses[-1] < 0.999 * hmm.now.loss


@pytest.mark.parametrize("classes", [2, 3])
def test_with_no_transitions_the_crf_is_logistic_regression(classes):
    points = overlapping(classes)
    run = trained(points, Setup(Crf(transitions=False)))
    oracle = LogisticRegression(C=1e12, solver="newton-cg", tol=1e-10).fit(points.x.T, points.labels)
    assert run.status == "converged"
    assert (
        approx(oracle.predict_proba(points.x.T), abs=1e-6) == labelling(run.now.function, points).marginals.T
    )


@pytest.mark.parametrize("model", [Hmm(), Crf()])
def test_context_labels_the_sticky_chain_better(model):
    points = builtin("sticky").points
    alone, marginals, path = accuracies(trained(points, Setup(model)).now.function, points)
    assert min(marginals, path) > alone + 0.08


def test_the_hmm_draws_a_chain():
    function = trained(builtin("beaver").points, Setup(Hmm())).now.function
    labels = np.array([ghosts(function, seed)[1] for seed in range(40)])
    stays = (labels[:, 1:] == 0)[labels[:, :-1] == 0]
    assert stays.mean() == approx(62 / 63, abs=0.012)


def test_the_beaver(fit):
    report = fit("beaver", "--model hmm")
    assert (report["accuracy"], report["sequence"]["accuracies"]["alone"]) == (0.97, 0.94)
    assert np.sum(report["sequence"]["marginals"], axis=1) == approx(np.ones(100))
    assert report["sequence"]["path"].count("active") == 65


@pytest.mark.parametrize("model", ["hmm", "crf"])
def test_a_long_chain_does_not_underflow(fit, model):
    report = fit("sticky", f"--model {model} --count 20000 --steps 80")
    assert 0.88 < report["accuracy"] < 0.93
    assert 0.1 < report["loss"] < 0.3


def test_a_second_table_is_a_chain_of_its_own(fit, table):
    report = fit(table(BASE), f"--model hmm --test {table(BASE, name='again.csv')}")
    assert report["test"]["loss"] == approx(report["loss"])
    assert report["test"]["confusion"] == report["confusion"]
    assert len(report["sequence"]["path"]) == 8


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--count 20001", "20,000 points in a chain"),
        ("--test-share 0.2", "in order"),
        ("--optimizer sgd", "chain"),
    ],
)
def test_what_a_chain_refuses(command, flags, words):
    status, out, err = command("fit", "sticky", "--model", "crf", *flags.split())
    assert (status, out) == (1, "")
    assert words in err
