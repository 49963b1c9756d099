"""Remake the pictures in assets/pictures/:  .venv/bin/python scripts/pictures.py"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from lrviz import cli
from lrviz.cli.window import start_from, workspace_from
from lrviz.data.table import Source
from lrviz.gui import theme
from lrviz.gui.app import dispose, opened
from lrviz.gui.files.importer import Importer
from lrviz.gui.window import Window
from lrviz.scene.compare import generative_against_logistic

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "pictures"
PICTURES = {
    "explore": ("blobs --steps 20", theme.LIGHT),
    "insight": ("blobs --steps 3", theme.LIGHT),
    "gaussian": ("penguins --model gaussian --covariance per-class", theme.LIGHT),
    "generative": ("gaussians --model gaussian --test-share 0.3", theme.LIGHT),
    "sequence": ("sticky --model hmm", theme.LIGHT),
    "statistics": ("challenger --steps 60", theme.LIGHT),
    "homework": ("blobs --code {scratch}/homework.py --rate 0.3 --steps 12", theme.LIGHT),
    "cascade": (
        "spirals --model cascade --hidden 8 8 --activation tanh --optimizer adam --steps 900",
        theme.DARK,
    ),
}
DOSES = b"dose,tested,killed\n1,20,2\n2,20,5\n4,20,9\n8,20,14\n16,20,19\n"
UPHILL = """import numpy as np
def sigmoid(z): return 1 / (1 + np.exp(-z))
def predict(w, b, X): return sigmoid(X @ w + b)
def gradient(w, b, X, y):
    error = y - predict(w, b, X)
    return X.T @ error / len(X), error.mean()
"""
FILM = "blobs --steps 150 --size 768x432"
EDITS = {
    "generative": [generative_against_logistic, lambda s: s.with_show(views=("learning", "evaluation"))],
    "statistics": [lambda s: s.with_show(layers=s.show.layers ^ {"band", "trail"})],
    "homework": [lambda s: s.with_show(views=("landscape", "verdicts"))],
    "sequence": [lambda s: s.with_show(enlarged=0)],
    "cascade": [lambda s: s.with_show(enlarged=0)],
    "insight": [
        lambda s: s.with_show(views=("landscape", "maths"), picked=12, layers=s.show.layers | {"pulls"})
    ],
}


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QApplication([])
    scratch = tempfile.TemporaryDirectory()  # or the window might offer the user's unsaved work
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch.name)
    FOLDER.mkdir(exist_ok=True)
    Path(scratch.name, "homework.py").write_text(UPHILL, encoding="utf-8")
    for name, (arguments, look) in PICTURES.items():
        theme.apply(look)
        workspace = workspace_from([word.format(scratch=scratch.name) for word in arguments.split()])
        for edit in EDITS.get(name, ()):
            workspace.edit(edit)
        for rival in workspace.runs[1:]:
            rival.wanted = rival.wanted or 300
        while workspace.busy:
            workspace.advance(1)
        window = Window(workspace)
        window.show()
        QTest.qWait(400)
        window.grab().save(str(FOLDER / f"{name}.png"))
        dispose(window)
    theme.apply(theme.LIGHT)
    window = opened(start_from(["09-xor", "--slide", "3"]))
    window.show()
    QTest.qWait(500)
    for _ in range(2):  # the reveal, and straight to its end
        window.presenter.navigator.next()
    QTest.qWait(1500)
    window.presenter.slide_screen.grab().save(str(FOLDER / "slide.png"))
    dispose(window)
    window = opened(start_from([]))
    window.show()
    importer = Importer(window, window.player)
    importer.read(Source("doses.csv", DOSES))
    QTest.qWait(500)
    importer.findChild(QPushButton, "import-offer-1").click()
    QTest.qWait(300)
    importer.grab().save(str(FOLDER / "import.png"))
    dispose(window)
    cli.main(["render", *FILM.split(), "-o", str(FOLDER / "descent.gif")])


if __name__ == "__main__":
    main()
