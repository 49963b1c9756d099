"""The field for typed features, which points at a mistake as it is typed."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from lrviz.gui import theme
from lrviz.gui.guard import guarded
from lrviz.gui.panels.inputs import Field
from lrviz.models.formulas import FormulaError, parsed


class FormulaField(Field):
    judged = Signal(object)
    """Carries the sentence on the mistake, or nothing. As a `str`, Qt would keep only its English."""

    def __init__(self, commit: Callable[[str], None]) -> None:
        super().__init__(commit, takes_spaces=True)
        self.mistake: FormulaError | None = None
        self.textChanged.connect(self._judge)

    def _judge(self, text: str) -> None:
        try:
            parsed(text)
            self.mistake = None
        except FormulaError as error:
            self.mistake = error.with_traceback(None)
        self.judged.emit(str(self.mistake or ""))

    def finish(self) -> None:
        """A text with a mistake stays, to be mended."""
        if not self.mistake:
            super().finish()

    def clearFocus(self) -> None:
        if not self.mistake:
            super().clearFocus()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.mistake:
            advance = self.fontMetrics().horizontalAdvance
            text = self.text()
            origin = self.cursorRect().center().x() + 1 - advance(text[: self.cursorPosition()])
            left, right = (origin + advance(text[:end]) for end in self.mistake.span)
            with QPainter(self) as painter:
                painter.setClipRect(self.rect().adjusted(3, 0, -3, 0))
                box = QRectF(left - 1, 4, right - left + 2, self.height() - 8)
                painter.fillRect(box, theme.faded(theme.current().ink, 0.16))
                painter.fillRect(box.adjusted(0, box.height() - 2, 0, 0), QColor(theme.current().ink))
