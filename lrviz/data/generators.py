"""Seeded point sets. Each spans a few units, so that raw weights are of textbook size."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.points import PointSet, check_count
from lrviz.language import tr_as

Shape = Callable[[int], tuple[Floats, Ints]]
"""Noise-free points and their labels, for a count."""


def _cycled(places: list[tuple[float, float]], labels: list[int]) -> Shape:
    def shape(count: int) -> tuple[Floats, Ints]:
        turn = np.arange(count) % len(places)
        return np.array(places, float).reshape(-1, 2).T[:, turn], np.array(labels, int)[turn]

    return shape


def _two_strands(count: int) -> tuple[Floats, Ints]:
    """How far along its class's curve each point lies, from 0 to 1, and the class."""
    index = np.arange(count)
    return (index // 2 + 0.5) / max(1, (count + 1) // 2), index % 2


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.array([radius * np.cos(angle), radius * np.sin(angle)])


def _rings(count: int) -> tuple[Floats, Ints]:
    along, labels = _two_strands(count)
    return _polar(0.8 + 1.4 * labels, 2 * np.pi * along), labels


def _moons(count: int) -> tuple[Floats, Ints]:
    along, labels = _two_strands(count)
    return (1 - 2 * labels) * (_polar(1.8, np.pi * along) - [[0.9], [0.3]]), labels


def _spirals(count: int) -> tuple[Floats, Ints]:
    along, labels = _two_strands(count)
    turn = np.sqrt(along)  # evens out the spacing along the arm
    return _polar(0.15 + 2.6 * turn, np.pi * (3 * turn + labels)), labels


def _outlier(count: int) -> tuple[Floats, Ints]:
    """The far point's class is the smaller one: then a regression line gives way without end."""
    first = [(12, 7), (1.2, 1.5), (2.2, 0.4), (2.4, 1.9), (0.7, 2.6), (1.9, -0.6)]
    second = [(-0.6, 0.7), (0, -0.7), (-1.2, -0.4), (-1.9, 1), (-0.9, 1.9), (-2.3, -0.8), (-0.8, -1.7)]
    second += [(-1.8, -1.9), (0.4, -1.9), (-2.8, 0.3)]
    return _cycled([*first, *second], [0] * len(first) + [1] * len(second))(count)


def _skewed(x: Floats) -> Floats:
    return np.exp(x) - 1.5


@dataclass(frozen=True)
class Generator:
    title: str
    shape: Shape
    count: int
    noise: float = 0.0
    """The standard deviation added to each coordinate. A set without noise is fixed."""
    classes: tuple[str, ...] = ("C1", "C2")
    stretch: tuple[tuple[float, float], tuple[float, float]] = ((1, 0), (0, 1))
    """A matrix that multiplies the noise."""
    warp: Callable[[Floats], Floats] = np.asarray
    stay: float | None = None
    """For a chain of two classes: the chance that a point is of the same class as the one before."""
    columns: tuple[str, str] | None = None

    def draw(self, count: int, noise: float, seed: int | tuple[int, ...]) -> PointSet:
        check_count(count)
        x, labels = self.shape(count)
        if self.stay is not None:
            turns = np.random.default_rng(seed).spawn(1)[0].random(count) > self.stay
            labels = turns.cumsum() % 2
            x = x[:, labels]
        jitter = np.random.default_rng(seed).standard_normal((count, 2)).T
        with np.errstate(over="ignore"):  # an infinite coordinate is refused
            return PointSet.of(
                self.warp(x + noise * np.dot(self.stretch, jitter)), labels, self.classes, self.columns
            )


def _pair(x1: float, x2: float) -> Shape:
    return _cycled([(x1, x2), (-x1, -x2)], [0, 1])


_XOR = _cycled([(0, 0), (0, 1), (1, 1), (1, 0)], [0, 1, 0, 1])
_THREE = _cycled([(0, 1.4), (-1.4, -0.9), (1.4, -0.9)], [0, 1, 2])
_TOY = _cycled([(1, 1), *4 * [(1, 0)], *4 * [(0, 1)], *4 * [(0, 0)]], [0, *12 * [1]])

GENERATORS = {
    "blobs": Generator(tr_as("data set", "Two blobs"), _pair(0.9, 0.8), 80, 0.9),
    "xor": Generator(tr_as("data set", "XOR"), _XOR, 100, 0.09),
    "xor-corners": Generator(tr_as("data set", "XOR corners"), _XOR, 4),
    "rings": Generator(tr_as("data set", "Rings"), _rings, 140, 0.2),
    "moons": Generator(tr_as("data set", "Moons"), _moons, 140, 0.18),
    "spirals": Generator(tr_as("data set", "Spirals"), _spirals, 200, 0.07),
    "three-classes": Generator(tr_as("data set", "Three classes"), _THREE, 105, 0.95, ("C1", "C2", "C3")),
    # Translators: each class really is drawn from a Gaussian distribution.
    "gaussians": Generator(
        tr_as("data set", "True Gaussians"), _pair(0.45, 1.05), 120, 0.8, stretch=((1.5, 0), (-0.6, 0.9))
    ),
    "skewed": Generator(tr_as("data set", "Skewed"), _pair(0.5, 0.5), 160, 0.55, warp=_skewed),
    "stretched": Generator(
        tr_as("data set", "Stretched"), _pair(0.6, 0.8), 80, 0.8, stretch=((5, 0), (0, 1))
    ),
    # Translators: a sequence of points in which each tends to be of the same class as the one before.
    "sticky": Generator(tr_as("data set", "Sticky chain"), _pair(0.5, 0.45), 120, 1.0, stay=0.92),
    "outlier": Generator(tr_as("data set", "One far point"), _outlier, 16),
    "toy": Generator(tr_as("data set", "13-point toy"), _TOY, 13),
    "empty": Generator(tr_as("data set", "Empty plane"), _XOR, 0),
    "one-predictor": Generator(tr_as("data set", "Empty, one predictor"), _XOR, 0, columns=("x", "")),
}
