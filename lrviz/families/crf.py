"""The conditional random field."""

from collections.abc import Iterator

from lrviz.explain.note import Note
from lrviz.explain.script import Script
from lrviz.explain.script_descent import one_layer, write_loop, write_start
from lrviz.families.chain import ChainFamily, evaluate_path
from lrviz.language import tr
from lrviz.models.crf import Crf, centred, scores
from lrviz.training.setup import Setup
from lrviz.training.state import RunState


def _has_transitions(setup: Setup) -> bool:
    return isinstance(setup.model, Crf) and setup.model.transitions


class CrfFamily(ChainFamily):
    model = Crf()
    title = tr("CRF")
    summary = tr("Logistic regression in a chain.")
    views = "sequence", "loss"
    goodness = tr("−ln P(y | x) of the whole chain")

    def traits(self, setup: Setup) -> list[str]:
        return [tr("transitions") if _has_transitions(setup) else tr("no transitions")]

    def notes(self, run: RunState) -> Iterator[Note]:
        if not _has_transitions(run.setup):
            yield Note(
                "no transitions",
                tr("With no transitions each point stands alone: this is logistic regression."),
            )
        yield from super().notes(run)

    def script(self, script: Script) -> None:
        shape = script.design.encoding.shape
        parameters = one_layer(Crf().linear(script.theta, shape))
        parameters["A"] = Crf().transition_scores(script.theta, shape)
        write_start(script, parameters)
        write_loop(script, self.functions(script), parameters, "Y", [f"dA = {script.call(centred, 'dA')}"])
        evaluate_path(script, script.call(scores, "w", "b", "X"))


FAMILY = CrfFamily()
