"""The calls for Python programs: `lrviz.fit` and `lrviz.explore`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.extract import skipped_note
from lrviz.data.labels import UNWANTED, classes_of
from lrviz.data.numbers import text_of
from lrviz.data.points import PointSet, check_coordinates, check_count
from lrviz.display import check_display
from lrviz.limits import InputError
from lrviz.scene.configure import OPTIONS, configured, typed_option
from lrviz.scene.pace import parse_speed
from lrviz.scene.report import report
from lrviz.scene.scene import Dataset, Scene
from lrviz.scene.sources import scene_of, with_two_classes
from lrviz.scene.start import Start, opening
from lrviz.scene.workspace import Workspace
from lrviz.training.function import Function
from lrviz.wording import counted


class Report(dict[str, Any]):
    """What `lrviz fit --json` prints, as a dictionary whose keys are attributes too."""

    def __init__(self, values: dict[str, Any], function: Function, one_feature: bool) -> None:
        super().__init__(values)
        self._function, self._one_feature = function, one_feature

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def probabilities(self, points: Any) -> Floats:
        """A row for each point, and a column for each of `classes`. A missing number or feature gives NaN."""
        if not self._function.model.gives_probabilities:
            raise InputError("This model gives scores, not probabilities; ask for them with at=.")
        x = _coordinates(points, one_feature=self._one_feature)
        known = ~np.isnan(x[0] + x[1])
        check_coordinates(x[:, known])
        x = np.where(known, x, 0)
        return np.where(known & self._function.defined(x), self._function.probabilities(x), np.nan).T


def fit(
    points: Any,
    labels: Any,
    model: str = "logistic",
    *,
    classes: Sequence[Any] | None = None,
    steps: int | None = None,
    at: Any = (),
    **options: Any,
) -> Report:
    """Fit a model as `lrviz fit` does on a table. The options are its flags: l2=0.1, features="lift", …

    `points` is a row for each point, a pair of columns, or one column.
    Bad input raises InputError, a ValueError.
    """
    scene = _scene(points, labels, classes, options | {"model": model})
    workspace, one_feature = Workspace(scene), scene.points.single_feature
    workspace.take(_steps(steps))
    workspace.advance(0)
    values = report(workspace, _coordinates(at, one_feature=one_feature).T.tolist())
    assert workspace.run.now
    return Report(values, workspace.run.now.function, one_feature)


def explore(
    points: Any = (),
    labels: Any = (),
    model: str = "logistic",
    *,
    classes: Sequence[Any] | None = None,
    steps: int | None = None,
    play: bool = False,
    pace: str | float = "auto",
    **options: Any,
) -> None:
    """Open the window on these points, and return when it is closed. The arguments are those of `fit`."""
    scene = _scene(points, labels, classes, options | {"model": model})
    workspace = opening(scene, _steps(steps), play, parse_speed(str(pace)))
    check_display()
    from lrviz.gui.app import run

    run(Start(workspace))


def _steps(steps: int | None) -> int | None:
    if steps is not None and not (isinstance(steps, int | np.integer) and steps >= 0):
        raise InputError("steps must be a whole number of 0 or more.")
    return None if steps is None else int(steps)


def _numbers(values: Any) -> Floats:
    try:
        if hasattr(values, "to_numpy") and hasattr(values, "isna"):  # pandas, whose NA is not a float
            return np.asarray(values.to_numpy(float, na_value=np.nan))
        if isinstance(values, list | tuple) and values and hasattr(values[0], "to_numpy"):
            return np.column_stack([_numbers(column) for column in values])
        return np.asarray(values, float)
    except (TypeError, ValueError):
        raise InputError("The points must be numbers, equally many for each point.") from None


def _coordinates(points: Any, *, one_feature: bool, count: int | None = None) -> Floats:
    """Shape (2, n). `count`, if known, tells a pair of columns from rows."""
    x = _numbers(points)
    if x.ndim == 1:
        x = x.reshape(-1, 2 if len(x) in (0, 2) and not one_feature else 1)
    if x.ndim == 2 and len(x) == 2 and count in (None, x.shape[1]) and x.shape[1] > 2:
        x = x.T
    if x.ndim != 2 or x.shape[1] not in ((1, 2) if one_feature else (2,)):
        raise InputError(f"Each point takes two numbers, but the points have the shape {x.shape}.")
    return np.array([x[:, 0], x[:, 1] if x.shape[1] == 2 else np.zeros(len(x))])


def _axis_names(points: Any, single: bool) -> tuple[str, str]:
    columns = points if isinstance(points, list | tuple) and len(points) == 2 else [points]
    names = [*getattr(points, "columns", [getattr(column, "name", None) for column in columns]), None, None]
    first, second = (text_of(name) or default for name, default in zip(names, ("x1", "x2"), strict=False))
    return first, "" if single else second


def _coded(labels: Any) -> tuple[list[str], Ints]:
    """The distinct labels as text, and each point's place among them."""
    plain = isinstance(getattr(labels, "dtype", None), np.dtype) and labels.dtype.kind in "biuf"
    if hasattr(labels, "isna") and not plain:
        labels = labels.astype(object).where(~labels.isna(), None)
    values = np.asarray(labels, None if plain else object)
    if values.ndim != 1 and values.shape[1:] != (1,):
        raise InputError("The labels must be one value for each point.")
    if plain:  # a million numbers are not written out one by one
        distinct, _ = np.unique(values, return_counts=True)  # with counts it sorts, which beats hashing
        return [*map(text_of, distinct.tolist())], distinct.searchsorted(values.ravel())
    places: dict[str, int] = {}
    texts = (text_of(value.item() if isinstance(value, np.generic) else value) for value in values.ravel())
    codes = np.fromiter((places.setdefault(text, len(places)) for text in texts), np.intp)
    return [*places], codes


def _texts(labels: Any) -> list[str]:
    texts, codes = _coded(labels)
    return [texts[code] for code in codes]


def _scene(points: Any, labels: Any, classes: Sequence[Any] | None, options: dict[str, Any]) -> Scene:
    if unknown := sorted(options.keys() - OPTIONS):
        raise TypeError(f"There is no option called {unknown[0]!r}.")
    (texts, coded), numbers = _coded(labels), _numbers(points)
    single = len(coded) > 0 and numbers.size == len(coded)
    x = _coordinates(numbers, one_feature=single, count=len(coded))
    if x.shape[1] != len(coded):
        raise InputError(f"There are {counted(x.shape[1], 'point')} but {counted(len(coded), 'label')}.")
    check_count(len(coded))
    usable = np.isfinite(x[0]) & np.isfinite(x[1])
    counts = {text: n for text, n in zip(texts, np.bincount(coded[usable]).tolist(), strict=False) if n}
    found = classes_of(
        counts, "The list of labels", None if classes is None else _texts(classes), match_case=True
    )
    codes = np.array([found.places.get(text, 0 if classes is None else UNWANTED) for text in texts], np.int8)[
        coded
    ]
    kept, skipped = usable & (codes != UNWANTED), int((~usable & (codes != UNWANTED)).sum())
    columns = _axis_names(points, single) if len(coded) else None
    if not kept.all():
        x, codes = x.compress(kept, axis=1), codes[kept]
    point_set = with_two_classes(PointSet.of(x, codes, found.names, columns))
    notes = (skipped_note(skipped),) if skipped else ()
    data = Dataset(point_set, "My points", skipped=skipped, notes=notes)
    return configured(
        scene_of(data), {name: typed_option(name, v) for name, v in options.items() if v is not None}
    )
