"""Where the points are drawn, if that is not simply where they lie. None of this changes the data."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from lrviz.analysis.stacks import MAX_PLACES
from lrviz.arrays import Floats, Ints
from lrviz.data.points import UNLABELLED, Bounds, PointSet
from lrviz.gui.plane.heights import BAND, ROW, Heights, heights_of
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame
from lrviz.session.interpolation import eased

_SPREAD = 0.2  # to each side of a word's 0 or 1
_STACKING = 0.024  # of the height from 0 to 1, between the points of a stack
_EVEN = 0.7548776662466927, 0.5698402909980532  # multiples of these fill a square evenly


def _lots(points: PointSet, axis: int) -> Floats:
    """From 0 to 1. A point keeps its own through edits."""
    return np.asarray(points.ids * _EVEN[axis] % 1)


def groups_of(points: PointSet) -> tuple[Floats, Ints, Floats, Floats]:
    """The distinct x, each point's index among them, and each one's trials and its share in C1."""
    places, which = np.unique(points.x[0], return_inverse=True)
    trials = np.bincount(which, points.labels != UNLABELLED, len(places)).astype(float)
    return places, which, trials, np.bincount(which, points.labels == 0, len(places)) / np.maximum(trials, 1)


def share_heights(shares: Floats, heights: Heights) -> Floats:
    if heights.scale == "score":
        return heights.at(shares)
    with np.errstate(divide="ignore"):
        return heights.held(heights.of_log_odds(np.log(shares / (1 - shares)).clip(-50, 50)))


def in_groups(points: PointSet) -> bool:
    return points.grouped and points.single_feature and len(points.classes) == 2


def _depths(points: PointSet) -> Floats:
    """From 0 to 1: how far each point stands out from its row, so that a stack can be counted."""
    if points.words[0] or len(points) > MAX_PLACES:
        return _lots(points, 1)
    _, which, sizes = np.unique(points.x[0] + 1j * points.labels, return_inverse=True, return_counts=True)
    order = np.argsort(which, kind="stable")
    ranks = np.empty(len(points))
    ranks[order] = np.arange(len(points)) - (sizes.cumsum() - sizes)[which[order]]
    return np.asarray(ranks / max(BAND / _STACKING, sizes.max(initial=1) - 1))


@lru_cache(maxsize=4)
def _drawn(points: PointSet, heights: Heights | None) -> PointSet:
    x = points.x.copy()
    if heights and in_groups(points):
        _, which, _, shares = groups_of(points)
        x[1] = share_heights(shares, heights)[which]
        return replace(points, x=x)
    for axis in (axis for axis, words in enumerate(points.words) if words):
        x[axis] += _SPREAD * (2 * _lots(points, axis) - 1)
    if heights and heights.rows:
        x[1] = heights.at(-ROW * (points.labels % heights.rows + 0.8 + 0.5 * _depths(points)))
    elif heights:
        rows, outwards = np.array([[1, 0, 0.5], [1, -1, 1]])[:, points.labels]
        x[1] = heights.at(rows + outwards * BAND * _depths(points))
    return replace(points, x=x)


def _at_rest(scene: Scene) -> PointSet:
    points = scene.points
    if points.single_feature:
        return _drawn(points, heights_of(scene))
    return _drawn(points, None) if any(points.words) else points


def bounds_of(scene: Scene) -> Bounds:
    """With one predictor, only its own axis can be moved."""
    left, right, *_ = bounds = scene.show.bounds
    return (left, right, *heights_of(scene).span) if scene.points.single_feature else bounds


def looking_at(scene: Scene, bounds: Bounds) -> Scene:
    return scene.with_show(
        bounds=bounds[:2] + scene.show.bounds[2:] if scene.points.single_feature else bounds
    )


def drawn_points(frame: Frame) -> PointSet:
    """After a change of columns, each row's point glides from where it was on the screen."""
    scene = frame.scene
    drawn = _at_rest(scene)
    if frame.departure is None or not len(frame.departure.points) or len(drawn) > MAX_PLACES:
        return drawn
    points, show, share = frame.departure
    before = replace(scene, data=replace(scene.data, points=points), show=show)
    (old_low, old_high), (low, high) = (
        np.reshape(bounds_of(each), (2, 2, 1)).swapaxes(0, 1) for each in (before, scene)
    )
    starts = low + (_at_rest(before).x - old_low) / (old_high - old_low) * (high - low)
    at = points.ids.searchsorted(drawn.ids).clip(0, len(points) - 1)
    starts = np.where(points.ids[at] == drawn.ids, starts[:, at], drawn.x)
    return replace(drawn, x=starts + eased(share) * (drawn.x - starts))
