"""A note: what has happened, and the way out. Logic reads its kind, and never its words."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Remedy(NamedTuple):
    label: str
    """Of its button."""
    edit: str
    """One of `session.remedies.EDITS`."""
    arguments: Mapping[str, Any] = {}


class Note(NamedTuple):
    kind: str
    text: str
    remedy: Remedy | None = None

    @property
    def button(self) -> str:
        return self.remedy.label if self.remedy else ""
