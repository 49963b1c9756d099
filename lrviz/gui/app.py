"""Starting and ending the application."""

import signal

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from lrviz.gui import theme
from lrviz.gui.dialogs import settings
from lrviz.gui.window import Window
from lrviz.scene.workspace import Workspace


def run(workspace: Workspace) -> int:
    application = QApplication(["lrviz"])
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler cannot run while Qt waits for events
    system = "dark" if application.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    theme.apply(theme.DARK if settings().value("theme", system, type=str) == "dark" else theme.LIGHT)
    window = Window(workspace)
    room = window.screen().availableSize()
    if room.width() < window.width() or room.height() < window.height() + 30:
        window.showMaximized()
    else:
        window.show()
    status = application.exec()
    dispose(window)
    return status


def dispose(window: Window) -> None:
    """Destroy a window now. One that lives on until Python exits can crash it."""
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
