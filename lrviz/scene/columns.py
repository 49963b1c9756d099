"""Choosing other columns of the table that a scene's points came from."""

from dataclasses import replace

import numpy as np

from lrviz.data.points import UNLABELLED, PointSet
from lrviz.data.selection import COUNT_ROLES, Selection
from lrviz.data.usable import could_be_class
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.scene.scene import Dataset


def in_use(data: Dataset) -> dict[str, str | None]:
    x, y = data.points.columns or (None, None)
    return {"x": x, "y": y or None, "label": data.label}


def choices(data: Dataset, role: str) -> list[str]:
    """A column of several words is listed for an axis too, so that choosing it can give the reason."""
    origin = data.origin
    if origin is None or (role == "label" and data.label is None):
        return []
    counting = [
        origin.table.column(name) for key, name in origin.selection.given.items() if key in COUNT_ROLES
    ]
    free = [column for column in origin.usable if column not in counting]
    if role == "label":
        return [column.name for column in free if column.name == data.label or could_be_class(column)]
    label = origin.table.column(data.label) if data.label else origin.table.label
    return [column.name for column in free if column is not label]


def _as_named_in_the_table(points: PointSet, read: PointSet) -> tuple[str, ...]:
    """The classes in their order. One that has been renamed is known by its rows."""
    _, here, there = np.intersect1d(points.ids, read.ids, return_indices=True)
    now, then = points.truth[here], read.labels[there]

    def name_of(k: int, name: str) -> str:
        labels = then[(now == k) & (then != UNLABELLED)]
        was = read.classes[np.bincount(labels).argmax()] if len(labels) else name
        return name if name in read.classes or was in points.classes else was

    return tuple(name_of(k, name) for k, name in enumerate(points.classes))


def choosing(data: Dataset, role: str, name: str | None) -> Selection:
    """A column that has another role gives it up. The classes keep their order while their column stays."""
    assert data.origin
    old = in_use(data)
    new = old | {role: name}
    for other in (other for other in old if other != role and name and old[other] == name):
        new[other] = old[role] if role != "label" else None
    if new["x"] is None:
        new = new | {"x": new["y"], "y": None}
    if role == "y" and name == old["x"] and old["y"] is None:
        raise InputError(tr("“{name}” is the predictor already.", name=name))
    selection = replace(data.origin.selection, x=new["x"], y=new["y"], label=new["label"])
    if new["label"] != old["label"]:
        return replace(selection, classes=None)
    classes = _as_named_in_the_table(data.points, data.origin.points)
    # A scene that was saved with edits no longer knows in which order its classes were read.
    reordered = classes != data.origin.points.classes or not len(data.origin.points)
    keeps = reordered and len({*classes} & {*data.origin.available}) == len(classes)
    return replace(selection, classes=classes) if keeps else selection
