"""A scikit-learn classifier in the window."""

import threading

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from lrviz.files.scenes import open_scene
from lrviz.scene.guests import with_model
from lrviz.scene.point_edits import add_points
from tests.gui.whole_way import see_everything


def hosting(start, model, source="moons"):
    app = start(source)
    app.player.edit(lambda scene: with_model(scene, model, lambda rows: rows, {}))
    app.wait()
    return app


@pytest.mark.parametrize("source", ["moons", "iris"])
@pytest.mark.parametrize("model", [SVC(), RandomForestClassifier(5, random_state=0)], ids=["svc", "forest"])
def test_every_view_draws(start, model, source):
    see_everything(hosting(start, model, source))


def test_the_field_and_the_probe_are_its_own_after_an_edit(start):
    app = hosting(start, SVC(gamma=3))
    app.click(0.1, 0.2)
    app.wait()
    points = app.frame.points
    own = SVC(gamma=3).fit(points.x.T, points.labels)
    assert len(points) == own.shape_fit_[0] == app.frame.run.count
    boundary = app.plane.shown["boundary 1"][0].xy
    assert np.nanmax(np.abs(own.decision_function(boundary.T[~np.isnan(boundary[0])]))) < 0.05
    app.fill("probe-place", "0.5 0.25")
    assert f"{-own.decision_function([[0.5, 0.25]])[0]:.3f}"[:-1].replace("-", "−") in app.text("maths-view")


class Watched(KNeighborsClassifier):
    gate = threading.Event()
    on_main = []  # noqa: RUF012

    def fit(self, X, y):
        assert self.gate.wait(30)
        return super().fit(X, y)

    def predict_proba(self, X):
        if threading.current_thread() is threading.main_thread():
            self.on_main.append(len(X))
        return super().predict_proba(X)


def test_neither_the_fit_nor_its_field_holds_up_the_drawing(start, qtbot):
    Watched.gate.set()
    app = hosting(start, Watched())
    Watched.gate.clear()
    Watched.on_main.clear()
    app.player.click(lambda scene: add_points(scene, np.array([[0.1], [0.2]]), 0))
    with qtbot.waitSignals([app.player.changed] * 3):
        pass
    assert app.frame.run.measure is None and app.frame.run.picture
    Watched.gate.set()
    app.wait()
    assert app.frame.run.measure and sum(Watched.on_main) < 10


def test_it_is_compared_with_lr_and_left_out_of_a_saved_scene(start, tmp_path):
    app = hosting(start, SVC())
    app.model("logistic")
    app.menu("Model", "Compare with my own model")
    assert app.frame.names == ["Logistic regression", "SVC"]
    app.key("Ctrl+S")
    app.answer(tmp_path / "a.lrviz")
    assert "The model SVC was left out" in app.text("note")
    scene = open_scene(tmp_path / "a.lrviz")
    assert (len(scene.points), len(scene.setups)) == (len(app.places), 1)
    assert "SVC was left out" in start(str(tmp_path / "a.lrviz")).text("note")


def test_a_fit_that_fails_gets_a_sentence_until_it_can_succeed(start):
    app = hosting(start, KNeighborsClassifier(5), "xor-corners")
    assert "cannot be fitted" in app.text("note")
    app.click(0.4, 0.6)
    assert app.frame.run.measure
