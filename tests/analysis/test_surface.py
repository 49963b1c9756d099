import numpy as np
import pytest

from lrviz.analysis.surface import Grid
from lrviz.models.cascade import Cascade
from lrviz.models.features import Lift
from lrviz.models.gaussian import Gaussian
from lrviz.scene.sources import builtin
from lrviz.training.setup import Descent, Setup
from tests.cases import overlapping, trained

GRID = Grid((-4, 4, -4, 4), 128)


def boundary(function):
    """The segments in data units."""
    return GRID.surface(function).boundary * (8, -8) + (-4, 4)


def given(*start, **setup):
    return trained(
        overlapping(2), Setup(descent=Descent(start=start, standardize=False), **setup), 0
    ).now.function


@pytest.mark.parametrize(
    ("start", "axis", "at"), [((2, 0, -5), 0, 2.5), ((0, -1, 1), 1, 1), ((1, 0, 0), 0, 0)]
)
def test_vertical_and_level_lines(start, axis, at):
    [segment] = boundary(given(*start))
    assert segment[:, axis] == pytest.approx([at, at])
    assert sorted(segment[:, 1 - axis]) == pytest.approx([-4, 4])


def test_a_circle():
    segments = boundary(given(1, 1, 0, -4, features=Lift()))
    assert np.hypot(*segments.reshape(-1, 2).T) == pytest.approx(2, abs=0.002)
    assert np.hypot(*(segments[:, 1] - segments[:, 0]).T).sum() == pytest.approx(4 * np.pi, rel=0.001)


def test_weights_that_have_gone_to_zero_draw_nothing():
    assert not len(boundary(trained(builtin("xor-corners").points, Setup()).now.function))


@pytest.mark.parametrize("setup", [Setup(), Setup(Gaussian("per-class")), Setup(Cascade())])
def test_many_classes_meet_exactly_where_the_verdict_changes(setup):
    function = trained(overlapping(5), setup, 300).now.function
    segments = boundary(function)
    second, first = np.sort(function.probabilities(segments.reshape(-1, 2).T), axis=0)[-2:]
    assert first == pytest.approx(second, abs=0.005)

    # Crofton's formula gives the length from the crossings of lines in every direction.
    random = np.random.default_rng(0)
    places, angles = random.uniform(-4, 4, (2, 400_000)), random.uniform(0, np.pi, 400_000)
    reach = 0.02 * np.array([np.cos(angles), np.sin(angles)])
    crossings = (function.verdicts(places - reach) != function.verdicts(places + reach)).mean()
    length = np.hypot(*(segments[:, 1] - segments[:, 0]).T).sum()
    assert length == pytest.approx(crossings * 64 * np.pi / (2 * 0.04), rel=0.06)
