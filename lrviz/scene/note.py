"""A sentence under the plane, with its way out."""

from collections.abc import Callable
from dataclasses import dataclass

from lrviz.scene.scene import Scene

Edit = Callable[[Scene], Scene]


@dataclass(frozen=True)
class Note:
    text: str
    remedy: str = ""
    """The label of the button that applies `edit`."""
    edit: Edit | None = None
