"""What is said of a student's functions. A hint never holds the solution."""

from enum import StrEnum
from typing import NamedTuple

from lrviz.homework.examples import Proof
from lrviz.language import tr, tr_as


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    MISSING = "missing"
    FAILED = "failed"


_WORDS = {
    Mark.RIGHT: tr_as("verdict on a student's function", "right"),
    Mark.WRONG: tr_as("verdict on a student's function", "wrong"),
    Mark.MISSING: tr_as("verdict on a student's function", "not written"),
    Mark.FAILED: tr_as("verdict on a student's function", "failed"),
}
# Translators: “it” is a student's function. sigmoid, predict and loss after “your” are names in Python.
HINTS = {
    "sign": tr("A sign is flipped. Check each minus, and the order in each difference."),
    "sum": tr("It gives the sum over the points, where their mean is wanted."),
    "bias": tr("The bias is left out. Where should b come in?"),
    "base": tr("The logarithm has the wrong base: the loss is in nats."),
    "broadcast": tr("A column of shape (N, 1) meets a row of shape (N,), which numpy broadcasts to (N, N)."),
    "overflow": tr(
        "At large scores it overflows, or takes the log of 0. Keep clear of both, or work from z."
    ),
    "in place": tr("It changes one of its inputs in place, which spoils the caller's array."),
    "scores": tr("It gives the scores, which are not yet probabilities."),
    "classes": tr("It gives classes, where probabilities are wanted."),
    "two features": tr("It works for two features, but X may have any number of columns."),
    "shape of sigmoid": tr("It must return one number for each entry of z."),
    "shape of predict": tr("It must return one number for each row of X."),
    "shape of loss": tr("It must return one number for all the points together."),
    "shape of gradient": tr(
        "It must return the pair (dw, db): a number for each weight, and one for the bias."
    ),
    "after sigmoid": tr("It uses your sigmoid, and is right once that is."),
    "after predict": tr("It uses your predict, and is right once that is."),
    "after loss": tr("It uses your loss, and is right once that is."),
    "other": tr("It is none of the classic slips. Work the example by hand, a line at a time."),
    "arrays": tr("z is an array, so it must work on all the entries at once."),
    "order": tr("Its arguments are in another order: they must be w, b, X and then y."),
    "no return": tr("It works something out, but returns nothing."),
    "misspelt": tr("Your file has a function with nearly this name."),
    "clipped": tr("It clips. That avoids the log of 0, but changes the value at large scores."),
    "own loss": tr("It matches finite differences of your own loss, which is not the mean cross entropy."),
    "not own loss": tr("It is the cross entropy's gradient, so it does not match your loss."),
}
_HARMLESS = {"overflow", "in place", "two features"}


class Verdict(NamedTuple):
    function: str
    mark: Mark
    hints: tuple[str, ...] = ()
    """Keys of HINTS: its slips, or remarks on a right one."""
    proof: Proof | None = None
    failure: str = ""
    line: int | None = None

    @property
    def word(self) -> str:
        return _WORDS[self.mark]

    @property
    def sentences(self) -> list[str]:
        return [*filter(None, [self.failure]), *(HINTS[hint] for hint in self.hints)]

    @property
    def misleads(self) -> bool:
        """Whether descent may go astray on it."""
        return self.mark is Mark.WRONG and _HARMLESS.isdisjoint(self.hints)
