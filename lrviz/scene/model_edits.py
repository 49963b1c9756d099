"""Pure edits of a scene's selected set-up."""

from dataclasses import replace
from typing import Any

from lrviz.analysis.placement import placed
from lrviz.limits import InputError
from lrviz.models.base import Descending, Shape
from lrviz.models.features import FEATURES, Place
from lrviz.scene.catalogue import FAMILIES, PLOTS, family_of
from lrviz.scene.scene import Scene
from lrviz.training.setup import MAX_SEED, Setup
from lrviz.wording import counted


def pick_family(scene: Scene, name: str) -> Scene:
    """Switch model. The one that is left goes to the shelf with its run, and comes back with it."""
    if name == family_of(scene.setup):
        return scene
    family = FAMILIES[name]
    shelf = {family_of(setup): setup for setup in (*scene.shelf, scene.setup)}
    setup = shelf.pop(name, None) or Setup(family.model, family.features)
    if setup.progress is None and not setup.pinned:
        setup = replace(setup, features=placed(setup.features, scene.points))
    # The point table and the code serve every model, and stay where the user has put them.
    views = [new if old in PLOTS else old for old, new in zip(scene.show.views, family.views, strict=True)]
    scene = replace(scene, shelf=tuple(shelf.values())).with_show(views=tuple(views))
    return scene.with_setup(**vars(setup))


def change_model(scene: Scene, **changes: Any) -> Scene:
    return scene.with_setup(model=scene.setup.model.changed(**changes))


def change_features(scene: Scene, **changes: Any) -> Scene:
    return scene.with_setup(features=scene.setup.features.changed(**changes), pinned=True)


def pick_features(scene: Scene, name: str) -> Scene:
    if name == scene.setup.features.name:
        return scene
    return scene.with_setup(features=placed(FEATURES[name](), scene.points), pinned=False)


def move_handle(scene: Scene, label: str, to: Place) -> Scene:
    features = scene.setup.features
    return scene.with_setup(
        features=features.with_handles(*(features.handles | {label: to}).values()), pinned=True
    )


def place_handles(scene: Scene) -> Scene:
    return scene.with_setup(features=placed(scene.setup.features, scene.points))


def start_size(scene: Scene) -> int:
    """How many numbers a typed start takes."""
    setup = scene.setup
    shape = Shape(len(setup.features.names), max(2, len(scene.points.present)))
    return setup.model.size(shape) if isinstance(setup.model, Descending) else 0


def change_descent(scene: Scene, **changes: Any) -> Scene:
    """A new start or seed begins the run again; anything else lets it go on."""
    start, size = changes.get("start"), start_size(scene)
    if isinstance(start, tuple) and size and len(start) != size:
        raise InputError(
            f"This start needs {counted(size, 'number')}, the weights and then the bias of each unit, "
            f"not {len(start)}."
        )
    descent = scene.setup.descent.changed(**changes)
    restarts = not {"start", "seed"}.isdisjoint(changes)
    return scene.with_setup(descent=descent, progress=None if restarts else scene.setup.progress)


def slow_down(scene: Scene, rate: float | None) -> Scene:
    """Begin again at this rate: the weights that an overshoot leaves can take for ever to shrink."""
    return change_descent(scene, rate=rate).with_setup(progress=None)


def another_start(scene: Scene) -> Scene:
    return change_descent(scene, start="random", seed=(scene.setup.descent.seed + 1) % (MAX_SEED + 1))
