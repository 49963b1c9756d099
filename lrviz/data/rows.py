"""From rows of numbers, labels and counts to points, whether they came from a table or from Python."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.counts import written_out
from lrviz.data.labels import UNWANTED, Classes, classes_of
from lrviz.data.points import PointSet, find_classes
from lrviz.language import tr_n
from lrviz.wording import listed


class Labels(NamedTuple):
    texts: list[str]
    """The distinct labels, as written."""
    codes: Ints
    """Each row's index among them."""
    where: str
    """What holds them, as the subject of a sentence."""
    order: Sequence[str] = ()
    match_case: bool = False


class Taken(NamedTuple):
    points: PointSet
    classes: Classes
    skipped: Ints
    """The indices of the rows that were left out for a missing number."""


def points_from(
    x: Floats,
    axes: tuple[str, str] | None,
    labels: Labels | str,
    counts: Floats | None,
    wanted: Sequence[str] | None,
) -> Taken:
    """Of grouped counts, `labels` is the name of the successes. `wanted` are the classes to keep."""
    usable = np.isfinite(x[0]) & np.isfinite(x[1])
    if counts is not None:
        usable &= ~np.isnan(counts).any(axis=0)
    if isinstance(labels, str):
        classes = _outcomes(labels, wanted)
        class_indices = np.array([[*classes.class_indices.values()]], np.int8).T.repeat(len(usable), axis=1)
    else:
        # Only usable rows make classes, so that a footnote, a repeated header or a count of 0 does not.
        weights = None if counts is None or wanted else counts[0, usable]
        sizes = np.bincount(labels.codes[usable], weights, len(labels.texts)).tolist()
        found = {text: size for text, size in zip(labels.texts, sizes, strict=True) if size}
        classes = classes_of(found, labels.where, wanted, labels.order, match_case=labels.match_case)
        # A row that is unusable anyway counts as skipped, unless it is of a class that was not asked for.
        other = 0 if wanted is None else UNWANTED
        by_code = np.array([classes.class_indices.get(text, other) for text in labels.texts], np.int8)
        class_indices = by_code[labels.codes][None]
    asked = class_indices != UNWANTED
    skipped = np.flatnonzero(asked.any(axis=0) & ~usable)
    kept = asked & usable
    numbers = None
    if counts is not None and kept.any():
        times = np.where(kept, counts, 0)
        x, codes = written_out(x, class_indices, times)
        if (left_out := ~kept.any(axis=0) & (counts.sum(axis=0) > 0)).any():
            # Each leaves a gap in the numbers, by which fits on other rows are told apart.
            gaps = left_out.cumsum().repeat(times.sum(axis=0).astype(np.intp))
            numbers = (np.arange(len(codes)) + gaps).astype(np.int32)
    elif kept.all():
        codes = class_indices[0]
    else:
        x = x.compress(kept[0], axis=1)
        codes = class_indices[0, kept[0]]
        numbers = np.flatnonzero(kept[0]).astype(np.int32)
    points = PointSet.of(x, codes, classes.names, axes)
    return Taken(replace(points, numbers=numbers, grouped=isinstance(labels, str)), classes, skipped)


def _outcomes(successes: str, wanted: Sequence[str] | None) -> Classes:
    both = (successes, f"not {successes}")
    names = both if wanted is None else tuple(both[k] for k in find_classes(both, wanted))
    return Classes(names, {name: names.index(name) if name in names else UNWANTED for name in both}, both, ())


def skipped_note(count: int, rows: Sequence[int] = ()) -> str:
    if not rows:
        return tr_n(
            "{count:,} row without a usable number was left out.",
            "{count:,} rows without a usable number were left out.",
            count,
        )
    if count > len(rows):
        return tr_n(
            "{count:,} row without a usable number was left out, beginning with row {row}.",
            "{count:,} rows without a usable number were left out, beginning with row {row}.",
            count,
            row=rows[0],
        )
    return tr_n(
        "{count:,} row without a usable number was left out: row {rows}.",
        "{count:,} rows without a usable number were left out: rows {rows}.",
        count,
        rows=listed([*map(str, rows)]),
    )
