"""How well a function does."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lrviz.analysis.sequence import held_out_loss, labelling
from lrviz.arrays import Bools, Floats, Ints
from lrviz.data.points import PointSet
from lrviz.limits import MAX_POINTS
from lrviz.models.losses import TIE, targets
from lrviz.training.design import sample_of
from lrviz.training.function import Function

MOST_JUDGED = 10_000
_judged: WeakKeyDictionary[PointSet, Ints] = WeakKeyDictionary()


def outputs_at(function: Function, points: PointSet, indices: Ints) -> Floats:
    """The outputs on some of the points. For a chain model, they are the logarithms of the marginals."""
    if function.model.chained:
        z = np.log(np.maximum(labelling(function, points).marginals[:, indices], 1e-300))
        return np.asarray(z[:1] - z[1:] if len(z) == 2 else z)
    x = points.x.take(indices, axis=1)
    z = np.empty((function.encoding.shape.outputs, len(indices)))
    for part in function.chunks(x):
        z[:, part] = function.outputs(x.take(part, axis=1))
    return z


def verdicts_at(function: Function, points: PointSet, indices: Ints, threshold: float = 0.5) -> Ints:
    """For a chain model, they are the best path."""
    if function.model.chained:
        return labelling(function, points).path[indices]
    return function.verdicts(points.x.take(indices, axis=1), threshold)


def confusion(function: Function, points: PointSet, indices: Ints, threshold: float = 0.5) -> Ints:
    """Rows are true classes, columns predicted."""
    classes = len(points.classes)
    counts = np.zeros(classes * classes, int)
    for chunk in function.chunks(points.x.take(indices, axis=1)):
        part = indices[chunk]
        cells = points.labels[part].astype(int) * classes + verdicts_at(function, points, part, threshold)
        counts += np.bincount(cells, minlength=len(counts))
    return counts.reshape(classes, classes)


def loss_on_test(function: Function, points: PointSet, most: int = MAX_POINTS) -> float:
    """The mean on the held-out points, or on a sample of them."""
    if function.model.chained:
        return held_out_loss(function, points)
    indices = points.test[sample_of(len(points.test), most)]
    t = targets(points.labels[indices], function.encoding.classes)
    return float(function.model.criterion.each(outputs_at(function, points, indices), t).mean())


class Rates(NamedTuple):
    """Of one class against the rest. None is 0/0."""

    precision: float | None
    recall: float | None
    f1: float | None
    false_alarms: float | None


def rates(matrix: Ints, k: int) -> Rates:
    hits = int(matrix[k, k])
    said = int(matrix[:, k].sum())
    are = int(matrix[k].sum())
    ratios = (hits, said), (hits, are), (2 * hits, said + are), (said - hits, int(matrix.sum()) - are)
    return Rates(*(above / below if below else None for above, below in ratios))


class Roc(NamedTuple):
    curve: Floats
    """Shape (2, m + 1): the false and the true positive rate, from (0, 0) on."""
    scores: Floats
    """The m distinct scores, descending: point i + 1 calls positive what is at least the i-th."""

    @property
    def area(self) -> float:
        """Tied scores make a slanted piece, and so count half."""
        return float(np.trapezoid(self.curve[1], self.curve[0]))


def roc(scores: Floats, positive: Bools) -> Roc | None:
    """None unless there are points of both kinds."""
    if positive.all() or not positive.any():
        return None
    order = np.argsort(-scores)
    scores, size = scores[order], np.abs(scores[order])
    apart = -np.diff(scores) > TIE * np.maximum(size[1:], min(1, size.max()))
    ends = np.append(np.flatnonzero(apart), len(scores) - 1)
    hits = positive[order].cumsum()[ends]
    counts = np.pad([ends + 1 - hits, hits], ((0, 0), (1, 0)))
    return Roc(counts / counts[:, -1:], scores[ends])


def leads(function: Function, points: PointSet, indices: Ints, k: int) -> Floats:
    """A score that ranks the points for class k against the rest: its log-odds, where there are any."""
    z = outputs_at(function, points, indices) - function.model.threshold
    row = function.encoding.classes.index(k)
    if len(z) == 1:
        return np.asarray(-z[0] if row else z[0])
    others = np.logaddexp.reduce(np.delete(z, row, axis=0)) if function.model.gives_probabilities else 0
    return np.asarray(z[row] - others)


def judged(points: PointSet) -> Ints:
    """The indices of the points that the window evaluates on: the held-out ones if any, or a sample."""
    if points not in _judged:
        indices = points.test if len(points.test) else np.flatnonzero(np.isin(points.labels, points.present))
        _judged[points] = indices[sample_of(len(indices), MOST_JUDGED)]
    return _judged[points]
