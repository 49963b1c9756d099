"""Put points on a plane and watch logistic regression learn. Importing this loads no Qt."""

from importlib import import_module
from typing import TYPE_CHECKING

from lrviz.limits import InputError

if TYPE_CHECKING:
    from lrviz.api import explore, fit, render
    from lrviz.results import Picture, Report

__all__ = ["InputError", "Picture", "Report", "explore", "fit", "render"]


def __getattr__(name: str) -> object:
    """The calls are loaded when first used, so that the process for a student's code starts without them."""
    if name not in __all__:
        raise AttributeError(f"module 'lrviz' has no attribute {name!r}")  # English
    return getattr(import_module("lrviz.api"), name)


def __dir__() -> list[str]:
    return __all__
