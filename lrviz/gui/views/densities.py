"""A Gaussian model seen along each axis: prior times density for each class, over its points."""

import numpy as np

from lrviz.gui.plots.marks import Area, Curve, Figure, Ink, Marks, upright
from lrviz.gui.plots.ticks import Axis, number_axis
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views.base import waiting
from lrviz.gui.views.plot_view import Figures, PlotView
from lrviz.language import tr
from lrviz.session.frame import Frame
from lrviz.session.interpolation import eased
from lrviz.training.function import Function
from lrviz.wording import subscript

_MOST_TICKS = 300
_DEVIATIONS = np.linspace(-3.6, 3.6, 41)


def _plot(frame: Frame, function: Function, axis: int, room: Room) -> Figure:
    assert function.gaussians
    priors, means, covariances, *_ = function.gaussians
    deviations = np.sqrt(covariances[:, axis, axis].clip(1e-250))
    peaks = priors / deviations / np.sqrt(2 * np.pi)
    low, high = frame.scene.show.bounds[2 * axis : 2 * axis + 2]
    viewport = room.viewport((low, high, 0, 1.05 * float(peaks.max())), (24, 10, 40, 4))
    stride = (1 + len(frame.points) // _MOST_TICKS) | 1
    x = frame.points.x[axis, ::stride]
    labels = frame.points.labels[::stride]
    grown = eased(frame.revealed("ellipses"))
    shown = eased(frame.revealed("means"))
    marks = Marks()
    for k, mean, deviation, peak in zip(
        function.encoding.classes, means[:, axis], deviations, peaks, strict=True
    ):
        if grown:
            bell = np.array([mean + deviation * _DEVIATIONS, grown * peak * np.exp(-0.5 * _DEVIATIONS**2)])
            marks[f"under bell {k + 1}"] = Area(bell, Ink(k, alpha=0.16))
            marks[f"bell {k + 1}"] = Curve(bell, Ink(k))
        marks[f"points {k + 1}"] = Curve(
            upright(x[labels == k], 0, 6 * viewport.unit[1]), Ink(k), 1, pairs=True
        )
        marks[f"mean {k + 1}"] = Curve(upright([mean], 0, shown * peak), Ink(k), 1, pairs=True)
    name = f"x{subscript(axis + 1)}"
    axes = number_axis(name, *viewport.bounds[:2], viewport.width, 45), Axis(f"P({name}, C)")
    return Figure(room, viewport, marks, axes, reading=viewport.reader(name, tr("density")))


def data(frame: Frame, room: Room) -> Figures:
    picture = frame.run.picture
    if not (picture and picture.function.gaussians):
        return waiting(frame)
    count = 1 if frame.points.single_feature else 2
    bands = (room.band(axis, axis * (room.height // count), room.height // count) for axis in range(count))
    return [_plot(frame, picture.function.alone, axis, band) for axis, band in enumerate(bands)]


class DensitiesView(PlotView):
    data = staticmethod(data)

    def depends_on(self) -> object:
        frame = self.frame
        return frame.run.picture, frame.points, min(frame.reveal, 2), frame.scene.show.bounds
