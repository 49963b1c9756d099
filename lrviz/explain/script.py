"""A run as a numpy script: the model's own plain functions, and a `main` that calls them.

The user's text reaches a script only through repr(), so that it is always a string and never code.
"""

import inspect
import math
from collections.abc import Callable, Iterable
from functools import partial
from textwrap import fill, indent
from typing import Any

import msgspec
import numpy as np

from lrviz.analysis.metrics import confusion
from lrviz.arrays import Array, Floats
from lrviz.explain.source import Source
from lrviz.models.features import Plain
from lrviz.models.losses import TIE
from lrviz.training.state import RunState

MOST_INLINE_POINTS = 1000
_WIDTH = 84


def classify(f: Array, threshold: float) -> Array:
    """Each point's index in CLASSES. A tie goes to the earlier class."""
    if f.ndim == 1:
        return np.where(f >= threshold - TIE / 4, 0, 1)
    return np.argmax(f >= f.max(axis=1, keepdims=True) - TIE / 4, axis=1)


def report(main: Array, points: Array, in_lrviz: tuple[float, int]) -> None:
    """Print the result. If lrviz got another, try whether rounding can be the cause."""
    mean_loss, called = main(points)
    labels = points[:, 2]
    if np.all(labels < 0):
        print("points in each class", np.bincount(called))
        return
    result = mean_loss, np.sum(called == labels)
    print("loss {:.8g}\ncorrect {} of {}".format(*result, np.sum(labels >= 0)))
    if not np.allclose(result, in_lrviz, rtol=1e-6, atol=1e-12):
        print("lrviz ended at a loss of {:.8g}, with {} correct.".format(*in_lrviz))
        for nudge in np.random.default_rng(0).normal(0, 1e-15, (5, *points.shape)):
            mean_loss, called = main(points + nudge * np.abs(points).max(axis=0) * [1, 1, 0])
            if not np.allclose(result, (mean_loss, np.sum(called == labels)), rtol=1e-7, atol=1e-13):
                print("Rounding makes this run chaotic: the points' last digits change its result.")
                return


def training_rows(run: RunState) -> tuple[Floats, list[int]]:
    """An unlabelled point has the class −1."""
    x, labels = run.setup.learns_from(run.points)
    return x, np.where(labels < 0, -1, np.searchsorted(run.setup.classes(run.points), labels)).tolist()


def _wrapped(opening: str, items: Iterable[str], closing: str) -> str:
    text = ", ".join(item.replace(" ", "\0") for item in items)
    if len(opening + text + closing) > _WIDTH:
        lines = fill(text + ",", _WIDTH, break_on_hyphens=False, break_long_words=False)
        text = f"\n{indent(lines, '    ')}\n"
    return opening + text.replace("\0", " ") + closing


class Script:
    """A family finds X, with a row a point, and the one-hot Y. It adds lines, and ends with `evaluate`."""

    def __init__(self, run: RunState, threshold: float) -> None:
        assert run.now and run.design
        self.run = run
        self.design = run.design
        self.two_classes = len(run.design.encoding.classes) == 2
        latest = run.entries[-1].period
        # It starts at the last edit, or at the step on show if that came before it.
        first = (
            next(each for each in run.entries if each.period is latest)
            if run.now.period is latest
            else run.now
        )
        self.steps = range(first.step, run.now.step)
        self.theta = first.function.theta_for(run.design.encoding.scaler)
        """At the first of those steps, in the units of X."""
        self._threshold = threshold
        self._source = Source()
        self._lines = ["# 1. Preprocess"]
        self._preprocess()
        self.add("", "# 2. Run")
        if first.step:
            self.add(f"# The run was edited, so this is its function at step {first.step}.")

    def add(self, *lines: str) -> None:
        self._lines += lines

    def set(self, name: str, values: Floats, remark: str = "") -> None:
        """Write a number or an array out."""
        closing = f"  # {remark}" * bool(remark)
        if np.ndim(values):
            self.add(_wrapped(f"{name} = np.array([", map(repr, values.tolist()), "])" + closing))
        else:
            self.add(f"{name} = {float(values)!r}{closing}")

    def repeat(self, *lines: str) -> None:
        """Once for each step."""
        bounds = f"{self.steps.start}, " * bool(self.steps.start) + str(self.steps.stop)
        self.add(f"for step in range({bounds}):", indent("\n".join(lines), "    "))

    def call(self, function: Callable[..., Any], *arguments: str, **settings: object) -> str:
        """The text of a call. A parameter that is not given is the model's option of that name."""
        if isinstance(function, partial):
            return self.call(function.func, *arguments, **function.keywords, **settings)
        written = self._source.written
        options = [
            f"{name}={written(settings[name] if name in settings else getattr(self.run.setup.model, name))}"
            for name in [*inspect.signature(function).parameters][len(arguments) :]
        ]
        return f"{written(function)}({', '.join([*arguments, *options])})"

    def classified(self, f: str) -> str:
        """The text that calls each point, from its probabilities or scores."""
        function = self.run.function
        cut = function.model.threshold + function.cut(self._threshold)
        return self.call(
            classify, f, threshold=self._threshold if function.model.gives_probabilities else cut
        )

    def evaluate(self, loss: str, called: str, *before: str) -> None:
        self.add("", "# 3. Evaluate", *before, f"return {loss}, {called}")

    def text(self, title: str, points_name: str) -> str:
        """Too many points stand in a file of that name."""
        assert self.run.measure
        source = self._source
        if sum(batch.x.shape[1] for batch in self.design.batches) > MOST_INLINE_POINTS:
            source.imports["Path"] = "from pathlib import Path"
            points = f'POINTS = np.loadtxt(Path(__file__).with_name({points_name!r}), delimiter=",")'
        else:
            x, labels = training_rows(self.run)
            points = _wrapped("POINTS = [", map(repr, zip(*x.tolist(), labels, strict=True)), "]")
        functions = [*source.definitions]
        right = confusion(
            self.run.function, self.run.points, self.run.points.trained, self._threshold
        ).trace()
        own = math.inf if self.run.loss_is_infinite else float(self.run.measure.loss), int(right)
        if self.run.loss_is_infinite:
            source.imports["inf"] = "from math import inf"
        last = self.call(report, "main", "np.array(POINTS, float)", in_lrviz=own)
        classes = [self.run.points.classes[k] for k in self.design.encoding.classes]
        head = [f'"""{title}, exported from lrviz. It needs only numpy."""', "", *source.imports.values(), ""]
        head += [f"CLASSES = {classes!r}", *source.constants.values()]
        main = [
            '@np.errstate(over="ignore")  # where e⁻ᶻ overflows, σ(z) is still right',
            "def main(points):",
        ]
        main.append(indent("\n".join(self._lines), "    "))
        foot = f"# x1, x2, and the class's index in CLASSES\n{points}\n\n{last}\n"
        return "\n\n\n".join(["\n".join(head), *functions, "\n".join(main), source.definitions[-1], foot])

    def _preprocess(self) -> None:
        encoding = self.design.encoding
        features = encoding.features
        self.add(
            "X = points[:, :2]", "Y = 1.0 * (points[:, 2:] == np.arange(len(CLASSES)))  # a column a class"
        )
        if features.unit_free:
            self.add(f"X = (X - {encoding.basis.centre.tolist()}) / {encoding.basis.scale.tolist()}")
        if features.expressions:
            self.add("x1, x2 = X.T", _wrapped("X = np.column_stack([", features.expressions, "])"))
        elif not isinstance(features, Plain):
            mapped = self.call(
                type(features).function, "X[:, 0]", "X[:, 1]", **msgspec.structs.asdict(features)
            )
            self.add(f"X = np.column_stack({mapped})")
        if encoding.scaler is self.design.standard:
            self.add("scale = X.std(axis=0)")
            if constant := np.flatnonzero(encoding.scaler.spread == 0).tolist():
                self.add(f"scale[{constant}] = 1  # constant")
            self.add("X = (X - X.mean(axis=0)) / scale")
        elif self.run.setup.standardizes(self.run.points):
            self.set("scale", encoding.scaler.scale, "centring would bring in a bias")
            self.add("X = X / scale")
        if unused := np.flatnonzero(~self.run.setup.model.used(len(features.names))[:-1]).tolist():
            self.add(f"X = X * ~np.isin(range(X.shape[1]), {unused})  # their constraints are off")
