"""Drawing something once, and then copying it for as long as it stays the same."""

from collections.abc import Callable

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPixmap

from lrviz.gui import theme
from lrviz.gui.drawing.marks import fineness, is_vector, sheet
from lrviz.gui.memo import Memo


class Still:
    def __init__(self, *, opaque: bool = False) -> None:
        self._opaque, self._memo = opaque, Memo[QPixmap]()

    def paint(self, painter: QPainter, place: QRect, key: object, draw: Callable[[QPainter], None]) -> None:
        if is_vector(painter):
            draw(painter)
            return
        ratio, look = fineness(painter), theme.current()

        def make() -> QPixmap:
            pixmap = sheet(place.size(), ratio, QColor(look.card) if self._opaque else None)
            with QPainter(pixmap) as own:
                own.setRenderHint(QPainter.RenderHint.Antialiasing)
                own.translate(-place.topLeft())
                draw(own)
            return pixmap

        painter.drawPixmap(place.topLeft(), self._memo.get((key, place, ratio, look), make))
