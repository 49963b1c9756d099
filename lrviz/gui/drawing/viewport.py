"""The map between data and pixels."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect

from lrviz.arrays import Floats
from lrviz.data.points import Bounds
from lrviz.limits import MAX_NUMBER

_FAR = 1e5  # Qt's rasteriser takes nothing much further off screen
_FINEST = 1e-12  # of the coordinates' size: beyond it, pixels are finer than floats


def _near(pixels: Floats | float) -> Floats:
    return np.asarray(np.minimum(np.maximum(pixels, -_FAR), _FAR))


class Viewport(NamedTuple):
    bounds: Bounds
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def of(cls, bounds: Bounds, rect: QRect, *, equal: bool = False) -> "Viewport":
        """With `equal`, the bounds are widened along one axis until a unit is equally long on both."""
        width, height = max(1, rect.width()), max(1, rect.height())
        if equal:
            left, right, bottom, top = bounds
            unit = max((right - left) / width, (top - bottom) / height)
            x, y = (left + right) / 2, (bottom + top) / 2
            bounds = x - unit * width / 2, x + unit * width / 2, y - unit * height / 2, y + unit * height / 2
        return cls(bounds, rect.left(), rect.top(), width, height)

    @property
    def rect(self) -> QRect:
        return QRect(self.left, self.top, self.width, self.height)

    @property
    def unit(self) -> tuple[float, float]:
        """The data's units in one pixel, along each axis."""
        left, right, bottom, top = self.bounds
        return (right - left) / self.width, (top - bottom) / self.height

    def across(self, x: Floats | float) -> Floats:
        return _near((x - self.bounds[0]) / self.unit[0] + self.left)

    def down(self, y: Floats | float) -> Floats:
        return _near((self.bounds[3] - y) / self.unit[1] + self.top)

    def pixels(self, x: Floats) -> Floats:
        """From data of shape (2, …) to pixels of shape (…, 2)."""
        return np.stack([self.across(x[0]), self.down(x[1])], axis=-1)

    def pixel(self, x: float, y: float) -> QPointF:
        return QPointF(float(self.across(x)), float(self.down(y)))

    def from_shares(self, shares: Floats) -> Floats:
        return shares * (self.width, self.height) + (self.left, self.top)

    def place(self, pixel: QPointF) -> tuple[float, float]:
        across, down = self.unit
        return self.bounds[0] + (pixel.x() - self.left) * across, self.bounds[3] - (
            pixel.y() - self.top
        ) * down

    def panned(self, by: QPointF) -> Bounds:
        left, right, bottom, top = self.bounds
        dx, dy = by.x() * self.unit[0], by.y() * self.unit[1]
        return left - dx, right - dx, bottom + dy, top + dy

    def zoomed(self, factor: float, about: QPointF) -> Bounds:
        """The place under `about` stays put. At the limits of floating point, nothing changes."""
        x, y = self.place(about)
        left, right, bottom, top = (
            centre + (edge - centre) / factor for edge, centre in zip(self.bounds, (x, x, y, y), strict=True)
        )
        for span, centre in ((right - left, x), (top - bottom, y)):
            if span < max(_FINEST * abs(centre), 1e-100) if factor > 1 else span > 4 * MAX_NUMBER:
                return self.bounds
        return left, right, bottom, top
