from functools import partial

import numpy as np
import pytest

from lrviz.scene import compare
from lrviz.scene import model_edits as models
from tests.cases import click, step, workspace_on
from tests.scene.test_workspace import edit


def racing(*changes, source="blobs"):
    workspace = workspace_on(source)
    for change in changes:
        edit(workspace, compare.add_setup)
        edit(workspace, change)
    return workspace


def steps(workspace):
    return [run.now.step for run in workspace.runs]


@pytest.mark.parametrize(
    "change",
    [
        partial(models.change_model, loss="square"),
        partial(models.change_descent, optimizer="adam"),
        partial(models.change_descent, standardize=True),
        partial(models.pick_family, name="linear"),
    ],
)
def test_a_copy_with_one_change_starts_on_the_same_boundary(change):
    workspace = workspace_on("blobs")
    step(workspace, 30)
    edit(workspace, compare.add_setup)
    edit(workspace, change)
    first, second = (run.now.function.scores(workspace.scene.points.x)[0] for run in workspace.runs)
    assert steps(workspace) == [0, 0]
    assert second / second.std() == pytest.approx(first / first.std())


def test_a_cheap_and_a_costly_model_keep_in_step_however_short_the_time():
    workspace = racing(partial(models.pick_family, name="cascade"), source="moons")
    workspace.pace.speed = "max"
    workspace.toggle_play()
    while min(steps(workspace)) < 200:
        workspace.advance(1 / 60, 0.0003)
        assert np.ptp(steps(workspace)) <= 1


def test_one_that_has_ended_waits_and_rejoins_the_clock_at_an_edit():
    workspace = racing(partial(models.change_descent, optimizer="newton"))
    step(workspace, 100)
    ended = steps(workspace)[1]
    assert ended < 20
    for direction, expected in ((-1, 99), (1, 100), (1, 101)):
        workspace.nudge(direction)
        workspace.advance(0)
        assert steps(workspace) == [expected, ended]
    click(workspace, 2, -2, 0)
    step(workspace, 2)
    assert steps(workspace) == [103, 103]
    edit(workspace, models.another_start)
    assert steps(workspace) == [0, 0]


def test_set_ups_are_named_by_what_differs():
    def names(*changes):
        return racing(*changes).frame().names

    assert names(lambda scene: scene) == ["Logistic regression", "Logistic regression (copy)"]
    assert names(partial(models.change_model, loss="square")) == ["cross entropy", "square error"]
    assert names(partial(models.change_descent, rate=9), partial(models.pick_family, name="gaussian")) == [
        "Logistic regression, safe η",
        "Logistic regression, η = 9",
        "Generative Gaussian",
    ]


def test_a_fifth_is_refused_and_removing_one_moves_the_pins():
    workspace = racing(*4 * [lambda scene: scene])
    assert len(workspace.runs) == 4
    workspace.edit(lambda scene: scene.with_show(pins=(1, 3)))
    edit(workspace, compare.remove_setup, index=1)
    assert (workspace.scene.show.pins, workspace.scene.selected) == ((None, 2), 2)
    workspace.undo()
    assert (workspace.scene.show.pins, len(workspace.runs)) == ((1, 3), 4)


def test_removing_one_leaves_the_others_their_runs():
    workspace = racing(partial(models.change_descent, rate=0.01), partial(models.change_descent, rate=0.2))
    step(workspace, 9)
    thetas = [run.now.function.theta.tolist() for run in workspace.runs]
    edit(workspace, compare.remove_setup, index=0)
    assert [run.now.function.theta.tolist() for run in workspace.runs] == thetas[1:]
    assert steps(workspace) == [9, 9]
