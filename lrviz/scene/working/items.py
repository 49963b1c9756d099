"""What a page is made of."""

import math
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.points import UNLABELLED
from lrviz.scene.formula import Piece
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame
from lrviz.wording import figure, superscript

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


def spot_on(scene: Scene, index: int) -> Spot:
    x1, x2 = scene.points.x[:, index].tolist()
    return Spot((x1, x2), index)


def spot_of(scene: Scene, hover: Spot | None) -> Spot | None:
    """The picked point, else the pinned probe, else the pointer."""
    if scene.show.picked is not None:
        return spot_on(scene, scene.show.picked)
    if scene.show.probe is not None:
        return Spot(scene.show.probe)
    if hover and hover.point is not None:
        return spot_on(scene, hover.point) if hover.point < len(scene.points) else None
    return hover


def label_at(frame: Frame, spot: Spot | None) -> int | None:
    """The class of the point under the probe, if it has one."""
    k = UNLABELLED if spot is None or spot.point is None else int(frame.points.labels[spot.point])
    return k if k in frame.points.present else None


def teaching_point(frame: Frame, spot: Spot | None) -> Spot:
    """The point under the probe, or for want of one, the first labelled point."""
    if spot and label_at(frame, spot) is not None:
        return spot
    return spot_on(frame.scene, int(np.isin(frame.points.labels[:5000], frame.points.present).argmax()))


def number(value: float, size: float = 1.0, *, factor: bool = False) -> Piece:
    """A negative factor is put in brackets."""
    text = figure(float(value), size)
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
    return [Piece(word, "quiet") for word in text.replace(" ", " \0").split("\0")]


def vector(numbers: list[Piece]) -> Line:
    return line("(", *[part for each in numbers for part in (each, Piece(", "))][:-1], ")")


def exp_of(power: float) -> Piece:
    """e to a power that may be far beyond floats, as for a product of a few thousand factors."""
    if -7 < power < 7:
        return fine(math.exp(power))
    if power < -1e12:
        return Piece("about 0", "number")
    exponent, rest = divmod(power / math.log(10), 1)
    digits, carry = f"{10**rest:.2e}".split("e")
    return Piece(f"{digits}×10{superscript(int(exponent) + int(carry))}", "number")
