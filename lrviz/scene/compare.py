"""Set-ups side by side: adding, choosing and removing them, and the views that suit them."""

from collections.abc import Sequence
from dataclasses import replace

from lrviz.data.builtin import SEQUENCES
from lrviz.families import family_of, first_generator
from lrviz.families.catalogue import layer_applies, pages, usual_views, view_applies
from lrviz.language import tr
from lrviz.limits import MAX_SETUPS, InputError
from lrviz.models.base import Descending
from lrviz.models.generative import Generative
from lrviz.scene.scene import Scene
from lrviz.training.setup import Setup


def _with_setups(scene: Scene, setups: Sequence[Setup], selected: int) -> Scene:
    if len(setups) > MAX_SETUPS:
        raise InputError(tr("The limit is {most} set-ups side by side.", most=MAX_SETUPS))
    return replace(scene, setups=tuple(setups), selected=selected)


def add_setup(scene: Scene) -> Scene:
    """A copy of the selected set-up. All begin again, so that one change makes a fair race."""
    setups = [replace(setup, progress=None) for setup in (*scene.setups, scene.setup)]
    return _with_setups(scene, setups, len(setups) - 1)


def with_rivals(scene: Scene, rivals: Sequence[Setup]) -> Scene:
    return with_fitting_views(_with_setups(scene, (*scene.setups, *rivals), scene.selected))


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
    views = [*scene.show.views]
    pins = [*scene.show.pins]
    if name not in views:
        views[slot] = name
        pins[slot] = None
    enlarged = scene.show.enlarged if scene.show.enlarged == views.index(name) else None
    return scene.with_show(views=tuple(views), pins=tuple(pins), enlarged=enlarged)


def with_maths(scene: Scene, page: str) -> Scene:
    return with_view(scene, "maths", int(scene.show.views[1] != "network")).with_show(page=page)


def generative_against_logistic(scene: Scene) -> Scene:
    """Add whichever of the two is missing, and select the generative one."""
    setups = [*scene.setups]
    if family_of(Setup()) not in map(family_of, setups):
        setups.append(Setup())
    if not any(isinstance(setup.model, Generative) for setup in setups):
        setups.append(Setup(first_generator().model))
    rivals = [at for at, setup in enumerate(setups) if isinstance(setup.model, Generative)]
    scene = _with_setups(scene, setups, scene.selected if scene.selected in rivals else rivals[0])
    scene = with_maths(scene, family_of(scene.setup).page_against_logistic(scene.setup))
    return with_view(scene, "loss", 1 - scene.show.views.index("maths"))


def add_counterpart(scene: Scene) -> Scene:
    """Add a set-up of another family that starts from the selected function, and select it."""
    progress = scene.setup.progress
    setup = progress and family_of(progress.now.function).counterpart(progress.now.function)
    if not setup:
        raise InputError(tr("This takes an HMM, on points of two classes."))
    others = tuple(other for other in scene.setups if family_of(other) is not family_of(setup))
    scene = _with_setups(scene, (*others, setup), len(others))
    return with_view(scene, "loss", int(scene.show.views[1] != "sequence"))


def with_fitting_views(scene: Scene) -> Scene:
    """Replace each view that does not apply to its slot's set-up, and drop what points at nothing."""
    _check_limits(scene)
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
    scene = scene.with_show(resampled=show.resampled if layer_applies("band", scene.setup) else None)
    scene = scene.with_show(views=tuple(views), pins=pins, picked=picked, cell=cell, ghosts=ghosts)
    paired = picked is not None and show.earlier is not None and show.earlier < len(scene.points)
    unit = show.unit if "network" in views and show.unit and _has_unit(scene, *show.unit) else None
    return scene.with_show(earlier=show.earlier if paired else None, unit=unit)


def _check_limits(scene: Scene) -> None:
    for setup in scene.setups:
        family_of(setup).check(scene.points)
    if scene.data.split.test_share and any(setup.model.chained for setup in scene.setups):
        raise InputError(
            tr("A chain takes all its points in order, so no random share of them can be held out.")
        )


def _has_unit(scene: Scene, depth: int, unit: int) -> bool:
    model = scene.setup.model
    widths = model.widths(scene.shape)[1:] if isinstance(model, Descending) else ()
    return depth < len(widths) and unit < widths[depth]


def with_usual_views(before: Scene, after: Scene) -> Scene:
    """A view that the user has chosen stays if it can; the old set-up's own make way for the new one's."""
    old, new = usual_views(before.setup), usual_views(after.setup)
    if old == new:
        return after
    if "coefficients" in before.show.views and not view_applies("coefficients", after.setup):
        return after.with_show(views=new, enlarged=None, axes=(), layer=None, unit=None)
    spent = {*old, *["maths"] * (not pages()[before.show.page].stays)}
    kept = [view for view in before.show.views if view not in spent]
    fresh = [view for view in new if view not in kept]
    views = [
        view if view in kept else new[slot] if new[slot] in fresh else fresh[0]
        for slot, view in enumerate(before.show.views)
    ]
    after = after.with_show(views=tuple(views), axes=(), layer=None, unit=None)
    return after if view_applies("coefficients", before.setup) else with_table_views(after)


def with_table_views(scene: Scene) -> Scene:
    """One predictor is how statistics is taught, so there the coefficients take the usual views' place."""
    usual = scene.show.views == usual_views(Setup()) and scene.show.enlarged is None
    usual &= scene.data.builtin not in SEQUENCES  # whose points are not independent, as the errors assume
    if usual and scene.points.single_feature and len(scene.points.classes) == 2 and len(scene.points):
        suits = view_applies("coefficients", scene.setup)
        return scene.with_show(views=("loss", "coefficients"), enlarged=1) if suits else scene
    return scene
