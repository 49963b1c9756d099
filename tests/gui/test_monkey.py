"""A seeded monkey at the workbench. Any exception or Qt warning fails the test."""

import re
from collections import Counter

import numpy as np
import pytest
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
from lrviz.gui.panels.transport import Scrubber
from lrviz.gui.plots.items import LabelItem
from lrviz.gui.views.base import View
from lrviz.gui.views.slot import Slot
from lrviz.scene.guests import homework_in
from tests.gui.monkeys import FIRST, LAST, Monkey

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
OPENERS = "recipe", "model-more", "lessons", "tools", "model", "more"
EXPORTS = "plane", "upper", "lower", "stage", "points", "history", "script"
CONTROLS = QAbstractButton | QComboBox | QLineEdit | QSlider | Scrubber


class Student(Monkey):
    def press_a_key(self):
        self.app.key(self.pick(KEYS))

    def touch_a_control(self):
        def usable(widget):
            in_sight = widget.visibleRegion().contains(widget.rect().center())
            opens = widget.objectName() in OPENERS or (isinstance(widget, QPushButton) and widget.menu())
            return widget.objectName() and widget.isEnabled() and in_sight and not opens

        app = self.app
        controls = [each for each in app.find(QWidget) if isinstance(each, CONTROLS) and each.isVisible()]
        names = Counter(each.objectName() for each in controls)  # both slots may have one
        widget = self.pick(
            [each for each in controls if names[each.objectName()] == 1 and usable(each)] or [None]
        )
        if isinstance(widget, QLineEdit):
            app.fill(widget.objectName(), self.pick(TYPED))
            app.key("Esc")
        elif isinstance(widget, QComboBox) and widget.count():
            app.choose(widget.objectName(), widget.itemText(self.random.integers(widget.count())))
        elif widget:
            app.press(widget.objectName(), self.random.uniform(0.1, 0.9))
        return widget is not None

    def change_the_data(self):
        """Through the popover's own controls, which a click outside would close."""
        if self.app.slide_screen:
            return False
        self.app.press("recipe")
        sliders = [
            each for each in QApplication.activePopupWidget().findChildren(QSlider) if each.isVisible()
        ]
        return self.app.press(self.pick(sliders).objectName(), self.random.uniform(0, 0.6))

    def pick_data(self):
        picker = self.app.window.findChild(DataPicker)
        picker.menu.aboutToShow.emit()
        actions = *picker.menu.actions(), *picker._more.actions()
        return self.trigger_one_of(each for each in actions if each.isCheckable())

    def paste_a_table(self):
        """Of one or two predictors in any units, which may be words, or the same all the way down."""
        count = self.pick([2, 3, 12, 90])

        def column():
            numbers = self.pick([0, 1.7e9]) + self.pick([0, 1e-9, 1, 1e6]) * self.random.normal(size=count)
            return self.pick([numbers, numbers, numbers, self.random.choice(["no", "yes"], count)])

        labels = self.random.choice([*"abcd"[: self.pick([1, 2, 2, 4])]], count)
        columns = [*(column() for _ in range(self.pick([1, 2]))), labels]
        rows = [["first", "second", "class"][-len(columns) :], *zip(*columns, strict=True)]
        QApplication.clipboard().setText("\n".join("\t".join(map(str, row)) for row in rows))
        return self.command("paste")

    def pick_a_view_or_layer(self):
        layers = self.app.window.findChild(QPushButton, "layers-menu").menu()
        menus = [layers, *(slot.menu for slot in self.app.find(Slot) if slot.isVisible())]
        return self.trigger_one_of(self.pick(menus).actions())

    def on_the_plane(self, kind, **how):
        return lambda: self.gesture(self.app.plane, kind, **how)

    def in_a_view(self, kind, **how):
        def act():
            views = [each for each in self.app.find(View) if each.isVisible()]
            return bool(views) and self.gesture(self.pick(views), kind, **how)

        return act

    def open_a_lesson(self):
        lesson = self.pick([*built_in().values()])
        self.app.window.presenter.navigator.open(lesson, int(self.random.integers(5)))

    def save_and_open(self, path):
        save_scene(self.app.player.workspace.scene, path)
        self.app.player.load(open_scene(path))

    def resize(self):
        size = self.random.integers((900, 600), (1500, 1000)).tolist()
        return not self.app.window.isFullScreen() and self.app.window.resize(*size)

    def let_time_pass(self):
        for _ in range(self.random.integers(1, 30)):
            self.app.player.workspace.advance(0.1, 0.001)
        self.app.player.refresh()


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
@pytest.mark.sweep
def test_nothing_a_user_does_breaks_the_window(start, seed, tmp_path, monkeypatch):
    app, written, baseline = start(), set(), text._baseline
    monkeypatch.setattr(
        text, "_baseline", lambda at, words, *rest: written.add(words) or baseline(at, words, *rest)
    )

    put = LabelItem.put
    monkeypatch.setattr(
        LabelItem, "put", lambda item, *rest: put(item, *rest) or written.add(item.toPlainText())
    )
    if seed % 4 == 1:
        app.lag(monkeypatch)
    monkey = Student(app, seed, tmp_path)
    if seed % 4 == 2:
        monkey.hurry(monkeypatch)
    actions = [
        (16, monkey.press_a_key),
        (14, monkey.touch_a_control),
        (12, monkey.any_command),
        (7, monkey.pick_a_view_or_layer),
        (6, monkey.let_time_pass),
        (12, monkey.on_the_plane("click")),
        (6, monkey.on_the_plane("hover")),
        (3, monkey.on_the_plane("wheel")),
        (2, monkey.on_the_plane("drag")),
        (2, monkey.on_the_plane("drag", meanwhile=monkey.press_a_key)),
        (1, monkey.on_the_plane("double-click")),
        (4, monkey.in_a_view("hover")),
        (3, monkey.in_a_view("click")),
        (2, monkey.in_a_view("wheel")),
        (1, monkey.in_a_view("drag")),
        (1, monkey.in_a_view("drag", meanwhile=monkey.press_a_key)),
        (1, monkey.in_a_view("double-click")),
        (4, monkey.anywhere("hover")),
        (3, monkey.anywhere("click")),
        (1, monkey.anywhere("wheel")),
        (1, monkey.anywhere("double-click")),
        (2, monkey.answer_the_note),
        (2, monkey.resize),
        (0.5, lambda: monkey.ask("rename-class")),
        (0.3, lambda: monkey.ask("save-as", *(f"export-{each}" for each in EXPORTS))),
        (0.3, monkey.paste_a_table),
        (0.1, monkey.run_own_code),
        (1, monkey.pick_data),
        (1, monkey.change_the_data),
        (1, monkey.open_a_lesson),
        (1, lambda: monkey.command("leave-lesson", "keep-slide")),
        (1, lambda: monkey.save_and_open(tmp_path / "a.lrviz")),
        (0.2, lambda: monkey.command("dark")),
    ]
    for _ in monkey.actions(actions):
        assert not [words for words in written if re.search(r"\b(nan|inf)\b", words)]
        written.clear()
        again = decoded(encoded(app.player.workspace.scene), "it")
        assert again.show == app.frame.scene.show or homework_in(app.frame.scene)  # which is not saved
        assert np.array_equal(again.points.x, app.frame.points.x)
        if app.slide_screen and app.slide_screen.blank:
            app.key("B")
