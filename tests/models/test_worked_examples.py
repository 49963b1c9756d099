"""Values from the course, each computed independently."""

import numpy as np
import pytest
from pytest import approx

from lrviz.data.generators import GENERATORS
from lrviz.models.base import Shape
from lrviz.models.cascade import Cascade
from lrviz.models.features import Distance, Lift, Polynomial
from lrviz.models.losses import cross_entropy, probabilities, targets
from lrviz.scene.sources import builtin
from lrviz.slices import completed
from lrviz.training.run import Run
from lrviz.training.setup import Descent, Setup
from tests.cases import BASE

CORNERS = np.array([[0.0, 0, 1, 1], [0, 1, 0, 1]])


def test_the_sigmoid_example(fit, table):
    [answer] = fit(table(BASE), "--start 3 7 1 --steps 0 --at 1 -1")["at"]
    assert answer["probabilities"] == approx({"1": 0.0474259, "0": 0.9525741}, abs=1e-7)
    assert (answer["class"], answer["point"]) == ("0", [1, -1])


def test_softmax():
    assert probabilities(np.array([[3.0], [1], [-3]]))[:, 0] == approx(
        [0.878878, 0.118943, 0.002179], abs=1e-6
    )


@pytest.mark.parametrize("classes", [(0, 1), (0, 1, 2)])
def test_a_tie_goes_to_the_earlier_class_and_separates_nothing(classes):
    z = np.zeros((1 if len(classes) == 2 else 3, 2))
    assert cross_entropy(z, targets(np.array([0, 1]), classes))[0] == (
        approx(2 * np.log(len(classes))),
        1,
        False,
    )
    assert cross_entropy(z, targets(np.array([0, 0]), classes))[0][1:] == (0, False)


@pytest.mark.parametrize(
    ("source", "flags", "weights", "bias", "correct"),
    [
        ("iris", "--classes virginica versicolor", [5.75453232, 10.44669989], -45.27234377, 94),
        (
            "iris",
            "--classes virginica versicolor --model gaussian",
            [2.82098807, 9.46944068],
            -29.71055004,
            94,
        ),
        ("penguins", "--classes Chinstrap Adelie", [2.2009513, -3.9787339], -24.094487, 213),
        ("galaxies", "", [4.7437450, 6.7437196], -22.254699, 490),
        ("beaver", "", [14.691929, 0], -550.52671, 94),
    ],
)
def test_the_real_sets(fit, source, flags, weights, bias, correct):
    report = fit(source, flags)
    assert [*report["weights"], report["bias"]] == approx([*weights, bias], rel=1e-5)
    assert np.trace(report["confusion"]) == round(report["accuracy"] * report["points"]) == correct


def test_three_penguin_species(fit):
    report = fit("penguins")
    assert (report["loss"], np.trace(report["confusion"])) == (approx(0.07001675, abs=1e-8), 330)
    assert np.shape(report["weights"]) == (3, 2)


def test_naive_bayes_on_the_beaver(fit):
    assert fit("beaver", "--model gaussian --covariance diagonal")["accuracy"] == 0.94


def test_the_maximum_entropy_example(fit, table):
    x = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (1, 2), (3, 2)]
    report = fit(table([(*place, y) for place, y in zip(x, [0, 0, 1, 1, 0, 1, 0, 1], strict=True)]))
    assert [*report["weights"], report["bias"]] == approx([1.360108, -0.018762, -1.644527], abs=1e-6)
    assert report["loss"] == approx(0.5438996, abs=1e-7)


def test_lr_calls_the_only_c1_point_of_the_toy_set_c1(fit):
    report = fit("toy", "--at 1 1")
    assert (report["points"], report["status"]) == (13, "separable")
    assert report["at"][0]["probabilities"]["C1"] > 0.99


def test_distances_separate_xor(fit):
    assert approx(np.array([[0, 2**0.5], [1, 1], [1, 1], [2**0.5, 0]])) == Distance().apply(CORNERS).T
    assert fit("xor-corners", "--features distance")["status"] == "separable"


def test_the_lift_is_the_squared_dot_product():
    a, b = np.random.default_rng(0).normal(size=(2, 2, 20))
    assert (Lift().apply(a) * Lift().apply(b)).sum(axis=0) == approx((a * b).sum(axis=0) ** 2)


def test_monomials_match_their_names():
    features = Polynomial(3)
    values = dict(zip(features.names, features.apply(np.array([[2.0], [3.0]]))[:, 0], strict=True))
    assert values == {
        "u₁": 2,
        "u₂": 3,
        "u₁²": 4,
        "u₁u₂": 6,
        "u₂²": 9,
        "u₁³": 8,
        "u₁²u₂": 12,
        "u₁u₂²": 18,
        "u₂³": 27,
    }


def test_the_hand_set_cascade():
    model = Cascade(hidden=(2,))
    layers = model.layers(np.array([-2.0, 2, -1, 2, -2, -1, 0, 0, 0]), Shape(2, 2))
    hidden = model.forward(layers, np.vstack([CORNERS, np.ones(4)]))[1][:2].T
    assert hidden == approx(
        np.array([[0.269, 0.269], [0.731, 0.047], [0.047, 0.731], [0.269, 0.269]]), abs=5e-4
    )


@pytest.mark.parametrize("name", ["xor", "rings", "moons"])
@pytest.mark.sweep
def test_the_default_cascade_succeeds_from_thirty_seeds(name):
    points, goal = builtin(name).points, 0.97 * GENERATORS[name].count
    for seed in range(30):
        run = Run(points, Setup(Cascade(), descent=Descent(seed=seed)))
        run.allow(8000)
        completed(run.work())
        while run.measure.correct < goal and run.status == "under-way":
            run.wanted = 100
            completed(run.work())
        assert run.measure.correct >= goal, seed
