"""The list of keys names them as the keyboard does."""

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTextBrowser

from lrviz.gui import keyboards

SIGNS = {"Ctrl+Shift+": "⇧⌘", "Ctrl+": "⌘", "Shift+": "⇧", "PgDown": "⇟", "PgUp": "⇞", "Backspace": "⌫"}
SIGNS |= {"Esc": "⎋", "Up": "↑", "Down": "↓"}


class MacKeySequence(QKeySequence):
    """A stand-in for Qt on macOS."""

    def toString(self, form=QKeySequence.SequenceFormat.PortableText):
        text = super().toString()
        for name, sign in SIGNS.items() if form == QKeySequence.SequenceFormat.NativeText else ():
            text = text.replace(name, sign)
        return text


def keys_listed(app):
    app.key("F1")
    return app.dialog().findChild(QTextBrowser).toPlainText().splitlines()


def test_a_mac_is_shown_its_own_signs(start, monkeypatch):
    monkeypatch.setattr(keyboards, "ON_MAC", True)
    monkeypatch.setattr(keyboards, "QKeySequence", MacKeySequence)
    app = start()
    lines = keys_listed(app)
    wanted = {"⌘Z, ⇧⌘Z", "⌘1 … ⌘9, ⌘0", "⌘↑, ⌘↓", "⇧R", "⇟, ⇞", "⌫, ⎋", "⌘+wheel, pinch, + and −"}
    assert wanted - {*lines} == set()
    assert "Delete the picked point; free the probe" in lines
    assert [line for line in lines if "Ctrl" in line] == []
    assert "Undo  (⌘Z)" in app.widget("undo").toolTip()


@pytest.mark.parametrize("keys", ["Ctrl+Z, Ctrl+Shift+Z", "PageDown, PageUp", "Delete, Esc"])
def test_other_systems_are_shown_words(keys, monkeypatch):
    monkeypatch.setattr(keyboards, "ON_MAC", False)
    assert keyboards.as_on_keyboard(keys) == keys
