"""The loss over the steps, with a curve for each compared set-up, and a paler one on held-out points."""

from functools import partial

import numpy as np

from lrviz.analysis.entropy import conditional_entropy
from lrviz.analysis.metrics import loss_on_test
from lrviz.gui.plots.marks import INK, QUIET, Curve, Ink, Legend, Marker, Marks, dots
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views.base import waiting
from lrviz.gui.views.plot_view import Figures
from lrviz.gui.views.timeline import Timeline, over_steps, series, up_to
from lrviz.language import mapped, tr
from lrviz.session.frame import Frame
from lrviz.training.design import sample_of
from lrviz.training.history import Entry
from lrviz.training.state import RunState, Status
from lrviz.wording import figure

_HEADROOM = 3  # times the highest start: a rival that blows up must not flatten the others
_MOST_TESTED = 1000
_HELD_OUT = Ink("strong_edge")
_ENTROPY = QUIET
_BOTH_KEYS = [(tr("held out"), _HELD_OUT, 0), (tr("training"), INK, 0)]


def _with_entropy(frame: Frame) -> bool:
    return len(frame.runs) == 1 and (frame.shows("entropy") or frame.family.plots_entropy)


def _losses(frame: Frame, entry: Entry) -> list[float]:
    """On the training points as they were then, on the held-out ones, and H(y|x)."""
    points = frame.points
    function = entry.function
    tested = loss_on_test(function, points, _MOST_TESTED) if len(points.test) else np.nan
    wanted = _with_entropy(frame) and function.model.gives_probabilities and not function.model.chained
    return [entry.loss, tested, conditional_entropy(function, points, _MOST_TESTED) if wanted else np.nan]


def _key(frame: Frame) -> Marks:
    assert frame.run.now
    keys = _BOTH_KEYS * bool(len(frame.points.test))
    if _with_entropy(frame) and not np.isnan(mean := _losses(frame, frame.run.now)[2]):
        loss, entropy = (figure(frame.loss_factor * value) for value in (frame.run.now.loss, mean))
        keys = [*keys[:1], (tr("loss {loss}", loss=loss), INK, 0), (f"H(y | x) {entropy}", _ENTROPY, 0)]
    return {"key": Legend(keys)} if keys else {}


def data(frame: Frame, room: Room) -> Figures:
    if frame.run.now is None:
        begun = [index for index, run in enumerate(frame.runs) if run.now]
        return data(frame.about(begun[0]), room) if begun else waiting(frame)
    tested = frame.points.test[sample_of(len(frame.points.test), _MOST_TESTED)]
    depends = frame.points.x[:, tested].tobytes(), frame.points.labels[tested].tobytes(), _with_entropy(frame)
    runs = {index: run for index, run in enumerate(frame.runs) if run.now}
    each = {index: series(run, partial(_losses, frame), (index, depends)) for index, run in runs.items()}
    leader = next(each[index] for index, run in runs.items() if run is frame.leader)
    titles = {mapped(str.lower, setup.model.criterion.title) for setup in frame.scene.setups}
    # Different losses have no common scale, so then each is drawn as a share of its start.
    factors = {
        i: frame.loss_factor
        if len(titles) == 1
        else 1 / max(own.values[0, 0] or own.values[:, 0].max(), 1e-12)
        for i, own in each.items()
    }
    values = {index: factors[index] * own.values.T for index, own in each.items()}
    highest = min(
        _HEADROOM * max(v[0, 0] for v in values.values()), max(np.nanmax(v) for v in values.values())
    )
    highest = max(highest, *(v[0].max() for v in values.values())) if len(values) == 1 else highest
    lowest = min(0.0, *(v[0].min() for v in values.values()))  # a student's loss may be negative
    lowest = max(lowest, -_HEADROOM * max(abs(v[0, 0]) for v in values.values()))
    key = _key(frame)
    title = "Σ " * (frame.loss_factor > 1) + titles.pop() if len(titles) == 1 else tr("loss ÷ its start")
    plot = over_steps(
        room, frame.leader, leader.edits, title, float(lowest), float(highest) * (1.2 if key else 1)
    )
    for index, own in each.items():
        now = runs[index].now
        times = own.times if own is leader else leader.times_of(own.steps)
        assert now
        time = now.time if own is leader else float(leader.times_of(np.array([now.step]))[0])
        loss, held_out, entropy = values[index]
        if closed_form := frame.about(index).closed_form:  # it has no steps, so it is a level to beat
            if len(titles) > 1:  # but not as a share of its start
                continue
            times = np.array(plot.viewport.bounds[:2])
            time = plot.viewport.bounds[1]
        for name, heights, ink, width in (
            ("held out", held_out, _HELD_OUT, 2),
            ("entropy", entropy, _ENTROPY, 1.2),
            ("loss", loss, INK, 2),
        ):
            curve = Curve(
                np.array(np.broadcast_arrays(times, heights)), ink, width + (index == 2), setup=index
            )
            plot.marks.update(up_to(f"{name} {index + 1}", curve, time, plot.viewport))
        if not closed_form:
            dot = Marker("ink", 9 if index == frame.scene.selected else 6, "dot")
            plot.marks[f"now {index + 1}"] = dots((time, factors[index] * now.loss), dot)
    plot.marks.update(key)
    return [plot]


class LossView(Timeline):
    data = staticmethod(data)

    @property
    def clock(self) -> RunState:
        return self.frame.leader

    def depends_on(self) -> object:
        frame = self.frame
        racing = frame.playing and self.clock.status is Status.UNDER_WAY
        others = [(run.now.period if racing else run.now) for run in frame.runs if run.now]
        return (
            super().depends_on(),
            frame.loss_factor,
            others,
            frame.scene.selected,
            frame.points,
            _with_entropy(frame),
        )
