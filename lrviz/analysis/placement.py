"""Good places for a feature map's handles."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.points import PointSet
from lrviz.models.features import Features, Place
from lrviz.slices import completed
from lrviz.training.design import Design, prepared, sample_of
from lrviz.training.diagnosis import POOR
from lrviz.training.optimum import Optimum, optimum
from lrviz.training.setup import YARDSTICK, Setup

_SAMPLE = 400
_GOOD_ENOUGH = 0.9
_TIE = 0.97


@lru_cache(maxsize=1)
def placed(features: Features, points: PointSet, *, afresh: bool = False) -> Features:
    """The map with its handles among the points. Unless `afresh`, they stay if they are near and do well."""
    x, labels = points.training
    if not features.handles or len(points.present) < 2:
        return features
    chosen = np.random.default_rng(0).choice(len(labels), min(len(labels), _SAMPLE), replace=False)
    x = x[:, chosen]
    labels = labels[chosen]
    # The class means come first and so win ties: they are the likeliest to suit points still to come.
    places = [*(x[:, labels == k].mean(axis=1) for k in np.unique(labels)[:3]), x.mean(axis=1)]
    places += [x[:, pick(along)] for along in (x[0], x[1]) for pick in (np.argmin, np.argmax)]
    left, right, bottom, top = points.bounds
    digits = [2 - int(np.floor(np.log10(span))) for span in (right - left, top - bottom)]
    tidy: list[Place] = [(round(float(a), digits[0]), round(float(b), digits[1])) for a, b in places]
    tried = [features.with_handles(*handles) for handles in combinations(tidy, len(features.handles))]
    scores = [_explained(candidate.apply(x), labels) for candidate in tried]
    near = all(left <= a <= right and bottom <= b <= top for a, b in features.handles.values())
    if near and not afresh and _explained(features.apply(x), labels) >= _GOOD_ENOUGH * max(scores):
        return features
    return next(each for each, score in zip(tried, scores, strict=True) if score >= _TIE * max(scores))


@lru_cache(maxsize=2)
def best_line(features: Features, points: PointSet) -> tuple[Optimum, PointSet] | None:
    """Logistic regression's best in these features, on a sample of the points; and that sample."""
    x, labels = points.training
    chosen = sample_of(len(labels), _SAMPLE)
    sample = PointSet.of(x[:, chosen], labels[chosen], points.classes)
    design = completed(prepared(sample, Setup(features=features), None)) if len(sample.present) > 1 else None
    return (completed(optimum(YARDSTICK, design)), sample) if isinstance(design, Design) else None


def leaves_mixed(features: Features, points: PointSet) -> bool:
    """Whether even the best line in these features gets many points wrong."""
    found = best_line(features, points)
    return bool(found and np.mean(found[0].function.verdicts(found[1].x) == found[1].labels) < POOR)


def _explained(features: Floats, labels: Ints) -> float:
    """How much of the variance of the one-hot targets a linear fit on the features explains."""
    inputs = (features - features.mean(axis=1, keepdims=True)).T
    size = np.abs(inputs).max(axis=0)
    inputs /= np.where(size > 0, size, 1)
    targets = np.equal.outer(labels, np.unique(labels)).astype(float)
    return float(np.square(inputs @ np.linalg.lstsq(inputs, targets, rcond=1e-8)[0]).sum())
