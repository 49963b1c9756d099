"""How well a function does."""

import math
from collections.abc import Iterable

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.models.losses import LOSSES, Loss
from lrviz.training.function import Function

_CHUNK = 8192


def confusion(function: Function, x: Floats, labels: Ints, classes: int) -> Ints:
    """Rows are true classes, columns predicted."""
    counts = np.zeros(classes * classes, int)
    for start in range(0, len(labels), _CHUNK):
        part = slice(start, start + _CHUNK)
        cells = labels[part].astype(int) * classes + function.verdicts(x[:, part])
        counts += np.bincount(cells, minlength=len(counts))
    return counts.reshape(classes, classes)


def guessing_loss(counts: Iterable[int], criterion: Loss) -> float:
    """The least loss of a function that ignores x, and so answers with the class frequencies."""
    sizes = [count for count in counts if count]
    shares = [size / sum(sizes) for size in sizes]
    if criterion is LOSSES["cross-entropy"]:
        return -sum(share * math.log(share) for share in shares)
    return sum(share * (1 - share) for share in shares[: 1 if len(shares) == 2 else None]) / 2
