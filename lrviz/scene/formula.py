"""A function written out with its live weights, as pieces of plain text with a role each."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.points import UNLABELLED
from lrviz.models.base import Descending, Model
from lrviz.models.cascade import Cascade
from lrviz.models.features import Custom, Distance, Features, Lift, Polynomial
from lrviz.models.gaussian import Gaussian
from lrviz.models.naive_bayes import NaiveBayes
from lrviz.training.function import Function, features_of
from lrviz.training.scaling import Scaler
from lrviz.wording import figure, precise, subscript

_LARGE_BIAS = 100  # the other terms cancel such a bias, and their first digits with it


class Piece(NamedTuple):
    text: str
    role: Literal["plain", "number", "symbol", "quiet", "class"] = "plain"
    of_class: int = 0


class Terms(NamedTuple):
    """Scores as weighted sums: a row of weights for each score, ending in its bias."""

    rows: Floats
    names: tuple[str, ...]
    sizes: Floats
    """For each column, the size of a weight that matters."""


def terms_of(function: Function) -> Terms:
    model, encoding = function.model, function.encoding
    if function.linear is not None:
        return Terms(function.linear, encoding.features.names, np.append(1 / encoding.scaler.scale, 1))
    if isinstance(model, Cascade):
        rows = model.layers(function.theta, encoding.shape)[-1]
        names = tuple(f"h{subscript(unit + 1)}" for unit in range(model.hidden[-1]))
        return Terms(rows, names, np.ones(len(names) + 1))
    assert isinstance(model, Gaussian)
    s1, s2 = encoding.scaler.scale
    sizes = 1 / np.array([s1 * s1, s2 * s2, s1 * s2, s1, s2, 1])
    kept = _quadratic_terms(model)
    names = tuple(("x₁²", "x₂²", "x₁x₂", "x₁", "x₂")[at] for at in kept[:-1])
    return Terms(model.quadratic(function.parameters)[:, kept], names, sizes[kept])


def _quadratic_terms(model: Model) -> list[int]:
    """A diagonal Σ gives no term in x₁x₂."""
    return [0, 1, 3, 4, 5] if isinstance(model, Gaussian) and model.diagonal else [0, 1, 2, 3, 4, 5]


def term_values(function: Function, x: Floats) -> Floats:
    """What each of `terms_of`'s weights multiplies at one place, of shape (2, 1)."""
    model, encoding = function.model, function.encoding
    if function.linear is not None:
        return features_of(x, encoding.features, encoding.basis)[:, 0]
    if isinstance(model, Cascade):
        return model.forward(model.layers(function.theta, encoding.shape), encoding.inputs(x))[-2][:-1, 0]
    x1, x2 = x[:, 0]
    return np.array([x1 * x1, x2 * x2, x1 * x2, x1, x2])[_quadratic_terms(model)[:-1]]


def parameter_names(function: Function, names: Sequence[str]) -> list[str]:
    """For each number in a descending model's θ: w₁, b; w₁ of C2; w₁ of unit 3."""
    assert isinstance(function.model, Descending)
    layers, found = function.model.layers(function.theta, function.encoding.shape), []
    for depth, layer in enumerate(layers, 1):
        for unit, weights in enumerate(layer):
            if depth < len(layers):
                owner = f" of unit {depth}.{unit + 1}"
            else:
                owner = f" of {names[function.encoding.classes[unit]]}" if len(layer) > 1 else ""
            found += [*(f"w{subscript(number)}{owner}" for number in range(1, len(weights))), f"b{owner}"]
    numbers = [subscript(k + 1) for k in function.encoding.classes] * function.model.chained
    return found + [f"A{i}{j}" for i in numbers for j in numbers]


def weighted_sum(terms: Terms, row: int, most: int | None = None) -> list[Piece]:
    """At most `most` weights, and always the bias. A whole sum has the digits to be worked by hand."""
    bias = abs(terms.rows[row, -1])
    shown = len(terms.names) if most is None else min(most, len(terms.names))
    pieces: list[Piece] = []
    for column in (*range(shown), -1):
        text = figure(terms.rows[row, column], terms.sizes[column])
        if most is None and bias >= _LARGE_BIAS and text != figure(0):
            text = precise(terms.rows[row, column], min(15, int(np.log10(bias)) + 4))
        if column == -1 and shown < len(terms.names):
            pieces.append(Piece(" + …"))
        negative = text.startswith("−")
        sign = (" − " if negative else " + ") if pieces else ("−" if negative else "")
        pieces += [Piece(sign), Piece(text.lstrip("−"), "number")]
        if column >= 0:
            pieces.append(Piece(" " + terms.names[column], "symbol"))
    return pieces


def class_name(names: Sequence[str], k: int, longest: int = 14) -> Piece:
    if k == UNLABELLED:
        return Piece("no class", "quiet")
    return Piece(names[k] if len(names[k]) <= longest else names[k][: longest - 1] + "…", "class", k)


def _probability(names: Sequence[str], k: int) -> list[Piece]:
    return [
        Piece("P", "symbol"),
        Piece("("),
        class_name(names, k),
        Piece(" | "),
        Piece("x", "symbol"),
        Piece(")"),
    ]


def _product(model: NaiveBayes, theta: Floats, name: Piece, row: int) -> list[Piece]:
    pieces = [Piece("P", "symbol"), Piece("("), name, Piece(" | "), Piece("x", "symbol"), Piece(") ∝ ")]
    pieces.append(Piece(figure(model.priors(theta)[row]), "number"))
    for axis in ("x₁", "x₂"):
        pieces += [Piece(" · "), Piece("P", "symbol"), Piece("("), Piece(axis, "symbol"), Piece(" | "), name]
        pieces.append(Piece(")"))
    return pieces


def formula(function: Function, names: Sequence[str], row: int = 0, most: int | None = None) -> list[Piece]:
    """P(C1|x) for two classes; for more, the score of the row-th class."""
    classes = function.encoding.classes
    if isinstance(function.model, NaiveBayes):
        return _product(function.model, function.theta, class_name(names, classes[row]), row)
    terms, basis = terms_of(function), function.encoding.basis
    if function.straight and not (
        basis.centre[1] or basis.spread[1] or terms.rows[:, 1].any()
    ):  # one feature
        terms = Terms(terms.rows[:, ::2], terms.names[:1], terms.sizes[::2])
    if not function.model.gives_probabilities:
        argument = Piece("x", "symbol") if len(classes) == 2 else class_name(names, classes[row])
        return [Piece("f", "symbol"), Piece("("), argument, Piece(") = "), *weighted_sum(terms, row, most)]
    if len(classes) == 2:
        return [*_probability(names, classes[0]), Piece(" = σ( "), *weighted_sum(terms, 0, most), Piece(" )")]
    head = [Piece("z", "symbol"), Piece("("), class_name(names, classes[row]), Piece(") = ")]
    return head + weighted_sum(terms, row, most)


def threshold_text(function: Function, threshold: float) -> str:
    """The probability on the boundary, or the score of a model that gives none."""
    model = function.model
    value = threshold if model.gives_probabilities else model.threshold + function.cut(threshold)
    digits = 3 if value < 0.999 or not model.gives_probabilities else 6
    return "½" if value == 0.5 else f"{value:.{digits}g}".replace("-", "−")


def blank_formula(names: Sequence[str]) -> list[Piece]:
    """The formula while there is no function to show."""
    pieces = [*_probability(names, 0), Piece(" = ?")]
    return pieces if len(names) == 2 else [Piece("C", "symbol") if p.role == "class" else p for p in pieces]


def legend(function: Function, names: Sequence[str]) -> str:
    """What the formula's symbols stand for."""
    model, encoding = function.model, function.encoding
    parts = [_feature_legend(encoding.features, encoding.basis)]
    if isinstance(model, Cascade):
        activation = {"sigmoid": "σ", "relu": "ReLU"}.get(model.activation, model.activation)
        below = "x" if len(model.hidden) == 1 else "the layer before"
        parts.append(f"each hidden unit is h = {activation}(w · {below} + b)")
    if not model.gives_probabilities:
        first = f"{class_name(names, encoding.classes[0]).text} where f ≥ {threshold_text(function, 0.5)}"
        parts.append(first if len(encoding.classes) == 2 else "the largest f wins")
    elif model.binary:
        parts.append("each factor is counted from the points")
    elif len(encoding.classes) > 2:
        parts.append("P(C | x) = softmax(z)")
    if model.chained:
        parts.append("x stands alone; in the chain, its neighbours have a say")
    return ";  ".join(filter(None, parts))


def _feature_legend(features: Features, basis: Scaler) -> str:
    def shifted(axis: int, centre: float) -> str:
        text = figure(centre, basis.scale[axis])
        if centre == 0:
            return f"x{subscript(axis + 1)}"
        return f"x{subscript(axis + 1)} {'+' if text.startswith('−') else '−'} {text.lstrip('−')}"

    if isinstance(features, Distance):
        a, b = (f"({x:z.10g}, {y:z.10g})".replace("-", "−") for x, y in features.handles.values())
        return f"d₁ and d₂ are the distances to A {a} and B {b}"
    if isinstance(features, Custom):
        return ",  ".join(map("{} = {}".format, features.names, features.titles))
    if isinstance(features, Lift):
        return ",  ".join(f"v{subscript(i + 1)} = {shifted(i, c)}" for i, c in enumerate(features.centre))
    if isinstance(features, Polynomial):
        return ",  ".join(
            f"u{subscript(i + 1)} = ({shifted(i, c)}) / {figure(s, s)}"
            for i, (c, s) in enumerate(zip(basis.centre, basis.scale, strict=True))
        )
    return ""


def exact_weights(function: Function, names: Sequence[str], most: int = 16) -> str:
    """Each score's weights with eight digits, a line a score."""
    if function.model.binary:
        return ""
    terms, classes = terms_of(function), function.encoding.classes
    lines = []
    for k, row in zip(classes, terms.rows.tolist(), strict=False):
        weights = [f"{weight:z.8g}" for weight in row[:-1][:most]] + ["…"] * (len(row) - 1 > most)
        lines.append(f"{names[k]}:  w = ({', '.join(weights)}),  b = {row[-1]:z.8g}")
    return "\n".join(lines)
