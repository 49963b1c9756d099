"""The hidden Markov model."""

from collections.abc import Iterator, Mapping

import numpy as np

from lrviz.explain.note import Note
from lrviz.explain.script import Script
from lrviz.families import gaussian
from lrviz.families.chain import ChainFamily, evaluate_path
from lrviz.language import tr
from lrviz.models.crf import Crf
from lrviz.models.gaussian import fit, log_densities
from lrviz.models.hmm import Hmm, count_transitions
from lrviz.training.function import Function
from lrviz.training.setup import Descent, Setup
from lrviz.training.state import RunState


class HmmFamily(ChainFamily):
    model = Hmm()
    title = tr("HMM")
    summary = tr("Gaussians in a chain.")
    views = "sequence", "estimates"
    own_views = "estimates", "densities"
    own_layers = "densities", "ellipses"
    commands: Mapping[str, str] = {"from-hmm": tr("Add a CRF with the HMM's log-probabilities")}
    goodness = gaussian.FAMILY.goodness
    reveals = *gaussian.FAMILY.reveals[:3], tr("All of this is counted, with no descent.")

    def traits(self, setup: Setup) -> list[str]:
        assert isinstance(setup.model, Hmm)
        return [tr("smoothing {amount:g}", amount=setup.model.smoothing)]

    def notes(self, run: RunState) -> Iterator[Note]:
        yield from gaussian.FAMILY.on_estimates(run)
        yield from super().notes(run)

    def counterpart(self, function: Function) -> Setup | None:
        """The CRF whose weights are its log-probabilities."""
        assert function.linear is not None
        return Setup(
            Crf(), descent=Descent(start=tuple(np.append(function.linear, function.transitions).tolist()))
        )

    def script(self, script: Script) -> None:
        script.add(f"_, mu, sigma = {script.call(fit, 'X', 'Y', shared=True, diagonal=False)}")
        script.add(*gaussian.FAMILY.after_fit(script), f"A = np.log({script.call(count_transitions, 'Y')})")
        evaluate_path(script, script.call(log_densities, "mu", "sigma", "X"))


FAMILY = HmmFamily()
