"""From the labels as written to classes in their order."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lrviz.data.numbers import readings
from lrviz.data.points import UNLABELLED, find_classes
from lrviz.language import tr
from lrviz.limits import MAX_CLASSES, InputError
from lrviz.wording import listed, quoted

UNWANTED = UNLABELLED - 1
LABEL_NAMES = ("class", "label", "species", "target", "category", "outcome", "group")
_INVISIBLE = str.maketrans(dict.fromkeys("\u200b\u200e\u200f\ufeff"))
_FORMULA_START = re.compile(r"'*[=+\-@]")
_WHOLE = re.compile(r"(-?\d+)[.,]0{1,2}")


class TooManyClasses(InputError):
    def __init__(self, sentence: str, names: Sequence[str]) -> None:
        super().__init__(sentence)
        self.names = tuple(names)
        """All that the column holds, from which some can be chosen."""


class Classes(NamedTuple):
    names: tuple[str, ...]
    class_indices: dict[str, int]
    """For each label as written: its class, UNLABELLED or UNWANTED."""
    available: tuple[str, ...]
    """Every class in the column, wanted or not."""
    notes: tuple[str, ...]


def shielded(text: str) -> str:
    """For a CSV cell: an apostrophe keeps a spreadsheet from running a formula. `tidy` takes it off."""
    return "'" + text if _FORMULA_START.match(text) and not re.fullmatch(r"-\d+(\.\d+)?", text) else text


def tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
    return text[1:] if text.startswith("'") and _FORMULA_START.match(text) else text


def _name(label: str) -> str:
    name = tidy(label)
    whole = _WHOLE.fullmatch(name.replace("−", "-"))
    return whole[1] if whole else name


def plain_label(label: str) -> str:
    """Numerical programs write the class 1 as 1.0000000e+00."""
    try:
        number = float(label)
    except ValueError:
        return label
    return str(int(number)) if "." in label and number.is_integer() and abs(number) < 1e15 else label


def key_of(label: str, match_case: bool = False) -> str:
    """Labels with the same key are one class."""
    key = unicodedata.normalize("NFKC", _name(label)).replace("−", "-").replace("’", "'")
    key = key.lstrip("'").removesuffix(".") or key
    key = key[1:] if key[:1] == "+" and key[1:].isdecimal() else key
    return key if match_case else unicodedata.normalize("NFKC", key.casefold())


def classes_of(
    counts: Mapping[str, int],
    where: str,
    wanted: Sequence[str] | None = None,
    order: Sequence[str] = (),
    *,
    match_case: bool = False,
) -> Classes:
    """A class is named by its commonest spelling. `order` settles the order if it names every class."""
    match_case = match_case or len({key_of(name) for name in order}) < len(order)
    spellings: dict[str, dict[str, int]] = {}
    for label, count in counts.items():
        if key := key_of(label, match_case):
            group = spellings.setdefault(key, {})
            group[_name(label)] = group.get(_name(label), 0) + count
    named = {key: max(group, key=group.__getitem__) for key, group in spellings.items()}
    available = (
        list(order) if order and set(named.values()) <= set(order) else in_usual_order(list(named.values()))
    )
    names = (
        available
        if wanted is None
        else [available[k] for k in find_classes(available, [*map(_name, wanted)])]
    )
    if len(names) > MAX_CLASSES:
        raise TooManyClasses(_too_many(where, len(names)), available)
    numbers = {key_of(name, match_case): k for k, name in enumerate(names)} | {"": UNLABELLED}
    class_indices = {label: numbers.get(key_of(label, match_case), UNWANTED) for label in counts}
    notes = [
        tr("{spellings} were taken as one class.", spellings=listed([*map(quoted, group)], 4))
        for key, group in spellings.items()
        if len(group) > 1 and key in numbers
    ]
    return Classes(tuple(names), class_indices, tuple(available), tuple(notes))


def _too_many(where: str, count: int) -> str:
    if count > 1000:
        # Translators: {column} is “The column “name””.
        return tr(
            "{column} has far more classes than the limit of {limit}: keep fewer (--classes).",
            column=where,
            limit=MAX_CLASSES,
        )
    # Translators: {column} is “The column “name””.
    return tr(
        "{column} has {count:,} classes, more than the limit of {limit}: keep fewer (--classes).",
        column=where,
        count=count,
        limit=MAX_CLASSES,
    )


def in_usual_order(names: list[str]) -> list[str]:
    """Ascending; but the later of two classes is C1, so that weights agree in sign with R's."""
    names.sort(key=lambda name: (name.casefold(), name))
    if all(map(readings, names)):
        names.sort(key=lambda name: next(iter(readings(name).values())))
    keeps_order = [name.casefold() for name in names] in (["1", "2"], ["c1", "c2"])
    return names[::-1] if len(names) == 2 and not keeps_order else names
