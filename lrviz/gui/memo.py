"""Doing work only when its inputs have changed."""

_NOTHING = object()


class Watch:
    def __init__(self) -> None:
        self._key: object = _NOTHING

    def changed(self, *key: object) -> bool:
        old = self._key
        self._key = key
        return old != key
