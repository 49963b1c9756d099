from functools import partial

import numpy as np
import pytest

from lrviz.families import FAMILIES
from lrviz.scene import model_edits as models
from lrviz.scene import point_edits as points
from lrviz.session.remedies import edit_of
from tests.cases import click, step, workspace_on

PROBES = np.random.default_rng(0).uniform(-3, 3, (2, 40))


def edit(workspace, function, **arguments):
    workspace.edit(partial(function, **arguments))
    workspace.advance(0)


def drawn(workspace):
    return workspace.frame().run.picture.function.probabilities(PROBES)


def play(workspace, seconds):
    for _ in range(round(60 * seconds)):
        workspace.advance(1 / 60)


@pytest.mark.parametrize("family", ["logistic", "transform", "polynomial", "cascade"])
@pytest.mark.parametrize(
    "change",
    [
        partial(points.add_points, x=np.array([[9.0], [-7.0]]), label=1),
        partial(points.move_point, index=3, to=(5, 5)),
        partial(points.erase_points, erased=np.arange(80) < 50),
        partial(points.change_recipe, count=300, noise=1.5),
        points.add_class,
        partial(models.change_descent, standardize=False),
        partial(models.change_descent, standardize=True),
        partial(models.change_descent, rate=0.01, sum=True),
        partial(models.change_model, l2=0.3),
    ],
)
def test_an_edit_does_not_move_the_boundary(family, change):
    workspace = workspace_on("blobs")
    edit(workspace, models.pick_family, name="transform" if family == "polynomial" else family)
    if family == "polynomial":
        edit(workspace, models.pick_features, name="polynomial")
    before = step(workspace, 30).function.probabilities(PROBES)
    for act in (lambda: workspace.edit(change), workspace.undo, workspace.redo):
        act()
        workspace.advance(0)
        assert workspace.run.now.step == 30
        assert workspace.run.now.function.probabilities(PROBES) == pytest.approx(before, abs=1e-9)


@pytest.mark.parametrize(
    "change",
    [
        partial(models.change_model, hidden=(4, 2)),
        partial(models.change_model, activation="tanh"),
        models.another_start,
        lambda scene: points.add_points(points.add_class(scene), np.zeros((2, 1)), 2),
        partial(points.add_points, x=np.array([[90.0], [0.0]]), label=0),
        partial(points.use_builtin, name="iris"),
    ],
)
def test_a_change_of_structure_or_spread_restarts_and_glides_there(change):
    workspace = workspace_on("blobs")
    edit(workspace, models.pick_family, name="cascade")
    step(workspace, 30)
    play(workspace, 1)
    before = drawn(workspace)
    edit(workspace, change)
    picture = workspace.frame().run.picture
    assert workspace.run.now.step == 0
    assert (picture.leaving or picture.function).probabilities(PROBES) == pytest.approx(before)
    play(workspace, 0.5)
    assert workspace.frame().run.picture == (workspace.run.now.function, None, 1)


@pytest.mark.parametrize("seed", range(6))
def test_two_nearly_level_first_clicks_do_not_ruin_a_cascade(seed):
    workspace = workspace_on("empty")
    edit(workspace, models.pick_family, name="cascade")
    edit(workspace, models.change_descent, seed=seed)
    for x, y, label in [(-1, 1, 0), (1, 1.001, 1), (-1, -1, 1), (1, -1, 0)]:
        click(workspace, x, y, label)
        step(workspace, 300)
    step(workspace, 8000)
    assert workspace.run.measure.correct == 4


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("angle", range(0, 180, 45))
@pytest.mark.parametrize("picked_first", [True, False])
def test_each_model_separates_two_clicked_clusters_whichever_way_they_lie(family, angle, picked_first):
    workspace, random = workspace_on("empty"), np.random.default_rng(angle)
    centre = 1.7 * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    if picked_first:
        edit(workspace, models.pick_family, name=family)
    for label in (0, 1):
        for _ in range(6):
            click(workspace, *(1 - 2 * label) * centre + random.uniform(-0.7, 0.7, 2), label)
    edit(workspace, models.pick_family, name=family)
    step(workspace, 300)
    assert workspace.run.measure.correct == 12


def test_going_back_to_a_model_restores_its_run():
    workspace = workspace_on("moons")
    theta = step(workspace, 12).function.theta
    workspace.toggle_play()
    edit(workspace, models.pick_family, name="cascade")
    assert (workspace.playing, workspace.run.now.step <= 1) == (True, True)
    edit(workspace, models.pick_family, name="logistic")
    assert workspace.run.now.step == 12
    assert workspace.run.now.function.theta == pytest.approx(theta)


def test_undoing_a_clear_brings_back_the_points_and_the_function():
    workspace = workspace_on("blobs")
    theta = step(workspace, 12).function.theta
    edit(workspace, points.clear)
    assert (len(workspace.scene.points), workspace.frame().run.picture) == (0, None)
    workspace.undo()
    workspace.advance(0)
    assert (workspace.scene.data.title, workspace.run.now.step) == ("Two blobs", 12)
    assert workspace.run.now.function.theta == pytest.approx(theta)


def test_own_points_survive_visits_to_other_sets():
    workspace = workspace_on("empty")
    click(workspace, 1, 2, 0)
    edit(workspace, points.use_builtin, name="xor")
    click(workspace, 0, 0, 0)
    edit(workspace, points.use_builtin, name="iris")
    assert [(data.title, len(data.points)) for data in workspace.scene.kept] == [
        ("My points", 1),
        ("My points 2", 101),
    ]
    edit(workspace, points.use_data, data=workspace.scene.kept[0])
    assert workspace.scene.points.x.tolist() == [[1], [2]]


def test_scrubbing_shows_an_old_function_over_todays_points_and_an_edit_drops_the_rest():
    workspace = workspace_on("blobs")
    old = step(workspace, 5)
    step(workspace, 15)
    click(workspace, -3, -3, 0)
    step(workspace, 10)
    workspace.seek(5)
    workspace.advance(0)
    missed = -np.log(old.function.probabilities(np.array([[-3.0], [-3.0]]))[0, 0])
    assert workspace.run.now.function is old.function
    assert workspace.run.measure.loss == pytest.approx((80 * old.loss + missed) / 81)
    assert workspace.run.entries[-1].step == 30
    click(workspace, 1, 1, 0)
    assert [entry.step for entry in workspace.run.entries] == [0, 1, 2, 3, 4, 5, 5]


def test_auto_starts_slowly_glides_between_steps_and_comes_to_rest():
    workspace = workspace_on("galaxies")
    workspace.toggle_play()
    pictures = []
    for _ in range(60):
        workspace.advance(1 / 60)
        pictures.append(workspace.frame().run.picture.function.theta)
    moves = np.linalg.norm(np.diff(pictures, axis=0), axis=1)
    assert 2 <= workspace.run.now.step <= 4
    assert 0 < moves.min() < moves.max() < 5 * moves.mean()
    play(workspace, 10)
    assert (workspace.run.status, workspace.run.measure.correct, workspace.busy) == ("converged", 490, False)
    ended = workspace.run.now.step
    click(workspace, 2, 0.9, 0)
    play(workspace, 1)
    assert 2 <= workspace.run.now.step - ended <= 8


def test_a_remedy_ends_the_trouble_that_it_is_offered_for():
    for source, change, remedy in [
        (
            "blobs",
            lambda s: models.change_descent(models.change_model(s, l2=10), rate=0.3),
            "Use a smaller rate",
        ),
        ("toy", lambda s: s, "Add an L2 penalty"),
        ("xor-corners", lambda s: s, "Try Feature transform"),
        (
            "xor",
            lambda s: models.change_features(models.pick_family(s, "transform"), anchors=(0, 0, 1, 0)),
            "Find a better place",
        ),
        ("blobs", partial(models.change_model, l2=50), "Reset the penalty"),
    ]:
        workspace = workspace_on(source)
        edit(workspace, change)
        step(workspace, 5000)
        note = workspace.frame().notes[0]
        assert note.button == remedy
        edit(workspace, edit_of(note.remedy))
        step(workspace, 20_000)
        assert workspace.run.status == "converged" or workspace.run.descent.separable(workspace.run.measure)
        assert note.text not in [other.text for other in workspace.frame().notes]


def test_a_refused_edit_changes_nothing():
    workspace = workspace_on("blobs")
    edit(workspace, models.change_descent, rate=-1)
    frame = workspace.frame()
    assert (frame.setup.descent.rate, frame.can_undo) == (None, False)
    assert "more than 0" in frame.refusal
