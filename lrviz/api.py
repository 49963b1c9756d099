"""The calls for Python programs: `lrviz.fit` and `lrviz.explore`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.arrays import columns_of, coordinates_of, in_order, labels_of, name_of, numbers_of, texts_of
from lrviz.data.counts import counts_of
from lrviz.data.points import check_coordinates, check_count, find_classes
from lrviz.data.rows import Labels, points_from, skipped_note
from lrviz.data.selection import COUNT_ROLES, check_roles
from lrviz.display import check_display
from lrviz.limits import InputError
from lrviz.scene.configure import configured, option_names, respelled, typed_option
from lrviz.scene.point_edits import unlabel_classes
from lrviz.scene.scene import Dataset, Scene
from lrviz.scene.sources import scene_of, with_two_classes
from lrviz.session.pace import parse_speed
from lrviz.session.report import report
from lrviz.session.start import Start, opening
from lrviz.session.workspace import Workspace
from lrviz.slices import completed
from lrviz.training.function import Function
from lrviz.wording import counted, listed

_TABLE_OPTIONS = (*COUNT_ROLES, "label_file", "unlabelled")
Names = dict[str, str | None]
"""The report's `columns`."""


class Report(dict[str, Any]):
    """What `lrviz fit --json` prints, as a dictionary whose keys are attributes too."""

    def __init__(self, values: dict[str, Any], function: Function, one_feature: bool) -> None:
        super().__init__(values)
        self._function = function
        self._one_feature = one_feature
        self._names: Names = {**values["columns"]}

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def probabilities(self, points: Any) -> Floats:
        """A row for each point, and a column for each of `classes`. A missing number or feature gives NaN.

        Columns that have the fitted names are matched by name, and any others by position.
        """
        if not self._function.model.gives_probabilities:
            raise InputError("This model gives scores, not probabilities; ask for them with at=.")
        x = _asked(points, self._names, one_feature=self._one_feature)
        known = ~np.isnan(x[0] + x[1])
        check_coordinates(x[:, known])
        x = np.where(known, x, 0)
        return np.where(known & self._function.defined(x), self._function.probabilities(x), np.nan).T


def fit(
    points: Any,
    labels: Any = None,
    model: str = "logistic",
    *,
    classes: Sequence[Any] | None = None,
    steps: int | None = None,
    at: Any = (),
    **options: Any,
) -> Report:
    """Fit a model as `lrviz fit` does on a table. The options are its flags: l2=0.1, features="lift", …

    `points` is a row for each point, a pair of columns, or one column.
    `successes`, `trials`, `failures` and `frequency` each take a count for every row, or a column's name.
    Bad input raises InputError, a ValueError.
    """
    scene, names = _scene(points, labels, classes, options | {"model": model})
    workspace = Workspace(scene)
    one_feature = scene.points.single_feature
    workspace.take(_steps(steps))
    workspace.advance(0)
    values = report(workspace, _asked(at, names, one_feature=one_feature).T.tolist())
    assert workspace.run.now
    return Report(values | {"columns": names}, workspace.run.now.function, one_feature)


def explore(
    points: Any = (),
    labels: Any = None,
    model: str = "logistic",
    *,
    classes: Sequence[Any] | None = None,
    steps: int | None = None,
    play: bool = False,
    pace: str | float = "auto",
    **options: Any,
) -> None:
    """Open the window on these points, and return when it is closed. The arguments are those of `fit`."""
    scene, _ = _scene(points, labels, classes, options | {"model": model})
    workspace = opening(scene, _steps(steps), play, parse_speed(str(pace)))
    check_display()
    from lrviz.gui.app import run

    run(Start(workspace))


def _steps(steps: int | None) -> int | None:
    if steps is not None and not (isinstance(steps, int | np.integer) and steps >= 0):
        raise InputError("steps must be a whole number of 0 or more.")
    return None if steps is None else int(steps)


def _asked(points: Any, names: Names, *, one_feature: bool) -> Floats:
    fitted = [names["x"]] if one_feature else [names["x"], names["y"]]
    return coordinates_of(in_order(points, fitted), one_feature=one_feature)


def _scene(
    points: Any, labels: Any, classes: Sequence[Any] | None, options: dict[str, Any]
) -> tuple[Scene, Names]:
    options = respelled(options)
    if unknown := sorted(options.keys() - {*option_names(), *_TABLE_OPTIONS}):
        raise TypeError(f"There is no option called {unknown[0]!r}.")
    options = {name: value for name, value in options.items() if value is not None}
    given = {name: options.pop(name) for name in _TABLE_OPTIONS if name in options}
    data, names = _dataset(points, labels, None if classes is None else texts_of(classes), given)
    scene = unlabel_classes(scene_of(data), texts_of(given.get("unlabelled", ())))
    if isinstance(weights := options.get("class_weight"), dict):  # as scikit-learn takes them
        named = dict(
            zip(find_classes(scene.points.classes, texts_of([*weights])), weights.values(), strict=True)
        )
        options["class_weight"] = [named.get(k, 1) for k in scene.points.present]
    return configured(scene, {name: typed_option(name, value) for name, value in options.items()}), names


def _dataset(
    points: Any, labels: Any, classes: list[str] | None, given: dict[str, Any]
) -> tuple[Dataset, Names]:
    check_roles({*given, *["labels"] * (labels is not None)})
    points, counting = _count_columns(points, {role: given[role] for role in COUNT_ROLES if role in given})
    titles = {role: name_of(column) or role for role, column in counting.items()}
    values = {role: numbers_of(column).ravel() for role, column in counting.items()}
    numbers = numbers_of(points)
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
            raise InputError(f"There are {counted(x.shape[1], 'point')} but {counted(length, noun)}.")
    check_count(count)
    counts = counts_of(values, titles, lambda at: f"At index {at:,}") if values else None
    first, second, *_ = [name for name, _ in columns_of(points)] + [None] * 2
    axes = (first or "x1", "" if single else second or "x2") if count else None
    point_set, _, skipped = points_from(x, axes, coded, counts, classes)
    notes += (skipped_note(len(skipped)),) if len(skipped) else ()
    if isinstance(coded, Labels) and _are_shares(point_set.classes):
        notes += ("Each proportion was taken for a class: for grouped counts, give successes and trials.",)
    label = columns_of(labels)[0][0]
    data = Dataset(with_two_classes(point_set), "My points", skipped=len(skipped), notes=notes)
    return data, {"x": first, "y": second, "label": label}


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
