"""Doing work only when its inputs have changed."""

from lrviz import language, notation

_NOTHING = object()


class Watch:
    """The language and the notation are inputs of all work that writes `words`, as nearly all does."""

    def __init__(self, *, words: bool = True) -> None:
        self._words = words
        self._key: object = _NOTHING

    def changed(self, *key: object) -> bool:
        old = self._key
        self._key = (key, language.chosen.catalogue, notation.chosen.name) if self._words else key
        return old != self._key
