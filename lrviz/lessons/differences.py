"""What the user has done to a slide's scene, as the keys of a reveal that does the same."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lrviz.lessons.changes import edits_of
from lrviz.lessons.quantities import Named
from lrviz.lessons.slides import Staging
from lrviz.models.options import options_of
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame
from lrviz.session.workspace import Workspace
from lrviz.training.setup import Setup

_MOST_ADDED = 200
_CLAIMED = "status", "correct", "accuracy", "loss", "step", "w1", "w2", "b", "p", "test_accuracy", "auc"


def _options(setup: Setup) -> dict[str, Any]:
    parts = setup.model, setup.features, setup.descent
    values = {name: getattr(part, name) for part in parts for name in options_of(type(part))}
    return {"model": setup.model.name, "features": setup.features.name} | values


def _changed_options(old: Setup, new: Setup) -> dict[str, Any]:
    before, after = _options(old), _options(new)
    if (before["model"], before["features"]) == (after["model"], after["features"]):
        return {name: value for name, value in after.items() if value != before[name] and value is not None}
    usual = _options(Setup(type(new.model)(), type(new.features)()))
    changed = {name: value for name, value in after.items() if value != usual[name] and value is not None}
    return {"model": after["model"], "features": after["features"]} | changed


def _changed_points(old: Scene, new: Scene) -> dict[str, Any]:
    before, after = old.points, new.points
    count = len(before)
    if not 0 <= len(after) - count <= _MOST_ADDED:
        return {}
    moved = np.flatnonzero((after.x[:, :count] != before.x).any(axis=0))[:1].tolist()
    rows = zip(*after.x[:, count:].tolist(), after.labels[count:].tolist(), strict=True)
    keys = {
        "move": next(((at + 1, *after.x[:, at].tolist()) for at in moved), ()),
        "add": tuple((x1, x2, k + 1 or "") for x1, x2, k in rows),
    }
    return {key: value for key, value in keys.items() if value}


def _changed_looks(old: Scene, new: Scene) -> dict[str, Any]:
    before, after = old.show, new.show
    names = "bounds", "page", "scale", "morph", "turn", "threshold"
    keys = {name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)}
    layers = {"show": after.layers - before.layers, "hide": before.layers - after.layers}
    keys |= {key: tuple(sorted(names)) for key, names in layers.items() if names}
    if after.lit != before.lit:
        keys["pick"] = tuple(index + 1 for index in after.lit[::-1])
    if after.probe != before.probe and after.picked is None:
        keys = {key: value for key, value in keys.items() if key != "pick"} | {"probe": after.probe or ()}
    return keys | ({"resample": bool(after.resampled)} if after.resampled != before.resampled else {})


def _replayed(scene: Scene, change: dict[str, Any]) -> Scene | None:
    workspace = Workspace(scene, for_views=False)
    workspace.advance(0)
    for _, edit in edits_of(change, Staging()):
        workspace.edit(edit)
        if workspace.refusal:
            return None
        workspace.advance(0)
    return workspace.scene


def _content(scene: Scene) -> object:
    points = scene.points
    arrays = (array.tobytes() for array in (points.x, points.labels, points.held_out))
    return *arrays, points.classes, [*map(_options, scene.setups)], scene.selected


def _step(scene: Scene) -> int:
    return max((setup.progress.now.step for setup in scene.setups if setup.progress), default=0)


def difference(old: Scene, new: Scene) -> dict[str, Any] | None:
    """None if the keys cannot say it. A run is played in one go, after the changes."""
    change = _changed_options(old.setups[0], new.setups[0]) if old.selected == 0 else {}
    if len(new.setups) != len(old.setups):
        change["rivals"] = tuple(_changed_options(new.setups[0], rival) for rival in new.setups[1:])
    if new.selected != old.selected:
        change["select"] = new.selected + 1
    change |= _changed_points(old, new) | _changed_looks(old, new)
    progress = new.setup.progress
    by_hand = progress and progress.now.age == 0 and progress.now.function.layers and "model" not in change
    if progress and by_hand and old.setup.progress:
        weights = progress.now.function.parameters
        if weights.shape == old.setup.progress.now.function.parameters.shape and not np.allclose(
            weights, old.setup.progress.now.function.parameters
        ):
            change = {key: value for key, value in change.items() if key != "start"}
            change["weights"] = tuple(weights.tolist())
    replayed = _replayed(old, change)
    if replayed is None or _content(replayed) != _content(new):
        return None
    steps = _step(new) - _step(replayed)
    if steps < 0:
        return change | {"restart": True, "run": _step(new)}
    return change | ({"run": steps} if steps or not new.setup.model.steps else {})


def claims_on(frame: Frame) -> Iterator[str]:
    """Some that are true of it."""
    for name in _CLAIMED:
        value = Named(name, None).value(frame)
        if isinstance(value, str | int):
            yield f"{name} = {value}"
        elif value is not None and abs(value) < 1e12:
            yield f"{name} = {value:z.3f}"
