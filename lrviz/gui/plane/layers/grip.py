"""The boundary's knob and its arrow w."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from lrviz.gui import theme
from lrviz.gui.drawing.marks import arrows, draw_segments
from lrviz.gui.drawing.text import write_haloed
from lrviz.gui.plane.grip import grip_of
from lrviz.gui.plane.stage import Stage


class GripLayer:
    name: str | None = "grip"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        grip, look = grip_of(stage.frame, stage.hand, stage.viewport), theme.current()
        if grip is None:
            return
        knob, tip = np.array([[grip.knob.x(), grip.knob.y()]]), np.array([[grip.tip.x(), grip.tip.y()]])
        painter.setPen(QPen(theme.faded(look.ink, 0.35), 1))
        painter.setBrush(theme.faded(look.card, 0.6))
        painter.drawEllipse(grip.tip, 10, 10)
        ahead = (tip - knob) / np.hypot(*(tip - knob)[0])
        draw_segments(painter, arrows(knob, tip + 4 * ahead, 8), look.ink, 2)
        painter.setPen(QPen(QColor(look.ink), 2.2))
        painter.setBrush(QColor(look.card))
        painter.drawEllipse(grip.knob, 6.5, 6.5)
        write_haloed(
            painter, QPointF(*(tip + 22 * ahead)[0]), "w", theme.font(16, bold=True), QColor(look.ink), 0.5
        )
