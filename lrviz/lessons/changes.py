"""The keys by which a slide changes the scene before it. Each is a pure edit; none is code."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta

from lrviz.data.points import UNLABELLED, can_be_shown, find_classes
from lrviz.families import family_of
from lrviz.families.catalogue import LAYERS, VIEWS, pages, usual_views, view_applies
from lrviz.language import tr
from lrviz.lessons.slides import Staging
from lrviz.limits import MAX_NUMBER, MAX_SETUPS, InputError
from lrviz.models.options import options_of
from lrviz.scene import compare, model_edits, point_edits
from lrviz.scene.configure import configured, option_names, respelled, typed_option
from lrviz.scene.scene import SCALES, Edit, Recipe, Scene
from lrviz.training.run import STEP_LIMIT
from lrviz.wording import listed, nearest

Number = Annotated[float, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Share = Annotated[float, Meta(ge=0, le=1)]
Ordinal = Annotated[int, Meta(ge=1, le=10**7)]
Rows = tuple[tuple[Number, Number, str | int], ...]
Steps = Annotated[int, Meta(ge=0, le=STEP_LIMIT)]

STAGING = {
    "views": Annotated[tuple[str, ...], Meta(max_length=2)],
    "controls": Annotated[tuple[str, ...], Meta(max_length=2)],
    "plane": bool,
    "function": bool,
    "figures": bool,
}


def controls() -> set[str]:
    return (option_names() - {"model", "features", "threshold"}) | {*options_of(Recipe), "weights"}


_UNKNOWN: dict[str, Callable[[str], str]] = {
    "control": lambda name: tr("there is no control “{name}”", name=name),
    "option": lambda name: tr("there is no option “{name}”", name=name),
    "constraint": lambda name: tr("there is no constraint “{name}”", name=name),
    "layer": lambda name: tr("there is no layer “{name}”", name=name),
    "page": lambda name: tr("there is no page “{name}”", name=name),
    "scale": lambda name: tr("there is no scale “{name}”", name=name),
    "view": lambda name: tr("there is no view “{name}”", name=name),
}


def known(names: tuple[str, ...], among: Any, kind: str) -> tuple[str, ...]:
    for name in names:
        if name not in among:
            hint = nearest(name, among) or tr("; there are {names}", names=listed(sorted(among), 30))
            raise InputError(_UNKNOWN[kind](name) + hint)
    return names


def add_rows(scene: Scene, rows: Rows) -> Scene:
    """A class is named, or numbered from 1; an empty name leaves the point unlabelled."""
    classes = scene.points.classes
    names = [classes[k - 1] if isinstance(k, int) and 0 < k <= len(classes) else str(k) for _, _, k in rows]
    labels = [find_classes(classes, [name])[0] if name else UNLABELLED for name in names]
    x = np.array([row[:2] for row in rows], float).reshape(-1, 2).T
    return point_edits.add_points(scene, x, np.array(labels, np.int8))


def _index(number: int, count: int, kind: str) -> int:
    if number > count and kind == "point":
        raise InputError(tr("there is no point {number}, only {count}", number=number, count=count))
    if number > count:
        raise InputError(tr("there is no set-up {number}, only {count}", number=number, count=count))
    return number - 1


def _move(scene: Scene, value: tuple[int, float, float]) -> Scene:
    return point_edits.move_point(scene, _index(value[0], len(scene.points), "point"), value[1:])


def _rivals(scene: Scene, rivals: tuple[dict[str, Any], ...]) -> Scene:
    """Each is a copy of the selected set-up with its own options; those that were there before go."""
    scene = replace(scene, setups=(scene.setup,), selected=0).with_show(pins=(None, None))
    for options in rivals:
        options = respelled(options)
        known(tuple(options), option_names(), "option")
        typed = {name: typed_option(name, value) for name, value in options.items()}
        rival = configured(compare.add_setup(scene), typed)
        scene = replace(rival, selected=0, show=scene.show)
    return scene


def _constraints(scene: Scene, names: tuple[str, ...]) -> Scene:
    if family_of(scene.setup).constrained(scene.setup) is not scene.setup.model:
        raise InputError(tr("this goes with the model maxent"))
    every = ["1", *(f"x{number + 1}" for number in range(len(scene.setup.features.names)))]
    known(names, every, "constraint")
    return model_edits.change_model(
        scene, dropped=tuple(at - 1 for at, n in enumerate(every) if n not in names)
    )


def _generate(scene: Scene, seed: int) -> Scene:
    return model_edits.generate(scene).with_show(ghosts=int(seed)) if seed else scene.with_show(ghosts=None)


def _bounds(scene: Scene, bounds: tuple[float, float, float, float]) -> Scene:
    if not can_be_shown(bounds):
        raise InputError(tr("these are the left, right, bottom and top of the plane, each pair rising"))
    return scene.with_show(bounds=bounds)


def _distribution(scene: Scene, shares: tuple[float, ...]) -> Scene:
    if shares and not (len(shares) == 3 and sum(shares) > 0):
        raise InputError(tr("this takes three shares, or none to follow the probe"))
    return scene.with_show(distribution=tuple(share / sum(shares) for share in shares) or None)


def _pick(scene: Scene, numbers: tuple[int, ...]) -> Scene:
    earlier, picked = [None, None, *(_index(n, len(scene.points), "point") for n in numbers)][-2:]
    return scene.with_show(picked=picked, earlier=earlier, probe=None)


def _layers(scene: Scene, names: tuple[str, ...], on: bool) -> Scene:
    chosen = {*known(names, LAYERS, "layer")}
    layers = scene.show.layers
    return scene.with_show(layers=layers | chosen if on else layers - chosen)


def _pair(name: str) -> Callable[[Scene, tuple[int, ...]], Scene]:
    """Two numbers from 1, or none."""

    def edit(scene: Scene, numbers: tuple[int, ...]) -> Scene:
        if len(numbers) == 1:
            raise InputError(tr("this takes two numbers, or none"))
        return scene.with_show(**{name: tuple(number - 1 for number in numbers) or None})

    return edit


def _shown(name: str) -> Callable[[Scene, Any], Scene]:
    return lambda scene, value: scene.with_show(**{name: value})


def _if(edit: Edit) -> Callable[[Scene, bool], Scene]:
    return lambda scene, wanted: edit(scene) if wanted else scene


class Key(NamedTuple):
    kind: Any
    edit: Callable[[Scene, Any], Scene]


_Two = Annotated[tuple[Ordinal, ...], Meta(max_length=2)]
EDITS = {
    "add": Key(Rows, add_rows),
    "move": Key(tuple[Ordinal, Number, Number], _move),
    "constraints": Key(tuple[str, ...], _constraints),
    "rivals": Key(Annotated[tuple[dict[str, Any], ...], Meta(max_length=MAX_SETUPS - 1)], _rivals),
    "crf_from_hmm": Key(bool, _if(compare.add_counterpart)),
    "select": Key(Ordinal, lambda scene, n: compare.select(scene, _index(n, len(scene.setups), "set-up"))),
    "restart": Key(bool, _if(point_edits.restarted)),
    "weights": Key(tuple[Number, ...], model_edits.set_weights),
    "generate": Key(bool | Ordinal, _generate),
}
LOOKS = {
    "show": Key(tuple[str, ...], partial(_layers, on=True)),
    "hide": Key(tuple[str, ...], partial(_layers, on=False)),
    "bounds": Key(tuple[Number, Number, Number, Number], _bounds),
    "probe": Key(tuple[Number, ...], point_edits.probe_at),
    "pick": Key(_Two, _pick),
    "page": Key(str, lambda scene, page: scene.with_show(page=known((page,), pages(), "page")[0])),
    "scale": Key(str, lambda scene, scale: scene.with_show(scale=known((scale,), SCALES, "scale")[0])),
    "resample": Key(
        bool, lambda scene, on: model_edits.resample(scene) if on else scene.with_show(resampled=None)
    ),
    "rows": Key(Annotated[int, Meta(ge=0, le=3)], _shown("rows")),
    "morph": Key(Share, _shown("morph")),
    "turn": Key(tuple[Number, Number], _shown("turn")),
    "distribution": Key(tuple[Share, ...], _distribution),
    "unit": Key(_Two, _pair("unit")),
    "cell": Key(_Two, _pair("cell")),
}


def staging_after(staging: Staging, change: Mapping[str, Any]) -> Staging:
    return replace(staging, **{key: change[key] for key in STAGING if key in change})


def _views(scene: Scene, names: tuple[str, ...], *, insist: bool) -> Scene:
    """One view stands enlarged. Views from an earlier slide give way if they do not suit the model."""
    for name in known(names, VIEWS, "view"):
        if not view_applies(name, scene.setup, scene.setups):
            if insist:
                raise InputError(tr("this model has no view “{name}”", name=name))
            return scene.with_show(enlarged=0 if len(names) == 1 else None)
    views = [*names, *(name for name in (*usual_views(scene.setup), "entropy") if name not in names)]
    return scene.with_show(views=(views[0], views[1]), enlarged=None if len(names) == 2 else 0)


def edits_of(change: Mapping[str, Any], staging: Staging) -> Iterator[tuple[str, Edit]]:
    """Each key with its edit, in the order in which they apply. The options go together."""
    if "scene" in change:  # of a reveal that no other keys could describe
        yield "scene", lambda _: change["scene"]
    options = {key: value for key, value in change.items() if key in option_names()}
    if options:
        yield "", lambda scene: configured(scene, options)
    for key in (*EDITS, "views", *LOOKS):
        if key == "views" and staging.views is not None:
            yield key, partial(_views, names=staging.views, insist=key in change)
        elif key in change:
            yield key, partial(_applied, (EDITS | LOOKS)[key], change[key])


def _applied(key: Key, value: Any, scene: Scene) -> Scene:
    return key.edit(scene, value)


def option_at_fault(scene: Scene, change: Mapping[str, Any]) -> str:
    """The first option that cannot join those before it."""
    names = sorted(
        (key for key in change if key in option_names()), key=lambda key: (key != "model", key != "features")
    )
    for count, name in enumerate(names, 1):
        try:
            configured(scene, {key: change[key] for key in names[:count]})
        except InputError:
            return name
    return names[-1]
