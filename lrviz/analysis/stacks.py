"""Points that lie on the very same place."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.points import PointSet

MAX_PLACES = 5000


class Stacks(NamedTuple):
    places: Floats
    """Shape (2, m)."""
    counts: Ints
    """A row a place and a column a class; the last column counts unlabelled points."""
    held_out: Ints
    """How many of those are held out."""


_known: WeakKeyDictionary[PointSet, Stacks | None] = WeakKeyDictionary()


def stacks_of(points: PointSet) -> Stacks | None:
    """The distinct places and who is on each, or None if they are too many to mark one by one."""
    if points not in _known:
        _known[points] = _count(points)
    return _known[points]


def _count(points: PointSet) -> Stacks | None:
    # A sample settles the usual large set without sorting it.
    sample = points.x[:, : MAX_PLACES + 500]
    if len(np.unique(sample[0] + 1j * sample[1])) > MAX_PLACES:
        return None
    places, which = np.unique(points.x[0] + 1j * points.x[1], return_inverse=True)
    if len(places) > MAX_PLACES:
        return None
    width = len(points.classes) + 1
    cells = which * width + points.labels % width
    counts, held_out = (
        np.bincount(some, minlength=len(places) * width).reshape(-1, width)
        for some in (cells, cells[points.held_out])
    )
    return Stacks(np.array([places.real, places.imag]), counts, held_out)
