"""A function written out with its live weights, as pieces of plain text with a role each."""

from collections.abc import Sequence
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.language import tr
from lrviz.models.base import Descending
from lrviz.models.features import Plain
from lrviz.notation import noted
from lrviz.training.function import Function, features_of
from lrviz.wording import figure, precise, shortened, significant, subscript

_LONGEST_TERM = 24
_LARGE_BIAS = 100  # the other terms cancel such a bias, and their first digits with it
Role = Literal["plain", "number", "symbol", "quiet", "word", "class"]


class Piece(NamedTuple):
    text: str
    role: Role = "plain"
    of_class: int = 0


class Terms(NamedTuple):
    """Scores as weighted sums: a row of weights for each score, ending in its bias."""

    rows: Floats
    names: tuple[str, ...]
    sizes: Floats
    """For each column, the size of a weight that matters."""


def terms_of(function: Function) -> Terms:
    """Of a function that is linear in its features, or in its last hidden layer."""
    if function.linear is not None:
        return Terms(
            function.linear, function.encoding.names, np.append(1 / function.encoding.scaler.scale, 1)
        )
    rows = function.layers[-1]
    return Terms(
        rows, tuple(f"h{subscript(unit)}" for unit in range(1, rows.shape[1])), np.ones(rows.shape[1])
    )


def term_values(function: Function, x: Floats) -> Floats:
    """What each of `terms_of`'s weights multiplies at one place, of shape (2, 1)."""
    if function.linear is not None:
        return features_of(x, function.features, function.encoding.basis)[:, 0]
    return function.layer_values(x)[-2][:, 0]


def parameter_names(function: Function, names: Sequence[str]) -> list[str]:
    """For each number in a descending model's θ: w₁, b; w₁ of C2; w₁ of unit 3."""
    layers = function.layers
    found = []
    for depth, layer in enumerate(layers, 1):
        for unit, weights in enumerate(layer):
            own = [*(f"w{subscript(number)}" for number in range(1, len(weights))), "b"]
            if depth < len(layers):
                own = [tr("{weight} of unit {unit}", weight=each, unit=f"{depth}.{unit + 1}") for each in own]
            elif len(layer) > 1:
                name = names[function.encoding.classes[unit]]
                # Translators: the name is that of a class.
                own = [tr("{weight} of {name}", weight=each, name=name) for each in own]
            found += own
    numbers = [subscript(k + 1) for k in function.encoding.classes] * function.model.chained
    return found + [f"A{i}{j}" for i in numbers for j in numbers]


def parameters_in_use(function: Function, points: PointSet) -> list[int]:
    """Their places in θ. With one predictor, θ keeps weights for an x₂ that is always 0."""
    units = len(function.layers[0]) * (points.single_feature and isinstance(function.features, Plain))
    return [at for at in range(len(function.theta)) if not (at < 3 * units and at % 3 == 1)]


def weighted_sum(terms: Terms, row: int, most: int | None = None) -> list[Piece]:
    """At most `most` weights, and always the bias. A whole sum has the digits to be worked by hand."""
    bias = abs(terms.rows[row, -1])
    shown = len(terms.names) if most is None else min(most, len(terms.names))
    pieces: list[Piece] = []
    for column in (*range(shown), -1):
        text = significant(terms.rows[row, column], terms.sizes[column])
        if most is None and bias >= _LARGE_BIAS and text != figure(0):
            text = precise(terms.rows[row, column], min(15, int(np.log10(bias)) + 4))
        if column == -1 and shown < len(terms.names):
            pieces.append(Piece(" + …"))
        negative = text.startswith("−")
        sign = (" − " if negative else " + ") if pieces else ("−" if negative else "")
        pieces += [Piece(sign), Piece(text.lstrip("−"), "number")]
        if column >= 0:
            name = terms.names[column]
            pieces.append(Piece(" " + (name if most is None else shortened(name, _LONGEST_TERM)), "symbol"))
    return pieces


def class_name(names: Sequence[str], k: int, longest: int = 14) -> Piece:
    if k == UNLABELLED:
        return Piece(tr("no class"), "quiet")
    return Piece(shortened(names[k], longest), "class", k)


def conditional(event: Piece, given: Piece) -> list[Piece]:
    return [Piece("P", "symbol"), Piece("("), event, Piece(" | "), given, Piece(")")]


def posterior(names: Sequence[str], k: int) -> list[Piece]:
    return conditional(class_name(names, k), Piece("x", "symbol"))


def left_side(function: Function, names: Sequence[str], row: int) -> list[Piece]:
    """P(C1|x) for two classes; for more, the score of the row-th class."""
    classes = function.encoding.classes
    if function.model.gives_probabilities and len(classes) == 2:
        return posterior(names, classes[0])
    argument = Piece("x", "symbol") if len(classes) == 2 else class_name(names, classes[row])
    return [
        Piece("z" if function.model.gives_probabilities else noted("f"), "symbol"),
        Piece("("),
        argument,
        Piece(")"),
    ]


def right_side(function: Function, terms: Terms, row: int = 0, most: int | None = None) -> list[Piece]:
    basis = function.encoding.basis
    if function.straight and not (basis.centre[1] or basis.spread[1] or terms.rows[:, 1].any()):
        terms = Terms(terms.rows[:, ::2], terms.names[:1], terms.sizes[::2])  # there is only one feature
    if isinstance(function.model, Descending) and function.model.l1:  # which drops terms
        kept = np.append(terms.rows[row, :-1] != 0, True)
        terms = Terms(terms.rows[:, kept], tuple(compress(terms.names, kept)), terms.sizes[kept])
    total = weighted_sum(terms, row, most)
    return (
        [Piece("σ( "), *total, Piece(" )")]
        if function.model.gives_probabilities and len(terms.rows) == 1
        else total
    )


def threshold_text(function: Function, threshold: float) -> str:
    """The probability on the boundary, or the score of a model that gives none."""
    model = function.model
    value = threshold if model.gives_probabilities else model.threshold + function.cut(threshold)
    digits = 3 if value < 0.999 or not model.gives_probabilities else 6
    return "½" if value == 0.5 else f"{value:.{digits}g}".replace("-", "−")


def blank_formula(names: Sequence[str]) -> list[Piece]:
    """The formula while there is no function to show."""
    pieces = [*posterior(names, 0), Piece(" = ?")]
    return pieces if len(names) == 2 else [Piece("C", "symbol") if p.role == "class" else p for p in pieces]


def exact_weights(terms: Terms, names: Sequence[str], most: int = 16) -> str:
    """Each score's weights with eight digits, a line a score."""
    lines = []
    for name, row in zip(names, terms.rows.tolist(), strict=False):
        weights = [f"{weight:z.8g}" for weight in row[:-1][:most]] + ["…"] * (len(row) - 1 > most)
        lines.append(f"{name}:  w = ({', '.join(weights)}),  b = {row[-1]:z.8g}")
    return "\n".join(lines)
