"""The Help menu: the manual, the glossary, the keys, the credits and the version."""

import platform
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, qVersion
from PySide6.QtGui import QTextBlockFormat
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QTextBrowser, QWidget

from lrviz.data.builtin import CREDITS
from lrviz.gui.widgets import column, label, row
from lrviz.version import VERSION

_KEYS = {
    "Click": "Add a point of the current class",
    "Right-click": "Add a point of the next class",
    "Drag": "Move a handle or a point; elsewhere, pan",
    "Ctrl+wheel, pinch, + and −": "Zoom",
    "F": "Show all the points",
    "1 … 9, 0, U": "Pick a class, or none",
    "F2": "Rename the current class",
    "P, S, E, O": "Point, spray brush, eraser, probe",
    "Delete, Esc": "Delete the picked point; free the probe",
    "G": "Snap to the grid",
    "Space": "Play or pause",
    "→ and ←": "One step on, or back",
    "R": "Restart, and keep the points",
    "N, W": "Another random start; a confidently wrong one",
    "C, X": "Compare with another set-up; select the next",
    "D": "Draw new points from a generative model",
    "M": "Glide between the plane and the feature or hidden space",
    "Ctrl+1 … Ctrl+9, Ctrl+0": "Pick a model",
    "L": "Open the lessons",
    "PageDown, PageUp": "Next and previous slide; the arrows too, while presenting",
    "A": "In a lesson, show all the controls, or the slide again",
    "Shift+R": "In a lesson, reset the slide",
    "F5, Esc": "Present; stop presenting",
    "Ctrl+G": "In a lesson, show all slides; a number and Enter goes to one",
    "Z": "Enlarge the live part of a page, or put it back",
    "Ctrl+L, Ctrl+P, Ctrl+I, Ctrl+E": "On a slide: pointer, pen, highlighter, eraser of ink",
    "Ctrl+Shift+E": "Edit the lesson, or stop",
    "Ctrl+Up, Ctrl+Down": "While editing, move the slide",
    "B or .": "While presenting, blank the screen",
    "+ and −": "On a slide or while presenting, larger and smaller",
    "Ctrl+Z, Ctrl+Shift+Z": "Undo, redo",
    "Ctrl+O, Ctrl+V": "Open a table, scene, lesson or PDF; paste a table or a picture",
    "Ctrl+S, Ctrl+Shift+S": "Save the scene or lesson; save it under another name",
    "Ctrl+C": "Copy a picture of the plane",
    "F1, Ctrl+Q": "These keys; quit",
}


def _page(parent: QWidget, title: str) -> QTextBrowser:
    dialog = QDialog(parent)
    browser = QTextBrowser()
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    browser.setOpenExternalLinks(True)
    browser.document().setDocumentMargin(14)
    dialog.setLayout(column(browser))
    dialog.resize(580, 620)
    dialog.show()
    return browser


def show_keys(parent: QWidget) -> None:
    rows = "".join(f"<tr><td><b>{key}</b></td><td>{does}</td></tr>" for key, does in _KEYS.items())
    _page(parent, "Keys").setHtml(f"<table cellpadding=6>{rows}</table>")


def show_credits(parent: QWidget) -> None:
    about = f"lrviz {VERSION} is set in Inter, © The Inter Project Authors (SIL Open Font License 1.1)."
    page = _page(parent, "Credits")
    spaced = QTextBlockFormat()
    page.setMarkdown(f"{CREDITS.read_text(encoding='utf-8')}\n\n{about}")
    spaced.setBottomMargin(14)
    everything = page.textCursor()
    everything.select(everything.SelectionType.Document)
    everything.mergeBlockFormat(spaced)


def show_about(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("About lrviz")
    icon = label()
    icon.setPixmap(QApplication.windowIcon().pixmap(72))
    name = label(f"lrviz {VERSION}")
    name.setStyleSheet("font-size: 22px; font-weight: 600;")
    purpose = label("Put points on a plane and watch logistic regression learn.")
    system = label(f"Python {platform.python_version()}, Qt {qVersion()}, {platform.system()}", "quiet")
    for words in (name, system):
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.close)
    layout = column(row(icon, column(name, purpose, system), spacing=18), buttons, spacing=18)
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
    add("manual", "&Manual", partial(show_manual, window, "README.md"))
    add("glossary", "&Glossary", partial(show_manual, window, "glossary.md"))
    add("keys", "&Keys", partial(show_keys, window), ["F1"])
    add("credits", "Data &credits", partial(show_credits, window))
    add("about", "&About lrviz", partial(show_about, window))
