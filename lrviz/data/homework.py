"""A student's file, as it was when it was read."""

from pathlib import Path
from typing import NamedTuple

SUFFIX = ".py"
FUNCTIONS = {
    "sigmoid": ("z",),
    "predict": ("w", "b", "X"),
    "loss": ("w", "b", "X", "y"),
    "gradient": ("w", "b", "X", "y"),
}
"""Those that it may define, with their arguments. Each may build on those before it."""


class Homework(NamedTuple):
    path: Path
    text: str
    saved: int = 0
    """When, in nanoseconds. Saving the same text again loads it again, with any module that it imports."""
