"""Protection for methods that Qt calls."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")


def guarded(method: Callable[P, R]) -> Callable[P, R]:
    """Put this on event overrides, and on an item's `paint`. It hands an exception to the app's hook.

    PySide would leave the exception pending while Qt goes on to call other methods, and often crash there.
    """

    @wraps(method)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return method(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return cast(R, False if method.__annotations__.get("return") is bool else None)

    return call
