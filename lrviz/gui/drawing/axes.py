"""Ticks, and the frame of axes around a plot."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from lrviz.gui import theme
from lrviz.gui.drawing.still import Still
from lrviz.gui.drawing.text import elided, write
from lrviz.gui.drawing.viewport import Viewport
from lrviz.wording import superscript

LABEL_SIZE = 12
LEFT = 58
_LONGEST_LABEL = 5


class Axis(NamedTuple):
    title: str
    ticks: tuple[tuple[float, str], ...] = ()


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is no less."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= least)


def multiples(step: float, low: float, high: float) -> list[float]:
    return [count * step for count in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def number_axis(title: str, low: float, high: float, pixels: int, spacing: int = 70) -> Axis:
    """Round ticks. An offset or a power of ten that would make their labels long goes into the title."""
    step = round_step((high - low) * min(spacing / pixels, 0.4))
    values = multiples(step, low, high)
    power = math.floor(math.log10(step) + 1e-9)

    def labels(offset: float, exponent: int) -> list[str]:
        return [f"{(v - offset) / 10.0**exponent:z.{max(0, exponent - power)}f}" for v in values]

    def too_long(offset: float, exponent: int) -> bool:
        return any(len(text.lstrip("-")) > _LONGEST_LABEL for text in labels(offset, exponent))

    offset, exponent = 0.0, 0
    if too_long(0, 0) and too_long(0, power):
        offset = round(values[0], -power - 2)
        digits = (
            f"{abs(offset):,.{max(0, -power - 2)}f}" if 1e-6 < abs(offset) < 1e15 else f"{abs(offset):.15g}"
        )
        title += f" {'−' if offset > 0 else '+'} {digits}"
    if too_long(offset, 0):
        exponent = math.floor(math.log10(max(step, *(abs(v - offset) for v in values))) + 1e-9)
        title += f"  (×10{superscript(exponent)})"
    texts = (text.replace("-", "−") for text in labels(offset, exponent))
    return Axis(title, tuple(zip(values, texts, strict=True)))


def plot_rect(size: QSize, right: int = 8) -> QRect:
    """What the axes leave of a widget. It does not depend on the labels, so that nothing shifts."""
    return QRect(LEFT, 7, max(20, size.width() - LEFT - right), max(20, size.height() - 7 - 40))


def paint_axes(
    painter: QPainter, size: QSize, viewport: Viewport, across: Axis, up: Axis, grid: bool
) -> None:
    look, rect = theme.current(), QRectF(viewport.rect)
    quiet, font = QColor(look.quiet), theme.font(LABEL_SIZE)
    painter.fillRect(QRectF(rect.left() - 1, rect.top(), 1, rect.height() + 1), QColor(look.edge))
    painter.fillRect(QRectF(rect.left(), rect.bottom(), rect.width(), 1), QColor(look.edge))
    for value, text in across.ticks:
        x = round(float(viewport.across(value)) - 0.5)
        painter.fillRect(QRectF(x, rect.bottom(), 1, 4), QColor(look.strong_edge))
        if x + 3.7 * len(text) < size.width():
            write(painter, QPointF(x + 0.5, rect.bottom() + 13), text, font, quiet, 0.5)
    for value, text in up.ticks:
        y = round(float(viewport.down(value)) - 0.5)
        painter.fillRect(QRectF(rect.left() - 4, y, 4, 1), QColor(look.strong_edge))
        if grid and y < rect.bottom() - 2:
            painter.fillRect(QRectF(rect.left(), y, rect.width(), 1), theme.mixed(look.card, look.line, 0.6))
        write(painter, QPointF(rect.left() - 7, y + 0.5), text, font, quiet, 1)
    font, ink = theme.font(even_digits=False), QColor(look.ink)
    title = elided(across.title, font, rect.width() + 16)
    write(painter, QPointF(rect.center().x(), rect.bottom() + 30), title, font, ink, 0.5)
    painter.save()
    painter.translate(7, rect.center().y())
    painter.rotate(-90)
    write(painter, QPointF(), elided(up.title, font, rect.height() + 14), font, ink, 0.5)
    painter.restore()


class AxesPicture:
    """Axes drawn once, and then copied until they change."""

    def __init__(self, *, grid: bool = False) -> None:
        self._grid, self._still = grid, Still(opaque=True)

    def paint(self, painter: QPainter, size: QSize, viewport: Viewport, across: Axis, up: Axis) -> None:
        def draw(own: QPainter) -> None:
            paint_axes(own, size, viewport, across, up, self._grid)

        self._still.paint(painter, QRect(QPoint(), size), (viewport, across, up), draw)
