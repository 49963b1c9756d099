"""The function worked through at the probe, and on a data point, what that point costs and how it pulls."""

import math

import numpy as np

from lrviz.arrays import Floats
from lrviz.explain.formula import Piece, class_name, term_values, terms_of, threshold_text
from lrviz.explain.items import (
    Bar,
    Cell,
    Item,
    Line,
    Spot,
    Subject,
    Table,
    fine,
    line,
    number,
    vector,
    weight,
    worded,
)
from lrviz.language import mapped, tr
from lrviz.models.base import SingleLayer
from lrviz.models.losses import CROSS_ENTROPY, SQUARE, TIE, probabilities, residuals, targets
from lrviz.notation import noted
from lrviz.training.function import Function

_MOST_TERMS = 4
_LARGEST_POWER = 700  # of e, before it overflows


def scored(subject: Subject, spot: Spot) -> list[Item]:
    """From the weights to the score, and on to the probabilities."""
    function = subject.run.function
    names = subject.points.classes
    z = function.outputs(spot.x)
    if len(z) > 1:
        return [None, _many_classes(function, names, z, subject.label_at(spot)), None]
    if function.linear is None and not function.layers:
        return [reading(function, names, spot)]
    return [*_score(function, spot, float(z[0, 0])), *_two_classes(function, names, float(z[0, 0]))]


def verdict(subject: Subject, spot: Spot) -> list[Item]:
    """And what the compared set-ups say."""
    function = subject.run.function
    k = int(function.verdicts(spot.x, subject.threshold)[0])
    z = function.outputs(spot.x)
    if len(z) > 1 and np.count_nonzero(z >= z.max() - TIE) > 1:
        # Translators: these four stand under a probability or a table of scores, and are about it.
        because = tr("the first of a tie, so the verdict is {name}")
    elif len(function.encoding.classes) > 2:
        because = tr("the largest, so the verdict is {name}")
    elif k == function.encoding.classes[0]:
        because = tr("at least {threshold}, so the verdict is {name}")
    else:
        because = tr("under {threshold}, so the verdict is {name}")
    bar = Piece(threshold_text(function, subject.threshold), "quiet")
    name = class_name(subject.points.classes, k)
    return [worded(because, "quiet", threshold=bar, name=name), *_rivals(subject, spot)]


def own_class(names: tuple[str, ...], k: int) -> Line:
    # Translators: the name is that of a class.
    return worded(tr("This point is {name}"), name=class_name(names, k))


def _rivals(subject: Subject, spot: Spot) -> list[Item]:
    items: list[Item] = []
    for name, run in zip(subject.names, subject.runs, strict=True):
        if run is not subject.run and run.now:
            answer = reading(run.now.function, subject.points.classes, spot)
            items.append([Piece(name + ": ", "quiet"), *answer])
    return [None, *items] if items else []


def reading(function: Function, names: tuple[str, ...], spot: Spot) -> Line:
    """A function's answer in short: the first of two classes' probability, or the leading one's of more."""
    if not function.defined(spot.x)[0]:
        return line(tr("no value"))
    z = function.outputs(spot.x)[:, 0]
    row = int(z.argmax())
    if not function.model.gives_probabilities:
        return line(noted("f = "), fine(z[row]))
    name = class_name(names, function.encoding.classes[row])
    answer = line("P(", name, ") = ", fine(function.probabilities(spot.x)[row, 0]))
    # Translators: of a point without its neighbours in the chain.
    return worded(tr("alone, {probability}"), probability=answer) if function.model.chained else answer


def _score(function: Function, spot: Spot, z: float) -> list[Item]:
    terms = terms_of(function)
    values = term_values(function, spot.x)
    items: list[Item] = []
    if not function.straight:
        named = [
            [Piece(f"{name} = "), number(value), Piece("   ")]
            for name, value in zip(terms.names, values, strict=True)
        ]
        items.append([piece for each in named[:_MOST_TERMS] for piece in each])
    products: Line = []
    one_predictor = function.straight and not all(function.encoding.terms or [True])
    shown = values[: 1 if one_predictor else _MOST_TERMS]
    for w, size, value in zip(terms.rows[0], terms.sizes, shown, strict=False):
        products += line(
            weight(w, size, factor=bool(products)), " × ", number(value, 1 / size, factor=True), " + "
        )
    products += line("… + ") * (len(values) > _MOST_TERMS)
    name = "z" if function.model.gives_probabilities else noted("f")
    return [*items, line(f"{name} = ", *products, weight(terms.rows[0, -1], factor=True), " = ", number(z))]


def _power(z: float) -> Piece:
    return (
        fine(math.exp(z))
        if abs(z) < _LARGEST_POWER
        else Piece(tr("over 10³⁰⁰") if z > 0 else tr("about 0"), "number")
    )


def _two_classes(function: Function, names: tuple[str, ...], z: float) -> list[Item]:
    if not function.model.gives_probabilities:
        return []
    f = float(probabilities(np.array([[z]]))[0, 0])
    first = class_name(names, function.encoding.classes[0])
    odds = worded(tr("odds = {formula}"), formula=line("exp z = ", _power(z)))
    return [odds, line(noted("f = P("), first, " | x) = σ(z) = ", fine(f))]


def _many_classes(function: Function, names: tuple[str, ...], z: Floats, label: int | None) -> Table:
    y = probabilities(z)[:, 0]
    reach = max(float(np.abs(z).max()), 1e-9)
    rows = []
    for k, score, share in zip(function.encoding.classes, z[:, 0].tolist(), y.tolist(), strict=True):
        row = [Cell([class_name(names, k, 9)]), Cell([number(score)], score / reach, k)]
        if function.model.gives_probabilities:
            row += [
                Cell([number(math.exp(score)) if abs(score) < 9 else _power(score)], share / y.max(), k),
                Cell([Piece(f"{share:.4f}", "number")], share, k),
            ]
        rows.append(
            row if label is None else [*row, Cell([Piece(str(int(k == label)), "number")], k == label, k)]
        )
    header = ("", "z", "exp z", "y") if function.model.gives_probabilities else ("", "f")
    return Table(tuple(map(noted, header if label is None else (*header, "ŷ"))), rows)


def cost(function: Function, names: tuple[str, ...], spot: Spot, k: int) -> list[Item]:
    """What a training point of class k adds to the loss, and how it pulls."""
    model = function.model
    classes = function.encoding.classes
    z = function.outputs(spot.x)
    t = targets(np.array([k]), classes)
    two = len(z) == 1
    tally, dz = model.criterion.total(z, t)
    if model.criterion.each not in (CROSS_ENTROPY.each, SQUARE.each, residuals):
        return [own_class(names, k), line(mapped(str.lower, model.criterion.title) + " = ", fine(tally.loss))]
    whose = own_class(names, k)
    if two:
        target = line(noted("ŷ = "), Piece(f"{t[0, 0]:.0f}", "number"))
        whose = worded(tr("This point is {name}, so {formula}"), name=class_name(names, k), formula=target)
    items: list[Item] = [whose]
    if model.gives_probabilities:
        y = probabilities(z)[:, 0]
        own = noted(("f" if t[0, 0] else "1 − f") if two else "y")
        factor = line(f"{own} = ", fine(y[classes.index(k)]))
        items.append(worded(tr("factor in the likelihood: {formula}"), formula=factor))
        items += [
            Bar(tr("target"), ((1.0, k),)),
            Bar(tr("model"), tuple(zip(y.tolist(), classes, strict=True))),
        ] * two
    if model.criterion is CROSS_ENTROPY:
        rule = f"−ln({own}) = " if two and not t[0, 0] else f"−ln {own} = "
        items.append(worded(tr("cross entropy = {formula}"), formula=line(rule, fine(tally.loss))))
    else:
        rule = noted("½(ŷ − f)² = " if two else "½ Σ(ŷ − y)² = ")
        items.append(worded(tr("square error = {formula}"), formula=line(rule, fine(tally.loss))))
    if not (two and isinstance(model, SingleLayer)):
        rule = "∂L/∂z = " + (noted("y − ŷ = " if model.criterion is not SQUARE else ""))
        return [*items, line(rule, *vector([*map(number, dz[:, 0])]))]
    slope = float(dz[0, 0])
    rule = noted("−(ŷ − f) f (1 − f)" if model.criterion is SQUARE else "−(ŷ − f)")
    terms = [fine(slope * value) for value in term_values(function, spot.x)[:_MOST_TERMS]]
    terms += [Piece("…")] * (function.encoding.shape.features > _MOST_TERMS)
    return [
        *items,
        line("∂L/∂w = ", f"{rule} x = ", *vector(terms)),
        line("∂L/∂b = ", f"{rule} = ", fine(slope)),
    ]
