"""A feature or hidden space: the same points, the plane's grid warped, and the boundary made straight."""

import numpy as np

from lrviz.analysis.space import Chart, Space, chart_edge_on, chart_of_axes, grid_lines
from lrviz.analysis.surface import Grid
from lrviz.arrays import Floats
from lrviz.gui.plane.layers.margins import margin_lines
from lrviz.gui.plots.marks import INK, Curve, Figure, Ink, Marks, apart, tag
from lrviz.gui.plots.shading import field
from lrviz.gui.plots.ticks import Axis, number_axis
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views.marked import Sample, sample_of
from lrviz.gui.views.plot_view import Figures
from lrviz.gui.views.spaces import SpaceView, axes_of, bounds_of, flat, marker_growth, progress_of, shares
from lrviz.language import tr
from lrviz.session.frame import Frame

_NODES = 56


def chart_of(sample: Sample, earlier: Chart | None = None) -> Chart:
    space = Space(sample.function, sample.frame.scene.show.layer)
    places = space.embed(sample.x)
    axes = axes_of(sample.frame, 2, len(space.titles))
    return chart_of_axes(places, axes) if axes else chart_edge_on(space, places, earlier)


def _titles(space: Space, axes: tuple[int, ...]) -> list[str]:
    if axes:
        return [(*space.titles, "")[axis] for axis in axes]
    if space.rows is None:
        # Translators: the titles of two axes, along which the points spread most and next most.
        return [tr("widest direction"), tr("next widest")]
    # Translators: the titles of two axes; “across” means at right angles to.
    return [tr("along w"), tr("across w")] if len(space.rows) == 1 else [tr("along w¹ − w²"), tr("across it")]


def _plot(sample: Sample, chart: Chart, room: Room) -> Figure:
    frame = sample.frame
    function = sample.function
    x = sample.x
    space = Space(function, frame.scene.show.layer)
    progress, arrival = progress_of(frame)
    axes = axes_of(frame, 2, len(space.titles))
    plane = bounds_of(x, 0.14)
    own = bounds_of(chart.coordinates(space.embed(x)), 0.14)
    if space.span and axes:
        own = bounds_of(np.array([space.span] * 2, float), 0.07)
    # Until it sets out, the plot is in the plane's own coordinates.
    home, titles = (own, _titles(space, axes)) if progress else (plane, ["x₁", "x₂"])
    viewport = (room if progress == 1 else room._replace(zooms=())).viewport(flat(home))

    def moved(x: Floats) -> Floats:
        start = shares(x.reshape(2, -1), plane)
        end = shares(chart.coordinates(space.embed(x.reshape(2, -1))), own).clip(-50, 50)
        return np.asarray(home[:, :1] + (start + progress * (end - start)) * np.diff(home)).reshape(x.shape)

    marks = Marks()
    grid = Grid(viewport.bounds, _NODES)
    surface = (
        grid.of_outputs(function, space.outputs(chart.places(grid.x)), space.rows is not None)
        if arrival
        else None
    )
    if surface:
        marks["field"] = field(surface, viewport.bounds, arrival)
    marks["warped grid"] = Curve(apart(moved(grid_lines(flat(bounds_of(x, 0.02))))), Ink(alpha=0.26), 1)
    marks |= sample.marks(moved(x), larger=marker_growth(sample, room))
    if arrival < 1:  # the plane's own boundary, which straightens as it goes
        curve = Grid(flat(plane), _NODES).surface(function).at_threshold(frame.threshold).boundary
        ends = viewport._replace(bounds=flat(plane)).at_shares(curve).reshape(2, -1, 2)
        marks["bent boundary"] = Curve(
            apart(moved(ends[..., :1] + np.diff(ends) * np.linspace(0, 1, 4))), INK, 2.4
        )
    left, right, bottom, top = viewport.bounds
    if surface:
        line = viewport.at_shares(surface.at_threshold(frame.threshold).boundary)
        marks["boundary"] = Curve(line, Ink(alpha=arrival), 2.4, pairs=True)
        marks |= (
            margin_lines(surface, function.model.sharpness, viewport, arrival)
            if function.model.margin
            else {}
        )
        if not chart.exact:
            text = tr("a slice: {shown} of {total}", shown=2, total=len(chart.mean))
            marks["slice"] = tag((left, top), text)
    marks |= sample.size_at((right, bottom))
    if progress not in (0, 1):  # between the two ends, no numbers are true
        return Figure(room, viewport, marks, (Axis(""), Axis("")))
    across = number_axis(titles[0], left, right, viewport.width, 55)
    up = number_axis(titles[1], bottom, top, viewport.height, 45) if titles[1] else Axis("")
    return Figure(
        room, viewport, marks, (across, up), reading=viewport.reader("→", "↑") if progress else None
    )


def data(frame: Frame, room: Room) -> Figures:
    sample = sample_of(frame)
    return sample if isinstance(sample, str) else [_plot(sample, chart_of(sample), room)]


class FlatSpaceView(SpaceView):
    dimensions = 2
    chart: Chart | None = None

    def figures_in(self, room: Room) -> Figures:
        """Each chart follows the one before, so that the picture does not flip."""
        if isinstance(sample := sample_of(self.frame), str):
            return sample
        self.chart = chart_of(sample, self.chart)
        return [_plot(sample, self.chart, room)]
