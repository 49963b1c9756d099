"""Marking a student's functions, by trying them on examples. It waits on the child, so it needs a thread."""

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.homework import FUNCTIONS
from lrviz.homework.child import Raised, Returned
from lrviz.homework.examples import (
    LARGE,
    ORDINARY,
    WIDE,
    Example,
    Examples,
    Proof,
    agree,
    numbers_in,
    proof,
    right_answer,
)
from lrviz.homework.process import Process, error_of
from lrviz.homework.reading import with_hints_from_text
from lrviz.homework.slips import slips_in
from lrviz.homework.verdicts import Mark, Verdict
from lrviz.limits import CodeError

_CLIPPED = 0.011  # how far a clipped probability may be from 0 or 1
_CLIPPED_LOSS = 4.0  # the least that a point which is surely wrong then costs
_EPSILON = 1e-3  # what a small number inside the logarithm may do to an ordinary loss
_NUDGE = 1e-4


def marked(process: Process) -> tuple[Verdict, ...]:
    """Raises CodeError if the file cannot be loaded. Ours stands in for one that is missing or fails."""
    process.start()
    printed = process.printed
    verdicts: dict[str, Verdict] = {}
    for name in FUNCTIONS:
        process.printed = printed
        ours = frozenset(
            key for key, verdict in verdicts.items() if verdict.mark in (Mark.MISSING, Mark.FAILED)
        )
        try:
            verdicts[name] = _verdict(_Trial(process, name, ours), verdicts)
        except CodeError as error:
            verdicts[name] = Verdict(name, Mark.FAILED, failure=str(error), line=error.line)
        if verdicts[name].mark is Mark.FAILED:  # what the trials print is only of use then
            printed = process.printed
    process.printed = printed
    return tuple(with_hints_from_text(verdict, process.homework.text) for verdict in verdicts.values())


class _Trial:
    """One of their functions, with some of ours beside it."""

    def __init__(self, process: Process, name: str, ours: frozenset[str]) -> None:
        self.process = process
        self.name = name
        self.ours = ours
        self._answers: dict[str, Returned | Raised] = {}

    def answer(self, example: Example) -> Returned | Raised:
        key = repr([np.asarray(value).tolist() for value in example.values()])
        if key not in self._answers:
            [self._answers[key]] = self.process.call((self.name,), example, self.ours)
        return self._answers[key]

    def returned(self, example: Example) -> Returned:
        answer = self.answer(example)
        return answer if isinstance(answer, Returned) else Returned(None)

    def numbers(self, example: Example) -> Floats | None:
        return numbers_in(self.name, example, self.returned(example))

    def is_exact(self, example: Example) -> bool:
        return agree(self.numbers(example), right_answer(self.name, example))

    def is_right(self, example: Example) -> bool:
        """As it may be with clipping."""
        theirs = self.numbers(example)
        right = right_answer(self.name, example)
        if theirs is None or self.returned(example).changed:
            return False
        if np.abs(example["z"]).max() < 10:
            return agree(theirs, right) or (
                self.name == "loss" and agree(theirs, right, _EPSILON) and self.clips
            )
        if self.name == "loss" and right[0] > _CLIPPED_LOSS:
            return bool(_CLIPPED_LOSS < theirs[0] < right[0] * (1 + _EPSILON))
        return agree(theirs, right, _CLIPPED)

    @property
    def clips(self) -> bool:
        """Whether a surely wrong point costs less than it should, or a probability never reaches 0."""
        example = LARGE.decisive[-1]
        theirs = self.numbers(example)
        if theirs is None or not np.isfinite(theirs).all():
            return False
        return bool(theirs.min() > 0) if self.name in ("sigmoid", "predict") else not self.is_exact(example)

    def passes(self, *groups: Examples) -> bool:
        return all(self.is_right(example) for group in groups for example in group.decisive)

    def proof(self, group: Examples) -> Proof:
        """On the smallest example that shows the fault."""
        raising_shows = group is not ORDINARY
        shown = (e for e in group.smallest if raising_shows or isinstance(self.answer(e), Returned))
        by_size = sorted(group.decisive, key=lambda example: len(example["X"]))
        example = next(each for each in (*shown, *by_size) if not self.is_right(each))
        answer = self.answer(example)
        return proof(self.name, example, answer.kind if isinstance(answer, Raised) else answer)


def _verdict(trial: _Trial, earlier: dict[str, Verdict]) -> Verdict:
    name = trial.name
    first = trial.answer(ORDINARY.decisive[0])
    if isinstance(first, Returned) and first.value is None:
        return Verdict(name, Mark.MISSING)
    for example in ORDINARY.decisive:
        if isinstance(raised := trial.answer(example), Raised):
            return _failed(trial, example, raised)
    group = next((group for group in (ORDINARY, WIDE, LARGE) if not trial.passes(group)), None)
    other_loss = name == "gradient" and earlier["loss"].misleads
    if group is None:
        remarks = ("clipped",) * trial.clips + ("not own loss",) * other_loss  # English
        return Verdict(name, Mark.RIGHT, remarks)
    if any(trial.returned(example).changed for example in group.decisive):
        return Verdict(name, Mark.WRONG, ("in place",), trial.proof(group))
    if other_loss and group is ORDINARY and _follows_own_loss(trial):
        return Verdict(name, Mark.RIGHT, ("own loss",))
    if group is ORDINARY:
        slips = slips_in(name, group.decisive, trial.returned) or ("other",)
    else:
        slips = ("two features" if group is WIDE else "overflow",)
    culprit = _culprit(trial, group, earlier)
    hints = (f"after {culprit}", *slips * (group is not ORDINARY)) if culprit else slips
    return Verdict(name, Mark.WRONG, hints, trial.proof(group))


def _failed(trial: _Trial, example: Example, raised: Raised) -> Verdict:
    count = len(example["X"])
    hints = ("broadcast",) * (count > 2 and f"({count},{count})" in raised.message.replace(" ", ""))
    if trial.name == "sigmoid" and trial.is_exact(example | {"z": 2.0, "X": np.ones((1, 1))}):
        hints = ("arrays",)
    failure = error_of(trial.process.homework, trial.name, raised)
    return Verdict(
        trial.name, Mark.FAILED, hints, proof(trial.name, example, raised.kind), str(failure), raised.line
    )


def _culprit(trial: _Trial, group: Examples, earlier: dict[str, Verdict]) -> str | None:
    """The wrong function of theirs without which this one is right."""
    ours = trial.ours
    for name, verdict in earlier.items():
        if verdict.mark is Mark.WRONG:
            ours |= {name}
            if _Trial(trial.process, trial.name, ours).passes(group):
                return name
    return None


def _follows_own_loss(gradient: _Trial) -> bool:
    loss = _Trial(gradient.process, "loss", gradient.ours)
    for example in ORDINARY.decisive[:3]:
        theta = np.append(example["w"], example["b"])
        nudges = _NUDGE * np.eye(len(theta))
        values = [
            loss.numbers(example | {"w": moved[:-1], "b": float(moved[-1])})
            for moved in (*(theta + nudges), *(theta - nudges))
        ]
        if any(value is None for value in values):
            return False
        above, below = np.reshape(np.array(values), (2, -1))
        slopes = (above - below) / (2 * _NUDGE)
        if not (slopes.any() and agree(gradient.numbers(example), slopes, _EPSILON)):
            return False
    return True
