"""The standard errors and the bootstrap fits, which are worked out only while something shows them."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lrviz.analysis.inference import Inference, Obstacle, inferred, obstacle_of, resampled
from lrviz.data.points import PointSet
from lrviz.scene.scene import Dataset, Scene
from lrviz.slices import Sliced
from lrviz.training.function import Function
from lrviz.training.run import Run
from lrviz.training.state import Status

RESAMPLES = 40
_RESAMPLES_A_SECOND = 8
_MOST_EARLIER = 2


class Earlier(NamedTuple):
    """The fit on other columns of the same table."""

    terms: tuple[str, ...]
    aic: float
    rows: int
    comparable: bool
    """Whether it is on the same rows."""


class Sureness(NamedTuple):
    fits: tuple[Inference | Obstacle | None, ...] = ()
    """For each set-up; None until it is known."""
    resamples: tuple[Function | None, ...] = ()
    """Of the selected set-up, so far; None for a sample that has no best fit."""
    earlier: tuple[Earlier, ...] = ()


def inference_on(run: Run) -> Sliced[Inference | Obstacle]:
    """Of a run that has had its first pass."""
    if obstacle := obstacle_of(run.setup, run.points):
        return obstacle
    if run.design is None:
        return Obstacle("undefined")
    near = run.now.function if run.now and run.status is Status.CONVERGED else None
    return (yield from inferred(run.design, run.points, run.state().line, near))


def _same_rows(first: PointSet, second: PointSet) -> bool:
    return np.array_equal(first.ids[first.trained], second.ids[second.trained])


class Inferring:
    def __init__(self) -> None:
        self.result = Sureness()
        self._job: Sliced[None] | None = None
        self._subject: object = None
        self._problems: object = None
        self._draws: object = None
        self._due = 0.0
        self._pending = False
        self._seen: dict[tuple[str, ...], tuple[Dataset, float]] = {}

    @property
    def busy(self) -> bool:
        return self._job is not None or self._pending

    @property
    def moving(self) -> bool:
        return 0 < self._due < RESAMPLES

    def advance(self, scene: Scene, runs: Sequence[Run], seconds: float, deadline: float) -> None:
        """Work that has begun is finished first, so that a long drag still brings results."""
        show = scene.show
        resampling = show.resampled is not None
        wanted = resampling or "coefficients" in show.views or "band" in show.layers
        kinds = [(type(setup.model), setup.features.names) for setup in scene.setups]
        subject = wanted and (scene.points.terms, scene.points.classes, scene.points.present, kinds)
        if subject != self._subject:
            self._subject = subject
            self._job = self._problems = None
            self.result = Sureness()
        if self._draws != (show.resampled, scene.selected):
            self._draws = show.resampled, scene.selected
            self._job = self._problems = None
            self._due = 0
            self.result = self.result._replace(resamples=())
        self._due = min(RESAMPLES, max(1, self._due) + seconds * _RESAMPLES_A_SECOND) * resampling
        self._pending = False
        while wanted:
            self._job = self._job or self._next(scene, runs)
            if self._job is None:
                return
            for _ in self._job:
                if time.perf_counter() > deadline:
                    return
            self._job = None

    def _next(self, scene: Scene, runs: Sequence[Run]) -> Sliced[None] | None:
        problems = [(run.points.stamp, run.setup.model, run.setup.features) for run in runs]
        if problems != self._problems:
            suited = (run for run in runs if not obstacle_of(run.setup, run.points))
            self._pending = any(run.design is None and run.status is Status.WAITING for run in suited)
            return None if self._pending else self._infer(scene, [*runs], problems)
        fit = self.result.fits[scene.selected]
        if isinstance(fit, Inference) and len(self.result.resamples) < int(self._due):
            return self._resample(scene, fit, self.result.resamples)
        return None

    def _infer(self, scene: Scene, runs: Sequence[Run], problems: object) -> Sliced[None]:
        fits = []
        for run in runs:
            fits.append((yield from inference_on(run)))
        fit = fits[scene.selected]
        self._problems = problems
        # The old resamples stay until the new are ready, or a drag would make them flicker.
        old = self.result.resamples if isinstance(fit, Inference) else ()
        self.result = Sureness(tuple(fits), old, self._earlier(scene.data, fit))
        if isinstance(fit, Inference) and old:
            yield from self._resample(scene, fit, ())

    def _resample(self, scene: Scene, fit: Inference, known: Sequence[Function | None]) -> Sliced[None]:
        assert scene.show.resampled is not None
        found = [*known]
        for draw in range(len(known), max(len(known) + 1, len(self.result.resamples))):
            found.append(
                (yield from resampled(scene.points, scene.setup, fit.function, scene.show.resampled, draw))
            )
        self.result = self.result._replace(resamples=tuple(found))

    def _earlier(self, data: Dataset, fit: Inference | Obstacle) -> tuple[Earlier, ...]:
        """Fits to edited points are left out, as other columns bring the table's own points back."""
        alike = {
            terms: seen
            for terms, seen in self._seen.items()
            if data.shares_table(seen[0]) and {*data.points.classes} == {*seen[0].points.classes}
            if data.label == seen[0].label
        }
        if not (isinstance(fit, Inference) and data.as_read and fit.function.straight):
            return ()
        own = tuple(sorted(filter(None, data.points.columns or ())))
        alike.pop(own, None)
        latest = [*alike.items()][-_MOST_EARLIER:]
        self._seen = dict([*latest, (own, (data, fit.aic))])
        return tuple(
            Earlier(terms, aic, len(old.points.trained), _same_rows(old.points, data.points))
            for terms, (old, aic) in latest[::-1]
        )
