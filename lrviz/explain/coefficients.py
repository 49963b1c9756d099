"""The table of coefficients in words, for the view, the command line and a spreadsheet."""

import math
from collections.abc import Sequence

import numpy as np

from lrviz.analysis.inference import Inference, Obstacle, Term
from lrviz.data.labels import shielded
from lrviz.data.points import PointSet
from lrviz.explain.items import exp_of
from lrviz.explain.note import Note, Remedy
from lrviz.models.features import Plain
from lrviz.training.function import Function
from lrviz.wording import counted, listed, significant

_YES = ("1", "yes", "true", "y")
_BARE = (*_YES, "0", "no", "false", "n")
_OBSTACLES: dict[str, tuple[str, Remedy | None]] = {
    "model": ("they are for logistic regression", None),
    "too few classes": ("they need points of two classes", None),
    "too many classes": ("they are for two classes, and here are more", None),
    "loss": (
        "they hold only for cross entropy",
        Remedy("Use cross entropy", "model", {"loss": "cross-entropy"}),
    ),
    "penalty": (
        "a penalty shrinks the weights, and would make them false",
        Remedy("Drop the penalty", "model", {"l1": 0.0, "l2": 0.0}),
    ),
    "class weights": (
        "class weights would make them false",
        Remedy("Drop the weights", "model", {"class_weight": ()}),
    ),
    "constant": ("{feature} is the same for every point, so its weight could be anything", None),
    "repeated": ("one predictor repeats another, so their weights cannot be told apart", None),
    "separable": ("a boundary separates the classes, wholly or in part, so no finite weights are best", None),
    "undefined": ("a feature is not finite at some point", None),
}
AT_THE_OPTIMUM = "These are the best fit's numbers. Play moves the curve to it."
GROUPED = (
    "Each trial counts as a point. R counts groups, so its deviance and AIC differ from these by a constant."
)
COLUMNS = "term", "estimate", "SE", "z", "p", "odds ratio", "95% from", "to"


def why_none(obstacle: Obstacle) -> Note:
    reason, remedy = _OBSTACLES[obstacle.kind]
    return Note(
        "no inference", f"There are no standard errors: {reason}.", {"feature": obstacle.feature}, remedy
    )


def event_of(points: PointSet, label: str | None, k: int) -> str:
    """A class as a sentence names it. A bare 1 or yes takes its column's name."""
    name = points.classes[k]
    if label is None or not (name.casefold() in _BARE or name.lstrip("-").isdecimal()):
        return name
    return label if name.casefold() in _YES and len(points.classes) == 2 else f"{label} = {name}"


def ratio(power: float) -> str:
    """e to this power. Near 1 it gets the digits that tell it from 1."""
    if 1e-12 < abs(power) < 0.01:
        return f"{math.exp(power):.{1 - math.floor(math.log10(abs(power)))}f}"
    if abs(power) < 700:
        return significant(math.exp(power))
    return exp_of(power).text if power < 1e6 else "∞"


def p_text(p: float) -> str:
    return significant(p) if p >= 1e-4 else "< 0.0001"


def name_of(term: Term) -> str:
    """Without the brackets that a formula needs."""
    return term.name[1:-1] if term.name.startswith("[") and " = " in term.name else term.name


def cells(term: Term) -> list[str]:
    """Under COLUMNS."""
    real = abs(term.z) > 1e-12  # and not just the rounding of a 0
    figures = map(significant, (term.estimate * real, term.se, term.z * real))
    return [name_of(term), *figures, p_text(term.p), *map(ratio, term.log_ratios)]


def sentences(inference: Inference, points: PointSet, label: str | None) -> list[str]:
    """One for each term."""
    bias, *features = inference.terms
    event = event_of(points, label, inference.function.encoding.classes[0])
    plain = isinstance(inference.function.features, Plain)
    words = points.words if plain else [None] * len(features)
    names = points.columns if plain and points.terms and points.columns else [term.name for term in features]
    rows = [*zip(features, names, words, strict=False)]
    zeros = listed([f"{name} is {pair[0] if pair else 0}" for _, name, pair in rows], 3)
    zeros = zeros if len(rows) < 3 else "every feature is 0"
    found = [f"Where {zeros}, the odds of {event} are {ratio(bias.estimate)}."]
    for term, name, pair in rows:
        change = f"{name} being {pair[1]}, and not {pair[0]}," if pair else f"Each extra unit of {name}"
        others = [other for each, other, _ in rows if each is not term]
        held = f", with {others[0]} fixed" if len(others) == 1 else ", with the rest fixed" * bool(others)
        found.append(f"{change} multiplies the odds of {event} by {ratio(term.estimate)}{held}.")
    return found


def about_resamples(inference: Inference, resamples: Sequence[Function | None]) -> str:
    weights = [each.parameters[int(inference.used.argmax())] for each in resamples if each]
    text = f"Each thin line fits {inference.count:,} points drawn again from these."
    if len(weights) > 1:
        spread, error = map(significant, (float(np.std(weights, ddof=1)), inference.terms[1].se))
        text += f" Over {len(weights)} fits, w₁ has an SD of {spread}; its SE is {error}."
    missing = len(resamples) - len(weights)
    return text + f" {counted(missing, 'sample')} had no best fit." * bool(missing)


def totals(inference: Inference) -> list[tuple[str, str]]:
    figures = {"deviance": inference.deviance, "null deviance": inference.null_deviance, "AIC": inference.aic}
    return [*((name, total(value)) for name, value in figures.items()), ("N", f"{inference.count:,}")]


def total(value: float) -> str:
    """With decimals however large it is, since it is differences that count."""
    return significant(value) if value < 100 else f"{value:.2f}"


def spreadsheet(inference: Inference) -> str:
    """Cells parted by tabs, with every digit."""
    rows: list[list[object]] = [[*COLUMNS]]
    for term in inference.terms:
        rows.append([name_of(term), term.estimate, term.se, term.z, term.p, *term.ratios])
    rows += [[], ["deviance", inference.deviance], ["null deviance", inference.null_deviance]]
    rows += [["AIC", inference.aic], ["N", inference.count]]
    return "".join("\t".join(map(_cell, row)) + "\n" for row in rows)


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{value:.10g}"
    text = shielded(value)
    return '"' + text.replace('"', '""') + '"' if '"' in text else text
