"""Round ticks, whose labels stay short at any offset or scale."""

import math
from typing import NamedTuple

from lrviz.wording import superscript

_LONGEST_LABEL = 5


class Axis(NamedTuple):
    title: str
    ticks: tuple[tuple[float, str], ...] = ()


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is no less."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= least)


def multiples(step: float, low: float, high: float) -> list[float]:
    return [count * step for count in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def number_axis(title: str, low: float, high: float, pixels: int, spacing: int = 70) -> Axis:
    """Round ticks. An offset or a power of ten that would make their labels long goes into the title."""
    step = round_step((high - low) * min(spacing / pixels, 0.4))
    values = multiples(step, low, high)
    power = math.floor(math.log10(step) + 1e-9)

    def labels(offset: float, exponent: int) -> list[str]:
        return [f"{(v - offset) / 10.0**exponent:z.{max(0, exponent - power)}f}" for v in values]

    def too_long(offset: float, exponent: int) -> bool:
        return any(len(text.lstrip("-")) > _LONGEST_LABEL for text in labels(offset, exponent))

    offset = 0.0
    exponent = 0
    if too_long(0, 0) and too_long(0, power):
        offset = round(values[0], -power - 2)
        digits = (
            f"{abs(offset):,.{max(0, -power - 2)}f}" if 1e-6 < abs(offset) < 1e15 else f"{abs(offset):.15g}"
        )
        title += f" {'−' if offset > 0 else '+'} {digits}"
    if too_long(offset, 0):
        exponent = math.floor(math.log10(max(step, *(abs(v - offset) for v in values))) + 1e-9)
        title += f"  (×10{superscript(exponent)})"
    texts = (text.replace("-", "−") for text in labels(offset, exponent))
    return Axis(title, tuple(zip(values, texts, strict=True)))


HALVES = (0, "0"), (0.5, "½"), (1, "1")


def reading(name: str, value: float, unit: float) -> str:
    """With the digits that a pixel of this size can tell."""
    digits = 1 + math.floor(math.log10(max(abs(value), unit))) - math.floor(math.log10(unit))
    return name + f" {value:z.{digits}g}".replace("-", "−")
