"""Pure edits of a scene's selected set-up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.analysis.placement import placed
from lrviz.analysis.sampling import ghosts
from lrviz.families import FAMILIES, family_of, first_generator
from lrviz.families.base import Family, Preset
from lrviz.families.catalogue import usual_views
from lrviz.language import mapped, tr, tr_n
from lrviz.limits import InputError
from lrviz.models.base import CONSTANT, Descending, SingleLayer
from lrviz.models.features import FEATURES, Place
from lrviz.models.generative import Generative
from lrviz.models.options import options_of
from lrviz.scene.compare import with_maths, with_usual_views, with_view
from lrviz.scene.point_edits import add_points, keep_in_view, use_builtin
from lrviz.scene.scene import Scene
from lrviz.training.function import Function
from lrviz.training.optimisers import OPTIMISERS
from lrviz.training.scaling import Scaler
from lrviz.training.setup import MAX_SEED, Setup


def pick_family(scene: Scene, name: str) -> Scene:
    """Switch model. The one that is left goes to the shelf with its run, and comes back with it."""
    family = FAMILIES[name]
    if family is family_of(scene.setup):
        return scene
    if len(scene.setups) > 1:
        return _enter_rival(scene, family)
    shelf = {family_of(setup): setup for setup in (*scene.shelf, scene.setup)}
    setup = shelf.pop(family, None) or Setup(family.model, family.features, family.descent)
    if setup.progress is None and not setup.pinned:
        setup = replace(setup, features=placed(setup.features, scene.points))
    return with_usual_views(scene, replace(scene, shelf=tuple(shelf.values())).with_setup(**vars(setup)))


def _enter_rival(scene: Scene, family: Family) -> Scene:
    """In a comparison the new model keeps the old one's start, where that fits it."""
    descent = scene.setup.descent.changed(rate=None)
    if scene.setup.model.guest:  # no menu has it, so it must not be lost
        scene = replace(
            scene, shelf=(*(setup for setup in scene.shelf if not setup.model.guest), scene.setup)
        )
    scene = scene.with_setup(**vars(Setup(family.model, placed(family.features, scene.points), descent)))
    if isinstance(descent.start, tuple) and len(descent.start) != start_size(scene):
        scene = change_descent(scene, start="random")
    for setup in scene.setups if isinstance(family.model, SingleLayer) else ():
        if page := family_of(setup).page_beside(scene.setups):
            return with_maths(scene, page)
    return scene


def use_preset(scene: Scene, preset: Preset) -> Scene:
    scene = pick_family(use_builtin(scene, preset.data), family_of(preset.setup).name)
    return scene.with_setup(**vars(preset.setup)).with_show(
        views=usual_views(preset.setup), axes=(), morph=1.0, unit=None
    )


def use_em(scene: Scene) -> Scene:
    if not isinstance(scene.setup.model, Generative):
        scene = pick_family(scene, first_generator().name)
    return change_model(scene, em=True)


def set_weights(scene: Scene, parameters: Sequence[float]) -> Scene:
    """Set the function by hand, in the user's units; descent goes on from it. At step 0 it is the start."""
    progress = scene.setup.progress
    typed = tuple(map(float, parameters))
    started = change_descent(scene, start=typed)  # which also checks the numbers
    if progress is None or progress.now.step == 0:
        return started
    old = progress.now.function
    raw = replace(old.encoding, scaler=Scaler.identity(old.encoding.shape.features))
    theta = Function(old.model, raw, np.array(typed)).theta_for(old.encoding.scaler)
    return scene.with_setup(progress=progress.moved_to(replace(old, theta=theta)))


def change_model(scene: Scene, **changes: Any) -> Scene:
    if "hidden" in changes:
        scene = scene.with_show(unit=None)
        changes["off"] = ()
    if len(prior := changes.get("prior", ())) == 1 and 0 < prior[0] < 1:
        changes["prior"] = prior[0], float(f"{1 - prior[0]:.15g}")
    scene = with_usual_views(scene, scene.with_setup(model=scene.setup.model.changed(**changes)))
    known = max(2, len(scene.setup.classes(scene.points)))
    for name, numbers in scene.setup.model.per_class().items():
        if name in changes and len(numbers) != known:
            given = len(prior or numbers)
            what = mapped(str.lower, options_of(type(scene.setup.model))[name].title)
            raise InputError(
                # Translators: {option} is “prior” or “class weight”.
                tr(
                    "There is a {option} for each class, so this takes {wanted} numbers, not {given}.",
                    option=what,
                    wanted=known,
                    given=given,
                )
            )
    return with_view(scene, "likelihood", 0) if changes.get("em") else scene


def switch_unit(scene: Scene, unit: tuple[int, int]) -> Scene:
    model = scene.setup.model
    assert isinstance(model, Descending)
    off = {(depth, index) for depth in range(len(scene.setup.hidden)) for index in model.silent(depth)}
    return change_model(scene, off=tuple(sorted(off ^ {unit})))


def switch_constraint(scene: Scene, feature: int) -> Scene:
    """Logistic regression becomes the maximum-entropy model that it is, so that a constraint can go."""
    old = scene.setup
    model = family_of(old).constrained(old)
    assert model
    if model is not old.model:
        new = replace(old, model=model, progress=None)
        scene = (
            pick_family(scene, family_of(new).name).with_show(views=scene.show.views).with_setup(**vars(new))
        )
    count = len(old.features.names)
    dropped = {index for index in range(CONSTANT, count) if not model.used(count)[index]}
    return change_model(scene, dropped=tuple(sorted(dropped ^ {feature})))


def set_some_weights(scene: Scene, indices: range, values: Sequence[float]) -> Scene:
    """Set these parameters, in the user's units, and keep the others."""
    if len(values) != len(indices):
        raise InputError(
            tr_n(
                "This takes {count:,} number, not {given}.",
                "This takes {count:,} numbers, not {given}.",
                len(indices),
                given=len(values),
            )
        )
    if scene.setup.progress is None:
        return scene
    parameters = scene.setup.progress.now.function.parameters.tolist()
    parameters[indices.start : indices.stop] = values
    return set_weights(scene, parameters)


def generate(scene: Scene) -> Scene:
    """Show new points from the model, or another lot."""
    if not scene.setup.model.generates:
        raise InputError(
            tr(
                "{model} learns only the class for a given x. It has no P(x | C) to draw points from.",
                model=family_of(scene.setup).title,
            )
        )
    if scene.setup.progress is None:
        raise InputError(tr("There is no model to draw from yet: it needs points of two classes."))
    return scene.with_show(ghosts=len(scene.points) if scene.show.ghosts is None else scene.show.ghosts + 1)


def keep_ghosts(scene: Scene) -> Scene:
    if scene.setup.progress is None or scene.show.ghosts is None:
        return scene
    x, labels = ghosts(scene.setup.progress.now.function, scene.show.ghosts)
    return keep_in_view(add_points(scene, x, labels), x).with_show(ghosts=None)


def change_features(scene: Scene, **changes: Any) -> Scene:
    return with_usual_views(
        scene, scene.with_setup(features=scene.setup.features.changed(**changes), pinned=True)
    )


def pick_features(scene: Scene, name: str) -> Scene:
    if name == scene.setup.features.name:
        return scene
    scene = scene.with_setup(model=scene.setup.model.for_other_features())
    return with_usual_views(
        scene, scene.with_setup(features=placed(FEATURES[name](), scene.points), pinned=False)
    )


def move_handle(scene: Scene, label: str, to: Place) -> Scene:
    features = scene.setup.features
    return scene.with_setup(
        features=features.with_handles(*(features.handles | {label: to}).values()), pinned=True
    )


def place_handles(scene: Scene) -> Scene:
    return scene.with_setup(features=placed(scene.setup.features, scene.points))


def start_size(scene: Scene) -> int:
    """How many numbers a typed start takes."""
    return scene.setup.model.size(scene.shape) if isinstance(scene.setup.model, Descending) else 0


def change_descent(scene: Scene, **changes: Any) -> Scene:
    """A new start or seed begins the run again; anything else lets it go on."""
    start = changes.get("start")
    size = start_size(scene)
    if isinstance(start, tuple) and size and len(start) != size:
        raise InputError(
            tr_n(
                "This takes {count:,} number, the weights and then the bias of each unit, not {given}.",
                "This takes {count:,} numbers, the weights and then the bias of each unit, not {given}.",
                size,
                given=len(start),
            )
        )
    if "optimizer" in changes:
        changes = {"rate": None} | changes  # each has a rate of its own
    descent = scene.setup.descent.changed(**changes)
    model = scene.setup.model
    if (
        "optimizer" in changes
        and isinstance(model, Descending)
        and (why := OPTIMISERS[descent.optimizer].objection(model))
    ):
        # Translators: this only gives a sentence its full stop.
        raise InputError(tr("{sentence}.", sentence=why))
    restarts = not {"start", "seed"}.isdisjoint(changes)
    return scene.with_setup(descent=descent, progress=None if restarts else scene.setup.progress)


def slow_down(scene: Scene, rate: float | None) -> Scene:
    """Begin again at this rate: the weights that an overshoot leaves can take for ever to shrink."""
    return change_descent(scene, rate=rate).with_setup(progress=None)


def another_start(scene: Scene) -> Scene:
    return change_descent(scene, start="random", seed=(scene.setup.descent.seed + 1) % (MAX_SEED + 1))


def resample(scene: Scene) -> Scene:
    """Show the fits to bootstrap samples, or to another lot."""
    return scene.with_show(resampled=(scene.show.resampled or 0) + 1)
