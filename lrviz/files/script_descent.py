"""The part of an exported script that descends: the start, the gradient and the update rule."""

from collections.abc import Iterable
from textwrap import dedent, fill, indent

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.base import SingleLayer
from lrviz.models.cascade import Cascade
from lrviz.models.losses import LOSSES
from lrviz.models.svm import BIAS_DECAY
from lrviz.training.descent import Objective
from lrviz.training.history import Entry
from lrviz.training.optimisers import ADAM, MINIBATCH, MOMENTUM, Adam, Minibatch, Momentum, Newton
from lrviz.training.run import Run

_SIGMOID = "0.5 + 0.5 * np.tanh(z / 2)"
_ACTIVATIONS = {
    "sigmoid": (_SIGMOID, "h * (1 - h)"),
    "tanh": ("np.tanh(z)", "1 - h**2"),
    "relu": ("np.maximum(z, 0)", "h > 0"),
}


def block(code: str) -> str:
    return dedent(code.rstrip()).strip("\n")


def wrapped(opening: str, items: Iterable[str], closing: str) -> str:
    text = ", ".join(item.replace(" ", "\0") for item in items)
    if len(opening + text + closing) > 84:
        text = (
            "\n" + indent(fill(text + ",", 84, break_on_hyphens=False, break_long_words=False), "    ") + "\n"
        )
    return opening + text.replace("\0", " ") + closing


def array_line(opening: str, values: Floats, closing: str = "") -> str:
    return wrapped(f"{opening}np.array([", map(repr, values.tolist()), f"]){closing}")


def function_lines(head: str, *lines: str) -> str:
    return "\n".join(["", head, indent("\n".join(lines), "    ")])


def first_entry(run: Run) -> Entry:
    """Where the script starts: at the last edit, or at the step on show if that came before it."""
    assert run.now
    latest = run.entries[-1].period
    return next(e for e in run.entries if e.period is latest) if run.now.period is latest else run.now


def descent_lines(run: Run) -> list[str]:
    """They leave the scores in z."""
    assert run.now and run.descent
    descent, first = run.descent, first_entry(run)
    model, encoding = descent.model, descent.design.encoding
    layers = model.layers(first.function.theta_for(encoding.scaler), encoding.shape)
    for depth in range(len(layers) - 1) if isinstance(model, Cascade) else ():
        assert isinstance(model, Cascade)
        silent = model.silent(depth)  # a unit that is off is as good as absent
        layers[depth : depth + 2] = (
            np.delete(layers[depth], silent, 0),
            np.delete(layers[depth + 1], silent, 1),
        )
    two = encoding.shape.outputs == 1
    lines = [
        "target = (y == 0)[:, None] * 1.0  # 1 for the first class"
        if two
        else "target = np.eye(len(CLASSES))[y]"
    ]
    lines += [f"rate = {descent.rate!r}"] + [f"l2 = {model.l2!r}"] * bool(model.l2)
    lines += [f"# The run was edited, so this is its function at step {first.step}."] * bool(first.step)
    if isinstance(model, Cascade):
        lines += ["W, B = [], []"]
        for layer in layers:
            lines += [
                array_line("W.append(", layer[:, :-1].T, ")"),
                array_line("B.append(", layer[:, -1], ")"),
            ]
        parameters, scores = "W + B", "forward(X)[1]"
    else:
        lines += [array_line("w = ", layers[0][:, :-1].T), array_line("b = ", layers[0][:, -1])]
        parameters, scores = "[w, b]", "X @ w + b"
    lines += [function_lines("def output(z):", _output(descent, two)), *_gradient(descent, two), ""]
    return [*lines, *loop(run, parameters), f"z = {scores}"]


def _output(descent: Objective, two: bool) -> str:
    if not descent.model.gives_probabilities:
        return "return z"
    if two:
        return f"return {_SIGMOID}  # σ(z), without overflow"
    return "return np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))  # softmax"


def _has_bias(descent: Objective) -> bool:
    return bool(descent.model.used(descent.design.encoding.shape.features)[-1])


def _gradient(descent: Objective, two: bool) -> list[str]:
    model, head = descent.model, "def gradient(X, target):"
    error = "f - target"
    if model.criterion is LOSSES["hinge"]:
        error = "(1 - 2 * target) * ((2 * target - 1) * f < 1)"
    elif model.criterion is LOSSES["square"]:
        error = (
            "(f - target) * f * (1 - f)"
            if two
            else "f * (f - target - np.sum((f - target) * f, 1, keepdims=True))"
        )
    error, penalty = f"error = ({error}) / len(X)  # ∂L/∂z", " + l2 * w" * bool(model.l2)
    if not isinstance(model, Cascade):
        slopes = f"return X.T @ error{penalty}, {'error.sum(axis=0)' if _has_bias(descent) else '0 * b'}"
        return [function_lines(head, "f = output(X @ w + b)", error, slopes)]
    value, slope = _ACTIVATIONS[model.activation]
    forward = f"""
        H = [X]
        for w, b in zip(W[:-1], B[:-1]):
            z = H[-1] @ w + b
            H.append({value})  # {model.activation}
        return H, H[-1] @ W[-1] + B[-1]
    """
    backward = f"""
        H, z = forward(X)
        f, dW, dB = output(z), [], []
        {error}
        for w, h in zip(W[::-1], H[::-1]):
            dW.insert(0, h.T @ error{penalty})
            dB.insert(0, error.sum(axis=0))
            error = (error @ w.T) * ({slope})  # the error of the layer before
        return dW + dB
    """
    return [function_lines("def forward(X):", block(forward)), function_lines(head, block(backward))]


def loop(run: Run, parameters: str) -> list[str]:
    assert run.now and run.descent
    descent, first, two = run.descent, first_entry(run).step, run.descent.design.encoding.shape.outputs == 1
    steps = f"for step in range({f'{first}, ' * bool(first)}{run.now.step}):"
    optimiser, gradient = descent.optimiser, "gradient(X, target)"
    before, inside = list[str](), list[str]()
    rate = f"rate * {'count' if descent.model.chained else 'len(X)'}" if descent.factor > 1 else "rate"
    summed = "  # the sum is N times the mean" * (descent.factor > 1)
    if isinstance(optimiser, Minibatch):
        draw = f"np.random.default_rng([{descent.seed}, step])"
        inside = [f"few = {draw}.choice(len(X), min({MINIBATCH}, len(X)), replace=False)"]
        gradient = "gradient(X[few], target[few])"
    decays = descent.model.decays
    each, arrays = ("p, rate", f"{parameters}, rates") if decays else ("p", parameters)
    if isinstance(optimiser, Newton):
        before, inside = _newton(descent, two)
    elif isinstance(optimiser, Momentum):
        before = [f"velocities = [0 * p for p in {parameters}]"]
        inside = [f"for {each}, g, v in zip({arrays}, {gradient}, velocities):"]
        inside += [f"    v[:] = {MOMENTUM} * v + g", f"    p -= {rate} * v{summed}"]
    elif isinstance(optimiser, Adam):
        (b1, b2, floor), time = ADAM, f"step - {first} + 1" if first else "step + 1"
        before = [f"M, V = [0 * p for p in {parameters}], [0 * p for p in {parameters}]"]
        inside = [f"t = {time}", f"for {each}, g, m, v in zip({arrays}, {gradient}, M, V):"]
        inside += [f"    m[:] = {b1} * m + (1 - {b1}) * g", f"    v[:] = {b2} * v + (1 - {b2}) * g**2"]
        inside += [f"    p -= rate * m / (1 - {b1}**t) / (np.sqrt(v / (1 - {b2}**t)) + {floor})"]
    elif decays or not isinstance(descent.model, SingleLayer):
        inside += [f"for {each}, g in zip({arrays}, {gradient}):", f"    p -= {rate} * g{summed}"]
    else:
        inside += [f"dw, db = {gradient}", f"w -= {rate} * dw{summed}", f"b -= {rate} * db"]
    if decays:
        before += [
            "first_rate = rate",
            f"decay = np.array([l2, min(l2, {BIAS_DECAY})])  # of w's rate, and of b's",
        ]
        inside.insert(0, f"rates = first_rate / (1 + decay * first_{rate} * (step - {first}))")
    return [*before, steps, indent("\n".join(inside), "    ")]


def _newton(descent: Objective, two: bool) -> tuple[list[str], list[str]]:
    penalty = " + l2 / 2 * np.sum(w**2)" * bool(descent.model.l2)
    if not descent.model.gives_probabilities:
        loss, curvature = "np.sum((target - z) ** 2) / 2", "np.eye(len(b)) + 0 * f[:, None]"
    else:
        spread = "np.logaddexp(0, z)" if two else "np.logaddexp.reduce(z, axis=1)"
        loss, curvature = (
            f"(np.sum({spread}) - np.sum(target * z))",
            "f[:, None] * (np.eye(len(b)) - f[:, :, None])",
        )
    before = f"""
        def objective(w, b):
            z = X @ w + b
            return {loss} / len(X){penalty}

        ones = np.column_stack([X, np.{"ones" if _has_bias(descent) else "zeros"}(len(X))])
    """
    ridge = " + np.diag([l2] * w.size + [0] * len(b))" * bool(descent.model.l2)
    inside = f"""
        f, g = output(X @ w + b), np.vstack(gradient(X, target))
        H = np.einsum("ni,nkl,nj->ikjl", ones, {curvature}, ones)
        H = H.reshape(g.size, g.size) / len(X){ridge}
        d = rate * np.linalg.lstsq(H, g.ravel(), rcond=1e-13)[0].reshape(g.shape)
        while objective(w - d[:-1], b - d[-1]) > objective(w, b) * (1 + 1e-14):
            d /= 2  # until the loss does not rise
        w -= d[:-1]
        b -= d[-1]
    """
    return [block(before)], [block(inside)]
