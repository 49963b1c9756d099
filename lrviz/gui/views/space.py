"""A feature or hidden space: the same points, the plane's grid warped, and the boundary made straight."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.analysis.space import Chart, Space, chart_edge_on, chart_of_axes, grid_lines
from lrviz.analysis.surface import Grid
from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.axes import AxesPicture, Axis, number_axis, plot_rect
from lrviz.gui.drawing.marks import draw_grid_image, draw_segments, through
from lrviz.gui.drawing.shading import coloured
from lrviz.gui.drawing.text import write_tag
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.plane.layers.margins import draw_margins
from lrviz.gui.player import Player
from lrviz.gui.views.spaces import SpaceView, bounds_of, flat, shares
from lrviz.models.svm import Svm
from lrviz.training.function import Function

_NODES = 56


class FlatSpaceView(SpaceView):
    dimensions = 2

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._axes = AxesPicture()
        self.chart: Chart | None = None
        self.viewport: Viewport | None = None

    def plot_marks(self, painter: QPainter, function: Function, x: Floats) -> None:
        space, look = Space(function, self.frame.scene.show.layer), theme.current()
        places, axes = space.embed(x), self.axes(len(space.titles))
        chart = self.chart = chart_of_axes(places, axes) if axes else chart_edge_on(space, places, self.chart)
        own, plane = bounds_of(chart.coordinates(places), 0.14), bounds_of(x, 0.14)
        if space.span and axes:
            own = bounds_of(np.array([space.span] * 2, float), 0.07)
        rect = plot_rect(self.size()).adjusted(0, self.top_of_plot, 0, 0)
        viewport = self.viewport = Viewport.of(flat(own), rect)
        titles = [(*space.titles, "")[axis] for axis in axes] or _edge_on_titles(space)
        self._paint_axes(
            painter,
            *((viewport, titles) if self.progress > 0.5 else (Viewport.of(flat(plane), rect), ["x₁", "x₂"])),
        )

        def pixels(x: Floats) -> Floats:
            start = shares(x.reshape(2, -1), plane)
            end = shares(chart.coordinates(space.embed(x.reshape(2, -1))), own).clip(-50, 50)
            across, up = start + self.progress * (end - start)
            return viewport.from_shares(np.column_stack([across, 1 - up])).reshape(*x.shape[1:], 2)

        painter.setClipRect(rect)
        grid = Grid(viewport.bounds, _NODES)
        surface = grid.of_outputs(function, space.outputs(chart.places(grid.x)), space.rows is not None)
        painter.setOpacity(self.arrival)
        draw_grid_image(painter, rect, coloured(surface))
        painter.setOpacity(1)
        draw_segments(
            painter, through(pixels(grid_lines(flat(bounds_of(x, 0.02))))), theme.faded(look.ink, 0.26), 1
        )
        self.mark(painter, pixels(x), larger=self.marker_growth)
        if self.arrival < 1:  # the plane's own boundary, which straightens as it goes
            curve = Grid(flat(plane), _NODES).surface(function).at_threshold(self.frame.threshold).boundary
            ends = (
                np.moveaxis(curve * (1, -1) + (0, 1), -1, 0) * np.diff(plane)[..., None] + plane[:, :1, None]
            )
            pieces = ends[..., :1] + np.diff(ends) * np.linspace(0, 1, 4)
            draw_segments(painter, through(pixels(pieces)), look.ink, 2.4)
        painter.setOpacity(self.arrival)
        draw_segments(
            painter, viewport.from_shares(surface.at_threshold(self.frame.threshold).boundary), look.ink, 2.4
        )
        if isinstance(function.model, Svm):
            draw_margins(painter, surface, viewport)
        if not chart.exact:
            write_tag(
                painter, np.array([rect.left(), rect.top()], float), f"a slice: 2 of {len(places)}", rect
            )
        painter.setOpacity(1)

    def _paint_axes(self, painter: QPainter, viewport: Viewport, titles: list[str]) -> None:
        """Between the two ends, no numbers are true."""
        left, right, bottom, top = viewport.bounds
        across, up = Axis(""), Axis("")
        if self.progress in (0, 1):
            across = number_axis(titles[0], left, right, viewport.width, 55)
            up = number_axis(titles[1], bottom, top, viewport.height, 45) if titles[1] else up
        self._axes.paint(painter, self.size(), viewport, across, up)


def _edge_on_titles(space: Space) -> list[str]:
    if space.rows is None:
        return ["widest direction", "next widest"]
    return ["along w", "across w"] if len(space.rows) == 1 else ["along w¹ − w²", "across it"]
