import warnings

import numpy as np
import pytest
from pytest import approx
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import scale

from lrviz.data.points import PointSet
from lrviz.models.cascade import Cascade
from lrviz.slices import completed
from lrviz.training.optimisers import OPTIMISERS, minibatch
from lrviz.training.setup import Descent, Setup
from tests.cases import BASE, SEPARABLE, overlapping, trained


@pytest.mark.parametrize("name", OPTIMISERS)
def test_each_finds_the_optimum(fit, table, name):
    report = fit(table(BASE), f"--optimizer {name}")  # a minibatch holds all eight points
    assert report["status"] == "converged"
    assert [*report["weights"], report["bias"]] == approx([0.57927739, 0.27085582, -2.4712973], abs=1e-6)


@pytest.mark.parametrize("name", OPTIMISERS)
def test_the_same_column_twice(fit, table, name):
    [answer] = fit(table([(x, x, y) for x, _, y in BASE]), f"--optimizer {name} --at 4 4")["at"]
    assert answer["probabilities"]["1"] == approx(1 / (1 + np.exp(2.2689228 - 4 * 0.75630761)), abs=1e-6)


@pytest.mark.parametrize("name", OPTIMISERS)
def test_separable_and_nearly_separable_classes_never_converge(fit, table, name):
    assert fit(table(SEPARABLE), f"--optimizer {name} --steps 9000")["status"] == "separable"
    nearly = fit(table([*SEPARABLE, (1, 0.5, 0), (1, 0.5, 1)]), f"--optimizer {name} --steps 9000")
    assert (nearly["status"], nearly["loss"]) == ("step-limit", approx(0.231049, abs=1e-3))
    assert "still growing" in nearly["notes"][0]


def test_newton_sees_that_three_iris_species_have_no_optimum(fit):
    report = fit("iris", "--optimizer newton")
    assert (report["status"], report["steps"] < 60) == ("step-limit", True)
    assert fit("penguins", "--optimizer newton")["loss"] == approx(0.07001675, abs=1e-8)


@pytest.mark.parametrize("switch", ["--standardize", "--no-standardize"])
def test_newton_converges_from_any_wrong_start(fit, switch):
    for start in [*np.random.default_rng(0).normal(0, 8, (12, 3)), (2000, 2000, 0)]:
        flags = (
            f"--classes virginica versicolor --optimizer newton {switch} --start {' '.join(map(str, start))}"
        )
        report = fit("iris", flags)
        assert (report["status"], report["steps"] < 60) == ("converged", True)
        assert report["weights"] == approx([5.75453232, 10.44669989], abs=1e-4)


def test_newton_solves_linear_regression_in_one_step(fit, table):
    report, rows = fit(table(BASE), "--model linear --optimizer newton --at 1 2"), np.array(BASE, float)
    expected = np.linalg.lstsq(np.column_stack([rows[:, :2], np.ones(8)]), rows[:, 2])[0]
    assert (report["steps"], [*report["weights"], report["bias"]]) == (1, approx(expected))
    assert report["at"] == [
        {"point": [1, 2], "class": "0", "score": approx(expected @ (1, 2, 1)), "band": None}
    ]


@pytest.mark.parametrize("flags", ["--model cascade", "--loss square"])
def test_newton_is_refused_where_it_does_not_apply(command, flags):
    status, _, err = command("fit", "xor", "--optimizer", "newton", *flags.split())
    assert (status, "convex" in err) == (1, True)


@pytest.mark.parametrize(
    ("name", "options", "tolerance"),
    [
        ("momentum", {"solver": "sgd", "momentum": 0.9, "nesterovs_momentum": False}, 1e-9),
        ("adam", {"solver": "adam"}, 1e-3),  # its ε is added before the correction for bias, and ours after
    ],
)
def test_agreement_with_scikit_learns_optimisers(name, options, tolerance):
    points, setup = overlapping(3), Setup(Cascade(), descent=Descent(name, rate=0.05))
    start, X = trained(points, setup, 0), scale(points.x.T)
    network = MLPClassifier((4,), "logistic", alpha=0, batch_size=len(X), learning_rate_init=0.05, **options)
    with warnings.catch_warnings(action="ignore"):
        network.partial_fit(X, points.labels, classes=[0, 1, 2])
    del network._optimizer  # and with it what the first call left in its memory
    for depth, layer in enumerate(setup.model.layers(start.now.function.theta, start.design.encoding.shape)):
        network.coefs_[depth][:], network.intercepts_[depth][:] = layer[:, :-1].T, layer[:, -1]
    for _ in range(30):
        network.partial_fit(X, points.labels)
    found = trained(points, setup, 30).now.function.probabilities(points.x).T
    assert found == approx(network.predict_proba(X), abs=tolerance)


def test_a_minibatch_step_is_a_plain_step_on_its_sixteen_points():
    points, descent = overlapping(2, 20_000), Descent(rate=0.3, standardize=False, start=(1, -1, 0.5))
    chosen = minibatch(0, 0, len(points))
    few = PointSet.of(points.x[:, chosen], points.labels[chosen])
    stepped = trained(points, Setup(descent=descent.changed(optimizer="sgd")), 1).now.function.theta
    assert (len(set(chosen)), stepped) == (
        16,
        approx(trained(few, Setup(descent=descent), 1).now.function.theta),
    )


@pytest.mark.parametrize("name", ["sgd", "momentum", "adam"])
def test_scrubbing_and_saving_keep_the_optimisers_memory(fit, tmp_path, name):
    points, setup = overlapping(2), Setup(descent=Descent(name, rate=0.002))
    run = trained(points, setup, 400)
    run.seek(301)
    completed(run.work())
    run.wanted = 20
    completed(run.work())
    assert np.array_equal(run.now.function.theta, trained(points, setup, 321).now.function.theta)
    fit("moons", f"--optimizer {name} --steps 10 --save {tmp_path / 'a.lrviz'}")
    assert fit(tmp_path / "a.lrviz", "--steps 10") == fit("moons", f"--optimizer {name} --steps 20")


def test_square_error_stalls_on_a_confidently_wrong_start(fit):
    assert fit("blobs", "--start wrong --steps 0")["accuracy"] < 0.15
    assert fit("blobs", "--start wrong --steps 10")["accuracy"] > 0.85
    stalled = fit("blobs", "--start wrong --loss square --steps 60")
    assert (stalled["accuracy"] < 0.2, "plateau" in stalled["notes"][0]) == (True, True)
    assert fit("blobs", "--start wrong --loss square --steps 3000")["accuracy"] > 0.85
