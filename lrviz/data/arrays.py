"""Points and labels from Python: lists, and the arrays and frames of numpy, scipy, pandas and polars.

None of those libraries but numpy is imported. Each is known by what its objects can do.
The refusals speak to a programmer, so they stay English.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.numbers import text_of
from lrviz.data.points import Words
from lrviz.data.rows import Labels
from lrviz.data.words import coded, too_many_words, two_words
from lrviz.limits import TWO_PREDICTORS, InputError

_TIMES = np.datetime64, np.timedelta64


def _is_missing(value: Any) -> bool:
    if value is None or value is np.ma.masked:
        return True
    try:
        return bool(value != value)  # NaN and NaT
    except TypeError:  # pandas's NA is neither equal nor unequal
        return True


def _array(values: Any) -> Any:
    """A plain array, with None or NaN for what is missing."""
    if hasattr(values, "toarray"):
        values = values.toarray()
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        return np.where(values.mask, np.array(None), np.asarray(values, object))
    return np.asarray(values, None if hasattr(values, "__array__") else object)


def _in_days(times: Any) -> Any:
    """Whichever unit they are kept in. Dates count from 1970."""
    spans = times - np.datetime64(0, "D") if times.dtype.kind == "M" else times
    if np.datetime_data(spans.dtype)[0] in ("Y", "M"):  # numpy divides these only by one another
        spans = spans.astype("timedelta64[s]")
    return spans / np.timedelta64(1, "D")


def numbers_of(values: Any) -> Floats:
    try:
        if hasattr(values, "columns") and len(values.columns):  # as a whole, its dates would lose their unit
            values = [column for _, column in columns_of(values)]
        if isinstance(values, list | tuple) and values and hasattr(values[0], "to_numpy"):
            return np.column_stack([numbers_of(column) for column in values])
        if isinstance(values, list | tuple) and any(map(np.ma.isMaskedArray, values[:2])):
            return np.array([numbers_of(part) for part in values])
        if np.ma.isMaskedArray(values) and values.dtype.kind in "mM":
            return np.where(np.ma.getmaskarray(values), np.nan, _in_days(values.data))
        array = _array(values)
        if array.dtype.kind == "c":
            raise TypeError
        if array.dtype.kind in "mM":
            return np.asarray(_in_days(array))
        if array.dtype == object:
            filled = [np.nan if _is_missing(value) else value for value in array.flat]
            filled = [_in_days(each) if isinstance(each, _TIMES) else each for each in filled]
            return np.array(filled, float).reshape(array.shape)
        return np.asarray(array, float)
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError):
        if name := name_of(values):
            raise InputError(f"The column “{name}” must hold numbers.") from None  # English
        raise InputError("The points must be numbers, equally many for each point.") from None  # English


def coordinates_of(points: Any, *, one_feature: bool, count: int | None = None) -> Floats:
    """Shape (2, n). `count`, if known, tells a pair of columns from rows."""
    x = numbers_of(points)
    if x.ndim == 1:
        x = x.reshape(-1, 2 if len(x) in (0, 2) and not one_feature else 1)
    if x.ndim == 2 and len(x) == 2 and count in (None, x.shape[1]) and x.shape[1] > 2:
        x = x if hasattr(points, "columns") else x.T
    if x.ndim == 2 and x.shape[1] > 2:
        raise InputError(f"The points have the shape {x.shape}, but {TWO_PREDICTORS}")  # English
    if x.ndim != 2 or x.shape[1] not in ((1, 2) if one_feature else (2,)):
        raise InputError(f"Each point takes two numbers, but the points have the shape {x.shape}.")  # English
    return np.array([x[:, 0], x[:, 1] if x.shape[1] == 2 else np.zeros(len(x))])


def name_of(column: Any) -> str | None:
    return text_of(getattr(column, "name", None)) or None


def columns_of(points: Any) -> list[tuple[str | None, Any]]:
    """The columns of a frame or of a pair, with their names. Anything else counts as one."""
    if hasattr(points, "columns"):
        by_index = getattr(points, "iloc", points)
        return [(text_of(name) or None, by_index[:, index]) for index, name in enumerate(points.columns)]
    pair = isinstance(points, list | tuple) and len(points) == 2 and hasattr(points[0], "to_numpy")
    return [(name_of(column), column) for column in (points if pair else [points])]


def in_order(points: Any, names: Sequence[str | None]) -> Any:
    """The columns with these names, if the points have them all; and else the points as they are."""
    columns = dict(columns_of(points))
    distinct = None not in names and len({*names}) == len(names)
    return [columns[name] for name in names] if distinct and {*names} <= columns.keys() else points


def _text(value: Any) -> str:
    if _is_missing(value):
        return ""
    value = value.item() if isinstance(value, np.number | np.bool_) else value
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else text_of(value)


def labels_of(labels: Any) -> Labels:
    values = _array(labels)
    where = "The list of labels"  # English
    if values.ndim != 1 and values.shape[1:] != (1,):
        raise InputError("The labels must be one value for each point.")  # English
    values = values.ravel()
    if values.dtype.kind in "biuf":  # a million numbers are not written out one by one
        distinct, _ = np.unique(values, return_counts=True)  # with counts it sorts, which beats hashing
        return Labels([*map(_text, distinct.tolist())], distinct.searchsorted(values), where, match_case=True)
    if any(isinstance(value, list | tuple | np.ndarray) and np.ndim(value) for value in values[:100]):
        raise InputError("The labels must be one value for each point.")  # English
    indices: dict[str, int] = {}
    codes = np.fromiter((indices.setdefault(_text(value), len(indices)) for value in values), np.intp)
    return Labels([*indices], codes, where, match_case=True)


def texts_of(labels: Any) -> list[str]:
    texts, codes, *_ = labels_of([labels] if isinstance(labels, str) or np.isscalar(labels) else labels)
    return [texts[code] for code in codes]


def values_of(names: Sequence[str]) -> Any:
    """Class names as an array of labels: whole numbers or truth values, if that is what all of them spell."""
    if all(name.upper() in ("TRUE", "FALSE") for name in names) and len({*map(str.upper, names)}) == len(
        names
    ):
        return np.array([name.upper() == "TRUE" for name in names])
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) for name in names):
        return np.array([*map(int, names)])
    return np.array(names, object)


def table_like(points: Any, used: Sequence[str], *, one_feature: bool) -> Callable[[Floats], Any]:
    """From rows of two numbers to the form of these points, so that a pipeline finds its columns by name."""
    kind = type(points)
    names = [name for name in getattr(points, "columns", ()) if text_of(name) in used]
    if names:
        return lambda rows: kind(dict(zip(names, rows.T, strict=False)))
    return lambda rows: rows[:, :1] if one_feature else rows


def with_words_coded(points: Any, known: Sequence[Words] = ()) -> tuple[Any, tuple[Words, Words]]:
    """The points with 0 and 1 in a column of two words, and those words. `known` are the ones to look for."""
    try:
        numbers_of(points)
    except InputError:
        named = hasattr(points, "columns") or len(columns_of(points)) == 2
        cells = None if named else _array(points)
        columns = [*np.atleast_2d(cells.T)] if cells is not None and cells.ndim in (1, 2) else []
        columns = [column for _, column in columns_of(points)] if named else columns
        if len(columns) in (1, 2):
            found = [
                _words_in(column, words) for column, words in zip(columns, [*known, None, None], strict=False)
            ]
            first, second, *_ = [words for _, words in found] + [None]
            if first or second:
                return np.column_stack([numbers for numbers, _ in found]), (first, second)
    return points, (None, None)


def _words_in(column: Any, known: Words) -> tuple[Floats, Words]:
    try:
        return numbers_of(column), None
    except InputError:
        cells = _array(column).ravel().tolist()
        if not all(isinstance(cell, str) or _is_missing(cell) for cell in cells):
            raise
        texts = [*map(_text, cells)]
        words = known or two_words(texts)
        if words is None and len({*texts}) > 2 and (name := name_of(column)):
            raise InputError(too_many_words(name)) from None
        if words is None:
            raise
        return coded(texts, words), words
