"""Lessons and presenting, from the keys of a clicker."""

import re
from itertools import pairwise

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QWidget
from pytest import approx

from lrviz.files.lessons import built_in, open_lesson
from lrviz.gui.drawing import text
from lrviz.gui.drawing.typeset import _INDEX
from lrviz.gui.lesson.strip import Key
from lrviz.gui.scaling import scale_of
from tests.cases import released
from tests.gui.talks import place, play_out, turn


def present(app, size):
    app.key("F5")
    app.window.showNormal()
    app.wait(0)
    app.window.resize(*size)
    app.finish()


@pytest.mark.parametrize("name", built_in())
@pytest.mark.sweep
def test_two_keys_walk_a_lesson_to_its_end_and_back(start, name, monkeypatch):
    app, lesson, sizes = start(name), open_lesson(built_in()[name]), set()
    beats = lesson.beats
    further_lines = [len(lesson.slides[beat.slide].derivation[1:]) for beat in beats]
    present(app, (1920, 1080))
    monkeypatch.setattr(
        text,
        "_baseline",
        lambda at, words, used, align: (
            sizes.add(used.pixelSize() / (_INDEX if used.family() == "STIX Two Math" else 1)) or at
        ),
    )
    for at, beat in enumerate(beats):
        app.window.setUpdatesEnabled(False)  # so that only the end of each beat is painted
        turn(app, *["PgDown"] * (bool(at) + further_lines[at]))
        play_out(app)
        app.window.setUpdatesEnabled(True)
        app.slide_screen.repaint()
        assert place(app) == (beat.slide + 1, beat.revealed)
        assert [
            claim.text for claim in beat.claims if claim.by_step is None and not claim.holds(app.frame)
        ] == []
        stage = app.slide_screen.stage
        assert not re.search(r"[{}]|\*\*|(?<!\w)–", stage.header.text())
        assert "–" not in stage.aside.text()
        if further_lines[at]:
            assert stage.aside._layout.scale >= 0.9
            assert stage.aside._layout.height <= stage.aside.room.height()
    assert min(sizes) * scale_of(app.slide_screen.stage) >= 24
    turn(app, "PgDown")
    assert "last slide" in app.text("note")
    app.window.setUpdatesEnabled(False)  # each has been painted on the way here
    for beat, presses in zip(beats[-2::-1], further_lines[::-1], strict=False):
        turn(app, *["PgUp"] * (1 + presses))
        assert place(app) == (beat.slide + 1, beat.revealed)


def test_a_reveal_waits_and_then_drags(start):
    app = start(released("01-probability"), "--slide 2")
    app.wait(3)
    assert "At the cross it is 3.000" in app.text("slide")
    app.key("PgDown")
    app.wait(1)
    assert app.frame.scene.show.probe == approx((0, 0), abs=1e-6)
    assert "It is" not in app.text("slide")
    app.wait(1.1)
    assert "It is −3.000" in app.text("slide")


def test_playing_with_a_slide_and_resetting_it(start):
    app = start(released("09-xor"), "--slide 3")
    turn(app, "PgDown")
    play_out(app)
    assert (app.step, app.frame.playing) == (300, False)
    app.press("class-2")
    app.click(0.5, 0.5)
    app.wait(2)
    assert (app.frame.points.counts, app.step > 300) == ((30, 31), True)
    assert app.places[-1] == approx((0.5, 0.5), abs=0.01)
    turn(app, "Shift+R")
    assert (place(app), len(app.frame.points), app.step) == ((3, True), 60, 300)
    app.drag((0, 0), (0.3, 0.1), (0.4, 0.2))
    assert app.frame.setup.features.anchors[:2] == approx((0.4, 0.2), abs=0.01)


def test_the_users_work_waits_and_the_last_slide_is_offered(start):
    app = start("empty")
    app.click(1, 1)
    for visit in range(2):
        app.press("lessons")
        app.finish()
        app.press("lesson-6")
        app.finish()
        assert (place(app), app.window.presenter.navigator.path.stem) == ((1, False), "06-naive-bayes")
        if visit:
            assert "last at slide 2" in app.text("note")
            app.press("remedy")
            app.finish()
        else:
            turn(app, "PgDown")
        assert (place(app), len(app.frame.points)) == ((2, False), 13)
        assert app.window.document.at_risk
        app.menu("Lesson", "Leave the lesson")
        assert (app.slide_screen, len(app.frame.points)) == (None, 1)
    app.key("Ctrl+Z")
    assert len(app.frame.points) == 0


def test_the_clicker_works_from_a_field_and_from_the_workbench(start):
    app = start(released("03-descent"), "--slide 7")
    app.press("l2")
    turn(app, "PgUp")
    assert place(app) == (6, True)
    turn(app, "A")
    assert (app.slide_screen, len(app.frame.runs)) == (None, 2)
    assert not isinstance(QApplication.focusWidget(), QLineEdit)
    app.press("rate")
    turn(app, "PgDown")
    assert (place(app), app.slide_screen is None) == ((7, False), False)


def test_a_control_on_a_slide(start):
    app = start(released("06-naive-bayes"), "--slide 5")
    app.press("smoothing-slider", 0.9)
    assert app.frame.setup.model.smoothing > 3
    turn(app, "PgDown")
    play_out(app)
    assert "0.2250" in app.text("slide")


def test_the_other_keys_of_a_clicker(start):
    app = start(released("03-descent"))
    turn(app, "Right")
    assert (place(app), app.step) == ((1, False), 1)
    turn(app, "F5", "F5", "Right", "Down", "Left")
    assert (place(app), app.window.isFullScreen(), app.window.menuBar().isVisible()) == (
        (2, False),
        True,
        False,
    )
    for key, wake in (("B", "B"), (".", "PgDown")):
        turn(app, key)
        assert app.window.grab().toImage().pixelColor(300, 300).name() == "#000000"
        turn(app, wake)
        assert (app.slide_screen.blank, place(app)) == (False, (2, False))
    turn(app, "Esc", "Esc")
    assert (place(app), app.window.isFullScreen(), app.window.size().toTuple()) == (
        (2, False),
        False,
        (1280, 800),
    )


def test_presenting_a_plain_scene_from_the_strip(start):
    app = start("xor")
    present(app, (1280, 720))
    app.press("model")
    menu, key = QApplication.activePopupWidget(), app.widget("model")
    corner = app.window.mapToGlobal(app.in_window(key, key.rect().topRight())[1])
    assert (menu.geometry().bottomRight() - corner).manhattanLength() < 20
    QTest.keyClick(menu.windowHandle(), Qt.Key.Key_Escape)
    assert (menu.isVisible(), app.window.presenter.presenting) == (False, True)
    app.press("model")
    [action] = [action for action in menu.actions() if action.text() == "Cascaded LR\tCtrl+4"]
    app.drag_pixels(*2 * [menu.actionGeometry(action).center()], widget=menu)
    app.finish()
    assert app.frame.setup.model.name == "cascade"
    app.key("Right", "Right")
    assert app.step == 2
    app.press("undo")
    assert app.frame.setup.model.name == "logistic"


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080), (3840, 2160)])
@pytest.mark.sweep
def test_nothing_is_clipped_at_any_size(start, size):
    app = start(released("08-softmax"))
    present(app, size)
    usual = scale_of(app.slide_screen.stage)
    for keys in ([], ["+"] * 9, ["-"] * 3):
        app.key(*keys)
        stage = app.slide_screen.stage
        assert stage.size().toTuple() == size
        buttons = sorted((key for key in stage.findChildren(Key) if key.isVisible()), key=QAbstractButton.x)
        assert all(a.geometry().right() < b.x() for a, b in pairwise(buttons))
        assert stage.rect().contains(buttons[-1].mapTo(stage, buttons[-1].rect().bottomRight()))
        assert (scale_of(app.slide_screen.stage) > usual) == (keys[:1] == ["+"])
    assert 40 * usual >= 44


def test_a_lesson_is_made_without_an_editor(start, tmp_path):
    app = start("moons", "--steps 12")
    for heading in ("월요일 <b>", "第二"):
        app.menu("Lesson", "Add this scene to a lesson…")
        app.widget("heading").setText(heading)
        app.widget("slide-text").setText("Look {here}.")
        QTest.keyClick(app.widget("heading"), Qt.Key.Key_Return)
        [chooser] = [each for each in app.window.findChildren(QWidget, "fileNameEdit") if each.isVisible()]
        chooser.setText(str(tmp_path / "Week 1"))
        QTest.keyClick(chooser, Qt.Key.Key_Return)
        app.finish()
    assert "slide 2 of Week 1.toml" in app.text("note")
    app.drop(tmp_path / "Week 1.toml")
    app.finish()
    assert (app.text("slide"), app.step) == ("월요일 <b>\nLook {here}.", 12)


def test_a_lesson_with_a_mistake_changes_nothing(start, tmp_path):
    app = start()
    (tmp_path / "bad.toml").write_text('[[slide]]\nheading = "A"\ndata = "xor"\nrate = -1')
    app.drop(tmp_path / "bad.toml")
    app.finish()
    assert app.text("note").startswith("bad.toml: Slide 1, key “rate”")
    assert (app.slide_screen, app.frame.scene.data.builtin) == (None, "blobs")


def test_a_handout_has_a_page_a_slide(command, look, tmp_path):
    assert command("render", released("06-naive-bayes"), "-o", tmp_path / "a.pdf") == (0, "", "")
    assert len(re.findall(rb"/Type /Page\n", (tmp_path / "a.pdf").read_bytes())) == 6
    assert command("render", released("06-naive-bayes"), "--slide", 3, "-o", tmp_path / "a.svg")[0] == 0
    assert "3/7" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert command("render", released("06-naive-bayes"), "--slide", 7, "-o", tmp_path / "a.png")[0] == 1


def test_presenting_on_a_chosen_display(start, projector):
    projector()
    app = start(released("01-probability"))
    app.menu("Lesson", "Present on", "2  Projector  (1024 × 768)")
    for _ in range(2):
        assert (app.window.screen().name(), app.slide_screen.size().toTuple()) == ("Projector", (1024, 768))
        turn(app, "Esc")
        assert (app.window.screen().name(), app.window.width()) == ("Laptop", 1280)
        turn(app, "F5")


def test_a_clicker_skips_to_an_answer_and_goes_on_to_the_next_lesson(start):
    app = start()
    turn(app, "L")
    QTest.keyClick(app.widget("lesson-3"), Qt.Key.Key_Down)
    QTest.keyClick(app.dialog().focusWidget(), Qt.Key.Key_PageDown)
    app.finish()
    assert app.window.presenter.navigator.path.stem == "06-naive-bayes"
    app.window.presenter.navigator.go_to(7)
    app.finish()
    turn(app, "PgDown", "PgDown")
    assert "tends to 1" in app.text("slide")
    assert app.step == 1000
    turn(app, "PgDown", "PgDown", "PgDown")
    assert (app.window.presenter.navigator.path.stem, place(app)) == ("07-generative-powers", (1, False))
