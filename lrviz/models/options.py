"""Options, declared once: a field's annotation gives its check, its command-line flag and its control."""

from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, ClassVar, Self, get_type_hints

import msgspec

from lrviz.language import tr, tr_as, tr_n
from lrviz.limits import MAX_LAYERS, MAX_NUMBER, MAX_UNITS, InputError
from lrviz.models.formulas import parsed
from lrviz.wording import listed


@dataclass(frozen=True)
class Option:
    title: str
    help: str
    _: KW_ONLY
    step: int = 1
    """Which of the three steps it belongs to: function set, goodness, best function."""
    advanced: bool = False
    aliases: tuple[str, ...] = ()
    """Other spellings of its name."""

    def check(self, value: Any) -> None:
        """Raise InputError unless the value is allowed."""


@dataclass(frozen=True)
class Switch(Option):
    pass


@dataclass(frozen=True)
class Choice(Option):
    labels: Mapping[str, str]

    def check(self, value: str) -> None:
        check_choice(self.title, value, self.labels)


def check_choice(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        fields = {"option": option, "value": value, "choices": listed([*choices])}
        raise InputError(tr("{option} cannot be “{value}”; the choices are {choices}.", **fields))


@dataclass(frozen=True)
class Whole(Option):
    least: int
    most: int

    def check(self, value: int) -> None:
        if not self.least <= value <= self.most:
            raise InputError(
                tr(
                    "{option} must be at least {least:,}, and the limit is {most:,}.",
                    option=self.title,
                    least=self.least,
                    most=self.most,
                )
            )


@dataclass(frozen=True)
class Count(Whole):
    """A whole number whose range is too wide to step through."""

    slider: tuple[int, int] = (10, 10_000)
    """Its ends, on a log scale."""


@dataclass(frozen=True)
class Amount(Option):
    """A positive number that is slid on a log scale between `low` and `high`, or typed."""

    low: float
    high: float
    may_be_zero: bool = False
    automatic: bool = False
    """Whether it may be None, for which lrviz finds a value."""

    def check(self, value: float | None) -> None:
        if value is not None and not (0 < value <= MAX_NUMBER or (self.may_be_zero and value == 0)):
            if self.may_be_zero:
                raise InputError(tr("{option} must be 0 or more, and the limit is 1e50.", option=self.title))
            raise InputError(tr("{option} must be more than 0, and the limit is 1e50.", option=self.title))


@dataclass(frozen=True)
class Numbers(Option):
    count: int | None = None

    def check(self, value: Any) -> None:
        if self.count is not None and len(value) != self.count:
            raise InputError(
                tr_n(
                    "{option} takes {count} number, not {given}.",
                    "{option} takes {count} numbers, not {given}.",
                    self.count,
                    option=self.title,
                    given=len(value),
                )
            )
        if not all(abs(number) <= MAX_NUMBER for number in value):
            raise InputError(tr("{option} takes finite numbers, and their limit is 1e50.", option=self.title))


@dataclass(frozen=True)
class NamedOrTyped(Numbers):
    """One of its named values, or numbers."""

    named: ClassVar[Mapping[Any, str]]
    example: ClassVar[str]

    def check(self, value: Any) -> None:
        if value not in self.named:
            super().check(value)


@dataclass(frozen=True)
class Start(NamedOrTyped):
    """Typed, it is every parameter in the user's units."""

    named: ClassVar[Mapping[Any, str]] = {
        "random": tr_as("where descent begins", "Random"),
        "zero": tr_as("where descent begins", "Zero"),
        "wrong": tr_as("where descent begins", "Confidently wrong"),
    }
    example: ClassVar[str] = "w₁  w₂  b"


@dataclass(frozen=True)
class PerClass(Numbers):
    """A number for each class, or none. They follow their classes, and go with their data."""


@dataclass(frozen=True)
class Priors(PerClass):
    def check(self, value: Any) -> None:
        if not all(1e-50 <= number <= MAX_NUMBER for number in value):
            raise InputError(tr("Each prior must be more than 0, and their limits are 1e-50 and 1e50."))


@dataclass(frozen=True)
class ClassWeights(NamedOrTyped, PerClass):
    named: ClassVar[Mapping[Any, str]] = {
        (): tr_as("class weights", "Equal"),
        "balanced": tr_as("class weights", "Balanced"),
    }
    example: ClassVar[str] = tr("such as  5  1")

    def check(self, value: Any) -> None:
        if value not in self.named and not all(1e-9 <= number <= 1e9 for number in value):
            raise InputError(tr("Each class weight must be more than 0, and their limits are 1e-9 and 1e9."))


@dataclass(frozen=True)
class Share(Option):
    """From 0 to just under 1."""

    def check(self, value: float) -> None:
        if not 0 <= value < 1:
            raise InputError(
                tr("{option} must be a share from 0 to under 1, such as 0.3.", option=self.title)
            )


@dataclass(frozen=True)
class Few(Whole):
    """A small whole number, or None for all."""

    def check(self, value: int | None) -> None:
        if value is not None:
            super().check(value)


@dataclass(frozen=True)
class Formulas(Option):
    def check(self, value: str) -> None:
        parsed(value)


@dataclass(frozen=True)
class Layers(Option):
    def check(self, value: tuple[int, ...]) -> None:
        if not 1 <= len(value) <= MAX_LAYERS or not all(1 <= units <= MAX_UNITS for units in value):
            raise InputError(
                tr(
                    "A cascade needs at least one hidden unit a layer, "
                    "and the limit is {layers} hidden layers of {units} units.",
                    layers=MAX_LAYERS,
                    units=MAX_UNITS,
                )
            )


class Options(msgspec.Struct, frozen=True):
    """A frozen set of options, checked when it is made."""

    def __post_init__(self) -> None:
        for name, option in options_of(type(self)).items():
            option.check(getattr(self, name))

    def per_class(self) -> dict[str, tuple[float, ...]]:
        """The options that have been given a number for each class."""
        names = (name for name, option in options_of(type(self)).items() if isinstance(option, PerClass))
        return {name: value for name in names if isinstance(value := getattr(self, name), tuple) and value}

    def changed(self, **values: Any) -> Self:
        return type(self)(**(msgspec.structs.asdict(self) | values))


@cache
def options_of(kind: type) -> dict[str, Option]:
    hints = get_type_hints(kind, include_extras=True)
    marks = {name: getattr(hint, "__metadata__", [None])[0] for name, hint in hints.items()}
    return {name: mark for name, mark in marks.items() if isinstance(mark, Option)}
