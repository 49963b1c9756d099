"""The live numbers that a slide's text and claims can name."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lrviz.analysis.entropy import conditional_entropy
from lrviz.analysis.metrics import loss_on_test
from lrviz.explain.formula import Piece
from lrviz.explain.items import exp_of, fine
from lrviz.language import local, tr
from lrviz.lessons import readings
from lrviz.lessons.readings import Reader, Value
from lrviz.limits import InputError
from lrviz.notation import noted
from lrviz.session.frame import Frame
from lrviz.wording import figure, nearest, percent

NAME = r"[a-z][a-z0-9_]*(?:@[1-4])?"
_MARKS = re.compile(r"(\{\{|\}\}|\*\*|\{ŷ\}|\{" + NAME + r"\})")
_LETTERS = "{ŷ}", "{f}", "{y}"


def _count(value: float) -> str:
    return f"{value:,.0f}"


def _fraction(value: float) -> str:
    near = Fraction(value).limit_denominator(1000)
    return str(near) if abs(near - value) < 1e-12 else figure(value)


def _fine(value: float) -> str:
    return fine(value).text


def _ratio(value: float) -> str:
    """A small one keeps its digits."""
    return figure(value, min(1, value))


def _small(value: float) -> str:
    return exp_of(math.log(value)).text if value > 0 else "0"


class Quantity(NamedTuple):
    read: Reader
    written: Callable[[float], str] = figure


QUANTITIES = {
    "step": Quantity(lambda frame, _: frame.run.now and frame.run.now.step, _count),
    "status": Quantity(lambda frame, _: str(frame.run.status)),
    "rate": Quantity(lambda frame, _: frame.run.rate, "{:g}".format),
    "points": Quantity(lambda frame, _: frame.run.count, _count),
    "correct": Quantity(readings.correct, _count),
    "accuracy": Quantity(lambda frame, f: readings.share_right(frame, f, frame.points.trained), percent),
    "loss": Quantity(lambda frame, _: frame.run.measure and frame.run.measure.loss * frame.loss_factor),
    "likelihood": Quantity(
        lambda frame, _: frame.run.measure and math.exp(-frame.run.measure.loss * frame.run.count), _small
    ),
    "w1": Quantity(readings.weight(0)),
    "w2": Quantity(lambda frame, f: readings.weight(1)(frame, f) if f.encoding.shape.features > 1 else None),
    "b": Quantity(readings.weight(-1)),
    "norm": Quantity(readings.norm),
    "z": Quantity(lambda frame, function: readings.probed(frame, function.outputs, 0)),
    "p": Quantity(readings.probability(0), _fine),
    "p2": Quantity(readings.probability(1), _fine),
    "p3": Quantity(readings.probability(2), _fine),
    "h1": Quantity(readings.hidden_unit(0)),
    "h2": Quantity(readings.hidden_unit(1)),
    "fraction": Quantity(readings.probability(0), _fraction),
    "test_points": Quantity(lambda frame, _: len(frame.points.test), _count),
    "test_accuracy": Quantity(lambda frame, f: readings.share_right(frame, f, frame.points.test), percent),
    "test_loss": Quantity(lambda frame, f: loss_on_test(f, frame.points) if len(frame.points.test) else None),
    "hidden_accuracy": Quantity(
        lambda frame, f: readings.share_right(
            frame, f, np.flatnonzero(frame.points.truth != frame.points.labels)
        ),
        percent,
    ),
    "precision": Quantity(readings.class_rate(0), percent),
    "recall": Quantity(readings.class_rate(1), percent),
    "auc": Quantity(readings.auc),
    "few_error": Quantity(readings.curve_error(10), percent),
    "many_error": Quantity(readings.curve_error(1000), percent),
    "supports": Quantity(readings.supports, _count),
    "bits": Quantity(readings.bits),
    "entropy": Quantity(lambda frame, f: conditional_entropy(f, frame.points) if frame.run.count else None),
    "gap": Quantity(readings.widest_gap),
    "alone": Quantity(readings.chain_accuracy(0), percent),
    "marginals": Quantity(readings.chain_accuracy(1), percent),
    "chance": Quantity(readings.probability(0), percent),
    "odds": Quantity(readings.odds, _ratio),
    "odds_ratio": Quantity(readings.odds_ratio, _ratio),
    "slope": Quantity(readings.slope, _fine),
    "miss": Quantity(readings.miss, _fine),
    "point_loss": Quantity(readings.point_loss),
    "nonzero": Quantity(readings.nonzero, _count),
    "found": Quantity(readings.verdicts(are=True, called=True), _count),
    "missed": Quantity(readings.verdicts(are=True, called=False), _count),
    "false_alarms": Quantity(readings.verdicts(are=False, called=True), _count),
    "false_positive_rate": Quantity(readings.class_rate(3), percent),
    "se": Quantity(readings.of_first_weight(lambda term: term.se), _ratio),
    "p_value": Quantity(readings.of_first_weight(lambda term: term.p), _ratio),
    "ratio_low": Quantity(readings.of_first_weight(lambda term: term.ratios[1]), _ratio),
    "ratio_high": Quantity(readings.of_first_weight(lambda term: term.ratios[2]), _ratio),
    "deviance": Quantity(readings.of_fit(lambda fit: fit.deviance)),
    "aic": Quantity(readings.of_fit(lambda fit: fit.aic)),
    "band_low": Quantity(readings.band(0), percent),
    "band_high": Quantity(readings.band(1), percent),
}


PROBED = "z", "p", "p2", "p3", "fraction", "h1", "h2", "chance", "odds", "slope", "band_low", "band_high"


class Named(NamedTuple):
    """A quantity of the selected set-up, or of the one with this number."""

    name: str
    setup: int | None

    @classmethod
    def parsed(cls, text: str) -> "Named":
        name, _, setup = text.partition("@")
        if name not in QUANTITIES:
            raise InputError(tr("there is no number called “{name}”", name=name) + nearest(name, QUANTITIES))
        return cls(name, int(setup) - 1 if setup else None)

    def value(self, frame: Frame) -> Value:
        if (self.setup or 0) >= len(frame.runs):
            return None
        own = frame.about(self.setup)
        return QUANTITIES[self.name].read(own, own.run.now.function) if own.run.now else None

    def text(self, frame: Frame) -> str:
        value = self.value(frame)
        if value is None:
            return "–"
        return value if isinstance(value, str) else QUANTITIES[self.name].written(value)


def names_in(text: str) -> list[Named]:
    return [
        Named.parsed(part[1:-1])
        for part in _MARKS.split(text)[1::2]
        if len(part) > 2 and part not in _LETTERS
    ]


def filled(text: str, frame: Frame | None) -> list[Piece]:
    """The text with its live numbers, or with no frame, with wide ones. What is between ** is stressed."""
    pieces = []
    stressed = False
    for at, part in enumerate(_MARKS.split(local(text))):
        if at % 2 and part == "**":
            stressed = not stressed
        elif at % 2 and part in _LETTERS:
            pieces.append(Piece(noted(part[1]), "number" if stressed else "plain"))
        elif at % 2 and len(part) > 2:
            pieces.append(Piece(Named.parsed(part[1:-1]).text(frame) if frame else "−00.000", "number"))
        else:
            pieces.append(Piece(part[:1] if at % 2 else part, "number" if stressed else "plain"))
    return pieces
