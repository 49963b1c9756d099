"""The classic slips. One is named only when making it gives the student's numbers, on every example."""

import math
from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from lrviz.arrays import Floats
from lrviz.homework.child import Returned
from lrviz.homework.examples import Example, agree, numbers_in, right_answer

_NEARLY = 1e-3  # so that a slip is known beside clipping
_FACTORS = [
    (sign / math.log(base), power, ("sign",) * (sign < 0) + ("sum",) * power + ("base",) * (base != math.e))
    for sign, power, base in product((1, -1), (0, 1), (math.e, 2, 10))
]
_MISREADINGS: list[tuple[tuple[str, ...], Callable[[Example], Example]]] = [
    ((), lambda example: example),
    (("bias",), lambda example: example | {"b": 0.0}),
    (("sign",), lambda example: example | {key: -example[key] for key in ("z", "w", "b")}),
    (("sign",), lambda example: example | {"b": -example["b"]}),
]


def slips_in(name: str, examples: Sequence[Example], call: Callable[[Example], Returned]) -> tuple[str, ...]:
    """The keys of `verdicts.HINTS` that account for the answers; none if it is no classic slip."""
    answers = [numbers_in(name, example, call(example)) for example in examples]
    theirs = [answer for answer in answers if answer is not None]
    if len(theirs) < len(answers):
        return (_misshapen(name, examples[0], call(examples[0])),)
    for slips, misread in _MISREADINGS:
        rights = [right_answer(name, misread(example)) for example in examples]
        scaled = _scaled(name, examples, theirs, rights)
        if scaled is not None:
            return tuple(dict.fromkeys(slips + scaled))
    if name == "predict":
        scores = np.concatenate([example["z"] for example in examples])
        if agree(np.concatenate(theirs), scores):
            return ("scores",)
        if agree(np.concatenate(theirs)[scores != 0], 1.0 * (scores[scores != 0] > 0)):
            return ("classes",)
    return ("broadcast",) * (name in ("loss", "gradient") and _pairs_all(name, examples[0], call))


def _misshapen(name: str, example: Example, returned: Returned) -> str:
    count, width = example["X"].shape
    parts = returned.value if isinstance(returned.value, tuple) else (returned.value,)
    sizes = [getattr(part, "size", 0) for part in parts]
    if count * count in sizes or (name == "gradient" and count * width in sizes):
        return "broadcast"
    dw_alone = name == "gradient" and sum(sizes) == width and all(sizes)
    if dw_alone and agree(
        np.concatenate([np.ravel(part) for part in parts]), right_answer(name, example)[:-1]
    ):
        return "bias"
    return f"shape of {name}"


def _scaled(
    name: str, examples: Sequence[Example], theirs: Sequence[Floats], rights: Sequence[Floats]
) -> tuple[str, ...] | None:
    """The slips that turn the right answers into theirs. dw and db may each have their own."""
    factors = _FACTORS if name in ("loss", "gradient") else _FACTORS[:1]
    slips: tuple[str, ...] = ()
    for part in (slice(-1), slice(-1, None)) if name == "gradient" else (slice(None),):
        absent = [(0.0, 0, ("bias",))] * (part.start == -1)
        for factor, power, named in factors + absent:
            cases = zip(examples, theirs, rights, strict=True)
            if all(agree(a[part], factor * len(e["X"]) ** power * r[part], _NEARLY) for e, a, r in cases):
                slips += named
                break
        else:
            return None
    return slips


def _pairs_all(name: str, example: Example, call: Callable[[Example], Returned]) -> bool:
    """If every label meets every point, the labels' order does not matter, though their values do."""
    y = example["y"]
    same, rolled, other = (
        numbers_in(name, example, call(example | {"y": labels})) for labels in (y, np.roll(y, 1), 1 - y)
    )
    return same is not None and agree(rolled, same) and not agree(other, same)
