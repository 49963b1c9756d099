"""The loss over the steps, with a curve for each compared set-up."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtGui import QColor, QPainter

from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_styled, joined
from lrviz.gui.player import Player
from lrviz.gui.views.timeline import Series, Timeline
from lrviz.limits import MAX_SETUPS
from lrviz.scene.frame import RunState
from lrviz.training.history import Entry
from lrviz.training.run import Status

_HEADROOM = 3  # times the highest start: a rival that blows up must not flatten the others


def _loss(entry: Entry) -> Sequence[float]:
    return [entry.loss]


class LossView(Timeline):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._series = [Series(_loss) for _ in range(MAX_SETUPS)]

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
            series.of(run) for series, run in zip(self._series, frame.runs, strict=False) if run is self.clock
        )
        curves, factors = dict[int, Floats](), dict[int, float]()
        titles = {setup.model.criterion.title.lower() for setup in frame.scene.setups}
        for index, run in enumerate(frame.runs):
            if run.now:
                own = self._series[index].of(run)
                places = own.places if own is leader else leader.places_of(own.steps)
                # Different losses have no common scale, so then each is drawn as a share of its start.
                factors[index] = factor if len(titles) == 1 else 1 / max(float(own.values[0, 0]), 1e-12)
                curves[index] = np.array([places, factors[index] * own.values[:, 0]])
        highest = max(float(curve[1].max()) for curve in curves.values())
        if len(curves) > 1:
            highest = min(highest, _HEADROOM * max(float(curve[1, 0]) for curve in curves.values()))
        title = "Σ " * (factor > 1) + titles.pop() if len(titles) == 1 else "loss ÷ its start"
        viewport = self.frame_axes(painter, title, 0, highest)
        self.mark_edits(painter, viewport, leader.edits)
        painter.setClipRect(viewport.rect.adjusted(-6, -6, 6, 6))
        for index, curve in curves.items():
            now = frame.runs[index].now
            assert now
            if frame.about(index).closed_form:  # it has no steps, so it is a level to beat
                level = viewport.pixels(np.array([[0, viewport.bounds[1]], [curve[1, 0]] * 2]))
                draw_styled(painter, level[None], index, QColor(look.ink), 2)
                continue
            place = (
                now.place
                if self._series[index] is leader
                else float(leader.places_of(np.array([now.step]))[0])
            )
            pixels, reached = viewport.pixels(curve), max(1, int(curve[0].searchsorted(place + 1e-9)))
            pixels[:, 1] = pixels[:, 1].clip(-20)
            draw_styled(painter, joined(pixels[reached - 1 :]), index, QColor(look.edge), 2)
            draw_styled(painter, joined(pixels[:reached]), index, QColor(look.ink), 2)
            radius = 4.5 if index == frame.scene.selected else 3
            self.dot(painter, viewport.pixel(place, factors[index] * now.loss), QColor(look.ink), radius)
