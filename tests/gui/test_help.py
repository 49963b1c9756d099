"""The manual's window, as it is clicked and typed in."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from lrviz.families.catalogue import VIEWS
from lrviz.gui.panels.manual.pages import blocks, contents
from lrviz.version import VERSION
from tests.gui.driver import LEFT


class Reading:
    def __init__(self, app, *path):
        self.app = app
        if path:
            app.menu(*path)
        self.window = app.widget("manual-window")
        self.page = app.widget("manual-page")
        self.window.activateWindow()
        QApplication.processEvents()
        assert QApplication.activeWindow() is self.window

    def click(self, widget, at):
        QTest.mouseClick(self.window.windowHandle(), LEFT, pos=widget.mapTo(self.window, at))
        QApplication.processEvents()

    def key(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))
            QApplication.processEvents()

    def search(self, words):
        self.key("Ctrl+F")
        QTest.keyClicks(QApplication.focusWidget(), words)
        QApplication.processEvents()

    def pick(self, name, text):
        rows = self.app.widget(name)
        item = rows.findItems(text, Qt.MatchFlag.MatchStartsWith)[0]
        rows.scrollToItem(item)
        self.click(rows.viewport(), rows.visualItemRect(item).center())

    def follow(self, words):
        cursor = self.page.document().find(words)
        cursor.setPosition(cursor.position() - 2)
        self.page.setTextCursor(cursor)
        left_at = self.page.verticalScrollBar().value()
        self.click(self.page.viewport(), self.page.cursorRect(cursor).center())
        return left_at

    def in_sight(self, cursor):
        return self.page.viewport().rect().contains(self.page.cursorRect(cursor).center())

    @property
    def top(self):
        """The first paragraph that begins in sight."""
        return next(b.text() for b in blocks(self.page.document()) if self.in_sight(QTextCursor(b)))

    @property
    def marked(self):
        return [
            mark.cursor.selectedText() for mark in self.page.extraSelections() if self.in_sight(mark.cursor)
        ]


def test_nothing_of_it_is_loaded_at_the_start():
    code = (
        "import sys; from lrviz.cli.window import start_from; from lrviz.gui import app;"
        "app.start_offscreen(dark=False); app.dispose(app.opened(start_from([])));"
        "sys.exit(any('manual' in name for name in sys.modules))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_every_page_opens_from_the_contents_and_fits_a_small_screen(start):
    manual = Reading(start(), "Help", "Manual")
    assert manual.top == "The lrviz manual"
    manual.window.resize(984, 700)  # as on a screen of 1024×768
    for title, page in contents()[1:]:
        if page:
            manual.pick("manual-contents", title)
            assert (manual.top, manual.page.horizontalScrollBar().maximum()) == (title, 0)
    manual.key("Up")
    assert manual.top == "The lesson file"


def test_a_link_goes_to_its_heading_and_back_returns_to_the_place(start):
    app = start()
    manual = Reading(app, "Help", "Manual")
    assert not app.widget("manual-back").isEnabled()
    manual.follow("Relatives of logistic")
    left_at = manual.follow("The mathematics")
    assert (manual.top, app.widget("manual-contents").currentItem().text()) == ("Chains", "The mathematics")
    size = manual.window.size()
    manual.window.resize(900, 500)
    QApplication.processEvents()
    assert manual.top == "Chains"
    manual.window.resize(size)
    QApplication.processEvents()
    manual.click(app.widget("manual-back"), QPoint(9, 9))
    assert left_at > 0
    assert manual.page.verticalScrollBar().value() == left_at
    manual.key("Alt+Left")
    assert (manual.top, app.widget("manual-back").isEnabled()) == ("The lrviz manual", False)


def test_a_search_covers_all_pages_and_jumps_to_each_hit(start):
    app = start()
    manual = Reading(app, "Help", "Manual")
    manual.search("beamer")
    assert (manual.window.windowTitle(), manual.marked[0]) == ("Your own slides – lrviz manual", "Beamer")
    manual.search("odds ratio")
    assert manual.window.windowTitle().startswith("Glossary")
    titles = set()
    for _ in range(app.widget("manual-results").count()):
        assert "odds" in map(str.lower, manual.marked)
        titles.add(manual.window.windowTitle())
        manual.key("Return")
    assert len(titles) >= 4
    manual.pick("manual-results", "Standard errors")
    assert manual.window.windowTitle().startswith("The mathematics")
    manual.search("zebra (*")
    manual.key("Return")
    assert app.text("manual-count") == "No section has these words."
    assert (app.step, app.player.mouse.tool) == (0, "point")  # the main window's keys took none of that
    manual.key("Esc", "Alt+Left")
    assert (manual.top, manual.marked) == ("The lrviz manual", [])
    manual.key("Esc")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert app.window.findChild(type(manual.window)) is None


@pytest.mark.parametrize("width", [900, 1100])
def test_a_picture_is_drawn_as_wide_as_the_text(start, width):
    manual = Reading(start(), "Help", "Manual")
    manual.follow("Seeing why it learns")
    manual.window.resize(width, 700)
    QApplication.processEvents()
    image = manual.page.viewport().grab().toImage()
    inked = [x for x in range(image.width()) if image.pixelColor(x, 200).name() != "#ffffff"]
    assert 20 < inked[0] < 40
    assert 20 < image.width() - inked[-1] < 40


def test_it_follows_the_theme_and_keeps_its_place(start):
    app = start()
    manual = Reading(app, "View", "Upper view", "Help on this view")
    app.menu("View", "Dark theme")
    link = manual.page.document().find("own code").charFormat()
    assert link.foreground().color().lightness() > 200
    assert (manual.top, app.picture("manual-page").pixelColor(9, 40).lightness() < 50) == ("Loss", True)


def test_help_has_the_glossary_and_the_version(start):
    app = start()
    assert Reading(app, "Help", "Glossary").top == "Glossary"
    app.menu("Help", "About lrviz")
    assert f"lrviz {VERSION}" in [label.text() for label in app.dialog().findChildren(QLabel)]


def test_each_view_links_to_its_own_section(start, tmp_path):
    (tmp_path / "own.py").write_text("")
    left = dict(VIEWS)
    for flags in (
        "--features lift --model maxent",
        "--model cascade",
        "--model gaussian --em --keep-labels 2",
        "--model hmm",
        "",
        f"--code {tmp_path / 'own.py'}",
    ):
        app = start("blobs", flags)
        offered = {action.text() for action in app.widget("slot-2").menu().actions() if action.isVisible()}
        for name in [name for name in left if left[name] in offered]:
            app.menu("View", "Lower view", left[name])
            app.press("slot-2")
            menu = QApplication.activePopupWidget()
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[-1]).center())
            assert app.widget(f"{name}-view")
            assert Reading(app).top == left.pop(name)
        app.window.hide()
    assert left == {}


def test_a_view_on_a_slide_has_the_link_too(start, tmp_path):
    (tmp_path / "a.toml").write_text(
        'title = "A"\n[[slide]]\nheading = "B"\ndata = "xor"\nviews = ["sigmoid"]'
    )
    app = start(str(tmp_path / "a.toml"))
    app.press("slot-1")
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[-1]).center())
    assert Reading(app).top == "Sigmoid"
