"""How each kind of model is shown, one file a family. Nothing outside this package knows a model by name."""

from functools import cache
from importlib import import_module

from lrviz.families.base import Family, Preset
from lrviz.models.base import Model
from lrviz.models.features import Plain
from lrviz.training.function import Function
from lrviz.training.setup import Setup

# Each file has a FAMILY. The order is that of the menu, whose first ten have the keys Ctrl+1 to Ctrl+0.
_BUILT_IN = (
    "logistic",
    "gaussian",
    "transform",
    "cascade",
    "linear",
    "svm",
    "naive_bayes",
    "maxent",
    "hmm",
    "crf",
    "perceptron",
    "knn",
)
FAMILIES: dict[str, Family] = {}
HOSTS: list[Family] = [import_module(f"{__name__}.{name}").FAMILY for name in ("own_code", "estimator")]
"""Those of the user's own code. No menu, flag or file can name them."""


def register(family: Family) -> None:
    FAMILIES[family.name] = family


def models() -> dict[str, type[Model]]:
    return {family.model.name: type(family.model) for family in FAMILIES.values()}


def family_of(subject: Setup | Function) -> Family:
    """Of two with the same model, the one that is also alike in having a feature map or none."""
    return _family_of(type(subject.model), isinstance(subject.features, Plain))


@cache
def _family_of(kind: type[Model], plain: bool) -> Family:
    alike = [family for family in (*FAMILIES.values(), *HOSTS) if type(family.model) is kind]
    return min(alike, key=lambda family: isinstance(family.features, Plain) != plain)


def presets() -> dict[str, Preset]:
    return {name: preset for family in FAMILIES.values() for name, preset in family.presets.items()}


def first_generator() -> Family:
    """What is offered when the chosen model has no P(x|C)."""
    return next(family for family in FAMILIES.values() if family.model.generates)


for _name in _BUILT_IN:
    register(import_module(f"{__name__}.{_name}").FAMILY)
