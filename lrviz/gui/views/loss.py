"""The loss over the steps, with a curve for each compared set-up, and a paler one on held-out points."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from lrviz.analysis.metrics import mean_loss
from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_styled, joined
from lrviz.gui.drawing.text import write_haloed
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.player import Player
from lrviz.gui.views.timeline import Series, Timeline
from lrviz.limits import MAX_SETUPS
from lrviz.scene.frame import RunState
from lrviz.training.design import sample_of
from lrviz.training.history import Entry
from lrviz.training.run import Status

_HEADROOM = 3  # times the highest start: a rival that blows up must not flatten the others
_MOST_TESTED = 2000


class LossView(Timeline):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.series = [Series(partial(self._losses, index)) for index in range(MAX_SETUPS)]

    def _losses(self, index: int, entry: Entry) -> list[float]:
        """On the training and the held-out points. Today's say nothing of a step from before an edit."""
        points, test = self.frame.points, self.frame.points.test
        if not len(test) or entry.stretch is not self.frame.runs[index].entries[-1].stretch:
            return [entry.loss, np.nan]
        test = test[sample_of(len(test), _MOST_TESTED)]
        return [entry.loss, mean_loss(entry.function, points.x[:, test], points.labels[test])]

    @property
    def clock(self) -> RunState:
        return self.frame.leader

    def depends_on(self) -> object:
        racing = self.frame.playing and self.clock.status is Status.UNDER_WAY
        others = [(run.now.stretch if racing else run.now) for run in self.frame.runs if run.now]
        return super().depends_on(), self.frame.loss_factor, others, self.frame.scene.selected

    def plot(self, painter: QPainter) -> None:
        frame, look, factor = self.frame, theme.current(), self.frame.loss_factor
        leader = next(
            series.of(run) for series, run in zip(self.series, frame.runs, strict=False) if run is self.clock
        )
        curves, factors = dict[int, Floats](), dict[int, float]()
        titles = {setup.model.criterion.title.lower() for setup in frame.scene.setups}
        for index, run in enumerate(frame.runs):
            if run.now:
                own = self.series[index].of(run)
                places = own.places if own is leader else leader.places_of(own.steps)
                # Different losses have no common scale, so then each is drawn as a share of its start.
                factors[index] = factor if len(titles) == 1 else 1 / max(float(own.values[0, 0]), 1e-12)
                curves[index] = np.vstack([places, factors[index] * own.values.T])
        ceiling = _HEADROOM * max(float(curve[1, 0]) for curve in curves.values())
        highest = min(ceiling, max(float(np.nanmax(curve[1:])) for curve in curves.values()))
        if len(curves) == 1:
            highest = max(highest, *(float(curve[1].max()) for curve in curves.values()))
        title = "Σ " * (factor > 1) + titles.pop() if len(titles) == 1 else "loss ÷ its start"
        viewport = self.frame_axes(painter, title, 0, highest)
        self.mark_edits(painter, viewport, leader.edits)
        painter.setClipRect(viewport.rect.adjusted(-6, -6, 6, 6))
        for index, curve in curves.items():
            now = frame.runs[index].now
            assert now
            if frame.about(index).closed_form:  # it has no steps, so it is a level to beat
                curve = np.hstack([curve, curve])
                curve[0], place = viewport.bounds[:2], viewport.bounds[1]
            else:
                place = (
                    now.place
                    if self.series[index] is leader
                    else float(leader.places_of(np.array([now.step]))[0])
                )
            self._paint_curve(painter, viewport, curve[[0, 2]], place, index, look.strong_edge)
            self._paint_curve(painter, viewport, curve[:2], place, index, look.ink)
            if not frame.about(index).closed_form:
                radius = 4.5 if index == frame.scene.selected else 3
                self.dot(painter, viewport.pixel(place, factors[index] * now.loss), QColor(look.ink), radius)
        if len(frame.points.test):
            self._paint_key(painter, viewport)

    def _paint_curve(
        self, painter: QPainter, viewport: Viewport, curve: Floats, place: float, style: int, shade: str
    ) -> None:
        """Faint beyond the step on show."""
        curve = curve[:, ~np.isnan(curve[1])]
        if curve.size:
            pixels, reached = viewport.pixels(curve), max(1, int(curve[0].searchsorted(place + 1e-9)))
            pixels[:, 1] = pixels[:, 1].clip(-20)
            draw_styled(painter, joined(pixels[reached - 1 :]), style, QColor(theme.current().line), 2)
            draw_styled(painter, joined(pixels[:reached]), style, QColor(shade), 2)

    def _paint_key(self, painter: QPainter, viewport: Viewport) -> None:
        look, x = theme.current(), viewport.left + 18
        for row, (text, shade) in enumerate((("held out", look.strong_edge), ("training", look.ink))):
            y = viewport.top + 9 + 16 * row
            draw_styled(painter, np.array([[[x, y], [x + 14, y]]], float), 0, QColor(shade), 2)
            write_haloed(painter, QPointF(x + 20, y), text, theme.font(12), QColor(look.ink))
