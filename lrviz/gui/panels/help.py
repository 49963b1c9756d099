"""The Help menu: the manual, the glossary, the keys, the credits and the version."""

import platform
from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import QObject, Qt, qVersion
from PySide6.QtGui import QTextBlockFormat
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QLabel, QTextBrowser, QWidget

from lrviz.data.builtin import CREDITS
from lrviz.gui import dialogs
from lrviz.gui.keyboards import as_on_keyboard
from lrviz.gui.saying import say
from lrviz.gui.widgets import column, label, row
from lrviz.language import local, tr, tr_as
from lrviz.version import VERSION
from lrviz.wording import listed

_KEYS = {
    tr_as("with the mouse", "Click"): tr("Add a point of the current class"),
    tr("Right-click"): tr("Add a point of the next class"),
    tr_as("with the mouse", "Drag"): tr("Move a handle or a point; elsewhere, pan"),
    tr("{key}+wheel, pinch, + and −", key="Ctrl"): tr("Zoom"),
    "F": tr("Show all the points"),
    "1 … 9, 0, U": tr("Pick a class, or none"),
    "F2": tr("Rename the current class"),
    "P, S, E, O": tr("Point, spray brush, eraser, probe"),
    "Delete, Esc": tr("Delete the picked point; free the probe"),
    "G": tr("Snap to the grid"),
    "Space": tr("Play or pause"),
    listed(["→", "←"]): tr("One step on, or back"),
    "R": tr("Restart, and keep the points"),
    "N, W": tr("Another random start; a confidently wrong one"),
    "C, X": tr("Compare with another set-up; select the next"),
    "D": tr("Draw new points from a generative model"),
    "M": tr("Glide between the plane and the feature or hidden space"),
    "Ctrl+1 … Ctrl+9, Ctrl+0": tr("Pick a model"),
    "L": tr("Open the lessons"),
    "PageDown, PageUp": tr("Next and previous slide; the arrows too, while presenting"),
    "A": tr("In a lesson, show all the controls, or the slide again"),
    "Shift+R": tr("In a lesson, reset the slide"),
    "F5, Esc": tr("Present; stop presenting"),
    "Ctrl+G": tr("In a lesson, show all slides; a number and Enter goes to one"),
    "Z": tr("Enlarge the live part of a page, or put it back"),
    "Ctrl+L, Ctrl+P, Ctrl+I, Ctrl+E": tr("On a slide: pointer, pen, highlighter, eraser of ink"),
    "Ctrl+Shift+E": tr("Edit the lesson, or stop"),
    "Ctrl+Up, Ctrl+Down": tr("While editing, move the slide"),
    listed(["B", "."], last="or"): tr("While presenting, blank the screen"),
    listed(["+", "−"]): tr("On a slide or while presenting, larger and smaller"),
    "Ctrl+Z, Ctrl+Shift+Z": tr("Undo, redo"),
    "Ctrl+O, Ctrl+V": tr("Open a table, scene, lesson or PDF; paste a table or a picture"),
    "Ctrl+S, Ctrl+Shift+S": tr("Save the scene or lesson; save it under another name"),
    "Ctrl+C": tr("Copy a picture of the plane"),
    "F1, Ctrl+Q": tr("These keys; quit"),
}


def _page(parent: QWidget, title: str) -> QTextBrowser:
    dialog = QDialog(dialogs.host(parent))
    browser = QTextBrowser()
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(local(title))
    browser.setOpenExternalLinks(True)
    browser.document().setDocumentMargin(14)
    dialog.setLayout(column(browser))
    dialog.resize(580, 620)
    dialog.show()
    return browser


def show_keys(parent: QWidget) -> None:
    rows = "".join(
        f"<tr><td><b>{escape(as_on_keyboard(local(keys)))}</b></td><td>{escape(local(does))}</td></tr>"
        for keys, does in _KEYS.items()
    )
    _page(parent, tr_as("of the keyboard", "Keys")).setHtml(f"<table cellpadding=6>{rows}</table>")


def show_credits(parent: QWidget) -> None:
    about = tr(
        "lrviz {version} is set in Inter, © The Inter Project Authors (SIL Open Font License 1.1).",
        version=VERSION,
    )
    page = _page(parent, tr("Credits"))
    spaced = QTextBlockFormat()
    page.setMarkdown(f"{CREDITS.read_text(encoding='utf-8')}\n\n{local(about)}")
    spaced.setBottomMargin(14)
    everything = page.textCursor()
    everything.select(everything.SelectionType.Document)
    everything.mergeBlockFormat(spaced)


def show_about(parent: QWidget) -> None:
    dialog = QDialog(dialogs.host(parent))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    say(dialog, windowTitle=tr("About lrviz"))
    icon = QLabel()
    icon.setPixmap(QApplication.windowIcon().pixmap(72))
    name = label(f"lrviz {VERSION}")
    name.setStyleSheet("font-size: 22px; font-weight: 600;")
    purpose = label(tr("Put points on a plane and watch logistic regression learn."))
    system = label(f"Python {platform.python_version()}, Qt {qVersion()}, {platform.system()}", "quiet")
    translations = label(
        tr(
            "The translations are model-translated, and may have mistakes. "
            "The manual's page “Languages” says how to correct one."
        ),
        "quiet",
    )
    translations.setWordWrap(True)
    for words in (name, system):
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.close)
    layout = column(row(icon, column(name, purpose, system, translations), spacing=18), buttons, spacing=18)
    layout.setContentsMargins(22, 22, 22, 16)
    dialog.setLayout(layout)
    dialog.show()


def show_manual(window: QObject | None, page: str, heading: str = "") -> None:
    """A window has one manual, which is loaded only now."""
    from lrviz.gui.panels.manual.pages import anchor_of
    from lrviz.gui.panels.manual.window import Manual

    assert isinstance(window, QWidget)
    shown = [manual for manual in window.findChildren(Manual) if manual.isVisible()]
    (shown[0] if shown else Manual(window)).open_at(f"{page}#{anchor_of(heading)}")


def add_commands(window: QWidget, add: Callable[..., None]) -> None:
    add("manual", tr("&Manual"), partial(show_manual, window, "README.md"))
    add("glossary", tr("&Glossary"), partial(show_manual, window, "glossary.md"))
    add("keys", tr_as("of the keyboard", "&Keys"), partial(show_keys, window), ["F1"])
    add("credits", tr("Data &credits"), partial(show_credits, window))
    add("about", tr("&About lrviz"), partial(show_about, window))
