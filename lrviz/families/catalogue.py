"""The names of the views, layers and pages, and the capability that earns each. A family names any other."""

from collections.abc import Callable, Sequence

from lrviz.explain import kernel, likelihood
from lrviz.explain.items import Page
from lrviz.families import FAMILIES, family_of
from lrviz.language import tr
from lrviz.models.base import Descending, SingleLayer
from lrviz.models.features import Plain
from lrviz.training.setup import Setup

PLOTS = {
    "loss": tr("Loss"),
    "weights": tr("Weights"),
    "landscape": tr("Loss landscape"),
    "sigmoid": tr("Sigmoid"),
    "slopes": tr("Loss against z"),
    "space": tr("Feature space"),
    "hidden": tr("Hidden space"),
    "lift": tr("Lift in 3-D"),
    "network": tr("Network"),
    "coefficients": tr("Coefficients"),
    "estimates": tr("Estimates"),
    "densities": tr("Class densities"),
    "likelihood": tr("Likelihood"),
    "constraints": tr("Constraints"),
    "entropy": tr("Entropy"),
    "sequence": tr("Sequence"),
    "evaluation": tr("Evaluation"),
    "learning": tr("Learning curve"),
    "maths": tr("Maths"),
}
"""The views that can be exported as pictures."""
VIEWS = PLOTS | {"points": tr("Point table"), "code": tr("Code"), "verdicts": tr("Verdicts")}

LAYERS = {
    "field": tr("Probability field"),
    # Translators: here and in the next, “its” is the probability field's.
    "densities": tr("Class densities in its place"),
    "entropy": tr("Colour by entropy"),
    "boundary": tr("Boundary"),
    "context": tr("Boundary after each class"),
    "chain": tr("Path through the points"),
    "marginals": tr("Rings of the marginals"),
    "grip": tr("Handles on the boundary"),
    "trail": tr("Trail of earlier boundaries"),
    "best": tr("Outline of the best boundary"),
    "band": tr("95% band of the best fit"),
    "line": tr("Linear regression's line"),
    "bayes": tr("Bayes boundary of the true Gaussians"),
    "pulls": tr("Pulls of the points"),
    "margins": tr("Margins and support vectors"),
    "units": tr("Lines of the first layer's units"),
    "ellipses": tr("Means and ellipses"),
    "wrong": tr("Rings on wrong points"),
    "counts": tr("Counts on stacked points"),
}
FIRST_LAYERS = frozenset(LAYERS) - {"best", "pulls", "densities", "entropy", "units", "band", "line"}
NOT_FOR_ONE_PREDICTOR = ("entropy", "chain", "units", "counts", "bayes")


def _always(setup: Setup) -> bool:
    return True


def _descends(setup: Setup) -> bool:
    return isinstance(setup.model, Descending)


def _has_units(setup: Setup) -> bool:
    return _descends(setup) and not setup.model.chained


_VIEW_NEEDS: dict[str, Callable[[Setup], bool]] = {
    **dict.fromkeys(("entropy", "evaluation", "maths", "points", "code"), _always),
    "loss": _descends,
    "weights": _descends,
    "landscape": lambda setup: isinstance(setup.model, SingleLayer),
    "sigmoid": lambda setup: (
        not setup.model.chained and (setup.model.gives_probabilities or setup.model.threshold > 0)
    ),
    "space": lambda setup: not isinstance(setup.features, Plain),
    "hidden": lambda setup: bool(setup.hidden),
    "lift": lambda setup: (len(setup.features.names), *setup.hidden)[-1] >= 3,
    "network": _has_units,
    "sequence": lambda setup: setup.model.chained,
    "learning": lambda setup: not setup.model.chained,
}
_LAYER_NEEDS: dict[str, Callable[[Setup], bool]] = {
    **dict.fromkeys(("field", "boundary", "line", "bayes", "wrong", "counts"), _always),
    **dict.fromkeys(("context", "chain", "marginals"), _VIEW_NEEDS["sequence"]),
    "trail": lambda setup: setup.model.steps,
    "pulls": _has_units,
    "grip": lambda setup: isinstance(setup.model, SingleLayer) and isinstance(setup.features, Plain),
    "best": lambda setup: setup.model.has_hessian,
    "entropy": lambda setup: setup.model.gives_probabilities,
    "margins": lambda setup: bool(setup.model.margin),
    "units": _VIEW_NEEDS["hidden"],
}


def view_applies(name: str, setup: Setup, rivals: Sequence[Setup] = ()) -> bool:
    """Two views draw the rivals too: Loss needs one that descends, and Learning curve must suit them all."""
    if name not in _VIEW_NEEDS:
        return name in family_of(setup).offers(setup)
    suited = map(_VIEW_NEEDS[name], (setup, *(rivals if name in ("loss", "learning") else ())))
    return any(suited) if name == "loss" else all(suited)


def layer_applies(name: str, setup: Setup) -> bool:
    return _LAYER_NEEDS[name](setup) if name in _LAYER_NEEDS else name in family_of(setup).own_layers


def usual_views(setup: Setup) -> tuple[str, str]:
    return family_of(setup).usual_views(setup)


_PAGES = {
    "probe": Page(tr("At the probe"), lambda subject: family_of(subject.run.function).probe(subject)),
    "update": Page(
        tr("Next update"), lambda subject: family_of(subject.run.setup).update(subject), follows_probe=False
    ),
    "likelihood": Page(tr("Likelihood"), likelihood.page),
    "kernel": Page(tr("Kernel"), kernel.page, stays=False),
}


def pages() -> dict[str, Page]:
    """What the Maths view can show."""
    return _PAGES | {name: page for family in FAMILIES.values() for name, page in family.pages.items()}
