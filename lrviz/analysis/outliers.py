"""Points so far from the rest that they set a column's whole spread, as a code for a missing value does."""

from weakref import WeakKeyDictionary

import numpy as np

from lrviz.arrays import Ints
from lrviz.data.points import PointSet
from lrviz.training.design import sample_of

_SAMPLE = 2000
_FAR = 20  # times the distance from the median within which nine points in ten lie
_SWAMPED = 5  # times the spread that the column has without them
_known: WeakKeyDictionary[PointSet, Ints] = WeakKeyDictionary()


def far_points(points: PointSet) -> Ints:
    """Their indices, in order."""
    if points not in _known:
        x = points.training[0]
        far = np.zeros(x.shape[1], bool)
        for column in x if x.size else ():
            sample = column[sample_of(len(column), _SAMPLE)]
            middle = np.median(sample)
            usual = np.quantile(np.abs(sample - middle), 0.9, method="lower")
            beyond = np.abs(column - middle) > _FAR * usual
            if usual and beyond.any() and column.std() > _SWAMPED * column[~beyond].std():
                far |= beyond
        _known[points] = points.trained[far]
    return _known[points]
