"""The training points made ready for a model: in chunks, as features, scaled, with their targets."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Bools, Floats, Ints
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.models.base import Descending, Shape
from lrviz.models.features import Features, Plain
from lrviz.models.losses import one_hot, targets, verdicts
from lrviz.slices import Sliced
from lrviz.training.function import Encoding, features_of
from lrviz.training.scaling import Scaler, measured
from lrviz.training.setup import Setup

_CHUNK = 8192
_CHUNK_CELLS = 100_000  # wide models get shorter chunks, so that none takes much over a millisecond
_ROUNDING = 1e-13  # a computed feature that varies by less is constant but for rounding
_REGROWTH = 3
_NEIGHBOURHOOD_SAMPLE = 400


@dataclass(frozen=True)
class Batch:
    x: Floats
    inputs: Floats
    targets: Floats
    members: Floats | None = None
    """For a closed-form or a chain model: a row a class, with no 1 in the column of an unlabelled point."""

    def labelled(self) -> tuple[Floats, Floats]:
        """x and the targets."""
        known = None if self.members is None else self.members.any(axis=0)
        if known is None or known.all():
            return self.x, self.targets
        return self.x[:, known], self.targets[:, known]


@dataclass(frozen=True, eq=False)
class Design:
    encoding: Encoding
    batches: tuple[Batch, ...]
    count: int
    """Of the labelled points."""
    columns: Scaler
    """Standardises today's points."""
    standard: Scaler
    """Standardises their features, whether or not descent runs on those."""
    moments: Floats
    """The mean of x xᵀ over the inputs."""
    outgrown: bool
    """Whether the points have spread so far since the run began that it must begin again."""
    class_weights: Floats | None
    """For each of the encoding's classes."""
    masses: tuple[float, ...]
    """What each class's training points weigh together."""

    def weights_of(self, targets: Floats) -> Floats | None:
        return _weights_of(targets, self.class_weights)

    @cached_property
    def curvature(self) -> float:
        return float(np.linalg.eigvalsh(self.moments)[-1]) or 1.0

    @cached_property
    def reachable(self) -> float:
        """The share of points that agree with their neighbours, which a boundary that bends can get right."""
        sample = self.sample(_NEIGHBOURHOOD_SAMPLE)
        x = self.columns.apply(sample.x)
        distances = np.square(x[:, :, None] - x[:, None]).sum(axis=0)
        near = distances <= np.sort(distances, axis=0)[max(0, round(len(distances) ** 0.5 / 2) - 1)]
        signs = 2 * sample.targets - 1
        return float(np.mean(verdicts(signs @ near) == verdicts(signs)))

    def gather(self, chosen: Ints) -> Batch:
        """These training points, in the order of the set."""
        chosen = np.sort(chosen)
        which, within = np.divmod(chosen, self.batches[0].x.shape[1])
        picks = [(self.batches[index], within[which == index]) for index in dict.fromkeys(which.tolist())]
        x, inputs, targets = (
            np.hstack([getattr(batch, part)[:, at] for batch, at in picks])
            for part in ("x", "inputs", "targets")
        )
        return Batch(x, inputs, targets)

    def sample(self, most: int) -> Batch:
        """All training points, or the same random few each time."""
        return self.gather(sample_of(self.count, most))


def _weights_of(targets: Floats, class_weights: Floats | None) -> Floats | None:
    return None if class_weights is None else class_weights @ one_hot(targets)


@lru_cache(maxsize=8)
def sample_of(count: int, most: int) -> Ints:
    return (
        np.arange(count)
        if count <= most
        else np.sort(np.random.default_rng(0).choice(count, most, replace=False))
    )


class Undefined(NamedTuple):
    """The labelled points at which a feature is not finite."""

    feature: str
    """The title of the first such feature."""
    own: Bools
    """Its points."""
    points: Bools
    """Those of all such features."""


def _undefined(points: PointSet, features: Features, basis: Scaler) -> Sliced[Undefined | None]:
    parts = []
    for start in range(0, len(points), _CHUNK):
        part = slice(start, start + _CHUNK)
        parts.append(
            np.isnan(features_of(points.x[:, part], features, basis)) & (points.labels[part] != UNLABELLED)
        )
        yield
    bad = np.hstack(parts)
    row = int(bad.any(axis=1).argmax())
    return Undefined(features.titles[row], bad[row], np.asarray(bad.any(axis=0))) if bad.any() else None


def prepared(points: PointSet, setup: Setup, basis: Scaler | None) -> Sliced[Design | Undefined]:
    """`basis` is that of the run which goes on, if one does."""
    x, labels = setup.learns_from(points)
    classes = setup.classes(points)
    count = len(points.training[1])
    descends = isinstance(setup.model, Descending)
    width = len(setup.features.names)
    if isinstance(setup.model, Descending):
        width = sum(setup.model.widths(Shape(width, len(classes))))
    length = (
        len(labels) if setup.model.chained or setup.model.searches else min(_CHUNK, _CHUNK_CELLS // width)
    )
    parts = [slice(start, start + length) for start in range(0, len(labels), length)]
    columns = yield from measured([x[:, part] for part in parts])

    standardize = setup.standardizes(points)
    # Two nearly level first clicks make a tiny spread, whose huge weights saturate a cascade for good.
    outgrown = basis is not None and standardize and bool((columns.spread > _REGROWTH * basis.spread).any())
    if basis is None or outgrown:
        basis = columns

    if not setup.features.always_finite and (found := (yield from _undefined(points, setup.features, basis))):
        return found
    features = []
    for part in parts:
        features.append(features_of(x[:, part], setup.features, basis))
        yield
    standard = columns if isinstance(setup.features, Plain) else (yield from measured(features, _ROUNDING))
    scaler = standard if standardize else Scaler.identity(len(standard.centre))

    used = setup.model.used(len(scaler.centre))
    if standardize and not used[-1]:  # centring would bring a bias back in
        scaler = Scaler(0 * standard.centre, np.hypot(standard.centre, standard.spread))
    batches = []
    moments = np.zeros((len(scaler.centre) + 1,) * 2)
    features.reverse()
    weights = setup.model.class_weights(points.training_counts)
    class_weights = None if weights is None else np.take(weights, classes)
    for part in parts:
        inputs = scaler.inputs(features.pop())
        inputs[~used] = 0
        members = (
            None if descends and not setup.model.chained else 1.0 * np.equal.outer(classes, labels[part])
        )
        batches.append(Batch(x[:, part], inputs, targets(labels[part], classes), members))
        c = _weights_of(batches[-1].targets, class_weights)
        moments += (inputs if c is None else c * inputs) @ inputs.T
        yield
    encoding = Encoding(setup.features, basis, scaler, classes, points.terms)
    masses = tuple(np.multiply(points.training_counts, weights or 1).tolist())
    return Design(
        encoding,
        tuple(batches),
        count,
        columns,
        standard,
        moments / len(labels),
        outgrown,
        class_weights,
        masses,
    )
