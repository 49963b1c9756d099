"""The scene that a slide starts from: a built-in set, a table, typed points or a saved scene."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.data.builtin import TITLES
from lrviz.data.generators import GENERATORS
from lrviz.data.points import PointSet
from lrviz.data.selection import COUNT_ROLES, ROLES, Selection, check_roles
from lrviz.files import scenes
from lrviz.files.lesson_files import file_in, is_inside
from lrviz.files.lesson_tables import slide_table
from lrviz.language import tr
from lrviz.lessons.changes import Rows, add_rows
from lrviz.lessons.slides import SlideError
from lrviz.limits import InputError
from lrviz.models.options import options_of
from lrviz.scene import sources
from lrviz.scene.point_edits import MY_POINTS
from lrviz.scene.scene import Dataset, Recipe, Scene
from lrviz.wording import nearest

SOURCES = {"data": str, "points": Rows, "scene": str}
SELECTION: dict[str, Any] = dict.fromkeys(ROLES, str) | {"classes": tuple[str, ...]}
READING = {"label_file": str, "encoding": str}
KEYS = SOURCES | SELECTION | READING | {"count": int, "noise": float, "data_seed": int}


@lru_cache(maxsize=64)
def decoded(text: str) -> Scene:
    """Remembered, as the editor reads the whole lesson after each edit."""
    return scenes.decoded(text.encode(), None)


def scene_of(number: int, source: dict[str, Any], folder: Path, *, anywhere: bool) -> Scene:
    """A file of labels must be in the folder even where a table need not."""
    name = source.get("data", "")
    if name.casefold() in TITLES:
        name = name.casefold()
    elif "data" in source and (
        "\0" in name or len(name) > 80 or not file_in(folder, name, anywhere=anywhere).is_file()
    ):
        raise InputError(
            # Translators: the hint is empty, or asks in brackets whether another word was meant.
            tr(
                "there is no data set “{name}”, and no such file beside the lesson{hint}",
                name=name,
                hint=nearest(name, TITLES),
            )
        )
    generator = GENERATORS.get(name)
    recipe = {key: source[key] for key in options_of(Recipe) if key in source}
    if recipe and not (generator and generator.noise):
        # Translators: “blobs” is typed as it is.
        raise SlideError(number, next(iter(recipe)), tr("this goes with a generated set, such as blobs"))
    is_table = "data" in source and name not in TITLES and not name.lower().endswith(scenes.SUFFIX)
    if not is_table and (strays := source.keys() & {*READING, *COUNT_ROLES}):
        raise SlideError(number, min(strays), tr("this goes with a table beside the lesson"))
    if "scene" in source:
        return decoded(source["scene"])
    if "points" in source:
        named = dict.fromkeys(k for _, _, k in source["points"] if isinstance(k, str) and k)
        most = max((k for _, _, k in source["points"] if isinstance(k, int) and k < 99), default=2)
        classes = source.get("classes") or [*named] or [f"C{k + 1}" for k in range(max(2, most))]
        if len({*classes} - {""}) < len(classes):
            raise SlideError(number, "classes", tr("each class needs a name of its own"))
        empty = sources.with_two_classes(PointSet.of(np.empty((2, 0)), np.empty(0, int), classes))
        return sources.scene_of(add_rows(sources.scene_of(Dataset(empty, MY_POINTS)), source["points"]).data)
    selection = Selection(**{key: source[key] for key in SELECTION if key in source})
    check_roles({*source})
    made = None
    if generator and recipe:
        made = Recipe(generator.count, generator.noise)
        for key, value in recipe.items():
            try:
                made = made.changed(**{key: value})
            except InputError as error:
                raise SlideError(number, key, error) from None
    if name in TITLES:
        return sources.scene_of(sources.builtin(name, selection, made))
    if name.lower().endswith(scenes.SUFFIX):
        return scenes.open_scene(folder / name)
    labels = folder / source["label_file"] if "label_file" in source else None
    if labels and ("\0" in str(labels) or not is_inside(folder, labels)):
        raise SlideError(number, "label_file", tr("this file must be in the lesson's folder, or below it"))
    return sources.scene_of(slide_table(folder / name, selection, labels, source.get("encoding")))
