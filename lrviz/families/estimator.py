"""A scikit-learn classifier or pipeline, which a Python program has handed over."""

from collections.abc import Sequence

from lrviz.explain.script import Script
from lrviz.families.base import Family
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.models.estimator import Classifier, Estimator
from lrviz.training.function import Function
from lrviz.training.setup import Setup


def _text(subject: Setup | Function) -> str:
    assert isinstance(subject.model, Estimator)
    return subject.model.classifier.text if subject.model.classifier else ""


class EstimatorFamily(Family):
    model = Estimator()
    title = tr("Your classifier")
    goodness = tr("Whatever it was made to seek")
    reveals = (
        tr("Press Space to reveal your classifier."),
        tr("scikit-learn fits it out of sight."),
        tr("scikit-learn fits it out of sight."),
        tr("Your classifier is fitted again after each edit. To compare, press C and pick a model."),
    )

    def hosting(self, guest: object, setup: Setup) -> list[Setup]:
        return [Setup(Estimator(Classifier(*guest)))] if type(guest) is tuple else []

    def title_of(self, setup: Setup) -> str:
        return setup.model.name

    def traits(self, setup: Setup) -> list[str]:
        return [_text(setup)]

    def explained(self, function: Function, names: Sequence[str]) -> list[str]:
        return [_text(function)]

    def script(self, script: Script) -> None:
        name = script.run.setup.model.name
        raise InputError(tr("{model} is your own object, so lrviz cannot write its script.", model=name))


FAMILY = EstimatorFamily()
