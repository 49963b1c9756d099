"""The decision boundary."""

from PySide6.QtGui import QPainter

from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments
from lrviz.gui.plane.stage import Stage


class Boundary:
    name: str | None = "boundary"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        look, shown = theme.current(), stage.frame.revealed("boundary")
        if stage.surface and shown:
            segments = stage.viewport.from_shares(stage.surface.boundary)
            draw_segments(painter, segments, theme.mixed(look.card, look.ink, shown), 2.6 * shown)
