"""Keys by the names that the system gives them, and under a Chinese or Korean keyboard."""

import re
import sys
import unicodedata

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from lrviz.gui.guard import guarded
from lrviz.language import Phrase

# What the standard Korean layout has on each key, without and with Shift; and Chinese punctuation.
_LATIN = str.maketrans(
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ。",
    "QWERTYUIOPASDFGHJKLZXCVBNMQWERTOP.",
)
ON_MAC = sys.platform == "darwin"
_NAMED = re.compile(r"(?:(?:Ctrl|Shift)\+)+(?:Up|Down|[A-Z0-9](?![a-z]))|Ctrl|Page(?:Up|Down)|Delete|Esc")
# A Mac's key “delete” is Qt's Backspace.
_IN_QT = {"PageUp": "PgUp", "PageDown": "PgDown", "Delete": "Backspace"}


def _native(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def with_key(title: str, key: str) -> str:
    """A tooltip. The key is a phrase too, because Qt names it in the user's language."""
    return title + "  (" + Phrase(_native, key) + ")"


def as_on_keyboard(keys: str) -> str:
    """For words about keys. A Mac has signs for them, and there Qt takes Ctrl to mean Command."""

    def sign(found: re.Match[str]) -> str:
        if found[0] == "Ctrl":  # which is no sequence by itself
            return _native("Ctrl+A").removesuffix("A")
        return _native(_IN_QT.get(found[0], found[0]))

    return _NAMED.sub(sign, keys) if ON_MAC else keys


class Keyboards(QObject):
    """It watches only whichever widget has the keys."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._composing = False
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)
        window.installEventFilter(self)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        self._composing = False
        if new:
            new.installEventFilter(self)
            new.window().installEventFilter(self)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent):
            self._composing = bool(event.preeditString())
        elif self._composing and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # PageDown, Space and the digits choose among an input method's candidates
            return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return isinstance(watched, QWidget) and watched.isWindow() and _as_latin(watched, event)
        return False


def _as_latin(window: QWidget, event: QKeyEvent) -> bool:
    """A key that no field has taken does what the Latin letter on it would."""
    text = event.text()
    latin = unicodedata.normalize("NFKC", text.translate(_LATIN)).upper()
    if text.isascii() or len(latin) != 1 or not latin.isascii():
        return False
    key = QKeySequence(event.modifiers().value | ord(latin))
    actions = [action for action in window.actions() if action.isEnabled() and key in action.shortcuts()]
    for action in actions[:1]:
        action.trigger()
    return bool(actions)
