"""What a student meets at 1024×768: nothing is cut off, covered or out of reach."""

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from lrviz.gui.drawing.text import pieces_width
from lrviz.gui.plane.boundary_handles import boundary_handles
from lrviz.gui.plots.plot import Plot
from tests.gui.test_files import type_cells

SMALL = 1024, 768


def test_a_model_does_not_start_by_itself_after_a_finished_reveal(start):
    app = start(flags="--model gaussian", size=SMALL)
    app.key("Space")
    app.wait(3)
    assert not app.frame.playing
    app.model("logistic")
    app.wait(2)
    assert (app.frame.playing, app.step) == (False, 0)


def test_the_view_comes_back_when_a_stray_point_is_corrected(start):
    app = start("empty", size=SMALL)
    app.menu("View", "Upper view", "Point table")
    type_cells(app, "1", "1", "C1", "3", "2", "C2", "400", "2", "C2")
    assert app.plane.mapping.bounds[1] > 400
    app.key("Up")
    type_cells(app, "4")
    assert app.places[-1] == (4, 2)
    assert 4 < app.plane.mapping.bounds[1] < 10


def test_naive_bayes_on_measurements_says_first_that_they_are_not_binary(start):
    app = start("penguins", "--model naive-bayes", SMALL)
    assert app.text("note").startswith("Naive Bayes takes binary features")


def test_the_unlabelled_class_shows_only_where_it_is_used(start):
    app = start("penguins", "--model gaussian", SMALL)
    assert not any(chip.isVisible() for chip in app.find(QWidget, "class-none"))
    app.press("em", 0.05)
    assert app.widget("class-none").isVisible()


@pytest.mark.parametrize("weights", ["39 60 -41", "60 -39 41", "-5 1 2", "1 9 -7"])
def test_the_arrow_stays_on_the_plane(start, weights):
    app = start(size=SMALL)
    app.fill("weights", weights)
    app.wait(2)
    grip = boundary_handles(app.frame, app.player.mouse, app.plane.mapping)
    assert QRectF(app.plane.mapping.rect).adjusted(10, 10, -10, -10).contains(grip.tip)


def test_axis_titles_fit_after_an_edit(start):
    app = start(flags="--steps 30", size=SMALL)
    app.fill("rate", "0.5")
    app.key("Right")
    plots = [plot for plot in app.find(Plot) if plot.isVisible()]
    titles = [plot.getAxis(side).labelText for plot in plots for side in ("left", "bottom")]
    assert any("edit" in title for title in titles)
    assert not [title for title in titles if "…" in title]


def test_a_tiny_automatic_rate_is_shown_whole(start, table):
    app = start(table([(1, 1, "a"), (2, 3, "a"), (3, 1, "b"), (400, 2, "b")]), "--no-standardize", SMALL)
    field = app.widget("rate")
    assert field.placeholderText() == "9.9e-05"
    assert field.fontMetrics().horizontalAdvance(field.placeholderText()) <= field.width() - 16


@pytest.mark.parametrize(("hidden", "numbered"), [("4", True), ("4 4 4", False)])
def test_biases_are_numbered_only_where_there_is_room(start, hidden, numbered):
    app = start(flags=f"--model cascade --hidden {hidden}", size=SMALL)
    assert any(name.startswith("bias ") for name in app.marks("network")) == numbered


@pytest.mark.parametrize("enlarged", [None, 0])
def test_a_constraints_name_is_clear_of_its_bars(start, enlarged):
    app = start("penguins", "--model maxent", SMALL)
    app.player.edit_show(enlarged=enlarged)
    app.wait()
    [figure] = app.widget("constraints-view").figures
    name = figure.marks["name 1"]
    left, _, _, top = figure.marks["data"].boxes[1]
    bar = figure.viewport.pixel(left, top)
    at = figure.viewport.pixel(*name.at) + QPointF(*name.offset)
    assert at.x() + pieces_width(name.text, name.size) < bar.x() or at.y() + name.size / 2 < bar.y()


def test_an_outputs_name_is_clear_of_the_bias_above_it(start):
    app = start("08-softmax", "--slide 2", (1920, 1080))
    marks = app.marks("network")
    assert marks["bias 1.1"].at[1] - marks["output 2"].at[1] >= 15
