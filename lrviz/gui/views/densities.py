"""A Gaussian model seen along each axis: prior times density for each class, over its points."""

import numpy as np
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from lrviz.gui import theme
from lrviz.gui.drawing.axes import AxesPicture, Axis, number_axis
from lrviz.gui.drawing.marks import draw_segments, fill_polygon, joined
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.models.gaussian import Gaussian
from lrviz.scene.glide import eased
from lrviz.training.function import Function
from lrviz.wording import subscript

_MOST_TICKS = 300
_DEVIATIONS = np.linspace(-3.6, 3.6, 41)


class DensitiesView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._axes = AxesPicture(), AxesPicture()

    def depends_on(self) -> object:
        frame = self.frame
        return frame.run.picture, frame.points, min(frame.reveal, 2), frame.scene.show.bounds

    def plot(self, painter: QPainter) -> None:
        picture = self.frame.run.picture
        if picture and isinstance(picture.function.alone.model, Gaussian):
            axes = 1 if self.frame.points.single_feature else 2
            size = QSize(self.width(), self.height() // axes)
            for axis in range(axes):
                painter.save()
                painter.translate(0, axis * size.height())
                self._plot_axis(painter, picture.function.alone, axis, size)
                painter.restore()

    def _plot_axis(self, painter: QPainter, function: Function, axis: int, size: QSize) -> None:
        assert isinstance(function.model, Gaussian)
        frame, look, rect = self.frame, theme.current(), QRect(24, 4, size.width() - 34, size.height() - 44)
        priors, means, covariances = function.model.estimates(function.parameters)
        deviations = np.sqrt(covariances[:, axis, axis].clip(1e-250))
        peaks = priors / deviations / (priors / deviations).max()
        low, high = frame.scene.show.bounds[2 * axis : 2 * axis + 2]
        viewport, name = Viewport.of((low, high, 0, 1.05), rect), f"x{subscript(axis + 1)}"
        across = number_axis(name, low, high, viewport.width, 45)
        self._axes[axis].paint(painter, size, viewport, across, Axis(f"P({name}, C)"))
        painter.setClipRect(rect)
        stride = (1 + len(frame.points) // _MOST_TICKS) | 1
        x, labels = viewport.across(frame.points.x[axis, ::stride]), frame.points.labels[::stride]
        floor, grown = rect.top() + rect.height(), eased(frame.revealed("ellipses"))
        for k, mean, deviation, peak in zip(
            function.encoding.classes, means[:, axis], deviations, peaks, strict=True
        ):
            colour, own = look.of_class(k), x[labels == k]
            bell = viewport.pixels(
                np.array([mean + deviation * _DEVIATIONS, grown * peak * np.exp(-0.5 * _DEVIATIONS**2)])
            )
            fill_polygon(painter, bell, theme.faded(colour, 0.16))
            if grown:
                draw_segments(painter, joined(bell), colour, 2)
            ticks = np.array([[own, np.full(len(own), floor - 6)], [own, np.full(len(own), floor)]])
            draw_segments(painter, ticks.transpose(2, 0, 1), colour, 1)
            stem = viewport.pixels(np.array([[mean, mean], [0, eased(frame.revealed("means")) * peak]]))
            draw_segments(painter, stem[None], colour, 1)
