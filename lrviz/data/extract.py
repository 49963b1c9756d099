"""Turning the chosen columns of a table into points."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.counts import counts_of
from lrviz.data.guesses import PROBABILITY, NoClass, chosen_columns
from lrviz.data.labels import LABEL_NAMES, key_of
from lrviz.data.points import PointSet
from lrviz.data.rows import Labels, points_from, skipped_note
from lrviz.data.selection import COUNT_ROLES, Offer, Selection
from lrviz.data.table import Column, Table
from lrviz.data.usable import TOO_LARGE, usable_columns
from lrviz.data.words import coded, too_many_words
from lrviz.language import tr
from lrviz.limits import MAX_NUMBER, InputError
from lrviz.slices import Job, between

MOST_LISTED = 2000
"""Of a column with more values, only the first ones and those that are asked for can be classes."""
_FEW_VALUES = 7
_ROWS_A_VALUE = 3


@dataclass(frozen=True)
class Extract:
    points: PointSet
    table: Table
    selection: Selection
    label: str | None
    """None where the classes come from counts or from a second file."""
    available: tuple[str, ...]
    """The classes in the label column, kept or not."""
    skipped: int
    """Rows left out for a missing or unreadable number."""
    notes: tuple[str, ...]
    offers: tuple[Offer, ...]
    chosen: tuple[Column, ...]
    """Those in use, in any role."""
    usable: tuple[Column, ...]
    """Those that a scene keeps."""


def extract(table: Table, selection: Selection) -> Job[Extract]:
    try:
        choice = yield from chosen_columns(table, selection)
    except NoClass:
        if selection.needs_labels:
            raise
        unlabelled = table.with_labels(LABEL_NAMES[0], [""] * len(table.rows))
        return replace((yield from extract(unlabelled, selection)), label=None)
    columns = choice.columns
    chosen = tuple(dict.fromkeys(columns.values()))
    label = columns.pop("label", None)
    values = {}
    given = dict(zip(("x", "y"), selection.words, strict=True))
    words = {role: given[role] or columns[role].words for role in given if role in columns}
    for at, (role, column) in enumerate(columns.items()):
        pair = words.get(role)
        reading = _coded(column, pair) if pair else table.numbers(column, selection.decimal)
        values[role] = yield from between(at / (len(columns) + 1), (at + 1) / (len(columns) + 1), reading)
        _check(values[role], column, table)
    names = {role: column.name for role, column in columns.items()}
    counts = None
    if counting := {role: values[role] for role in COUNT_ROLES if role in values}:
        # Translators: it opens a sentence about a count in that row.
        counts = counts_of(counting, names, lambda at: tr("In row {row:,}", row=table.rows[at]))
    labels: Labels | str = names.get("successes", "")
    if label:
        labels = yield from between(len(columns) / (len(columns) + 1), 1, _labels(table, label, selection))
    x = np.array([values["x"], values.get("y", np.zeros(len(table.rows)))])
    axes = names["x"], names.get("y", "")
    points, classes, skipped = points_from(x, axes, labels, counts, selection.classes)
    if not len(points):
        distinct = [*dict.fromkeys(names.values())]
        raise InputError(
            tr(
                "No row has a number under both “{first}” and “{second}”.",
                first=distinct[0],
                second=distinct[-1],
            )
        )
    points = replace(points, words=(words["x"], words.get("y")))
    if counts is None:
        choice.notes += (note for role in words for note in _on_few_values(values[role], names[role]))
    usable = yield from usable_columns(table, chosen)
    choice.notes += [TOO_LARGE] * (usable is None)
    if len(skipped):
        choice.notes.append(skipped_note(len(skipped), table.rows[skipped[:4]].tolist()))
    notes = (*choice.notes, *table.notes, *classes.notes)
    own = label.name if label and not (label is table.label and table.label_source) else None
    offers = tuple(choice.offers)
    kept = usable or chosen  # the very same only where they are too many
    return Extract(
        points, table, selection, own, classes.available, len(skipped), notes, offers, chosen, kept
    )


def _coded(column: Column, words: tuple[str, str]) -> Job[Floats]:
    parts = []
    for cells in column.cells():
        parts.append(coded(cells, words))
        yield len(parts) / len(column.chunks)
    return np.concatenate(parts)


def _on_few_values(values: Floats, name: str) -> Iterator[str]:
    """Such as a passenger's class, or a grade, which may be meant as categories."""
    if len(np.unique(values[:1000])) > _FEW_VALUES + 1:
        return
    distinct = np.unique(values[~np.isnan(values)])
    few = 3 <= len(distinct) <= _FEW_VALUES and len(values) >= _ROWS_A_VALUE * len(distinct)
    if few and (distinct == distinct.round()).all():
        yield tr(
            "“{name}” has only {count} whole values, and is taken as a quantity: "
            "each step of 1 has the same effect.",
            name=name,
            count=len(distinct),
        )


def _check(values: Floats, column: Column, table: Table) -> None:
    if np.isnan(values).all():
        if column.label_count > 2 and not column.words:
            raise InputError(too_many_words(column.name))
        raise InputError(tr("The column “{name}” holds no numbers.", name=column.name))
    too_large = table.rows[np.abs(values) > MAX_NUMBER]
    if len(too_large):
        raise InputError(
            tr(
                "In row {row:,}, the number under “{name}” is past the limit of 1e50.",
                row=too_large[0],
                name=column.name,
            )
        )


def _labels(table: Table, column: Column, selection: Selection) -> Job[Labels]:
    codes: dict[str, int] = {}
    wanted = {"", *map(key_of, selection.classes or ())}
    parts = []
    spare = None
    for cells in column.cells():
        for cell in dict.fromkeys(cells):
            if cell not in codes and (len(codes) < MOST_LISTED or key_of(cell) in wanted):
                codes[cell] = len(codes)
        if len(codes) >= MOST_LISTED:  # the values that are not listed join one that is not wanted either
            spare = next(code for cell, code in codes.items() if key_of(cell) not in wanted)
        parts.append(np.fromiter((codes.get(cell, spare) for cell in cells), np.intp, len(cells)))
        yield len(parts) / len(column.chunks)
    # Points that lrviz has exported name their classes in order, in the columns of probabilities.
    order = [match[1] for other in table.columns if (match := PROBABILITY.fullmatch(other.name))]
    # Translators: the subject of a sentence about too many classes.
    where = tr("The column “{name}”", name=column.name)
    return Labels([*codes], np.concatenate(parts), where, order, selection.match_case)
