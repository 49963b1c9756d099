"""Test error against the number of training points, for each compared set-up."""

import math

import numpy as np

from lrviz.gui import theme
from lrviz.gui.drawing.text import elided
from lrviz.gui.plots.marks import INK, QUIET, Area, Curve, Figure, Ink, Label, Legend, Marks, level
from lrviz.gui.plots.ticks import Axis, number_axis, reading, round_step
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views.plot_view import Figures, PlotView
from lrviz.language import tr, tr_as, tr_n
from lrviz.session.frame import Frame
from lrviz.wording import brief

_TICK_GAP = 26  # pixels


def data(frame: Frame, room: Room) -> Figures:
    curves = frame.curves
    if curves is None:
        return tr("Drawing the first samples…")
    if len(curves.sizes) < 2:
        return tr("This takes more labelled points of two classes, and finite features.")
    x = np.log(curves.sizes)
    floor = curves.least
    low = min(float(curves.means.min()), floor or 1)
    high = float(curves.means.max())
    step = round_step(max(high - low, 0.01) / 4)
    low = max(0, step * math.floor(low / step - 0.3))
    high = step * math.ceil(high / step + 0.6 * len(curves.means))
    viewport = room.viewport((x[0], x[-1], low, high), (58 + 7 * (step < 0.01), 8, 40, 22), (8, 12, 0, 0))
    left, right, bottom, top = viewport.bounds
    ticks: list[tuple[float, str]] = []
    for at, size in zip(x.tolist(), curves.sizes, strict=True):
        if not ticks or at - ticks[-1][0] >= _TICK_GAP * viewport.unit[0]:
            ticks.append((at, brief(size)))
    across = Axis(tr("training points"), tuple(ticks))
    if curves.done < 1:
        # Translators: how many of the random samples have been fitted so far.
        status = tr("{share:.0%} of the draws", share=curves.done)
    else:
        status = tr("tested on {points}", points=curves.tested_on)
    marks: Marks = {"status": Label((right, top), status, QUIET, offset=(0, -12), align=1)}
    if floor is not None:
        marks["bayes"] = Curve(level([floor], left, right), QUIET, 1, pairs=True)
        marks["name of bayes"] = Label((left, floor), tr("Bayes"), QUIET, offset=(5, 9), align=0)
    for index, (means, margins) in enumerate(zip(curves.means, curves.margins, strict=True)):
        band = np.hstack([[x, means + margins], np.array([x, means - margins])[:, ::-1]])
        marks[f"band {index + 1}"] = Area(band, Ink("quiet", alpha=0.2))
        marks[f"error {index + 1}"] = Curve(np.array([x, means]), INK, 2 + (index == 2), setup=index)
    names = (elided(name, theme.font(12), viewport.width - 44) for name in frame.names)
    marks["key"] = Legend([(name, INK, index) for index, name in enumerate(names)])

    def read(size: float, error: float) -> str:
        column = int(np.abs(x - size).argmin())
        errors = curves.means[:, column]
        nearest = float(errors[np.abs(errors - error).argmin()])
        count = tr_n("{count:,} point", "{count:,} points", curves.sizes[column])
        return count + ", " + reading(tr_as("the test error", "error"), nearest, viewport.unit[1])

    return [
        Figure(
            room,
            viewport,
            marks,
            (across, number_axis(tr("test error"), bottom, top, viewport.height, 34)),
            True,
            read,
        )
    ]


class LearningView(PlotView):
    data = staticmethod(data)

    def depends_on(self) -> object:
        return self.frame.curves, self.frame.names
