import re
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QSlider,
    QTextBrowser,
    QWidget,
)

from lrviz.data.builtin import TITLES
from lrviz.families import FAMILIES
from lrviz.families.catalogue import VIEWS
from lrviz.gui.dialogs import settings
from lrviz.scene.compare import with_view
from lrviz.scene.model_edits import pick_family
from tests.cases import BASE


def test_count_and_noise_are_single_edits(start):
    app = start("moons")
    app.press("recipe")
    app.fill("count", "1,000")
    app.fill("noise", "0")
    assert (len(app.places), app.frame.scene.data.recipe.noise) == (1000, 0)
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Escape)
    app.activate()
    app.key("Ctrl+Z", "Ctrl+Z")
    assert (len(app.places), app.frame.can_undo) == (140, False)


def test_ten_classes(start):
    app = start("empty", size=(1024, 768))
    for _ in range(8):
        app.press("add-class")
    assert not app.widget("add-class").isEnabled()
    for k in range(10):
        app.key(str((k + 1) % 10))
        app.click(2.5 * np.cos(k * np.pi / 5), 2.5 * np.sin(k * np.pi / 5))
    app.key("Space")
    app.wait(5)
    assert app.text("readout").endswith("correct 10 of 10")
    assert app.text("formula").startswith("z(C10) = ")
    assert len({app.colour(*place).name() for place in app.places}) == 10
    app.menu("Classes", "Remove this class")
    assert app.frame.points.counts == 9 * (1,)


def test_swapping_the_classes_changes_the_sign_of_the_weights(start):
    app = start("galaxies", "--play --pace 1000")
    app.menu("Classes", "Swap the first two")
    app.wait(1)
    assert app.text("formula") == "P(spiral | x) = σ( −4.744 B-K − 6.744 axis_ratio + 22.25 )"


@pytest.mark.parametrize("name", ["<b>x</b>", "=1+1", '"); import os', "R&D {}", "椭圆"])
def test_a_name_that_looks_like_code_stays_text(start, name):
    app = start()
    app.key("F2")
    app.answer(name)
    shown = QTextDocument()
    shown.setHtml(app.widget("class-1").toolTip())
    assert shown.toPlainText().startswith(f"{name}: 40 points")
    assert app.text("formula").startswith(f"P({name} | x)")
    assert (name in app.text("note"), app.widget("note").textFormat()) == (True, Qt.TextFormat.PlainText)
    assert app.window.findChild(QAction, "class-1").iconText() == name


def test_slots_swap_and_enlarge(start):
    app = start()
    app.menu("View", "Upper view", "Weights")
    assert [app.text(f"slot-{n}").strip() for n in (1, 2)] == ["Weights", "Loss"]
    small = app.widget("loss-view").size()
    app.press("enlarge-2")
    large = app.widget("loss-view").size()
    assert (large.width() > 1.3 * small.width(), large.height() > 2 * small.height()) == (True, True)
    assert app.plane.width() > large.width()
    app.press("enlarge-2")
    assert app.widget("weights-view").isVisible()


def test_the_dark_theme_reaches_the_plots_and_is_remembered(start):
    app = start()
    app.menu("View", "Dark theme")
    for name in ("plane", "loss-view", "formula", "readout"):
        assert app.picture(name).pixelColor(1, 1).lightness() < 50
    assert settings().value("theme") == "dark"


def test_help_credits_the_data(start):
    app = start()
    app.menu("Help", "Data credits")
    text = app.window.findChild(QTextBrowser).toPlainText()
    assert all(words in text for words in ("Mattia Verga", "CC BY-SA 4.0", "Fisher", "Reynolds", "Gorman"))


def test_every_action_is_in_a_menu_and_no_key_is_taken_twice(start):
    app = start()
    in_menus = {action for menu in app.window.findChildren(QMenu) for action in menu.actions()}
    assert set(app.window.actions()) <= in_menus
    keys = [key.toString() for action in app.window.actions() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


@pytest.mark.sweep
def test_every_set_with_every_model_keeps_the_layout_still(start):
    size = 1024, 768
    app = start(size=size)
    home = app.plane.geometry(), app.plane.mapTo(app.window, QPoint())
    first = [action.text() for action in app.widget("data").menu().actions()]
    for title in TITLES.values():
        app.menu("Data", *["More sets"] * (title not in first), title)
        for family in FAMILIES:
            app.model(family)
            app.key("Right")
            if app.frame.scene.show.enlarged is None:  # the table of one predictor is enlarged
                assert (app.plane.geometry(), app.plane.mapTo(app.window, QPoint())) == home
            panel = app.widget("models")
            assert panel.widget().width() <= panel.viewport().width()
    assert (app.window.width(), app.window.height()) == size
    for widget in app.window.findChildren(QWidget):
        if widget.isVisible() and isinstance(widget, QAbstractButton | QComboBox | QLineEdit | QSlider):
            assert widget.toolTip() and widget.accessibleName(), widget.objectName()


def test_a_name_of_one_letter_shows_on_its_chip(start, table):
    chips = [
        start(table([(a, b, names[y]) for a, b, y in BASE])).picture("class-1") for names in ("01", "07")
    ]
    assert chips[0] != chips[1]


def test_clearing_a_set_of_one_feature_keeps_its_axis(start):
    app = start("beaver")
    app.press("clear")
    app.click(37, 0.8)
    assert app.places[0] == pytest.approx((37, 0), abs=0.02)


@pytest.mark.parametrize("source", ["blobs", "07-generative-powers --slide 5"])
def test_every_control_has_a_tooltip_and_a_name(start, source):
    app, lacking = start(*source.split(maxsplit=1)), set()
    for family in FAMILIES:
        app.player.edit(partial(pick_family, name=family))
        for view in VIEWS:
            app.player.edit(partial(with_view, name=view, slot=0))
    for widget in app.find(QWidget):
        own = not widget.objectName().startswith("qt_") and not widget.inherits("QTableCornerButton")
        own = own and not widget.window().inherits("QMenu")  # pyqtgraph's, which never shows
        is_control = isinstance(widget, QAbstractButton | QComboBox | QLineEdit | QSlider)
        if own and is_control and not (widget.toolTip() and widget.accessibleName()):
            lacking.add((type(widget).__name__, widget.objectName()))
    assert lacking == set()


def test_help_lists_every_key(start):
    app = start()
    app.key("F1")
    listed = app.dialog().findChild(QTextBrowser).toPlainText()
    spelled = {"PgDown": "PageDown", "PgUp": "PageUp", "Right": "→", "Left": "←", "-": "−", "Del": "Delete"}
    keys = {action.shortcut().toString() for action in app.window.findChildren(QAction)} - {""}
    keys = {key for key in keys if not key[-1].isdigit() or key.startswith("F")}  # those are given as ranges
    assert {key for key in keys if spelled.get(key, key) not in re.split(r"[\s,;]+", listed)} == set()
