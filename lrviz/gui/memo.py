"""Doing work only when its inputs have changed."""

from lrviz import notation

_NOTHING = object()


class Watch:
    def __init__(self) -> None:
        self._key: object = _NOTHING

    def changed(self, *key: object) -> bool:
        old = self._key
        self._key = key
        return old != key


class WordsWatch(Watch):
    """For work that writes words, which must also be done again when they would read differently."""

    def changed(self, *key: object) -> bool:
        return super().changed(*key, notation.chosen.name)
