"""Measurements that need a process of their own: `python -m measuring.process WHAT` prints its result."""

import os
import sys
import time
from pathlib import Path


def megabytes(kind="VmRSS"):
    """Linux only."""
    [line] = [each for each in Path("/proc/self/status").read_text().splitlines() if each.startswith(kind)]
    return int(line.split()[1]) / 1000


def bare():
    import pyqtgraph  # noqa: F401
    import PySide6.QtWidgets  # noqa: F401

    print(time.time())


def first_paint():
    from lrviz.cli import main
    from lrviz.gui.plane.canvas import Plane

    paint = Plane.paintEvent

    def paint_and_end(plane, event):
        paint(plane, event)
        print(time.time(), megabytes(), flush=True)
        os._exit(0)

    Plane.paintEvent = paint_and_end
    main([])


def case(name, count, seconds):
    """Frames a second at a pace that can be followed; frames and steps a second at Max; and memory."""
    from measuring.window import CASES, playing, rates, start_application, wait

    start_application()
    window = playing(CASES[name], int(count), "30")
    followed = rates(window, float(seconds))[0]
    window.player.set_speed("max")
    wait(0.2)
    print(followed, *rates(window, float(seconds)), megabytes())


def large():
    from measuring.window import CASES, click_latency, playing, start_application

    start_application()
    click_latency(playing(CASES["first screen"], 1_000_000))
    print(megabytes("VmHWM"))


def long_run():
    from measuring.window import CASES, keep_moving, playing, start_application

    application, sizes = start_application(), []
    player = playing(CASES["first screen"], 200).player
    player.stop()
    for frame in range(1, 22_001):
        keep_moving(player.workspace)
        player.workspace.advance(1 / 60, 0.0005)
        player.frame = player.workspace.frame()
        player.changed.emit(player.frame)
        application.processEvents()
        sizes += [megabytes()] * (frame in (2000, 22_000))
    print(*sizes)


def talk(path, turns):
    """The median and the 95th percentile of a turn, from the key to the pixels; and the memory afterwards."""
    import numpy as np
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from lrviz.cli.window import start_from
    from lrviz.gui.app import opened
    from measuring.window import start_application, wait

    application, times = start_application(), []
    window = opened(start_from([path]))
    window.show()
    wait(0.3)
    window.presenter.present()
    wait(1)
    navigator = window.presenter.navigator
    for turn in range(int(turns)):
        began = time.perf_counter()
        QTest.keyClick(window, Qt.Key.Key_PageDown)
        application.processEvents()
        times.append(time.perf_counter() - began)
        assert navigator.up.beat.slide == turn + 1
        wait(0.12)
    print(*1e3 * np.quantile(times, [0.5, 0.95]), megabytes(), window.width())


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
    sys.stdout.flush()
    os._exit(0)
