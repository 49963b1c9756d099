"""Text fields, sliders and combo boxes that behave as the window needs."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QStyle,
    QStyledItemDelegate,
    QTableView,
)

from lrviz.gui import theme
from lrviz.gui.guard import guarded
from lrviz.gui.scaling import scale_of
from lrviz.gui.widgets import named

_NOTCHES = 100
_PADDING = 8  # beside a field's text


class Field(QLineEdit):
    """Enter or leaving commits, and Esc reverts. Both keys hand the keyboard back to the window."""

    def __init__(self, commit: Callable[[str], None], *, takes_spaces: bool) -> None:
        super().__init__()
        self._commit = commit
        self._settled = ""
        self._takes_spaces = takes_spaces
        self.editingFinished.connect(self.finish)

    def settle(self, text: str) -> None:
        """A field that has the keys holds still, or a run would move the cursor under the user's fingers."""
        self._settled = text
        if not (self.isModified() or self.hasFocus()):
            self.setText(text)
            self.setCursorPosition(0)

    def finish(self) -> None:
        if self.isModified():
            text = self.text()
            self.setText(self._settled)
            self._commit(text)

    @guarded
    def event(self, event: QEvent) -> bool:
        space = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if space and event.type() == QEvent.Type.ShortcutOverride and not self._takes_spaces:
            self.clearFocus()  # which commits the number, so that Space plays with it
            event.ignore()
            return True
        return super().event(event)

    @guarded
    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.settle(self._settled)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Text that runs past the edge ends in an ellipsis, or a cut number would pass for a whole one."""
        super().paintEvent(event)
        padding = round(_PADDING * scale_of(self))
        room = self.width() - 2 * padding
        if not self.hasFocus() and self.fontMetrics().horizontalAdvance(self.text()) > room:
            shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room)
            left = padding + 1 + self.fontMetrics().horizontalAdvance(shown[:-1])
            end = QRect(left, 4, self.width() - 4 - left, self.height() - 8)
            with QPainter(self) as painter:
                painter.fillRect(end, QColor(theme.current().card))
                painter.drawText(end, Qt.AlignmentFlag.AlignVCenter, "…")

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._settled)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finish()
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        fresh = not self.isModified() and not self.hasSelectedText() and self.cursorPosition() == 0
        super().mousePressEvent(event)
        if fresh:
            self.selectAll()


def leave_field() -> None:
    """Commit a number that is being typed, in a field or a table's cell, before anything else is done."""
    field = QApplication.focusWidget()
    holder = field and field.parent()
    if field and (isinstance(field, Field) or (holder and isinstance(holder.parent(), QTableView))):
        field.clearFocus()


class Slider(QSlider):
    """A click goes straight to its place, and a drag is one gesture."""

    def __init__(self, slid: Callable[[float, object], None]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(0, _NOTCHES)
        self.setSingleStep(2)
        self._gesture: object = None
        self.valueChanged.connect(lambda notch: slid(notch / _NOTCHES, self._gesture))
        self.sliderReleased.connect(self._let_go)

    def _let_go(self) -> None:
        self._gesture = None

    def settle(self, share: float) -> None:
        if self._gesture is None:
            self.blockSignals(True)
            self.setValue(round(_NOTCHES * min(1, max(0, share))))
            self.blockSignals(False)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._gesture = object()
            half = round(7 * scale_of(self))  # of the handle
            along = int(event.position().x()) - half
            span = self.width() - 2 * half
            self.setValue(QStyle.sliderValueFromPosition(0, _NOTCHES, along, span))
            super().mousePressEvent(event)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._let_go()

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # a scroll of the panel would change whatever passes under the pointer


class _ComboBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # as on a slider


def combo_box(name: str, title: str, tip: str) -> QComboBox:
    box = named(_ComboBox(), name, title, tip)
    box.setItemDelegate(QStyledItemDelegate(box.view()))  # a combo box's own ignores the style sheet
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box
