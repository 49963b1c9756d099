"""All that a family must be able to do. Every built-in one goes through this, and so does a toy."""

import json
import re
import runpy

import pytest
from PySide6.QtCore import QTimer

from lrviz.families import FAMILIES
from lrviz.families.catalogue import LAYERS, VIEWS, layer_applies, pages, view_applies
from lrviz.files.scenes import open_scene
from lrviz.session.report import report
from lrviz.session.workspace import Workspace

STEPS = 4
LESSON = """format = 1
[[slide]]
heading = "A slide"
data = "moons"
model = "{model}"
features = "{features}"
steps = {steps}
text = "It gets {{correct}} right."
claims = ["correct = {correct}"]
"""


def go_the_whole_way(name, start, command, folder, capsys):
    family = FAMILIES[name]
    flags = f"--model {family.model.name} --features {family.features.name} --steps {STEPS}"
    status, out, _ = command("fit", "moons", *flags.split(), "--json", "--save", folder / "fitted.lrviz")
    expected = json.loads(out)
    correct = round(expected["accuracy"] * expected["points"])
    assert (status, expected["model"]) == (0, family.model.name)
    assert family.title in command("fit", "moons", *flags.split())[1]

    app = start("moons")
    app.model(name)
    assert app.frame.family is family
    app = start(str(folder / "fitted.lrviz"))
    assert f"{correct} of {expected['points']}" in app.text("readout")
    assert " = ?" not in app.text("formula")
    see_everything(app)

    scene = folder / "saved.lrviz"
    app.key("Ctrl+Shift+S")
    app.answer(scene)
    reopened = Workspace(open_scene(scene))
    reopened.advance(0)
    assert (report(reopened)["loss"], report(reopened)["confusion"]) == (
        expected["loss"],
        expected["confusion"],
    )

    app.menu("View", "Upper view", "Code")
    (folder / "run.py").write_text(app.widget("code").toPlainText(), encoding="utf-8")
    runpy.run_path(folder / "run.py")
    loss, right = re.fullmatch(r"loss (\S+)\ncorrect (\d+) of \d+\n", capsys.readouterr().out).groups()
    assert (float(loss), int(right)) == (pytest.approx(expected["loss"], rel=1e-6), correct)

    app.click(0.1, 0.2)
    app.wait(0.1)
    app.wait()
    assert app.frame.run.count == expected["points"] + 1

    lesson = folder / "lesson.toml"
    lesson.write_text(
        LESSON.format(model=family.model.name, features=family.features.name, steps=STEPS, correct=correct)
    )
    assert command("check", lesson)[0] == 0
    slide = start(str(lesson))
    assert (slide.frame.family, slide.frame.run.measure.correct) == (family, correct)
    assert _has_ink(slide.plane)


def _has_ink(widget):
    image = widget.grab().toImage()
    return (
        len({image.pixel(x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3)}) > 10
    )


def see_everything(app):
    setup = app.frame.setup
    layers = frozenset(name for name in LAYERS if layer_applies(name, setup))
    app.player.edit(lambda scene: scene.with_show(layers=layers, picked=3, enlarged=None))
    for view in (name for name in VIEWS if view_applies(name, setup)):
        app.player.edit(
            lambda scene, view=view: scene.with_show(
                views=(view, "entropy" if view != "entropy" else "maths")
            )
        )
        app.player.workspace.advance(0.1, 0.05)
        app.player.refresh()
        assert app.frame.scene.show.views[0] == view
        widget = app.widget(f"{view}-view")
        assert _has_ink(widget), view
        for timer in (each for each in widget.findChildren(QTimer) if each.isActive()):
            timer.stop()
            timer.timeout.emit()  # as when things have come to rest, and it is drawn finely
    assert _has_ink(app.plane)
    for page in pages():
        app.player.edit(lambda scene, page=page: scene.with_show(views=("maths", "entropy"), page=page))
        app.wait(0)
        assert app.widget("maths-view").text(), page
