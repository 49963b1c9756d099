"""A lesson's text, cut into its slides, so that an edit of one leaves the rest as they were written."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from lrviz.language import english
from lrviz.limits import MAX_DECK_PAGES

_COMMENTS = r"(?:[ \t]*#.*\n)*"
_HEADER = re.compile(rf"""(?m)^{_COMMENTS}([ \t]*\[\[[ \t]*["']?slide["']?[ \t]*\]\])""")
"""With the comments that stand right above it."""


def _is_whole(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _item(value: Any) -> Any:
    """LaTeX and JSON read best with nothing escaped."""
    import tomlkit

    if isinstance(value, str):
        literal = value.isprintable() and "'" not in value and any(sign in value for sign in '\\"')
        return tomlkit.string(english(value), literal=literal, multiline="\n" in value and "\r" not in value)
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(any(isinstance(each, Mapping) for each in value))
    return value


def _put(table: Any, values: Mapping[str, Any]) -> None:
    """None removes a key. A dictionary changes the table under its key."""
    import tomlkit

    for key, value in values.items():
        spelled = next((own for own in table if own.replace("-", "_") == key), key)
        if value is None:
            table.pop(spelled, None)
        elif isinstance(value, Mapping):
            _put(table.setdefault(spelled, tomlkit.table()), value)
        else:
            table[spelled] = _item(value)


class Entry(NamedTuple):
    """One slide."""

    text: str = "[[slide]]\n"
    in_range: int | None = None
    """Its page, from 1, if the text is that of a range of pages."""

    @property
    def keys(self) -> dict[str, Any]:
        table = {key.replace("-", "_"): value for key, value in tomllib.loads(self.text)["slide"][0].items()}
        return table | ({"deck_page": self.in_range} if self.in_range else {})

    def changed(self, **values: Any) -> "Entry":
        import tomlkit

        document: Any = tomlkit.parse(self.text.rstrip() + "\n")
        _put(document["slide"][0], ({"deck_page": self.in_range} if self.in_range else {}) | values)
        return Entry(tomlkit.dumps(document).rstrip() + "\n\n")

    def on_page(self, page: int) -> "Entry":
        if self.in_range:
            return self._replace(in_range=page)
        return self if self.keys["deck_page"] == page else self.changed(deck_page=page)


def page_entry(page: int) -> Entry:
    return Entry("[[slide]]\ndeck_page = [1, 1]\n\n", page)


def pages_in(value: object) -> range | None:
    """Of a `deck_page` that is a range."""
    match value:
        case [int(first), int(last)] if 1 <= first <= last <= MAX_DECK_PAGES:
            return range(first, last + 1)
    return None


@dataclass(frozen=True)
class Draft:
    head: str
    entries: tuple[Entry, ...]

    @classmethod
    def of(cls, text: str) -> "Draft":
        """The text is TOML. A header counts only where what precedes it is whole, and so not in a string."""
        parts = []
        start = 0
        for header in _HEADER.finditer(text):
            for cut in dict.fromkeys([header.start(), header.start(1)]):  # a string may end in a # line
                if _is_whole(text[start:cut]):
                    parts.append(text[start:cut])
                    start = cut
                    break
        head, *parts = [*parts, text[start:]]
        draft = cls(head, ())
        entries = [Entry(part) for part in parts]
        if inline := draft.keys.get("slide"):
            draft = draft.changed(slide=None)
            entries = [Entry().changed(**table) for table in inline]
        ranges = ((entry, pages_in(entry.keys.get("deck_page")) or [None]) for entry in entries)
        return replace(
            draft, entries=tuple(Entry(each.text, page) for each, pages in ranges for page in pages)
        )

    @property
    def keys(self) -> dict[str, Any]:
        return tomllib.loads(self.head)

    def changed(self, **values: Any) -> "Draft":
        import tomlkit

        document = tomlkit.parse(self.head.rstrip() + "\n" * bool(self.head.strip()))
        _put(document, values)
        return replace(self, head=tomlkit.dumps(document).rstrip() + "\n\n")

    def spliced(self, start: int, stop: int, *entries: Entry) -> "Draft":
        return replace(self, entries=(*self.entries[:start], *entries, *self.entries[stop:]))

    def with_keys(self, index: int, **values: Any) -> "Draft":
        return self.spliced(index, index + 1, self.entries[index].changed(**values))

    @property
    def text(self) -> str:
        """Pages of one range that still follow each other stay a range."""
        runs: list[list[Entry]] = []
        for entry in self.entries:
            follows = entry.in_range and runs and runs[-1][-1] == Entry(entry.text, entry.in_range - 1)
            runs[-1].append(entry) if follows else runs.append([entry])
        parts = [self.head]
        seen = set()
        for run in runs:
            first, last = run[0], run[-1]
            text = first.text
            if first.in_range and Entry(text).keys["deck_page"] != [first.in_range, last.in_range]:
                text = first.changed(deck_page=[first.in_range, last.in_range]).text
            again = first.in_range and first.text in seen
            parts.append(re.sub(rf"\A{_COMMENTS}", "", text) if again else text)
            seen.add(first.text)
        *earlier, final = parts
        return "".join(part + "\n\n" * (part[-1:] not in ("", "\n")) for part in earlier) + final
