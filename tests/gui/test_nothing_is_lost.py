"""Nothing is overwritten or dropped unasked, and a lesson keeps what the user did."""

import runpy
import threading

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from lrviz.files.scenes import open_scene
from lrviz.gui.files import saver
from tests.cases import BASE, released
from tests.gui.test_lessons import place, play_out, turn


@pytest.fixture
def saved(fit, tmp_path):
    fit("toy", f"--steps 1 --save {tmp_path / 'a.lrviz'}")
    return tmp_path / "a.lrviz"


@pytest.mark.parametrize(("reply", "count"), [("Cancel", 15), ("Replace", 14), ("Save as…", 15)])
def test_a_scene_that_another_window_has_saved(start, saved, reply, count):
    first = start(str(saved))
    second = start(str(saved))
    second.click(0.5, 0.5)
    first.activate()
    for x in (0.2, 0.7):  # its own earlier save is no reason to ask
        first.click(x, 0.3)
        first.key("Ctrl+S")
    second.activate()
    second.key("Ctrl+S")
    assert "has changed" in second.dialog().text()
    second.reply(reply)
    if reply == "Save as…":
        second.answer(saved.with_name("b"))
        assert len(open_scene(saved.with_name("b.lrviz")).points) == 14
    assert len(open_scene(saved).points) == count


@pytest.mark.parametrize("newer", [True, False])
def test_a_recovered_copy_does_not_replace_newer_work(start, saved, fit, qtbot, tmp_path, newer):
    lost = start(str(saved))
    lost.click(0.5, 0.5)
    qtbot.waitUntil(lambda: bool([*tmp_path.glob("*/recovery/[!.]*.lrviz")]))
    files = {path: path.read_bytes() for path in tmp_path.glob("*/recovery/*") if path.suffix != ".lock"}
    lost.window.leave()
    for path, content in files.items():  # as a crash would have left them
        path.write_bytes(content)
    if newer:
        fit("blobs", f"--steps 1 --save {saved}")
    app = start()
    app.press("remedy")
    app.key("Ctrl+S")
    if newer:
        app.reply("Cancel")
    assert len(open_scene(saved).points) == (80 if newer else 14)


def test_a_scripts_points_never_replace_another_file(start, table, tmp_path, capsys):
    path = table(200 * BASE, name="lab.points.csv")
    before, app = (tmp_path / "lab.points.csv").read_bytes(), start(path, "--steps 3")
    for name in ["lab.py"] * 2:  # the second time finds its own points
        (tmp_path / name).unlink(missing_ok=True)
        app.menu("File", "Export", "As Python…")
        app.answer(tmp_path / name)
        assert app.text("note") == "Exported lab.py, with its points in lab.points-2.csv."
    runpy.run_path(tmp_path / "lab.py")
    assert float(capsys.readouterr().out.split()[1]) == pytest.approx(app.frame.run.measure.loss)
    assert (tmp_path / "lab.points.csv").read_bytes() == before


def test_every_drawn_set_is_saved(start, tmp_path):
    app = start("empty")
    for number in range(11):
        app.click(number / 5, 1)
        app.menu("Data", "Empty plane")
    app.key("Ctrl+S")
    app.answer(tmp_path / "a")
    kept = open_scene(tmp_path / "a.lrviz").kept
    assert [round(5 * data.points.x[0, 0]) for data in kept] == [*range(11)]


@pytest.mark.parametrize("reply", ["Finish, then close", "Close now", "Cancel"])
def test_closing_during_an_export_asks(start, tmp_path, monkeypatch, reply):
    monkeypatch.setattr("lrviz.gui.task._SLICE", 0)
    monkeypatch.setattr("lrviz.gui.files.exporting._FILM_SIZE", (320, 200))
    app = start("blobs", "--steps 3")
    app.menu("File", "Export", "Film of the run…")
    app.dialog().findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "a.gif"))
    app.dialog().accept()
    QApplication.processEvents()
    app.window.close()
    assert (app.window.isVisible(), "a.gif" in app.dialog().text()) == (True, True)
    app.reply(reply)
    assert (app.window.isVisible(), (tmp_path / "a.gif").exists()) == (
        reply == "Cancel",
        reply != "Close now",
    )


@pytest.mark.parametrize("target", [".", "folder", "folder/", "new/"])
def test_saving_onto_a_folder_is_refused(command, tmp_path, monkeypatch, target):
    (tmp_path / "folder").mkdir()
    monkeypatch.chdir(tmp_path)
    status, _, err = command("fit", "toy", "--save", target)
    assert (status, "is a folder" in err, [path.name for path in tmp_path.rglob("*")]) == (
        1,
        True,
        ["folder"],
    )


def test_a_reveal_runs_on_the_points_as_they_were_left(start):
    app = start(released("03-descent"), "--slide 2")
    app.click(-2, 2.5)
    app.click(2, -2.5)
    places = app.places
    turn(app, "PgDown")
    play_out(app)
    assert (place(app), app.places, app.frame.run.status) == ((2, True), places, "converged")
    assert f"{app.frame.run.measure.loss:.3f}" in app.text("slide")
    app.key("Ctrl+Z")
    assert app.places == places[:-1]


def test_skipping_to_the_answer_keeps_the_points(start):
    app = start(released("03-descent"), "--slide 2")
    app.click(-2, 2.5)
    turn(app, "PgDown", "PgDown")
    assert (place(app), len(app.places), app.frame.run.status) == ((2, True), 41, "converged")
    assert "pulls balance" in app.text("slide")


def test_steps_alone_do_not_change_an_answer(start):
    app = start(released("03-descent"), "--slide 3")
    turn(app, "Right", "Right", "PgDown")
    play_out(app)
    assert "w = (1.600, 1.600)" in app.text("slide")


def test_a_slide_is_as_it_was_left_and_a_reset_can_be_undone(start):
    app = start(released("03-descent"), "--slide 2")
    app.click(-2, 2.5)
    turn(app, "PgDown", "PgDown")
    app.click(2, -2.5)
    app.key("Space")
    left = app.places, app.step, app.text("formula")
    for there, back in (("PgDown", "PgUp"), ("PgUp", "PgDown")):
        turn(app, there)
        assert len(app.places) == (8 if there == "PgDown" else 42)
        turn(app, back)
        assert (place(app), (app.places, app.step, app.text("formula"))) == ((2, True), left)
    app.menu("Lesson", "Reset the slide")
    app.finish()
    assert (len(app.places), app.step) == (40, 200)
    turn(app, "PgDown", "PgUp", "Ctrl+Z")
    assert (app.places, app.step) == left[:2]
    turn(app, "Shift+R", "PgUp")
    assert (place(app), len(app.places), app.step) == ((2, False), 40, 0)


def test_a_reveal_that_no_longer_suits_the_slide_says_so(start, tmp_path):
    slide = 'heading = "A"\ndata = "toy"\n[slide.reveal]\ndegree = 3\nrun = 5'
    (tmp_path / "a.toml").write_text(f'[[slide]]\nfeatures = "polynomial"\n{slide}')
    app = start(str(tmp_path / "a.toml"))
    turn(app, "Ctrl+1", "PgDown")
    assert ("does not suit your changes" in app.text("note"), app.frame.setup.features.name) == (True, "none")
    app.press("remedy")
    app.finish()
    assert (app.frame.setup.features.degree, app.step) == (3, 5)


def test_a_table_opens_outside_the_lesson_with_a_way_back(start, table):
    app = start(released("03-descent"), "--slide 2")
    app.click(-2, 2.5)
    app.drop(table(BASE))
    app.finish()
    app.reply("Use these points")
    assert (app.slide_screen, len(app.places), app.window.windowTitle()) == (None, 8, "points.csv[*] – lrviz")
    app.press("resume-lesson")
    app.finish()
    assert (place(app), len(app.places)) == ((2, False), 41)
    app.menu("Lesson", "Leave the lesson")
    assert len(app.places) == 8
    app.menu("Lesson", "Back to the lesson")
    app.finish()
    assert len(app.places) == 41


def test_all_controls_while_presenting_stay_on_the_full_screen(start):
    app = start(released("03-descent"))
    turn(app, "F5", "A")
    assert (app.slide_screen, app.window.isFullScreen()) == (None, True)
    turn(app, "A")
    assert (app.slide_screen is not None, app.window.isFullScreen()) == (True, True)
    turn(app, "A", "B")
    assert app.slide_screen.blank
    turn(app, "B", "A", "Right")
    assert (place(app), app.slide_screen is not None, app.window.isFullScreen()) == ((2, False), True, True)


def test_page_up_undoes_the_page_down_that_began_a_lesson(start):
    app = start("yes-or-no", "--slide 13")
    app.click(45, 0.9)
    turn(app, "PgDown", "PgDown")
    assert app.window.presenter.navigator.path.stem == "01-probability"
    turn(app, "PgUp")
    assert (app.window.presenter.navigator.path.stem, place(app), len(app.places)) == (
        "yes-or-no",
        (13, False),
        24,
    )


def test_the_window_goes_on_while_a_large_scene_is_saved(start, tmp_path, monkeypatch):
    go_on, save = threading.Event(), saver.save_scene
    monkeypatch.setattr(saver, "MANY_POINTS", 10)
    monkeypatch.setattr(saver, "save_scene", lambda *what: go_on.wait(60) and save(*what))
    app = start()
    app.click(0, 2.5)
    app.window.document.path = tmp_path / "a.lrviz"
    app.key("Ctrl+S")
    assert app.text("note") == "Saving a.lrviz…"
    app.click(0.5, 2.5)
    assert (len(app.places), (tmp_path / "a.lrviz").exists()) == (82, False)
    go_on.set()
    app.finish()
    assert (len(open_scene(tmp_path / "a.lrviz").points), app.window.isWindowModified()) == (81, True)
