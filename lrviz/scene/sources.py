"""Data sets for a scene, from built-in names and from tables."""

from dataclasses import replace

from lrviz.data.builtin import REAL_SETS
from lrviz.data.extract import Extract
from lrviz.data.generators import GENERATORS
from lrviz.data.points import PointSet, find_classes
from lrviz.data.selection import Selection
from lrviz.data.splits import hiding_labels, holding_out
from lrviz.scene.scene import Dataset, Recipe, Scene, Show, Split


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
        points = with_two_classes(points.with_classes(find_classes(points.classes, selection.classes)))
    return Dataset(points, generator.title, name, recipe)


def with_two_classes(points: PointSet) -> PointSet:
    """Give a set of fewer classes a spare one to click with, so that the window can ask for its points."""
    missing = 2 - len(points.classes)
    spare = [name for name in ("C1", "C2") if name not in points.classes]
    return replace(points, classes=(*points.classes, *spare[-missing:])) if missing > 0 else points


def from_table(extract: Extract, title: str) -> Dataset:
    extract = replace(extract, points=with_two_classes(extract.points))
    return Dataset(extract.points, title, None, None, extract.label, extract.skipped, extract.notes, extract)


def with_split(data: Dataset, split: Split) -> Dataset:
    """Points that were held out one by one, as from a second table, stay so until a share is set."""
    points = data.points
    if split.test_share or data.split.test_share:
        points = holding_out(points, split.test_share, split.split_seed)
    return replace(data, points=hiding_labels(points, split.keep_labels, split.split_seed), split=split)


def scene_of(data: Dataset) -> Scene:
    return Scene(data, show=Show(bounds=data.points.bounds))
