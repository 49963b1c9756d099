"""Small building blocks that give every control the same look, a name and a tooltip."""

import html
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QToolButton,
    QWidget,
)

from lrviz.gui import theme
from lrviz.gui.guard import guarded
from lrviz.gui.saying import said, say
from lrviz.gui.scaling import scale_of
from lrviz.language import mapped

W = TypeVar("W", bound=QWidget)


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so always give markup that shows the text as it is."""
    return "<p style='white-space:pre'>" + mapped(html.escape, text) + "</p>"


def menu_text(text: str) -> str:
    """Text that a menu or a button shows as it is."""
    return mapped(_on_one_line, text)


def _on_one_line(text: str) -> str:
    return " ".join(text.split()).replace("&", "&&")


def named(widget: W, name: str, title: str, tip: str = "") -> W:
    widget.setObjectName(name)
    say(widget, accessibleName=title, toolTip=tooltip(tip or title))
    if isinstance(widget, QAbstractButton):
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def styled(widget: W, role: str) -> W:
    """Give the widget a role from the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)
    return widget


def set_icon(target: QAction | QAbstractButton, name: str, shade: str = "ink") -> None:
    target.setProperty("drawing", f"{name} {shade}")
    look = theme.current()
    target.setIcon(theme.icon(name, getattr(look, shade), look.faint))


def recolour_icons(window: QWidget) -> None:
    targets: list[QAction | QAbstractButton] = [
        *window.findChildren(QAction),
        *window.findChildren(QAbstractButton),
    ]
    for target in targets:
        if target.property("drawing"):
            set_icon(target, *target.property("drawing").split())


def label(text: str = "", role: str = "") -> QLabel:
    widget = styled(say(QLabel(), text=text), role)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    return widget


def button(text: str, name: str, role: str, tip: str = "") -> QPushButton:
    return styled(named(say(QPushButton(), text=text), name, mapped(str.strip, text) or tip, tip), role)


def attach_menu(widget: QPushButton, menu: QMenu) -> None:
    widget.setMenu(menu)
    # The pointer leaves while the menu is open, and Qt never tells the button.
    menu.aboutToHide.connect(lambda: widget.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))


def add_entry(menu: QMenu, text: str, act: Callable[[], object]) -> QAction:
    return say(menu.addAction("", act), text=text)


def add_choice(menu: QMenu, text: str, act: Callable[[], object], *, ticked: bool = False) -> QAction:
    """An entry that can carry a tick."""
    action = add_entry(menu, text, act)
    action.setCheckable(True)
    action.setChecked(ticked)
    return action


def icon_button(drawing: str, name: str, title: str, role: str = "") -> QToolButton:
    widget = styled(named(QToolButton(), name, title), role)
    set_icon(widget, drawing)
    return widget


def action_button(action: QAction) -> QToolButton:
    widget = named(QToolButton(), action.objectName(), said(action, "iconText"))
    widget.setDefaultAction(action)
    say(widget, toolTip=said(action, "toolTip"))
    widget.setIconSize(QSize(18, 18))
    return widget


def card() -> QFrame:
    return styled(QFrame(), "card")


def row(
    *parts: QWidget | QLayout | int | None,
    spacing: int = 6,
    stretched: object = None,
    direction: QBoxLayout.Direction = QBoxLayout.Direction.LeftToRight,
) -> QBoxLayout:
    """A number is a gap, and None takes up the slack."""
    layout = QBoxLayout(direction)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part, part is stretched)
        else:
            layout.addWidget(part, part is stretched)
    return layout


column = partial(row, direction=QBoxLayout.Direction.TopToBottom)


class Painted(QWidget):
    """A widget that paints all of itself, so that a new frame repaints nothing behind it."""

    background = "card"

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def room(self) -> QRect:
        """Itself, in the pixels that it draws in."""
        return QRect(QPoint(), self.size() / scale_of(self))

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def draw_at(self, painter: QPainter, place: QRect) -> None:
        """Draw into a picture instead of on the screen."""
        self.resize(place.size())
        painter.save()
        painter.translate(place.topLeft())
        self.draw(painter)
        painter.restore()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(getattr(theme.current(), self.background)))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale_of(self), scale_of(self))
            self.draw(painter)
