"""The table of coefficients in words, for the view, the command line and a spreadsheet."""

import math
from collections.abc import Sequence

import numpy as np

from lrviz.analysis.inference import Inference, Obstacle, Term
from lrviz.data.labels import shielded
from lrviz.data.points import PointSet
from lrviz.explain.items import exp_of
from lrviz.explain.note import Note, Remedy
from lrviz.language import tr, tr_as, tr_n
from lrviz.models.features import Plain
from lrviz.training.function import Function
from lrviz.wording import significant

_YES = ("1", "yes", "true", "y")
_BARE = (*_YES, "0", "no", "false", "n")
_OBSTACLES = {
    # Translators: this and the next nine end the sentence “There are no standard errors: {reason}.”
    "model": tr("they are for logistic regression"),
    "too few classes": tr("they need points of two classes"),
    "too many classes": tr("they are for two classes, and here are more"),
    "loss": tr("they hold only for cross entropy"),
    "penalty": tr("a penalty shrinks the weights, and would make them false"),
    "class weights": tr("class weights would make them false"),
    "repeated": tr("one predictor repeats another, so their weights cannot be told apart"),
    "separable": tr("a boundary separates the classes, wholly or in part, so no finite weights are best"),
    "far": tr("a point lies so far from the rest that rounding hides the best weights"),
    "undefined": tr("a feature is not finite at some point"),
}
_REMEDIES = {
    "loss": Remedy(tr("Use cross entropy"), "model", {"loss": "cross-entropy"}),
    "penalty": Remedy(tr("Drop the penalty"), "model", {"l1": 0.0, "l2": 0.0}),
    # Translators: the class weights.
    "class weights": Remedy(tr("Drop the weights"), "model", {"class_weight": ()}),
}
AT_THE_OPTIMUM = tr("These are the best fit's numbers.")
# Translators: Play is the button, and “it” is the best fit.
PLAY_TO_IT = tr("Play moves the curve to it.")
GROUPED = tr(
    "Each trial counts as a point. R counts groups, so its deviance and AIC differ from these by a constant."
)
COLUMNS = (
    tr_as("of a formula", "term"),
    tr_as("of a coefficient", "estimate"),
    # Translators: the standard error.
    tr("SE"),
    "z",
    "p",
    tr("odds ratio"),
    # Translators: heads the column of the lower ends of 95% intervals.
    tr("95% from"),
    tr_as("heads the column of the upper ends of intervals", "to"),
)


def why_none(obstacle: Obstacle) -> Note:
    if obstacle.kind == "constant":
        reason = tr(
            "{feature} is the same for every point, so its weight could be anything", feature=obstacle.feature
        )
    else:
        reason = _OBSTACLES[obstacle.kind]
    text = tr("There are no standard errors: {reason}.", reason=reason)
    return Note("no inference", text, _REMEDIES.get(obstacle.kind))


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
    found = [_on_bias([(name, pair[0] if pair else "0") for _, name, pair in rows], event, bias)]
    for term, name, pair in rows:
        others = [other for each, other, _ in rows if each is not term]
        fields = {"name": name, "event": event, "ratio": ratio(term.estimate)}
        found.append(_on_two_words(pair, others, fields) if pair else _on_number(others, fields))
    return found


def _on_bias(zeros: list[tuple[str, str]], event: str, bias: Term) -> str:
    """`zeros` has each feature's name, with what stands for its 0."""
    fields = {"event": event, "odds": ratio(bias.estimate)}
    if len(zeros) > 2:
        return tr("Where every feature is 0, the odds of {event} are {odds}.", **fields)
    fields["name"], fields["value"] = zeros[0]
    if len(zeros) == 1:
        return tr("Where {name} is {value}, the odds of {event} are {odds}.", **fields)
    fields["other"], fields["other_value"] = zeros[1]
    return tr(
        "Where {name} is {value} and {other} is {other_value}, the odds of {event} are {odds}.", **fields
    )


def _on_number(others: list[str], fields: dict[str, str]) -> str:
    if not others:
        return tr("Each extra unit of {name} multiplies the odds of {event} by {ratio}.", **fields)
    if len(others) == 1:
        return tr(
            "Each extra unit of {name} multiplies the odds of {event} by {ratio}, with {other} fixed.",
            other=others[0],
            **fields,
        )
    return tr(
        "Each extra unit of {name} multiplies the odds of {event} by {ratio}, with the rest fixed.", **fields
    )


def _on_two_words(pair: tuple[str, str], others: list[str], fields: dict[str, str]) -> str:
    fields = fields | {"zero": pair[0], "one": pair[1]}
    if not others:
        return tr("{name} being {one}, and not {zero}, multiplies the odds of {event} by {ratio}.", **fields)
    if len(others) == 1:
        return tr(
            "{name} being {one}, and not {zero}, multiplies the odds of {event} by {ratio}, "
            "with {other} fixed.",
            other=others[0],
            **fields,
        )
    return tr(
        "{name} being {one}, and not {zero}, multiplies the odds of {event} by {ratio}, with the rest fixed.",
        **fields,
    )


def about_resamples(inference: Inference, resamples: Sequence[Function | None]) -> str:
    weights = [each.parameters[int(inference.used.argmax())] for each in resamples if each]
    text = tr_n(
        "Each thin line fits {count:,} point drawn again from these.",
        "Each thin line fits {count:,} points drawn again from these.",
        inference.count,
    )
    if len(weights) > 1:
        spread, error = map(significant, (float(np.std(weights, ddof=1)), inference.terms[1].se))
        text += " " + tr_n(
            "Over {count} fit, w₁ has an SD of {spread}; its SE is {error}.",
            "Over {count} fits, w₁ has an SD of {spread}; its SE is {error}.",
            len(weights),
            spread=spread,
            error=error,
        )
    if missing := len(resamples) - len(weights):
        text += " " + tr_n("{count:,} sample had no best fit.", "{count:,} samples had no best fit.", missing)
    return text


def totals(inference: Inference) -> list[tuple[str, str]]:
    figures = {
        tr("deviance"): inference.deviance,
        tr("null deviance"): inference.null_deviance,
        "AIC": inference.aic,
    }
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
