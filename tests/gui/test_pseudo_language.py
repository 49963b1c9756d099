"""In a made-up language, no English word may be left on any view, panel or slide."""

import re
from contextlib import ExitStack

import pytest
from PySide6.QtGui import QAction, QPainter, QTextDocument
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from lrviz.data.builtin import TITLES
from lrviz.families import FAMILIES
from lrviz.families.catalogue import LAYERS, VIEWS, pages, view_applies
from lrviz.files.lessons import built_in
from lrviz.gui.drawing import text
from lrviz.gui.plots.items import LabelItem
from lrviz.gui.plots.plot import Plot
from lrviz.gui.saying import say_all_again
from lrviz.scene.point_edits import use_builtin
from tests.gui.talks import turn
from tests.pseudo import pseudo_language

PROPERTIES = "text", "toolTip", "title", "placeholderText", "accessibleName", "windowTitle"
# Mathematics, keys, the languages' own names, and the app's.
SAME_EVERYWHERE = {
    "exp",
    "log",
    "max",
    "abs",
    "min",
    "AUC",
    "AIC",
    "tanh",
    "ReLU",
    "softmax",
    "Laptop",
    "English",
    "lrviz",
}
SAME_EVERYWHERE |= {"Ctrl", "Shift", "Space", "Del", "Esc", "Left", "Right", "Down", "PgDown", "PgUp"}


@pytest.fixture
def english_in(monkeypatch):
    """The English words that a window has painted or holds, apart from the data's own."""
    painted, baseline, put = set(), text._baseline, LabelItem.put
    monkeypatch.setattr(
        text, "_baseline", lambda at, words, *rest: painted.add(words) or baseline(at, words, *rest)
    )
    monkeypatch.setattr(
        LabelItem, "put", lambda item, *rest: put(item, *rest) or painted.add(item.toPlainText())
    )
    draw_text, draw_contents = QPainter.drawText, QTextDocument.drawContents
    monkeypatch.setattr(
        QPainter, "drawText", lambda painter, *rest: painted.add(rest[-1]) or draw_text(painter, *rest)
    )
    monkeypatch.setattr(
        QTextDocument,
        "drawContents",
        lambda own, *rest: painted.add(own.toPlainText()) or draw_contents(own, *rest),
    )

    data = set()

    def found(app):
        app.finish()
        for top in filter(None, (app.window, app.console)):
            top.grab()
        unused = {
            action for plot in app.find(Plot) for action in plot.findChildren(QAction)
        }  # pyqtgraph's menu
        for each in (*app.find(QWidget), *app.find(QAction)):
            if each.isVisible() and each not in unused:
                painted.update(str(each.property(name) or "") for name in PROPERTIES)
                if isinstance(each, QComboBox):
                    painted.update(map(each.itemText, range(each.count())))
                if isinstance(each, Plot):
                    painted.update(each.getAxis(side).labelText for side in ("left", "bottom"))
        points = app.frame.points
        origin = app.frame.scene.data.origin
        columns = [column.name for column in origin.table.columns] if origin else []
        data.update([*columns, *points.classes, *(points.columns or ()), app.frame.scene.data.label or ""])
        words = {
            (word, each)
            for each in painted
            for word in re.findall("[A-Za-z]{3,}", re.sub(r"<[^>]*>|&\w+;|--[-a-z]+", "", each))
        }
        painted.clear()
        return {each for word, each in words if word not in SAME_EVERYWHERE and word not in " ".join(data)}

    return found


@pytest.fixture
def start_in_pseudo(start, english_in):
    """It begins in English, so that words which do not follow a change of language are found too."""
    with ExitStack() as stack:

        def opened(*arguments):
            app = start(*arguments)
            english_in(app)
            stack.enter_context(pseudo_language())
            say_all_again()
            app.player.notice = None
            app.window.presenter.arrange()
            return app

        yield opened


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.sweep
def test_every_view_of_every_model(start_in_pseudo, english_in, family):
    app = start_in_pseudo("gaussians", "--count 30")
    app.window.findChild(QAction, f"model-{family}").trigger()
    app.key("Right")
    app.player.edit_show(picked=1, layers=frozenset(LAYERS) - {"densities"})
    left = english_in(app)
    for view in (name for name in VIEWS if view_applies(name, app.frame.setup) and name != "learning"):
        for page in pages() if view == "maths" else ["probe"]:
            app.player.edit_show(views=(view, "entropy" if view != "entropy" else "maths"), page=page)
            left |= english_in(app)
    assert left == set()


def test_every_set_and_menu(start_in_pseudo, english_in):
    app = start_in_pseudo("blobs", "--test-share 0.3")
    app.player.edit_show(views=("learning", "evaluation"))
    app.key("C", "Right")
    app.wait(1)
    left = english_in(app)
    for name in TITLES:
        app.player.edit(lambda scene, name=name: use_builtin(scene, name))
        app.wait(0.1)
        left |= english_in(app)
    for menu in app.find(QMenu):
        menu.aboutToShow.emit()
    assert left | english_in(app) == set()


@pytest.mark.parametrize("name", built_in())
@pytest.mark.sweep
def test_every_slide(start_in_pseudo, english_in, name):
    app = start_in_pseudo(name)
    navigator = app.window.presenter.navigator
    left = set()
    for index, beat in enumerate(navigator.visit.lesson.beats):
        if beat is navigator.visit.lesson.slides[beat.slide].beats[-1]:
            navigator.go(index, back=True)
            left |= english_in(app)
    assert left == set()


def test_the_gallery_the_overview_and_the_console(start_in_pseudo, english_in):
    app = start_in_pseudo("06-naive-bayes", "--slide 2")
    left = set()
    for key in ("L", "Ctrl+G"):
        turn(app, key)
        left |= english_in(app)
        app.dialog().reject()
        app.finish()
    app.window.findChild(QAction, "rehearse").trigger()
    left |= english_in(app)
    assert (left, app.widget("speaker-notes").toPlainText().isascii()) == (set(), False)
