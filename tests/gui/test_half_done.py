"""A number that is half typed, a drag or a slow file goes where the user meant it, and is saved."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from lrviz.families import FAMILIES
from lrviz.files.scenes import open_scene
from lrviz.gui.plane.boundary_handles import boundary_handles
from tests.gui.driver import LEFT

ROWS = [(20 + at, 1000 + 37 * (at * 7 % 40), 150 + at * 3 % 40, "ny"[at % 3 > 0]) for at in range(40)]
HEADER = "age,income,height,class"


@pytest.fixture
def saved(fit, tmp_path):
    fit("toy", f"--steps 5 --save {tmp_path / 'a.lrviz'}")
    return tmp_path / "a.lrviz"


def asks_on_closing(app):
    app.window.close()
    return app.window.isVisible() and app.reply("Cancel") is None


def test_a_typed_number_stays_with_its_model(start):
    app = start()
    app.fill("rate", "0.123", finish=None)
    app.key(f"Ctrl+{[*FAMILIES].index('svm') + 1}")
    assert (app.frame.family.name, app.frame.setup.descent.rate) == ("svm", None)
    app.key("Ctrl+1")
    assert app.frame.setup.descent.rate == 0.123


def test_a_typed_number_or_cell_is_saved(start, saved):
    app = start(str(saved))
    app.player.edit_show(views=("loss", "points"))
    app.fill("rate", "0.123", finish=None)
    app.key("Ctrl+S")
    assert open_scene(saved).setup.descent.rate == 0.123
    app.widget("point-table").setFocus()
    for key in "7.5":
        QTest.keyClicks(QApplication.focusWidget(), key)
    app.key("Ctrl+S")
    assert open_scene(saved).points.x[0, 0] == 7.5


@pytest.mark.parametrize(
    ("name", "text", "finish"), [("rate", "0.123", None), ("weights", "1 2 3", "Return")]
)
def test_closing_asks_about_a_typed_number(start, saved, name, text, finish):
    app = start(str(saved))
    app.fill(name, text, finish)
    assert asks_on_closing(app)


def test_the_mark_follows_weights_that_are_set_by_hand(start, saved):
    app = start(str(saved))
    app.fill("weights", "1 2 3")
    app.key("Ctrl+S", "Ctrl+Z", "Ctrl+Y")
    assert not app.window.isWindowModified()
    app.key("Ctrl+Z")
    app.fill("weights", "7 8 9")
    assert app.window.isWindowModified()


def test_a_typed_number_stays_out_of_a_dropped_scene(start, saved):
    app = start("blobs", "--rate 0.5")
    app.fill("rate", "0.123", finish=None)
    app.drop(saved)
    app.finish()
    assert (app.frame.setup.descent.rate, app.text("rate")) == (None, "")


def test_closing_asks_about_the_settings_of_a_model_that_is_put_aside(start, saved):
    app = start(str(saved))
    app.model("cascade")
    app.fill("units-1", "7")
    app.model("logistic")
    assert asks_on_closing(app)


def test_the_weights_hold_still_while_they_are_typed_in(start):
    app = start()
    app.key("Space")
    app.press("weights")
    field = app.widget("weights")
    before = field.text()
    app.wait(1)
    assert field.selectedText() == before
    app.key("Esc")
    assert field.text() != before


def test_work_that_a_save_would_leave_out_is_asked_about_again(start, table, tmp_path):
    app = start(table(ROWS, HEADER))
    app.click(30.5, 1500)
    app.key("Ctrl+S")
    app.answer(tmp_path / "a")
    app.reply("Only the columns shown")
    app.menu("Data", "XOR")
    app.key("Ctrl+S")
    assert len(open_scene(tmp_path / "a.lrviz").points) == 41
    app.reply("Only the columns shown")
    assert (open_scene(tmp_path / "a.lrviz").kept, asks_on_closing(app)) == ((), True)


def test_slow_test_points_do_not_land_on_other_columns(start, table):
    app = start(path := table(ROWS, HEADER))
    app.menu("File", "Open test points…")
    app.hold()
    app.dialog().findChild(QLineEdit, "fileNameEdit").setText(path)
    app.dialog().accept()
    app.activate()
    app.menu("Data", "Second predictor", "height")
    while app.frame.points.columns[1] != "height":
        QApplication.processEvents()
    app.finish()
    assert (len(app.places), app.text("note").startswith("Not done")) == (40, True)


def go_on_dragging(app, at):
    app._mouse(lambda window, _, __, at: QTest.mouseMove(window, at), app.plane, at)
    app._mouse(QTest.mouseRelease, app.plane, at, LEFT)
    app.wait(0)


def test_a_drag_does_not_pass_to_the_other_set_up(start):
    app = start("blobs", "--steps 5")
    app.key("C")
    app.wait(1)
    other = app.frame.runs[0].now.function.parameters.tolist()
    knob = boundary_handles(app.frame, app.player.mouse, app.plane.mapping).knob.toPoint()
    app.drag_pixels(knob, knob + QPoint(20, 20), release=False)
    app.key("X")
    go_on_dragging(app, knob + QPoint(40, 40))
    assert app.frame.runs[0].now.function.parameters.tolist() == other


def test_a_drag_ends_when_all_the_points_are_shown(start):
    app = start()
    app.key("-", "-", "-")
    at = app.pixel(*app.places[-1])
    app.drag_pixels(at, at + QPoint(20, 0), release=False)
    places = app.places
    app.key("F")
    go_on_dragging(app, at + QPoint(120, 60))
    assert app.places == places
