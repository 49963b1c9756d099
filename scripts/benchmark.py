"""Measure the real window: frames a second, the cost of a frame, a click's latency, and CPU at rest.

    .venv/bin/python scripts/benchmark.py [--sizes 200 1000000] [--seconds 3]

It uses the display if there is one. Times vary from machine to machine, so each cost is also given as a
share of a yardstick measured in the same run: three panels of stock pyqtgraph items with 200 points.
"""

import argparse
import collections
import csv
import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lrviz.cli.window import workspace_from
from lrviz.data.extract import Selection
from lrviz.files.tables import open_table
from lrviz.gui import theme
from lrviz.gui.app import dispose
from lrviz.gui.window import Window
from lrviz.scene.catalogue import LAYERS
from lrviz.scene.compare import add_setup
from lrviz.scene.workspace import Workspace
from lrviz.training.run import Status

# The rates are small, so that no run ends while it is measured.
SETUPS = {
    "logistic": "blobs --rate 0.0001",
    "softmax": "three-classes --rate 0.0001",
    "transform": "moons --features polynomial --degree 4 --rate 0.001",
    "cascade": "spirals --model cascade",
    "gaussian": "blobs --model gaussian --covariance per-class",
}
SCENES = {
    "pulls, landscape, probe": (
        "logistic",
        1,
        {"views": ("landscape", "maths"), "picked": 0, "layers": frozenset(LAYERS)},
    ),
    "sigmoid, loss against z": ("logistic", 1, {"views": ("sigmoid", "slopes")}),
    "four compared": ("logistic", 4, {}),
    "two landscapes": ("logistic", 2, {"views": ("landscape", "landscape"), "pins": (0, 1)}),
}
"""A set-up, how many copies of it race, and what is on show."""


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


class PaintCounter(QObject):
    """Counts the paintings of the plane: a tick that shows nothing new is not a frame."""

    count = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


def yardstick() -> float:
    """The seconds that stock pyqtgraph takes for a field, a boundary, 200 points and two growing curves."""
    random = np.random.default_rng(0)
    widget = pg.GraphicsLayoutWidget(size=(1280, 800), show=True)
    plane, upper, lower = widget.addPlot(0, 0, 2), widget.addPlot(0, 1), widget.addPlot(1, 1)
    image, line = pg.ImageItem(), pg.IsocurveItem(level=0.5, pen=pg.mkPen("k", width=2))
    brushes = [pg.mkBrush(index % 2) for index in range(200)]
    for item in (image, line, pg.ScatterPlotItem(*random.uniform(0, 128, (2, 200)), brush=brushes)):
        plane.addItem(item)
    curves = [plot.plot(pen=pg.mkPen(width=2), antialias=True) for plot in (upper, lower, lower, lower)]
    x, y = np.meshgrid(*2 * [np.linspace(-3, 3, 128)])
    times = []
    for step in range(40):
        began = time.perf_counter()
        field = 1 / (1 + np.exp(-x - y * step / 40))
        image.setImage(field)
        line.setData(field)
        for index, curve in enumerate(curves):
            curve.setData(np.exp(-np.arange(100 + step) / (30 + index)))
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    widget.close()
    return statistics.median(times)


def frame_cost(window: Window) -> float:
    """The seconds from a new state to its pixels, without the training in between."""
    player, times = window.player, []
    for _ in range(60):
        keep_moving(player.workspace)
        player.workspace.advance(1 / 60, 0.004)
        began = time.perf_counter()
        player.frame = player.workspace.frame()
        player.changed.emit(player.frame)
        for view in window.findChildren(QObject):
            if view.objectName() == "plane" or view.objectName().endswith("-view"):
                view.update()
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def keep_moving(workspace: Workspace) -> None:
    """A closed-form model has no descent, so its reveal is played again and again."""
    if not workspace.frame().playing:
        workspace.toggle_play()


def click_latency(window: Window) -> float:
    times, random = [], np.random.default_rng(0)
    for _ in range(12):
        wait(0.05)
        began = time.perf_counter()
        QTest.mouseClick(
            window.plane, Qt.MouseButton.LeftButton, pos=QPoint(*random.integers(100, 400, 2).tolist())
        )
        window.plane.repaint()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def measure(name: str, size: int, seconds: float, reference: float) -> str:
    setup, copies, show = SCENES.get(name, (name, 1, {}))
    workspace = workspace_from(f"{SETUPS[setup]} --count {size} --pace max".split())
    for _ in range(1, copies):
        workspace.edit(add_setup)
    workspace.edit(lambda scene: scene.with_show(**show))
    window = Window(workspace)
    window.show()
    player, paints = window.player, PaintCounter()
    while player.frame.run.status is Status.WAITING:
        wait(0.05)
    player.do(Workspace.restart if player.frame.closed_form else keep_moving)
    player.do(keep_moving)
    wait(0.3)
    window.plane.installEventFilter(paints)
    first, began = player.frame.run.now.step, time.perf_counter()
    wait(min(seconds, 2) if player.frame.closed_form else seconds)
    elapsed = time.perf_counter() - began
    frames, steps = paints.count / elapsed, (player.frame.run.now.step - first) / elapsed
    player.stop()
    cost = frame_cost(window)
    player.refresh()
    click = click_latency(window)
    player.do(lambda workspace: workspace.seek(10**9))
    while player.running:
        wait(0.05)
    wait(1.2)  # past the last redrawing, and a small set's recovery copy
    used = time.process_time()
    wait(1)
    rest = time.process_time() - used
    dispose(window)
    cells = (
        f"{frames:.0f}",
        f"{1e3 * cost:.1f}",
        f"{cost / reference:.2f}",
        f"{steps:,.0f}",
        f"{1e3 * click:.0f}",
    )
    return f"| {name} | {size:,} | {' | '.join(cells)} | {rest:.1%} |"


def reading(rows: int = 1_000_000) -> str:
    """Opening a UTF-8 table, against Python's csv module merely splitting the same file."""
    x = np.random.default_rng(0).normal(size=(rows, 2)).tolist()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        lines = (f"{a:.6f},{b:.6f},{'椭圆' if a > b else 'spiral'}\n" for a, b in x)
        path.write_text("x,y,class\n" + "".join(lines), encoding="utf-8")
        began = time.perf_counter()
        with path.open(encoding="utf-8", newline="") as file:
            collections.deque(csv.reader(file), maxlen=0)
        bare = time.perf_counter() - began
        times = [
            time.perf_counter(),
            *(time.perf_counter() for _ in open_table(path, Selection())),
            time.perf_counter(),
        ]
    total, pause = times[-1] - times[0], max(np.diff(times))
    ratio = f"{total / bare:.1f} times a bare csv.reader"
    return f"{rows:,} rows open in {total:.1f} s, {ratio}; the longest pause is {1e3 * pause:.0f} ms."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[200, 10_000, 100_000, 1_000_000])
    parser.add_argument("--models", nargs="+", choices=SETUPS | SCENES, default=[*SETUPS, *SCENES])
    parser.add_argument("--seconds", type=float, default=3)
    flags = parser.parse_args()
    if os.name == "posix" and os.uname().sysname == "Linux" and "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application, scratch = QApplication([]), tempfile.TemporaryDirectory()
    # Its windows must not write to the user's own recovery folder.
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch.name)
    theme.apply(theme.LIGHT)
    reference = yardstick()
    print(f"Platform {application.platformName()}; the yardstick takes {1e3 * reference:.1f} ms a frame.\n")
    print("| model | points | frames/s | frame, ms | of the yardstick | steps/s | click, ms | CPU at rest |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in flags.models:
        for size in flags.sizes:
            print(measure(name, size, flags.seconds, reference), flush=True)
    print(f"\n{reading()}")


if __name__ == "__main__":
    main()
