"""The window on tables that need a choice: it says what it guessed, and a button puts it right."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from tests.cases import BASE, noisy
from tests.files.test_course_tables import TABLES
from tests.gui.test_files import tick

PLACES = [row[:2] for row in BASE]


def dropped(start, *names):
    app = start()
    app.drop(*(TABLES / name for name in names))
    app.finish()
    return app


def test_another_class_is_a_button_in_the_preview(start):
    app = dropped(start, "two-class-columns.csv")
    assert (
        app.text("import-note") == "8 points. “student” was taken for the class; it could also be “default”."
    )
    app.reply("Use “default”")
    assert (app.widget("import-label").currentText(), app.text("import-note")) == ("default", "8 points.")
    app.reply("Use these points")
    assert app.frame.points.labels.tolist() == [1] * 4 + [0] * 4


def test_another_class_is_a_button_under_the_plane(start):
    app = start(str(TABLES / "two-class-columns.csv"))
    assert (app.text("note").endswith("could also be “default”."), app.text("remedy")) == (
        True,
        "Use “default”",
    )
    app.press("remedy")
    app.finish()
    assert (app.frame.scene.data.label, QApplication.activeModalWidget()) == ("default", None)
    assert "taken for" not in app.text("note")
    app.key("Ctrl+Z")
    assert app.frame.scene.data.label == "student"


def test_a_guess_is_not_lost_in_a_run_that_starts_at_once(start):
    app = start(str(TABLES / "two-class-columns.csv"), "--play")
    app.wait(10)
    assert "could also be" in app.text("note")
    app.press("other-remedy")
    assert "Converged" in app.text("note")


def test_an_offer_that_needs_more_opens_the_preview(start):
    app = start(str(TABLES / "many-classes.tsv"))
    app.press("remedy")
    app.finish()
    assert "than the limit of 10" in app.text("import-note")
    classes = app.widget("import-classes")
    for name in ("A0", "K0"):
        [row] = [at for at in range(classes.count()) if classes.item(at).text() == name]
        classes.scrollToItem(classes.item(row))
        tick(app, row)
    app.reply("Use these points")
    assert app.places == PLACES


def test_grouped_counts_are_offered(start):
    app = dropped(start, "doses.csv")
    assert ("group of points" in app.text("import-note"), app.widget("import-ok").isEnabled()) == (
        True,
        False,
    )
    app.reply("Use the counts")
    shown = [app.widget(f"import-{name}").currentText() for name in ("rows", "x", "y", "successes", "trials")]
    assert shown == ["Successes out of trials", "dose", "None: one predictor only", "killed", "tested"]
    app.reply("Use these points")
    assert (app.frame.points.classes, app.frame.points.counts) == (("killed", "not killed"), (49, 51))


@pytest.mark.parametrize(
    ("name", "form", "counts"),
    [
        ("doses.csv", "Successes out of trials", (49, 51)),
        ("doses.csv", "Successes and failures", (49, 100)),
        ("frequencies.csv", "Several points of one class", (45, 55)),
    ],
)
def test_each_form_of_counts_can_be_chosen(start, name, form, counts):
    app = dropped(start, name)
    app.choose("import-rows", form)
    app.reply("Use these points")
    assert app.frame.points.counts == counts


@pytest.mark.parametrize("names", [("points.txt", "labels.txt"), ("labels.txt", "points.txt")])
def test_points_and_labels_are_dropped_together(start, names):
    app = dropped(start, *names)
    assert (app.text("import-note"), app.widget("import-label").currentText()) == ("8 points.", "labels.txt")
    app.reply("Use these points")
    assert (app.places, app.frame.points.classes) == (PLACES, ("1", "-1"))


def test_labels_are_chosen_from_another_file(start):
    app = dropped(start, "points.txt")
    assert "a file of labels" in app.text("import-note")
    app.choose("import-label", "From another file…")
    app.answer(TABLES / "labels.txt")
    app.reply("Use these points")
    assert (app.places, app.frame.points.counts) == (PLACES, (4, 4))


def test_a_question_mark_is_unlabelled_at_a_click(start, table):
    app = start(table([*BASE, (3, 3, "?")]))
    assert "--" not in app.text("note")
    app.press("remedy")
    assert (app.frame.points.classes, app.frame.points.labels.tolist()) == (
        ("1", "0"),
        [1] * 4 + [0] * 4 + [-1],
    )


def test_a_far_point_is_removed_at_a_click(start, table):
    X, y = noisy()
    app = start(table([*np.column_stack([X, y]), (9999, 0, 1)]), "--steps 2000")
    app.player.workspace.run.allow(0)
    app.wait(0)
    assert "(9999, 0) lies far" in app.text("note")
    app.press("remedy")
    assert (len(app.places), app.plane.mapping.bounds[1] < 10) == (200, True)


def test_tiny_features_are_standardised_at_a_click(start, table):
    X, y = noisy()
    app = start(table(np.column_stack([X * 1e-9, y])), "--no-standardize --steps 500")
    assert app.frame.run.status == "stuck"
    app.press("remedy")
    app.key("Space")
    app.wait(15)
    assert (app.frame.run.status, round(app.frame.run.measure.loss, 5)) == ("converged", 0.38058)
