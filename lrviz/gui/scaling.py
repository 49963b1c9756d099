"""On a slide, widgets are laid out at the screen's own resolution, with all their sizes multiplied."""

from typing import TypeVar

from PySide6.QtWidgets import QAbstractButton, QLayout, QWidget

W = TypeVar("W", bound=QWidget)
_scales: dict[QWidget, float] = {}


def set_scale(holder: QWidget, scale: float) -> None:
    """For all that is on it."""
    if holder not in _scales:
        holder.destroyed.connect(lambda: _scales.pop(holder))
    _scales[holder] = scale
    rescale(holder)


def scale_of(widget: QWidget) -> float:
    """Screen pixels to one of the window's."""
    around = (scale for holder, scale in _scales.items() if holder is widget or holder.isAncestorOf(widget))
    return next(around, 1.0)


def sized(widget: W, width: float | None = None, height: float | None = None) -> W:
    """Fix its size, in the window's pixels."""
    widget.setProperty("fixed", [width, height])
    scale = scale_of(widget)
    if width is not None:
        widget.setFixedWidth(round(width * scale))
    if height is not None:
        widget.setFixedHeight(round(height * scale))
    return widget


def rescale(top: QWidget) -> None:
    """Bring the fixed sizes, icons and margins of a widget and its children to their stage's scale."""
    scale = scale_of(top)
    for widget in (top, *top.findChildren(QWidget)):
        if fixed := widget.property("fixed"):
            sized(widget, *fixed)
        if isinstance(widget, QAbstractButton):
            widget.setProperty("icons", widget.property("icons") or widget.iconSize())
            widget.setIconSize(widget.property("icons") * scale)
    for layout in top.findChildren(QLayout):
        layout.setProperty("gaps", layout.property("gaps") or [layout.contentsMargins(), layout.spacing()])
        margins, spacing = layout.property("gaps")
        layout.setContentsMargins(margins * scale)
        layout.setSpacing(round(spacing * scale))
