"""Maximising the entropy directly over the probabilities gives logistic regression."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import LinearConstraint, minimize
from scipy.special import entr

from lrviz.analysis.entropy import conditional_entropy, entropy, expectations
from lrviz.data.points import PointSet
from lrviz.models.logistic import Logistic
from lrviz.models.maxent import Maxent
from lrviz.training.setup import Descent, Setup
from tests.cases import overlapping, trained

X = np.array([(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (1, 2), (3, 2)], float)
TARGETS = np.array([0, 0, 1, 1, 0, 1, 0, 1])
POINTS = PointSet.of(X.T, 1 - TARGETS)


def of_most_entropy(features):
    """The eight probabilities, with no model at all."""
    means = features @ TARGETS
    return minimize(
        lambda p: -(entr(p) + entr(1 - p)).sum(),
        np.full(8, 0.4),
        jac=lambda p: np.log(p / (1 - p)),
        bounds=[(1e-6, 1 - 1e-6)] * 8,
        constraints=[LinearConstraint(features, means, means)] if len(features) else [],
        method="SLSQP",
        options={"ftol": 1e-14},
    ).x


def test_the_most_entropy_under_all_constraints_is_logistic_regression():
    direct, run = of_most_entropy(np.vstack([X.T, np.ones(8)])), trained(POINTS, Setup(Logistic()))
    assert direct[:3] == approx([0.161850, 0.429371, 0.745677], abs=2e-6)
    assert run.now.function.probabilities(X.T)[0] == approx(direct, abs=2e-6)
    assert run.now.function.parameters == approx([1.360108, -0.018762, -1.644527], abs=1e-6)
    assert conditional_entropy(run.now.function, POINTS) == approx(0.5438996) == run.measure.loss


@pytest.mark.parametrize(
    "descent", [Descent(), Descent(standardize=True), Descent("newton", standardize=True)]
)
@pytest.mark.parametrize("dropped", [(), (0,), (1,), (-1,), (-1, 1), (0, 1), (-1, 0, 1)])
def test_each_choice_of_constraints(dropped, descent):
    features = np.delete(np.vstack([X.T, np.ones(8)]), list(dropped), axis=0)
    run = trained(POINTS, Setup(Maxent(dropped=dropped), descent=descent))
    assert run.status == "converged"
    assert run.now.function.probabilities(X.T)[0] == approx(of_most_entropy(features), abs=1e-5)
    assert not run.now.function.parameters[list(dropped)].any()


def test_no_constraint_is_uniform_and_the_constant_gives_the_frequencies():
    points = overlapping(3)
    none, constant = (
        trained(points, Setup(Maxent(dropped=off))).now.function for off in ((-1, 0, 1), (0, 1))
    )
    assert none.probabilities(points.x[:, :1])[:, 0] == approx([1 / 3] * 3)
    assert constant.probabilities(points.x[:, :1])[:, 0] == approx(np.bincount(points.labels) / 150)


def test_each_gap_is_a_component_of_the_gradient():
    run = trained(POINTS, Setup(Logistic()), 3)
    data, model, *_ = expectations(run.now.function, POINTS, 0)
    assert data == approx([7 / 8, 4 / 8, 4 / 8])
    assert model - data == approx(run.measure.gradient)


def test_the_two_players():
    assert entropy(np.array([[1 / 3, 0.98], [1 / 3, 0.01], [1 / 3, 0.01]])) / np.log(2) == approx(
        [1.584963, 0.161441], abs=1e-6
    )
