"""Any scikit-learn classifier or pipeline. It is known by what it can do, so nothing is imported."""

import copy
import re
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, ClassVar, Self

import numpy as np

from lrviz.arrays import Bools, Floats
from lrviz.data.arrays import values_of
from lrviz.data.points import PointSet
from lrviz.language import mapped, tr
from lrviz.limits import CodeError, InputError
from lrviz.models.base import ClosedForm, Scaling, Shape
from lrviz.models.losses import CROSS_ENTROPY, TIE, Loss, Tally, one_hot, tally_of, verdicts
from lrviz.slices import Sliced, awaited

_LEAST_PROBABILITY = np.finfo(float).eps  # as in scikit-learn's log_loss
_GRID = 2000  # places; a question about more is taken for a grid over the plane
_FARTHEST = 1e38  # trees work in single precision
_HAIR = 1e-9


def _clone(estimator: Any) -> Any:
    return (
        estimator.__sklearn_clone__() if hasattr(estimator, "__sklearn_clone__") else copy.deepcopy(estimator)
    )


def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0].rstrip(".")


class Classifier:
    """The user's, which is only ever cloned."""

    def __init__(self, estimator: Any, table: Callable[[Floats], Any]) -> None:
        """`table` turns rows into what the estimator takes."""
        if isinstance(estimator, type):
            name = estimator.__name__
            raise InputError(f"model takes a classifier, and not its class: write {name}().")  # English
        if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
            raise InputError(
                f"model takes a name or a scikit-learn classifier, and not {estimator!r:.60}."  # English
            )
        self.estimator = _clone(estimator)
        self.table = table
        self.gives_probabilities = hasattr(estimator, "predict_proba")
        last = estimator.steps[-1][1] if isinstance(getattr(estimator, "steps", None), list) else estimator
        name = type(last).__name__
        # Translators: a scikit-learn pipeline that ends in the classifier {name}.
        self.title = name if last is estimator else tr("{name} pipeline", name=name)
        self.text = re.sub(r"\s+", " ", repr(estimator))
        self.grids = deque[Floats](maxlen=2)
        """Those last drawn. The next fit scores them on its thread, so that drawing need not wait."""
        self.thread = ThreadPoolExecutor(1)

    def failure(self, error: Exception) -> CodeError:
        reason = f"{type(error).__name__}: " + mapped(_first_line, str(error))
        return CodeError(
            tr("{model} cannot be fitted to these points ({reason}).", model=self.title, reason=reason)
        )


class Fitted:
    def __init__(self, classifier: Classifier, points: PointSet) -> None:
        self._classifier = classifier
        self._estimator = _clone(classifier.estimator)
        values = values_of(points.classes)
        x, labels = points.training
        self._estimator.fit(classifier.table(x.T.copy()), values[labels])
        if not hasattr(self._estimator, "classes_"):
            raise TypeError(tr("it is not a classifier"))
        known = np.asarray(self._estimator.classes_).tolist()
        self._classes = values[list(points.present)]
        self._columns = [known.index(value) for value in self._classes.tolist()]
        grids = [*classifier.grids.copy()]
        places = np.hstack([points.x, *grids])
        scores = np.hstack([self._scored(points.x), *map(self._scored_if_possible, grids)])
        self._keys, firsts = np.unique(places[0] + 1j * places[1], return_index=True)
        self._scores = scores[:, firsts]
        self.jumps = bool(np.unique(self._scores[0]).size < 0.75 * len(self._keys))
        self._remembered = lru_cache(maxsize=32)(
            lambda x: self._scored_if_possible(np.frombuffer(x).reshape(2, -1))
        )

    def scores(self, x: Floats) -> Floats:
        keys = x[0] + 1j * x[1]
        at = self._keys.searchsorted(keys).clip(0, len(self._keys) - 1)
        z = self._scores[:, at]
        new = self._keys[at] != keys
        if new.any():
            z[:, new] = self._remembered(np.ascontiguousarray(x[:, new]).tobytes())
        if new.sum() > _GRID:
            self._classifier.grids.append(x)
        return z

    def _scored_if_possible(self, x: Floats) -> Floats:
        """Where the classifier refuses to answer, as an encoder does for a new value, all classes tie."""
        try:
            return self._scored(x)
        except Exception:
            return np.zeros((Shape(2, len(self._columns)).outputs, x.shape[1]))

    def _scored(self, x: Floats) -> Floats:
        z = self._of_each_class(x.T.clip(-_FARTHEST, _FARTHEST))
        return np.asarray(z[:1] - z[1:] if len(z) == 2 else z)

    def _won(self, rows: Floats) -> Bools:
        answers = self._estimator.predict(self._classifier.table(rows))
        return np.asarray(np.equal.outer(self._classes, np.ravel(answers)))

    def _of_each_class(self, rows: Floats) -> Floats:
        estimator = self._estimator
        X = self._classifier.table(rows)
        if self._classifier.gives_probabilities:
            p = np.asarray(estimator.predict_proba(X), float).T[self._columns]
            logs: Floats = np.log(np.nan_to_num(p).clip(_LEAST_PROBABILITY))
            if (tied := (logs >= logs.max(axis=0) - TIE).sum(axis=0) > 1).any():
                logs[:, tied] += _HAIR * self._won(rows[tied])  # a tie goes as the classifier says
            return logs
        z = (
            np.asarray(estimator.decision_function(X), float).T
            if hasattr(estimator, "decision_function")
            else None
        )
        if z is not None and z.ndim == 1:
            return np.array([-z / 2, z / 2])[self._columns]
        won = self._won(rows)
        if z is None or len(z) != len(won):
            return np.asarray(won, float)
        # Where votes between pairs of classes are tied, the highest score may not be the answer.
        z = z[self._columns]
        return np.where(won & (z < z.max(axis=0)), z.max(axis=0) + _HAIR, z)


def _mistakes(z: Floats, t: Floats) -> Floats:
    return np.asarray(1.0 * (verdicts(z) != one_hot(t).argmax(axis=0)))


def _total(z: Floats, t: Floats) -> tuple[Tally, Floats]:
    return tally_of(_mistakes(z, t), z, t), np.zeros_like(z)


ERROR_RATE = Loss(tr("Error rate"), _total, _mistakes, lambda shares: 1 - max(*shares, 1 - sum(shares)))


class Estimator(ClosedForm, frozen=True, tag="estimator"):
    classifier: Classifier | None = None
    fitted: Fitted | None = None
    guest: ClassVar[bool] = True
    scaling: ClassVar[Scaling] = "never"
    searches: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return self.classifier.title if self.classifier else super().name

    @property
    def gives_probabilities(self) -> bool:  # type: ignore[override]
        return not self.classifier or self.classifier.gives_probabilities

    @property
    def jumps(self) -> bool:  # type: ignore[override]
        return bool(self.fitted and self.fitted.jumps and self.gives_probabilities)

    @property
    def criterion(self) -> Loss:
        return CROSS_ENTROPY if self.gives_probabilities else ERROR_RATE

    @property
    def structure(self) -> object:
        return self.classifier

    def fit(self, statistics: Floats) -> tuple[Floats, tuple[int, ...]]:
        return np.zeros(0), ()

    def learned(self, points: PointSet) -> Sliced[Self]:
        assert self.classifier
        fitting = self.classifier.thread.submit(Fitted, self.classifier, points)
        try:
            return self.changed(fitted=(yield from awaited(fitting)))
        except Exception as error:
            raise self.classifier.failure(error) from error
        finally:
            fitting.cancel()  # or a drag would queue up fits that nobody waits for

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        assert self.fitted
        return self.fitted.scores(x[:2])

    def effort(self, theta: Floats) -> int:
        return 50
