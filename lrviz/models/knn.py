"""k nearest neighbours: P(C|x) is C's share of the k training points that are nearest to x.

θ has a column for each of those points: x₁, x₂, and a 1 in the row of its class.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, ClassVar

import numpy as np

from lrviz.arrays import Array, Floats, Ints
from lrviz.language import tr
from lrviz.limits import MAX_SETUPS
from lrviz.models.base import ClosedForm, Scaling, Shape
from lrviz.models.losses import IMPOSSIBLE
from lrviz.models.options import Count

ROUNDING = 1e-9  # distances this alike are equal, or a change of units would decide between them
MOST_POINTS = 20_000
_BLOCK = 15_000  # distances that are worked out at once


def fit(X: Array, Y: Array) -> Array:
    """There is nothing to learn: the points are the model."""
    return X, Y


def predict(fitted: Array, X: Array, neighbours: int) -> Array:
    known, Y = fitted
    return np.array([Y[nearest(np.sum((known - x) ** 2, axis=1), neighbours)].mean(axis=0) for x in X])


def nearest(distances: Array, k: int) -> Array:
    """True for the k smallest along the last axis. Of equally near points, the earlier win."""
    k = min(k, distances.shape[-1])
    last = np.partition(distances, k - 1)[..., k - 1 : k]
    chosen = distances <= last * (1 + ROUNDING)
    if np.count_nonzero(chosen) > k * last.size:
        level = chosen & (distances >= last * (1 - ROUNDING))
        spare = chosen.sum(axis=-1, keepdims=True) - k
        chosen &= ~level | (level.cumsum(axis=-1) <= level.sum(axis=-1, keepdims=True) - spare)
    return chosen


def _squared_distances(x: Floats, known: Floats) -> Floats:
    """A row for each column of x."""
    distances = np.square(x[0, :, None] - known[0])
    distances += np.square(x[1, :, None] - known[1])
    return np.asarray(distances)


def _candidates(known: Floats, low: Floats, high: Floats, k: int) -> Ints:
    """Those that may be a neighbour of some place in this box.

    A point that is further than the same k others from each corner is so from all the box.
    """
    corners = np.array([[low[0], low[0], high[0], high[0]], [low[1], high[1], low[1], high[1]]])
    distances = _squared_distances(corners, known)
    central = np.argpartition(distances.sum(axis=0), k - 1)[:k]
    reach = distances[:, central].max(axis=1, keepdims=True)
    return np.flatnonzero((distances <= reach * (1 + 10 * ROUNDING)).any(axis=0))


def _votes(points: Floats, x: Floats, k: int) -> Floats:
    """As `predict` counts them. The places are halved again and again, and each half keeps its candidates."""
    if x.shape[1] * points.shape[1] > _BLOCK:
        points = points.take(_candidates(points[:2], x.min(axis=1), x.max(axis=1), k), axis=1)
    if x.shape[1] * points.shape[1] <= _BLOCK or x.shape[1] == 1:
        return np.asarray(points[2:] @ nearest(_squared_distances(x, points), k).T.astype(float))
    middle = x.shape[1] // 2
    order = np.argpartition(x[np.ptp(x, axis=1).argmax()], middle)
    votes = np.empty((len(points) - 2, x.shape[1]))
    for half in (order[:middle], order[middle:]):
        votes[:, half] = _votes(points, x.take(half, axis=1), k)
    return votes


@lru_cache(maxsize=2 * MAX_SETUPS)
def _counter(theta: bytes, classes: int, k: int) -> Callable[[bytes], Floats]:
    """It remembers its votes, as layers and views ask about the same places frame after frame."""
    points = np.frombuffer(theta).reshape(2 + classes, -1)
    return lru_cache(maxsize=64)(
        lambda x: _votes(points, np.frombuffer(x).reshape(2, -1), min(k, points.shape[1]))
    )


class Knn(ClosedForm, frozen=True, tag="knn"):
    neighbours: Annotated[
        int, Count("k", tr("How many of the nearest points vote."), 1, 500, (1, 100), aliases=("neighbors",))
    ] = 5
    jumps: ClassVar[bool] = True
    scaling: ClassVar[Scaling] = "tables"
    searches: ClassVar[bool] = True

    @property
    def scene_format(self) -> int:
        return 2

    def statistics(self, x: Floats, members: Floats) -> Floats:
        """The points themselves. A model that searches gets them all in one batch."""
        return np.vstack([x[:2], members])

    def fit(self, statistics: Floats) -> tuple[Floats, tuple[int, ...]]:
        """Of a stack of points on one place, only the first k can ever vote."""
        order = np.lexsort(statistics[:2])
        x = statistics[:2, order]
        buried = order[self.neighbours :][(x[:, self.neighbours :] == x[:, : -self.neighbours]).all(axis=0)]
        return np.delete(statistics, buried, axis=1).ravel(), ()

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        places = x[:2].clip(-1e150, 1e150)
        votes = _counter(theta.tobytes(), shape.classes, self.neighbours)(places.tobytes())
        z = np.log(votes, out=np.full(votes.shape, IMPOSSIBLE), where=votes > 0)
        return np.asarray(z[:1] - z[1:] if shape.classes == 2 else z)

    def effort(self, theta: Floats) -> int:
        return len(theta) // 200 + self.neighbours
