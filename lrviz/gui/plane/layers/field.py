"""The probability field."""

from PySide6.QtGui import QImage, QPainter

from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_grid_image
from lrviz.gui.drawing.shading import coloured
from lrviz.gui.memo import Memo
from lrviz.gui.plane.layers.densities import shows_densities
from lrviz.gui.plane.stage import Stage


class Field:
    name: str | None = "field"

    def __init__(self) -> None:
        self._image = Memo[QImage]()

    def paint(self, painter: QPainter, stage: Stage) -> None:
        surface, opacity = stage.surface, stage.frame.revealed("boundary")
        if surface is None or not opacity or shows_densities(stage.frame) or stage.frame.shows("entropy"):
            return
        image = self._image.get((surface, theme.current()), lambda: coloured(surface))
        painter.setOpacity(opacity)
        draw_grid_image(painter, stage.viewport.rect, image)
