"""Maximum entropy, whose constraints can be switched off one by one."""

from collections.abc import Iterator
from itertools import compress

from lrviz.explain.note import Note
from lrviz.families.logistic import LogisticFamily
from lrviz.language import tr
from lrviz.models.base import Model
from lrviz.models.maxent import Maxent
from lrviz.training.setup import Setup
from lrviz.training.state import RunState


class MaxentFamily(LogisticFamily):
    model = Maxent()
    title = tr("Maximum entropy")
    summary = tr("The least assuming answer.")
    main = False
    plots_entropy = True
    goodness = tr("Entropy, under the constraints")

    def usual_views(self, setup: Setup) -> tuple[str, str]:
        return "constraints", "loss"

    def traits(self, setup: Setup) -> list[str]:
        names = *setup.features.names, "1"
        return [", ".join(compress(names, setup.model.used(len(names) - 1))) or tr("no constraint")]

    def constrained(self, setup: Setup) -> Model:
        return setup.model

    def notes(self, run: RunState) -> Iterator[Note]:
        *features, constant = run.setup.model.used(len(run.setup.features.names))
        if not any(features):
            yield Note(
                "no features",
                tr("With the constant alone, the most entropy is in answering with the class frequencies.")
                if constant
                else tr("With no constraint, the most entropy is in calling every class equally likely."),
            )
        yield from super().notes(run)


FAMILY = MaxentFamily()
