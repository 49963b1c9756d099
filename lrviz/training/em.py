"""Expectation-maximisation, which steps a run as descent does.

E: each unlabelled point is shared among the classes by its responsibilities rₖ = P(Cₖ|x).
M: the model is fitted to the labelled points and those shares. Neither half can lower the likelihood.
"""

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.generative import Generative
from lrviz.slices import Sliced
from lrviz.training.descent import CONVERGED_GRADIENT, Measure, measure
from lrviz.training.design import Design, sample_of
from lrviz.training.function import Function
from lrviz.training.history import Entry
from lrviz.training.optimisers import Move

_CANDIDATES = 200


class Em:
    def __init__(self, model: Generative, design: Design, seed: int) -> None:
        self.model = model
        self.design = design
        self._seed = seed
        self._size = sum(batch.x.shape[1] for batch in design.batches)
        self._narrowest = narrowest(design)

    def start(self) -> Floats:
        """A class starts at its labelled points' mean, or else at a seeded point far from the others."""
        design = self.design
        rng = np.random.default_rng(self._seed)
        sums = sum(
            self.model.statistics(b.inputs, b.members) for b in design.batches if b.members is not None
        )
        assert isinstance(sums, np.ndarray)
        placed = sums[:, 2, 2] > 0
        centres = sums[:, :2, 2] / np.maximum(sums[:, 2:, 2], 1)
        candidates = design.gather(rng.choice(self._size, min(self._size, _CANDIDATES), replace=False)).inputs
        places = (1.0 * (candidates > 0.5) if self.model.binary else candidates)[:2].T
        for k in np.flatnonzero(~placed):
            odds = np.square(places[:, None] - centres[placed]).sum(axis=2).min(axis=1, initial=1e3) + 1e-9
            centres[k] = places[rng.choice(len(places), p=odds / odds.sum())]
            placed[k] = True
        return self.model.around(centres)

    def measure(self, theta: Floats) -> Sliced[Measure]:
        model = self.model
        encoding = self.design.encoding
        likelihood = 0.0
        sums = []
        for batch in self.design.batches:
            assert batch.members is not None
            joint = model.log_joint(theta, batch.inputs)
            labelled = batch.members.any(axis=0)
            top = joint.max(axis=0)
            odds = np.exp(joint - top)
            total = odds.sum(axis=0)
            likelihood += np.where(labelled, (joint * batch.members).sum(axis=0), top + np.log(total)).sum()
            sums.append(model.statistics(batch.inputs, np.where(labelled, batch.members, odds / total)))
            yield
        following, ridged = model.refit(np.sum(sums, axis=0), self._narrowest)
        measured = yield from measure(Function(model, encoding, theta), self.design)
        in_user_units = float(likelihood / self._size - np.log(encoding.scaler.scale).sum())
        return measured._replace(gradient=theta - following, likelihood=in_user_units, ridged=ridged)

    def is_level(self, measure: Measure) -> bool:
        return measure.gradient is not None and bool(np.abs(measure.gradient).max() <= CONVERGED_GRADIENT)

    def move(self, now: Entry, measure: Measure) -> Sliced[Move]:
        yield
        assert measure.gradient is not None
        return Move(measure.gradient)

    def stepped(self, theta: Floats, direction: Floats) -> Floats | None:
        return theta - direction


def narrowest(design: Design) -> float:
    """The width of the points' tightest cluster, along either axis."""
    size = sum(batch.x.shape[1] for batch in design.batches)
    return min(map(_tightest, design.gather(sample_of(size, _CANDIDATES)).inputs[:2]))


def _tightest(column: Floats) -> float:
    """The least width that holds a quarter of its different values."""
    values = np.unique(column)
    span = max(2, len(values) // 4)
    return float((values[span:] - values[:-span]).min(initial=1))
