"""The names of what can be put on show: model families, views and layers."""

from dataclasses import dataclass

from lrviz.models.base import Descending, Model
from lrviz.models.cascade import Cascade
from lrviz.models.features import Distance, Features, Plain
from lrviz.models.gaussian import Gaussian
from lrviz.models.logistic import Logistic
from lrviz.training.setup import Setup


@dataclass(frozen=True)
class Family:
    """One entry in the window's list of models."""

    title: str
    summary: str
    model: Model
    features: Features
    views: tuple[str, str] = ("loss", "weights")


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
    "cascade": Family("Cascaded LR", "Units that learn the transform: a neural network.", Cascade(), Plain()),
}

PLOTS = {"loss": "Loss", "weights": "Weights", "estimates": "Estimates", "densities": "Class densities"}
"""The views that belong to a model, and can be exported as pictures."""
VIEWS = PLOTS | {"points": "Point table", "code": "Code"}

LAYERS = {
    "field": "Probability field",
    "boundary": "Boundary",
    "trail": "Trail of earlier boundaries",
    "ellipses": "Means and ellipses",
    "wrong": "Rings on wrong points",
    "counts": "Counts on stacked points",
}


def view_applies(name: str, setup: Setup) -> bool:
    needs = {"loss": Descending, "weights": Descending, "estimates": Gaussian, "densities": Gaussian}
    return isinstance(setup.model, needs.get(name, Model))


def family_of(setup: Setup) -> str:
    return setup.model.name if isinstance(setup.features, Plain) else "transform"
