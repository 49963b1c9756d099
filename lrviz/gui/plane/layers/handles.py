"""The handles of a feature map, which can be dragged."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from lrviz.gui import theme
from lrviz.gui.drawing.text import write_haloed
from lrviz.gui.plane.stage import Stage

RADIUS = 10


class Handles:
    name: str | None = None

    def paint(self, painter: QPainter, stage: Stage) -> None:
        look = theme.current()
        for label, place in stage.frame.setup.features.handles.items():
            at = stage.viewport.pixel(*place)
            painter.setPen(QPen(QColor(look.ink), 2))
            painter.setBrush(theme.faded(look.card, 0.6))
            painter.drawEllipse(at, RADIUS, RADIUS)
            for arm in (QPointF(5, 0), QPointF(0, 5)):
                painter.drawLine(at - arm, at + arm)
            write_haloed(painter, at + QPointF(12, -15), label, theme.font(16, bold=True), QColor(look.ink))
