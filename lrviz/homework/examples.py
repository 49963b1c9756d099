"""The examples on which a student's functions are tried, and the right answers to them."""

from typing import Any, NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.homework import FUNCTIONS
from lrviz.homework.child import Returned
from lrviz.language import joined, tr
from lrviz.models import logistic

Example = dict[str, Any]
"""The arguments of a call, by name."""


class Examples(NamedTuple):
    smallest: list[Example]
    """These only show a fault. Sound code may trip on one point or one feature, as `squeeze` does."""
    decisive: list[Example]


def _example(w: list[float], b: float, X: list[list[float]], y: list[int]) -> Example:
    arrays = {"w": np.array(w, float), "X": np.array(X, float), "y": np.array(y, float)}
    return arrays | {"b": float(b), "z": arrays["X"] @ arrays["w"] + b}


_SEVEN = [[0.3, -1.2], [1.7, 0.4], [-0.8, -0.6], [2.1, 1.9], [-1.5, 0.7], [0.0, 0.0], [0.9, -2.2]]
ORDINARY = Examples(
    [
        _example([1], 0, [[2]], [1]),
        _example([1], 0, [[2]], [0]),
        _example([1], -1, [[2]], [1]),
        _example([1], 0, [[2], [1]], [1, 0]),
        _example([1, -1], 0, [[2, 1]], [1]),
    ],
    [
        _example([1, -0.5], 0.5, [[2, 1], [-1, 3], [0, -2]], [1, 0, 0]),
        _example([1, -0.5], 0.5, [[2, 1], [-1, 3]], [1, 0]),
        _example([-0.7, 0.9], -0.3, _SEVEN, [1, 0, 0, 1, 1, 1, 0]),
        _example([0, 0], 0, [[2, 1], [-1, 3], [0, -2]], [1, 0, 0]),
    ],
)
WIDE = Examples([], [_example([1, -1, 0.5], 0.5, [[1, 0, 2], [0, 1, -1]], [0, 1])])
# At 40, 1 − f rounds to 0; at 800, e^z overflows.
LARGE = Examples(
    [_example([z], 0, [[1]], [y]) for z in (40, -40, 800, -800) for y in (0, 1)],
    [_example([z, 0], 0, [[1, 0], [-1, 1]], y) for z in (40, 800) for y in ([1, 0], [0, 1])],
)


def right_answer(name: str, example: Example) -> Floats:
    """Flat: a gradient is dw and then db."""
    with np.errstate(over="ignore"):
        answer = getattr(logistic, name)(*(example[key] for key in FUNCTIONS[name]))
    return np.hstack(answer if name == "gradient" else [answer])


def numbers_in(name: str, example: Example, returned: Returned) -> Floats | None:
    """Like `right_answer`, if they are as many. A list, a row and a column are all the same."""
    sizes = [len(example["w"]), 1] if name == "gradient" else [1 if name == "loss" else len(example["X"])]
    parts = returned.value if isinstance(returned.value, tuple) else (returned.value,)
    if [getattr(part, "size", None) for part in parts] != sizes:
        return None
    return np.concatenate([part.ravel() for part in parts])


def agree(theirs: Floats | None, right: Floats, tolerance: float = 1e-5) -> bool:
    """Single precision passes, and so does a finite difference."""
    return theirs is not None and bool(np.allclose(theirs, right, rtol=tolerance, atol=tolerance))


def written(value: Any) -> str:
    """As Python shows it, to six digits."""
    if isinstance(value, tuple):
        return "(" + joined(", ", map(written, value)) + ")"
    if value is None or isinstance(value, str):
        # Translators: a value of a Python type, as in “a dict”.
        return tr("a {type}", type=value) if value else "None"
    if np.size(value) > 16:
        return tr("an array of shape {shape}", shape=np.shape(value))
    return f"[{', '.join(map(written, value))}]" if np.ndim(value) else f"{value:z.6g}"


class Proof(NamedTuple):
    """One call, in words."""

    arguments: str
    theirs: str
    right: str


def proof(name: str, example: Example, returned: Returned | str) -> Proof:
    """`returned` may be the name of an exception."""
    answer = right_answer(name, example)
    right = written(
        (answer[:-1], answer[-1]) if name == "gradient" else answer[0] if name == "loss" else answer
    )
    arguments = ", ".join(f"{key} = {written(example[key])}" for key in FUNCTIONS[name])
    if isinstance(returned, str):
        return Proof(arguments, returned, right)
    if key := returned.changed:
        unchanged = tr("{argument} is still {value}", argument=key, value=written(example[key]))
        return Proof(arguments, tr("{argument} is changed", argument=key), unchanged)
    return Proof(arguments, written(returned.value), right)
