"""The live numbers that a slide's text and claims can name."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lrviz.analysis.entropy import conditional_entropy, entropy, expectations
from lrviz.analysis.metrics import confusion, judged, leads, loss_on_test, rates, roc, verdicts_at
from lrviz.analysis.sequence import accuracies
from lrviz.arrays import Floats, Ints
from lrviz.explain.formula import Piece, term_values
from lrviz.explain.items import exp_of, fine
from lrviz.language import local
from lrviz.limits import InputError
from lrviz.notation import noted
from lrviz.scene.probe import spot_of
from lrviz.session.frame import Frame
from lrviz.training.function import Function
from lrviz.wording import figure, nearest, percent

NAME = r"[a-z][a-z0-9_]*(?:@[1-4])?"
_MARKS = re.compile(r"(\{\{|\}\}|\*\*|\{ŷ\}|\{" + NAME + r"\})")
_LETTERS = "{ŷ}", "{f}", "{y}"


Value = float | str | None
"""None where the frame has no such number."""


def _right(frame: Frame, function: Function, indices: Ints) -> float | None:
    said = verdicts_at(function, frame.points, indices, frame.threshold)
    return float((said == frame.points.truth[indices]).mean()) if len(indices) else None


def _correct(frame: Frame, function: Function) -> Value:
    if frame.threshold == 0.5:
        return frame.run.measure and frame.run.measure.correct
    return round((_right(frame, function, frame.points.trained) or 0) * frame.run.count)


def _weight(column: int) -> Callable[[Frame, Function], Value]:
    return lambda _, function: None if function.linear is None else float(function.linear[0, column])


def _norm(frame: Frame, function: Function) -> Value:
    return None if function.linear is None else math.hypot(*function.linear[0, :-1].tolist())


def _probed(frame: Frame, values: Callable[[Floats], Floats], row: int) -> float | None:
    spot = spot_of(frame.scene, None)
    found = values(spot.x) if spot else ()
    return float(found[row][0]) if row < len(found) else None


def _probability(row: int) -> Callable[[Frame, Function], Value]:
    return lambda frame, f: _probed(frame, f.probabilities, row) if f.model.gives_probabilities else None


def _hidden(unit: int) -> Callable[[Frame, Function], Value]:
    def read(frame: Frame, function: Function) -> Value:
        if len(function.layers) < 2:
            return None
        return _probed(frame, lambda x: term_values(function, x)[:, None], unit)

    return read


def _rate(which: int) -> Callable[[Frame, Function], Value]:
    def read(frame: Frame, function: Function) -> Value:
        matrix = confusion(function, frame.points, judged(frame.points), frame.threshold)
        return rates(matrix, function.encoding.classes[0])[which]

    return read


def _auc(frame: Frame, function: Function) -> Value:
    indices = judged(frame.points)
    k = function.encoding.classes[0]
    curve = roc(leads(function, frame.points, indices, k), frame.points.labels[indices] == k)
    return curve and curve.area


def _chain(which: int) -> Callable[[Frame, Function], Value]:
    return lambda frame, f: accuracies(f, frame.points)[which] if f.model.chained else None


def _curve(size: int) -> Callable[[Frame, Function], Value]:
    def read(frame: Frame, function: Function) -> Value:
        curves = frame.curves
        row = frame.scene.selected
        if not (curves and curves.sizes and row < len(curves.means)):
            return None
        return float(curves.means[row, np.abs(np.array(curves.sizes) - size).argmin()])

    return read


def _gap(frame: Frame, function: Function) -> Value:
    if not (function.model.gives_probabilities and frame.run.count):
        return None
    data, model, *_ = expectations(function, frame.points, function.encoding.classes[0])
    return float(np.abs(data - model).max())


def _supports(frame: Frame, function: Function) -> Value:
    return int(function.supported(*frame.points.training).sum()) if function.model.margin else None


def _bits(frame: Frame, function: Function) -> Value:
    shares = frame.scene.show.distribution
    return shares and float(entropy(np.array(shares))) / math.log(2)


def _count(value: float) -> str:
    return f"{value:,.0f}"


def _fraction(value: float) -> str:
    near = Fraction(value).limit_denominator(1000)
    return str(near) if abs(near - value) < 1e-12 else figure(value)


def _fine(value: float) -> str:
    return fine(value).text


def _small(value: float) -> str:
    return exp_of(math.log(value)).text if value > 0 else "0"


class Quantity(NamedTuple):
    read: Callable[[Frame, Function], Value]
    written: Callable[[float], str] = figure


QUANTITIES = {
    "step": Quantity(lambda frame, _: frame.run.now and frame.run.now.step, _count),
    "status": Quantity(lambda frame, _: str(frame.run.status)),
    "rate": Quantity(lambda frame, _: frame.run.rate, "{:g}".format),
    "points": Quantity(lambda frame, _: frame.run.count, _count),
    "correct": Quantity(_correct, _count),
    "accuracy": Quantity(lambda frame, f: _right(frame, f, frame.points.trained), percent),
    "loss": Quantity(lambda frame, _: frame.run.measure and frame.run.measure.loss * frame.loss_factor),
    "likelihood": Quantity(
        lambda frame, _: frame.run.measure and math.exp(-frame.run.measure.loss * frame.run.count), _small
    ),
    "w1": Quantity(_weight(0)),
    "w2": Quantity(lambda frame, f: _weight(1)(frame, f) if f.encoding.shape.features > 1 else None),
    "b": Quantity(_weight(-1)),
    "norm": Quantity(_norm),
    "z": Quantity(lambda frame, function: _probed(frame, function.outputs, 0)),
    "p": Quantity(_probability(0), _fine),
    "p2": Quantity(_probability(1), _fine),
    "p3": Quantity(_probability(2), _fine),
    "h1": Quantity(_hidden(0)),
    "h2": Quantity(_hidden(1)),
    "fraction": Quantity(_probability(0), _fraction),
    "test_points": Quantity(lambda frame, _: len(frame.points.test), _count),
    "test_accuracy": Quantity(lambda frame, f: _right(frame, f, frame.points.test), percent),
    "test_loss": Quantity(lambda frame, f: loss_on_test(f, frame.points) if len(frame.points.test) else None),
    "hidden_accuracy": Quantity(
        lambda frame, f: _right(frame, f, np.flatnonzero(frame.points.truth != frame.points.labels)), percent
    ),
    "precision": Quantity(_rate(0), percent),
    "recall": Quantity(_rate(1), percent),
    "auc": Quantity(_auc),
    "few_error": Quantity(_curve(10), percent),
    "many_error": Quantity(_curve(1000), percent),
    "supports": Quantity(_supports, _count),
    "bits": Quantity(_bits),
    "entropy": Quantity(lambda frame, f: conditional_entropy(f, frame.points) if frame.run.count else None),
    "gap": Quantity(_gap),
    "alone": Quantity(_chain(0), percent),
    "marginals": Quantity(_chain(1), percent),
}


PROBED = "z", "p", "p2", "p3", "fraction", "h1", "h2"


class Named(NamedTuple):
    """A quantity of the selected set-up, or of the one with this number."""

    name: str
    setup: int | None

    @classmethod
    def parsed(cls, text: str) -> "Named":
        name, _, setup = text.partition("@")
        if name not in QUANTITIES:
            raise InputError(f"there is no number called “{name}”{nearest(name, QUANTITIES)}")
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
