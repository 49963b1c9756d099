"""How many steps fall due as time passes."""

import math
from typing import Literal

from lrviz.language import tr
from lrviz.limits import InputError

Speed = Literal["auto", "max"] | float
FLAT_OUT = 1e6
_FIRST_RATE = 2.0
_HEAD_START = 1.5  # seconds that an edit skips: the boundary has less far to go than from a wrong start


def parse_speed(text: str) -> Speed:
    if text == "auto":
        return "auto"
    if text == "max":
        return "max"
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    # Translators: auto and max are typed as they are.
    raise InputError(tr("The pace is auto, max or a number of steps a second, not “{text}”.", text=text))


class Pace:
    def __init__(self) -> None:
        self.speed: Speed = "auto"
        self._clock = self._owed = 0.0

    @property
    def rate(self) -> float:
        """Steps a second. Auto gathers speed, as the first few steps do more than the last thousands."""
        if self.speed == "auto":
            return min(FLAT_OUT, _FIRST_RATE * math.exp(0.1 * self._clock + 0.1 * self._clock**2))
        return FLAT_OUT if self.speed == "max" else min(FLAT_OUT, self.speed)

    def rewind(self, *, edited: bool = False) -> None:
        self._clock = min(self._clock, _HEAD_START) if edited else 0.0

    def prime(self) -> None:
        """Let the next step come at once, so that Play answers without a wait."""
        self._owed = 1.0

    def due(self, seconds: float, haste: float) -> int:
        self._clock = min(self._clock + haste * seconds, 60.0)
        steps, self._owed = divmod(self._owed + self.rate * seconds, 1)
        return int(steps)
