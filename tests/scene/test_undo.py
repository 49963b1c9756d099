"""Seeded random edits, checked against a plain list of what the scene has been."""

from functools import partial

import numpy as np
import pytest

from lrviz.analysis.metrics import verdicts_at
from lrviz.families import FAMILIES
from lrviz.scene import compare
from lrviz.scene import model_edits as models
from lrviz.scene import point_edits as points
from lrviz.training.optimisers import OPTIMISERS
from tests.cases import step, workspace_on


def content(scene):
    setups, data = [(setup.model, setup.features, setup.descent) for setup in scene.setups], scene.points
    return data.x.tolist(), data.labels.tolist(), data.classes, setups


def random_edit(random, scene):
    count, classes = len(scene.points), len(scene.points.classes)
    edits = [
        *3
        * [partial(points.add_points, x=random.normal(size=(2, 2)).round(1), label=random.integers(classes))],
        partial(points.erase_points, erased=random.random(count) < 0.4),
        points.clear,
        points.add_class,
        partial(points.rename_class, index=0, name=f"N{random.integers(3)}"),
        partial(points.order_classes, order=random.permutation(classes)[: random.integers(1, 4)].tolist()),
        partial(points.use_builtin, name=str(random.choice(["xor", "toy", "beaver", "three-classes"]))),
        partial(models.pick_family, name=str(random.choice([*FAMILIES]))),
        partial(
            models.change_descent, rate=random.choice([0.1, 1e9, -1]), standardize=bool(random.integers(2))
        ),
        models.another_start,
        compare.add_setup,
        partial(compare.remove_setup, index=int(random.integers(len(scene.setups)))),
        partial(models.change_descent, optimizer=str(random.choice([*OPTIMISERS]))),
        partial(models.set_weights, parameters=random.normal(size=3)),
    ]
    if count:
        edits.append(
            partial(points.move_point, index=random.integers(count), to=tuple(random.normal(size=2)))
        )
    return edits[random.integers(len(edits))]


@pytest.mark.parametrize("seed", range(25))
def test_undo_and_redo_walk_through_exactly_the_scenes_that_were(seed):
    random, workspace = np.random.default_rng(seed), workspace_on("blobs")
    states, place = [content(workspace.scene)], 0
    for _ in range(80):
        action = random.choice(["edit", "edit", "undo", "redo", "train", "scrub"])
        if action == "edit":
            gesture = object()
            for _ in range(random.integers(1, 4)):
                workspace.edit(random_edit(random, workspace.scene), gesture)
            if workspace.last_gesture is gesture:
                states, place = [*states[: place + 1], content(workspace.scene)], place + 1
        elif action == "undo":
            workspace.undo()
            place = max(0, place - 1)
        elif action == "redo":
            workspace.redo()
            place = min(len(states) - 1, place + 1)
        elif action == "train":
            step(workspace, 7)
        else:
            workspace.seek(int(random.integers(20)))
        workspace.advance(0.1)
        frame = workspace.frame()
        assert content(workspace.scene) == states[place]
        assert (frame.can_undo, frame.can_redo) == (place > 0, place < len(states) - 1)
        assert (frame.run.now is None) == (len(frame.points.present) < 2)
        if frame.run.now:
            said = verdicts_at(frame.run.now.function, frame.points, frame.points.trained)
            assert frame.run.measure.loss >= 0
            assert frame.run.measure.correct == (said == frame.points.training[1]).sum()


def test_looking_around_is_not_undone_but_a_change_of_data_brings_its_view_back():
    workspace = workspace_on("blobs")
    workspace.edit(points.clear)
    workspace.edit(lambda scene: scene.with_show(bounds=(0, 1, 0, 1), layers=frozenset()))
    workspace.undo()
    assert (workspace.scene.show.bounds, workspace.scene.show.layers) == ((0, 1, 0, 1), set())
    workspace.edit(partial(points.use_builtin, name="penguins"))
    assert workspace.scene.show.bounds[0] > 20
    workspace.undo()
    assert workspace.scene.show.bounds == (0, 1, 0, 1)
