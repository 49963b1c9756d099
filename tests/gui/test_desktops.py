"""The window on other desktops: Finder, a Mac's full screen, a touchpad, and screens that scale."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QSlider

from lrviz.gui import keyboards
from lrviz.gui.lesson import displays
from tests.decks import sheets, write_deck
from tests.gui.talks import sample_in, turn

ROOT = Path(__file__).parents[2]


def printed_by(code, folder, *arguments, platform="offscreen"):
    """In a process of its own, which makes its own application."""
    start = (
        "from PySide6.QtCore import QSettings as S; S.setPath(S.Format.IniFormat, S.Scope.UserScope, '.')\n"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT), "QT_QPA_PLATFORM": platform}
    command = [sys.executable, "-c", start + code, *arguments]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True, timeout=120).splitlines()


FINDER = """
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from lrviz.cli.window import start_from
from lrviz.gui import app

def finder():
    [window] = [each for each in application.topLevelWidgets() if isinstance(each, app.Window)]
    for name in ("argument.lrviz", "chosen.lrviz"):
        application.sendEvent(application, QFileOpenEvent(name))
        for _ in range(50):
            application.processEvents()
        print(window.document.name)
    window.leave()

application = app._application()
QTimer.singleShot(0, finder)
app.run(start_from(["xor"]))
"""


def test_finder_opens_a_scene_but_not_the_words_of_the_command(tmp_path):
    for name in ("argument.lrviz", "chosen.lrviz"):
        (tmp_path / name).write_bytes((ROOT / "tests/files/samples/format-2.lrviz").read_bytes())
    first, second = printed_by(FINDER, tmp_path, "argument.lrviz")
    assert ("argument" in first, "chosen" in second) == (False, True)


FONTS = """
from PySide6.QtWidgets import QMenu, QMenuBar, QMessageBox
from lrviz.gui import app
app.start_offscreen(dark=False)
for widget in (QMenuBar(), QMenu(), QMessageBox()):
    widget.ensurePolished()
    print(widget.font().family())
"""


@pytest.mark.skipif(os.name != "nt", reason="only there does a picture's platform have fonts for menus")
def test_menus_have_our_font(tmp_path):
    assert printed_by(FONTS, tmp_path) == ["Inter"] * 3


SCALED = """
import sys
from lrviz.gui import app, theme
from tests.gui.driver import Driver
from tests.gui.talks import turn

application = app._application()
theme.apply(theme.LIGHT)
driver = Driver(["empty"], (1024, 640))
driver.click(0.25, 0.75)
driver.click(0.75, 0.25)
print(*(f"{x:.1f}" for place in driver.places for x in (2 * place[0], 2 * place[1])))
app.dispose(driver.window)
driver = Driver([sys.argv[1]], (1024, 640))
turn(driver, "F5")
for _ in range(2):
    for window in (driver.window, driver.console):
        print(window.screen().name(), window.geometry() == window.screen().geometry())
    deck = driver.slide_screen.deck
    deck.grab()
    density = driver.window.screen().devicePixelRatio()
    print(max(size for _, _, size in deck._drawings) == (deck.paper.size() * density).toTuple())
    driver.press("swap-screens")
    driver.finish()
app.dispose(driver.window)
"""


@pytest.mark.parametrize("percent", [125, 150])
@pytest.mark.sweep
def test_a_scaled_laptop_beside_a_plain_projector(tmp_path, percent):
    laptop, projector = json.loads((ROOT / "tests" / "screens.json").read_bytes())["screens"]
    laptop["logicalDpi"] = 96 * percent // 100
    (tmp_path / "screens.json").write_text(json.dumps({"screens": [laptop, projector]}))
    write_deck(tmp_path / "talk.pdf", sheets(2))
    said = printed_by(SCALED, tmp_path, "talk.pdf", platform="offscreen:configfile=screens.json")
    room, desk = "Projector True", "Laptop True"
    assert said == ["0.5 1.5 1.5 0.5", room, desk, "True", desk, room, "True"]


INK = """
import hashlib
import numpy as np
from lrviz.cli import main
from lrviz.gui import app, theme
from tests.gui.driver import Driver

app._application()
theme.apply(theme.LIGHT)
driver = Driver(["blobs"], (1024, 640))
image = driver.picture()
dark = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, :3].max(axis=1)
print(np.maximum(0, 150.0 - dark).mean())
app.dispose(driver.window)
main(["render", "blobs", "--steps", "3", "--show", "plane", "-o", "a.png"])
print(hashlib.sha256(open("a.png", "rb").read()).hexdigest())
"""


def test_a_dense_screen_gets_lines_as_thick_and_exports_the_same_picture(tmp_path, monkeypatch):
    ink, picture = printed_by(INK, tmp_path)
    monkeypatch.setenv("QT_SCALE_FACTOR", "2")
    dense_ink, dense_picture = printed_by(INK, tmp_path)
    assert (float(dense_ink), dense_picture) == (pytest.approx(float(ink), rel=0.3), picture)


def test_on_a_mac_a_window_leaves_the_full_screen_before_it_moves(
    start, projector, tmp_path, monkeypatch, qtbot
):
    monkeypatch.setattr(keyboards, "ON_MAC", True)
    monkeypatch.setattr(displays, "_SLIDING_MS", 600_000)
    projector()
    app = start(str(sample_in(tmp_path)), "--slide 4")
    sliding = app.window.presenter.displays._sliding
    before = app.window.geometry()

    def state_before_and_after_sliding():
        for _ in range(2):
            app.finish()
            yield app.window.screen().name(), app.window.isFullScreen()
            if sliding.isActive():
                sliding.stop()
                sliding.timeout.emit()

    turn(app, "F5")
    assert [*state_before_and_after_sliding()] == [("Projector", True)] * 2
    app.press("swap-screens")
    during, after = state_before_and_after_sliding()
    assert (during[1], after) == (False, ("Laptop", True))
    app.press("swap-screens")
    app.press("stop-presenting")
    assert [*state_before_and_after_sliding()][-1] == ("Laptop", False)
    assert app.window.geometry() == before


def test_a_pinch_zooms_about_the_fingers(start, monkeypatch):
    monkeypatch.setattr(keyboards, "ON_MAC", True)
    app = start()
    unit, pixel = app.plane.mapping.unit[0], app.pixel(0.8, 0.6)
    at, kinds = QPointF(pixel), Qt.NativeGestureType
    places = at, at, app.plane.mapToGlobal(at)
    for kind in (kinds.BeginNativeGesture, *[kinds.ZoomNativeGesture] * 5, kinds.EndNativeGesture):
        event = QNativeGestureEvent(kind, QPointingDevice.primaryPointingDevice(), 2, *places, 0.1, QPointF())
        QApplication.sendEvent(app.plane.viewport(), event)
    app.wait(0)
    assert app.plane.mapping.unit[0] == pytest.approx(unit / 1.1**5)
    assert (app.pixel(0.8, 0.6) - pixel).manhattanLength() <= 2


def test_scrolling_over_a_control_does_not_change_it(start):
    app = start("blobs", "--model cascade")
    before = app.frame.scene
    controls = [each for kind in (QComboBox, QSlider) for each in app.find(kind) if each.isVisible()]
    assert controls
    for control in controls:
        keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        turned = QPoint(0, -60), QPoint(0, -120)
        event = QWheelEvent(QPointF(5, 5), QPointF(), *turned, *keys, Qt.ScrollPhase.ScrollUpdate, False)
        QApplication.sendEvent(control, event)
    app.wait(0)
    assert app.frame.scene.setup == before.setup
