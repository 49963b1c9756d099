"""A note: what has happened, as a kind with fields, and the way out. What shows it puts it into words."""

from collections.abc import Mapping
from string import Formatter
from typing import Any, NamedTuple

from lrviz.wording import counted, listed


class Remedy(NamedTuple):
    label: str
    """Of its button. It may name the note's fields."""
    edit: str
    """One of `session.remedies.EDITS`."""
    arguments: Mapping[str, Any] = {}


class Note(NamedTuple):
    kind: str
    template: str
    """Beside Python's own formats, it has {n:of point}, {words:and}, {names:“and”} and {names:“or”}."""
    fields: Mapping[str, Any] = {}
    remedy: Remedy | None = None

    @property
    def text(self) -> str:
        return _Words().format(self.template, **self.fields)

    @property
    def button(self) -> str:
        return _Words().format(self.remedy.label, **self.fields) if self.remedy else ""


class _Words(Formatter):
    def format_field(self, value: Any, spec: str) -> Any:
        if spec.startswith("of "):
            return counted(value, spec.removeprefix("of "))
        if spec in ("“and”", "“or”"):
            return listed([f"“{name}”" for name in value], last=spec.strip("“”"))
        return listed(value) if spec == "and" else format(value, spec)
