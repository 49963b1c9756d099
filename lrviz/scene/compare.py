"""Set-ups side by side: adding, choosing and removing them, and naming them by how they differ."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from lrviz.data.points import PointSet
from lrviz.limits import MAX_CHAIN, MAX_SETUPS, InputError
from lrviz.models.base import Descending
from lrviz.models.cascade import ACTIVATIONS, Cascade
from lrviz.models.crf import Crf
from lrviz.models.features import Custom, Plain, Polynomial
from lrviz.models.gaussian import COVARIANCES, Gaussian
from lrviz.models.generative import Generative
from lrviz.models.hmm import Hmm
from lrviz.models.maxent import Maxent
from lrviz.models.naive_bayes import NaiveBayes
from lrviz.scene.catalogue import FAMILIES, family_of, usual_views, view_applies
from lrviz.scene.scene import Scene
from lrviz.training.setup import Descent, Setup

_FULL = f"The limit is {MAX_SETUPS} set-ups side by side."


def add_setup(scene: Scene) -> Scene:
    """A copy of the selected set-up. All begin again, so that one change makes a fair race."""
    if len(scene.setups) == MAX_SETUPS:
        raise InputError(_FULL)
    setups = tuple(replace(setup, progress=None) for setup in (*scene.setups, scene.setup))
    return replace(scene, setups=setups, selected=len(setups) - 1)


def remove_setup(scene: Scene, index: int) -> Scene:
    def shifted(other: int | None) -> int | None:
        return None if other is None or other == index else other - (other > index)

    if len(scene.setups) == 1:
        return scene
    setups = scene.setups[:index] + scene.setups[index + 1 :]
    pins = tuple(shifted(pin) if len(setups) > 1 else None for pin in scene.show.pins)
    return replace(scene, setups=setups, selected=shifted(scene.selected) or 0).with_show(pins=pins)


def select(scene: Scene, index: int) -> Scene:
    return replace(scene, selected=index)


def with_view(scene: Scene, name: str, slot: int) -> Scene:
    """Bring a view on show, in this slot unless one has it already."""
    views, pins = [*scene.show.views], [*scene.show.pins]
    if name not in views:
        views[slot], pins[slot] = name, None
    enlarged = scene.show.enlarged if scene.show.enlarged == views.index(name) else None
    return scene.with_show(views=tuple(views), pins=tuple(pins), enlarged=enlarged)


def with_maths(scene: Scene, page: str) -> Scene:
    return with_view(scene, "maths", int(scene.show.views[1] != "network")).with_show(page=page)


def generative_against_logistic(scene: Scene) -> Scene:
    """Add whichever of the two is missing, and select the generative one."""
    setups = [*scene.setups]
    if not any(family_of(setup) == "logistic" for setup in setups):
        setups.append(Setup())
    rivals = [at for at, setup in enumerate(setups) if isinstance(setup.model, Generative)]
    if not rivals:
        setups, rivals = [*setups, Setup(Gaussian())], [len(setups)]
    if len(setups) > MAX_SETUPS:
        raise InputError(_FULL)
    scene = replace(
        scene, setups=tuple(setups), selected=scene.selected if scene.selected in rivals else rivals[0]
    )
    model = scene.setup.model
    scene = with_maths(scene, "gaussian" if isinstance(model, Gaussian) and model.shared else "probe")
    return with_view(scene, "loss", 1 - scene.show.views.index("maths"))


def crf_from_hmm(scene: Scene) -> Scene:
    """Add a CRF whose weights are the HMM's log-probabilities, and select it."""
    function = scene.setup.progress and scene.setup.progress.now.function
    if not (function and isinstance(function.model, Hmm) and function.linear is not None):
        raise InputError("This takes an HMM, on points of two classes.")
    start = Descent(start=tuple(np.append(function.linear, function.transitions).tolist()))
    others = tuple(setup for setup in scene.setups if not isinstance(setup.model, Crf))
    if len(others) == MAX_SETUPS:
        raise InputError(_FULL)
    scene = replace(scene, setups=(*others, Setup(Crf(), descent=start)), selected=len(others))
    return with_view(scene, "loss", int(scene.show.views[1] != "sequence"))


def with_fitting_views(scene: Scene) -> Scene:
    """Replace each view that does not apply to its slot's set-up, and drop what points at nothing."""
    _check_chain(scene)
    show = scene.show
    pins = tuple(pin if pin is not None and pin < len(scene.setups) > 1 else None for pin in show.pins)
    views = []
    for slot, (view, pin) in enumerate(zip(show.views, pins, strict=True)):
        setup = scene.setups[scene.selected if pin is None else pin]
        choices = view, usual_views(setup)[slot], usual_views(setup)[1 - slot]
        fitting = [name for name in choices if view_applies(name, setup, scene.setups if pin is None else ())]
        views.append(next(name for name in fitting if name == view or name != show.views[1 - slot]))
    picked = show.picked if show.picked is not None and show.picked < len(scene.points) else None
    cell = show.cell if "evaluation" in views and set(show.cell or ()) <= set(scene.points.present) else None
    ghosts = show.ghosts if scene.setup.model.generates else None
    scene = scene.with_show(views=tuple(views), pins=pins, picked=picked, cell=cell, ghosts=ghosts)
    paired = picked is not None and show.earlier is not None and show.earlier < len(scene.points)
    unit = show.unit if "network" in views and show.unit and _has_unit(scene, *show.unit) else None
    return scene.with_show(earlier=show.earlier if paired else None, unit=unit)


def _check_chain(scene: Scene) -> None:
    if not any(setup.model.chained for setup in scene.setups):
        return
    if len(scene.points) > MAX_CHAIN:
        raise InputError(f"That is more than the limit of {MAX_CHAIN:,} points in a chain.")
    if scene.data.split.test_share:
        raise InputError("A chain takes all its points in order, so no random share of them can be held out.")


def _has_unit(scene: Scene, depth: int, unit: int) -> bool:
    model = scene.setup.model
    widths = model.widths(scene.shape)[1:] if isinstance(model, Descending) else ()
    return depth < len(widths) and unit < widths[depth]


def with_usual_views(before: Scene, after: Scene) -> Scene:
    """A view that the user has chosen stays if it can; the old set-up's own make way for the new one's."""
    old, new = usual_views(before.setup), usual_views(after.setup)
    if old == new:
        return after
    spent = {*old, *["maths"] * (before.show.page in ("kernel", "gaussian"))}  # pages about the old set-up
    kept = [view for view in before.show.views if view not in spent]
    fresh = [view for view in new if view not in kept]
    views = [
        view if view in kept else new[slot] if new[slot] in fresh else fresh[0]
        for slot, view in enumerate(before.show.views)
    ]
    return after.with_show(views=tuple(views), axes=(), layer=None, unit=None)


def _features(setup: Setup) -> str:
    features = setup.features
    if isinstance(features, Polynomial):
        return f"degree {features.degree}"
    if isinstance(features, Custom):
        return "; ".join(features.titles)
    return "plain features" if isinstance(features, Plain) else features.name


def _prior(prior: tuple[float, ...]) -> str:
    return f"prior {prior[0] / sum(prior):.2g}" if prior else "own prior"


def _constraints(setup: Setup) -> str:
    names = *setup.features.names, "1"
    return ", ".join(compress(names, setup.model.used(len(names) - 1))) or "no constraint"


def _start(setup: Setup) -> str:
    start = setup.descent.start
    return (
        f"seed {setup.descent.seed}"
        if start == "random"
        else f"{start if isinstance(start, str) else 'typed'} start"
    )


def names_of(setups: Sequence[Setup], points: PointSet) -> list[str]:
    """Each set-up is named by what tells it from the others."""

    def descending(trait: Callable[[Setup, Descending], str]) -> Callable[[Setup], str]:
        return lambda setup: trait(setup, setup.model) if isinstance(setup.model, Descending) else ""

    traits: list[Callable[[Setup], str]] = [
        lambda s: FAMILIES[family_of(s)].title,
        descending(lambda s, model: model.criterion.title.lower()),
        lambda s: _features(s) if s.model.takes_features else "",
        lambda s: COVARIANCES[s.model.covariance] if isinstance(s.model, Gaussian) else "",
        lambda s: f"smoothing {s.model.smoothing:g}" if isinstance(s.model, NaiveBayes | Hmm) else "",
        lambda s: "no " * (not s.model.transitions) + "transitions" if isinstance(s.model, Crf) else "",
        lambda s: _constraints(s) if isinstance(s.model, Maxent) else "",
        lambda s: ("EM" if s.model.em else "labels only") if isinstance(s.model, Generative) else "",
        lambda s: _prior(s.model.prior) if isinstance(s.model, Generative) else "",
        lambda s: "+".join(map(str, s.model.hidden)) + " units" if isinstance(s.model, Cascade) else "",
        lambda s: ACTIVATIONS[s.model.activation].title if isinstance(s.model, Cascade) else "",
        descending(lambda s, model: f"λ = {model.l2:g}"),
        descending(lambda s, _: s.optimiser.title),
        descending(lambda s, _: f"η = {s.descent.rate:g}" if s.descent.rate else "safe η"),
        descending(lambda s, _: "standardised" if s.standardizes(points) else "raw"),
        descending(lambda s, _: "sum" if s.descent.sum else "mean"),
        descending(lambda s, _: _start(s)),
    ]
    words: list[list[str]] = [[] for _ in setups]
    for trait in traits:
        values, before = [trait(setup) for setup in setups], [*map(tuple, words)]
        for own, value, said in zip(words, values, before, strict=True):
            if value and any(
                other != value and same == said for other, same in zip(values, before, strict=True)
            ):
                own.append(value)
    names = [
        ", ".join(own) or FAMILIES[family_of(setup)].title for own, setup in zip(words, setups, strict=True)
    ]
    return [
        f"{name} (copy{f' {n}' * (n > 1)})" if (n := names[:at].count(name)) else name
        for at, name in enumerate(names)
    ]
