"""P(x|C) in place of the posterior: each class's colour, as deep as its density."""

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from lrviz.analysis.surface import Grid
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_grid_image, image_from_channels
from lrviz.gui.memo import Memo
from lrviz.gui.plane.stage import Stage
from lrviz.models.generative import Generative
from lrviz.scene.frame import Frame
from lrviz.training.function import Function

_NODES = 96
_DEPTH = 0.55


def shows_densities(frame: Frame) -> bool:
    picture = frame.run.picture
    return frame.shows("densities") and bool(picture and picture.function.model.generates)


class Densities:
    name: str | None = "densities"

    def __init__(self) -> None:
        self._grid, self._image = Memo[Grid](), Memo[QImage]()

    def paint(self, painter: QPainter, stage: Stage) -> None:
        picture, bounds, look = stage.frame.run.picture, stage.viewport.bounds, theme.current()
        if picture and shows_densities(stage.frame):
            grid = self._grid.get(bounds, lambda: Grid(bounds, _NODES))
            image = self._image.get(
                (grid, picture.function, look), lambda: _coloured(grid, picture.function.alone)
            )
            painter.fillRect(stage.viewport.rect, QColor(look.card))
            painter.setOpacity(stage.frame.revealed("ellipses"))
            draw_grid_image(painter, stage.viewport.rect, image)


def _coloured(grid: Grid, function: Function) -> QImage:
    assert isinstance(function.model, Generative)
    look, inputs = theme.current(), grid.inputs(function.encoding).clip(-1e100, 1e100)
    logs = function.model.log_densities(function.theta, inputs)
    # The root keeps a wide class visible beside a tight one.
    depths = _DEPTH * np.exp(0.6 * (logs - max(logs.max(), -50)))
    depths /= np.maximum(1, depths.sum(axis=0) / 0.8)
    ground = np.array(QColor(look.card).getRgb())[:3]
    colours = np.array([look.of_class(k).getRgb() for k in function.encoding.classes])[:, :3]
    return image_from_channels((ground + depths.T @ (colours - ground)).reshape(_NODES, _NODES, 3))
