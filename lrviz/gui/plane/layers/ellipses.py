"""A Gaussian model's means, with ellipses at one and two standard deviations."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments, draw_styled, joined, paint_marker
from lrviz.gui.drawing.text import write_haloed
from lrviz.gui.plane.stage import Stage
from lrviz.models.gaussian import Gaussian
from lrviz.scene.glide import eased
from lrviz.wording import superscript

_ANGLES = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


class Ellipses:
    name: str | None = "ellipses"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        frame, look = stage.frame, theme.current()
        function = frame.run.picture and frame.run.picture.function
        if function is None or not isinstance(function.model, Gaussian):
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
        painter.setOpacity(shown)
        for k, mean in zip(classes, means, strict=True):
            at = stage.viewport.pixel(*(mean * scaler.scale + scaler.centre))
            painter.setPen(QPen(look.of_class(k), 2.2))
            painter.setBrush(QColor(look.card))
            painter.drawEllipse(at, 9 + 14 * (1 - shown), 9 + 14 * (1 - shown))
            paint_marker(painter, at, k, 7)
            name = f"μ{superscript(k + 1)}"
            write_haloed(painter, at + QPointF(12, -13), name, theme.font(16, bold=True), QColor(look.ink))
