"""The entropy of the model's answer, in place of the field: brightest where it knows least."""

import math

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from lrviz.analysis.entropy import conditional_entropy, entropy
from lrviz.analysis.surface import Surface
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_grid_image, image_from_channels
from lrviz.gui.drawing.text import write_tag
from lrviz.gui.memo import Memo
from lrviz.gui.plane.stage import Stage
from lrviz.models.losses import probabilities


class Entropy:
    name: str | None = "entropy"

    def __init__(self) -> None:
        self._image = Memo[QImage]()

    def paint(self, painter: QPainter, stage: Stage) -> None:
        frame, surface, rect = stage.frame, stage.surface, stage.viewport.rect
        if not (surface and frame.run.now and frame.revealed("boundary")):
            return
        painter.setOpacity(frame.revealed("boundary"))
        draw_grid_image(painter, rect, self._image.get((surface, theme.current()), lambda: _lit(surface)))
        if frame.run.count and not frame.setup.model.chained:
            mean = conditional_entropy(frame.run.now.function, frame.points, 2000)
            write_tag(
                painter,
                np.array([rect.left(), rect.bottom()], float),
                f"bright: unsure;  H(y | x) = {mean:.3f} nats",
                rect,
            )


def _lit(surface: Surface) -> QImage:
    look = theme.current()
    share = entropy(probabilities(surface.z)) / math.log(len(surface.z))
    ends = (look.strong_edge, look.card) if look.name == "light" else (look.window, look.strong_edge)
    dim, bright = (np.array(QColor(shade).getRgb())[:3] for shade in ends)
    return image_from_channels(dim + share[..., None] * (bright - dim))
