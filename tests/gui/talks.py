"""What the tests of decks, the editor and the console do alike."""

import shutil
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driver import LEFT


def sample_in(folder):
    return Path(shutil.copy(Path(__file__).parents[1] / "files" / "samples" / "format-2.toml", folder))


def up(app):
    return app.window.presenter.navigator.up


def place(app):
    return up(app).beat.slide + 1, up(app).beat.revealed


def in_step(app):
    """Whether the slide in sight is the one that an edit or a press would start from."""
    visit = app.window.presenter.navigator.visit
    return up(app).lesson is visit.lesson and up(app).beat == visit.lesson.beats[visit.index]


def turn(app, *keys):
    for key in keys:
        app.key(key)
        app.finish()


def editing(start, tmp_path, slide):
    app = start(str(sample_in(tmp_path)), f"--slide {slide}")
    turn(app, "Ctrl+Shift+E")
    return app


def headings(app):
    return [slide.heading[:5] for slide in up(app).lesson.slides]


def play_out(app):
    while app.player.workspace.busy:
        app.player.workspace.advance(0.5)
    app.player.refresh()
    app.wait(0)


def drag_over(app, widget, *shares, within=None):
    rect = within or widget.rect()
    pixels = (rect.topLeft() + QPoint(round(x * rect.width()), round(y * rect.height())) for x, y in shares)
    app.drag_pixels(*pixels, widget=widget)
    app.finish()


def drag_a_box(app):
    deck = app.slide_screen.deck
    drag_over(app, deck, (0.5, 0.2), (0.95, 0.85), within=deck.paper)


def pick(app, button, start):
    """From a button's menu, the first entry that starts so. Returns its text."""
    menu = app.widget(button).menu()
    menu.popup(QPoint(100, 100))
    action = next(action for action in menu.actions() if action.text().startswith(start))
    text = action.text()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    app.finish()
    return text


def write(app, name, text):
    """Into a box of several lines, and leave it."""
    app.press(name)
    QTest.keyClicks(QApplication.focusWidget(), text)
    turn(app, "Tab")


def colour_at(widget, x, y):
    return widget.grab().toImage().pixelColor(round(x * widget.width()), round(y * widget.height())).name()
