"""Bringing a deck to life and editing a lesson, with clicks and keys."""

import shutil
import tomllib

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu
from pytest import approx

from lrviz.files.lessons import built_in, open_lesson
from lrviz.gui.files.recovery import recovery_folder
from tests.decks import sheets, write_deck
from tests.gui.talks import (
    colour_at,
    drag_a_box,
    editing,
    headings,
    pick,
    place,
    play_out,
    turn,
    up,
    write,
)


@pytest.fixture
def deck(tmp_path):
    return write_deck(tmp_path / "talk.pdf", sheets(30))


def test_a_deck_comes_alive_and_plays_from_another_folder(start, deck, tmp_path, command):
    before = deck.read_bytes()
    app = start("moons")
    app.drop(deck)
    turn(app, "PgDown", "PgDown")
    assert colour_at(app.slide_screen.deck, 0.75, 0.5) == "#00ff00"
    drag_a_box(app)
    assert up(app).slide.box == approx((0.5, 0.2, 0.95, 0.85), abs=0.003)
    assert app.frame.scene.data.builtin == "moons"
    app.fill("edit-ask", "will a line do?")
    app.fill("edit-answer", "It gets {correct}.")
    write(app, "edit-notes", "Wait for hands.")
    app.press("class-2")
    app.click(0.5, 0.5)
    app.key(*["Right"] * 7)
    wanted = app.step, app.frame.run.measure.loss
    app.press("editor-keep-as-reveal")
    app.finish()
    claim = pick(app, "editor-claims", "loss = ")
    turn(app, "PgDown", "PgDown")
    drag_a_box(app)
    pick(app, "editor-shows", "Loss")
    turn(app, "Ctrl+S")
    app.answer(tmp_path / "talk.toml")
    app.menu("File", "Save a copy with its files…")
    app.answer(tmp_path / "stick")
    assert deck.read_bytes() == before
    deck.unlink()
    copy = tmp_path / "stick" / "talk.toml"
    assert command("check", copy)[1].endswith("30 slides, 1 true claim\n")
    assert claim == f"loss = {wanted[1]:.3f}"

    talk = start(str(copy), "--slide 1")
    turn(talk, "F5", "PgDown", "PgDown")
    assert ("will a line do?" in talk.text("slide"), "It gets" in talk.text("slide")) == (True, False)
    assert up(talk).slide.notes == "Wait for hands."
    turn(talk, "PgDown")
    play_out(talk)
    assert (talk.step, talk.frame.run.measure.loss) == approx(wanted)
    turn(talk, "PgDown", "PgDown")
    assert (place(talk), talk.widget("loss-view").isVisible()) == ((5, False), True)
    small = talk.slide_screen.stage.geometry()
    turn(talk, "Z")
    assert talk.slide_screen.stage.width() == talk.window.width() > 2 * small.width()
    turn(talk, "Z")
    assert talk.slide_screen.stage.geometry() == small


def test_slides_are_added_moved_deleted_and_brought_back(start, tmp_path):
    app = editing(start, tmp_path, 2)
    text = up(app).lesson.text
    pick(app, "editor-add", "A title")
    app.fill("edit-heading", "Hello")
    turn(app, "Ctrl+Down")
    app.press("duplicate-slide")
    app.finish()
    assert headings(app) == ["Logis", "Three", "The g", "Hello", "Hello", "No li", "It go"]
    strip = app.widget("slides")
    first, third = (strip.visualRect(strip.model().index(at)).center() for at in (0, 2))
    app.drag_pixels(first, first + QPoint(0, 30), third, widget=strip.viewport())
    app.finish()
    assert headings(app)[:3] == ["Three", "The g", "Logis"]
    app.press("delete-slide")
    app.finish()
    assert "Logis" not in headings(app)
    turn(app, *["Ctrl+Z"] * 6)
    assert (up(app).lesson.text, app.window.isWindowModified()) == (text, False)
    turn(app, "Ctrl+Shift+Z", "Ctrl+S")
    saved = (tmp_path / "format-2.toml").read_text(encoding="utf-8")
    assert saved.replace('[[slide]]\nheading = "A title"\nlayout = "title"\n\n', "") == text


def test_words_with_a_mistake_stay_in_their_field(start, tmp_path):
    app = editing(start, tmp_path, 4)
    app.fill("edit-ask", "is it {los}?")
    assert "no number called “los”" in app.text("note")
    assert (app.text("edit-ask"), up(app).slide.ask) == ("is it {los}?", "will two distances do better?")


def test_words_left_in_a_field_do_not_go_into_the_next_lesson(start, tmp_path):
    other = tmp_path / "other.toml"
    other.write_text('format = 1\ntitle = "Other"\n[[slide]]\nheading = "H"\ndata = "blobs"\n')
    app = editing(start, tmp_path, 4)
    app.hold()
    app.drop(other)
    app.fill("edit-ask", "is it?")
    app.finish()
    assert (up(app).lesson.title, app.window.editor.visit.modified) == ("Other", False)


def test_keeping_a_scene_that_was_set_up_with_all_the_controls(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.press("editor-workbench")
    app.model("gaussian")
    app.press("editor-keep-as-slide")
    app.finish()
    app.press("editor-workbench")
    app.model("cascade")
    app.key(*["Right"] * 3)
    wanted = app.frame.run.now.function.theta
    app.press("editor-keep-as-reveal")
    turn(app, "Ctrl+S")
    again = start(str(tmp_path / "format-2.toml"), "--slide 5")
    assert again.frame.setup.model.name == "gaussian"
    turn(again, "PgDown")
    play_out(again)
    assert again.frame.run.now.function.theta == approx(wanted)


def test_a_slide_of_the_course_is_copied_in(start, tmp_path, command):
    app = editing(start, tmp_path, 1)
    original = open_lesson(built_in()["09-xor"])
    course = QMenu.menuInAction(app.widget("editor-add").menu().actions()[-1])
    course.aboutToShow.emit()
    [lesson] = [QMenu.menuInAction(each) for each in course.actions() if each.text() == original.title]
    lesson.actions()[4].trigger()
    turn(app, "Ctrl+S")
    assert up(app).slide.heading == original.slides[4].heading
    assert command("check", tmp_path / "format-2.toml")[::2] == (0, "")


def test_a_picture_is_pasted_and_found_again(start, tmp_path):
    app = editing(start, tmp_path, 3)
    pick(app, "editor-add", "Text")
    image = QImage(40, 30, QImage.Format.Format_RGB32)
    image.fill(QColor("#ff00ff"))
    QApplication.clipboard().setImage(image)
    turn(app, "Ctrl+V", "Ctrl+S")
    QApplication.clipboard().clear()
    assert colour_at(app.widget("aside"), 0.75, 0.5) == "#ff00ff"
    (tmp_path / "picture.png").rename(tmp_path / "moved.png")
    again = start(str(tmp_path / "format-2.toml"), "--slide 4")
    assert "picture.png is missing." in again.text("aside")
    again.press("find-file")
    again.answer(tmp_path / "moved.png")
    assert colour_at(again.widget("aside"), 0.75, 0.5) == "#ff00ff"


def test_a_missing_deck_is_found(start, deck, tmp_path):
    (folder := tmp_path / "elsewhere").mkdir()
    (folder / "a.toml").write_text('deck = "old.pdf"\n[[slide]]\ndeck_page = [1, 30]\n')
    app = start(str(folder / "a.toml"))
    app.press("find-file")
    app.answer(deck)
    turn(app, "Ctrl+S")
    assert colour_at(app.slide_screen.deck, 0.75, 0.5) == "#00ff00"
    assert tomllib.loads((folder / "a.toml").read_text("utf-8"))["deck"] == "talk.pdf"
    assert (folder / "talk.pdf").read_bytes() == deck.read_bytes()


def test_the_open_lesson_follows_a_new_export(start, deck, qtbot):
    app = start(str(deck), "--slide 2")
    drag_a_box(app)
    *old, new = sheets(31)
    write_deck(deck, [new, *old])
    qtbot.waitUntil(lambda: len(up(app).lesson.slides) == 31, timeout=20_000)
    app.finish()
    assert [slide.page for slide in up(app).lesson.slides if slide.box] == [2]
    assert (place(app), "1 new page" in app.text("note")) == ((3, False), True)


def test_unsaved_edits_are_asked_about_and_recovered(start, deck, tmp_path):
    app = start(str(deck), "--slide 4")
    drag_a_box(app)
    [copy] = recovery_folder().glob("*.lesson")
    shutil.copy(copy, tmp_path / "as at a crash")
    app.press("edit-ask")
    QTest.keyClicks(QApplication.focusWidget(), "still being typed")
    app.window.close()
    app.reply("Save")
    app.answer(tmp_path / "talk.toml")
    assert not app.window.isVisible()
    assert open_lesson(tmp_path / "talk.toml").slides[3].ask == "still being typed"
    assert not copy.exists()
    shutil.copy(tmp_path / "as at a crash", copy)
    again = start(str(deck))
    assert "were not saved" in again.text("note")
    again.press("remedy")
    again.finish()
    assert (place(again), bool(up(again).slide.box), again.window.isWindowModified()) == (
        (4, False),
        True,
        True,
    )


def test_a_new_lesson_needs_no_text_editor(start, tmp_path):
    app = start("rings")
    app.menu("Lesson", "New lesson…")
    app.answer(tmp_path / "Week 1")
    pick(app, "editor-add", "A live slide")
    pick(app, "editor-add", "A derivation")
    app.fill("edit-line-2", "= 2z", finish=None)
    turn(app, "Ctrl+S")
    title, live, derivation = open_lesson(tmp_path / "Week 1.toml").slides
    assert (title.heading, live.scene.data.builtin, derivation.derivation[1].latex) == (
        "Week 1",
        "rings",
        "= 2z",
    )


def test_a_new_slide_takes_the_keys_for_its_heading(start, tmp_path):
    app = editing(start, tmp_path, 2)
    pick(app, "editor-add", "A title")
    QTest.keyClicks(QApplication.focusWidget(), "Part two")
    turn(app, "Return")
    assert (up(app).slide.heading, app.player.mouse.tool) == ("Part two", "point")


def test_saving_says_when_the_plane_is_not_in_the_lesson(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.click(0.5, 0.5)
    turn(app, "Ctrl+S")
    assert "not in the lesson yet" in app.text("note")
    app.press("remedy")
    turn(app, "Ctrl+S")
    assert app.text("note") == "Saved format-2.toml."
    assert len(open_lesson(tmp_path / "format-2.toml").slides[4].scene.points) == 61
