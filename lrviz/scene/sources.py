"""Data sets for a scene, from built-in names and from tables."""

from dataclasses import replace

from lrviz.data.builtin import REAL_SETS
from lrviz.data.generators import GENERATORS
from lrviz.data.points import find_classes
from lrviz.data.table import Extract, Selection
from lrviz.scene.scene import Dataset, Recipe, Scene, Show


def builtin(name: str, selection: Selection | None = None, recipe: Recipe | None = None) -> Dataset:
    selection = selection or Selection()
    if name in REAL_SETS:
        return replace(from_table(REAL_SETS[name].extract(selection), REAL_SETS[name].title), builtin=name)
    generator = GENERATORS[name]
    if generator.noise:
        recipe = recipe or Recipe(generator.count, generator.noise)
        points = generator.draw(recipe.count, recipe.noise, recipe.data_seed)
    else:
        points = generator.draw(generator.count, 0, 0)
    if selection.classes:
        points = points.with_classes(find_classes(points.classes, selection.classes))
    return Dataset(points, generator.title, name, recipe)


def from_table(extract: Extract, title: str) -> Dataset:
    return Dataset(extract.points, title, label=extract.label, skipped=extract.skipped)


def scene_of(data: Dataset) -> Scene:
    return Scene(data, show=Show(bounds=data.points.bounds))
