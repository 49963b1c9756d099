"""Edits that are made while a slide is still on its way, as one with a long run can be for seconds."""

from contextlib import contextmanager

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.decks import sheets, write_deck
from tests.gui.driver import LEFT
from tests.gui.talks import editing, headings, in_step, place, turn, up


@contextmanager
def slow_slides(app):
    app.hold()
    yield
    app.finish()
    assert in_step(app)


def words(app):
    return [(slide.heading, slide.bullets, slide.notes, slide.ask) for slide in up(app).lesson.slides]


@pytest.mark.parametrize("slide", [2, 5])
def test_words_for_a_deleted_slide_go_into_no_other(start, tmp_path, slide):
    app = editing(start, tmp_path, slide)
    others = [each for at, each in enumerate(words(app), 1) if at != slide]
    with slow_slides(app):
        app.press("delete-slide")
        app.window.presenter.arrange()  # as a new theme or screen has it do
        app.fill("edit-heading", "Late")
    assert words(app) == others


@pytest.mark.parametrize("key", ["Ctrl+S", "Ctrl+Shift+E"])
def test_saving_or_leaving_the_editor_right_after_deleting_the_last_slide(start, tmp_path, key):
    app = editing(start, tmp_path, 5)
    with slow_slides(app):
        app.press("delete-slide")
        app.key(key)
    assert (headings(app), place(app)) == (["Logis", "Three", "The g", "No li"], (4, False))


def test_words_go_into_the_slide_in_sight(start, tmp_path):
    app = editing(start, tmp_path, 2)
    with slow_slides(app):
        app.key("PgDown")
        app.fill("edit-heading", "Late")
    assert (headings(app), place(app)) == (["Logis", "Late", "The g", "No li", "It go"], (2, False))


def test_a_scene_is_kept_as_the_slide_in_sight(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.click(0.5, 0.5)
    with slow_slides(app):
        app.key("PgUp")
        app.press("editor-keep-as-slide")
    assert (place(app), len(app.places)) == ((5, False), 61)
    assert len(up(app).lesson.slides[3].scene.points) == 60


def test_a_deleted_slides_scene_is_kept_as_no_other(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.click(0.5, 0.5)
    with slow_slides(app):
        app.press("delete-slide")
        app.press("editor-keep-as-slide")
    assert (place(app), len(app.places)) == ((4, False), 60)


def test_a_reset_does_not_bring_back_the_old_words(start, tmp_path):
    app = editing(start, tmp_path, 4)
    app.click(0.5, 0.5)
    with slow_slides(app):
        app.key("Shift+R")
        app.fill("edit-heading", "Late")
    assert app.text("edit-heading") == "Late"


def test_a_field_that_the_next_slide_lacks_can_be_left_by_turning(start, tmp_path):
    app = editing(start, tmp_path, 3)
    before = words(app)
    app.press("edit-line-1")
    turn(app, "PgDown")
    assert (words(app), place(app)) == (before, (4, False))


@pytest.mark.parametrize("way", ["strip", "present"])
def test_going_to_a_slide_that_has_just_been_deleted(start, tmp_path, way):
    app = editing(start, tmp_path, 5)
    with slow_slides(app):
        app.press("delete-slide")
        if way == "present":
            app.key("F5")
        else:
            strip = app.widget("slides")
            QTest.mouseClick(strip.viewport(), LEFT, pos=strip.visualRect(strip.model().index(4)).center())
    assert place(app) == (4, False)


def test_the_offer_of_a_slide_that_an_edit_has_taken_away(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.drop(tmp_path / "format-2.toml")
    app.finish()
    with slow_slides(app):
        app.press("delete-slide")
        app.press("remedy")
    assert place(app) == (4, False)


def test_the_overview_follows_a_new_export(start, tmp_path, qtbot):
    app = start(str(write_deck(tmp_path / "talk.pdf", sheets(6))), "--slide 6")
    app.key("Ctrl+G")
    write_deck(tmp_path / "talk.pdf", sheets(3))
    qtbot.waitUntil(lambda: app.widget("overview-slides").model().rowCount() == 3)
    QTest.keyClick(app.widget("overview-slides"), Qt.Key.Key_Return)
    assert place(app) == (3, False)


def test_the_console_while_a_shorter_lesson_is_on_its_way(start, tmp_path):
    other = tmp_path / "other.toml"
    other.write_text('format = 1\ntitle = "Other"\n[[slide]]\nheading = "H"\ndata = "blobs"\n')
    app = editing(start, tmp_path, 5)
    app.menu("Lesson", "Rehearse with the console")
    app.finish()
    with slow_slides(app):
        app.drop(other)
        app.key("B")
        app.console._previews.timeout.emit()
        app.console._task._timer.blockSignals(False)
        app.wait(0)
    assert up(app).lesson.title == "Other"
