"""Test error against the number of training points, for each compared set-up."""

import math

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from lrviz.gui import theme
from lrviz.gui.drawing.axes import AxesPicture, Axis, number_axis, plot_rect, round_step
from lrviz.gui.drawing.marks import draw_segments, draw_styled, fill_polygon, joined
from lrviz.gui.drawing.text import elided, text_width, write, write_haloed
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.wording import brief


class LearningView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._axes = AxesPicture(grid=True)

    def depends_on(self) -> object:
        return self.frame.curves, self.frame.names

    def draw(self, painter: QPainter) -> None:
        curves = self.frame.curves
        if curves is None:
            self.say(painter, "Drawing the first samples…")
        elif len(curves.sizes) < 2:
            self.say(painter, "This takes more labelled points of two classes, and finite features.")
        else:
            self.plot(painter)

    def plot(self, painter: QPainter) -> None:
        frame, curves, look = self.frame, self.frame.curves, theme.current()
        assert curves
        x, rect = np.log(curves.sizes), plot_rect(self.size(), 14).adjusted(0, 0, 0, -15)
        floor = curves.least
        low, high = min(float(curves.means.min()), floor or 1), float(curves.means.max())
        step = round_step(max(high - low, 0.01) / 4)
        low, high = (
            max(0, step * math.floor(low / step - 0.3)),
            step * math.ceil(high / step + 0.6 * len(curves.means)),
        )
        viewport = Viewport.of((x[0] - 0.1, x[-1] + 0.1, low, high), rect)
        every = 1 + (rect.width() / len(x) < 24)
        across = Axis(
            "training points", tuple(zip(x.tolist(), map(brief, curves.sizes), strict=True))[::every]
        )
        self._axes.paint(
            painter, self.size(), viewport, across, number_axis("test error", low, high, rect.height(), 34)
        )
        status = f"{curves.done:.0%} of the draws" if curves.done < 1 else f"tested on {curves.tested_on}"
        write(
            painter,
            QPointF(rect.center().x(), self.height() - 8),
            status,
            theme.font(12),
            QColor(look.quiet),
            0.5,
        )
        painter.setClipRect(rect)
        if floor is not None:
            level = viewport.pixels(np.array([viewport.bounds[:2], [floor, floor]]))
            draw_segments(painter, level[None], look.quiet, 1)
            write_haloed(
                painter, QPointF(*level[0]) + QPointF(5, 9), "Bayes", theme.font(12), QColor(look.quiet)
            )
        font = theme.font(12, even_digits=False)
        names = [elided(name, font, rect.width() - 32) for name in frame.names]
        left = rect.right() - max(text_width(name, font) for name in names)
        for index, (means, margins, name) in enumerate(
            zip(curves.means, curves.margins, names, strict=False)
        ):
            band = np.hstack([[x, means + margins], np.array([x, means - margins])[:, ::-1]])
            fill_polygon(painter, viewport.pixels(band), theme.faded(look.quiet, 0.2))
            draw_styled(painter, joined(viewport.pixels(np.array([x, means]))), index, QColor(look.ink), 2)
            y = rect.top() + 8 + 16 * index
            draw_styled(painter, np.array([[[left - 28, y], [left - 6, y]]]), index, QColor(look.ink), 2)
            write_haloed(painter, QPointF(left, y), name, font, QColor(look.ink))
