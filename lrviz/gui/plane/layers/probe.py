"""The probe: a cross-hair with the function's value there."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from lrviz.gui import theme
from lrviz.gui.drawing.text import write_tag
from lrviz.gui.plane.stage import Stage
from lrviz.scene.working.items import spot_of
from lrviz.scene.working.probe import reading


class Probe:
    name: str | None = None

    def paint(self, painter: QPainter, stage: Stage) -> None:
        frame = stage.frame
        spot = spot_of(frame.scene, stage.hand.hover if stage.hand.tool == "probe" else None)
        if spot is None or not stage.viewport.rect.contains(stage.viewport.pixel(*spot.place).toPoint()):
            return
        at = stage.viewport.pixel(*spot.place)
        painter.setPen(QPen(QColor(theme.current().ink), 2))
        for arm in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
            painter.drawLine(
                at + arm * (4 if spot.point is None else 10), at + arm * (12 if spot.point is None else 18)
            )
        if frame.run.now is None or not frame.revealed("boundary"):
            return
        text = "".join(piece.text for piece in reading(frame.run.now.function, frame.points.classes, spot))
        above = at.y() - 33 if at.y() - 46 > stage.viewport.top else at.y() + 33
        write_tag(painter, np.array([at.x(), above]), text, stage.viewport.rect, bold=True)
