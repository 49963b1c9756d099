"""What the views over the steps share: the time axis, the marks at edits, and arrays of the history."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtGui import QColor, QPainter

from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.axes import AxesPicture, Axis, number_axis, plot_rect, round_step
from lrviz.gui.drawing.marks import draw_segments, draw_styled, joined
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.memo import Memo
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.scene.frame import RunState
from lrviz.training.history import EVEN_STEPS, Entry, index_at
from lrviz.training.run import Status
from lrviz.wording import brief

_FIRST_SPAN = 1.15  # a little over twenty steps
_WIDENING = 1.4
_LABEL_ROOM = 26
_CLOSEST_SWINGS, _LEAST_SWING, _SHORTEST_CALM = 2, 5, 24  # in pixels
_LEAST_TURNS = 6  # a few spikes, as after edits, are no crowd


class Series:
    """A run's history as arrays. Only the entries that are new since the last frame are converted."""

    def __init__(self, values: Callable[[Entry], Sequence[float]]) -> None:
        self._values = values
        self.forget()

    def forget(self) -> None:
        self._entries: Sequence[Entry] = ()
        self._table = np.empty((0, 0))

    def of(self, run: RunState) -> "Series":
        entries, old = run.entries, self._entries
        known = min(len(entries), len(old))
        while known and entries[known - 1] is not old[known - 1]:
            known -= 1
        rows = [[e.step, e.place, e.stretch.step, e.stretch.place, *self._values(e)] for e in entries[known:]]
        parts = [part for part in (self._table[:known], np.array(rows)) if len(part)]
        self._entries, self._table = entries, np.concatenate(parts)
        self.steps, self.places, self.values = self._table[:, 0], self._table[:, 1], self._table[:, 4:]
        return self

    @property
    def edits(self) -> Floats:
        starts = self._table[:, 3]
        places: Floats = starts[1:][starts[1:] != starts[:-1]]
        return places

    def places_of(self, steps: Floats) -> Floats:
        """Where another run's steps lie on this run's time axis."""
        rows = self._table[(self.steps.searchsorted(steps, "right") - 1).clip(0)]
        places: Floats = rows[:, 3] + np.log1p((steps - rows[:, 2]).clip(0) / EVEN_STEPS)
        return places


class Timeline(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._axes, self._steps = AxesPicture(grid=True), Memo[Axis]()

    @property
    def clock(self) -> RunState:
        """The run whose steps make the time axis."""
        return self.frame.run

    def depends_on(self) -> object:
        run = self.clock
        if run.now and self.frame.playing and run.status is Status.UNDER_WAY:
            # Late in a run, hundreds of steps share a pixel.
            return run.now.stretch, int(run.now.place / self._span() * self.width())
        return run.now, run.entries[-1:]

    def _span(self) -> float:
        span = _FIRST_SPAN
        while span < self.clock.entries[-1].place:
            span *= _WIDENING
        return span

    def frame_axes(self, painter: QPainter, title: str, low: float, high: float) -> Viewport:
        """Paint axes that hold the values. Their ranges seldom change, so that curves do not slide."""
        entries, rect = self.clock.entries, plot_rect(self.size(), _LABEL_ROOM)
        span = self._span()
        step = round_step(max(high - low, 1e-30) / 5) if high > low else 1.0
        low, high = step * float(np.floor(low / step)), step * float(np.floor(high / step) + 1)
        viewport = Viewport.of((0, span, low, high), rect)
        steps = self._steps.get(
            (span, rect.width(), entries[-1].stretch), lambda: _steps(entries, span, rect.width())
        )
        self._axes.paint(
            painter, self.size(), viewport, steps, number_axis(title, low, high, rect.height(), 34)
        )
        return viewport

    def mark_edits(self, painter: QPainter, viewport: Viewport, edits: Floats) -> None:
        x, floor = np.unique(np.floor(viewport.across(edits))) + 0.5, viewport.top + viewport.height
        marks = np.array([[x, np.full(len(x), floor - 7)], [x, np.full(len(x), floor)]]).transpose(2, 0, 1)
        draw_segments(painter, marks, theme.current().quiet, 1)


def draw_over_steps(painter: QPainter, pixels: Floats, style: int, colour: QColor) -> None:
    """A curve through (n, 2) pixels. Swings too close to tell apart are thin and pale, or they would blot."""
    segments = joined(pixels)
    across, rise = (segments[:, 1] - segments[:, 0]).T
    steep = np.sign(rise) * ((across < _CLOSEST_SWINGS) & (np.abs(rise) > _LEAST_SWING))
    turns = steep[:-1] * steep[1:] < 0
    if turns.sum() >= _LEAST_TURNS:
        gaps = np.diff(segments[1:, 0, 0][turns], prepend=-np.inf, append=np.inf)
        crowded = (np.convolve(turns, [1, 1]) > 0) | (gaps[np.r_[0, turns.cumsum()]] < _SHORTEST_CALM)
        draw_segments(painter, segments[crowded], theme.faded(colour, 0.4), 1)
        segments = segments[~crowded]
    draw_styled(painter, segments, style, colour, 2)


def _steps(entries: Sequence[Entry], span: float, pixels: int) -> Axis:
    """Round step numbers, and those of edits, wherever their labels have room."""
    edits = list(dict.fromkeys(entry.stretch.step for entry in reversed(entries)))
    rounds = [factor * 10**power for factor in (1, 3, 2, 5) for power in range(1, 8)]
    ticks: list[tuple[float, str]] = []
    for step in (0, *edits[:20], *rounds, 5):
        place, text = entries[index_at(entries, step)].stretch.place_of(step), brief(step)
        room = (abs(place - other) * pixels / span - 4 * len(text + label) for other, label in ticks)
        if place <= span and min(room, default=99) >= 14 and all(text != label for _, label in ticks):
            ticks.append((place, text))
    scale = " (log, per edit)" if len(edits) > 1 else " (log scale)" if span > _FIRST_SPAN else ""
    return Axis("step" + scale, tuple(ticks))
