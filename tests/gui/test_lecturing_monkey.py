"""A seeded monkey with a deck, the editor, ink, the console, a table's columns, own code and languages.

Any exception or Qt warning fails the test. It takes every fourth seed.
"""

import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from lrviz import notation
from lrviz.files.lessons import open_lesson
from lrviz.gui import speaking
from lrviz.gui.panels.columns import ColumnMenu
from tests.decks import sheets, write_deck
from tests.gui.monkeys import FIRST, LAST, RESTYLING, Monkey
from tests.gui.talks import in_step, sample_in, up

KEYS = [*"ZABRP2.", "PgDown", "PgDown", "PgDown", "PgUp", "F5", "Esc", "Space", "Right", "Shift+R", "Return"]
KEYS += [
    f"Ctrl+{key}"
    for key in ("G", "L", "P", "I", "E", "Z", "Z", "Y", "Up", "Down", "Shift+E", "Shift+E", "2", "4")
]
COMMANDS = ["keep-as-slide", "keep-as-reveal", "drop-reveal", "duplicate-slide", "delete-slide", "wipe-ink"]
COMMANDS += ["rehearse", "swap-screens", "stop-presenting", "leave-lesson", "resume-lesson", "resample"]
WORDS = ["", "plain", "{loss}", "{nothing}", "**", "\\frac{", "x = \\sum", "'\"", "<b>"]


@pytest.fixture(autouse=True)
def _usual_words(look, monkeypatch):
    monkeypatch.setattr(notation.chosen, "name", "course")
    yield
    speaking.speak("en")


class Lecturer(Monkey):
    def press_a_key(self):
        self.app.key(self.pick(KEYS))

    def use_the_editors_menus(self):
        button = self.app.window.findChild(QWidget, f"editor-{self.pick(['add', 'shows', 'claims'])}")
        return self.app.window.editor.on and self.from_menu(button.menu())

    def choose_a_column(self):
        return bool(self.app.frame.scene.data.origin) and self.from_menu(self.pick(self.app.find(ColumnMenu)))

    def on_the_slide(self, kind, **how):
        def act():
            app = self.app
            surface = (app.console and app.console.slide_screen) or app.slide_screen or app.plane
            return self.gesture(surface, kind, **how)

        return act

    def type_words(self):
        fields = [each for kind in (QLineEdit, QPlainTextEdit) for each in self.app.find(kind)]
        shown = [each for each in fields if each.objectName().startswith("edit-") and each.isVisible()]
        if shown:
            (field := self.pick(shown)).setFocus()
            field.selectAll()
            QTest.keyClicks(field, self.pick(WORDS))
            self.pick([field.clearFocus, self.turn_the_page])()
            if self.random.random() < 0.8:  # or words with a mistake would keep it on this slide for long
                self.answer_the_note()
        return bool(shown)

    def turn_the_page(self):
        """That may change no word of any lesson, whichever field has the keys."""
        editor = self.app.window.editor
        editor.flush()
        before = {visit: visit.lesson.text for visit in editor.navigator.visits.values()}
        self.app.key(self.pick(["PgUp", "PgDown"]))
        self.app.finish()
        assert {visit: visit.lesson.text for visit in before} == before


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1, 4))
@pytest.mark.sweep
def test_nothing_a_lecturer_does_breaks_the_window(start, projector, table, tmp_path, monkeypatch, seed):
    pages = sheets(12)
    files = [write_deck(tmp_path / "talk.pdf", pages[:5]), sample_in(tmp_path)]
    rows = [(at % 7, at * 3 % 5 or "", "ab"[at % 2], "uvw"[at % 3], at % 4 // 2) for at in range(24)]
    app = start(table(rows, "age,dose,sex,site,ill"), "--label ill")
    monkey, presenter = Lecturer(app, seed, tmp_path), app.window.presenter
    random = monkey.random
    if seed % 8 >= 4:
        monkey.hurry(monkeypatch)

    def export_again():
        write_deck(files[0], [pages[at] for at in random.permutation(12)[: random.integers(1, 8)]])
        app.window.editor.deck_watcher.follow()

    def drop_a_picture():
        QImage(*random.integers(1, 400, 2).tolist(), QImage.Format.Format_RGB32).save(str(tmp_path / "a.png"))
        app.drop(tmp_path / "a.png")

    def plug():
        projector(bool(random.integers(2)))
        presenter.displays._settling.stop()  # it runs on the real clock, and would ring in a later action
        presenter.displays.changed.emit()

    actions = [
        (28, monkey.press_a_key),
        (10, lambda: monkey.command(*COMMANDS)),
        (6, monkey.any_command),
        (8, monkey.on_the_slide("drag")),
        (2, monkey.on_the_slide("drag", meanwhile=monkey.press_a_key)),
        (0.3, monkey.on_the_slide("drag", meanwhile=plug)),
        (6, monkey.on_the_slide("click")),
        (6, monkey.anywhere("click")),
        (6, monkey.anywhere("hover")),
        (2, monkey.anywhere("wheel")),
        (1, monkey.anywhere("double-click")),
        (10, monkey.use_the_editors_menus),
        (10, monkey.type_words),
        (5, monkey.choose_a_column),
        (5, lambda: app.wait(random.random())),
        (5, lambda: not up(app) and app.drop(monkey.pick(files))),
        (1, lambda: app.drop(monkey.pick(files))),
        (1, lambda: monkey.command(*RESTYLING)),
        (1, export_again),
        (1, plug),
        (3, monkey.answer_the_note),
        (0.5, lambda: monkey.ask("save-as", "save-copy", "add-slide", "lessons", "find-file")),
        (0.5, drop_a_picture),
        (0.25, monkey.run_own_code),
    ]
    for _ in monkey.actions(actions):
        assert presenter.navigator.turning or not up(app) or in_step(app)
    for visit in presenter.navigator.visits.values():
        again = open_lesson(visit.lesson.path, visit.lesson.text, trusting=visit.trusting)
        assert again.deck != visit.lesson.deck or len(again.slides) == len(visit.lesson.slides)
