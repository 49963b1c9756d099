"""Doing work only when its inputs have changed."""

from lrviz import language, notation

_NOTHING = object()


class Watch:
    """The language and the notation are inputs of all work, since nearly all of it writes words."""

    def __init__(self) -> None:
        self._key: object = _NOTHING

    def changed(self, *key: object) -> bool:
        old = self._key
        self._key = key, language.chosen.catalogue, notation.chosen.name
        return old != self._key
