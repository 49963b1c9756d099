"""From scores to probabilities, verdicts and the cross entropy.

Scores z have the shape (1, n) for two classes, where z is the log-odds of the first, and (K, n) for more.
Targets ŷ have the same shape: 1 for the first class and 0 for the second, or one-hot.
"""

from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints


class Tally(NamedTuple):
    loss: float
    """Summed over the points."""
    wrong: int
    separates: bool
    """Whether every point is strictly right: none is wrong, and none lies on a boundary."""


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e^−z), in a form that cannot overflow."""
    return 0.5 * np.tanh(0.5 * z) + 0.5


def per_class(z: Floats) -> Floats:
    """One score a class. σ(z) is the softmax of (z, 0)."""
    return np.concatenate([z, np.zeros_like(z)]) if len(z) == 1 else z


def probabilities(z: Floats) -> Floats:
    z = per_class(z)
    e = np.exp(z - z.max(axis=0))
    y: Floats = e / e.sum(axis=0)
    return y


def verdicts(z: Floats) -> Ints:
    """The most probable class; a tie goes to the earlier one."""
    classes: Ints = per_class(z).argmax(axis=0)
    return classes


def targets(y: Ints, classes: tuple[int, ...]) -> Floats:
    rows = classes[:1] if len(classes) == 2 else classes
    return np.equal.outer(np.array(rows, y.dtype), y).astype(np.float64)


def cross_entropy(z: Floats, t: Floats) -> tuple[Tally, Floats]:
    """−Σ ŷ ln y, taken from the scores so that it stays exact when y saturates; and ∂L/∂z = y − ŷ."""
    if len(z) == 1:
        miss = (z >= 0) - t
        loss = np.log1p(np.exp(-np.abs(z))).sum() + np.vdot(miss, z)
        wrong = int(np.count_nonzero(miss))
        return Tally(float(loss), wrong, not wrong and bool(np.count_nonzero(z) == z.size)), sigmoid(z) - t
    z = z - z.max(axis=0)
    e = np.exp(z)
    total = e.sum(axis=0)
    loss = np.log(total).sum() - np.vdot(z, t)
    tied = bool(np.count_nonzero(z == 0) > len(total))
    wrong = int(np.count_nonzero(z.argmax(axis=0) != t.argmax(axis=0) if tied else z * t))
    return Tally(float(loss), wrong, not (wrong or tied)), e / total - t
