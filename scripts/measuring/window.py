"""Measurements of the real window while it trains flat out."""

import statistics
import tempfile
import time
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEventLoop, QObject, QPoint, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from lrviz.cli.window import workspace_from
from lrviz.gui import theme
from lrviz.gui.views.base import View
from lrviz.gui.window import Window
from lrviz.scene.compare import add_setup
from lrviz.scene.point_edits import move_point
from lrviz.scene.scene import Show


class Case(NamedTuple):
    """The rates are small, so that no run ends while it is measured."""

    flags: str
    show: dict | None = None
    copies: int = 1


LR = "blobs --rate 0.0001"
CASCADE = "cascade 8 + 8, network, hidden space"
CASES = {
    "first screen": Case(LR),
    "softmax": Case("three-classes --rate 0.0001"),
    "linear regression": Case(f"{LR} --model linear"),
    "distances, feature space": Case("xor --features distance --rate 0.001"),
    "polynomial": Case("moons --features polynomial --degree 4 --rate 0.001"),
    "SVM, 3-D lift": Case("rings --model svm --features lift --rate 0.001"),
    CASCADE: Case("spirals --model cascade --hidden 8 8 --activation tanh --rate 0.01"),
    "Gaussian, estimates, densities": Case("blobs --model gaussian --covariance per-class"),
    "naive Bayes": Case("xor --model naive-bayes"),
    "EM, likelihood": Case(
        "three-classes --noise 2 --model gaussian --covariance per-class --keep-labels 1 --em"
    ),
    "pulls, landscape, probe": Case(
        LR, {"views": ("landscape", "maths"), "picked": 0, "layers": Show.layers | {"pulls"}}
    ),
    "sigmoid, loss against z": Case(LR, {"views": ("sigmoid", "slopes")}),
    "evaluation, held-out loss": Case(f"{LR} --test-share 0.3", {"views": ("loss", "evaluation")}),
    "learning curve, point table": Case(LR, {"views": ("learning", "points")}),
    "maxent, constraints, entropy": Case(f"{LR} --model maxent", {"layers": Show.layers | {"entropy"}}),
    "four compared": Case(LR, copies=4),
    "HMM, sequence": Case("sticky --model hmm"),
    "CRF, sequence": Case("sticky --model crf --rate 0.001"),
}


def start_application():
    """Its windows must not touch the user's own settings and recovery copies."""
    application = QApplication([])
    application.scratch = tempfile.TemporaryDirectory()
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, application.scratch.name)
    theme.apply(theme.LIGHT)
    return application


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def playing(case, count, pace="max"):
    workspace = workspace_from(f"{case.flags} --count {count} --pace {pace}".split())
    for _ in range(1, case.copies):
        workspace.edit(add_setup)
    workspace.edit(lambda scene: scene.with_show(**(case.show or {})))
    window = Window(workspace)
    window.show()
    while window.player.frame.run.status == "waiting":
        wait(0.05)
    window.player.do(keep_moving)
    wait(0.3)
    return window


def keep_moving(workspace):
    """A closed-form model's reveal is played again, and a run that has ended begins again."""
    if workspace.run.status in ("converged", "separable", "step-limit", "stuck"):
        workspace.restart()
    if not workspace.frame().playing:
        workspace.toggle_play()


class Frames(QObject):
    """Counts the states handed to the views, each of which is painted before the clock ticks again."""

    count = 0

    def tick(self, frame):
        self.count += 1


def rates(window, seconds):
    """Frames and steps a second."""
    player, frames, steps, began = window.player, Frames(), 0, time.perf_counter()
    player.changed.connect(frames.tick)
    while time.perf_counter() < began + seconds:
        first = player.workspace.run.now.step
        wait(0.05)
        steps += player.workspace.run.now.step - first
        if not player.running:
            player.do(keep_moving)
            while player.workspace.run.now is None:
                wait(0.01)
    elapsed = time.perf_counter() - began
    player.changed.disconnect(frames.tick)
    return frames.count / elapsed, steps / elapsed


def frame_cost(window):
    """The seconds from a new state to its pixels, with all three panels redrawn, and no training."""
    player, times, views = window.player, [], window.findChildren(View)
    player.stop()
    for _ in range(60):
        player.workspace.advance(1 / 60, 0.004)
        began = time.perf_counter()
        player.frame = player.workspace.frame()
        player.changed.emit(player.frame)
        for view in (window.plane, *views):
            for widget in (view, *view.findChildren(QWidget)):
                widget.update()
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    player.refresh()
    return statistics.median(times)


def click_latency(window):
    """The 95th percentile from a click that falls due at a random time to its painted point."""
    times, painted, random = [], [], np.random.default_rng(0)
    window.player.clicked.connect(lambda: painted.append(time.perf_counter()))  # after the plane's own slot
    for _ in range(40):
        delay = random.integers(30, 60) / 1000
        due = time.perf_counter() + delay
        loop = QEventLoop()
        QTimer.singleShot(round(1000 * delay), loop.quit)  # which is precise, for a short wait
        loop.exec()
        QTest.mouseClick(
            window.plane, Qt.MouseButton.LeftButton, pos=QPoint(*random.integers(100, 400, 2).tolist())
        )
        times.append(painted.pop() - due)
    return float(np.quantile(times, 0.95))


def dragging(window, seconds):
    """Frames a second while a point is dragged round a circle, as fast as the window takes it."""
    frames, began = Frames(), time.perf_counter()
    window.player.changed.connect(frames.tick)
    while (elapsed := time.perf_counter() - began) < seconds:
        window.player.drag(partial(move_point, index=0, to=(np.cos(elapsed), np.sin(elapsed))), frames)
        wait(0.008)
    return frames.count / elapsed


def cpu_at_rest(window):
    window.player.do(lambda workspace: workspace.pause())
    while window.player.running:
        wait(0.05)
    wait(1.2)  # past the last redrawing, and a small set's recovery copy
    used = time.process_time()
    wait(1)
    return time.process_time() - used


def reloading(window, path):
    """The seconds from saving a student's file to the verdicts on it."""
    wait(0.3)
    text = path.read_text() + "\n"
    began = time.perf_counter()
    path.write_text(text)
    while (run := window.player.frame.run).setup.model.homework.text != text or not run.verdicts:
        wait(0.005)
    return time.perf_counter() - began
