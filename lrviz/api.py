"""The calls for Python programs: `lrviz.fit`, `lrviz.explore` and `lrviz.render`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.data.arrays import (
    columns_of,
    coordinates_of,
    labels_of,
    name_of,
    numbers_of,
    table_like,
    texts_of,
    with_words_coded,
)
from lrviz.data.counts import counts_of
from lrviz.data.points import PointSet, check_count, find_classes
from lrviz.data.rows import Labels, points_from, skipped_note
from lrviz.data.selection import COUNT_ROLES, check_roles
from lrviz.display import check_display
from lrviz.families.catalogue import PLOTS, view_applies
from lrviz.homework.worker import stop_workers
from lrviz.limits import PICTURE_SIDES, InputError
from lrviz.results import Names, Picture, Report, asked
from lrviz.scene.compare import with_rivals, with_table_views
from lrviz.scene.configure import option_names, respelled, typed_option
from lrviz.scene.guests import with_homework, with_model
from lrviz.scene.point_edits import MY_POINTS, unlabel_classes
from lrviz.scene.scene import Dataset, Scene
from lrviz.scene.sources import scene_of, with_two_classes
from lrviz.session.pace import parse_speed
from lrviz.session.report import report, report_so_far
from lrviz.session.start import Start, opening
from lrviz.session.workspace import Workspace
from lrviz.slices import completed
from lrviz.training.state import Status
from lrviz.wording import listed

_TABLE_OPTIONS = (*COUNT_ROLES, "label_file", "unlabelled")


def fit(
    points: Any,
    labels: Any = None,
    model: Any = "logistic",
    *,
    classes: Sequence[Any] | None = None,
    steps: int | None = None,
    at: Any = (),
    **options: Any,
) -> Report:
    """Fit a model as `lrviz fit` does on a table. The options are its flags: l2=0.1, features="lift", …

    `points` is a row for each point, a pair of columns, or one column.
    `model` is a name or a scikit-learn classifier. A list is compared, with the options on its first.
    `successes`, `trials`, `failures` and `frequency` each take a count for every row, or a column's name.
    Bad input raises InputError, a ValueError.
    """
    scene, names = _scene(points, labels, classes, model, options)
    places = asked(at, names, scene.points).T.tolist()
    workspace = _fitted(scene, steps)
    assert workspace.run.now
    return Report(report(workspace, places) | {"columns": names}, workspace.run.now.function, scene.points)


def explore(
    points: Any = (),
    labels: Any = None,
    model: Any = "logistic",
    *,
    classes: Sequence[Any] | None = None,
    steps: int | None = None,
    play: bool = False,
    pace: str | float = "auto",
    **options: Any,
) -> Report:
    """Open the window on these points. When it is closed, report on its scene, whose points are `X` and `y`.

    The arguments are those of `fit`.
    """
    scene, names = _scene(points, labels, classes, model, options)
    start = Start(opening(scene, _steps(steps), play, parse_speed(str(pace))))
    check_display()
    from lrviz.gui.app import run

    try:
        left = run(start)
        values = report_so_far(left)
    finally:
        stop_workers()
    ending = left.scene.points
    values |= {"columns": names} if ending.columns == scene.points.columns else {}
    return Report(values, left.run.now.function if left.run.now else None, ending)


def render(
    points: Any,
    labels: Any = None,
    model: Any = "logistic",
    *,
    classes: Sequence[Any] | None = None,
    steps: int | None = None,
    show: str = "stage",
    size: tuple[int, int] = (1280, 720),
    dark: bool = False,
    **options: Any,
) -> Picture:
    """Draw the end of the run, with no display. The other arguments are those of `fit`."""
    scene, _ = _scene(points, labels, classes, model, options)
    shows = ["stage", "plane", *(view for view in PLOTS if view_applies(view, scene.setup))]
    if show not in shows:
        raise InputError(f"show cannot be {show!r} with this model; the choices are {listed(shows, 30)}.")
    if np.shape(size) != (2,) or not all(side in PICTURE_SIDES for side in size):
        raise InputError("size must be a width and a height from 100 to 8000, as in (1280, 720).")
    try:
        return Picture(_fitted(scene, steps).scene, show, (int(size[0]), int(size[1])), dark=dark)
    finally:
        stop_workers()


def _fitted(scene: Scene, steps: int | None) -> Workspace:
    workspace = Workspace(scene)
    workspace.take(_steps(steps))
    try:
        workspace.advance(0)
    finally:
        stop_workers()
    if workspace.run.now is None or workspace.run.status is Status.FAILED:
        raise InputError(workspace.frame().notes[0].text)
    return workspace


def _steps(steps: int | None) -> int | None:
    if steps is not None and not (isinstance(steps, int | np.integer) and steps >= 0):
        raise InputError("steps must be a whole number of 0 or more.")
    return None if steps is None else int(steps)


def _in_order_of_classes(numbers: Any, points: PointSet, missing: int | None) -> Any:
    """A dict is by class, as scikit-learn takes it, and so is a series whose index names classes."""
    if not hasattr(numbers, "items"):
        return numbers
    given = dict(numbers.items())
    names = texts_of([*given])
    if not (isinstance(numbers, dict) or {*names} <= {*points.classes}):
        return numbers
    named = dict(zip(find_classes(points.classes, names), given.values(), strict=True))
    return [named.get(k, missing) for k in (points.present if missing else sorted(named))]


def _scene(
    points: Any, labels: Any, classes: Sequence[Any] | None, model: Any, options: dict[str, Any]
) -> tuple[Scene, Names]:
    options = respelled(options)
    code = options.pop("code", None)
    if unknown := sorted(options.keys() - {*option_names(), *_TABLE_OPTIONS}):
        raise TypeError(f"There is no option called {unknown[0]!r}.")
    options = {name: value for name, value in options.items() if value is not None}
    given = {name: options.pop(name) for name in _TABLE_OPTIONS if name in options}
    data, names = _dataset(points, labels, None if classes is None else texts_of(classes), given)
    scene = unlabel_classes(
        scene_of(data), texts_of(given.get("unlabelled", ())), ordered=classes is not None
    )
    for name, missing in (("class_weight", 1), ("prior", None)):
        if name in options:
            options[name] = _in_order_of_classes(options[name], scene.points, missing)
    typed = {name: typed_option(name, value) for name, value in options.items()}
    first, *rivals = model if isinstance(model, list | tuple) and model else [model]
    table = table_like(
        points, (*filter(None, (names["x"], names["y"])),), one_feature=scene.points.single_feature
    )
    chosen = with_model(scene, first, table, typed)
    if code is not None:
        from lrviz.files.homework import read_homework

        chosen = with_homework(chosen, read_homework(Path(code)), {*typed, "model"})
    return with_rivals(
        with_table_views(chosen), [with_model(scene, rival, table, {}).setup for rival in rivals]
    ), names


def _dataset(
    points: Any, labels: Any, classes: list[str] | None, given: dict[str, Any]
) -> tuple[Dataset, Names]:
    check_roles({*given, *["labels"] * (labels is not None)})
    points, counting = _count_columns(points, {role: given[role] for role in COUNT_ROLES if role in given})
    titles = {role: name_of(column) or role for role, column in counting.items()}
    values = {role: numbers_of(column).ravel() for role, column in counting.items()}
    plain, words = with_words_coded(points)
    numbers = numbers_of(plain)
    notes = tuple[str, ...]()
    coded: Labels | str
    if "successes" in given:
        coded = titles["successes"]
        lengths = {}
    else:
        if "label_file" in given:
            labels, notes = _labels_in(Path(given["label_file"]), labels, max(numbers.shape, default=0))
        coded = labels_of(() if labels is None else labels)
        lengths = {"label": len(coded.codes)}
    lengths |= {f"“{titles[role]}” count": len(each) for role, each in values.items()}
    count = next(iter(lengths.values()))
    one_column = numbers.shape[1:] == (1,) or (numbers.ndim == 1 and numbers.size > 2)
    single = one_column or 0 < numbers.size == count
    x = coordinates_of(numbers, one_feature=single, count=count)
    for noun, length in lengths.items():
        if length != x.shape[1]:
            raise InputError(f"There are {_some(x.shape[1], 'point')} but {_some(length, noun)}.")
    check_count(count)
    counts = counts_of(values, titles, lambda at: f"At index {at:,}") if values else None
    first, second, *_ = [name for name, _ in columns_of(points)] + [None] * 2
    axes = (first or "x1", "" if single else second or "x2") if count else None
    point_set, _, skipped = points_from(x, axes, coded, counts, classes)
    point_set = replace(point_set, words=words)
    notes += (skipped_note(len(skipped)),) if len(skipped) else ()
    if isinstance(coded, Labels) and _are_shares(point_set.classes):
        notes += ("Each proportion was taken for a class: for grouped counts, give successes and trials.",)
    label = columns_of(labels)[0][0]
    data = Dataset(with_two_classes(point_set), MY_POINTS, skipped=len(skipped), notes=notes)
    return data, {"x": first, "y": second, "label": label}


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _are_shares(names: Sequence[str]) -> bool:
    return len(names) > 2 and all(re.fullmatch(r"[01]|0\.\d+", name) for name in names)


def _count_columns(points: Any, counting: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """A count that is given by name is taken out of the points."""
    named = [value for value in counting.values() if isinstance(value, str)]
    if not named:
        return points, counting
    columns = dict(columns_of(points))
    for name in named:
        if name not in columns:
            known = listed([name for name in columns if name])
            raise InputError(f"There is no column “{name}”; the columns are {known or 'unnamed'}.")
    rest = [column for name, column in columns.items() if name not in named]
    if len(rest) not in (1, 2):
        raise InputError(f"Beside the counts there must be one or two columns, and not {len(rest)}.")
    counting = {role: columns[value] if isinstance(value, str) else value for role, value in counting.items()}
    return rest if len(rest) == 2 else rest[0], counting


def _labels_in(path: Path, labels: Any, count: int) -> tuple[list[str], tuple[str, ...]]:
    from lrviz.data.table import Source
    from lrviz.files.disk import read_bytes
    from lrviz.files.label_files import read_labels

    if labels is not None:
        raise InputError("Give labels or label_file, not both.")
    return completed(read_labels(Source(path.name, read_bytes(path)), count))
