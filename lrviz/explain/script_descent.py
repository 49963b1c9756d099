"""The part of a script that descends: the start, and the loop of each optimiser."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from lrviz.arrays import Array, Floats
from lrviz.explain.script import Script
from lrviz.training.newton import newton_step
from lrviz.training.optimisers import minibatch, shrink

Functions = Mapping[str, Callable[..., Any]]
"""A model's plain functions, by their usual names."""
Parameters = Mapping[str, Floats | list[Floats]]
"""By name, as those functions take them. The biases are called b."""


def weighted(function: Array, X: Array, y: Array, c: Array) -> Array:
    """A function that gives a mean over the points, with each point counted c times."""
    shares = [weight * np.mean(c == weight) for weight in np.unique(c)]
    return mixture(shares, [function(X[c == weight], y[c == weight]) for weight in np.unique(c)])


def mixture(shares: Array, results: Array) -> Array:
    if isinstance(results[0], tuple | list):
        return [mixture(shares, parts) for parts in zip(*results, strict=True)]
    return sum(share * result for share, result in zip(shares, results, strict=True))


def _mean(script: Script, function: Callable[..., Any], own: list[str], y: str = "y", rows: str = "") -> str:
    """The text of a call for a loss or a gradient."""
    if script.design.class_weights is None:
        return script.call(function, *own, "X" + rows, y + rows)
    plain = f"lambda X, y: {script.call(function, *own, 'X', 'y')}"
    return script.call(weighted, plain, "X" + rows, y + rows, "c" + rows)


def one_layer(rows: Floats) -> dict[str, Floats]:
    """From a row (w, b) for each score."""
    own = rows[0] if len(rows) == 1 else rows.T
    return {"w": own[:-1], "b": own[-1]}


def _names(name: str, value: Floats | list[Floats]) -> list[str]:
    return [f"{name}{depth + 1}" for depth in range(len(value))] if isinstance(value, list) else [name]


def arguments(parameters: Parameters, prefix: str = "") -> list[str]:
    return [
        f"[{', '.join(_names(prefix + name, value))}]" if isinstance(value, list) else prefix + name
        for name, value in parameters.items()
    ]


def write_start(script: Script, parameters: Parameters) -> None:
    descent = script.run.descent
    assert descent
    script.add("y = Y[:, 0]  # 1 for the first class" if script.two_classes else "y = Y")
    if script.design.class_weights is not None:
        script.add(f"c = Y @ {script.design.class_weights.tolist()}  # each point's weight")
    summed = f" * {descent.factor}  # the sum is N times the mean" * (descent.factor > 1)
    script.add(f"rate = {descent.rate!r}{summed}")
    for name, value in parameters.items():
        for own, array in zip(
            _names(name, value), value if isinstance(value, list) else [value], strict=True
        ):
            script.set(own, array)


def write_loop(
    script: Script,
    functions: Functions,
    parameters: Parameters,
    targets: str = "y",
    extra: Sequence[str] = (),
) -> None:
    """`extra` lines may change the gradient, once it has its penalty."""
    descent = script.run.descent
    assert descent
    model = descent.model
    optimiser = descent.optimiser
    names = [own for name, value in parameters.items() for own in _names(name, value)]
    weights = [name for name in names if not name.startswith("b")]
    has_bias = bool(model.used(script.design.encoding.shape.features)[-1])
    lines = []
    rows = "[few]" * optimiser.samples
    if optimiser.samples:
        lines.append(f"few = {script.call(minibatch, str(descent.seed), 'step', 'len(X)')}")
    gradient = _mean(script, functions["gradient"], arguments(parameters), targets, rows)
    lines.append(f"{', '.join(arguments(parameters, 'd'))} = {gradient}")
    if model.l2:
        lines += [f"d{name} += {model.l2!r} * {name}  # the L2 penalty" for name in weights]
    if not has_bias:
        lines.append("db *= 0  # its constraint is off")
    lines += extra
    age = f"step - {script.steps.start}" if script.steps.start else "step"
    if function := type(optimiser).function:
        script.add(f"memory = dict.fromkeys({names})")
        for name in names:
            call = script.call(function, f"d{name}", f"memory[{name!r}]", f"{age} + 1")
            lines.append(f"d{name}, memory[{name!r}] = {call}")
    if optimiser.searches:
        curvature = script.call(functions["curvature"], "w", "b", "X")
        curvature = curvature if script.design.class_weights is None else f"(c * {curvature}.T).T"
        loss = f"lambda w, b: {_mean(script, functions['loss'], ['w', 'b'])}"
        step = script.call(newton_step, "w", "b", "X", "(dw, db)", curvature, loss, "rate", bias=has_bias)
        lines.append(f"w, b = {step}")
    elif model.decays:
        lines.append(f"share_of_w, share_of_b = {script.call(functions['decay'], 'rate', age)}")
        lines += [f"{name} -= rate * share_of_{name} * d{name}" for name in names]
    else:
        lines += [f"{name} -= rate * d{name}" for name in names]
    if model.l1:
        lines.append(f"w = {script.call(shrink, 'w', f'rate * {model.l1!r}')}")
    script.repeat(*lines)


def write_evaluation(script: Script, functions: Functions, parameters: Parameters) -> None:
    own = arguments(parameters)
    f = script.call(functions["predict"], *own, "X")
    script.evaluate(_mean(script, functions["loss"], own), script.classified("f"), f"f = {f}")
