import numpy as np
import pytest
from pytest import approx

from lrviz.analysis.landscape import landscape
from lrviz.analysis.pulls import marked, pulls
from lrviz.models.linear import Linear
from lrviz.models.logistic import Logistic
from lrviz.slices import completed
from lrviz.training.setup import Descent, Setup
from tests.cases import overlapping, trained


@pytest.mark.parametrize(
    "model",
    [Logistic(l2=0.1, l1=0.3), Logistic(class_weight="balanced"), Logistic(loss="square"), Linear(l2=0.2)],
)
@pytest.mark.parametrize(("classes", "axes"), [(2, (0, 1)), (2, (2, 0)), (3, (1, 8))])
def test_each_node_is_the_loss_of_those_parameters(model, classes, axes):
    run = trained(overlapping(classes), Setup(model), 3)
    ground = landscape(run.descent, run.now.function.theta, axes, (-2, 2, -4, 4), 5, 1000)
    for row, column in [(0, 0), (1, 4), (4, 3)]:
        theta = run.now.function.theta.copy()
        theta[list(axes)] = column - 2, 4 - 2 * row
        assert ground.losses[row, column] == approx(
            run.descent.penalised(theta, completed(run.descent.measure(theta)).loss)
        )


def test_a_row_may_hold_more_scores_than_a_band_should():
    run = trained(overlapping(10, 600), Setup(), 3)
    theta = run.now.function.theta.copy()
    ground = landscape(run.descent, theta, (0, 1), (-2, 2, -4, 4), 48, 600)
    theta[:2] = 2, -4
    assert ground.losses.shape == (48, 48)
    assert ground.losses[-1, -1] == approx(completed(run.descent.measure(theta)).loss)


def test_a_pull_is_the_error_and_points_to_the_own_side():
    x, labels = np.array([[-3.0, 0, 3, 3], [0, 1, 0, 0]]), np.array([0, 0, 0, 1])
    f, descent = 1 / (1 + np.exp(-2 * x[0])), Descent(start=(2, 0, 0))
    strength, direction = pulls(
        trained(overlapping(2), Setup(descent=descent), 0).now.function, x, labels, (0.01, 0.01)
    )
    assert strength == approx(np.abs(1 - labels - f))
    assert direction == approx(np.array([[1, 1, 1, -1], [0, 0, 0, 0]]))
    square = trained(overlapping(2), Setup(Logistic(loss="square"), descent=descent), 0).now.function
    assert pulls(square, x, labels, (1, 1)).strength == approx(strength * f * (1 - f))


def test_a_large_set_is_sampled_but_keeps_the_picked_point():
    indices = marked(overlapping(2, 9000), 1234)
    assert (len(set(indices)), 1234 in indices) == (400, True)
