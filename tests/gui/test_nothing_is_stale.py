"""What the window shows after some edits is what a fresh window shows for the same scene."""

from functools import partial

import numpy as np
import pytest

from lrviz.files.scenes import save_scene
from lrviz.scene import model_edits, point_edits
from tests.gui.talks import play_out

HEADER = "age,bmi,height,class"


def rows(count, shift=0, names="ab"):
    numbers = np.random.default_rng(count).normal([50 + shift, 20, 170], [8, 4, 9], (count, 3)).round(2)
    return [(*each + 6 * (at % len(names)), names[at % len(names)]) for at, each in enumerate(numbers)]


@pytest.fixture
def reopened(start, tmp_path):
    def reopen(app):
        save_scene(app.player.workspace.scene, tmp_path / "again.lrviz")
        return start(str(tmp_path / "again.lrviz"))

    return reopen


def choose_height(app):
    app.menu("Data", "Second predictor", "height")
    app.finish()


def open_test_points(app, path):
    app.menu("File", "Open test points…")
    app.answer(path)


@pytest.mark.parametrize(("entry", "classes"), [("Swap the first two", "bac"), ("Remove this class", "bc")])
def test_the_classes_stay_through_reopening_and_another_column(start, table, reopened, entry, classes):
    app = start(table(rows(60, names="abc"), HEADER))
    app.menu("Classes", entry)
    choose_height(again := reopened(app))
    assert (again.frame.points.columns[1], again.frame.points.classes) == ("height", tuple(classes))


def test_test_points_replace_earlier_ones_and_go_with_a_note(start, table):
    app = start(table(rows(60), HEADER))
    for count in (20, 30):
        open_test_points(app, table(rows(count), HEADER, "test.csv"))
    assert (len(app.places), len(app.frame.points.test)) == (90, 30)
    choose_height(app)
    assert app.text("note").startswith("The test points are gone")


def test_the_held_out_curve_follows_the_last_of_many_test_points(start, table, reopened):
    app = start(table(rows(60), HEADER), "--steps 20")
    for shift in (0, 40):
        open_test_points(app, table(rows(1000) + rows(1000, shift), HEADER, "test.csv"))
    curve, fresh = (each.marks("loss")["held out 1"].xy[1, 15] for each in (app, reopened(app)))
    assert curve == pytest.approx(fresh)


@pytest.mark.parametrize(
    ("source", "flags", "edit"),
    [
        ("moons", "--model cascade --start zero", partial(model_edits.change_descent, start="random")),
        ("gaussians", "", partial(point_edits.rename_class, index=0, name="cats")),
    ],
)
def test_learning_curves(start, reopened, monkeypatch, source, flags, edit):
    for name, few in (("_ROUNDS", 2), ("_SLOW_ROUNDS", 1), ("SIZES", (20, 40))):
        monkeypatch.setattr(f"lrviz.analysis.learning.{name}", few)

    def curves(app):
        play_out(app)
        return app.frame.curves.means.round(6).tolist(), app.frame.curves.least

    app = start(source, flags)
    app.player.edit_show(views=("loss", "learning"))
    before = curves(app)
    app.player.edit(edit)
    assert before != curves(app) == curves(reopened(app))


def test_the_landscapes_axes_follow_a_new_name(start):
    app = start("iris", "--steps 20")
    app.player.edit_show(views=("landscape", "points"))
    app.wait()
    app.player.edit(partial(point_edits.rename_class, index=0, name="cats"))
    app.wait()
    assert ["cats" in axis.title for axis in app.widget("landscape-view").figures[0].axes] == [True, True]


@pytest.mark.parametrize("renamed", [(0,), (1,), (0, 1)])
def test_swapped_classes_stay_through_a_new_name_and_another_column(start, table, renamed):
    app = start(table(rows(60), HEADER))
    app.menu("Classes", "Swap the first two")
    for index in renamed:
        app.player.edit(partial(point_edits.rename_class, index=index, name=f"new {index}"))
    choose_height(app)
    assert (app.frame.points.columns[1], app.frame.points.classes) == ("height", ("a", "b"))


@pytest.mark.parametrize(("flags", "option"), [("", "class_weight"), ("--model gaussian", "prior")])
@pytest.mark.parametrize("another", [False, True])
def test_numbers_for_each_class_do_not_pass_to_other_classes(start, flags, option, another):
    app = start("blobs", flags)
    app.player.edit(partial(model_edits.change_model, **{option: (0.1, 0.9)}))
    app.player.edit(lambda scene: point_edits.erase_points(scene, scene.points.labels == 0))
    if another:
        app.menu("Classes", "Add a class")
    app.click(0, 2)
    numbers = getattr(app.frame.setup.model, option)
    assert (app.frame.points.present, numbers) == (((1, 2), ()) if another else ((0, 1), (0.1, 0.9)))


def test_typed_priors_stay_when_a_third_class_comes_and_goes(start):
    app = start("blobs", "--model gaussian --prior 0.1 0.9")
    app.menu("Classes", "Add a class")
    app.click(0, 2)
    app.player.edit(lambda scene: point_edits.erase_points(scene, scene.points.labels == 2))
    assert app.frame.setup.model.prior == (0.1, 0.9)


def test_another_column_after_a_class_was_split_and_renamed(start, table):
    app = start(table(rows(60), HEADER))
    app.menu("Classes", "Add a class")
    app.player.edit(partial(point_edits.relabel_point, index=0, label=2))
    app.player.edit(partial(point_edits.rename_class, index=1, name="new"))
    choose_height(app)
    assert (app.frame.points.columns[1], app.frame.points.classes) == ("height", ("b", "a"))


def test_counted_rows_that_add_up_alike_are_still_other_rows(start, table):
    full = [(x, x * 7 % 5, name, count) for x in range(1, 7) for name, count in (("a", x), ("b", 7 - x))]
    path = table([("", 1, "a", 4), (1, "", "b", 4), *full], "age,dose,class,n")
    app = start(path, "--x age --frequency n")
    before = len(app.frame.points)
    app.menu("Data", "First predictor", "dose")
    app.finish()
    assert len(app.frame.points) == before
    assert "cannot be compared" in app.frame.scene.data.notes[0]


@pytest.mark.parametrize(
    ("options", "keys", "drawn"), [("", "", True), ("", "E", False), ("--threshold 0.8", "", False)]
)
def test_the_key_names_the_arrow_only_while_it_is_drawn(start, options, keys, drawn):
    app = start("blobs", f"--steps 5 {options}")
    app.key(*keys)
    assert ("weights" in app.text("key"), "arrow w" in app.plane.shown) == (drawn, drawn)


def test_the_rule_under_the_formula_follows_the_threshold(start):
    app = start("blobs", "--model svm --steps 50")
    app.menu("View", "Lower view", "Evaluation")
    app.wait()
    assert app.widget("formula").caption() == "f ≥ 0 means C1"
    app.fill("threshold", "1.5")
    assert app.widget("formula").caption() == "f ≥ 1.5 means C1"
