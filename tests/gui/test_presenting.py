"""The console, the overview, ink, and going on after a crash."""

import ctypes
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QProcess
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox

from lrviz.files import decks
from lrviz.gui.lesson.awake import Awake
from tests.cases import released
from tests.decks import pages_of, sheets, write_deck
from tests.gui.talks import colour_at, drag_over, place, play_out, sample_in, turn, up

PEN = "#e0162b"


@pytest.fixture
def talk(start, tmp_path):
    return lambda flags: start(str(sample_in(tmp_path)), flags)


def screens(app):
    return app.window.screen().name(), app.console and app.console.screen().name()


def test_a_derivation_comes_a_line_a_press(talk):
    app = talk("--slide 3")
    pictures = []
    for key, lines in (("Shift+R", 1), ("PgDown", 2), ("PgDown", 3), ("PgUp", 2)):
        turn(app, key)
        assert (place(app), len(app.text("aside").splitlines())) == ((3, False), lines)
        pictures.append(app.picture("aside"))
    assert pictures[0] != pictures[1] == pictures[3] != pictures[2]
    turn(app, "PgDown", "PgDown", "PgUp")
    assert (place(app), len(app.text("aside").splitlines())) == ((3, False), 3)


def test_the_console_has_what_the_room_must_not_see(talk, projector, qtbot):
    projector()
    app = talk("--slide 4")
    turn(app, "F5")
    assert screens(app) == ("Projector", "Laptop")
    qtbot.waitUntil(lambda: not app.widget("next-picture").pixmap().isNull(), timeout=20_000)
    assert (app.widget("speaker-notes").toPlainText(), app.text("answer")) == ("Let them vote.", "Yes: 100%.")
    assert app.widget("speaker-notes").window() is app.widget("clock").window() is app.console
    assert app.console.objectName() == "console"
    assert "Yes" not in app.slide_screen.stage.header.text()
    drag_over(app, app.console.slide_screen.stage.plane, (0.55, 0.5), (0.55, 0.5))
    assert len(app.frame.points) == 61
    app.console.activateWindow()
    QTest.qWaitForWindowActive(app.console)
    app.key("PgDown")
    play_out(app)
    assert "Yes" in app.slide_screen.stage.header.text()


def test_screens_are_swapped_and_unplugged_and_nothing_is_lost(talk, projector, qtbot):
    app = talk("--slide 4")
    turn(app, "F5")
    app.click(0.5, 0.5)
    turn(app, "Ctrl+P")
    drag_over(app, app.slide_screen, (0.2, 0.5), (0.4, 0.5))
    projector()
    qtbot.waitUntil(lambda: screens(app) == ("Projector", "Laptop"), timeout=20_000)
    began = app.console.began
    app.press("swap-screens")
    app.finish()
    assert (screens(app), app.console.began) == (("Laptop", "Projector"), began)
    app.press("swap-screens")
    projector(False)
    qtbot.waitUntil(lambda: screens(app) == ("Laptop", None), timeout=20_000)
    assert (app.window.isFullScreen(), place(app), len(app.frame.points)) == (True, (4, False), 61)
    assert colour_at(app.slide_screen, 0.3, 0.5) == PEN


def test_rehearsing_on_one_screen(talk):
    app = talk("--slide 2 --console")
    assert app.widget("speaker-notes").toPlainText().startswith("Ask who has met odds.")
    assert (app.text("place"), app.window.presenter.awake.on) == ("Slide 2 of 5", True)
    app.press("stop-presenting")
    app.finish()
    assert (app.console, place(app), app.window.presenter.awake.on) == (None, (2, False), False)


def test_the_overview_jumps_without_an_answer_on_the_way(start):
    app = start(released("03-descent"))
    seen = []
    app.window.presenter.navigator.turned.connect(lambda: seen.append(place(app)))
    turn(app, "F5", "Ctrl+G")
    assert app.widget("overview").size() == app.window.size()
    turn(app, "7", "Return")
    turn(app, "Ctrl+G", "2", "Esc")
    assert (seen, app.window.isFullScreen(), app.player.mouse.label) == ([(7, False)], True, 0)


def test_the_gallery_stays_on_the_full_screen(start):
    app = start("03-descent")
    turn(app, "F5", "L")
    assert app.widget("lesson-1").window() is app.window
    assert app.widget("lesson-1").width() > app.window.width() / 8


def test_ink_stays_with_its_slide_and_adds_no_point(talk, tmp_path):
    app = talk("--slide 5")
    for key, y in (("Ctrl+P", 0.5), ("Ctrl+I", 0.7)):
        turn(app, key)
        before = colour_at(app.slide_screen, 0.3, y)
        drag_over(app, app.slide_screen, (0.2, y), (0.4, y))
        assert colour_at(app.slide_screen, 0.3, y) != before
    assert (len(app.frame.points), app.frame.can_undo) == (60, False)
    for key, inked in (("PgUp", False), ("PgDown", True)):
        turn(app, key)
        assert (colour_at(app.slide_screen, 0.3, 0.5) == PEN) == inked
    app.menu("File", "Export", "Handout…")
    app.dialog().findChild(QCheckBox, "handout-ink").click()
    app.reply("Choose the file…")
    app.answer(tmp_path / "out.pdf")
    colours = [{colour for _, colour in page.getcolors(10**6)} for _, page in pages_of(tmp_path / "out.pdf")]
    assert [(0xE0, 0x16, 0x2B) in each for each in colours] == [False] * 4 + [True]
    turn(app, "Ctrl+E")
    drag_over(app, app.slide_screen, (0.3, 0.4), (0.3, 0.6))
    assert [stroke.tool for stroke in app.window.presenter.ink.strokes] == ["highlighter"]
    turn(app, "Ctrl+L")
    drag_over(app, app.slide_screen, (0.2, 0.3), (0.3, 0.3))
    assert (colour_at(app.slide_screen, 0.3, 0.3), len(app.window.presenter.ink.strokes)) == (PEN, 1)
    turn(app, "Ctrl+L")
    app.click(0.5, 0.5)
    assert len(app.frame.points) == 61


def test_a_restart_offers_the_same_slide(talk, start):
    turn(talk("--slide 3"), "F5", "PgUp")
    app = start()
    assert app.text("note") == "You were at slide 2 of “format-2”."
    app.press("remedy")
    app.finish()
    assert (place(app), app.window.isFullScreen()) == ((2, False), True)


def test_a_button_leaves_the_lesson(talk):
    app = talk("--slide 2")
    app.press("leave-lesson")
    assert (up(app), app.slide_screen) == (None, None)


def test_each_page_is_drawn_once_ahead_of_its_turn_at_the_screens_size(start, tmp_path, monkeypatch):
    app = start(str(write_deck(tmp_path / "talk.pdf", sheets(12))))
    turn(app, "F5")
    asked, drawing = [], decks.drawing
    monkeypatch.setattr(
        decks,
        "drawing",
        lambda deck, page, size, **how: (
            asked.append((page + 1 - place(app)[0], size)) or drawing(deck, page, size)
        ),
    )
    turn(app, *["PgDown"] * 8)
    assert asked == [(2, (1920, 1080))] * 8


def test_windows_and_macos_are_asked_to_stay_awake(qapp, monkeypatch):
    calls = []
    kernel = SimpleNamespace(SetThreadExecutionState=lambda flags: calls.append(flags.value))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(
        QProcess, "start", lambda _, program, arguments: calls.append((program, arguments[0]))
    )
    awake = Awake(QApplication.instance())
    for system in ("win32", "darwin"):
        monkeypatch.setattr(sys, "platform", system)
        awake.keep(True)
        awake.keep(False)
    assert calls == [0x80000003, 0x80000000, ("caffeinate", "-d")]
