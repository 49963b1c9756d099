"""Something that covers a whole window for a moment, and has all its keys."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QDialog, QWidget

from lrviz.gui.guard import guarded


class Cover(QObject):
    """It makes a dialog part of the window, so that a presentation stays on the full screen."""

    def __init__(self, dialog: QDialog, window: QWidget) -> None:
        super().__init__(dialog)
        self._dialog = dialog
        self._window = window
        dialog.setParent(window, Qt.WindowType.Widget)
        dialog.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        dialog.setGeometry(window.rect())
        for watched in (window, dialog):
            watched.installEventFilter(self)
        dialog.finished.connect(window.setFocus)  # or a field might take it, and the keys with it
        dialog.show()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._window and event.type() == QEvent.Type.Resize:
            self._dialog.setGeometry(self._window.rect())
        if watched is self._dialog and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return False
