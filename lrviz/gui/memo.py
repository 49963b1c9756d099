"""Doing work only when its inputs have changed."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")
_NOTHING = object()


class Watch:
    def __init__(self) -> None:
        self._key: object = _NOTHING

    def changed(self, *key: object) -> bool:
        old = self._key
        self._key = key
        return old != key


class Memo(Generic[T]):
    """Remembers the last value."""

    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def get(self, key: object, make: Callable[[], T]) -> T:
        if self._last is None or self._last[0] != key:
            self._last = key, make()
        return self._last[1]
