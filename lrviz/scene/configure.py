"""Options by name, as the command line and the Python calls give them, applied to a scene."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from lrviz.families import family_of, models
from lrviz.language import tr
from lrviz.limits import InputError, UsageError
from lrviz.models.features import FEATURES, Plain
from lrviz.models.options import Options, check_choice, options_of
from lrviz.scene import model_edits, split_edits
from lrviz.scene.compare import with_fitting_views, with_usual_views
from lrviz.scene.scene import Scene, Split
from lrviz.training.setup import Descent, Setup
from lrviz.wording import listed


def option_kinds() -> list[type[Options]]:
    return [*models().values(), *FEATURES.values(), Descent, Split]


def option_names() -> set[str]:
    return {"model", "features", "threshold"} | {name for kind in option_kinds() for name in options_of(kind)}


def respelled(options: Mapping[str, Any]) -> dict[str, Any]:
    """With each alias changed to its option's name."""
    declared = (each for kind in option_kinds() for each in options_of(kind).items())
    names = {alias: name for name, option in declared for alias in option.aliases}
    return {names.get(name, name): value for name, value in options.items()}


def _misplaced(option: str, switch: str, takers: list[str]) -> UsageError:
    choices = listed(takers, last="or")
    # Translators: as in “--degree goes with --features polynomial”.
    return UsageError(
        tr("{option} goes with {switch} {choices}", option=option, switch=switch, choices=choices)
    )


def configured(scene: Scene, options: Mapping[str, Any], prefix: str = "") -> Scene:
    """What is not named stays as it is. `prefix` goes before an option's name in a message."""
    known = models()
    model = options.get("model", scene.setup.model.name)
    features = options.get("features")
    for name, kinds in (("model", known), ("features", FEATURES)):
        if name in options:
            check_choice(prefix + name, options[name], kinds)
    if features is None:
        features = scene.setup.features.name if "model" not in options else Plain().name
    plain = FEATURES[features] is Plain
    if not plain and not known[model].takes_features:
        takers = [name for name, kind in known.items() if kind.takes_features]
        raise _misplaced(f"{prefix}features", f"{prefix}model", takers)
    for switch, choices, chosen in (("model", known, model), ("features", FEATURES, features)):
        own = options_of(choices[chosen])
        for stray in sorted(options.keys() - own.keys()):
            if takers := [name for name, kind in choices.items() if stray in options_of(kind)]:
                spelled = stray.replace("_", "-") if prefix else stray
                raise _misplaced(prefix + spelled, prefix + switch, takers)

    def given(kind: type) -> dict[str, Any]:
        return {name: options[name] for name in options_of(kind) if name in options}

    split = given(Split)
    if split and "seed" in options:
        split = {"split_seed": options["seed"]} | split
    scene = split_edits.change_split(scene, **split)
    if "threshold" in options:
        if not known[model].gives_probabilities or known[model].chained or len(scene.points.present) > 2:
            raise UsageError(
                tr(
                    "{option} goes with two classes, no chain, and a model that gives probabilities",
                    option=f"{prefix}threshold",
                )
            )
        scene = split_edits.set_threshold(scene, options["threshold"])
    family = family_of(Setup(known[model](), FEATURES[features]()))
    old = scene.setup
    scene = model_edits.pick_family(scene, family.name)
    if family != family_of(old) and scene.setup.progress is None:
        # A new set-up takes the documented default places for its handles, and leaves nothing unused behind.
        scene = with_usual_views(scene, scene.with_setup(features=FEATURES[features]()))
        scene = replace(scene, shelf=tuple(setup for setup in scene.shelf if setup.progress))
    elif features != scene.setup.features.name:
        scene = with_usual_views(scene, scene.with_setup(features=FEATURES[features](), pinned=False))
    scene = model_edits.change_model(scene, **given(known[model]))
    if given(FEATURES[features]):
        scene = model_edits.change_features(scene, **given(FEATURES[features]))
    return with_fitting_views(model_edits.change_descent(scene, **given(Descent)))


def typed_option(name: str, value: Any) -> Any:
    """The value as the option's own type: lists and arrays become tuples, and numpy's numbers Python's."""
    fields = (
        field for kind in option_kinds() if name in options_of(kind) for field in msgspec.structs.fields(kind)
    )
    wanted = next(
        (field.type for field in fields if field.name == name), float if name == "threshold" else str
    )
    try:
        if not isinstance(value, str):
            array = np.asarray(value, object if isinstance(value, list | tuple) else None)
            value = (
                np.array(array.tolist()).ravel().tolist() if array.ndim or name == "hidden" else array.item()
            )
        return msgspec.convert(value, wanted)
    except (ValueError, msgspec.ValidationError) as error:  # the first is numpy's, for uneven rows
        raise InputError(f"{name} cannot be {value!r} ({str(error).split('. ')[0]}).") from None
