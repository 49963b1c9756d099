"""What does not apply is not shown."""

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from tests.decks import sheets, write_deck
from tests.gui.talks import drag_a_box, place, sample_in, turn


def entries(app, title):
    app.menu(title)
    menu = QApplication.activePopupWidget()
    shown = {each.text().replace("&", ""): each.isEnabled() for each in menu.actions() if each.isVisible()}
    menu.close()
    app.activate()
    shown.pop("", None)
    return shown


def test_menus_offer_what_applies(start, tmp_path):
    app = start()
    assert [*entries(app, "Lesson")] == [
        "Lessons…",
        "New lesson…",
        "Add this scene to a lesson…",
        "Present",
        "Present on",
    ]
    assert all(entries(app, "Model").values())
    app.menu("Model", "More models", "HMM")
    assert entries(app, "Model")["Start the CRF from this HMM"]
    app.drop(sample_in(tmp_path))
    app.finish()
    assert {"Next slide", "Ink", "This slide"} - {*entries(app, "Lesson")} == {"This slide"}
    turn(app, "Ctrl+Shift+E")
    assert "This slide" in entries(app, "Lesson")


def test_one_predictor_has_no_second_weight(start, tmp_path):
    app = start("challenger", "--steps 3")
    app.player.edit_show(views=("weights", "landscape"), enlarged=None)
    app.finish()
    lines = {name for name in app.marks("weights") if name.startswith(("parameter", "crowd"))}
    assert lines == {"parameter 1", "parameter 3"}
    across, up = (app.widget(f"landscape-{axis}") for axis in ("across", "up"))
    assert (across.currentText(), up.currentText(), up.count()) == ("w₁", "b", 2)
    app.choose("landscape-across", "b")
    assert app.frame.scene.show.parameters == (2, 0)
    app.player.edit_show(views=("maths", "loss"), page="update")
    app.finish()
    assert ("w₁ ←" in app.text("maths-view"), "w₂" in app.text("maths-view")) == (True, False)
    app.menu("File", "Export", "History of the run…")
    app.answer(tmp_path / "a.csv")
    header, first, *_ = (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()
    assert (header, first.count(",")) == ("step,edit,loss,w1,b", 4)


def test_the_table_asks_for_play_only_until_the_curve_is_there(start):
    for flags, asks in (("", True), ("--optimizer newton --start zero --steps 20", False)):
        first = start("challenger", flags).text("coefficients-view").splitlines()[0]
        assert (first.startswith("These are the best fit's"), "Play" in first) == (True, asks)


def test_a_talk_opens_on_the_question_and_has_no_button_that_drops_it(start, tmp_path):
    app = start(str(sample_in(tmp_path)), "--slide 4")
    turn(app, "Ctrl+Shift+E", "PgDown")
    assert (place(app), app.widget("leave-lesson").isVisible()) == ((4, True), True)
    turn(app, "F5")
    assert place(app) == (4, False)
    with pytest.raises(ValueError, match="not enough"):
        app.widget("leave-lesson")


def test_a_picture_of_the_stage_is_of_the_slide(start, tmp_path):
    def green():
        app.menu("Edit", "Copy a picture of", "The whole stage")
        app.finish()
        image = QApplication.clipboard().image()
        return image.pixelColor(image.width() * 3 // 4, image.height() // 2).name() == "#00ff00"

    app = start(str(write_deck(tmp_path / "talk.pdf", sheets(3))))
    assert green()
    assert not app.window.findChild(QAction, "export-plane").isEnabled()
    drag_a_box(app)
    assert not green()
    assert "wrong" not in app.frame.scene.show.layers
