"""A run: one set-up learning one set of points. An edit makes a new run that takes up the old one's steps."""

from enum import StrEnum

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.points import PointSet
from lrviz.models.base import ClosedForm, Descending
from lrviz.slices import Sliced
from lrviz.training.descent import GradientDescent, Measure, measure
from lrviz.training.design import Design, prepared
from lrviz.training.function import Function
from lrviz.training.history import Entry, Progress, Stretch, index_at, record
from lrviz.training.setup import Setup
from lrviz.training.starts import starting_theta

STEP_LIMIT = 100_000
CONVERGED_GRADIENT = 1e-8
SEPARATED_LOSS = 1e-3


class Status(StrEnum):
    WAITING = "waiting"
    """For points of two classes, or for its first pass over them."""
    UNDER_WAY = "under-way"
    CONVERGED = "converged"
    SEPARABLE = "separable"
    CLOSED_FORM = "closed-form"
    STEP_LIMIT = "step-limit"
    DIVERGED = "diverged"


class Run:
    """Nothing is computed except inside `work`."""

    def __init__(self, points: PointSet, setup: Setup, previous: "Run | None" = None) -> None:
        self.points, self.setup = points, setup
        self.problem = setup.problem(points)
        learnable, progress = len(points.present) >= 2, setup.progress
        if progress and not progress.now.function.suits(setup.model, setup.features, points.present):
            progress = None
        self.entries: list[Entry] = list(progress.entries) if progress else []
        self.now = progress.now if progress else None
        self.measure: Measure | None = None
        self.status = Status.WAITING
        self.design: Design | None = None
        self.descent: GradientDescent | None = None
        self.ridged: tuple[int, ...] = ()
        """The classes whose covariance needed a ridge."""
        self.swings = 0.0
        """How many of the last twenty or so steps overshot: the gradient turned about, and the loss rose."""
        self.wanted = 0
        """Steps asked for and not yet taken."""
        self._limit: int | None = None
        self._job = self._begin(previous.design if previous and self._shares_design(previous) else None)
        self._idle = not learnable

    @property
    def progress(self) -> Progress | None:
        return self.now and Progress(tuple(self.entries), self.now)

    @property
    def scrubbed(self) -> bool:
        return self.now is not None and self.now.step < self.entries[-1].step

    @property
    def busy(self) -> bool:
        return not self._idle or (self.wanted > 0 and self.status is Status.UNDER_WAY)

    @property
    def separable(self) -> bool:
        """Whether the loss is proven to have no minimum."""
        return bool(self.descent and not self.descent.model.l2 and self.measure and self.measure.separates)

    def allow(self, steps: int) -> None:
        """End after this many further steps."""
        self._limit = (self.now.step if self.now else 0) + steps
        if self.status in (Status.UNDER_WAY, Status.STEP_LIMIT):
            self._judge()

    def seek(self, step: int) -> None:
        """Show an earlier step. Before the last edit, that is the nearest one that the history has kept."""
        if self.descent:
            self.wanted, self._job, self._idle = 0, self._seek(step), False

    def nudge(self, direction: int) -> None:
        """One step on or back."""
        if not self.now or (direction > 0 and not self.scrubbed):
            self.wanted += direction > 0
        elif direction > 0 and self.now.stretch is not self.entries[-1].stretch:
            self.seek(self.entries[index_at(self.entries, self.now.step) + 1].step)
        else:
            self.seek(self.now.step + direction)

    def work(self) -> Sliced[None]:
        """Do what is pending, then the wanted steps. It may be dropped at any yield, and called anew."""
        while self.busy:
            if self._idle:
                self._job, self._idle = self._step(), False
            # Not `yield from`, which would close the job when this generator is dropped.
            for _ in self._job:
                yield
            self._idle = True
        self.wanted = 0

    def _shares_design(self, other: "Run") -> bool:
        return (
            other.design is not None
            and self.now is not None
            and self.now.function.encoding.basis is other.design.encoding.basis
            and self.points.stamp is other.points.stamp
            and self.setup.features == other.setup.features
            and self.setup.standardizes(self.points) == other.setup.standardizes(other.points)
        )

    def _begin(self, design: Design | None) -> Sliced[None]:
        model = self.setup.model
        if design is None:
            basis = self.now.function.encoding.basis if self.now else None
            design = yield from prepared(self.points, self.setup, basis)
            if design.outgrown and isinstance(model, Descending):
                self.entries, self.now = [], None
        self.design = design
        if isinstance(model, ClosedForm):
            yield from self._solve(model, design)
            return
        assert isinstance(model, Descending)
        descent = GradientDescent(model, self.setup.descent, design)
        if self.now is None:
            theta = starting_theta(model, self.setup.descent, design)
            yield from self._arrive(descent, theta, 0, Stretch(self.problem))
        elif self.entries[-1].stretch.problem == self.problem:
            self.descent = descent
            yield from self._seek(self.now.step)
        else:
            yield from self._branch(descent, self.now)

    def _solve(self, model: ClosedForm, design: Design) -> Sliced[None]:
        sums = []
        for batch in design.batches:
            sums.append(model.statistics(batch.inputs, batch.targets))
            yield
        theta, ridged = model.fit(np.sum(sums, axis=0))
        function = Function(model, design.encoding, theta)
        self.measure = yield from measure(function, design)
        self.ridged = tuple(design.encoding.classes[k] for k in ridged)
        self.now = Entry(0, function, self.measure.loss, Stretch(self.problem))
        self.entries, self.status = [self.now], Status.CLOSED_FORM

    def _branch(self, descent: GradientDescent, entry: Entry) -> Sliced[None]:
        """Go on from the entry's function on today's problem."""
        assert self.design
        theta = entry.function.theta_for(self.design.encoding.scaler)
        yield from self._arrive(descent, theta, entry.step, Stretch(self.problem, entry.step, entry.place))

    def _arrive(self, descent: GradientDescent, theta: Floats, step: int, stretch: Stretch) -> Sliced[None]:
        """Measure θ, and make it the last entry of the history."""
        assert self.design
        measured = yield from descent.measure(theta)
        if self.now and self.scrubbed:
            self.entries = [*(entry for entry in self.entries if entry.step < self.now.step), self.now]
        self.now = Entry(step, Function(descent.model, self.design.encoding, theta), measured.loss, stretch)
        record(self.entries, self.now)
        self.descent, self.measure = descent, measured
        self._judge()

    def _step(self) -> Sliced[None]:
        assert self.descent and self.now and self.measure
        now, gradient = self.now, self.measure.gradient
        if gradient is None:
            yield from self._branch(self.descent, now)
        elif (theta := self.descent.stepped(now.function.theta, gradient)) is None:
            self.status = Status.DIVERGED
        else:
            self.wanted -= 1
            yield from self._arrive(self.descent, theta, now.step + 1, now.stretch)
            assert self.measure.gradient is not None
            overshot = self.measure.loss > 1.001 * now.loss and self.measure.gradient.dot(gradient) < 0
            self.swings = 0.95 * self.swings + bool(overshot)

    def _seek(self, step: int) -> Sliced[None]:
        assert self.descent and self.design
        last = self.entries[-1]
        entry = self.entries[index_at(self.entries, step)]
        if entry.stretch is last.stretch:
            theta, reached = entry.function.theta_for(self.design.encoding.scaler), entry.step
            measured = yield from self.descent.measure(theta)
            while reached < min(step, last.step):
                assert measured.gradient is not None
                if (following := self.descent.stepped(theta, measured.gradient)) is None:
                    break
                theta, reached = following, reached + 1
                measured = yield from self.descent.measure(theta)
            function = Function(self.descent.model, self.design.encoding, theta)
            entry = Entry(reached, function, measured.loss, entry.stretch)
        else:
            measured = yield from measure(entry.function, self.design)
        self.now, self.measure, self.swings = entry, measured, 0
        self._judge()

    def _judge(self) -> None:
        assert self.now and self.measure
        gradient = self.measure.gradient
        limit = self.now.stretch.step + STEP_LIMIT if self._limit is None else self._limit
        if gradient is None:
            self.status = Status.UNDER_WAY
        elif self.separable:
            ended = self.measure.loss < SEPARATED_LOSS or self.now.step >= limit
            self.status = Status.SEPARABLE if ended else Status.UNDER_WAY
        elif max(map(abs, gradient.tolist())) <= CONVERGED_GRADIENT:
            self.status = Status.CONVERGED
        else:
            self.status = Status.STEP_LIMIT if self.now.step >= limit else Status.UNDER_WAY
