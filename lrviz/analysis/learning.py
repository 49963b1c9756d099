"""Learning curves: the test error against the number of training points, over many seeded draws."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.generators import Generator
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.data.splits import shuffled_classes
from lrviz.language import tr
from lrviz.models.base import Descending
from lrviz.slices import Sliced
from lrviz.training.design import sample_of
from lrviz.training.function import Function
from lrviz.training.run import Run
from lrviz.training.setup import Descent, Setup

SIZES = (6, 10, 20, 40, 100, 300, 1000)
_POOL = 20_000
_TEST = 3000
_UNLABELLED = 200
_NEWTON_STEPS = 12
_EM_STEPS = 30
_DESCENT_STEPS = 1000
_STUDENTS_STEPS = 100  # each is a round trip to another process
_ROUNDS = 120
_SLOW_ROUNDS = 12
_FULL_ROUNDS_UP_TO = 20  # points: larger draws differ less, and so are made in every third round


@dataclass(frozen=True, eq=False)
class Curves:
    sizes: tuple[int, ...]
    means: Floats
    """A row a set-up and a column a size."""
    margins: Floats
    """Two standard errors of each mean."""
    done: float
    tested_on: str
    least: float | None
    """The error of the true model on the same points, where that is known."""


class Source(NamedTuple):
    """Where draws come from. Without `test`, each is tested on the points that it leaves."""

    pool: PointSet
    test: PointSet | None
    tested_on: str

    @classmethod
    def generated(cls, generator: Generator, noise: float, seed: int) -> "Source":
        pool, test = (generator.draw(count, noise, (seed, count)) for count in (_POOL, _TEST))
        # Translators: this and the next two follow “tested on”.
        return cls(pool, test, tr("fresh points"))

    @classmethod
    def among(cls, points: PointSet) -> "Source":
        def some(indices: Ints, most: int) -> PointSet:
            indices = indices[sample_of(len(indices), most)]
            return PointSet.of(points.x[:, indices], points.truth[indices], points.classes, points.columns)

        pool = some(np.flatnonzero((points.truth != UNLABELLED) & ~points.held_out), _POOL)
        if len(points.test):
            return cls(pool, some(points.test, _TEST), tr("held-out points"))
        return cls(pool, None, tr("the other points"))

    @property
    def sizes(self) -> tuple[int, ...]:
        most = len(self.pool) if self.test else 2 * len(self.pool) // 3
        least = 2 * len(self.pool.present)
        sizes = [size for size in SIZES if least <= size and 1.3 * size <= most]
        return (*sizes, most) if sizes and sizes[-1] < SIZES[-1] else tuple(sizes)

    def order(self, seed: int) -> Ints:
        """A shuffle whose every beginning is stratified, and starts with each class."""
        groups = shuffled_classes(self.pool.labels, (seed, 2))
        turns = np.concatenate([np.arange(len(group)) / len(group) for group in groups])
        return np.concatenate(groups)[np.argsort(turns, kind="stable")]


def _method(setup: Setup, seed: int) -> tuple[Setup, int]:
    """A set-up that reaches the same optimum soon, and the steps that it may take."""
    model = setup.model
    if model.has_hessian:
        descent = Descent("newton", standardize=setup.descent.standardize, start="zero")
        return Setup(model, setup.features, descent), _NEWTON_STEPS
    descents = _STUDENTS_STEPS if model.homework else _DESCENT_STEPS
    steps = descents if isinstance(model, Descending) else _EM_STEPS * model.steps
    return replace(setup, progress=None, descent=setup.descent.changed(seed=seed)), steps


class LearningCurves:
    """`work` makes the draws, round after round, so that rough curves come first."""

    def __init__(
        self, source: Callable[[], Source], setups: Sequence[Setup], truth: Function | None = None
    ) -> None:
        self.curves: Curves | None = None
        self.work = self._work(source, setups, truth)

    @property
    def busy(self) -> bool:
        return self.curves is None or self.curves.done < 1

    def _work(
        self, make: Callable[[], Source], setups: Sequence[Setup], truth: Function | None
    ) -> Iterator[None]:
        source = make()
        sizes = source.sizes if len(source.pool.present) > 1 else ()
        slow = any(_method(setup, 0)[1] > _NEWTON_STEPS for setup in setups)
        rounds = (_SLOW_ROUNDS if slow else _ROUNDS) if sizes else 1
        least = error_of(truth, *source.test.training) if truth and source.test else None
        sums = np.zeros((3, len(setups), len(sizes)))  # of 1, the error and its square
        for draw in range(rounds):
            yield
            order = source.order(draw) if sizes else np.empty(0, int)
            for column, size in enumerate(sizes):
                if slow or size <= _FULL_ROUNDS_UP_TO or draw % 3 == 0:
                    for row, setup in enumerate(setups):
                        error = yield from _error(source, order, size, *_method(setup, draw))
                        sums[:, row, column] += 1, error, error**2
            means, squares = sums[1:] / sums[0]
            if np.isnan(means).any():
                self.curves = Curves((), means, means, 1.0, source.tested_on, None)
                return
            margins = 2 * np.sqrt((squares - means**2).clip(0) / np.maximum(1, sums[0] - 1))
            self.curves = Curves(sizes, means, margins, (draw + 1) / rounds, source.tested_on, least)


def error_of(function: Function, x: Floats, labels: Ints) -> float:
    return float((function.verdicts(x) != labels).mean())


def _error(source: Source, order: Ints, size: int, setup: Setup, steps: int) -> Sliced[float]:
    pool = source.pool
    rest = order[size : size + _TEST]
    points = PointSet.of(pool.x[:, order[:size]], pool.labels[order[:size]], pool.classes, pool.columns)
    if steps and not isinstance(setup.model, Descending):
        points = points.added(pool.x[:, rest[:_UNLABELLED]], UNLABELLED)
    run = Run(points, setup)
    run.wanted = steps
    yield from run.work()
    if run.now is None:  # a typed feature is not finite at one of the points
        return math.nan
    x, labels = source.test.training if source.test else (pool.x[:, rest], pool.labels[rest])
    return error_of(run.now.function, x, labels)
