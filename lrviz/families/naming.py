"""Naming compared set-ups by how they differ."""

from collections.abc import Sequence
from itertools import zip_longest

from lrviz.data.points import PointSet
from lrviz.families import family_of
from lrviz.models.base import Descending
from lrviz.training.setup import Setup


def _weighting(model: Descending) -> str:
    if isinstance(model.class_weight, str):
        return model.class_weight
    return (
        "classes " + ":".join(f"{weight:g}" for weight in model.class_weight)
        if model.class_weight
        else "unweighted"
    )


def _traits(setup: Setup, points: PointSet) -> list[str]:
    """Those of one family line up."""
    model = setup.model
    descent = setup.descent
    family = family_of(setup)
    traits = [
        family.title_of(setup),
        model.criterion.title.lower(),
        setup.features.summary,
        *family.traits(setup),
    ]
    units = "standardised" if setup.standardizes(points) else "raw"
    if not isinstance(model, Descending):
        return [*traits, units]
    start = "typed" if isinstance(descent.start, tuple) else descent.start
    return [
        *traits,
        f"L1 λ = {model.l1:g}" if model.l1 else "no L1",
        _weighting(model),
        f"λ = {model.l2:g}",
        setup.optimiser.title,
        f"η = {descent.rate:g}" if descent.rate else "safe η",
        units,
        "sum" if descent.sum else "mean",
        f"seed {descent.seed}" if start == "random" else f"{start} start",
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
    return [
        ", ".join(own) or family_of(setup).title_of(setup) for own, setup in zip(words, setups, strict=True)
    ]


def names_of(setups: Sequence[Setup], points: PointSet) -> list[str]:
    names = differences(setups, points)
    copies = (names[:at].count(name) for at, name in enumerate(names))
    return [f"{name} (copy{f' {n}' * (n > 1)})" if n else name for name, n in zip(names, copies, strict=True)]
