import numpy as np
import pytest
from pytest import approx

from lrviz.analysis.space import Space, chart_edge_on, walls
from lrviz.gui.views.lift import camera, hidden_by_walls
from lrviz.models.cascade import Cascade
from lrviz.models.features import Polynomial
from lrviz.training.setup import Setup
from tests.cases import overlapping, trained


@pytest.mark.parametrize("setup", [Setup(features=Polynomial(4)), Setup(Cascade(hidden=(5, 6)))])
@pytest.mark.parametrize("classes", [2, 3, 4])
def test_seen_edge_on_every_point_keeps_its_probabilities_up_to_three_classes(setup, classes):
    points = overlapping(classes)
    function = trained(points, setup, 50).now.function
    space = Space(function)
    chart = chart_edge_on(space, space.embed(points.x), None)
    seen, true = (
        space.outputs(chart.places(chart.coordinates(space.embed(points.x)))),
        function.outputs(points.x),
    )
    if classes > 2:
        seen, true = np.diff(seen, axis=0), np.diff(true, axis=0)
    assert np.allclose(seen, true) == chart.exact == (classes <= 3)


def test_an_inner_layers_space_leads_to_the_same_scores():
    points = overlapping(2)
    function = trained(points, Setup(Cascade(hidden=(2, 3, 4), off=((1, 0),))), 5).now.function
    assert Space(function, 0).outputs(Space(function, 0).embed(points.x)) == approx(
        function.outputs(points.x)
    )


def test_a_wall_is_the_planes_cut_through_the_cube():
    [hexagon] = walls(np.array([[1.0, 1, 1, 0], [0, 0, 0, 0]]))
    assert sorted(map(sorted, np.unique(hexagon.round(9), axis=0).tolist())) == 6 * [[-1, 0, 1]]
    assert walls(np.array([[1.0, 0, 0, 1.5], [0, 0, 0, 0]])) == []


def test_three_classes_have_three_walls_that_end_where_they_meet():
    rows = np.random.default_rng(0).normal(size=(3, 4)) * (1, 1, 1, 0.1)
    polygons = walls(rows)
    scores = np.sort(np.vstack(polygons) @ rows[:, :3].T + rows[:, 3])
    assert (len(polygons), scores[:, 2]) == (3, approx(scores[:, 1]))


def test_what_is_behind_the_wall_changes_as_the_cube_turns():
    floor, places = np.array([[0.0, 0, 1, 0], [0, 0, 0, 0]]), np.array([[0, 0, -0.2], [0, 0, 0.2]])
    assert hidden_by_walls(floor, places, camera((1, 0.8))[2]).tolist() == [True, False]
    assert hidden_by_walls(floor, places, camera((1, -0.8))[2]).tolist() == [False, True]
    assert np.linalg.det(camera((1, 0.8))) == approx(1)
