"""How each live number is read from a frame and its function."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from lrviz.analysis.entropy import entropy, expectations
from lrviz.analysis.inference import Inference, Term, inferred, obstacle_of
from lrviz.analysis.metrics import confusion, judged, leads, outputs_at, rates, roc, verdicts_at
from lrviz.analysis.sequence import accuracies
from lrviz.arrays import Floats, Ints
from lrviz.data.points import PointSet
from lrviz.explain.formula import term_values
from lrviz.models.losses import probabilities, targets
from lrviz.scene.probe import spot_of
from lrviz.session.frame import Frame
from lrviz.slices import completed
from lrviz.training.design import Design, prepared
from lrviz.training.function import Function
from lrviz.training.setup import Setup

Value = float | str | None
"""None where the frame has no such number."""
Reader = Callable[[Frame, Function], Value]
_MOST_INFERRED = 10_000  # points; a fit to more would hold up the window


def share_right(frame: Frame, function: Function, indices: Ints) -> float | None:
    said = verdicts_at(function, frame.points, indices, frame.threshold)
    return float((said == frame.points.truth[indices]).mean()) if len(indices) else None


def correct(frame: Frame, function: Function) -> Value:
    if frame.threshold == 0.5:
        return frame.run.measure and frame.run.measure.correct
    return round((share_right(frame, function, frame.points.trained) or 0) * frame.run.count)


def weight(column: int) -> Reader:
    return lambda _, function: None if function.linear is None else float(function.linear[0, column])


def norm(frame: Frame, function: Function) -> Value:
    return None if function.linear is None else math.hypot(*function.linear[0, :-1].tolist())


def probed(frame: Frame, values: Callable[[Floats], Floats], row: int) -> float | None:
    spot = spot_of(frame.scene, None)
    found = values(spot.x) if spot else ()
    return float(found[row][0]) if row < len(found) else None


def probability(row: int) -> Reader:
    return lambda frame, f: probed(frame, f.probabilities, row) if f.model.gives_probabilities else None


def hidden_unit(unit: int) -> Reader:
    def read(frame: Frame, function: Function) -> Value:
        if len(function.layers) < 2:
            return None
        return probed(frame, lambda x: term_values(function, x)[:, None], unit)

    return read


def class_rate(which: int) -> Reader:
    def read(frame: Frame, function: Function) -> Value:
        matrix = confusion(function, frame.points, judged(frame.points), frame.threshold)
        return rates(matrix, function.encoding.classes[0])[which]

    return read


def auc(frame: Frame, function: Function) -> Value:
    indices = judged(frame.points)
    k = function.encoding.classes[0]
    curve = roc(leads(function, frame.points, indices, k), frame.points.labels[indices] == k)
    return curve and curve.area


def chain_accuracy(which: int) -> Reader:
    return lambda frame, f: accuracies(f, frame.points)[which] if f.model.chained else None


def curve_error(size: int) -> Reader:
    def read(frame: Frame, function: Function) -> Value:
        curves = frame.curves
        row = frame.scene.selected
        if not (
            curves and curves.done == 1 and curves.sizes and row < len(curves.means)
        ):  # early means can mislead
            return None
        return float(curves.means[row, np.abs(np.array(curves.sizes) - size).argmin()])

    return read


def widest_gap(frame: Frame, function: Function) -> Value:
    if not (function.model.gives_probabilities and frame.run.count):
        return None
    data, model, *_ = expectations(function, frame.points, function.encoding.classes[0])
    return float(np.abs(data - model).max())


def supports(frame: Frame, function: Function) -> Value:
    return int(function.supported(*frame.points.training).sum()) if function.model.margin else None


def bits(frame: Frame, function: Function) -> Value:
    shares = frame.scene.show.distribution
    return shares and float(entropy(np.array(shares))) / math.log(2)


def _exp(power: float | None) -> float | None:
    """None also for what is too large for a float."""
    return math.exp(power) if power is not None and power < 709 else None


def _has_odds(function: Function) -> bool:
    return function.model.gives_probabilities and len(function.encoding.classes) == 2


def odds(frame: Frame, function: Function) -> Value:
    return _exp(probed(frame, function.outputs, 0)) if _has_odds(function) else None


def odds_ratio(frame: Frame, function: Function) -> Value:
    return _exp(float(function.linear[0, 0])) if _has_odds(function) and function.linear is not None else None


def slope(frame: Frame, function: Function) -> Value:
    p = probed(frame, function.probabilities, 0) if _has_odds(function) else None
    return None if p is None else p * (1 - p)


def nonzero(frame: Frame, function: Function) -> Value:
    return None if function.linear is None else int(np.count_nonzero(function.linear[:, :-1]))


def _picked(frame: Frame, function: Function) -> tuple[Ints, Floats] | None:
    """Its index and its target, if it has a class that the function knows."""
    index = frame.scene.show.picked
    if index is None or function.model.chained or frame.points.labels[index] not in function.encoding.classes:
        return None
    return np.array([index]), targets(frame.points.labels[[index]], function.encoding.classes)


def miss(frame: Frame, function: Function) -> Value:
    picked = _picked(frame, function)
    p = probed(frame, function.probabilities, 0) if function.model.gives_probabilities else None
    return None if picked is None or p is None else float(picked[1][0, 0]) - p


def point_loss(frame: Frame, function: Function) -> Value:
    if (picked := _picked(frame, function)) is None:
        return None
    index, target = picked
    return float(function.model.criterion.each(outputs_at(function, frame.points, index), target)[0])


def verdicts(*, are: bool, called: bool) -> Reader:
    """How many of the judged points are of the first class, or are not, and are called so, or are not."""

    def read(frame: Frame, function: Function) -> Value:
        matrix = confusion(function, frame.points, judged(frame.points), frame.threshold)
        first = np.arange(len(matrix)) == function.encoding.classes[0]
        return int(matrix[first == are][:, first == called].sum())

    return read


@lru_cache(maxsize=4)
def _best_fit(points: PointSet, setup: Setup) -> Inference | None:
    if obstacle_of(setup, points):
        return None
    design = completed(prepared(points, setup, None))
    fit = completed(inferred(design, points)) if isinstance(design, Design) else None
    return fit if isinstance(fit, Inference) else None


def _fit_of(frame: Frame) -> Inference | None:
    """A frame has its own only while a view shows it, but a slide's words need it at any time."""
    if len(frame.points) > _MOST_INFERRED:
        return None
    return _best_fit(frame.points, Setup(frame.setup.model, frame.setup.features))


def of_fit(read: Callable[[Inference], Value]) -> Reader:
    return lambda frame, _: read(fit) if (fit := _fit_of(frame)) else None


def of_first_weight(read: Callable[[Term], Value]) -> Reader:
    return of_fit(lambda fit: read(fit.terms[1]))


def band(end: int) -> Reader:
    def read(frame: Frame, function: Function) -> Value:
        fit = _fit_of(frame)
        return probed(frame, lambda x: probabilities(fit.band(x)[None])[0], end) if fit else None

    return read
