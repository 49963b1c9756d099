"""The function worked through at the probe, and on a data point, what that point costs and how it pulls."""

import math

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import SingleLayer
from lrviz.models.generative import Generative
from lrviz.models.losses import LOSSES, probabilities, targets
from lrviz.models.svm import ON_THE_MARGIN, Svm
from lrviz.scene.formula import Piece, class_name, term_values, terms_of, threshold_text
from lrviz.scene.working.bayes import bayes_rule
from lrviz.scene.working.chain import in_context
from lrviz.scene.working.items import (
    Bar,
    Cell,
    Item,
    Line,
    Spot,
    Table,
    fine,
    label_at,
    line,
    number,
    remark,
    vector,
)
from lrviz.session.frame import Frame
from lrviz.training.function import Function

_MOST_TERMS = 4
_LARGEST_POWER = 700  # of e, before it overflows


def page(frame: Frame, spot: Spot | None) -> list[Item]:
    assert frame.run.now
    if spot is None:
        return [remark("Point at the plane, or type a place above.")]
    function, names, k = frame.run.now.function, frame.points.classes, label_at(frame, spot)
    if not function.defined(spot.x)[0]:
        return [remark("A feature is not finite here, so the function has no value.")]
    scale, z = function.encoding.basis.scale, function.outputs(spot.x)
    items: list[Item] = [
        line("x = ", *vector([number(v, s) for v, s in zip(spot.place, scale, strict=True)]))
    ]
    if function.model.chained:
        return [*items, *in_context(frame, function, spot)]
    if isinstance(function.model, Generative):
        items += [None, *bayes_rule(function, names, spot)]
    elif len(z) == 1:
        items += [*_score(function, spot, float(z[0, 0])), *_two_classes(function, names, float(z[0, 0]))]
    else:
        items += [None, _many_classes(function, names, z, k), None]
    verdict, bar = (
        int(function.verdicts(spot.x, frame.threshold)[0]),
        threshold_text(function, frame.threshold),
    )
    first = verdict == function.encoding.classes[0]
    because = "the largest" if len(z) > 1 else f"{'at least' if first else 'under'} {bar}"
    items += [
        line(Piece(f"{because}, so the verdict is ", "quiet"), class_name(names, verdict)),
        *_rivals(frame, spot),
    ]
    if k is None or spot.point is None:
        return items
    held_out = bool(frame.points.held_out[spot.point])
    if held_out or isinstance(function.model, Generative):
        return [*items, None, line("This point is ", class_name(names, k), ", held out" * held_out)]
    return [*items, None, *_on_a_point(function, names, spot, z, k)]


def _rivals(frame: Frame, spot: Spot) -> list[Item]:
    items: list[Item] = []
    for name, run in zip(frame.names, frame.runs, strict=True):
        if run is not frame.run and run.now:
            answer = reading(run.now.function, frame.points.classes, spot)
            items.append([Piece(f"{name}: ", "quiet"), *answer])
    return [None, *items] if items else []


def reading(function: Function, names: tuple[str, ...], spot: Spot) -> Line:
    """A function's answer in short: the first of two classes' probability, or the leading one's of more."""
    if not function.defined(spot.x)[0]:
        return line("no value")
    z = function.outputs(spot.x)[:, 0]
    row = int(z.argmax())
    if not function.model.gives_probabilities:
        return line("f = ", fine(z[row]))
    name = class_name(names, function.encoding.classes[row])
    return line(
        "alone, " * function.model.chained + "P(", name, ") = ", fine(function.probabilities(spot.x)[row, 0])
    )


def _score(function: Function, spot: Spot, z: float) -> list[Item]:
    terms, values = terms_of(function), term_values(function, spot.x)
    items: list[Item] = []
    if not function.straight:
        named = [
            [Piece(f"{name} = "), number(value), Piece("   ")]
            for name, value in zip(terms.names, values, strict=True)
        ]
        items.append([piece for each in named[:_MOST_TERMS] for piece in each])
    products: Line = []
    for weight, size, value in [*zip(terms.rows[0], terms.sizes, values, strict=False)][:_MOST_TERMS]:
        products += line(
            number(weight, size, factor=bool(products)), " × ", number(value, 1 / size, factor=True), " + "
        )
    products += line("… + ") * (len(values) > _MOST_TERMS)
    name = "z" if function.model.gives_probabilities else "f"
    return [*items, line(f"{name} = ", *products, number(terms.rows[0, -1], factor=True), " = ", number(z))]


def _power(z: float) -> Piece:
    return (
        fine(math.exp(z))
        if abs(z) < _LARGEST_POWER
        else Piece("over 10³⁰⁰" if z > 0 else "about 0", "number")
    )


def _two_classes(function: Function, names: tuple[str, ...], z: float) -> list[Item]:
    if not function.model.gives_probabilities:
        return []
    f = float(probabilities(np.array([[z]]))[0, 0])
    first = class_name(names, function.encoding.classes[0])
    return [line("odds = exp z = ", _power(z)), line("f = P(", first, " | x) = σ(z) = ", fine(f))]


def _many_classes(function: Function, names: tuple[str, ...], z: Floats, label: int | None) -> Table:
    y, reach, rows = probabilities(z)[:, 0], max(float(np.abs(z).max()), 1e-9), []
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
    return Table(header if label is None else (*header, "ŷ"), rows)


def _on_the_hinge(name: Piece, f: Floats, s: Floats, loss: float) -> list[Item]:
    sign = line(", so s = ", Piece("+1" if s[0] > 0 else "−1", "number")) * (len(f) == 1)
    supports = (s * f).min() <= 1 + ON_THE_MARGIN
    return [
        line("This point is ", name, *sign),
        line("hinge loss = ", "Σ " * (len(f) > 1) + "max(0, 1 − s·f)", " = ", fine(loss)),
        remark("It is a support vector." if supports else "It is past its margin, and does not pull at all."),
    ]


def _on_a_point(function: Function, names: tuple[str, ...], spot: Spot, z: Floats, k: int) -> list[Item]:
    model, classes = function.model, function.encoding.classes
    t, two = targets(np.array([k]), classes), len(z) == 1
    tally, dz = model.criterion.total(z, t)
    if isinstance(model, Svm):
        return _on_the_hinge(class_name(names, k), z[:, 0], 2 * t[:, 0] - 1, tally.loss)
    if model.criterion not in LOSSES.values():
        return [line(f"{model.criterion.title.lower()} = ", fine(tally.loss))]
    items: list[Item] = [
        line(
            "This point is ",
            class_name(names, k),
            *(line(", so ŷ = ", Piece(f"{t[0, 0]:.0f}", "number")) * two),
        )
    ]
    if model.gives_probabilities:
        y = probabilities(z)[:, 0]
        own = ("f" if t[0, 0] else "1 − f") if two else "y"
        items.append(line("factor in the likelihood: ", f"{own} = ", fine(y[classes.index(k)])))
        items += [
            Bar("target", ((1.0, k),)),
            Bar("model", tuple(zip(y.tolist(), classes, strict=True))),
        ] * two
    if model.criterion is LOSSES["cross-entropy"]:
        items.append(
            line("cross entropy = ", f"−ln({own}) = " if " " in own else f"−ln {own} = ", fine(tally.loss))
        )
    else:
        items.append(line("square error = ", "½(ŷ − f)² = " if two else "½ Σ(ŷ − y)² = ", fine(tally.loss)))
    if not (two and isinstance(model, SingleLayer)):
        rule = "∂L/∂z = " + ("y − ŷ = " if model.criterion is not LOSSES["square"] else "")
        return [*items, line(rule, *vector([*map(number, dz[:, 0])]))]
    slope = float(dz[0, 0])
    rule = "−(ŷ − f) f (1 − f)" if model.criterion is LOSSES["square"] else "−(ŷ − f)"
    terms = [fine(slope * value) for value in term_values(function, spot.x)[:_MOST_TERMS]]
    terms += [Piece("…")] * (function.encoding.shape.features > _MOST_TERMS)
    return [
        *items,
        line("∂L/∂w = ", f"{rule} x = ", *vector(terms)),
        line("∂L/∂b = ", f"{rule} = ", fine(slope)),
    ]
