"""Finding a deck's pages again by their text, after it has been exported anew.

A page's mark is a hash of all its words, and then a MinHash, of which two alike pages share a large part.
"""

import hashlib
import re
from collections.abc import Sequence
from contextlib import closing
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

import numpy as np

from lrviz.files.decks import opened, pixels_of, with_pdfium
from lrviz.lessons.slides import Deck

MARK = re.compile(r"[0-9a-f]{8}-[0-9a-f]{64}")
# Ideographs count one by one. Numbers do not count, since a new page changes every page's number.
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\d\u3400-\u9fff]+")
_ALIKE = 0.5


def _words(document: Any, page: int) -> list[str]:
    with closing(document[page]) as own, closing(own.get_textpage()) as text:
        words: list[str] = _WORD.findall(text.get_text_bounded().casefold())
    if words:
        return words
    shades = pixels_of(document, page, (16, 12))[..., :3].mean(axis=2) // 16  # a scan is known by its look
    return [f"{at}:{shade}" for at, shade in enumerate(shades.flat) if shade != np.median(shades)] or [""]


@lru_cache(maxsize=4)
def marks_of(deck: Deck) -> tuple[str, ...]:
    def read() -> list[list[str]]:
        with opened(deck.path) as document:
            return [_words(document, page) for page in range(len(document))]

    pages = with_pdfium(read).result()
    return tuple(map(_mark, pages))


def _mark(words: Sequence[str]) -> str:
    digests = b"".join(hashlib.shake_128(word.encode()).digest(128) for word in set(words))
    least = np.frombuffer(digests, "<u4").reshape(-1, 32).min(axis=0)
    whole = hashlib.sha256(" ".join(words).encode()).hexdigest()[:8]
    return f"{whole}-{least.astype(np.uint8).tobytes().hex()}"


def found_again(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Each old page's new place, if it has one. Pages with the same text keep their order."""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    places = {first + at: second + at for first, second, size in blocks for at in range(size)}
    lost = [page for page in range(len(old)) if page not in places]
    free = sorted({*range(len(new))} - {*places.values()})
    if not (lost and free):
        return places
    before, after = (
        np.array([np.frombuffer(bytes.fromhex(marks[page].replace("-", "")), np.uint8) for page in pages])
        for marks, pages in ((old, lost), (new, free))
    )
    same = before[:, None] == after
    likeness = same[..., 4:].mean(axis=2) + same[..., :4].all(axis=2)
    taken = set()
    for at in np.argsort(-likeness, axis=None, kind="stable")[
        : np.count_nonzero(likeness >= _ALIKE)
    ].tolist():
        page, place = lost[at // len(free)], free[at % len(free)]
        if page not in places and place not in taken:
            places[page] = place
            taken.add(place)
    return places
