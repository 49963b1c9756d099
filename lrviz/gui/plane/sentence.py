"""A label of fixed height, whose sentence is never cut through a line."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from lrviz.gui.drawing.text import breakable_parts
from lrviz.gui.guard import guarded

_SMALLER = 0.8


class Sentence(QLabel):
    """A long one is set smaller, and then shortened."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def _fits(self, text: str, font: QFont) -> bool:
        needed = QFontMetrics(font).boundingRect(QRect(0, 0, self.width(), 0), Qt.TextFlag.TextWordWrap, text)
        return needed.height() <= self.height() + 1

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        if self._fits(self.text(), self.font()):
            super().paintEvent(event)
            return
        font = QFont(self.font())
        font.setPixelSize(round(_SMALLER * font.pixelSize()))
        words = breakable_parts(self.text())
        texts = ("".join(words[:count]) + "…" * (count < len(words)) for count in range(len(words), 0, -1))
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(self.palette().color(self.foregroundRole()))
            flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(
                self.rect(), flags, next((text for text in texts if self._fits(text, font)), "…")
            )
