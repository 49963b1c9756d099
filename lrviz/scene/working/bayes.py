"""Bayes' rule at the probe: prior × likelihood / evidence. Naive Bayes gets exact fractions."""

from fractions import Fraction
from math import prod

import numpy as np

from lrviz.models.generative import Generative
from lrviz.models.naive_bayes import NaiveBayes
from lrviz.scene.formula import Piece, class_name
from lrviz.scene.working.items import Cell, Item, Line, Spot, Table, exp_of, fine, line, number, remark
from lrviz.training.function import Function

_LONGEST_FRACTION = 11  # characters


def bayes_rule(function: Function, names: tuple[str, ...], spot: Spot) -> list[Item]:
    model, theta, encoding = function.model, function.theta, function.encoding
    assert isinstance(model, Generative)
    if isinstance(model, NaiveBayes):
        return _in_fractions(function, model, names, spot)
    priors, posteriors = model.priors(theta), function.probabilities(spot.x)[:, 0]
    inputs = encoding.inputs(spot.x).clip(-1e100, 1e100)
    densities = model.log_densities(theta, inputs)[:, 0] - np.log(encoding.scaler.scale).sum()
    joints = densities + np.log(priors)
    evidence, row = float(np.logaddexp.reduce(joints)), 0 if len(joints) == 2 else int(posteriors.argmax())
    rows = [
        [Cell([class_name(names, k, 10)]), Cell([number(p)]), Cell([exp_of(d)]), Cell([exp_of(j)], share, k)]
        for k, p, d, j, share in zip(encoding.classes, priors, densities, joints, posteriors, strict=True)
    ]
    name = class_name(names, encoding.classes[row])
    return [
        Table(("", "prior", "P(x | C)", "product"), rows),
        line("evidence = ", "their sum = ", exp_of(evidence)),
        line(
            "P(", name, " | x) = ", exp_of(joints[row]), " / ", exp_of(evidence), " = ", fine(posteriors[row])
        ),
    ]


def _exact(value: float) -> Fraction:
    """The number as it was typed or counted."""
    return Fraction(repr(float(value)))


def fraction(value: Fraction) -> Piece:
    return Piece(str(value), "number") if len(str(value)) <= _LONGEST_FRACTION else fine(float(value))


def exact_estimates(model: NaiveBayes, function: Function) -> list[list[Fraction]]:
    """Each class's prior, P(x₁ = 1|C) and P(x₂ = 1|C)."""
    counts, a = function.theta.reshape(-1, 3).clip(0).tolist(), _exact(model.smoothing)
    given = model.prior if len(model.prior) == len(counts) else [row[0] for row in counts]
    weights = [*map(_exact, given)]
    return [
        [weight / (sum(weights) or 1), *((_exact(n) + a) / (_exact(total) + 2 * a or 1) for n in ones)]
        for weight, (total, *ones) in zip(weights, counts, strict=True)
    ]


def counts_table(function: Function, names: tuple[str, ...], priors: bool, chances: bool) -> list[Item]:
    """Naive Bayes' estimates; those that are not revealed yet are question marks."""
    assert isinstance(function.model, NaiveBayes)
    rows = []
    for k, values in zip(function.encoding.classes, exact_estimates(function.model, function), strict=True):
        cells = [
            Cell([fraction(value)], float(value), k) if shown else Cell([Piece("?", "quiet")])
            for value, shown in zip(values, (priors, chances, chances), strict=True)
        ]
        rows.append([Cell([class_name(names, k, 10)]), *cells])
    smoothed = f", with {function.model.smoothing:g} added to each count" * bool(function.model.smoothing)
    key = remark(f"The last two columns are P(x₁=1|C) and P(x₂=1|C){smoothed}.")
    return [Table(("", "prior", "x₁ = 1", "x₂ = 1"), rows), None, key]


def _joined(values: list[Fraction], sign: str) -> Line:
    return line(*[part for value in values for part in (fraction(value), sign)][:-1])


def _in_fractions(function: Function, model: NaiveBayes, names: tuple[str, ...], spot: Spot) -> list[Item]:
    bits, classes = [value > 0.5 for value in spot.place], function.encoding.classes
    items: list[Item] = [remark("prior × P(x₁ = {:d} | C) × P(x₂ = {:d} | C)".format(*bits))]
    joints = []
    for k, (prior, *chances) in zip(classes, exact_estimates(model, function), strict=True):
        factors = [prior, *(p if bit else 1 - p for p, bit in zip(chances, bits, strict=True))]
        joints.append(prod(factors, start=Fraction(1)))
        items.append(
            line(class_name(names, k, 10), ": ", *_joined(factors, " × "), " = ", fraction(joints[-1]))
        )
    evidence, row = sum(joints, Fraction(0)), 0 if len(joints) == 2 else joints.index(max(joints))
    if not evidence:
        return [*items, remark("No class can explain this cell: Bayes' rule gives 0/0, so the priors stand.")]
    posterior, name = joints[row] / evidence, class_name(names, classes[row])
    last = line("P(", name, " | x) = ", fraction(joints[row]), " ÷ ", fraction(evidence))
    return [
        *items,
        line("evidence = ", *_joined(joints, " + "), " = ", fraction(evidence)),
        line(
            *last,
            " = ",
            fraction(posterior),
            *(line(" = ", fine(float(posterior))) * ("/" in fraction(posterior).text)),
        ),
    ]
