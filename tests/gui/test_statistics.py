"""One predictor, a table's columns, the Coefficients view and the band, in the window."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx
from scipy.special import expit

from lrviz.families import FAMILIES
from lrviz.files.lessons import open_lesson
from lrviz.files.scene_tables import only_columns_shown, unshown_columns
from lrviz.files.scenes import encoded
from tests.gui.driver import LEFT
from tests.gui.whole_way import see_everything


@pytest.fixture
def heart(tmp_path):
    random = np.random.default_rng(0)
    age, ill = random.integers(15, 65, 200), random.choice(["Absent", "Present"], 200)
    frame = pd.DataFrame(
        {
            "id": 7000 + np.arange(200),
            "name": [f"Person{at}" for at in range(200)],
            "sbp": random.integers(100, 200, 200),
            "ldl": np.where(np.arange(200) % 50, random.normal(5, 2, 200).round(2), np.nan),
            "famhist": ill,
            "region": random.choice(["north", "south", "west"], 200),
            "age": age,
            "chd": 1 * (random.random(200) < expit(0.06 * age + 0.9 * (ill == "Present") - 3.5)),
        }
    )
    frame.to_csv(tmp_path / "heart.csv", index=False)
    return frame, str(tmp_path / "heart.csv")


def best_fit(X, y):
    return sm.Logit(np.asarray(y, float), sm.add_constant(np.asarray(X, float))).fit(disp=0)


def pick(app, title, entry):
    """A button's menu may run its own event loop."""
    listed = []

    def choose():
        menu = QApplication.activePopupWidget()
        listed.extend(action.text() for action in menu.actions() if action.text())
        [action] = [action for action in menu.actions() if action.text() == entry]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())

    QTimer.singleShot(0, choose)
    app.press(title)
    app.finish()
    return listed


def mark(app, name):
    return app.plane.shown[name][0]


def test_the_students_exercise(start, heart):
    frame, path = heart
    app = start(path, size=(1024, 768))
    assert pick(app, "x-column", "age") == [
        "sbp",
        "ldl",
        "famhist",
        "region",
        "age",
        "None: one predictor only",
        "A third predictor…",
    ]
    pick(app, "y-column", "None: one predictor only")
    alone = best_fit(frame.age, frame.chd)
    assert f"Each extra unit of age multiplies the odds of chd by {np.exp(alone.params[1]):.3f}." in app.text(
        "coefficients-view"
    )
    pick(app, "add-predictor", "famhist")
    app.wait(1)
    both = best_fit(np.c_[frame.age, frame.famhist == "Present"], frame.chd)
    text = app.text("coefficients-view")
    assert f"AIC {both.aic:.2f}" in text and f"With age, AIC was {alone.aic:.2f}; lower is better." in text
    assert [word for _, word in app.plane.figure.axes[1].ticks] == ["Absent", "Present"]
    assert set(app.frame.points.x[1]) == {0, 1} and len(set(app.plane.shown["points"][0].xy[1])) == 200
    pick(app, "y-column", "ldl")
    assert "on other rows (200), so the two cannot be compared" in app.text("coefficients-view")
    assert (len(app.places), app.frame.scene.data.skipped, app.frame.scene.kept) == (196, 4, ())
    assert any("AICs cannot be compared" in note.text for note in app.frame.notes)
    app.key("Ctrl+Z")
    assert (app.frame.points.columns, len(app.places)) == (("age", "famhist"), 200)
    pick(app, "y-column", "region")
    assert "can have only two" in app.text("note")
    pick(app, "y-column", "A third predictor…")
    assert "one or two predictors" in app.text("note")
    pick(app, "class-column", "famhist")
    assert (app.frame.points.columns, app.frame.points.classes) == (("age", ""), ("Present", "Absent"))


def test_points_glide_from_where_they_were(start, heart):
    app = start(heart[1], "--x sbp --y age")

    def pixels():
        return app.plane.mapping.pixels(app.plane.shown["points"][0].xy)

    before = pixels()
    pick(app, "y-column", "famhist")
    workspace = app.player.workspace
    assert workspace.frame().departure
    workspace._departure = workspace._departure._replace(share=0)
    app.wait(0)
    assert np.sort(pixels()[:, 1]) == approx(np.sort(before[:, 1]))
    app.wait(1)
    assert np.abs(pixels()[:, 1] - app.plane.mapping.down(0.5)).min() > 0.1 * app.plane.mapping.height


def test_the_classes_keep_their_order_and_edits_are_kept(start, heart):
    app = start(heart[1], "--x age")
    app.menu("Classes", "Swap the first two")
    pick(app, "x-column", "sbp")
    assert app.frame.points.classes == ("0", "1") and len(app.frame.scene.kept) == 1
    assert "odds of chd = 0" in app.text("coefficients-view")


def test_clicks_in_the_two_halves_make_an_s_curve(start):
    app = start()
    app.menu("Data", "Empty, one predictor")
    for x, y in ((-2, 0.2), (-1, 0.7), (0, 0.3), (1, 0.4), (2, 0.9), (2.5, 0.6)):
        app.click(x, y)
    assert app.frame.points.labels.tolist() == [1, 0, 1, 1, 0, 0]
    assert sorted(mark(app, "points").xy[1]) == [0, 0, 0, 1, 1, 1]
    app.player.workspace.take(2000)
    app.wait(2)
    app.wait(1)
    b, w = best_fit(app.frame.points.x[0], app.frame.points.labels == 0).params
    for entry, height in (("Odds", np.exp), ("Log-odds", np.asarray), ("Probability", expit)):
        pick(app, "scale", entry)
        x, y = mark(app, "boundary 1").xy[:, 2:-2]
        assert y == approx(height(w * x + b), abs=1e-4)
    assert mark(app, "changes").xy[0] == approx(-b / w, abs=1e-3)
    assert app.colour(-2.8, expit(b - 2.8 * w)).lightness() < 110
    app.drag((2, 1), (1.8, 0.8), (1.5, 0.6))
    assert app.places[4] == approx((1.5, 0), abs=0.02)
    app.key("E")
    app.click(-1, 0)  # no point is drawn there, though one has x = −1 and x₂ = 0
    app.click(0, 0)
    assert [round(x) for x, _ in app.places][:3] == [-2, -1, 1]


def test_the_knob_slides_the_curve_and_the_tip_steepens_it(start):
    app = start("challenger", "--steps 60")
    app.wait(1)
    (knob, _), (tip, height) = mark(app, "knob and tip").xy.T
    w = app.frame.run.function.parameters[0]
    app.drag((knob, 0.5), (knob + 1, 0.5), (knob + 5, 0.5))
    w1, _, b = app.frame.run.function.parameters
    assert (w1, -b / w1) == approx((w, knob + 5), rel=0.01)
    app.wait(1)
    app.drag((tip + 5, height), (tip + 6, height), ((tip + knob) / 2 + 5, height))
    assert app.frame.run.function.parameters[0] == approx(2 * w, rel=0.05)


def test_linear_regression_leaves_the_range(start):
    app = start("challenger")
    app.menu("View", "Layers", "Linear regression's line")
    x, y = mark(app, "line").xy[:, :-2]
    points = app.frame.points
    assert y == approx(np.polyval(np.polyfit(points.x[0], points.labels == 0, 1), x)) and y.min() < -0.1


def test_groups_are_shares_sized_by_their_trials(start, table):
    path = table([(1, 10, 1), (2, 40, 10), (4, 20, 15)], "dose,tested,killed")
    app = start(path, "--successes killed --trials tested")
    shares = mark(app, "shares")
    assert "points" not in app.plane.shown and shares.xy == approx(np.array([[2, 4, 1], [0.25, 0.75, 0.1]]))
    areas = np.array([shares.markers[k].size for k in shares.which]) ** 2
    assert areas / areas[0] == approx([1, 0.5, 0.25], abs=0.03)
    pick(app, "scale", "Log-odds")
    assert mark(app, "shares").xy[1] == approx(np.log([1 / 3, 3, 1 / 9]))


def test_more_classes_have_a_curve_each(start):
    app = start("iris", "--x petal_length_cm --steps 50")
    app.wait(1)
    curves = [mark(app, name) for name in ("boundary 1", "boundary 1 of class 2", "boundary 1 of class 3")]
    x = curves[0].xy[0]
    assert np.array([curve.xy[1] for curve in curves]) == approx(
        app.frame.run.function.probabilities(np.array([x, 0 * x]))
    )
    assert [curve.ink.shade for curve in curves] == [0, 1, 2] and mark(app, "points").xy[1].max() < 0


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.sweep
def test_every_model_works_on_one_predictor(start, name):
    family = FAMILIES[name]
    app = start("challenger", f"--model {family.model.name} --features {family.features.name} --steps 5")
    app.wait(1)
    assert mark(app, "boundary 1").xy.size
    for scale in ("odds", "log-odds"):
        app.player.edit_show(scale=scale, probe=(60.0, 0.0), enlarged=None)
    see_everything(app)


def test_the_table_follows_a_dragged_point_and_copies(start):
    app = start("challenger")
    app.drag((53, 1), (55, 1), (79, 1), release=False)
    best = best_fit(app.frame.points.x[0], app.frame.points.labels == 0)
    assert f"{best.bse[1]:.4g}" in app.text("coefficients-view")
    assert app.marks("coefficients")["intervals"].xy[0] == approx(best.conf_int()[1])
    app.drag((79, 1), (79, 1))
    app.press("copy-coefficients")
    rows = [row.split("\t") for row in QApplication.clipboard().text().splitlines()]
    best = best_fit(app.frame.points.x[0], app.frame.points.labels == 0)
    assert rows[2][0] == "temperature_f" and [*map(float, rows[2][1:5])] == approx(
        [best.params[1], best.bse[1], best.tvalues[1], best.pvalues[1]]
    )
    app.fill("l2", "0.1")
    assert "a penalty" in app.text("coefficients-view") and not app.widget("copy-coefficients").isEnabled()


def test_a_name_stays_text_in_a_spreadsheet(start, table):
    app = start(table([(1, 0), (2, 1), (3, 0), (4, 1)], "=1+1,class"), "--x 1")
    app.press("copy-coefficients")
    assert QApplication.clipboard().text().splitlines()[2].startswith("'=1+1\t")


def test_the_band_round_the_curve_narrows_with_more_points(start):
    app = start("challenger")
    app.press("show-band")
    x, y = mark(app, "band").xy
    best = best_fit(app.frame.points.x[0], app.frame.points.labels == 0)
    inputs = sm.add_constant(x)
    errors = np.sqrt(np.einsum("ni,ij,nj->n", inputs, best.cov_params(), inputs))
    assert y == approx(
        expit(inputs @ best.params + 1.959964 * errors * np.repeat([-1, 1], len(x) // 2)), rel=1e-5
    )
    for place in ((64, 0.9), (64.5, 0.1), (63, 0.1), (66, 0.9)):
        app.click(*place)
    assert np.ptp(mark(app, "band").xy[1].reshape(2, -1)[:, [105, -106]].diagonal()) < np.ptp(
        y.reshape(2, -1)[:, [105, -106]].diagonal()
    )


def test_the_band_round_the_boundary_is_where_it_includes_one_half(start):
    app = start("blobs", "--steps 300")
    app.wait(1)
    plain = [app.colour(*place) for place in ((2, -3), (3.5, 2))]
    app.menu("View", "Layers", "95% band of the best fit")
    best = best_fit(app.frame.points.x.T, app.frame.points.labels == 0)
    inputs = sm.add_constant(mark(app, "edges of the band").xy.T)
    errors = np.sqrt(np.einsum("ni,ij,nj->n", inputs, best.cov_params(), inputs))
    assert np.abs(inputs @ best.params) / errors == approx(1.96, abs=0.02)
    assert app.colour(2, -3).lightness() < plain[0].lightness() - 10 and app.colour(3.5, 2) == plain[1]


def test_resamples_come_one_after_another_and_spread_as_the_standard_error(start, heart):
    app = start(heart[1], "--x age")
    app.press("resample")
    counts = []
    for seconds in (0, 1, 5):
        app.wait(seconds)
        counts.append(len(app.frame.sureness.resamples))
    assert counts[0] == 1 < counts[1] < counts[2] == 40 and not app.player.workspace.busy
    spread = np.std([each.parameters[0] for each in app.frame.sureness.resamples])
    assert spread == approx(best_fit(heart[0].age, heart[0].chd).bse[1], rel=0.3)
    app.press("remedy")
    assert "resamples" not in app.plane.shown


def test_saving_asks_about_the_other_columns_and_never_keeps_names(start, heart, tmp_path):
    app = start(heart[1], "--x ldl --label chd")
    for name, answer in (("few", "Only the columns shown"), ("all", "Keep the columns")):
        app.key("Ctrl+Shift+S")
        app.answer(tmp_path / name)
        assert "4 other columns of your table (“sbp”, “famhist”, “region” and “age”)" in app.dialog().text()
        app.reply(answer)
    app.key("Ctrl+S")
    assert QApplication.activeModalWidget() is None
    few, whole = ((tmp_path / f"{name}.lrviz").read_text("utf-8") for name in ("few", "all"))
    assert "Present" not in few and json.loads(few)["tables"] == []
    assert [*json.loads(whole)["tables"][0]["columns"]] == ["sbp", "ldl", "famhist", "region", "age", "chd"]
    again = start(str(tmp_path / "all.lrviz"))
    assert len(again.places) == 196
    pick(again, "x-column", "famhist")
    assert (len(again.places), again.frame.points.words[0], again.frame.scene.kept) == (
        200,
        ("Absent", "Present"),
        (),
    )


def test_a_slide_gets_only_the_columns_shown(start, heart, tmp_path):
    app = start(heart[1], "--x age")
    app.menu(
        "Lesson", app.find(type(app.window.menuBar().actions()[0]), "add-slide")[0].text().replace("&", "")
    )
    assert app.widget("only-shown").isChecked()
    QTest.keyClicks(app.widget("heading"), "Age")
    app.reply("Choose the lesson…")
    app.answer(tmp_path / "mine.toml")
    assert len(open_lesson(tmp_path / "mine.toml").slides) == 1
    assert "Present" not in (tmp_path / "mine.toml").read_text("utf-8")


def test_the_command_line_says_what_it_saves(command, fit, heart, tmp_path):
    scene = tmp_path / "a.lrviz"
    flags = "--x", "age", "--y", "famhist", "--label", 8, "--steps", 5, "--save", scene
    assert "3 other columns of your table" in command("fit", heart[1], *flags)[2]
    assert fit(scene, "--steps 0")["inference"]["terms"][2]["name"] == "famhist = Present"
    assert command("fit", heart[1], *flags, "--only-shown")[2] == "" and "north" not in scene.read_text(
        "utf-8"
    )


def test_a_table_past_the_limits_keeps_the_chosen_columns(fit, table, tmp_path):
    rows = [[*np.random.default_rng(at).normal(size=201).round(3), at % 2] for at in range(12)]
    path = table(rows, ",".join([*(f"g{at}" for at in range(201)), "class"]))
    report = fit(path, f"--steps 1 --save {tmp_path / 'a.lrviz'}")
    assert any("limit of 200 usable columns" in note for note in report["notes"])
    assert json.loads((tmp_path / "a.lrviz").read_text("utf-8"))["tables"] == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda scene: scene["tables"].clear(),
        lambda scene: scene["tables"][0]["rows"].pop(),
        lambda scene: scene["tables"][0]["columns"].pop("age"),
        lambda scene: scene["data"].update(ids=[1]),
        lambda scene: scene["data"]["origin"].update(chosen=["weight"]),
        lambda scene: scene["show"].update(scale="probit"),
    ],
)
def test_a_damaged_table_gets_a_sentence(command, heart, tmp_path, damage):
    path = tmp_path / "a.lrviz"
    command("fit", heart[1], "--x", "age", "--steps", 1, "--save", path)
    damage(scene := json.loads(path.read_text("utf-8")))
    path.write_text(json.dumps(scene))
    assert command("fit", path)[2].startswith("a.lrviz is damaged")


def test_other_tables_in_the_data_menu_are_private_too(start, table):
    app = start(table([(1, 7001, "a"), (2, 7002, "b"), (3, 7003, "a")], "age,salary,class", "staff.csv"))
    app.menu("Data", "XOR")
    scene = app.player.own.scene
    assert "staff.csv" in unshown_columns(scene)
    assert (b"7002" in encoded(scene), b"7002" in encoded(only_columns_shown(scene))) == (True, False)


def test_a_huge_odds_ratio_stands_where_it_is(start, table):
    rows = [(x / 1000, "ba"[k]) for x, k in enumerate([0, 0, 1, 0, 1, 0, 1, 1])]
    app = start(table(rows, "x,class"))
    app.wait()
    estimate = app.frame.inference.terms[1].estimate
    assert abs(estimate) > 100
    assert app.marks("coefficients")["ratios"].xy[0] == pytest.approx([estimate])


def test_one_predictor_has_one_weight_and_its_table_comes_back(start):
    app = start("challenger")
    app.fill("weights", "-0.25 15")
    assert app.frame.run.now.function.parameters == pytest.approx([-0.25, 0, 15])
    assert app.text("weights").split() == ["-0.25", "15"]
    app.model("gaussian")
    app.model("logistic")
    app.wait()
    assert "odds ratio" in app.text("coefficients-view")


def test_a_column_that_is_slow_to_read_needs_no_second_click(start, heart, monkeypatch):
    app = start(heart[1], "--x age")
    monkeypatch.setattr("lrviz.gui.task._SLICE", 0)
    pick(app, "x-column", "sbp")
    assert app.frame.points.columns[0] == "sbp"
