"""The room that a plot has, and the map between its data and its pixels."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect

from lrviz.arrays import Floats
from lrviz.data.points import Bounds
from lrviz.gui.player import Mouse
from lrviz.gui.plots.ticks import reading
from lrviz.limits import MAX_NUMBER

Margins = tuple[float, float, float, float]
"""Left, right, bottom and top, in pixels."""
AXES: Margins = (58, 8, 40, 7)
NONE: Margins = (0, 0, 0, 0)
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

    def down(self, y: Floats | float) -> Floats:
        return _near((self.bounds[3] - y) / self.unit[1] + self.top)

    def pixels(self, x: Floats) -> Floats:
        """From data of shape (2, …) to pixels of shape (…, 2)."""
        across, down = self.unit
        corner = np.moveaxis(x, 0, -1) - (self.bounds[0], self.bounds[3])
        return _near(corner / (across, -down) + (self.left, self.top))

    def pixel(self, x: float, y: float) -> QPointF:
        across, down = self.unit
        pixels = (x - self.bounds[0]) / across + self.left, (self.bounds[3] - y) / down + self.top
        return QPointF(*(min(max(float(each), -_FAR), _FAR) for each in pixels))

    def at_shares(self, segments: Floats) -> Floats:
        """From a surface's segments, in shares from the top left, to pairs of places."""
        left, right, bottom, top = self.bounds
        across, down = segments.reshape(-1, 2).T
        return np.array([left + across * (right - left), top - down * (top - bottom)])

    def places(self, pixels: Floats) -> Floats:
        """From pixels of shape (n, 2) to places."""
        corner = np.array([[self.bounds[0]], [self.bounds[3]]])
        return self.shifted(corner, (pixels.T - ((self.left,), (self.top,))) * ((1,), (-1,)))

    def reader(self, across: str, up: str) -> Callable[[float, float], str]:
        """Says a place by these two names."""
        return lambda x, y: reading(across, x, self.unit[0]) + ", " + reading(up, y, self.unit[1])

    def shifted(self, xy: Floats, pixels: Floats) -> Floats:
        """The places that lie so many pixels rightwards and upwards."""
        return np.asarray(xy + pixels * np.array(self.unit)[:, None])

    def place(self, pixel: QPointF) -> tuple[float, float]:
        across, down = self.unit
        x = self.bounds[0] + (pixel.x() - self.left) * across
        y = self.bounds[3] - (pixel.y() - self.top) * down
        return x, y

    def panned(self, by: QPointF) -> Bounds:
        left, right, bottom, top = self.bounds
        dx = by.x() * self.unit[0]
        dy = by.y() * self.unit[1]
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


class Room(NamedTuple):
    """All that a picture depends on, beside the frame."""

    left: int = 0
    top: int = 0
    width: int = 400
    height: int = 300
    zooms: tuple[Bounds | None, ...] = ()
    """What the user has zoomed each plot to."""
    mouse: Mouse = Mouse()
    live: bool = False
    """Whether it is on screen, with its controls."""

    def band(self, index: int, top: float, height: float) -> "Room":
        """For one of several plots."""
        return self._replace(top=self.top + round(top), height=round(height), zooms=self.zooms[index:])

    def viewport(
        self, bounds: Bounds, margins: Margins = AXES, pad: Margins = NONE, *, equal: bool = False
    ) -> Viewport:
        """`pad` is room inside the plot, beyond the bounds."""
        left, right, bottom, top = map(round, margins)
        width, height = max(20, self.width - left - right), max(20, self.height - top - bottom)
        rect = QRect(self.left + left, self.top + top, width, height)
        if self.zooms and self.zooms[0]:
            return Viewport.of(self.zooms[0], rect)
        across = (bounds[1] - bounds[0]) / max(10, width - pad[0] - pad[1])
        up = (bounds[3] - bounds[2]) / max(10, height - pad[2] - pad[3])
        low, high = bounds[2] - pad[2] * up, bounds[3] + pad[3] * up
        return Viewport.of(
            (bounds[0] - pad[0] * across, bounds[1] + pad[1] * across, low, high), rect, equal=equal
        )

    def page(self) -> Viewport:
        """For a diagram: x is the pixel across, and y is minus the pixel down."""
        bounds = self.left, self.left + self.width, -self.top - self.height, -self.top
        return Viewport(bounds, self.left, self.top, max(1, self.width), max(1, self.height))
