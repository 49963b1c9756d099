import os

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from lrviz.gui import theme
from lrviz.gui.app import dispose
from lrviz.gui.lesson.displays import Displays
from tests.gui.driver import Driver

_DESKTOP = 0x11  # the type of a widget that Qt 6.10 makes for itself, and keeps


@pytest.fixture(scope="session")
def look(qapp):
    theme.apply(theme.LIGHT)
    if folder := os.environ.get("QT_QPA_FONTDIR"):  # Qt skips the collections there, which have Chinese
        for name in ("msyh.ttc", "NotoSansCJK-Regular.ttc"):
            QFontDatabase.addApplicationFont(f"{folder}/{name}")


@pytest.fixture
def projector(monkeypatch):
    """Plug the second screen in, or pull it out. It starts out."""
    every = Displays.screens
    plugged = [False]
    monkeypatch.setattr(Displays, "screens", staticmethod(lambda: every()[: 1 + plugged[0]]))

    def plug(on=True):
        plugged[0] = on
        application = QApplication.instance()
        application.primaryScreenChanged.emit(application.primaryScreen())

    return plug


@pytest.fixture
def start(qtbot, look, projector, tmp_path):
    """Open the window as `lrviz ARGUMENTS` would. Afterwards, no widget may be left."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    drivers = []

    def open_window(source="blobs", flags="", size=(1280, 800)):
        drivers.append(Driver([source, *flags.split()], size))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        dispose(driver.window)
    assert [each for each in QApplication.allWidgets() if each.windowType() != _DESKTOP] == []
    if theme.current() is not theme.LIGHT:
        theme.apply(theme.LIGHT)
