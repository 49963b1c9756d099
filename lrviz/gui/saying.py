"""Giving words to Qt's objects so that they can change language, as Qt keeps only plain text."""

from dataclasses import dataclass, field
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QComboBox

from lrviz.language import local

T = TypeVar("T", bound=QObject)
_PROPERTY = "phrases"


@dataclass
class _Phrases:
    properties: dict[str, str] = field(default_factory=dict)
    items: dict[int, str] = field(default_factory=dict)


def _phrases_of(target: QObject) -> _Phrases:
    phrases = target.property(_PROPERTY)
    if not isinstance(phrases, _Phrases):
        target.setProperty(_PROPERTY, phrases := _Phrases())
    return phrases


def say(target: T, **properties: str) -> T:
    """By Qt's names for them: text, toolTip, title, placeholderText, windowTitle and so on."""
    _phrases_of(target).properties.update(properties)
    for name, text in properties.items():
        target.setProperty(name, local(text))
    return target


def said(target: QObject, name: str) -> str:
    """The phrase that `say` gave this property."""
    return _phrases_of(target).properties[name]


def add_item(box: QComboBox, text: str, data: object = None) -> None:
    """To a box that is never cleared."""
    _phrases_of(box).items[box.count()] = text
    box.addItem(local(text), data)


def say_all_again() -> None:
    widgets = QApplication.allWidgets()
    actions = (action for widget in widgets if widget.isWindow() for action in widget.findChildren(QAction))
    targets: list[QObject] = [*actions, *widgets]
    for target in targets:
        if isinstance(phrases := target.property(_PROPERTY), _Phrases):
            say(target, **phrases.properties)
            for at, text in phrases.items.items():
                assert isinstance(target, QComboBox)
                target.setItemText(at, local(text))
