"""The lines that points snap to."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lrviz.gui import theme
from lrviz.gui.drawing.axes import multiples, round_step
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.plane.stage import Stage

_LEAST_PIXELS = 26


def grid_steps(viewport: Viewport) -> tuple[float, float]:
    across, down = viewport.unit
    return round_step(_LEAST_PIXELS * across), round_step(_LEAST_PIXELS * down)


class SnapGrid:
    name: str | None = None

    def paint(self, painter: QPainter, stage: Stage) -> None:
        if not stage.hand.snap:
            return
        viewport, colour = stage.viewport, theme.faded(theme.current().ink, 0.1)
        (left, right, bottom, top), (across, up) = viewport.bounds, grid_steps(viewport)
        for x in multiples(across, left, right):
            painter.fillRect(
                QRectF(round(float(viewport.across(x)) - 0.5), viewport.top, 1, viewport.height), colour
            )
        for y in multiples(up, bottom, top):
            painter.fillRect(
                QRectF(viewport.left, round(float(viewport.down(y)) - 0.5), viewport.width, 1), colour
            )
