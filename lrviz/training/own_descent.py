"""Descent on a student's loss and gradient, which the child process works out."""

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.homework.examples import agree, numbers_in, written
from lrviz.homework.worker import worker_for
from lrviz.models.base import Descending
from lrviz.slices import Sliced
from lrviz.training.descent import Measure, Objective
from lrviz.training.design import Design
from lrviz.training.setup import Setup

_LARGEST = 1e100  # of a loss or a slope that plots can take


class OwnObjective(Objective):
    def __init__(self, model: Descending, setup: Setup, design: Design) -> None:
        super().__init__(model, setup, design)
        self._X = np.hstack([batch.inputs[:-1] for batch in design.batches]).T.copy()
        self._y = np.hstack([batch.targets[0] for batch in design.batches])

    def measure(self, theta: Floats) -> Sliced[Measure]:
        true = yield from super().measure(theta)
        loss, gradient, obstacle = yield from self._theirs(theta, self._X, self._y)
        # Rounding in theirs must not pass for a slope, and a loss that is no number cannot be plotted.
        own = true.loss if loss is None or agree(loss, np.array([true.loss]), 1e-6) else float(loss[0])
        return self.with_l1(theta, true._replace(loss=own, gradient=gradient, obstacle=obstacle))

    def gradient_on(self, theta: Floats, chosen: Ints) -> Sliced[Floats]:
        chosen = np.sort(chosen)
        return (yield from self._theirs(theta, self._X[chosen], self._y[chosen]))[1]

    def _theirs(self, theta: Floats, X: Floats, y: Floats) -> Sliced[tuple[Floats | None, Floats, str]]:
        """Their loss; their gradient with the penalty's; and what it was, if no step can follow it."""
        assert self.model.homework
        arguments = {"w": theta[:-1], "b": float(theta[-1]), "X": X, "y": y}
        answers = yield from worker_for(self.model.homework).call(("loss", "gradient"), arguments)
        loss, gradient = (
            numbers if numbers is not None and (np.abs(numbers) < _LARGEST).all() else None
            for numbers in map(numbers_in, ("loss", "gradient"), (arguments, arguments), answers)
        )
        if gradient is None:
            return loss, np.zeros(len(theta)), written(answers[1].value)
        return loss, self.mean(gradient, 1, theta), ""
