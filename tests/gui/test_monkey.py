"""A seeded monkey. Any exception or Qt warning fails the test.

Each seed takes 200 actions; MONKEY_SEEDS=0-499 takes 100,000.
"""

import os
import re
from collections import Counter

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QPushButton,
    QSlider,
    QWidget,
)

from lrviz.files.lessons import built_in
from lrviz.files.scenes import decoded, encoded, open_scene, save_scene
from lrviz.gui.drawing import text
from lrviz.gui.panels.data import DataPicker
from lrviz.gui.plots.items import LabelItem
from lrviz.gui.views.base import View
from lrviz.gui.views.slot import Slot

KEYS = [
    *"1230RNPSEGF+-OOWCCXUDDMAB",
    "Space",
    "Space",
    "Del",
    "Esc",
    "PgDown",
    "PgDown",
    "PgUp",
    "PgUp",
    "Shift+R",
    "F5",
    "Left",
    "Right",
    "Ctrl+Z",
    "Ctrl+Y",
    *(f"Ctrl+{n}" for n in "1234567890"),
]
MENU_ENTRIES = [
    "against",
    "dark",
    "leave-lesson",
    "leave-lesson",
    "keep-slide",
    "resume-lesson",
    "from-hmm",
    "hide-labels",
    "show-labels",
    "swap-classes",
    "remove-class",
    "remove-setup",
    "preset-xor",
    "preset-spirals",
]
TYPED = [
    "",
    "0",
    "1",
    "3",
    "8",
    "16",
    "-1",
    "1e50",
    "1e-300",
    "nan",
    "x",
    "1 2",
    "0.3",
    "log(x1); 1/x2",
    "x1*x2",
    "exp(200*x1); x2; 1; x2",
    "1e50 -1e50 3",
    "1e50 0 0 -1e50",
]


def pick(random, choices):
    return choices[random.integers(len(choices))]


FIRST, LAST = map(int, os.environ.get("MONKEY_SEEDS", "0-3").split("-"))
OPENERS = "recipe", "model-more", "lessons", "tools", "model", "more"


def touch_a_control(app, random):
    scrubbers = [each for each in app.find(QWidget, "scrubber") if each.isVisible()]  # a title slide has none

    def usable(widget):
        in_sight = widget.visibleRegion().contains(widget.rect().center())
        opens = widget.objectName() in OPENERS or (isinstance(widget, QPushButton) and widget.menu())
        return widget.objectName() and widget.isEnabled() and in_sight and not opens

    kinds = QAbstractButton | QComboBox | QLineEdit | QSlider
    controls = [widget for widget in app.find(QWidget) if isinstance(widget, kinds) and widget.isVisible()]
    names = Counter(widget.objectName() for widget in controls)  # both slots may have one
    widget = pick(random, [*(c for c in controls if names[c.objectName()] == 1 and usable(c)), *scrubbers])
    if isinstance(widget, QLineEdit):
        app.fill(widget.objectName(), pick(random, TYPED))
        app.key("Esc")
    elif isinstance(widget, QComboBox) and widget.count():
        app.choose(widget.objectName(), widget.itemText(random.integers(widget.count())))
    else:
        app.press(widget.objectName(), random.uniform(0.1, 0.9))


def change_the_data(app, random):
    """Through the popover's own controls, which a click outside would close."""
    if not app.slide_screen:
        app.press("recipe")
        popover = QApplication.activePopupWidget()
        slider = pick(random, [each for each in popover.findChildren(QSlider) if each.isVisible()])
        app.press(slider.objectName(), random.uniform(0, 0.6))
        popover.close()
        app.activate()


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
@pytest.mark.sweep
def test_nothing_a_user_does_breaks_the_window(start, seed, tmp_path, monkeypatch):
    random, app, written, baseline = np.random.default_rng(seed), start(), set(), text._baseline
    monkeypatch.setattr(
        text, "_baseline", lambda at, words, *rest: written.add(words) or baseline(at, words, *rest)
    )

    put = LabelItem.put
    monkeypatch.setattr(
        LabelItem, "put", lambda item, *rest: put(item, *rest) or written.add(item.toPlainText())
    )
    if seed % 2:
        app.lag(monkeypatch)

    def drag_in(widget, count):
        places = [QPoint(*random.integers((widget.width(), widget.height())).tolist()) for _ in range(count)]
        if widget.isVisible() and not isinstance(widget.childAt(places[0]), QComboBox):  # its list would stay
            app.drag_pixels(places[0], *places, widget=widget)

    def let_time_pass():
        for _ in range(random.integers(1, 30)):
            app.player.workspace.advance(0.1, 0.001)

    def trigger_one_of(actions):
        if choices := [action for action in actions if action.isVisible() and action.isEnabled()]:
            pick(random, choices).trigger()

    def trigger_a_view_or_layer():
        layers = app.window.findChild(QPushButton, "layers-menu").menu()
        trigger_one_of(
            pick(random, [layers, *(slot.menu for slot in app.find(Slot) if slot.isVisible())]).actions()
        )

    def click_in_a_view():
        if views := [view for view in app.find(View) if view.isVisible()]:
            drag_in(pick(random, views), random.integers(1, 3))

    def pick_data():
        picker = app.window.findChild(DataPicker)
        picker.menu.aboutToShow.emit()
        actions = *picker.menu.actions(), *picker._more.actions()
        trigger_one_of([action for action in actions if action.isCheckable()])

    def open_a_lesson():
        app.window.presenter.navigator.open(pick(random, [*built_in().values()]), int(random.integers(5)))

    def save_and_open():
        save_scene(app.player.workspace.scene, tmp_path / "a.lrviz")
        app.player.load(open_scene(tmp_path / "a.lrviz"))

    def rarely(act):
        return lambda: random.random() < 0.25 and act()

    actions = [
        *2 * [trigger_a_view_or_layer],
        click_in_a_view,
        lambda: trigger_one_of([app.window.findChild(QAction, pick(random, MENU_ENTRIES))]),
        *map(rarely, (save_and_open, pick_data, open_a_lesson, lambda: change_the_data(app, random))),
        *4 * [lambda: app.key(pick(random, KEYS))],
        *4 * [lambda: touch_a_control(app, random)],
        *3 * [lambda: drag_in(app.plane, 1)],
        lambda: drag_in(app.plane, 3),
        lambda: (
            app.window.isFullScreen()
            or app.window.resize(*random.integers((900, 600), (1500, 1000)).tolist())
        ),
        *2 * [let_time_pass],
    ]
    for _ in range(200):
        if app.slide_screen and app.slide_screen.blank:
            app.key("B")
        pick(random, actions)()
        if QApplication.activeModalWidget():
            app.reply("Don't save")
        app.finish()
        assert not [words for words in written if re.search(r"\b(nan|inf)\b", words)]
        written.clear()
        saved = encoded(app.player.workspace.scene)
        again = decoded(saved, "it")
        assert again.show == app.frame.scene.show
        assert np.array_equal(again.points.x, app.frame.points.x)
