"""Protection for methods that Qt calls."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


def guarded(method: Callable[P, R]) -> Callable[P, R]:
    """Put this on event overrides.

    On Python 3.11, PySide crashes on an exception that the interpreter raised in C and that nothing has
    caught yet. Catching it once turns it into a full exception object, which PySide reports as usual.
    """

    @wraps(method)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return method(*args, **kwargs)
        except Exception:
            raise

    return call


def reported(paint: Callable[P, None]) -> Callable[P, None]:
    """Put this on an item's `paint`. If that raised, PySide would crash on the scene's next item."""

    @wraps(paint)
    def call(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            paint(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return call
