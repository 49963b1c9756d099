import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from lrviz.gui import theme
from lrviz.gui.app import dispose
from tests.gui.driver import Driver


@pytest.fixture(scope="session")
def look(qapp):
    theme.apply(theme.LIGHT)


@pytest.fixture
def start(qtbot, look, tmp_path):
    """Open the window as `lrviz ARGUMENTS` would. Afterwards, no widget may be left."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    drivers = []

    def open_window(source="blobs", flags="", size=(1280, 800)):
        drivers.append(Driver([source, *flags.split()], size))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        dispose(driver.window)
    assert QApplication.allWidgets() == []
    if theme.current() is not theme.LIGHT:
        theme.apply(theme.LIGHT)
