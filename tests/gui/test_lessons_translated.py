"""The course follows the language. A user's lesson, and every saved file, does not."""

import re
from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from lrviz.data.builtin import TITLES
from lrviz.explain.formula import Piece
from lrviz.files import scenes
from lrviz.files.drafts import Entry
from lrviz.files.lessons import open_lesson
from lrviz.gui.lesson.words import paragraph
from lrviz.gui.saying import say_all_again
from lrviz.language import local, tr
from lrviz.limits import InputError
from lrviz.scene.point_edits import MY_POINTS
from lrviz.scene.sources import builtin, scene_of
from tests.gui.talks import sample_in, turn, up
from tests.pseudo import pseudo_language


def english_in(text):
    return re.findall(r"[A-Za-z]{3,}", text)


def test_a_talk_changes_language_while_it_is_given(start):
    app = start("01-probability", "--slide 2")
    app.window.presenter.present(rehearsing=True)
    app.finish()
    with pseudo_language():
        say_all_again()
        app.player.refresh()
        QTest.qWait(200)
        app.finish()
        texts = [app.console.slide_screen.stage.header.text(), app.console.windowTitle()]
        texts += [app.text(name) for name in ("place", "answer", "reset-time")]
        assert all(texts)
        assert not english_in(" ".join(texts))


def test_a_users_lesson_keeps_its_words(start, tmp_path):
    path = sample_in(tmp_path)
    with pseudo_language():
        app = start(str(path), "--slide 2")
        heading = up(app).slide.heading
        assert app.slide_screen.stage.header.text().startswith(heading)
        turn(app, "Ctrl+Shift+E")
        app.widget("editor-add").menu().actions()[2].trigger()
        app.finish()
        assert 'heading = "A heading"' in up(app).lesson.text


def test_a_mistake_in_a_lesson_is_translated_whole(tmp_path):
    (path := tmp_path / "a.toml").write_text('[[slide]]\nheading = "H"\nbox = [0, 0, 1, 1]\n')
    with pytest.raises(InputError, match="this goes with one deck_page") as raised:
        open_lesson(path)
    with pseudo_language():
        assert english_in(local(str(raised.value))) == ["toml", "box"]


def test_phrases_are_saved_in_english():
    data = builtin("blobs")
    plain = scene_of(replace(data, title="Two", notes=("A note.",)))
    marked = scene_of(replace(data, title=tr("Two"), notes=(tr("A note."),)))
    with pseudo_language():
        assert scenes.encoded(marked) == scenes.encoded(plain)
        assert Entry().changed(bullets=[tr("A note.")]).keys == {"bullets": ["A note."]}


@pytest.mark.parametrize(
    ("name", "title"),
    [("blobs", TITLES["blobs"]), (None, MY_POINTS), (None, MY_POINTS + " 2"), (None, "My points, too")],
)
def test_a_reopened_scene_has_its_title_in_the_language(name, title):
    scene = scene_of(replace(builtin("blobs"), title=title, builtin=name, recipe=None))
    again = scenes.decoded(scenes.encoded(scene), "a.lrviz")
    with pseudo_language():
        assert local(again.data.title) == local(title)


def last_lines(text):
    """At many widths."""
    for width in range(150, 400, 5):
        document = paragraph([[Piece(text)]], 15, width)
        document.size()
        layout = document.firstBlock().layout()
        yield text[layout.lineAt(layout.lineCount() - 1).textStart() :]


def test_no_chinese_character_is_left_alone_on_a_line(look):
    assert min(map(len, last_lines("找到任何一条分界直线就停，没有则永不停止。"))) > 2


def test_a_line_does_not_break_at_an_equals_sign(look):
    assert all("x = 1" in line for line in last_lines("This is the same line as before, with x = 1"))


def test_a_scrubber_without_room_is_away(start):
    app = start("08-softmax", "--slide 2")
    for size, usable in (((1024, 768), False), ((1280, 720), True)):
        app.window.resize(*size)
        app.finish()
        assert app.widget("scrubber").isEnabled() == usable
