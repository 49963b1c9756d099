"""The loss over the steps, with a curve for each compared set-up, and a paler one on held-out points."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from lrviz.analysis.entropy import conditional_entropy
from lrviz.analysis.metrics import loss_on_test
from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_styled
from lrviz.gui.drawing.text import write_haloed
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.gui.views.timeline import Series, Timeline, draw_over_steps
from lrviz.limits import MAX_SETUPS
from lrviz.models.maxent import Maxent
from lrviz.scene.frame import RunState
from lrviz.training.history import Entry
from lrviz.training.run import Status
from lrviz.wording import figure

_HEADROOM = 3  # times the highest start: a rival that blows up must not flatten the others
_MOST_TESTED = 1000


class LossView(Timeline):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.series = [Series(self._losses) for _ in range(MAX_SETUPS)]
        self._tested = Watch()

    def _losses(self, entry: Entry) -> list[float]:
        """On the training points as they were then, on the held-out ones, and H(y|x)."""
        points, function = self.frame.points, entry.function
        tested = loss_on_test(function, points, _MOST_TESTED) if len(points.test) else np.nan
        wanted = self._with_entropy and function.model.gives_probabilities and not function.model.chained
        return [entry.loss, tested, conditional_entropy(function, points, _MOST_TESTED) if wanted else np.nan]

    @property
    def _with_entropy(self) -> bool:
        frame = self.frame
        return len(frame.runs) == 1 and (frame.shows("entropy") or isinstance(frame.setup.model, Maxent))

    @property
    def clock(self) -> RunState:
        return self.frame.leader

    def depends_on(self) -> object:
        racing = self.frame.playing and self.clock.status is Status.UNDER_WAY
        others = [(run.now.stretch if racing else run.now) for run in self.frame.runs if run.now]
        return (
            super().depends_on(),
            self.frame.loss_factor,
            others,
            self.frame.scene.selected,
            self.frame.points,
            self._with_entropy,
        )

    def plot(self, painter: QPainter) -> None:
        frame, look, factor = self.frame, theme.current(), self.frame.loss_factor
        if self._tested.changed(
            frame.points.x[:, frame.points.test[:_MOST_TESTED]].tobytes(), self._with_entropy
        ):
            for series in self.series:
                series.forget()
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
        highest *= 1.2 if len(frame.points.test) or self._with_entropy else 1  # room for the key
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
            self._paint_curve(painter, viewport, curve[[0, 3]], place, 2, look.quiet)
            self._paint_curve(painter, viewport, curve[:2], place, index, look.ink)
            if not frame.about(index).closed_form:
                radius = 4.5 if index == frame.scene.selected else 3
                self.dot(painter, viewport.pixel(place, factors[index] * now.loss), QColor(look.ink), radius)
        self._paint_key(painter, viewport)

    def _paint_curve(
        self, painter: QPainter, viewport: Viewport, curve: Floats, place: float, style: int, shade: str
    ) -> None:
        """Faint beyond the step on show."""
        curve = curve[:, ~np.isnan(curve[1])]
        if curve.size:
            pixels, reached = viewport.pixels(curve), max(1, int(curve[0].searchsorted(place + 1e-9)))
            pixels[:, 1] = pixels[:, 1].clip(-20)
            draw_over_steps(painter, pixels[reached - 1 :], style, QColor(theme.current().line))
            draw_over_steps(painter, pixels[:reached], style, QColor(shade))

    def _paint_key(self, painter: QPainter, viewport: Viewport) -> None:
        look, now, x = theme.current(), self.frame.run.now, viewport.left + 18
        keys = [("held out", look.strong_edge, 0), ("training", look.ink, 0)] * bool(
            len(self.frame.points.test)
        )
        if now and not np.isnan(mean := self._losses(now)[2] if self._with_entropy else np.nan):
            factor, x = self.frame.loss_factor, max(x, viewport.left + viewport.width - 112)
            keys = [*keys[:1], (f"loss {figure(factor * now.loss)}", look.ink, 0)]
            keys.append((f"H(y | x) {figure(factor * mean)}", look.quiet, 2))
        for row, (text, shade, style) in enumerate(keys):
            y = viewport.top + 9 + 16 * row
            draw_styled(painter, np.array([[[x, y], [x + 14, y]]], float), style, QColor(shade), 2)
            write_haloed(painter, QPointF(x + 20, y), text, theme.font(12), QColor(look.ink))
