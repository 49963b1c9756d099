"""The likelihood of all the points under EM, which no step can lower."""

import numpy as np

from lrviz.gui.plots.marks import Curve, Marker, dots
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views.base import waiting
from lrviz.gui.views.plot_view import Figures
from lrviz.gui.views.timeline import Timeline, over_steps, series, up_to
from lrviz.language import tr
from lrviz.models.losses import is_infinite
from lrviz.session.frame import Frame
from lrviz.training.history import Entry


def _likelihood(entry: Entry) -> list[float]:
    return [np.nan if entry.likelihood is None or is_infinite(-entry.likelihood) else entry.likelihood]


def data(frame: Frame, room: Room) -> Figures:
    now = frame.run.now
    if now is None or np.isnan((history := series(frame.run, _likelihood, "likelihood")).values).all():
        return waiting(frame)
    low, high = float(np.nanmin(history.values)), float(np.nanmax(history.values))
    plot = over_steps(
        room, frame.run, history.edits, tr("mean ln P of the points"), low, max(high, low + 0.5)
    )
    curve = Curve(np.array([history.times, history.values[:, 0]]))
    plot.marks.update(up_to("likelihood", curve, now.time, plot.viewport))
    if not np.isnan(value := _likelihood(now)[0]):
        plot.marks["now"] = dots((now.time, value), Marker("ink", 9, "dot"))
    return [plot]


class LikelihoodView(Timeline):
    data = staticmethod(data)
