"""Pure edits of a scene's points, classes and data set."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from lrviz.analysis.outliers import far_points
from lrviz.analysis.placement import placed
from lrviz.arrays import Bools, Floats, Ints
from lrviz.data.labels import in_usual_order
from lrviz.data.points import UNLABELLED, PointSet, check_coordinates, find_classes
from lrviz.data.selection import Selection
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.scene import sources
from lrviz.scene.compare import with_table_views
from lrviz.scene.scene import Dataset, Scene, Split
from lrviz.training.setup import Setup

MY_POINTS = tr("My points")


def _unused(title: str, taken: Collection[str]) -> str:
    titles = (title if number == 1 else title + f" {number}" for number in count(1))
    return next(title for title in titles if title not in taken)


def _with_points(scene: Scene, points: PointSet) -> Scene:
    """The first edit of a built-in set makes it the user's own."""
    if scene.data.builtin is None:
        return replace(scene, data=replace(scene.data, points=points))
    title = _unused(MY_POINTS, [data.title for data in scene.kept])
    return replace(scene, data=replace(scene.data, points=points, title=title, builtin=None, recipe=None))


def _with_labels(scene: Scene, points: PointSet) -> Scene:
    """Numbers that were typed for each class do not say which those were.

    So that they never pass to others, they outlast a change of the classes only as those of the first ones.
    """

    def checked(setup: Setup) -> Setup:
        both = setup.classes(scene.points), setup.classes(points)
        sizes = {len(known) for known in both if known != tuple(range(len(known)))}
        doubtful = [name for name, numbers in setup.model.per_class().items() if len(numbers) in sizes]
        if both[0] == both[1] or not doubtful:
            return setup
        return replace(setup, model=setup.model.changed(**dict.fromkeys(doubtful, ())))

    return _with_points(_with_each_setup(scene, checked), points)


def _with_each_setup(scene: Scene, change: Callable[[Setup], Setup]) -> Scene:
    return replace(scene, setups=tuple(map(change, scene.setups)), shelf=tuple(map(change, scene.shelf)))


def restarted(scene: Scene, *, new_data: bool = False) -> Scene:
    def fresh(setup: Setup) -> Setup:
        if new_data:
            # A rate, a typed start and a switch that suited the old columns say nothing about the new.
            start = setup.descent.start if isinstance(setup.descent.start, str) else "random"
            descent = setup.descent.changed(rate=None, standardize=None, start=start)
            features = setup.features
            if features.handles:
                features = placed(type(features)(), scene.points)
            model = setup.model.changed(**dict.fromkeys(setup.model.per_class(), ()))
            setup = Setup(model, features, descent)
        return replace(setup, progress=None)

    return _with_each_setup(scene, fresh)


def add_points(scene: Scene, x: Floats, label: int | Ints, *, held_out: bool = False) -> Scene:
    after = _with_labels(scene, scene.points.added(x, label, held_out=held_out))
    if len(scene.points.present) == 1 < len(after.points.present) and not scene.setup.pinned:
        # There is no boundary yet, so this is the last chance to move the handles without a jump.
        return after.with_setup(features=placed(after.setup.features, after.points, afresh=True))
    return after


def move_point(scene: Scene, index: int, to: tuple[float, float]) -> Scene:
    if tuple(scene.points.x[:, index]) == to:
        return scene
    return _with_points(scene, scene.points.moved(index, to))


def relabel_point(scene: Scene, index: int, label: int) -> Scene:
    if scene.points.labels[index] == label:
        return scene
    return _with_labels(scene, scene.points.relabelled(index, label))


def erase_points(scene: Scene, erased: Bools) -> Scene:
    if not erased.any():
        return scene
    picked = scene.show.picked
    picked = None if picked is None or erased[picked] else picked - int(erased[:picked].sum())
    return _with_labels(scene, scene.points.only(~erased)).with_show(picked=picked, earlier=None)


def erase_far_points(scene: Scene) -> Scene:
    """The run begins again, as its weights were shaped by them, and the view closes in."""
    erased = np.zeros(len(scene.points), bool)
    erased[far_points(scene.points)] = True
    scene = erase_points(scene, erased)
    return restarted(scene).with_show(bounds=scene.points.bounds)


def clear(scene: Scene) -> Scene:
    if not len(scene.points):
        return scene
    scene = erase_points(scene, np.ones(len(scene.points), bool))
    scene = _with_points(scene, replace(scene.points, grouped=False))
    return restarted(
        replace(scene, data=replace(scene.data, skipped=0, notes=(), origin=None, split=Split()))
    )


def erase_picked(scene: Scene) -> Scene:
    return erase_points(scene, np.arange(len(scene.points)) == scene.show.picked)


def probe_at(scene: Scene, place: Sequence[float]) -> Scene:
    """Pin the probe, or free it with no numbers. On a point, that picks the point."""
    if not place:
        return scene.with_show(probe=None, picked=None)
    place = (place[0], 0.0) if scene.points.single_feature and len(place) == 1 else place
    if len(place) != 2:
        raise InputError(tr("The probe takes two numbers: x₁ and x₂."))
    check_coordinates(np.array(place))
    there = np.flatnonzero((scene.points.x[0] == place[0]) & (scene.points.x[1] == place[1]))
    return scene.with_show(
        probe=None if len(there) else tuple(place), picked=int(there[0]) if len(there) else None
    )


def add_class(scene: Scene) -> Scene:
    classes = scene.points.classes
    name = next(f"C{k}" for k in count(len(classes) + 1) if f"C{k}" not in classes)
    return _with_points(scene, replace(scene.points, classes=(*classes, name)))


def rename_class(scene: Scene, index: int, name: str) -> Scene:
    name = " ".join(name.split())
    classes = [*scene.points.classes]
    if name == classes[index]:
        return scene
    if not name:
        raise InputError(tr("A class needs a name."))
    if name in classes:
        raise InputError(tr("There is already a class called “{name}”.", name=name))
    classes[index] = name
    return _with_points(scene, replace(scene.points, classes=tuple(classes)))


def order_classes(scene: Scene, order: Sequence[int]) -> Scene:
    """Keep these classes, in this order."""
    if len(order) < 2:
        raise InputError(tr("The plane needs at least two classes; Clear removes their points."))

    def reordered(setup: Setup) -> Setup:
        known = setup.classes(scene.points)
        changes = {
            name: tuple(numbers[known.index(k)] for k in order if k in known)
            for name, numbers in setup.model.per_class().items()
            if len(numbers) == len(known)
        }
        return replace(setup, model=setup.model.changed(**changes))

    after = _with_each_setup(scene, reordered)
    return restarted(_with_points(after, scene.points.with_classes(order))).with_show(picked=None, cell=None)


def unlabel_classes(scene: Scene, names: Sequence[str], *, ordered: bool = False) -> Scene:
    """These are no classes, but marks for a missing label. The rest may have been `ordered` by the user."""
    if not names:
        return scene
    points = scene.points
    marks = find_classes(scene.points.classes, names)
    rest = [name for name in points.classes if name not in (points.classes[k] for k in marks)]
    if not ordered and [*points.classes] == in_usual_order([*points.classes]):
        rest = in_usual_order(rest)  # which of two classes is C1 must not depend on the marks
    marked = np.isin(points.truth, marks)
    points = points.changed(
        labels=np.where(marked, UNLABELLED, points.labels),
        held_out=points.held_out & ~marked,
        hidden=None if points.hidden is None else np.where(marked, UNLABELLED, points.hidden),
    )
    points = sources.with_two_classes(points.with_classes([*map(points.classes.index, rest)]))
    return restarted(_with_points(scene, points)).with_show(picked=None, cell=None)


def use_data(scene: Scene, data: Dataset) -> Scene:
    """Put another set on the plane. The user's own points go to the data menu."""
    kept = [other for other in scene.kept if other is not data]
    superseded = data.shares_table(scene.data)
    if scene.data.builtin is None and len(scene.points) and not (superseded and scene.data.as_read):
        kept.append(scene.data)
    if superseded and data not in scene.kept:
        data = replace(data, notes=(*_on_other_rows(scene.data, data), *data.notes))
    if superseded and data not in scene.kept and scene.data.split != Split():
        data = sources.with_split(data, scene.data.split)
    data = replace(data, title=_unused(data.title, [other.title for other in kept]))
    scene = replace(scene, data=data, kept=tuple(kept)).with_show(
        bounds=data.points.bounds,
        picked=None,
        probe=None,
        threshold=0.5,
        cell=None,
        ghosts=None,
        resampled=None,
    )
    return with_table_views(restarted(scene, new_data=True))


def _on_other_rows(before: Dataset, after: Dataset) -> Iterator[str]:
    if before.second_table:
        yield tr("The test points are gone, as they were read for other columns: open them again.")
    if not before.as_read and before.builtin is None:
        yield tr("These points are read from the table again; your edited ones are in the Data menu.")
    elif before.label == after.label and not np.array_equal(before.points.ids, after.points.ids):
        yield tr(
            "These columns use other rows than the last ({now:,} points, and before "
            "{before:,}), so the two AICs cannot be compared.",
            now=len(after.points),
            before=len(before.points),
        )


def use_builtin(scene: Scene, name: str) -> Scene:
    return use_data(scene, sources.builtin(name))


def change_recipe(scene: Scene, **changes: Any) -> Scene:
    """Generate the set again. Descent goes on, and the axes move only if points would leave the plane."""
    assert scene.data.builtin and scene.data.recipe
    recipe = scene.data.recipe.changed(**changes)
    if recipe == scene.data.recipe:
        return scene
    data = sources.builtin(scene.data.builtin, Selection(classes=scene.points.classes), recipe)
    if scene.data.split == Split():
        return keep_in_view(replace(scene, data=data), data.points.x)
    # Points that the run has learned from may now be held out.
    data = sources.with_split(data, scene.data.split)
    return restarted(keep_in_view(replace(scene, data=data), data.points.x))


def place_point(scene: Scene, index: int, x: tuple[float, float]) -> Scene:
    """Move a point to a typed place. The view follows it out, and back in when a stray one is corrected."""
    moved = move_point(scene, index, x)
    before, after = (np.diff(each.points.bounds)[::2] for each in (scene, moved))
    if (after < before / 4).any():
        return moved.with_show(bounds=moved.points.bounds)
    return keep_in_view(moved, np.array(x)[:, None])


def keep_in_view(scene: Scene, x: Floats) -> Scene:
    """Fit the view to the points, if any of these places lies outside it."""
    left, right, bottom, top = scene.show.bounds
    inside = left <= x[0].min() and x[0].max() <= right and bottom <= x[1].min() and x[1].max() <= top
    return scene if inside else scene.with_show(bounds=scene.points.bounds)
