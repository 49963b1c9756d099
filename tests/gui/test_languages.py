"""The window in other languages, and with their keyboards."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QAction, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QMenu

from lrviz import language
from lrviz.gui import preferences, speaking
from lrviz.gui.dialogs import settings
from lrviz.gui.drawing.text import breakable_parts
from tests.decks import pages_of, sheets, write_deck
from tests.gui.talks import place, turn

NAMES = {"zh": "简体中文", "ko": "한국어", "en": "English"}
WORDS = {"zh": "损失", "ko": "손실"}


@pytest.fixture(autouse=True)
def _back_to_english(look):
    assert all(map(speaking.has_font, NAMES)), "These tests need a font such as fonts-noto-cjk."
    yield
    speaking.speak("en")


def switch(app, code):
    view = app.window.menuBar().actions()[6]
    titles = [action.text().replace("&", "") for action in (view, QMenu.menuInAction(view).actions()[-1])]
    app.menu(*titles, NAMES[code])


@pytest.mark.parametrize("code", WORDS)
def test_a_menu_changes_the_language_and_loses_nothing(start, code):
    app = start("blobs", "--steps 5")
    app.click(1, 1)
    app.wait()
    parts = "models", "plane", "key", "note", "loss-view", "readout"
    before = [*map(app.picture, parts)], app.frame.scene
    switch(app, code)
    assert WORDS[code] in app.text("slot-1")
    assert WORDS[code] in app.text("readout")
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, app.window)
    assert not box.buttons()[0].text().isascii()
    assert (settings().value("language"), app.frame.scene) == (code, before[1])
    switch(app, "en")
    assert [*map(app.picture, parts)] == before[0]
    app.key("Ctrl+Z")
    assert len(app.frame.points) == 80


@pytest.mark.parametrize("code", WORDS)
def test_the_course_is_translated_and_a_users_words_are_not(start, tmp_path, code):
    app = start("09-xor", "--slide 2")
    english = app.text("slide")
    switch(app, code)
    assert place(app) == (2, False)
    assert not {*app.text("slide").splitlines()} & {*english.splitlines()}
    (path := tmp_path / "a.toml").write_text('[[slide]]\nheading = "Loss"\ntext = "Weights"\ndata = "xor"')
    app.drop(path)
    app.finish()
    assert app.text("slide") == "Loss\nWeights"


@pytest.mark.parametrize(
    ("system", "kept", "flag", "spoken"),
    [
        ("ko_KR", "", None, "ko"),
        ("zh_CN", "", None, "zh"),
        ("zh_TW", "", None, "en"),
        ("de_DE", "", None, "en"),
        ("ko_KR", "en", None, "en"),
        ("ko_KR", "en", "zh", "zh"),
    ],
)
def test_the_flag_comes_first_then_the_menu_and_then_the_system(
    start, monkeypatch, system, kept, flag, spoken
):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    settings().setValue("language", kept)
    assert (preferences.restore(flag), language.chosen.code) == ("", spoken)
    assert settings().value("language") == kept


def test_without_a_font_it_says_so_in_english(start, monkeypatch):
    monkeypatch.setattr(speaking.QFontMetrics, "inFontUcs4", lambda _, code: code < 128)
    app = start()
    app.menu("View", "Language", "Korean")
    assert (
        app.text("note") == "This computer has no font for Korean: install fonts-noto-cjk, and start again."
    )
    assert "fonts-noto-cjk" in preferences.restore("zh")
    assert language.chosen.code == "en"


@pytest.mark.parametrize(("letter", "tool"), [("ㄷ", "erase"), ("ㅐ", "probe"), ("ｓ", "brush")])
def test_a_single_key_works_under_another_keyboard(start, letter, tool):
    app = start()
    press = QKeyEvent(QEvent.Type.KeyPress, ord(letter), Qt.KeyboardModifier.NoModifier, letter)
    QApplication.sendEvent(QApplication.focusWidget(), press)
    assert app.window.findChild(QAction, f"tool-{tool}").isChecked()


def test_composing_triggers_no_shortcut(start, tmp_path):
    (path := tmp_path / "a.toml").write_text(
        '[[slide]]\nheading = "A"\ndata = "xor"\n[[slide]]\nheading = "B"'
    )
    app = start(str(path))
    turn(app, "Ctrl+Shift+E")
    app.press("edit-ask")
    QApplication.sendEvent(app.widget("edit-ask"), QInputMethodEvent("sun", []))
    turn(app, "PgDown")
    assert place(app) == (1, False)
    (done := QInputMethodEvent()).setCommitString("损失")
    QApplication.sendEvent(app.widget("edit-ask"), done)
    turn(app, "PgDown")
    assert place(app) == (2, False)
    assert app.window.editor.visit.lesson.slides[0].ask == "损失"


def test_lines_break_by_each_languages_rules():
    assert breakable_parts("“损失”很小。好")[-2:] == ("小。", "好")
    assert breakable_parts("손실이 매우 작습니다.") == ("손실이 ", "매우 ", "작습니다.")


@pytest.mark.parametrize("word", WORDS.values())
def test_words_survive_in_every_export(command, tmp_path, word):
    def render(name, text):
        (path := tmp_path / "a.toml").write_text(
            f"[[slide]]\nheading = '{text}'\nformula = '\\frac{{1}}{{\\text{{{text[::-1]}}}}}'\n"
            f"points = [[0, 0, '{text}1'], [1, 1, 'b']]\nsteps = 1\nviews = []",
            encoding="utf-8",
        )
        assert command("render", path, "--size", "640x360", "-o", tmp_path / name) == (0, "", "")
        return tmp_path / name

    texts = (
        "".join(ElementTree.parse(render("a.svg", word)).getroot().itertext()),
        pages_of(render("a.pdf", word))[0][0],
    )
    for text in (re.sub(r"\s", "", each) for each in texts):
        assert all(each in text for each in (word[::-1], word + "1"))
    for name in ("a.png", "a.gif"):  # a box would look the same for every letter
        pictures = []
        for text in (word, word[::-1]):
            with Image.open(render(name, text)) as picture:
                pictures.append(np.asarray(picture.convert("L"), int))
        differs = np.abs(pictures[0] - pictures[1]) > 100
        assert (differs[:30, :100].any(), differs[20:70, 560:].any(), differs[330:, :100].any()) == (
            True,
        ) * 3


def test_another_language_keeps_a_views_zoom(start):
    app = start("blobs", "--steps 50")
    view = app.widget("loss-view")
    _, right, _, top = view.figures[0].viewport.bounds
    app.drag_in("loss", (0.5 * right, top / 2), (0.6 * right, top / 2), (0.7 * right, top / 3))
    zoom = view.plots[0].zoom
    switch(app, "ko")
    assert view.plots[0].zoom == zoom is not None


def test_another_language_keeps_an_enlarged_part_through_its_reveal(start, tmp_path):
    write_deck(tmp_path / "d.pdf", sheets(1))
    (path := tmp_path / "a.toml").write_text(
        "format = 2\ndeck = 'd.pdf'\n[[slide]]\ndeck_page = 1\nbox = [0.5, 0.2, 0.95, 0.85]\ndata = 'xor'\n"
        "[slide.reveal]\nrun = 5\n"
    )
    app = start(str(path))
    turn(app, "Z")
    switch(app, "ko")
    turn(app, "PgDown")
    assert (place(app), app.window.presenter.enlarged) == ((1, True), True)
