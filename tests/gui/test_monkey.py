"""A seeded monkey. Any exception or Qt warning fails the test; MONKEY_SEEDS sets how many are run."""

import os
import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QPushButton, QSlider, QWidget

from lrviz.data.builtin import TITLES
from lrviz.files.scenes import open_scene, save_scene
from lrviz.gui.views.base import View
from lrviz.gui.views.slot import Slot

KEYS = [
    *"1230RNPSEGF+-OOWCCXUDDM",
    "Space",
    "Space",
    "Del",
    "Esc",
    "Left",
    "Right",
    "Ctrl+Z",
    "Ctrl+Y",
    *(f"Ctrl+{n}" for n in "1234567890"),
]
MENU_ENTRIES = [
    "against",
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


def touch_a_control(app, random):
    def usable(widget):
        in_sight = widget.visibleRegion().contains(widget.rect().center())
        opens = widget.objectName() in ("recipe", "model-more") or (
            isinstance(widget, QPushButton) and widget.menu()
        )
        return widget.objectName() and widget.isEnabled() and in_sight and not opens

    kinds = QAbstractButton | QComboBox | QLineEdit | QSlider
    controls = [widget for widget in app.window.findChildren(QWidget) if isinstance(widget, kinds)]
    names = [widget.objectName() for widget in controls if widget.isVisible()]
    controls = [
        widget for widget in controls if names.count(widget.objectName()) == 1
    ]  # both slots may have it
    widget = pick(random, [*filter(usable, controls), app.widget("scrubber")])
    if isinstance(widget, QLineEdit):
        app.fill(widget.objectName(), pick(random, TYPED))
    elif isinstance(widget, QComboBox):
        app.choose(widget.objectName(), widget.itemText(random.integers(widget.count())))
    else:
        app.press(widget.objectName(), random.uniform(0.1, 0.9))


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", 4))))
def test_nothing_a_user_does_breaks_the_window(start, seed, tmp_path):
    random, app = np.random.default_rng(seed), start()

    def somewhere():
        return QPoint(*random.integers(0, (app.plane.width(), app.plane.height())).tolist())

    def let_time_pass():
        for _ in range(random.integers(1, 30)):
            app.player.workspace.advance(0.1, 0.001)

    def trigger_a_view_or_layer():
        menus = [slot.menu for slot in app.window.findChildren(Slot)] + [app.widget("layers-menu").menu()]
        choices = [
            action for action in pick(random, menus).actions() if action.isVisible() and action.isEnabled()
        ]
        pick(random, choices).trigger()

    def trigger_a_menu_entry():
        app.window.findChild(QAction, pick(random, MENU_ENTRIES)).trigger()

    def click_in_a_view():
        view = pick(random, [view for view in app.window.findChildren(View) if view.isVisible()])
        at = QPoint(*random.integers((view.width(), view.height())).tolist())
        if not isinstance(view.childAt(at), QComboBox):  # its list would stay open
            app.drag_pixels(at, at + QPoint(pick(random, (0, 0, -30)), 0), widget=view)

    def save_and_open():
        save_scene(app.player.workspace.scene, tmp_path / "a.lrviz")
        assert open_scene(tmp_path / "a.lrviz").show == app.frame.scene.show

    actions = [
        *2 * [trigger_a_view_or_layer],
        click_in_a_view,
        trigger_a_menu_entry,
        save_and_open,
        *3 * [lambda: app.key(pick(random, KEYS))],
        *4 * [lambda: touch_a_control(app, random)],
        *3 * [lambda: app.drag_pixels(*2 * [somewhere()])],
        lambda: app.drag_pixels(somewhere(), somewhere(), somewhere()),
        lambda: app.menu("Data", pick(random, [*TITLES.values()])) if random.random() < 0.3 else None,
        lambda: app.window.resize(*random.integers((900, 600), (1500, 1000)).tolist()),
        *2 * [let_time_pass],
    ]
    for _ in range(200):
        pick(random, actions)()
        for run in app.player.workspace.runs:
            run.wanted = 0
        app.wait(0)
        assert not re.search(r"\b(nan|inf)\b", app.text("formula") + app.text("readout"))
        for view in app.window.findChildren(View, "maths-view"):
            assert not (view.isVisible() and view.frame.run.now and re.search(r"\b(nan|inf)\b", view.text()))
        assert np.isfinite(app.frame.points.x).all()
