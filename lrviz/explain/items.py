"""What a page is made of."""

import math
from collections.abc import Callable
from string import Formatter
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.explain.formula import Piece, Role
from lrviz.language import local, tr
from lrviz.training.state import RunState
from lrviz.wording import figure, significant, superscript

Line = list[Piece]


class Bar(NamedTuple):
    """A distribution over the classes, as one bar."""

    title: str
    shares: tuple[tuple[float, int], ...]


class Cell(NamedTuple):
    line: Line
    fill: float = 0.0
    """The length of a bar behind it, from −1 to 1."""
    of_class: int = UNLABELLED


class Table(NamedTuple):
    header: tuple[str, ...]
    rows: list[list[Cell]]


Item = Line | Bar | Table | None
"""None is a small gap."""


class Spot(NamedTuple):
    """Where the probe stands, and the index of the point that it stands on."""

    place: tuple[float, float]
    point: int | None = None

    @property
    def x(self) -> Floats:
        return np.array(self.place, float)[:, None]


class Subject(NamedTuple):
    """What a page, or a mark on the plane, is about."""

    runs: tuple[RunState, ...]
    selected: int
    names: list[str]
    """Of the set-ups."""
    spot: Spot | None
    threshold: float
    playing: bool
    picked: int | None
    earlier: int | None
    """The point that was picked before."""
    rows: int
    """How many rows of a comparison are filled in."""

    @property
    def run(self) -> RunState:
        return self.runs[self.selected]

    @property
    def points(self) -> PointSet:
        return self.run.points

    def label_at(self, spot: Spot | None) -> int | None:
        """The class of the point there, if it has one."""
        k = UNLABELLED if spot is None or spot.point is None else int(self.points.labels[spot.point])
        return k if k in self.points.present else None

    @property
    def teaching_point(self) -> Spot:
        """The point under the probe, or for want of one, the first labelled point."""
        if self.spot and self.label_at(self.spot) is not None:
            return self.spot
        return spot_on(self.points, int(np.isin(self.points.labels[:5000], self.points.present).argmax()))


class Page(NamedTuple):
    """Of the Maths view."""

    title: str
    write: Callable[[Subject], list[Item]]
    follows_probe: bool = True
    stays: bool = True
    """Whether it stays on show when the set-up that it was about has gone."""


class Callout(NamedTuple):
    """Points that a family marks on the plane."""

    name: str
    points: Ints
    """Their indices among the training points."""
    text: str = ""
    linked: bool = False
    """Whether a line runs from the probe to each."""


def spot_on(points: PointSet, index: int) -> Spot:
    x1, x2 = points.x[:, index].tolist()
    return Spot((x1, x2), index)


def number(value: float, size: float = 1.0, *, factor: bool = False) -> Piece:
    """A negative factor is put in brackets."""
    text = figure(float(value), size)
    return Piece(f"({text})" if factor and text.startswith("−") else text, "number")


def weight(value: float, size: float = 1.0, *, factor: bool = False) -> Piece:
    """With the digits that the formula gives it."""
    text = significant(float(value), size)
    return Piece(f"({text})" if factor and text.startswith("−") else text, "number")


def fine(value: float, *, factor: bool = False) -> Piece:
    """With four decimals, or three digits of a very small or large number: for probabilities and slopes."""
    if 5e-4 <= abs(value) < 1000 or value == 0:
        text = f"{value:z.4f}".replace("-", "−")
        return Piece(f"({text})" if factor and value < 0 else text, "number")
    return number(value, min(1e-3, abs(value)), factor=factor)


def line(*parts: str | Piece) -> Line:
    return [Piece(part) if isinstance(part, str) else part for part in parts]


def remark(text: str) -> Line:
    return [Piece(text, "quiet")]


def worded(phrase: str, role: Role = "plain", **fields: Piece | Line) -> Line:
    """A phrase that has been given no fields, with pieces in their places, such as a coloured name."""
    pieces = Line()
    for text, name, _, _ in Formatter().parse(local(phrase)):
        field = fields[name] if name else []
        pieces += [Piece(text, role)] * bool(text) + ([field] if isinstance(field, Piece) else field)
    return pieces


def prose(text: str) -> Line:
    """A sentence in full ink."""
    return [Piece(text, "word")]


def vector(numbers: list[Piece]) -> Line:
    return line("(", *[part for each in numbers for part in (each, Piece(", "))][:-1], ")")


def exp_of(power: float) -> Piece:
    """e to a power that may be far beyond floats, as for a product of a few thousand factors."""
    if -7 < power < 7:
        return fine(math.exp(power))
    if power < -1e12:
        return Piece(tr("about 0"), "number")
    exponent, rest = divmod(power / math.log(10), 1)
    digits, carry = f"{10**rest:.2e}".split("e")
    return Piece(f"{digits}×10{superscript(int(exponent) + int(carry))}", "number")
