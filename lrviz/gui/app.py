"""Starting and ending the application."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from lrviz import language
from lrviz.gui import preferences, speaking, theme
from lrviz.gui.guard import guarded
from lrviz.gui.window import Window
from lrviz.session.start import Start
from lrviz.session.workspace import Workspace

_FOR_PICTURES = "lrviz-offscreen"


class Application(QApplication):
    file_chosen = Signal(object)
    """Finder names a file by an event, where other systems give an argument."""

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(arguments)
        # macOS also sends that event for the words of the command line, such as run.py.
        self._given = {*sys.orig_argv, *sys.argv}

    @guarded
    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        if event.file() in self._given:
            self._given.remove(event.file())
        elif event.file():
            self.file_chosen.emit(Path(event.file()))
        return True


def _application(*arguments: str) -> QApplication:
    existing = QApplication.instance()
    if isinstance(existing, QApplication):
        if arguments or not existing.property(_FOR_PICTURES):
            return existing
        existing.shutdown()  # its windows could never be seen
        theme.forget()
    application = Application(["lrviz", *arguments])
    application.setProperty(_FOR_PICTURES, bool(arguments))
    return application


def start_offscreen(*, dark: bool) -> None:
    # On Windows the offscreen platform sees none of the system's fonts, and the usual one needs no display.
    _application("-platform", "windows" if sys.platform == "win32" else "offscreen")
    theme.apply(theme.DARK if dark else theme.LIGHT)
    if language.chosen.code != language.ENGLISH:
        speaking.speak(language.chosen.code)


def opened(start: Start) -> Window:
    window = Window(start.workspace, start.path)
    if start.lesson:
        window.presenter.navigator.open(start.lesson, start.slide)
    if start.console:
        window.presenter.present(rehearsing=True)
    return window


def run(start: Start) -> Workspace:
    """Show the window until it is closed, and return the user's own work as they left it."""
    application = _application()
    trouble = preferences.restore(start.language)
    window = opened(start)
    if isinstance(application, Application):
        application.file_chosen.connect(window.files.open)
    if trouble:
        window.player.refuse(trouble)
    room = window.screen().availableSize()
    if room.width() < window.width() or room.height() < window.height() + 30:
        window.showMaximized()
    else:
        window.show()
    if start.present and not start.console:
        window.presenter.present()
    # Python's own handler of Ctrl+C cannot run while Qt waits for events. A notebook or a prompt keeps it.
    interactive = hasattr(sys, "ps1")
    interrupt = None if interactive else signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.closed.connect(application.exit)  # in a notebook it may not be the last window
    hook = sys.excepthook
    sys.excepthook = window.recovery.survive
    try:
        application.exec()
        return window.player.own
    finally:
        sys.excepthook = hook
        if interrupt:
            signal.signal(signal.SIGINT, interrupt)
        window.closed.disconnect()
        dispose(window)


def dispose(window: Window) -> None:
    """Destroy a window now. One that lives on until Python exits can crash it."""
    window.leave()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
