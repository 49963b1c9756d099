"""A seeded monkey with a deck, the editor, ink, the console, a table's columns, own code and languages.

Any exception or Qt warning fails the test. It takes 200 actions for every fourth of the MONKEY_SEEDS.
"""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QPlainTextEdit, QWidget
from shiboken6 import isValid

from lrviz import language, notation
from lrviz.files.lessons import open_lesson
from lrviz.gui import speaking
from lrviz.gui.panels.columns import ColumnMenu
from tests.decks import sheets, write_deck
from tests.gui.talks import sample_in, up
from tests.gui.test_monkey import FIRST, LAST, pick

KEYS = [*"ZABRP2.", "PgDown", "PgDown", "PgDown", "PgUp", "F5", "Esc", "Space", "Right", "Shift+R", "Return"]
KEYS += [
    f"Ctrl+{key}"
    for key in ("G", "L", "P", "I", "E", "Z", "Z", "Y", "Up", "Down", "Shift+E", "Shift+E", "2", "4")
]
COMMANDS = ["keep-as-slide", "keep-as-reveal", "drop-reveal", "duplicate-slide", "delete-slide", "wipe-ink"]
COMMANDS += ["rehearse", "swap-screens", "stop-presenting", "leave-lesson", "resume-lesson", "resample"]
COMMANDS += [f"notation-{name}" for name in notation.NOTATIONS]
RESTYLING = ["dark", *(f"language-{code}" for code in language.codes())]
WORDS = ["", "plain", "{loss}", "{nothing}", "**", "\\frac{", "x = \\sum", "'\"", "<b>"]
CODE = "import numpy as np\ndef gradient(w, b, X, y): return {}\n"
GRADIENTS = ["w * 0, 0.0", "w * np.nan, 1.0", "None", "1 / 0", "-w, -b"]


@pytest.fixture(autouse=True)
def _usual_words(look, monkeypatch):
    monkeypatch.setattr(notation.chosen, "name", "course")
    yield
    speaking.speak("en")


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1, 4))
@pytest.mark.sweep
def test_nothing_a_lecturer_does_breaks_the_window(start, projector, table, tmp_path, seed):
    random = np.random.default_rng(seed)
    pages = sheets(12)
    files = [write_deck(tmp_path / "talk.pdf", pages[:5]), sample_in(tmp_path)]
    rows = [(at % 7, at * 3 % 5 or "", "ab"[at % 2], "uvw"[at % 3], at % 4 // 2) for at in range(24)]
    app = start(table(rows, "age,dose,sex,site,ill"), "--label ill")
    navigator = app.window.presenter.navigator

    def trigger_one_of(actions):
        if choices := [
            each for each in actions if each.isEnabled() and each.isVisible() and "…" not in each.text()
        ]:
            pick(random, choices).trigger()

    def command_from(names):
        return lambda: trigger_one_of([app.window.findChild(QAction, name) for name in names])

    def from_a_menu(menu):
        menu.aboutToShow.emit()
        trigger_one_of([each for each in menu.actions() if not QMenu.menuInAction(each)])

    def use_the_editors_menus():
        if app.window.editor.on:
            from_a_menu(
                app.window.findChild(QWidget, f"editor-{pick(random, ['add', 'shows', 'claims'])}").menu()
            )

    def choose_a_column():
        if app.frame.scene.data.origin:
            from_a_menu(pick(random, app.find(ColumnMenu)))

    def drag():
        surface = (app.console and app.console.slide_screen) or app.slide_screen or app.plane
        size = (
            surface.width(),
            max(1, round(0.8 * surface.height())),
        )  # above the strip, whose menus would stay
        places = [QPoint(*random.integers(size).tolist()) for _ in range(3)]
        try:
            app.drag_pixels(*places, widget=surface)
        except RuntimeError:
            if isValid(surface):  # else a change of screens has replaced it under the hand
                raise

    def type_words():
        fields = [each for kind in (QLineEdit, QPlainTextEdit) for each in app.find(kind)]
        if shown := [each for each in fields if each.objectName().startswith("edit-") and each.isVisible()]:
            (field := pick(random, shown)).setFocus()
            field.selectAll()
            QTest.keyClicks(field, pick(random, WORDS))
            field.clearFocus()

    def export_again():
        write_deck(files[0], [pages[at] for at in random.permutation(12)[: random.integers(1, 8)]])
        app.window.editor._follow_deck()

    def run_own_code():
        (path := tmp_path / "own.py").write_text(CODE.format(pick(random, GRADIENTS)))
        app.drop(path)

    def plug():
        projector(bool(random.integers(2)))
        app.window.presenter.displays.changed.emit()

    def rarely(act, share=0.3):
        return lambda: random.random() < share and act()

    actions = [
        *6 * [lambda: app.key(pick(random, KEYS))],
        *3 * [command_from(COMMANDS)],
        *3 * [drag],
        *2 * [use_the_editors_menus, type_words],
        choose_a_column,
        lambda: app.wait(random.random()),
        *map(rarely, (command_from(RESTYLING), export_again, plug, lambda: app.drop(pick(random, files)))),
        lambda: up(app) or app.drop(pick(random, files)),
        rarely(run_own_code, 0.05),
    ]
    for _ in range(200):
        pick(random, actions)()
        for dialog in (each for each in app.find(QDialog) if each.isVisible()):
            QTest.keyClick(
                dialog.focusWidget() or dialog, pick(random, [Qt.Key.Key_Return, Qt.Key.Key_Escape])
            )
        for popup in (each for each in (*app.find(QDialog), *app.find(QMenu)) if each.isVisible()):
            popup.close()
        app.finish()
    for visit in navigator.visits.values():
        again = open_lesson(visit.lesson.path, visit.lesson.text, trusting=visit.trusting)
        assert again.news or len(again.slides) == len(visit.lesson.slides)
