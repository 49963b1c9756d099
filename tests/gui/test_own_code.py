"""A student's file in the window."""

from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from lrviz.files.scenes import open_scene
from lrviz.homework import worker
from lrviz.training.state import Status
from tests.gui.whole_way import see_everything
from tests.homework.files import FLIPPED, WRONG, source, write


def opened(start, path, flags="", **size):
    return start("blobs", f"--code {path} {flags}", **size)


def wait_for(app, qtbot, text):
    qtbot.waitUntil(lambda: app.frame.setup.model.homework.text == text)
    app.wait(0)


def test_a_wrong_gradient_climbs_while_the_reference_descends(start, tmp_path):
    app = opened(start, write(tmp_path, gradient=FLIPPED))
    ours, theirs = app.frame.runs
    assert app.frame.names == ["Logistic regression", "Your code"]
    assert ours.function.theta.tolist() == theirs.function.theta.tolist()
    app.key(*["Right"] * 3)
    marks = app.marks("loss")
    assert (np.diff(marks["loss 1"].xy[1]) < 0).all() and (np.diff(marks["loss 2"].xy[1]) > 0).all()
    assert app.text("note").startswith("Your gradient is wrong. A sign is flipped.")
    assert "([0.238406], 0.119203)" in app.widget("verdicts").toPlainText()
    third = app.frame.run.function.theta.tolist()
    app.key("Left", "Left")
    assert app.step == 1
    app.key("Right", "Right")
    assert app.frame.run.function.theta.tolist() == third
    app.click(0.1, 0.2)
    app.key("Right")
    assert [(run.count, run.now.step) for run in app.frame.runs] == [(81, 4)] * 2


def test_a_negative_loss_is_in_view(start, tmp_path):
    app = opened(start, write(tmp_path, **WRONG["likelihood"][0]), "--steps 4")
    assert (
        app.widget("loss-view").figures[0].viewport.bounds[2] <= app.marks("loss")["loss 2"].xy[1].min() < 0
    )


@pytest.mark.parametrize("by_renaming", [False, True])
def test_each_save_loads_it_again_and_restarts(start, tmp_path, qtbot, by_renaming):
    path = write(tmp_path, gradient=FLIPPED)
    app = opened(start, path, "--steps 5")
    app.click(0.1, 0.2)
    for text, mark in (
        (source(), "right"),
        (source(gradient=None), "missing"),
        (source(gradient=FLIPPED), "wrong"),
    ):
        qtbot.wait(150)
        (tmp_path / "draft" if by_renaming else path).write_text(text)
        if by_renaming:
            (tmp_path / "draft").replace(path)
        wait_for(app, qtbot, text)
        assert app.frame.run.verdicts[3].mark == mark
        assert [(run.count, run.now.step) for run in app.frame.runs] == [(81, 0)] * 2
        app.key("Right")
    path.write_text(source())
    wait_for(app, qtbot, source())
    app.key("Ctrl+Z")
    wait_for(app, qtbot, source())  # Undo takes the point back, and never the text
    assert len(app.places) == 80


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while len(X) > 50: pass", "still running after the limit"),
        ("exit()", "exit()"),
        ("input()", "nobody can type"),
        ("import os; os.abort()", "crashed Python"),
        ("print('<b>hello</b>'); 1 / 0", "ZeroDivisionError"),
    ],
)
def test_misbehaving_code_gets_a_sentence_and_its_line(start, tmp_path, qtbot, monkeypatch, body, words):
    monkeypatch.setattr("lrviz.limits.MAX_CALL_SECONDS", 0.5)
    path = write(tmp_path, gradient=f"{body}\n{FLIPPED}")
    app = opened(start, path)
    assert words in app.text("note") and words in app.widget("verdicts").toPlainText()
    app.press("remedy")
    [lit] = app.widget("code").extraSelections()
    assert lit.cursor.block().text().endswith(body)
    if "print" in body:
        assert app.widget("printed").toPlainText().startswith("<b>hello</b>")
    app.click(0.1, 0.2)
    app.key("Right")
    assert (len(app.places), app.frame.runs[0].now.step, app.frame.run.status) == (81, 1, Status.FAILED)
    path.write_text(source())
    wait_for(app, qtbot, source())
    assert app.frame.run.status is Status.UNDER_WAY


def test_the_window_draws_while_their_code_hangs(start, tmp_path, qtbot):
    path = write(tmp_path)
    app = opened(start, path)
    path.write_text(source(top="import time\ntime.sleep(60)"))
    qtbot.waitUntil(lambda: "Loading homework.py" in app.widget("verdicts").toPlainText())
    with qtbot.waitSignals([app.player.changed] * 3):
        pass
    process = worker.worker_for(app.frame.setup.model.homework).process
    qtbot.waitUntil(lambda: process._child is not None, timeout=20_000)
    child = process._child
    assert child.poll() is None
    app.window.close()
    assert child.poll() is not None


def test_our_code_appears_only_on_request(start, tmp_path):
    app = opened(start, write(tmp_path, gradient="pass  # to do"))
    app.menu("View", "Upper view", "Code")
    for _ in range(2):  # whichever set-up is selected
        assert "# to do" in app.widget("code").toPlainText()
        app.key("X")
    app.press("show-ours")
    assert "X.T @ error / len(X)" in app.widget("code").toPlainText()
    app.press("show-ours")
    app.press("copy-code")
    assert QApplication.clipboard().text() == source(gradient="pass  # to do")


def test_a_dropped_file_runs_only_when_the_user_agrees(start, tmp_path):
    path = write(tmp_path, end="open('ran', 'w')")
    app = start()
    for answer, runs in (("other-remedy", False), ("remedy", True)):
        app.drop(path)
        app.finish()
        assert "trust" in app.text("note") and not (tmp_path / "ran").exists()
        app.press(answer)
        assert (tmp_path / "ran").exists() == runs == app.frame.playing
    app.key("Ctrl+Z")
    assert len(app.frame.runs) == 1 and not worker._WORKERS


def test_a_saved_or_recovered_scene_runs_nothing(start, tmp_path):
    app = opened(start, write(tmp_path))
    app.click(0.1, 0.2)
    app.window.recovery._write()
    app.key("Ctrl+S")
    [copy] = tmp_path.rglob("recovery/*.lrviz")
    recovered = open_scene(copy)
    app.answer(tmp_path / "a.lrviz")
    assert "homework.py was left out" in app.text("note")
    for scene in (recovered, open_scene(tmp_path / "a.lrviz")):
        assert (len(scene.points), [setup.model.guest for setup in scene.setups]) == (81, [False])


def test_the_starter_is_written_opened_and_used(start, tmp_path, monkeypatch):
    urls = []
    monkeypatch.setattr("lrviz.gui.files.own_code.sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: urls.append(url) or True)
    app = start()
    app.menu("Model", "Write a starter file…")
    app.answer(tmp_path / "mine")
    assert urls == [QUrl.fromLocalFile(str(tmp_path / "mine.py"))]
    assert app.widget("verdicts").toPlainText().count("\nnot written") == 4


def test_a_third_class_is_refused_and_every_view_draws(start, tmp_path):
    app = start("iris")
    app.menu("Model", "Use my own code…")
    app.answer(write(tmp_path, gradient=FLIPPED))
    assert app.text("note") == "Your own code is for two classes, and no more."
    app = opened(start, tmp_path / "homework.py", "--steps 3")
    see_everything(app)


def test_a_deleted_file_is_noticed_and_so_is_its_return(start, tmp_path, qtbot):
    path = write(tmp_path)
    app = opened(start, path)
    qtbot.wait(150)
    path.unlink()
    qtbot.waitUntil(lambda: "homework.py is gone" in app.text("note"))
    path.write_text(source(loss=None))
    wait_for(app, qtbot, source(loss=None))
