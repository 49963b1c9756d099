"""Pure edits that keep points or labels from the models, and the threshold that they are judged at."""

from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.data.points import UNLABELLED
from lrviz.language import tr, tr_n
from lrviz.limits import InputError
from lrviz.scene import point_edits, sources
from lrviz.scene.scene import Dataset, Scene
from lrviz.wording import listed

LEAST_THRESHOLD = 1e-6


def change_split(scene: Scene, **changes: Any) -> Scene:
    """Every run begins again, because it may have learned from what is now kept from it."""
    split = scene.data.split.changed(**changes)
    if split == scene.data.split:
        return scene
    if split.test_share and scene.data.second_table:
        raise InputError(tr("A second table's points are held out already; remove them to hold out a share."))
    return point_edits.restarted(replace(scene, data=sources.with_split(scene.data, split)))


def add_test_points(scene: Scene, table: Dataset) -> Scene:
    """Hold out a second table's points, in place of any others. Classes are matched by name."""
    scene = remove_test_points(change_split(scene, test_share=0.0))
    test = table.points
    own = {scene.points.classes[k]: k for k in scene.points.present}
    match_case = scene.data.origin and scene.data.origin.selection.match_case
    folded = {} if match_case else {name.casefold(): k for name, k in own.items()}
    indices = [own.get(name, folded.get(name.casefold(), UNLABELLED)) for name in test.classes]
    labels = np.array([*indices, UNLABELLED])[test.labels]
    known = labels != UNLABELLED
    if not known.any():
        classes = listed([*own], last="or")
        raise InputError(
            tr("No point of {table} is of the class {classes}.", table=table.title, classes=classes)
        )
    notes = [tr("{table}: {note}", table=table.title, note=note) for note in table.notes]
    if left := len(test) - int(known.sum()):
        notes.append(
            tr_n(
                "{table}: left out {count:,} row of no class that is being learned.",
                "{table}: left out {count:,} rows of no class that is being learned.",
                left,
                table=table.title,
            )
        )
    scene = point_edits.add_points(scene, test.x[:, known], labels[known], held_out=True)
    scene = replace(scene, data=replace(scene.data, notes=(*notes, *scene.data.notes)))
    return point_edits.keep_in_view(scene, test.x[:, known])


def remove_test_points(scene: Scene) -> Scene:
    return point_edits.erase_points(scene, scene.points.held_out)


def set_threshold(scene: Scene, threshold: float) -> Scene:
    if not LEAST_THRESHOLD <= threshold <= 1 - LEAST_THRESHOLD:
        raise InputError(tr("The threshold is a probability between 0 and 1, such as 0.3."))
    return scene.with_show(threshold=threshold)
