"""The names of what can be put on show: model families, views and layers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lrviz.models import MODELS
from lrviz.models.base import Descending, Model, SingleLayer
from lrviz.models.cascade import Cascade
from lrviz.models.crf import Crf
from lrviz.models.features import Distance, Features, Plain
from lrviz.models.gaussian import Gaussian
from lrviz.models.generative import Generative
from lrviz.models.hmm import Hmm
from lrviz.models.linear import Linear
from lrviz.models.logistic import Logistic
from lrviz.models.maxent import Maxent
from lrviz.models.naive_bayes import NaiveBayes
from lrviz.models.svm import Svm
from lrviz.training.setup import Setup


@dataclass(frozen=True)
class Family:
    """One entry in the window's list of models."""

    title: str
    summary: str
    model: Model
    features: Features
    views: tuple[str, str] = ("loss", "weights")
    main: bool = True
    """Whether it has a button of its own, and is not under More models."""


FAMILIES = {
    "logistic": Family("Logistic regression", "A line, found by gradient descent.", Logistic(), Plain()),
    "gaussian": Family(
        "Generative Gaussian",
        "A Gaussian for each class, and Bayes' rule.",
        Gaussian(),
        Plain(),
        ("estimates", "densities"),
    ),
    "transform": Family("Feature transform", "A line in new coordinates.", Logistic(), Distance()),
    "cascade": Family(
        "Cascaded LR",
        "Units that learn the transform: a neural network.",
        Cascade(),
        Plain(),
        ("network", "hidden"),
    ),
    "linear": Family("Linear regression", "A regression line, cut at ½.", Linear(), Plain(), main=False),
    "svm": Family("SVM", "The line with the widest margin.", Svm(), Plain(), ("loss", "slopes"), main=False),
    "naive-bayes": Family(
        "Naive Bayes", "Counts of binary features.", NaiveBayes(), Plain(), ("estimates", "maths"), main=False
    ),
    "maxent": Family(
        "Maximum entropy",
        "The least assuming answer.",
        Maxent(),
        Plain(),
        ("constraints", "loss"),
        main=False,
    ),
    "hmm": Family("HMM", "Gaussians in a chain.", Hmm(), Plain(), ("sequence", "estimates"), main=False),
    "crf": Family("CRF", "Logistic regression in a chain.", Crf(), Plain(), ("sequence", "loss"), main=False),
}

# A model that says nothing here stands under More models, by the name of its class.
FAMILIES |= {
    name: Family(
        kind.__name__, "", kind(), Plain(), ("loss" if kind().steps else "evaluation", "maths"), False
    )
    for name, kind in MODELS.items()
    if name not in FAMILIES
}

PLOTS = {
    "loss": "Loss",
    "weights": "Weights",
    "landscape": "Loss landscape",
    "sigmoid": "Sigmoid",
    "slopes": "Loss against z",
    "space": "Feature space",
    "hidden": "Hidden space",
    "lift": "Lift in 3-D",
    "network": "Network",
    "estimates": "Estimates",
    "densities": "Class densities",
    "likelihood": "Likelihood",
    "constraints": "Constraints",
    "entropy": "Entropy",
    "sequence": "Sequence",
    "evaluation": "Evaluation",
    "learning": "Learning curve",
    "maths": "Maths",
}
"""The views that can be exported as pictures."""
VIEWS = PLOTS | {"points": "Point table", "code": "Code"}

PAGES = {
    "probe": "At the probe",
    "update": "Next update",
    "likelihood": "Likelihood",
    "gradient": "Gradient",
    "versus": "LR vs linear",
    "kernel": "Kernel",
    "gaussian": "μ, Σ → w, b",
}
"""What the Maths view can show."""

LAYERS = {
    "field": "Probability field",
    "densities": "Class densities in its place",
    "entropy": "Entropy in its place",
    "boundary": "Boundary",
    "context": "Boundary after each class",
    "chain": "Path through the points",
    "marginals": "Rings of the marginals",
    "grip": "Handles on the boundary",
    "trail": "Trail of earlier boundaries",
    "best": "Outline of the best boundary",
    "bayes": "Bayes boundary of the true Gaussians",
    "pulls": "Pulls of the points",
    "margins": "Margins and support vectors",
    "units": "Lines of the first layer's units",
    "ellipses": "Means and ellipses",
    "wrong": "Rings on wrong points",
    "counts": "Counts on stacked points",
}
FIRST_LAYERS = frozenset(LAYERS) - {"best", "pulls", "densities", "entropy", "units"}


def _is(*kinds: type) -> Callable[[Setup], bool]:
    return lambda setup: isinstance(setup.model, kinds)


def _dimensions(setup: Setup) -> int:
    return setup.model.hidden[-1] if isinstance(setup.model, Cascade) else len(setup.features.names)


_NEEDS: dict[str, Callable[[Setup], bool]] = {
    "loss": _is(Descending),
    "weights": _is(Descending),
    "landscape": _is(SingleLayer),
    "sigmoid": lambda setup: not (isinstance(setup.model, Svm) or setup.model.chained),
    "slopes": _is(Logistic, Cascade, Svm),
    "space": lambda setup: not isinstance(setup.features, Plain),
    "hidden": _is(Cascade),
    "lift": lambda setup: _dimensions(setup) >= 3,
    "network": _is(SingleLayer, Cascade),
    "estimates": _is(Generative, Hmm),
    "likelihood": lambda setup: isinstance(setup.model, Generative) and setup.model.em,
    "densities": _is(Gaussian, Hmm),
    "constraints": lambda setup: isinstance(setup.model, Logistic) and setup.model.has_hessian,
    "sequence": lambda setup: setup.model.chained,
    "learning": lambda setup: not setup.model.chained,
}


def view_applies(name: str, setup: Setup, rivals: Sequence[Setup] = ()) -> bool:
    """The Loss view shows the rivals too, so it applies if one of them descends."""
    if name == "learning":  # which draws them all
        return all(map(_NEEDS[name], (setup, *rivals)))
    return name not in _NEEDS or any(map(_NEEDS[name], (setup, *(rivals if name == "loss" else ()))))


def usual_views(setup: Setup) -> tuple[str, str]:
    """The two that tell most about it."""
    if not isinstance(setup.features, Plain) and not isinstance(setup.model, Maxent):
        return "lift" if _dimensions(setup) == 3 else "space", "loss"
    views = FAMILIES[family_of(setup)].views
    return ("likelihood", views[0]) if view_applies("likelihood", setup) else views


def family_of(setup: Setup) -> str:
    transformed = type(setup.model) is Logistic and not isinstance(setup.features, Plain)
    return "transform" if transformed else setup.model.name


_LAYER_NEEDS: dict[str, Callable[[Setup], bool]] = {
    "trail": lambda setup: setup.model.steps,
    "pulls": _is(SingleLayer, Cascade),
    "grip": lambda setup: isinstance(setup.model, SingleLayer) and isinstance(setup.features, Plain),
    "best": lambda setup: isinstance(setup.model, Descending) and setup.model.has_hessian,
    "ellipses": _is(Gaussian, Hmm),
    "densities": _is(Generative, Hmm),
    "entropy": lambda setup: setup.model.gives_probabilities,
    "margins": _is(Svm),
    "units": _is(Cascade),
    **dict.fromkeys(("context", "chain", "marginals"), _NEEDS["sequence"]),
}


def layer_applies(name: str, setup: Setup) -> bool:
    return name not in _LAYER_NEEDS or _LAYER_NEEDS[name](setup)
