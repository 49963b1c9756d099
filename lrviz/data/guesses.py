"""Guessing a table's axes and class, and saying so wherever another guess would have done."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lrviz.data.counts import grouped_in, is_frequency
from lrviz.data.identifiers import Use, use_of
from lrviz.data.labels import LABEL_NAMES
from lrviz.data.selection import Offer, Selection, Unclear
from lrviz.data.table import Column, Table
from lrviz.data.usable import is_two_words
from lrviz.language import tr, tr_n
from lrviz.limits import MAX_CLASSES, InputError
from lrviz.slices import Job
from lrviz.wording import listed, quoted, shortened

PROBABILITY = re.compile(r"(?:P|score)\((.+)\)")
"""The name of a column that lrviz has exported beside the points."""
_EXPORTED = ("predicted", "set")
_PLAIN_LABEL_NAMES = ("class", "label", "target")
_OUTCOME = re.compile(r"(?i)survived|died|admit(ted)?|pass(ed)?|purchased|churn|diagnosis|response")
_ROWS_A_CLASS = 3
_BUTTON_NAME = 14  # characters


class NoClass(InputError):
    """No column looks like a class."""


@dataclass
class Choice:
    columns: dict[str, Column]
    """By role; see `selection.ROLES`."""
    notes: list[str] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)


def chosen_columns(table: Table, selection: Selection) -> Job[Choice]:
    choice = Choice({role: table.column(key) for role, key in selection.given.items()})
    columns = choice.columns
    if table.label and not columns.keys() & {"label", "successes"}:
        columns["label"] = table.label
    taken = {*columns.values(), table.label}
    free = [column for column in table.columns if column not in taken]
    if any(PROBABILITY.fullmatch(column.name) for column in free):
        free = [each for each in free if not (PROBABILITY.fullmatch(each.name) or each.name in _EXPORTED)]
    guessing = not columns.keys() & {"label", "successes"}
    candidates = (yield from _possible_classes(free)) if guessing else []
    if guessing:
        columns["label"] = yield from _guess_label(free, candidates, selection)
        free.remove(columns["label"])
    if "x" not in columns:
        wanted = [role for role in ("x", "y") if role not in columns]
        axes = yield from _guess_axes(free, len(wanted), choice.notes)
        columns.update(zip(wanted, axes, strict=False))
    if guessing:
        _on_label(choice, candidates, free, selection)
    if not columns.keys() & {"successes", "frequency"}:
        _on_counts(choice, free, selection)
    return choice


def _possible_classes(free: Sequence[Column]) -> Job[list[Column]]:
    """The columns of a few values, unless each value occurs once."""
    found = []
    for column in free:
        few = 2 <= column.label_count <= MAX_CLASSES
        if few and not _each_once(column) and not _counts_or_identifies(column):
            found.append(column)
        yield 0.0
    return found


def _each_once(column: Column) -> bool:
    return MAX_CLASSES >= column.label_count >= 3 and column.label_count == column.filled


def _counts_or_identifies(column: Column) -> bool:
    return column.is_numeric and (use_of(column) is Use.IDENTIFIER or is_frequency(column))


def _is_thin(column: Column) -> bool:
    return column.label_count <= MAX_CLASSES and column.filled < _ROWS_A_CLASS * column.label_count


def _is_likely(column: Column) -> bool:
    """Two values or repeated words. Other numbers must repeat often, as any short measurement has few."""
    if column.label_count == 2:
        return True
    return not _is_thin(column) if column.is_numeric else column.filled >= 2 * column.label_count


def _is_named(column: Column) -> bool:
    """Whether its name says that it is the class, so that taking it is no guess."""
    name = column.name.casefold()
    if name not in LABEL_NAMES or (column.is_numeric and column.label_count > MAX_CLASSES):
        return False
    return name in _PLAIN_LABEL_NAMES or not _each_once(column)


def _ranked(free: Sequence[Column], candidates: list[Column]) -> list[Column]:
    named = sorted(
        filter(_is_named, free[::-1]), key=lambda column: LABEL_NAMES.index(column.name.casefold())
    )
    last_first = candidates[::-1]
    outcomes = [each for each in last_first if each.label_count == 2 and _OUTCOME.fullmatch(each.name)]
    return [*dict.fromkeys([*named, *outcomes, *filter(_is_likely, last_first), *last_first])]


def labels_among(columns: Sequence[Column]) -> Job[list[Column]]:
    """The columns of a file of labels that could be the class, the likeliest first."""
    filled = [column for column in columns if column.label_count]
    if len(filled) == 1 and not _each_once(filled[0]):
        return filled
    return _ranked(filled, (yield from _possible_classes(filled)))


def rivals_note(label: Column, others: Sequence[Column]) -> str:
    names = listed([quoted(column.name) for column in others], 5, last="or")
    return tr(
        "“{name}” was taken for the class; it could also be {others} (--label).",
        name=label.name,
        others=names,
    )


def _guess_label(free: list[Column], candidates: list[Column], selection: Selection) -> Job[Column]:
    ranked = _ranked(free, candidates)
    if selection.classes:
        for column in (*ranked, *(column for column in free if not column.is_numeric)):
            if (yield from column.holds(selection.classes)):
                return column
    guess = ranked[0] if ranked else None
    if guess and ranked[1:] and not (selection.x or _is_named(guess) or _leaves_an_axis(guess, free)):
        guess = ranked[1]
    doubtful = guess is None or not (_is_named(guess) or _is_likely(guess))
    pair = None if selection.frequency else grouped_in(free, by_values=doubtful)
    if pair and (guess is None or (not _is_named(guess) and (doubtful or guess in pair.values()))):
        raise Unclear(_offer_of_counts(pair, selection))
    # A table of one class opens too, and the window asks for a second.
    alone = (column for column in free[::-1] if column.label_count == 1 and _could_name_a_class(column))
    if guess := guess or next(alone, None):
        return guess
    raise NoClass(
        tr(
            "No column looks like a class, with 2 to {limit} values that repeat: "
            "choose the class column (--label), a file of labels (--label-file), "
            "or columns of counts (--successes with --trials, or --frequency).",
            limit=MAX_CLASSES,
        )
    )


def _leaves_an_axis(label: Column, columns: list[Column]) -> bool:
    return any(column.is_numeric for column in columns if column is not label)


def _could_name_a_class(constant: Column) -> bool:
    return not constant.is_numeric or abs(constant.first_numbers).max(initial=0) <= 2


def _guess_axes(free: list[Column], count: int, notes: list[str]) -> Job[list[Column]]:
    """The first measurements. A column that may be none stands in only where they are too few."""
    uses: dict[Column, Use] = {}
    measurements = 0
    for column in free:
        if column.is_numeric:
            uses[column] = use_of(column)
            measurements += uses[column] is Use.MEASUREMENT
        if measurements == count:
            break
        yield 0.0
    usable = [column for column in uses if uses[column] is not Use.IDENTIFIER]
    best = sorted(usable, key=uses.__getitem__)[:count]
    if all(uses[column] is Use.CONSTANT for column in best) and (worded := [*filter(is_two_words, free)]):
        return worded[:count]
    if not uses:
        raise InputError(tr("The table has no column of numbers beside its classes."))
    if not best:
        raise InputError(
            tr(
                "The table has no column of measurements: “{name}” only identifies rows, "
                "so it is an axis only if you choose it (--x).",
                name=next(iter(uses)).name,
            )
        )
    for column in usable:
        if uses[column] is Use.SUSPECT and column not in best:
            notes.append(
                tr("“{name}” looks like row or serial numbers, so it is not an axis (--x).", name=column.name)
            )
    return [column for column in usable if column in best]


def _on_label(choice: Choice, candidates: list[Column], free: list[Column], selection: Selection) -> None:
    label = choice.columns["label"]
    axes = choice.columns["x"], choice.columns.get("y")
    named = _is_named(label)
    notes = []

    def rivals(column: Column) -> bool:
        if column is label or not _is_likely(column):
            return False
        if column in axes:  # a score from 1 to 5 is an axis, but a 0 or 1 may be the outcome
            return not named and column.label_count <= 3 and _leaves_an_axis(column, [*free, label])
        return not (named and column.is_numeric and column.label_count > 3)

    if not (named or selection.frequency) and _is_thin(label):
        notes.append(
            tr(
                "“{name}” was taken for the class, though it has {values} in {rows}. If that is wrong, "
                "choose the class column (--label), a file of labels (--label-file), "
                "or columns of counts (--successes with --trials, or --frequency).",
                name=label.name,
                values=tr_n("{count:,} value", "{count:,} values", label.label_count),
                rows=tr_n("{count:,} row", "{count:,} rows", label.filled),
            )
        )
    others = sorted(filter(rivals, candidates), key=lambda column: column.label_count > 2)
    last = free[-1] if free else label
    if label.is_numeric and label.label_count > 2 and not (named or last.is_numeric):
        others += [last] * (last.label_count > MAX_CLASSES)  # of which some classes can be kept
    if others:
        notes.append(rivals_note(label, others))
        for column in others[:2]:
            instead = replace(selection, label=column.name, classes=None)
            # Translators: a button that makes this column the class.
            title = tr("Use “{name}”", name=shortened(column.name, _BUTTON_NAME))
            choice.offers.append(Offer(notes[-1], title, instead))
    choice.notes[:0] = notes


def _on_counts(choice: Choice, free: list[Column], selection: Selection) -> None:
    if pair := grouped_in(free, by_values=False):
        offer = _offer_of_counts(pair, selection)
    elif column := next(filter(is_frequency, free), None):
        offer = Offer(
            tr(
                "Each row was taken for one point, though “{name}” may say how many (--frequency).",
                name=column.name,
            ),
            # Translators: a button that takes this column for the number of points in each row.
            tr("Count by “{name}”", name=shortened(column.name, _BUTTON_NAME)),
            replace(selection, frequency=column.name),
        )
    else:
        return
    choice.notes.insert(0, offer.note)
    choice.offers.insert(0, offer)


def _offer_of_counts(pair: dict[str, Column], selection: Selection) -> Offer:
    (_, successes), (role, total) = pair.items()
    names: dict[str, Any] = {role: column.name for role, column in pair.items()}
    if role == "trials":
        note = tr(
            "Each row looks like a group of points: if so, take “{successes}” for the successes "
            "(--successes) and “{trials}” for the trials (--trials).",
            successes=successes.name,
            trials=total.name,
        )
    else:
        note = tr(
            "Each row looks like a group of points: if so, take “{successes}” for the successes "
            "(--successes) and “{failures}” for the failures (--failures).",
            successes=successes.name,
            failures=total.name,
        )
    return Offer(note, tr("Use the counts"), replace(selection, label=None, classes=None, **names))
