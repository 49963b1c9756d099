"""A Gaussian model's means, with ellipses at one and two standard deviations."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments, draw_styled, fill_polygon, joined, paint_marker
from lrviz.gui.drawing.text import write_haloed
from lrviz.gui.plane.stage import Stage
from lrviz.models.gaussian import Gaussian
from lrviz.scene.glide import eased
from lrviz.training.function import Function
from lrviz.wording import superscript

_ANGLES = np.linspace(0, 2 * np.pi, 65)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


_DEVIATIONS = np.linspace(-3.4, 3.4, 35)
_BELL = 46  # pixels


class Ellipses:
    name: str | None = "ellipses"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        frame, look = stage.frame, theme.current()
        function = frame.run.picture and frame.run.picture.function.alone
        if function is None or not isinstance(function.model, Gaussian):
            return
        if frame.shows("marginals") and frame.revealed("boundary") == 1:  # a chain has enough to show by then
            return
        scaler, classes = function.encoding.scaler, function.encoding.classes
        _, means, covariances = function.model.estimates(function.theta)
        grown, shown = eased(frame.revealed("ellipses")), eased(frame.revealed("means"))
        for k, mean, covariance in zip(classes, means, covariances, strict=True):
            variances, axes = np.linalg.eigh(covariance)
            outline = grown * (axes * np.sqrt(variances.clip(0))) @ _CIRCLE
            inner, outer = (
                stage.viewport.pixels(
                    (mean[:, None] + n * outline) * scaler.spread[:, None] + scaler.centre[:, None]
                )
                for n in (1, 2)
            )
            if grown:
                draw_segments(painter, joined(inner), look.card, 4.4)
                draw_segments(painter, joined(inner), look.of_class(k), 2.2)
                draw_styled(painter, joined(outer), 1, look.of_class(k), 1.5)
        if function.model.diagonal and grown:
            _paint_edges(painter, stage, function, grown)
        painter.setOpacity(shown)
        for k, mean in zip(classes, means, strict=True):
            at = stage.viewport.pixel(*(mean * scaler.scale + scaler.centre))
            painter.setPen(QPen(look.of_class(k), 2.2))
            painter.setBrush(QColor(look.card))
            painter.drawEllipse(at, 9 + 14 * (1 - shown), 9 + 14 * (1 - shown))
            paint_marker(painter, at, k, 7)
            name = f"μ{superscript(k + 1)}"
            write_haloed(painter, at + QPointF(12, -13), name, theme.font(16, bold=True), QColor(look.ink))


def _paint_edges(painter: QPainter, stage: Stage, function: Function, grown: float) -> None:
    """With a diagonal Σ the density is the product of these two, along the bottom and the left."""
    assert isinstance(function.model, Gaussian)
    viewport, scaler = stage.viewport, function.encoding.scaler
    _, means, covariances = function.model.estimates(function.theta)
    for axis in np.flatnonzero(scaler.spread).tolist():
        deviations = np.sqrt(covariances[:, axis, axis])
        for k, mean, deviation in zip(function.encoding.classes, means[:, axis], deviations, strict=True):
            values = (mean + deviation * _DEVIATIONS) * scaler.scale[axis] + scaler.centre[axis]
            heights = grown * _BELL * deviations.min() / deviation * np.exp(-0.5 * _DEVIATIONS**2)
            floor = viewport.top + viewport.height
            bell = np.column_stack(
                [viewport.left + heights, viewport.down(values)]
                if axis
                else [viewport.across(values), floor - heights]
            )
            fill_polygon(painter, bell, theme.faded(theme.current().of_class(k), 0.28))
            draw_segments(painter, joined(bell), theme.current().of_class(k), 1.6)
