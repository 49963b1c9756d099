"""Remake the pictures in assets/pictures/ from the real window:  .venv/bin/python scripts/screenshots.py"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from lrviz.cli.window import workspace_from
from lrviz.gui import theme
from lrviz.gui.app import dispose
from lrviz.gui.window import Window

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "pictures"
PICTURES = {
    "explore": ("blobs --steps 20", theme.LIGHT),
    "gaussian": ("penguins --model gaussian --covariance per-class", theme.LIGHT),
    "cascade": ("spirals --model cascade --hidden 8 8 --activation tanh --steps 4000", theme.DARK),
}


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication([])
    scratch = tempfile.TemporaryDirectory()  # or the window might offer the user's unsaved work
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch.name)
    FOLDER.mkdir(exist_ok=True)
    for name, (arguments, look) in PICTURES.items():
        theme.apply(look)
        workspace = workspace_from(arguments.split())
        while workspace.busy:
            workspace.advance(1)
        window = Window(workspace)
        window.show()
        application.processEvents()
        window.grab().save(str(FOLDER / f"{name}.png"))
        dispose(window)


if __name__ == "__main__":
    main()
