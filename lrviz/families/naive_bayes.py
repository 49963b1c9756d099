"""Naive Bayes, whose numbers are exact fractions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod

import numpy as np

from lrviz.arrays import Floats
from lrviz.explain.formula import Piece, class_name, conditional, posterior
from lrviz.explain.items import Cell, Item, Line, Spot, Subject, Table, fine, line, remark, worded
from lrviz.explain.note import Note, Remedy
from lrviz.explain.script import Script
from lrviz.families.base import REVEAL, REVEALED
from lrviz.families.generative import GenerativeFamily
from lrviz.language import tr
from lrviz.models.naive_bayes import CELLS, NaiveBayes
from lrviz.training.function import Function
from lrviz.training.setup import Setup
from lrviz.training.state import RunState
from lrviz.wording import figure, listed

_LONGEST_FRACTION = 11  # characters


def _exact(value: float) -> Fraction:
    """The number as it was typed or counted."""
    return Fraction(repr(float(value)))


def _fraction(value: Fraction) -> Piece:
    return Piece(str(value), "number") if len(str(value)) <= _LONGEST_FRACTION else fine(float(value))


def _exact_estimates(model: NaiveBayes, function: Function) -> list[list[Fraction]]:
    """Each class's prior, P(x₁ = 1|C) and P(x₂ = 1|C)."""
    counts = function.theta.reshape(-1, 3).clip(0).tolist()
    a = _exact(model.smoothing)
    given = model.prior if len(model.prior) == len(counts) else [row[0] for row in counts]
    weights = [*map(_exact, given)]
    return [
        [weight / (sum(weights) or 1), *((_exact(n) + a) / (_exact(total) + 2 * a or 1) for n in ones)]
        for weight, (total, *ones) in zip(weights, counts, strict=True)
    ]


def _counts(function: Function, names: Sequence[str], priors: bool, chances: bool) -> list[Item]:
    """Naive Bayes' estimates; those that are not revealed yet are question marks."""
    assert isinstance(function.model, NaiveBayes)
    rows = []
    for k, values in zip(function.encoding.classes, _exact_estimates(function.model, function), strict=True):
        cells = [
            Cell([_fraction(value)], float(value), k) if shown else Cell([Piece("?", "quiet")])
            for value, shown in zip(values, (priors, chances, chances), strict=True)
        ]
        rows.append([Cell([class_name(names, k, 10)]), *cells])
    if amount := function.model.smoothing:
        key = tr(
            "The last two columns are P(x₁=1|C) and P(x₂=1|C), with {amount:g} added to each count.",
            amount=amount,
        )
    else:
        key = tr("The last two columns are P(x₁=1|C) and P(x₂=1|C).")
    return [Table(("", tr("prior"), "x₁ = 1", "x₂ = 1"), rows), None, remark(key)]


def _joined(values: list[Fraction], sign: str) -> Line:
    return line(*[part for value in values for part in (_fraction(value), sign)][:-1])


def _in_fractions(function: Function, model: NaiveBayes, names: tuple[str, ...], spot: Spot) -> list[Item]:
    bits = [value > 0.5 for value in spot.place]
    classes = function.encoding.classes
    items: list[Item] = [remark(tr("prior") + " × P(x₁ = {:d} | C) × P(x₂ = {:d} | C)".format(*bits))]
    joints = []
    for k, (prior, *chances) in zip(classes, _exact_estimates(model, function), strict=True):
        factors = [prior, *(p if bit else 1 - p for p, bit in zip(chances, bits, strict=True))]
        joints.append(prod(factors, start=Fraction(1)))
        items.append(
            line(class_name(names, k, 10), ": ", *_joined(factors, " × "), " = ", _fraction(joints[-1]))
        )
    evidence = sum(joints, Fraction(0))
    row = 0 if len(joints) == 2 else joints.index(max(joints))
    if not evidence:
        return [
            *items,
            remark(tr("No class can explain this cell: Bayes' rule gives 0/0, so the priors stand.")),
        ]
    answer = joints[row] / evidence
    name = class_name(names, classes[row])
    last = line("P(", name, " | x) = ", _fraction(joints[row]), " ÷ ", _fraction(evidence))
    return [
        *items,
        worded(tr("evidence = {formula}"), formula=line(*_joined(joints, " + "), " = ", _fraction(evidence))),
        line(
            *last,
            " = ",
            _fraction(answer),
            *(line(" = ", fine(float(answer))) * ("/" in _fraction(answer).text)),
        ),
    ]


def _model(subject: Function | Setup) -> NaiveBayes:
    assert isinstance(subject.model, NaiveBayes)
    return subject.model


class NaiveBayesFamily(GenerativeFamily):
    model = NaiveBayes()
    title = tr("Naive Bayes")
    summary = tr("Counts of binary features.")
    views = "estimates", "maths"
    reveals = (
        REVEAL,
        tr("Each prior is the class's share of the points."),
        tr("Each likelihood is counted too: the share of the class's points that have a 1."),
        REVEALED,
    )

    def traits(self, setup: Setup) -> list[str]:
        return [tr("smoothing {amount:g}", amount=_model(setup).smoothing), *super().traits(setup)]

    def formula(
        self, function: Function, names: Sequence[str], row: int = 0, most: int | None = None
    ) -> list[Piece]:
        k = function.encoding.classes[row]
        pieces = [*posterior(names, k), Piece(" ∝ ")]
        pieces.append(Piece(figure(_model(function).priors(function.theta)[row]), "number"))
        for axis in ("x₁", "x₂"):
            pieces += [Piece(" · "), *conditional(Piece(axis, "symbol"), class_name(names, k))]
        return pieces

    def explained(self, function: Function, names: Sequence[str]) -> list[str]:
        return [tr("each factor is counted from the points")]

    def working(self, subject: Subject, spot: Spot) -> list[Item]:
        function = subject.run.function
        return [None, *_in_fractions(function, _model(function), subject.points.classes, spot)]

    def estimates(self, function: Function, names: Sequence[str], parts: int) -> list[Item]:
        return _counts(function, names, parts > 0, parts > 1)

    def on_estimates(self, run: RunState) -> Iterator[Note]:
        if not np.isin(run.points.x[:, :1000], (0, 1)).all():
            yield Note(
                "not binary", tr("Naive Bayes takes binary features: here a value above 0.5 counts as 1.")
            )
        unexplained = CELLS.T[_model(run.function).unexplained(run.function.theta, CELLS)]
        if cells := [f"({a:.0f}, {b:.0f})" for a, b in unexplained if not (b and run.points.single_feature)]:
            text = tr(
                "No class can explain {cells}, so Bayes' rule gives 0/0 there and the priors stand.",
                cells=listed(cells),
            )
            yield Note("unexplained", text, Remedy(tr("Smooth the counts"), "model", {"smoothing": 1.0}))

    def density_parameters(self, script: Script) -> dict[str, Floats]:
        return {"p": _model(script.run.setup).chances(script.theta)}


FAMILY = NaiveBayesFamily()
