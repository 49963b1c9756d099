"""What a generative model can do, and a fair evaluation, through clicks and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from lrviz.data.points import UNLABELLED
from tests.cases import BASE
from tests.gui.test_insight import line_of, numbers


def function(app):
    return app.frame.run.now.function


def test_one_click_overlays_logistic_regression_with_both_functions(start):
    app = start()
    app.model("gaussian")
    app.press("against")
    app.wait(12)
    points = app.frame.points
    oracle = LinearDiscriminantAnalysis(solver="lsqr").fit(points.x.T, points.labels == 0)
    lines = app.text("maths-view").splitlines()
    assert lines[0] == "N₁ = 40,  N₂ = 40"
    assert numbers(line_of(app, "w = Σ")) == approx(oracle.coef_[0], abs=1e-3)
    *terms, bias = numbers(line_of(app, "   = "))
    assert bias == approx(oracle.intercept_[0], abs=1e-3) == approx(sum(terms), abs=3e-3)
    assert app.frame.runs[1].status == "converged"
    assert numbers(lines[-1]) == approx(app.frame.runs[1].now.function.parameters, abs=1e-3)
    assert app.widget("formula").caption().startswith("Logistic regression:  σ(")


def test_the_probe_shows_bayes_rule(start, table):
    app = start(table(BASE), "--model gaussian --covariance diagonal --prior 0.3 0.7")
    app.key("O")
    app.fill("probe-place", "3 5")
    first = np.array([row[:2] for row in BASE if row[2] == 1])
    density = np.prod(
        np.exp(-((first.mean(0) - (3, 5)) ** 2) / first.var(0) / 2) / np.sqrt(2 * np.pi * first.var(0))
    )
    assert numbers(line_of(app, "1 |")) == approx([0.3, density, 0.3 * density], abs=1e-4)
    above, below, posterior = numbers(line_of(app, "P(1"))
    assert posterior == approx(above / below, abs=0.005)


def test_the_toy_set_in_exact_fractions_beside_logistic_regression(start):
    app = start("toy")
    app.model("naive-bayes")
    app.press("against")
    app.wait(8)
    app.fill("probe-place", "1 1")
    assert app.text("maths-view").splitlines()[2:7] == [
        "C1: 1/13 × 1 × 1 = 1/13",
        "C2: 12/13 × 1/3 × 1/3 = 4/39",
        "evidence = 1/13 + 4/39 = 7/39",
        "P(C1 | x) = 1/13 ÷ 7/39 = 3/7 = 0.4286",
        "under ½, so the verdict is C2",
    ]
    assert numbers(line_of(app, "Logistic regression"))[0] > 0.5
    app.fill("smoothing", "1")
    assert line_of(app, "P(C1").endswith("= 0.2250")


def test_ghosts_can_be_kept_and_a_discriminative_model_says_why_it_has_none(start):
    app = start()
    app.key("D")
    assert "no P(x | C)" in app.text("note")
    app.press("remedy")
    app.wait()
    bare = app.picture()
    app.press("generate")
    assert (len(app.frame.points), app.picture() != bare) == (80, True)
    app.press("other-remedy")
    assert app.picture() == bare
    app.press("generate")
    app.press("remedy")
    assert (len(app.frame.points), app.frame.scene.show.ghosts) == (140, None)
    app.key("Ctrl+Z")
    assert len(app.frame.points) == 80


def test_the_prior_slider_moves_the_boundary_and_leaves_the_ellipses(start):
    app = start("blobs", "--model gaussian")
    before = function(app)
    app.press("prior-slider", 0.9)
    first = app.frame.setup.model.prior[0]
    assert first > 0.85
    assert (function(app).theta == before.theta).all()
    assert function(app).linear[0] - before.linear[0] == approx([0, 0, np.log(first / (1 - first))])
    app.fill("prior", "0.25")
    app.menu("Classes", "Swap the first two")
    assert app.frame.setup.model.prior == (0.75, 0.25)
    app.fill("prior", "")
    assert function(app).linear[0] == approx(-before.linear[0])


def test_em_tints_the_grey_points_a_step_at_a_time_and_logistic_regression_ignores_them(start):
    app = start("gaussians")
    app.menu("Classes", "Keep only two labels in each class")
    assert app.text("note").startswith("This model ignores 116 unlabelled points")
    app.model("gaussian")
    points = app.frame.points
    far = points.x[:, points.unlabelled[points.x[1, points.unlabelled].argmax()]]
    grey = app.colour(*far)
    app.press("remedy")
    app.key(*5 * ["Right"])
    app.wait()
    assert (app.step, app.widget("likelihood-view").isVisible()) == (5, True)
    assert (np.diff([entry.likelihood for entry in app.frame.run.entries]) > 0).all()
    assert app.colour(*far).red() < grey.red() - 60
    fifth = function(app).theta
    app.key("Left", "Left", "Right", "Right")
    assert function(app).theta == approx(fifth)
    app.menu("Classes", "Show the hidden labels")
    assert app.frame.points.counts == (60, 60)


def test_painted_grey_points_alone_are_clustered(start):
    app = start("empty")
    app.key("U", "S")
    app.drag((-2, 0), (-2, 1), (-1.5, 0))
    app.drag((2, 0), (2, -1), (1.5, 0))
    assert set(app.frame.points.labels) == {UNLABELLED}
    app.press("remedy")
    app.key("Space")
    app.wait(8)
    verdicts, left = function(app).verdicts(app.frame.points.x), app.frame.points.x[0] < 0
    assert len({*zip(verdicts, left, strict=True)}) == len({*verdicts}) == 2


def test_the_densities_replace_the_posterior_and_diagonal_kinds_mark_the_edges(start):
    app = start("blobs", "--model gaussian")
    app.wait()
    edge = app.plane.mapping.bounds[2] + 0.2
    plain = app.colour(1, edge)
    assert app.colour(3, 2.5).red() < 200
    app.menu("View", "Layers", "Class densities in its place")
    assert app.colour(3, 2.5).red() > 235
    app.menu("View", "Layers", "Class densities in its place")
    app.choose("covariance", "Diagonal, shared")
    app.wait()
    assert app.colour(1, edge).red() < plain.red() - 30


def test_holding_out_restarts_draws_hollow_and_adds_a_loss_curve(start):
    app = start("blobs", "--steps 30")
    app.menu("View", "Lower view", "Evaluation")
    app.press("hold-out")
    points = app.frame.points
    assert (app.step, app.frame.scene.data.builtin, app.frame.run.count) == (0, "blobs", 56)
    distances = np.hypot(*(points.x[:, :, None] - points.x[:, None])) + 9 * np.eye(80)
    loneliest = points.test[distances.min(axis=0)[points.test].argmax()]
    assert app.colour(*points.x[:, loneliest]).lightness() > 240
    app.key("Right", "Right")
    f = function(app).probabilities(points.x[:, points.test])[points.labels[points.test], np.arange(24)]
    assert app.marks("loss")["held out 1"].xy[1, -1] == approx(-np.log(f).mean())
    app.key("Ctrl+Z")
    assert (app.step, app.frame.run.count) == (30, 80)


def test_the_data_settings_hold_out_a_share_that_survives_a_new_sample(start):
    app = start()
    app.press("recipe")
    app.fill("test_share", "25%")
    app.fill("count", "200")
    app.fill("keep_labels", "10")
    QApplication.activePopupWidget().close()
    points = app.frame.points
    assert (len(points.test), points.training_counts, len(points.unlabelled)) == (50, (10, 10), 130)


def test_a_second_table_is_opened_as_test_points(start, table):
    app = start(table(BASE))
    app.menu("File", "Open test points…")
    app.answer(table([(1, 2, 0), (9, 9, 1)], name="test.csv"))
    assert (app.frame.run.count, app.marks("evaluation")["caption"].text) == (8, "2 held-out points")
    assert app.frame.scene.show.bounds[1] > 9


def test_the_threshold_moves_the_boundary_the_counts_and_the_dot_together(start):
    app = start("blobs", "--steps 500")
    app.menu("View", "Lower view", "Evaluation")
    app.wait()
    points, (w1, w2, b) = app.frame.points, function(app).parameters
    f, first = function(app).probabilities(points.x)[0], points.labels == 0
    on_the_line = 1, (np.log(0.2 / 0.8) - b - w1) / w2
    assert app.colour(*on_the_line).lightness() > 150
    app.fill("threshold", "0.2")
    assert app.colour(*on_the_line).lightness() < 100
    assert app.marks("evaluation", 1)["threshold"].xy[1, 0] == approx((f[first] >= 0.2).mean())
    assert app.text("readout").endswith(f"correct {((f >= 0.2) == first).sum()} of 80")
    app.drag_in("evaluation", (0.1, 0.9), (0, 0.5), index=1)
    assert app.marks("evaluation", 1)["threshold"].xy[:, 0].tolist() == [0, 0.5]
    app.press("remedy")
    assert app.frame.threshold == 0.5


def test_a_cell_of_the_confusion_matrix_lights_its_points(start):
    app = start("three-classes", "--steps 500")
    app.menu("View", "Lower view", "Evaluation")
    app.wait()
    points = app.frame.points
    x = points.x[:, (points.labels == 1) & (function(app).verdicts(points.x) == 1)]
    leftmost, unlit = x[:, x[0].argmin()], app.picture()
    app.drag_in("evaluation", app.marks("evaluation")["cell 2, 2"].at)
    beside = app.pixel(*leftmost) - QPoint(10, 0)
    assert app.picture().pixelColor(beside).lightness() < unlit.pixelColor(beside).lightness() - 20
    app.menu("View", "Lower view", "Weights")
    assert app.picture() == unlit


@pytest.mark.sweep
def test_the_learning_curve_fills_in_while_the_window_stays_live(start, qtbot):
    app = start("gaussians")
    app.menu("Model", "Generative against LR")
    app.menu("View", "Upper view", "Learning curve")
    app.player.refresh()
    qtbot.waitUntil(lambda: app.frame.curves is not None, timeout=60_000)
    assert app.frame.curves.done < 1
    QTest.keyClick(app.window, "2")
    assert app.player.mouse.label == 1
    qtbot.waitUntil(lambda: app.frame.curves.done == 1, timeout=60_000)
    assert app.frame.curves.means[:, -1] == approx([app.frame.curves.least] * 2, abs=0.003)


def test_a_second_table_is_not_pooled_with_a_share(start, table):
    app = start(table(BASE), f"--test {table([(1, 2, 0), (5, 4, 1)], name='test.csv')}")
    app.press("recipe")
    app.fill("test_share", "0.3")
    assert "remove them" in app.text("note")
    assert app.frame.points.test.tolist() == [8, 9]
    app.press("remove-test")
    assert len(app.frame.points) == 8
    QApplication.activePopupWidget().close()
