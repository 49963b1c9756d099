"""From scores to probabilities, verdicts and losses.

Scores z have the shape (1, n) for two classes, where z is the log-odds of the first, and (K, n) for more.
Targets ŷ have the same shape: 1 for the first class and 0 for the second, or one-hot.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.language import tr

IMPOSSIBLE = -1e100
"""Stands for ln 0, so that sums stay finite."""
TIE = 1e-11
"""Scores this close are equal. A change of units rounds them, and that must not decide a point's class."""


def is_infinite(loss: float) -> bool:
    """Whether a mean loss holds a point that the model calls impossible."""
    return loss > -1e-10 * IMPOSSIBLE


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
    classes: Ints = (
        (z[0] < -TIE).astype(np.intp) if len(z) == 1 else (z >= z.max(axis=0) - TIE).argmax(axis=0)
    )
    return classes


def targets(y: Ints, classes: tuple[int, ...]) -> Floats:
    rows = classes[:1] if len(classes) == 2 else classes
    return np.equal.outer(np.array(rows, y.dtype), y).astype(np.float64)


def one_hot(t: Floats) -> Floats:
    """Targets with a row for the second of two classes too."""
    return np.vstack([t, 1 - t]) if len(t) == 1 else t


def cross_entropy(z: Floats, t: Floats) -> tuple[Tally, Floats]:
    """−Σ ŷ ln y, taken from the scores so that it stays exact when y saturates; and ∂L/∂z = y − ŷ."""
    if len(z) == 1:
        miss = (z >= -TIE) - t
        loss = np.log1p(np.exp(-np.abs(z))).sum() + np.vdot(miss, z)
        wrong = int(np.count_nonzero(miss))
        return Tally(float(loss), wrong, not wrong and bool(np.abs(z).min(initial=1) > TIE)), sigmoid(z) - t
    z = z - z.max(axis=0)
    e = np.exp(z)
    total = e.sum(axis=0)
    loss = np.log(total).sum() - np.vdot(z, t)
    tied = bool(np.count_nonzero(z >= -TIE) > len(total))
    wrong = int(np.count_nonzero(verdicts(z) != t.argmax(axis=0) if tied else z * t))
    return Tally(float(loss), wrong, not (wrong or tied)), e / total - t


def tally_of(losses: Floats, z: Floats, t: Floats) -> Tally:
    """For scores whose boundary is at 0."""
    return cross_entropy(z, t)[0]._replace(loss=float(losses.sum()))


def _outputs(z: Floats) -> Floats:
    return sigmoid(z) if len(z) == 1 else probabilities(z)


def cross_entropies(z: Floats, t: Floats) -> Floats:
    if len(z) == 1:
        losses: Floats = (np.maximum(z, 0) - t * z + np.log1p(np.exp(-np.abs(z))))[0]
        return losses
    z = z - z.max(axis=0)
    return np.asarray(np.log(np.exp(z).sum(axis=0)) - (z * t).sum(axis=0))


def square_errors(z: Floats, t: Floats) -> Floats:
    return residuals(_outputs(z), t)


def square_error(z: Floats, t: Floats) -> tuple[Tally, Floats]:
    """Σ ½(ŷ − y)². For a sigmoid ∂L/∂z = −(ŷ − f) f (1 − f), which vanishes far from the target too."""
    y = _outputs(z)
    error = y - t
    dz = error * y * (1 - y) if len(z) == 1 else y * (error - (error * y).sum(axis=0))
    return tally_of(residuals(y, t), z, t), dz


def residuals(z: Floats, t: Floats) -> Floats:
    losses: Floats = 0.5 * np.square(z - t).sum(axis=0)
    return losses


class Loss(NamedTuple):
    title: str
    total: Callable[[Floats, Floats], tuple[Tally, Floats]]
    """From scores and targets to the tally and ∂L/∂z."""
    each: Callable[[Floats, Floats], Floats]
    """Each point's loss. The arrays may have further axes after the first."""
    guessing: Callable[[list[float]], float]
    """The least loss of a function that ignores x, from the share of the points in each score's class."""

    def weighted(self, z: Floats, t: Floats, c: Floats | None) -> tuple[Tally, Floats]:
        """As `total`, with each point's loss counted c times."""
        tally, dz = self.total(z, t)
        return (tally, dz) if c is None else (tally._replace(loss=float(self.each(z, t) @ c)), c * dz)


def _entropy(shares: list[float]) -> float:
    return -sum(share * math.log(share) for share in (*shares, 1 - sum(shares)) if share > 0)


def half_variance(shares: list[float]) -> float:
    return sum(share * (1 - share) for share in shares) / 2


CROSS_ENTROPY = Loss(tr("Cross entropy"), cross_entropy, cross_entropies, _entropy)
SQUARE = Loss(tr("Square error"), square_error, square_errors, half_variance)
LOSSES = {"cross-entropy": CROSS_ENTROPY, "square": SQUARE}


def guessing_loss(counts: Iterable[float], criterion: Loss) -> float:
    sizes = [count for count in counts if count]
    return criterion.guessing([size / sum(sizes) for size in sizes[: 1 if len(sizes) == 2 else None]])
