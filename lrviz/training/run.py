"""A run: one set-up learning one set of points. An edit makes a new run that takes up the old one's steps."""

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.points import PointSet
from lrviz.homework.process import Process
from lrviz.homework.verdicts import Verdict
from lrviz.homework.worker import worker_for
from lrviz.limits import CodeError
from lrviz.models.base import ClosedForm, Descending
from lrviz.models.generative import Generative
from lrviz.models.losses import guessing_loss
from lrviz.slices import Sliced
from lrviz.training.descent import Measure, Objective, measure
from lrviz.training.design import Design, Undefined, prepared
from lrviz.training.diagnosis import Diagnosis, Finding
from lrviz.training.em import Em
from lrviz.training.function import Function
from lrviz.training.history import Entry, Period, Progress, index_at, record
from lrviz.training.optimisers import Move
from lrviz.training.own_descent import OwnObjective
from lrviz.training.setup import Setup
from lrviz.training.state import Failure, Picture, RunState, Status

STEP_LIMIT = 100_000
STALL_STEPS = 2000
"""A run that ends sooner has not had time to show that it is slow."""
ASTRAY_STEPS = 10_000
"""The limit on a student's wrong function, whose steps are slow and may never come to rest."""
SEPARATED_LOSS = 1e-3
NO_HELP = 0.97
"""A fit with this share of the loss of guessing does hardly better."""


Stepper = Objective | Em
_NOTHING = Finding()


class Run:
    """Nothing is computed except inside `work`."""

    def __init__(self, points: PointSet, setup: Setup, previous: "Run | None" = None) -> None:
        self.points = points
        self.setup = setup
        self.problem = setup.problem(points)
        progress = setup.progress if setup.keeps(setup.progress, points) else None
        self.entries: list[Entry] = list(progress.entries) if progress else []
        self.now = progress.now if progress else None
        self.measure: Measure | None = None
        self.status = Status.WAITING
        self.design: Design | None = None
        self._stepper: Stepper | None = None
        self._undefined: Undefined | None = None
        self._swings = 0.0
        self.wanted = 0
        """Steps asked for and not yet taken."""
        self._diagnosis: Diagnosis | None = None
        self._finding = _NOTHING
        self._ahead: tuple[Entry, Move] | None = None
        self._limit: int | None = None
        self._open_ended = True
        self._failure: Failure | None = None
        self._verdicts: tuple[Verdict, ...] = ()
        self._process: Process | None = None
        design = previous.design if previous and self._shares_design(previous) else None
        self._job: Sliced[None] | None = None
        if len(setup.classes(points)) >= 2:
            self._job = self._begin(design)
        elif setup.model.homework:  # which gets its verdicts even while there is nothing to learn
            self._job = self._mark()

    def state(self, picture: Picture | None = None) -> RunState:
        return RunState(
            self.points,
            self.setup,
            self.status,
            self.now,
            tuple(self.entries),
            self.measure,
            self.design,
            self._undefined,
            self.descent,
            self._upcoming,
            self._swings,
            self._finding,
            self._diagnosis.line if self._diagnosis else None,
            self._failure,
            self._verdicts,
            self._process.printed if self._process else "",
            picture,
        )

    @property
    def progress(self) -> Progress | None:
        return self.now and Progress(tuple(self.entries), self.now)

    @property
    def descent(self) -> Objective | None:
        return self._stepper if isinstance(self._stepper, Objective) else None

    @property
    def scrubbed(self) -> bool:
        return self.now is not None and self.now.step < self.entries[-1].step

    @property
    def busy(self) -> bool:
        return self._job is not None or (self.wanted > 0 and self.status is Status.UNDER_WAY)

    @property
    def _upcoming(self) -> Move | None:
        """The next step's move, once `look_ahead` has had it worked out."""
        return self._ahead[1] if self._ahead and self._ahead[0] is self.now else None

    def look_ahead(self) -> None:
        stands = self.measure and self.measure.gradient is not None
        if stands and not self.busy and self.status is Status.UNDER_WAY and self._upcoming is None:
            self._job = self._look_ahead()

    def abandon(self) -> None:
        """A job refers back to its run, which would keep a large design until the garbage collector came."""
        self._job = None

    def allow(self, steps: int | None) -> None:
        """End after this many further steps. None is the limit."""
        self._open_ended = steps is None
        steps = STEP_LIMIT if steps is None else steps
        self._limit = (self.now.step if self.now else 0) + steps
        if self.status in (Status.UNDER_WAY, Status.STEP_LIMIT):
            self._judge()
            if not steps and self._job is None:
                self._job = self._conclude()

    def seek(self, step: int) -> None:
        """Show an earlier step. Before the last edit, that is the nearest one that the history has kept."""
        if self._stepper:
            self.wanted = 0
            self._job = self._seek(step)

    def step_beside(self, direction: int) -> int:
        """The next or the previous step that `seek` can reach."""
        assert self.now
        if direction > 0 and self.scrubbed and self.now.period is not self.entries[-1].period:
            return self.entries[index_at(self.entries, self.now.step) + 1].step
        return self.now.step + direction

    def work(self) -> Sliced[None]:
        """Do what is pending, then the wanted steps. It may be dropped at any yield, and called anew."""
        while self.busy:
            self._job = self._job or self._step()
            # Not `yield from`, which would close the job when this generator is dropped.
            try:
                for _ in self._job:
                    yield
            except CodeError as error:
                self._failure = Failure(str(error), error.line)
                self.status = Status.FAILED
            self._job = None
        self.wanted = 0

    def _shares_design(self, other: "Run") -> bool:
        width = len(self.setup.features.names)
        counts = self.points.training_counts
        return (
            other.design is not None
            and self.setup.model.chained == other.setup.model.chained
            and np.array_equal(self.setup.model.used(width), other.setup.model.used(width))
            and self.setup.model.class_weights(counts) == other.setup.model.class_weights(counts)
            and self.now is not None
            and self.setup.uses_unlabelled(self.points) == other.setup.uses_unlabelled(other.points)
            and self.now.function.encoding.basis is other.design.encoding.basis
            and self.points.stamp is other.points.stamp
            and self.setup.features == other.setup.features
            and self.setup.standardizes(self.points) == other.setup.standardizes(other.points)
        )

    def _mark(self) -> Sliced[None]:
        if homework := self.setup.model.homework:
            worker = worker_for(homework)
            self._process = worker.process
            self._verdicts = yield from worker.verdicts()
        for verdict in self._verdicts:
            if verdict.failure:
                raise CodeError(verdict.failure, verdict.line)

    def _begin(self, design: Design | None) -> Sliced[None]:
        model = self.setup.model
        yield from self._mark()
        if design is None:
            basis = self.now.function.encoding.basis if self.now else None
            made = yield from prepared(self.points, self.setup, basis)
            if isinstance(made, Undefined):
                self.entries = []
                self.now = None
                self.status = Status.UNDEFINED
                self._undefined = made
                return
            design = made
            if design.outgrown and model.steps:
                self.entries = []
                self.now = None
        self.design = design
        self._diagnosis = Diagnosis(design)
        stepper: Stepper
        if isinstance(model, Descending):
            stepper = (OwnObjective if model.homework else Objective)(model, self.setup, design)
        elif isinstance(model, Generative) and model.em:
            stepper = Em(model, design, self.setup.descent.seed)
        else:
            assert isinstance(model, ClosedForm)
            yield from self._solve(model, design)
            return
        if self.now is None:
            yield from self._arrive(stepper, stepper.start(), 0, Period(self.problem))
        elif self.entries[-1].period.problem == self.problem:
            self._stepper = stepper
            yield from self._seek(self.now.step)
        else:
            yield from self._branch(stepper, self.now)

    def _solve(self, model: ClosedForm, design: Design) -> Sliced[None]:
        sums = []
        for batch in design.batches:
            assert batch.members is not None
            sums.append(model.statistics(batch.inputs, batch.members))
            yield
        theta, ridged = model.fit(np.sum(sums, axis=0))
        function = Function((yield from model.learned(self.points)), design.encoding, theta)
        # It can be drawn while it is measured.
        self.now = Entry(0, function, self.now.loss if self.now else 0.0, Period(self.problem))
        self.entries = [self.now]
        measured = (yield from measure(function, design))._replace(ridged=ridged)
        if function.linear is not None:
            yield from self._find_line(measured)
        self.measure = measured
        self.now = self.now._replace(loss=measured.loss)
        self.entries = [self.now]
        self.status = Status.CLOSED_FORM

    def _branch(self, stepper: Stepper, entry: Entry) -> Sliced[None]:
        """Go on from the entry's function on today's problem."""
        theta = entry.function.theta_for(stepper.design.encoding.scaler)
        if isinstance(stepper, Objective):
            theta = stepper.model.masked(theta, stepper.design.encoding.shape)
        yield from self._arrive(stepper, theta, entry.step, Period(self.problem, entry.step, entry.time))

    def _arrive(
        self, stepper: Stepper, theta: Floats, step: int, period: Period, move: Move | None = None
    ) -> Sliced[None]:
        """Measure θ, and make it the last entry of the history."""
        measured = (move and move.measure) or (yield from stepper.measure(theta))
        function = Function(stepper.model, stepper.design.encoding, theta)
        entry = Entry(step, function, measured.loss, period, move.memory if move else (), measured.likelihood)
        finding = yield from self._examine(stepper, entry, measured)
        if self.now and self.scrubbed:
            self.entries = [*(entry for entry in self.entries if entry.step < self.now.step), self.now]
        record(self.entries, entry)
        self.now = entry
        self._stepper = stepper
        self.measure = measured
        self._finding = finding
        self._judge()

    def _look_ahead(self) -> Sliced[None]:
        assert self._stepper and self.now and self.measure
        self._ahead = self.now, (yield from self._stepper.move(self.now, self.measure))

    def _step(self) -> Sliced[None]:
        assert self._stepper and self.now and self.measure
        stepper = self._stepper
        now = self.now
        gradient = self.measure.gradient
        if gradient is None:
            yield from self._branch(stepper, now)
            return
        self.wanted -= 1
        move = yield from stepper.move(now, self.measure)
        theta = stepper.stepped(now.function.theta, move.direction)
        if theta is None:
            self.status = Status.DIVERGED
            return
        yield from self._arrive(stepper, theta, now.step + 1, now.period, move)
        assert self.measure.gradient is not None
        overshot = self.measure.loss > 1.001 * now.loss and self.measure.gradient.dot(gradient) < 0
        self._swings = 0.95 * self._swings + bool(overshot)

    def _seek(self, step: int) -> Sliced[None]:
        assert self._stepper
        stepper = self._stepper
        last = self.entries[-1]
        encoding = self._stepper.design.encoding
        entry = self.entries[index_at(self.entries, step)]
        if entry.period is last.period:
            theta = entry.function.theta_for(encoding.scaler)
            reached = entry.step
            memory = entry.memory
            while True:
                measured = yield from stepper.measure(theta)
                function = Function(stepper.model, encoding, theta)
                entry = Entry(reached, function, measured.loss, last.period, memory, measured.likelihood)
                if reached >= min(step, last.step):
                    break
                direction, memory, _ = yield from stepper.move(entry, measured)
                if (following := stepper.stepped(theta, direction)) is None:
                    break
                theta = following
                reached += 1
        else:
            measured = yield from measure(entry.function, stepper.design)
        finding = yield from self._examine(stepper, entry, measured)
        self.now = entry
        self.measure = measured
        self._swings = 0
        self._finding = finding
        self._judge()

    def _conclude(self) -> Sliced[None]:
        assert self._stepper and self.now and self.measure
        self._finding = yield from self._examine(self._stepper, self.now, self.measure)

    def _last_step(self, entry: Entry) -> int:
        if self._verdicts and self._open_ended and any(verdict.misleads for verdict in self._verdicts):
            return entry.period.step + ASTRAY_STEPS
        return entry.period.step + STEP_LIMIT if self._limit is None else self._limit

    def _examine(self, stepper: Stepper, entry: Entry, measured: Measure) -> Sliced[Finding]:
        old = entry.age >= STALL_STEPS
        level = stepper.is_level(measured)
        if not (old or level) or measured.gradient is None or not isinstance(stepper, Objective):
            return _NOTHING
        if stepper.model.one_at_a_time:  # which seeks no minimum
            return _NOTHING
        assert self._diagnosis
        finding = _NOTHING
        if (level or entry.step >= self._last_step(entry)) and not stepper.separable(measured):
            finding = yield from self._diagnosis.examine(stepper, entry, measured, STEP_LIMIT)
        if level or stepper.model.decays:  # a run whose rate decays is never level, but it settles
            yield from self._find_line(measured)
        return finding

    def _find_line(self, measured: Measure) -> Sliced[None]:
        """If this fit is no better than guessing, find out whether any line is."""
        assert self._diagnosis and self.design
        if measured.loss >= NO_HELP * guessing_loss(self.design.masses, self.setup.model.criterion):
            yield from self._diagnosis.find_line()

    def _judge(self) -> None:
        assert self.now and self.measure and self._stepper
        at_limit = self.now.step >= self._last_step(self.now)
        finding = self._finding
        self._failure = None
        if self.measure.gradient is None:
            self.status = Status.UNDER_WAY
        elif self.measure.obstacle:
            self.status = Status.STUCK
        elif self.descent and self.descent.separable(self.measure):
            ended = self.measure.loss < SEPARATED_LOSS or at_limit
            self.status = Status.SEPARABLE if ended else Status.UNDER_WAY
        elif finding.goes_on or not self._stepper.is_level(self.measure):
            self.status = Status.STEP_LIMIT if at_limit else Status.UNDER_WAY
        elif finding.gap:
            self.status = Status.STUCK
        else:
            self.status = Status.CONVERGED if finding.finite else Status.STEP_LIMIT
