"""A column of two words, such as yes and no, as a 0 or a 1."""

from collections.abc import Iterable, Sequence

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.labels import key_of, tidy
from lrviz.data.numbers import is_missing
from lrviz.data.points import Words
from lrviz.language import tr

_ALSO_WORDS = ("none", "nil")


def two_words(cells: Iterable[str], title: str = "") -> Words:
    """In the order of the alphabet, so that the later is 1, as in R. A repeated header is no word."""
    spellings: dict[str, str] = {}
    for cell in cells:
        if cell.strip().casefold() in _ALSO_WORDS or not is_missing(cell):
            spellings.setdefault(key_of(cell), tidy(cell))
        if len(spellings) > 2 + len(_ALSO_WORDS) + 1:
            return None
    for spare in (key_of(title), *_ALSO_WORDS):
        if len(spellings) > 2:
            spellings.pop(spare, None)
    if len(spellings) != 2:
        return None
    first, second = sorted(spellings)
    return spellings[first], spellings[second]


def coded(cells: Sequence[str], words: tuple[str, str]) -> Floats:
    """NaN for any other word."""
    codes = {key_of(word): float(code) for code, word in enumerate(words)}
    known = {cell: codes.get(key_of(cell), np.nan) for cell in set(cells)}
    return np.fromiter(map(known.__getitem__, cells), float, len(cells))


def too_many_words(name: str) -> str:
    return tr(
        "The column “{name}” holds no numbers, and more than two words: a predictor can have only two.",
        name=name,
    )
