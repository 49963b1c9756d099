"""What the views over the steps share: the time axis, the marks at edits, and arrays of the history."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.gui.plots.marks import QUIET, Curve, Figure, Ink, Marks, nearest_height, paired, upright
from lrviz.gui.plots.ticks import Axis, number_axis, reading, round_step
from lrviz.gui.plots.viewport import Room, Viewport
from lrviz.gui.views.plot_view import PlotView
from lrviz.language import tr
from lrviz.training.history import EVEN_STEPS, Entry, Period, index_at, step_at
from lrviz.training.state import RunState, Status
from lrviz.wording import brief

_FIRST_SPAN = 1.15  # a little over twenty steps
_WIDENING = 1.4
_PAD = 6, 22, 5, 5  # for the dot of the present step, and the names at the curves' ends
_CLOSEST_SWINGS = 2  # pixels, as are the next two
_LEAST_SWING = 5
_SHORTEST_CALM = 24
_LEAST_TURNS = 6  # a few spikes, as after edits, are no crowd


class Series(NamedTuple):
    """A run's history as arrays, with a row for each entry."""

    steps: Floats
    times: Floats
    starts: Floats
    """The step and the place of the edit before it."""
    values: Floats

    @property
    def edits(self) -> Floats:
        return np.unique(self.starts[:, 1])[1:]

    def times_of(self, steps: Floats) -> Floats:
        """Where another run's steps lie on this run's time axis."""
        first, time = self.starts[(self.steps.searchsorted(steps, "right") - 1).clip(0)].T
        return np.asarray(time + np.log1p((steps - first).clip(0) / EVEN_STEPS))


@lru_cache(maxsize=12)
def _converted(key: Hashable) -> list[tuple[Sequence[Entry], Floats]]:
    return [((), np.empty((0, 0)))]


def series(run: RunState, values: Callable[[Entry], Sequence[float]], key: Hashable) -> Series:
    """`key` stands for all that the values depend on. Entries that were converted under it are not again."""
    entries = run.entries
    memory = _converted(key)
    [(old, table)] = memory
    known = min(len(entries), len(old))
    while known and entries[known - 1] is not old[known - 1]:
        known -= 1
    rows = [[e.step, e.time, e.period.step, e.period.time, *values(e)] for e in entries[known:]]
    table = np.concatenate([part for part in (table[:known], np.array(rows)) if len(part)])
    memory[0] = entries, table
    return Series(table[:, 0], table[:, 1], table[:, 2:4], table[:, 4:])


def _span(clock: RunState) -> float:
    span = _FIRST_SPAN
    while span < clock.entries[-1].time:
        span *= _WIDENING
    return span


def over_steps(room: Room, clock: RunState, edits: Floats, title: str, low: float, high: float) -> Figure:
    """Empty axes that hold the values. Their ranges seldom change, so that curves do not slide."""
    entries = clock.entries
    span = _span(clock)
    step = round_step(max(high - low, 1e-30) / 5) if high > low else 1.0
    low, high = step * float(np.floor(low / step)), step * float(np.floor(high / step) + 1)
    viewport = room.viewport((0, span, low, high), pad=_PAD)
    up = number_axis(title, *viewport.bounds[2:], viewport.height, 34)
    floor = viewport.bounds[2]
    marks: Marks = (
        {"edits": Curve(upright(edits, floor, floor + 7 * viewport.unit[1]), QUIET, 1, pairs=True)}
        if len(edits)
        else {}
    )

    def read(time: float, value: float) -> str:
        step = max(0, step_at(entries, min(time, span)))
        height = nearest_height(marks, entries[index_at(entries, step)].period.time_of(step), value)
        if height is None:
            return ""
        return tr("step {step:,}", step=step) + ", " + reading("", height, viewport.unit[1])

    periods = tuple(dict.fromkeys(entry.period for entry in (entries if len(edits) else entries[:1])))
    return Figure(room, viewport, marks, (_steps(periods, viewport, span), up), True, read)


def curve_marks(name: str, curve: Curve, viewport: Viewport) -> Marks:
    """Swings too close to tell apart are thin and pale, or they would blot."""
    across, rise = np.diff(viewport.pixels(curve.xy), axis=0).T
    steep = np.sign(rise) * ((across < _CLOSEST_SWINGS) & (np.abs(rise) > _LEAST_SWING))
    turns = steep[:-1] * steep[1:] < 0
    if turns.sum() < _LEAST_TURNS:
        return {name: curve} if len(rise) else {}
    gaps = np.diff(across.cumsum()[:-1][turns], prepend=-np.inf, append=np.inf)
    crowded = (np.convolve(turns, [1, 1]) > 0) | (gaps[np.r_[0, turns.cumsum()]] < _SHORTEST_CALM)
    calm, swings = (
        paired(curve.xy[:, :-1][:, some], curve.xy[:, 1:][:, some]) for some in (~crowded, crowded)
    )
    pale = Curve(swings, curve.ink._replace(alpha=0.4), 1, pairs=True)
    return {f"swings of {name}": pale, name: curve._replace(xy=calm, pairs=True)}


def up_to(name: str, curve: Curve, time: float, viewport: Viewport) -> Marks:
    """Faint beyond the step on show."""
    xy = curve.xy[:, ~np.isnan(curve.xy[1])]
    xy[1] = xy[1].clip(
        viewport.bounds[2] - 200 * viewport.unit[1], viewport.bounds[3] + 200 * viewport.unit[1]
    )
    reached = max(1, int(xy[0].searchsorted(time + 1e-9)))
    later = curve_marks(f"later {name}", curve._replace(xy=xy[:, reached - 1 :], ink=Ink("line")), viewport)
    return later | curve_marks(name, curve._replace(xy=xy[:, :reached]), viewport)


@lru_cache(maxsize=4)
def _steps(periods: tuple[Period, ...], viewport: Viewport, span: float) -> Axis:
    """Round step numbers, and those of edits, wherever their labels have room."""
    edits = [period.step for period in periods]
    rounds = [factor * 10**power for factor in (1, 3, 2, 5) for power in range(1, 8)]
    low = viewport.bounds[0]
    high = min(viewport.bounds[1], span)
    finer = [5]
    if 0 < high - low < 0.7 * span and len(periods) == 1:  # zoomed in
        first, last = (periods[0].step_at(max(0, time)) for time in (low, high))
        fine = round_step(max(1, (last - first) / 8))
        finer = [round(fine * (first // fine + n)) for n in range(1, 9)]
    ticks: list[tuple[float, str]] = []
    for step in (0, *edits[::-1][:20], *rounds, *finer):
        time = periods[max(0, bisect_right(edits, step) - 1)].time_of(step)
        text = brief(step) if step in rounds or step in edits else f"{step:,}"
        room = (abs(time - other) / viewport.unit[0] - 4 * len(text + label) for other, label in ticks)
        if low <= time <= high and min(room, default=99) >= 14 and all(text != label for _, label in ticks):
            ticks.append((time, text))
    if len(edits) > 1:
        # Translators: the logarithmic scale begins anew after each edit of the points.
        return Axis(tr("step (log, per edit)"), tuple(ticks))
    return Axis(tr("step (log scale)") if span > _FIRST_SPAN else tr("step"), tuple(ticks))


class Timeline(PlotView):
    @property
    def clock(self) -> RunState:
        """The run whose steps make the time axis."""
        return self.frame.run

    def depends_on(self) -> object:
        run = self.clock
        if run.now and self.frame.playing and run.status is Status.UNDER_WAY:
            # Late in a run, hundreds of steps share a pixel.
            return run.now.period, int(run.now.time / _span(run) * self.room.width())
        return run.now, run.entries[-1:]
