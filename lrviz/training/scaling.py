"""Column means and spreads, and the change of units that they define."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lrviz.arrays import Floats
from lrviz.slices import Sliced

_LEAST_SCALE = 1e-100  # dividing by less would overflow a squared weight


@dataclass(frozen=True, eq=False)
class Scaler:
    """x ↦ (x − centre) / scale."""

    centre: Floats
    spread: Floats
    """The population standard deviation; 0 for a constant column."""

    @classmethod
    def identity(cls, features: int) -> "Scaler":
        return cls(np.zeros(features), np.ones(features))

    @property
    def scale(self) -> Floats:
        return np.where(self.spread > 0, np.maximum(self.spread, _LEAST_SCALE), 1.0)

    def apply(self, x: Floats) -> Floats:
        return (x - self.centre[:, None]) / self.scale[:, None]

    def inputs(self, x: Floats) -> Floats:
        """Scaled features over a row of ones, as models take them."""
        inputs = np.ones((len(x) + 1, x.shape[1]))
        np.subtract(x, self.centre[:, None], out=inputs[:-1])
        inputs[:-1] /= self.scale[:, None]
        return inputs

    def change_to(self, other: "Scaler") -> tuple[Floats, Floats]:
        """The scale and shift that give this scaler's output from the other's."""
        return other.scale / self.scale, (other.centre - self.centre) / self.scale


def measured(chunks: Sequence[Floats], rounding: float = 0.0) -> Sliced[Scaler]:
    """The scaler that standardises. A column is constant if its range is within `rounding` of its size."""
    count = sum(chunk.shape[1] for chunk in chunks)
    first = chunks[0][:, 0]
    low = first
    high = first
    total = np.zeros(len(first))
    for chunk in chunks:
        low, high = np.minimum(low, chunk.min(axis=1)), np.maximum(high, chunk.max(axis=1))
        total += (chunk - first[:, None]).sum(axis=1)  # about a point, so that an offset costs no digits
        yield
    centre = first + total / count
    varies = high - low > rounding * np.abs(high)
    span = np.where(varies, high - low, 1.0)
    squares = np.zeros(len(first))
    for chunk in chunks:
        squares += np.square((chunk - centre[:, None]) / span[:, None]).sum(axis=1)
        yield
    return Scaler(centre, np.where(varies, span * np.sqrt(squares / count), 0.0))
