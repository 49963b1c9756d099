"""Rows that stand for several points: grouped counts, and a frequency column."""

import re
from collections.abc import Callable, Sequence
from itertools import cycle

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.identifiers import Use, use_of, words_of
from lrviz.data.table import Column
from lrviz.language import tr
from lrviz.limits import MAX_POINTS, InputError

_FREQUENCY = re.compile(r"freq(uency)?|counts?|n|频数|人数|빈도")
_TRIALS = re.compile(
    r"((n|no|num|number)( of)? ?)?(trials|tested|treated|exposed|at risk|attempts|subjects|total)"
    r"|n|m|number|(group|sample) size"
)
_OUTCOMES = (
    ("successes", "failures"),
    ("success", "failure"),
    ("dead", "alive"),
    ("died", "survived"),
    ("killed", "survived"),
    ("yes", "no"),
    ("cases", "controls"),
    ("ncases", "ncontrols"),
    ("passed", "failed"),
    ("admitted", "rejected"),
)
_MOST_COLUMNS = 12  # a table of groups is narrow
_LEAST_TRIALS = 5


def _holds_counts(column: Column) -> bool:
    values = column.first_numbers
    return bool(
        column.is_numeric and len(values) and (values >= 0).all() and (values == values.round()).all()
    )


def is_frequency(column: Column) -> bool:
    """Whether its name and its values suggest that it counts the points of each row."""
    named = _FREQUENCY.fullmatch(words_of(column.name))
    return bool(named and _holds_counts(column) and use_of(column) in (Use.MEASUREMENT, Use.CONSTANT))


def grouped_in(columns: Sequence[Column], *, by_values: bool) -> dict[str, Column] | None:
    """The columns that look like successes and then like their trials or failures, by role.

    Their names must say so, unless `by_values`.
    """
    if not 3 <= len(columns) <= _MOST_COLUMNS:
        return None
    counts = [column for column in columns if _holds_counts(column)]
    named = {words_of(column.name): column for column in counts}
    for successes, failures in _OUTCOMES:
        if successes in named and failures in named and named[successes].first_numbers.max() > 1:
            return {"successes": named[successes], "failures": named[failures]}
    for trials in counts:
        most = trials.first_numbers
        alike = by_values and most.min() >= _LEAST_TRIALS and most.max() <= 2 * most.min()
        if not (alike or _TRIALS.fullmatch(words_of(trials.name))):
            continue
        # Successes stand beside their trials, and some group has a fair share of them.
        position = columns.index(trials) + 0.25  # of two neighbours, the later
        for other in sorted(counts, key=lambda each: abs(columns.index(each) - position)):
            some = other.first_numbers
            fits = other is not trials and len(some) == len(most) and (some <= most).all() and some.max() > 1
            if fits and use_of(other) is not Use.IDENTIFIER and (not alike or 2 * some.max() >= most.min()):
                return {"successes": other, "trials": trials}
    return None


def likely_counts(columns: Sequence[Column], roles: Sequence[str]) -> dict[str, str]:
    """A column's name for each role, for the user to start from."""
    last = columns[-_MOST_COLUMNS:]
    grouped = grouped_in(columns, by_values=True) if len(roles) == 2 else None
    likely = [*grouped.values()] if grouped else [*filter(is_frequency, last)]
    ranked = dict.fromkeys([*likely, *filter(_holds_counts, last[::-1]), *last])
    return {role: column.name for role, column in zip(roles, cycle(ranked), strict=False)}


def counts_of(values: dict[str, Floats], names: dict[str, str], where: Callable[[int], str]) -> Floats:
    """A row for the frequencies, or one for the successes and one for the failures; NaN where one is missing.

    `values` and `names` are by role, and `where` names a row, by its index, for a sentence.
    """
    for role, numbers in values.items():
        for at in np.flatnonzero((numbers < 0) | (np.floor(numbers) < numbers))[:1].tolist():
            raise InputError(
                # Translators: {where} is “In row 7”.
                tr(
                    "{where}, “{name}” is {value:g}, but counts are whole numbers from 0.",
                    where=where(at),
                    name=names[role],
                    value=numbers[at],
                )
            )
    if "frequency" in values:
        return values["frequency"][None]
    successes = values["successes"]
    failures = values["failures"] if "failures" in values else values["trials"] - successes
    for at in np.flatnonzero(failures < 0)[:1].tolist():
        raise InputError(
            # Translators: {where} is “In row 7”; {name} is the column of successes, and {other} of trials.
            tr(
                "{where}, “{name}” is {successes:g}, which is more than the {trials:g} of “{other}”.",
                where=where(at),
                name=names["successes"],
                successes=successes[at],
                trials=values["trials"][at],
                other=names["trials"],
            )
        )
    return np.array([successes, failures])


def written_out(x: Floats, labels: Ints, counts: Floats) -> tuple[Floats, Ints]:
    """Each point as often as it is counted. `labels` has the shape of `counts`."""
    total = float(counts.sum())
    if total > MAX_POINTS:
        raise InputError(
            tr(
                "The counts add up to {total:,.12g}, more than the limit of {limit:,} points.",
                total=total,
                limit=MAX_POINTS,
            )
        )
    if not total:
        raise InputError(tr("The counts are all 0, so there are no points."))
    times = counts.astype(np.intp)
    return x.repeat(times.sum(axis=0), axis=1), labels.T.ravel().repeat(times.T.ravel())
