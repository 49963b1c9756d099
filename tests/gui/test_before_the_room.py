"""The room sees no answer too early or wrong, and pictures and handouts show what it saw."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from lrviz.files.lessons import open_lesson
from lrviz.gui.files.poster import Poster
from tests.decks import Sheet, pages_of, sheets, write_deck
from tests.gui.talks import drag_a_box, editing, place, play_out, sample_in, turn, up

ONE_STEP = 'title = "T"\n[[slide]]\nheading = "H"\ndata = "blobs"\nsteps = 20\n[slide.reveal]\nrun = 1\n'


def command(app, name):
    app.window.presenter._commands[name].trigger()
    app.finish()


@pytest.mark.parametrize("key", ["Space", "R", "Right"])
def test_an_answer_counts_its_steps_from_the_script(start, tmp_path, key):
    (path := tmp_path / "l.toml").write_text(ONE_STEP)
    app = start(str(path))
    app.key(key)
    app.wait(2)
    assert (app.step != 20, app.player.workspace.off_script) == (True, True)
    turn(app, "PgDown")
    play_out(app)
    assert app.step == 21


def test_a_new_name_does_not_go_to_the_class_of_a_slide_that_arrives_meanwhile(start, tmp_path):
    slides = (f'[[slide]]\nheading = "H"\ndata = "{name}"\n' for name in ("iris", "blobs"))
    (path := tmp_path / "l.toml").write_text("".join(slides))
    app = start(str(path))
    app.hold()
    app.key("PgDown", "F2")
    app.finish()
    app.answer("cats")
    assert (place(app), app.frame.points.classes) == ((2, False), ("C1", "C2"))


def test_a_second_press_on_a_slow_turn_does_not_skip_the_question(start, tmp_path):
    app = start(str(sample_in(tmp_path)), "--slide 3")
    turn(app, "PgDown", "PgDown")
    app.hold()
    app.key("PgDown", "PgDown")
    app.finish()
    assert place(app) == (4, False)


@pytest.fixture
def painted(monkeypatch):
    """Of each picture: how much of the model it reveals, and the pieces of its text."""
    seen, paint = [], Poster.paint

    def spy(poster, painter):
        frame, header = poster._player.frame, poster._header
        seen.append((frame.reveal, header._lines(header._page.beat, frame)))
        paint(poster, painter)

    monkeypatch.setattr(Poster, "paint", spy)
    return seen


def test_the_picture_of_a_question_has_no_answer(start, tmp_path, painted):
    app = start("05-generative", "--slide 2")
    command(app, "export-stage")
    app.answer(tmp_path / "a.png")
    command(app, "copy-stage")
    assert [reveal for reveal, _ in painted] == [0, 0]


@pytest.mark.parametrize("ended", [False, True])
def test_a_picture_holds_back_or_doubts_an_answer_as_the_screen_does(start, tmp_path, painted, ended):
    app = start(str(sample_in(tmp_path)), "--slide 4")
    app.key("PgDown")
    if ended:
        play_out(app)
        app.key("Left")
    on_screen = app.slide_screen.stage.header._lines(up(app).beat, app.frame)
    command(app, "copy-stage")
    assert painted[-1][1][-1] == on_screen[-1]


@pytest.mark.parametrize("on_a_page", [False, True])
def test_a_handouts_ink_stays_on_its_point(start, tmp_path, on_a_page):
    if on_a_page:
        app = start("xor", "--count 8")
        app.drop(write_deck(tmp_path / "talk.pdf", sheets(1)))
        app.finish()
        drag_a_box(app)
    else:
        (path := tmp_path / "l.toml").write_text('[[slide]]\nheading = "H"\ndata = "xor"\ncount = 8\n')
        app = start(str(path))
    turn(app, "F5", "Ctrl+P")
    at = app.plane.mapTo(app.slide_screen, app.pixel(*app.places[0]))
    app.drag_pixels(at, at + QPoint(1, 0), widget=app.slide_screen)
    turn(app, "Esc")
    pages = []
    for name in ("plain", "inked"):
        command(app, "handout")
        if name == "inked":
            app.press("handout-ink", 0.02)
        app.reply("Choose the file…")
        app.answer(tmp_path / f"{name}.pdf")
        pages.append(np.array(pages_of(tmp_path / f"{name}.pdf")[0][1].convert("RGB"), int))
    row, column = np.argwhere((pages[0] != pages[1]).any(axis=2)).mean(axis=0).round().astype(int)
    assert (app.frame.points.labels[0], *pages[0][row, column]) == pytest.approx((0, 0, 114, 178), abs=12)


def test_a_blank_screen_stays_blank_in_another_theme(start, tmp_path):
    app = start(str(sample_in(tmp_path)), "--slide 4")
    turn(app, "F5", "B")
    command(app, "dark")
    assert app.slide_screen.blank


def test_the_pictures_of_slides_follow_the_theme(start, tmp_path, qtbot):
    def thumbnail():
        return app.widget("slides").model().index(0).data(Qt.ItemDataRole.DecorationRole)

    def next_slide():
        return app.widget("next-picture").pixmap().toImage()

    def is_dark(picture):
        return picture.pixelColor(3, 3).lightness() < 128 if picture and not picture.isNull() else None

    app = editing(start, tmp_path, 2)
    qtbot.waitUntil(lambda: is_dark(thumbnail()) is False)
    command(app, "dark")
    qtbot.waitUntil(lambda: is_dark(thumbnail()) is True)
    command(app, "rehearse")
    qtbot.waitUntil(lambda: is_dark(next_slide()) is True)
    command(app, "dark")
    qtbot.waitUntil(lambda: is_dark(next_slide()) is False)


def test_presenting_on_the_only_screen_does_not_give_a_later_projector_the_console(
    start, tmp_path, projector
):
    app = start(str(sample_in(tmp_path)), "--slide 4")
    (menu := app.window.presenter.displays.menu).aboutToShow.emit()
    menu.actions()[0].trigger()
    turn(app, "Esc")
    projector()
    turn(app, "F5")
    assert app.console.screen().name() == "Laptop"


def test_a_on_a_blank_screen_only_brings_the_slide_back(start, tmp_path):
    app = start(str(sample_in(tmp_path)), "--slide 4")
    turn(app, "F5", "B", "A")
    assert (app.window.presenter.at_workbench, app.slide_screen.blank) == (False, False)


@pytest.mark.parametrize("name", ["open", "paste", "handout", "add-slide", "rename-class", "keys"])
def test_the_speaker_is_asked_on_the_console_for_as_long_as_there_is_one(
    start, tmp_path, projector, qtbot, name
):
    projector()
    app = start(str(sample_in(tmp_path)), "--slide 4")
    turn(app, "F5")
    QApplication.clipboard().setText("x,y,class\n0,0,a\n1,1,b\n")
    command(app, name)
    dialog = app.dialog()
    assert (dialog.parent(), dialog.screen().name()) == (app.console, "Laptop")
    for plugged in (False, True):
        projector(plugged)
        qtbot.waitUntil(lambda plugged=plugged: (app.console is not None) == plugged)
        app.finish()
        assert (app.dialog(), dialog.parent()) == (dialog, app.console or app.window)
    assert dialog.screen().name() == "Laptop"
    dialog.reject()


def test_a_question_on_the_console_holds_the_rooms_window_too(start, tmp_path, projector):
    projector()
    app = start(str(sample_in(tmp_path)), "--slide 4")
    turn(app, "F5")
    command(app, "add-slide")
    command(app, "next-slide")
    app.window.close()
    assert (place(app), app.window.isVisible()) == ((4, False), True)
    app.dialog().reject()


@pytest.mark.parametrize("name", ["film", "points", "history", "script"])
def test_a_scene_that_is_out_of_sight_is_not_exported(start, tmp_path, name):
    (path := tmp_path / "l.toml").write_text(
        'format = 2\n[[slide]]\nheading = "H"\ndata = "blobs"\nsteps = 5\n'
        '[[slide]]\nheading = "W"\nbullets = ["b"]\n'
    )
    app = start(str(path))
    enabled = []
    for key in ("PgDown", "A", "A", "PgUp"):
        turn(app, key)
        enabled.append(app.window.presenter._commands[f"export-{name}"].isEnabled())
    assert enabled == [False, True, False, True]


def test_going_on_with_a_lesson_that_is_gone_says_so(start, tmp_path):
    turn(start(str(path := sample_in(tmp_path)), "--slide 3"), "F5")
    path.unlink()
    app = start()
    app.press("remedy")
    assert (app.window.presenter.presenting, path.name in app.text("note")) == (False, True)


def add_the_scene(app, path):
    command(app, "add-slide")
    app.dialog().findChild(QLineEdit, "heading").setText("Added")
    app.reply("Choose the lesson…")
    app.answer(path)


def test_an_added_scene_joins_the_open_lesson(start, tmp_path):
    app = start(str(path := sample_in(tmp_path)), "--slide 4")
    app.click(0.5, 0.5)
    add_the_scene(app, path)
    assert (up(app).lesson.slides[-1].heading, place(app), len(app.places)) == ("Added", (4, False), 61)
    assert (app.player.notice.text.startswith("This is now slide 6"), app.window.isWindowModified()) == (
        True,
        False,
    )


def test_a_scene_is_added_after_the_pages_of_a_lesson_that_only_names_its_deck(start, tmp_path):
    write_deck(tmp_path / "d.pdf", sheets(3))
    (path := tmp_path / "l.toml").write_text('format = 2\ndeck = "d.pdf"\n')
    add_the_scene(start(), path)
    assert [slide.page for slide in open_lesson(path).slides] == [0, 1, 2, None]


def test_a_slide_keeps_its_changes_through_a_new_export(start, tmp_path, qtbot):
    pages = sheets(3)
    app = start(str(write_deck(tmp_path / "talk.pdf", pages[1:])))
    drag_a_box(app)
    app.click(0.5, 0.5)
    places = app.places
    write_deck(tmp_path / "talk.pdf", pages)
    qtbot.waitUntil(lambda: len(up(app).lesson.slides) == 3)
    assert (place(app), app.places, app.frame.can_undo) == ((2, False), places, True)


@pytest.mark.parametrize(("flags", "keys"), [("--console", []), ("", ["PgDown", "F5"])])
def test_a_talk_from_the_bare_pdf_begins_by_offering_its_lesson(start, tmp_path, flags, keys):
    deck = write_deck(tmp_path / "talk.pdf", sheets(2))
    lesson = (
        'format = 2\ndeck = "talk.pdf"\n[[slide]]\ndeck_page = 1\nbox = [0.5, 0.2, 0.9, 0.8]\ndata = "xor"\n'
    )
    (tmp_path / "talk.toml").write_text(lesson)
    app = start(str(deck), flags)
    turn(app, *keys)
    assert "This is the PDF alone" in app.text("note")
    app.press("remedy")
    app.finish()
    assert up(app).slide.live
    assert app.window.presenter.presenting
    assert app.player.notice is None


@pytest.mark.parametrize("ground", ["1 1 1", "1 1 0.8"])
def test_the_strip_under_a_new_live_part_has_one_ground(start, tmp_path, ground):
    app = start(str(write_deck(tmp_path / "talk.pdf", [Sheet("A page", ground=ground)])))
    drag_a_box(app)
    foot = app.widget("foot")
    scrubber = app.widget("scrubber")
    picture = foot.grab().toImage()
    assert picture.pixelColor(1, 1) == picture.pixelColor(scrubber.mapTo(foot, QPoint(1, 1)))
