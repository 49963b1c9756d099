"""Remake the pictures in assets/pictures/:  .venv/bin/python scripts/pictures.py"""

import os
import tempfile
from pathlib import Path

from measuring.deck import write_deck
from PIL import Image
from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtGui import QImage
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


def film_a_deck(scratch: Path) -> None:
    """A box is dragged over a figure, and the figure learns."""
    write_deck(scratch / "talk.pdf", 6)
    window = opened(start_from([str(scratch / "talk.pdf")]))
    window.resize(960, 620)
    window.show()
    frames: list[tuple[Image.Image, int]] = []

    def shoot(milliseconds: int, wait: int = 30) -> None:
        QTest.qWait(wait)
        image = window.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        pixels = Image.frombytes("RGBX", image.size().toTuple(), bytes(image.constBits()))
        frames.append((pixels.convert("RGB"), milliseconds))

    shoot(1400, 500)
    page = window.presenter.slide_screen.deck
    paper = page.paper
    first, last = (
        paper.topLeft() + QPoint(x, y) * (paper.width() / 960) for x, y in ((480, 102), (944, 530))
    )
    QTest.mousePress(page, Qt.MouseButton.LeftButton, pos=first)
    for share in range(1, 13):
        QTest.mouseMove(page, first + (last - first) * (share / 12))
        shoot(60)
    QTest.mouseRelease(page, Qt.MouseButton.LeftButton, pos=last)
    QTest.qWait(500)
    window.editor.toggle()
    shoot(1000, 500)
    for _ in range(16):
        QTest.keyClick(window, Qt.Key.Key_Right)
        shoot(160, 400)
    shoot(2000)
    dispose(window)
    (opening, *rest), times = zip(*frames, strict=True)
    opening.save(FOLDER / "alive.gif", save_all=True, append_images=rest, duration=times, loop=0)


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
    window = opened(start_from(["09-xor", "--slide", "4"]))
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
    film_a_deck(Path(scratch.name))
    cli.main(["render", *FILM.split(), "-o", str(FOLDER / "descent.gif")])


if __name__ == "__main__":
    main()
