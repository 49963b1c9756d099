"""What is drawn follows the true function smoothly, so that nothing jumps."""

from lrviz.training.function import Function
from lrviz.training.state import Picture

EASE_SECONDS = 0.4


def eased(share: float) -> float:
    return 1 - (1 - min(1.0, max(0.0, share))) ** 3


def blends(old: Function, new: Function) -> bool:
    """Whether a mean of their parameters is a function between the two."""
    features = new.encoding.features
    classes = new.encoding.classes
    same_basis = old.encoding.basis is new.encoding.basis or not features.unit_free
    return new.model.interpolates and same_basis and old.suits(new.model, features, classes)


class Interpolator:
    def __init__(self) -> None:
        self._target: Function | None = None
        self._origin: Function | None = None
        self._leaving: Function | None = None
        self._elapsed = self._duration = self._fading = 0.0
        self._steady = False

    @property
    def moving(self) -> bool:
        return self._origin is not None or self._leaving is not None

    @property
    def picture(self) -> Picture | None:
        function = self._target
        if function is None:
            return None
        if self._origin:
            share = self._elapsed / self._duration
            function = self._origin.towards(function, share if self._steady else eased(share))
        return Picture(function, self._leaving, eased(self._fading / EASE_SECONDS) if self._leaving else 1.0)

    def follow(self, target: Function | None, interval: float | None, *, restarted: bool = False) -> None:
        """Head for the target. `interval` is the time between steps while they come by the clock."""
        if target is self._target:
            return
        shown = self.picture
        remaining = self._duration - self._elapsed if self._origin else 0.0
        # Changes that come faster than the eye, as in a drag or at full speed, are followed without lag.
        duration = EASE_SECONDS if restarted else min(self._elapsed, EASE_SECONDS)
        if interval is not None and not restarted:
            duration = max(duration, interval)
        self._target = target
        self._origin = None
        self._elapsed = 0.0
        self._duration = max(duration, min(remaining, EASE_SECONDS), 1e-3)
        self._steady = interval is not None
        if shown is None or target is None:
            self._leaving = None
        elif blends(shown.function, target):
            self._origin = shown.function
        else:
            self._leaving = shown.function
            self._fading = 0.0

    def advance(self, seconds: float) -> None:
        self._elapsed += seconds
        self._fading += seconds
        if self._elapsed >= 0.999 * self._duration:
            self._origin = None
        if self._fading >= EASE_SECONDS:
            self._leaving = None

    def rest(self) -> None:
        """Time has stood still for a while, so the next change is a new one."""
        self._elapsed = max(self._elapsed, EASE_SECONDS)
