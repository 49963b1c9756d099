"""Words in the user's language.

A phrase is its English, so logic, reports and saved files never depend on the language. It also remembers
how it was made, so whatever shows it can ask `local` for the translation. `+`, `*`, `joined` and `mapped`
keep that memory; an f-string, a slice or any other method of `str` gives plain English.
"""

import gettext
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from operator import add
from typing import Any, SupportsIndex

from lrviz.paths import RESOURCES

ENGLISH = "en"
FOLDER = RESOURCES / "languages"
_UNTRANSLATED = gettext.NullTranslations()


@dataclass
class _Choice:
    code: str = ENGLISH
    catalogue: gettext.NullTranslations = field(default=_UNTRANSLATED)


chosen = _Choice()


def codes() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.mo"))]


@cache
def catalogue_of(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return _UNTRANSLATED
    with (FOLDER / f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def choose(code: str) -> None:
    chosen.code = code
    chosen.catalogue = catalogue_of(code)


class Phrase(str):
    make: Callable[..., str]
    parts: tuple[Any, ...]
    """`make` takes these, each in one language."""

    def __new__(cls, make: Callable[..., str], *parts: Any) -> "Phrase":
        phrase = super().__new__(cls, make(*(_in(part, _UNTRANSLATED) for part in parts)))
        phrase.make = make
        phrase.parts = parts
        return phrase

    def __reduce__(self) -> tuple[Any, ...]:
        return Phrase, (self.make, *self.parts)

    def __str__(self) -> str:
        """So that `str(error)` is still a phrase."""
        return self

    def __add__(self, other: str) -> str:
        return Phrase(add, self, other)

    def __radd__(self, other: str) -> str:
        return Phrase(add, other, self)

    def __mul__(self, times: SupportsIndex) -> str:
        return joined("", [self] * int(times))


class _Catalogue:
    """As a part, it stands for the catalogue of the language that is being spoken."""


def _in(part: Any, catalogue: gettext.NullTranslations) -> Any:
    if part is _Catalogue:
        return catalogue
    if isinstance(part, BaseException):
        part = str(part)
    if isinstance(part, Phrase) and catalogue is _UNTRANSLATED:
        return english(part)
    if isinstance(part, Phrase):
        return part.make(*(_in(each, catalogue) for each in part.parts))
    return {name: _in(each, catalogue) for name, each in part.items()} if isinstance(part, dict) else part


def local(text: str) -> str:
    """In the user's language. Any other text, such as the user's own, stays as it is."""
    if not isinstance(text, Phrase):
        return text
    return str(_in(text, chosen.catalogue)).replace("。 ", "。")  # sentences are joined with a space


def english(text: str) -> str:
    """As an exact `str`, which msgspec needs."""
    return str.__str__(text)


def _filled(template: str, fields: Mapping[str, Any]) -> str:
    return template.format_map(fields) if fields else template


def _message(catalogue: gettext.NullTranslations, context: str, text: str, fields: Mapping[str, Any]) -> str:
    return _filled(catalogue.pgettext(context, text) if context else text and catalogue.gettext(text), fields)


def _plural(catalogue: gettext.NullTranslations, one: str, many: str, fields: Mapping[str, Any]) -> str:
    return _filled(catalogue.ngettext(one, many, fields["count"]), fields)


def tr(text: str, /, **fields: Any) -> str:
    """A whole sentence or label, with named fields. Without fields, its braces are left alone."""
    return Phrase(_message, _Catalogue, "", text, fields)


def tr_as(context: str, text: str, /, **fields: Any) -> str:
    """For a word that has another meaning elsewhere."""
    return Phrase(_message, _Catalogue, context, text, fields)


def tr_n(one: str, many: str, count: int, /, **fields: Any) -> str:
    """The number is the field `count`."""
    return Phrase(_plural, _Catalogue, one, many, fields | {"count": int(count)})


def _join(separator: str, *parts: str) -> str:
    return separator.join(parts)


def joined(separator: str, parts: Iterable[str]) -> str:
    return Phrase(_join, separator, *parts)


def mapped(change: Callable[..., str], text: str, *arguments: Any) -> str:
    """`change(text, *arguments)`, in whichever language the text is shown."""
    return Phrase(change, text, *arguments) if isinstance(text, Phrase) else change(text, *arguments)


# What a catalogue says of its own language.
OWN_NAME = tr_as("this language's own name for itself", "English")
LOCALE = tr_as("the locale of Qt's own words", "en")
FONTS = tr_as("font families for this language, best first, parted by commas", "Inter")
FONT_PACKAGE = tr_as("the Debian package of such a font", "fonts-inter")


def in_language(code: str, text: str) -> str:
    return str(_in(text, catalogue_of(code)))
