"""What a lecturer has typed or set up in the editor stays, or they are told."""

import pytest
from PySide6.QtTest import QTest

from lrviz.scene.sources import builtin, scene_of
from tests.decks import sheets, write_deck
from tests.gui.driver import LEFT
from tests.gui.talks import drag_a_box, editing, headings, pick, place, play_out, turn, up, write

MISTAKE = "The labels are {x} here"


def click_a_thumbnail(app):
    strip = app.widget("slides")
    app._mouse(QTest.mouseClick, strip.viewport(), strip.visualRect(strip.model().index(0)).center(), LEFT)


@pytest.mark.parametrize(
    "go_on",
    [
        *(lambda app, key=key: app.key(key) for key in ("Ctrl+S", "F5", "PgDown", "Ctrl+Shift+E", "Ctrl+G")),
        click_a_thumbnail,
        lambda app: app.press("duplicate-slide"),
        lambda app: app.menu("Lesson", "Leave the lesson"),
        lambda app: app.menu("Lesson", "New lesson…"),
        lambda app: app.menu("Lesson", "Add this scene to a lesson…"),
        lambda app: app.menu("File", "Export", "Handout…"),
        lambda app: app.window.close(),
    ],
)
def test_words_with_a_mistake_stop_what_would_lose_them(start, tmp_path, go_on):
    app = editing(start, tmp_path, 2)
    app.fill("edit-ask", MISTAKE, finish=None)
    app.fill("edit-heading", "Good", finish=None)
    go_on(app)
    app.finish()
    assert (app.text("edit-ask"), place(app), len(headings(app))) == (MISTAKE, (2, False), 5)
    assert "no number called “x”" in app.text("note")
    app.press("remedy")
    assert (app.text("edit-ask"), up(app).slide.heading) == ("", "Good")
    assert app.widget("slides").currentIndex().row() == 1
    turn(app, "PgDown")
    assert place(app) == (3, False)


def test_notes_typed_while_a_kept_reveal_is_on_its_way(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.click(0.5, 0.5)
    app.hold()
    app.press("editor-keep-as-reveal")
    write(app, "edit-notes", "My notes")
    assert (up(app).slide.notes, place(app), len(app.places)) == ("My notes", (5, True), 61)


def test_choosing_what_it_shows_leaves_the_answer_out_of_the_question(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.click(0.5, 0.5)
    app.press("editor-keep-as-reveal")
    app.finish()
    pick(app, "editor-shows", "Its formula")
    assert (place(app), len(app.places), up(app).staging.function) == ((5, True), 61, False)
    turn(app, "PgUp")
    assert (len(app.places), up(app).staging.function) == (60, False)
    assert [claim.text for claim in up(app).beat.claims] == ["accuracy = 1"]


def test_the_plane_stays_through_a_claim_and_other_slides_words(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.click(0.5, 0.5)
    claim = pick(app, "editor-claims", "loss")
    assert (len(app.places), up(app).beat.claims[-1].text) == (61, claim)
    turn(app, "PgUp")
    app.fill("edit-heading", "Other")
    turn(app, "PgDown")
    play_out(app)
    assert (place(app), len(app.places), headings(app)[3]) == ((5, False), 61, "Other")


@pytest.mark.parametrize(("keys", "reply"), [((), "Cancel"), (("PgUp",), "Close now")])
def test_closing_asks_about_a_plane_that_is_not_kept(start, tmp_path, keys, reply):
    app = editing(start, tmp_path, 5)
    app.click(0.5, 0.5)
    turn(app, *keys)
    app.window.close()
    assert "plane of slide 5 " in app.dialog().text()
    app.reply(reply)
    assert app.window.isVisible() == (len(app.places) == 61) == (reply == "Cancel")


def test_a_lesson_stays_unsaved_if_closing_is_called_off_later(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.fill("edit-heading", "Mine")
    app.click(0.5, 0.5)
    for last in ("Cancel", "Close now"):
        assert (app.window.isWindowModified(), len(app.window._resuming._copies)) == (True, 1)
        app.window.close()
        app.reply("Don't save")
        app.reply(last)
    assert (app.window.isVisible(), "Mine" in (tmp_path / "format-2.toml").read_text()) == (False, False)


def test_a_mistake_that_is_deleted_is_spoken_of_no_more(start, tmp_path):
    app = editing(start, tmp_path, 2)
    app.fill("edit-ask", MISTAKE)
    app.fill("edit-ask", "")
    assert app.player.notice is None


def test_claims_stay_when_the_plane_was_only_zoomed(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.wheel(0.5, 0.5, 2)
    bounds = app.frame.scene.show.bounds
    pick(app, "editor-shows", "Its formula")
    assert (len(up(app).beat.claims), up(app).slide.scene.show.bounds) == (1, bounds)


def test_typing_calls_off_a_slow_turn(start, tmp_path):
    app = editing(start, tmp_path, 2)
    app.hold()
    app.key("PgDown")
    app.fill("edit-heading", "Late", finish=None)
    app.finish()
    assert (place(app), app.text("edit-heading")) == ((2, False), "Late")


def test_a_new_export_waits_for_words_with_a_mistake(start, tmp_path, qtbot):
    pages = sheets(4)
    app = start(str(write_deck(tmp_path / "talk.pdf", pages)), "--slide 4")
    turn(app, "Ctrl+Shift+E")
    app.fill("edit-ask", MISTAKE)
    write_deck(tmp_path / "talk.pdf", pages[:3])
    app.window.editor.deck_watcher.follow()
    app.finish()
    assert app.text("edit-ask") == MISTAKE
    app.press("remedy")
    qtbot.waitUntil(lambda: len(up(app).lesson.slides) == 3)


def crash(app):
    [(_, lock, _)] = app.window._resuming._copies.values()
    lock.unlock()
    app.window._resuming._copies.clear()
    app.window.hide()


@pytest.mark.parametrize("edited", [False, True])
def test_a_table_outside_the_folder_stays_allowed_after_a_crash(start, tmp_path, edited):
    (tmp_path / "t.csv").write_text("x,y,class\n0,0,a\n1,1,b\n")
    (path := tmp_path / "talk" / "l.toml").parent.mkdir()
    path.write_text("format = 2\n" + '[[slide]]\nheading = "H"\ndata = "../t.csv"\n' * 3)
    crashed = start()
    crashed.drop(path)
    crashed.press("remedy")
    crashed.finish()
    turn(crashed, "PgDown")
    if edited:
        turn(crashed, "Ctrl+Shift+E")
        crashed.fill("edit-heading", "Mine")
        crash(crashed)
    app = start()
    app.press("remedy")
    app.finish()
    assert (headings(app), place(app)) == (["H", "Mine" if edited else "H", "H"], (2, False))


def test_a_recovered_copy_does_not_replace_newer_edits(start, tmp_path):
    crashed = editing(start, tmp_path, 2)
    crashed.fill("edit-heading", "Before")
    crash(crashed)
    app = editing(start, tmp_path, 3)
    app.fill("edit-heading", "Today")
    app.menu("File", "Recover unsaved work")
    app.press("remedy")
    app.finish()
    assert (headings(app)[1:3], app.text("note")) == (
        ["Three", "Today"],
        "First save your changes to “format-2.toml”.",
    )


@pytest.mark.parametrize("notes", ["", "Old"])
def test_a_deck_that_is_exported_while_its_lesson_waits(start, tmp_path, qtbot, notes):
    pages = sheets(5)
    app = start(str(write_deck(tmp_path / "talk.pdf", pages[1:])), "--slide 2")
    turn(app, "Ctrl+Shift+E")
    write(app, "edit-notes", notes)
    app.menu("Lesson", "Leave the lesson")
    write_deck(tmp_path / "talk.pdf", pages)
    app.menu("Lesson", "Back to the lesson")
    qtbot.waitUntil(lambda: len(up(app).lesson.slides) == 5)
    assert [slide.notes for slide in up(app).lesson.slides] == ["", "", notes, "", ""]


def test_words_that_are_taken_before_a_new_export_is_noticed(start, tmp_path):
    pages = sheets(5)
    app = start(str(write_deck(tmp_path / "talk.pdf", pages)), "--slide 5")
    turn(app, "Ctrl+Shift+E")
    app.fill("edit-ask", "Why?")
    app.fill("edit-ask", "How?", finish=None)
    write_deck(tmp_path / "talk.pdf", pages[2:])
    turn(app, "Return")
    assert (place(app), up(app).slide.ask) == ((3, False), "How?")


@pytest.mark.parametrize("count", [3, 5])
def test_undo_keeps_the_pages_of_a_new_export(start, tmp_path, qtbot, count):
    pages = sheets(count)
    app = start(str(write_deck(tmp_path / "talk.pdf", pages[:3])), "--slide 2")
    turn(app, "Ctrl+Shift+E")
    write(app, "edit-notes", "Old")
    write_deck(tmp_path / "talk.pdf", pages)
    qtbot.waitUntil(lambda: len(up(app).lesson.slides) == count)
    app.press("undo-edit")
    app.finish()
    assert [slide.notes for slide in up(app).lesson.slides] == [""] * count
    assert app.window.isWindowModified() == (count == 5)


def test_removing_a_box_keeps_the_typed_answer(start, tmp_path):
    app = start(str(write_deck(tmp_path / "talk.pdf", sheets(2))))
    drag_a_box(app)
    app.fill("edit-ask", "Why?")
    app.fill("edit-answer", "Because")
    pick(app, "editor-shows", "Nothing live")
    assert (up(app).slide.box, up(app).slide.beats[-1].text) == (None, "Because")


def test_words_are_taken_when_a_scene_takes_the_lessons_place(start, tmp_path):
    app = editing(start, tmp_path, 5)
    app.fill("edit-heading", "Late", finish=None)
    app.player.load(scene_of(builtin("moons")))
    app.finish()
    assert (up(app), app.frame.scene.data.builtin) == (None, "moons")
    app.press("resume-lesson")
    app.finish()
    assert (place(app), up(app).slide.heading) == ((5, False), "Late")


def test_a_lessons_commands_go_at_once_when_a_scene_takes_its_place(start, tmp_path):
    app = editing(start, tmp_path, 4)
    app.player.load(scene_of(builtin("toy")))
    commands = app.window.presenter._commands
    usable = [commands[name].isEnabled() for name in ("keep-as-slide", "next-slide", "resume-lesson")]
    assert usable == [False, False, True]
