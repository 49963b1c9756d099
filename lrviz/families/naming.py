"""Naming compared set-ups by how they differ."""

from collections.abc import Sequence
from itertools import zip_longest

from lrviz.data.points import PointSet
from lrviz.families import family_of
from lrviz.language import joined, mapped, tr, tr_as
from lrviz.models.base import Descending
from lrviz.training.setup import Descent, Setup


def _weighting(model: Descending) -> str:
    if isinstance(model.class_weight, str):
        return tr_as("of class weights", "balanced")
    weights = ":".join(f"{weight:g}" for weight in model.class_weight)
    # Translators: the class weights, as in “classes 1:3”.
    return tr("classes {weights}", weights=weights) if weights else tr("unweighted")


def _start(descent: Descent) -> str:
    if isinstance(descent.start, tuple):
        return tr("typed start")
    if descent.start == "random":
        return tr("seed {seed}", seed=descent.seed)
    return tr("zero start") if descent.start == "zero" else tr("wrong start")


def _traits(setup: Setup, points: PointSet) -> list[str]:
    """Those of one family line up."""
    model = setup.model
    descent = setup.descent
    family = family_of(setup)
    traits = [
        family.title_of(setup),
        mapped(str.lower, model.criterion.title),
        setup.features.summary,
        *family.traits(setup),
    ]
    units = tr("standardised") if setup.standardizes(points) else tr("raw")
    if not isinstance(model, Descending):
        return [*traits, units]
    return [
        *traits,
        f"L1 λ = {model.l1:g}" if model.l1 else tr("no L1"),
        _weighting(model),
        f"λ = {model.l2:g}",
        setup.optimiser.title,
        f"η = {descent.rate:g}" if descent.rate else tr("safe η"),
        units,
        tr("sum") if descent.sum else tr("mean"),
        _start(descent),
    ]


def differences(setups: Sequence[Setup], points: PointSet) -> list[str]:
    """For each, what tells it from the others. Copies have the same."""
    words: list[list[str]] = [[] for _ in setups]
    for values in zip_longest(*(_traits(setup, points) for setup in setups)):
        before = [*map(tuple, words)]
        for own, value, said in zip(words, values, before, strict=True):
            rivals = (other for other, same in zip(values, before, strict=True) if same == said)
            if value and any(other != value for other in rivals):
                own.append(value)
    comma = tr_as("between the items of a list", ", ")
    return [
        joined(comma, own) or family_of(setup).title_of(setup)
        for own, setup in zip(words, setups, strict=True)
    ]


def names_of(setups: Sequence[Setup], points: PointSet) -> list[str]:
    names = differences(setups, points)
    copies = (names[:at].count(name) for at, name in enumerate(names))
    return [*map(_as_copy, names, copies)]


def _as_copy(name: str, number: int) -> str:
    if number > 1:
        return tr("{name} (copy {number})", name=name, number=number)
    return tr("{name} (copy)", name=name) if number else name
