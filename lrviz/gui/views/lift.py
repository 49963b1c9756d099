"""Three features as a cube that turns under the pointer, with the separating plane in it."""

from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from lrviz.analysis.space import Space, chart_of_axes, grid_lines, walls
from lrviz.arrays import Bools, Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments, fill_polygon, through
from lrviz.gui.drawing.text import elided, text_width, write_haloed, write_tag
from lrviz.gui.guard import guarded
from lrviz.gui.plane.tools.point import CLICK_PIXELS
from lrviz.gui.player import Player
from lrviz.gui.views.spaces import SpaceView, bounds_of, flat, shares
from lrviz.training.function import Function

_CORNERS = np.array([*product((-1.0, 1.0), repeat=3)])
_EDGES = np.array(
    [(a, b) for a, b in product(_CORNERS, repeat=2) if (b - a).sum() == np.abs(b - a).sum() == 2]
)
_RADIANS_A_PIXEL = 0.011


def camera(turn: tuple[float, float]) -> Floats:
    """Rows: rightwards, upwards, and towards the eye."""
    (sin, rise), (cos, level) = np.sin(turn), np.cos(turn)
    return np.array([[cos, -sin, 0], [sin * rise, cos * rise, level], [-sin * level, -cos * level, rise]])


def hidden_by_walls(rows: Floats, places: Floats, eye: Floats) -> Bools:
    """Whether the way from each of (n, 3) places out of the cube, towards the eye, crosses a boundary."""
    exits = places + eye * ((np.sign(eye) - places) / np.where(eye == 0, 1e-9, eye))[:, eye != 0].min(
        axis=1, keepdims=True
    )
    here, there = ((at @ rows[:, :3].T + rows[:, 3]).argmax(axis=1) for at in (places, exits))
    return np.asarray(here != there)


class LiftView(SpaceView):
    dimensions = 3

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._grabbed: tuple[QPointF, tuple[float, float]] | None = None
        self._turning = False

    def plot_marks(self, painter: QPainter, function: Function, x: Floats) -> None:
        space, look, eye = Space(function), theme.current(), camera(self.frame.scene.show.turn)
        places, axes = space.embed(x), self.axes(len(space.titles))
        chart, plane = chart_of_axes(places, axes), bounds_of(x, 0.02)
        own = bounds_of(chart.coordinates(places), 0.1)
        rect = self.rect().adjusted(0, self.top_of_plot, 0, 0)
        radius = min(rect.width() / 3.05, rect.height() / 3.2)

        def cube(x: Floats) -> Floats:
            """From the floor, where the plane lies, to their places."""
            some = x.reshape(2, -1)
            start = np.vstack([shares(some, plane), np.zeros(some.shape[1])])
            end = shares(chart.coordinates(space.embed(some)), own)
            return np.asarray(2 * (start + self.progress * (end - start)) - 1).T.reshape(*x.shape[1:], 3)

        def pixels(places: Floats) -> Floats:
            return np.asarray(places @ eye[:2].T * (radius, -radius) + (rect.center().x(), rect.center().y()))

        # The scores are linear, so the middle and one step along each axis tell all.
        samples = own[:, :1] + np.diff(own) * (np.eye(3, 4) + 1) / 2
        z = (
            space.outputs(chart.places(samples))
            - function.model.threshold
            - function.cut(self.frame.threshold)
        )
        rows = np.column_stack([z[:, :3] - z[:, 3:], z[:, 3]])
        rows = np.vstack([rows, np.zeros(4)]) if len(rows) == 1 else rows

        painter.setClipRect(rect)
        fill_polygon(painter, pixels(_CORNERS[[0, 2, 6, 4]]), theme.faded(look.hover, 0.55))
        draw_segments(painter, pixels(_EDGES), look.edge, 1)
        points, grid = cube(x), through(cube(grid_lines(flat(plane))))
        grid = grid[(np.abs(grid) <= 1.02).all(axis=(1, 2))]
        behind, covered = (
            hidden_by_walls(rows, points, eye[2]),
            hidden_by_walls(rows, grid.mean(axis=1), eye[2]),
        )
        for back in (True, False):
            draw_segments(painter, pixels(grid[covered == back]), theme.faded(look.ink, 0.2), 1)
            for near in (False, True):
                among = (behind == back) & ((points @ eye[2] > 0) == near)
                self.mark(painter, pixels(points), among, self.marker_growth)
            painter.setOpacity(self.arrival)
            for wall in walls(rows) if back else ():
                fill_polygon(painter, pixels(wall), theme.faded(look.strong_edge, 0.55))
                draw_segments(painter, through(pixels(np.vstack([wall, wall[:1]]))), look.ink, 1.8)
            painter.setOpacity(1)
        titles = (
            [space.titles[axis] for axis in axes]
            if self.progress == 1
            else ["x₁", "x₂"] * (self.progress == 0)
        )
        self._paint_titles(painter, rect, pixels(_EDGES), titles)
        if not chart.exact:
            write_tag(
                painter, np.array([rect.left(), rect.top()], float), f"a slice: 3 of {len(places)}", rect
            )

    def _paint_titles(self, painter: QPainter, rect: QRect, edges: Floats, titles: list[str]) -> None:
        """Beside the lowest edge along each axis of the floor, and the leftmost upright one."""
        font, middles = theme.font(13, bold=True), edges.mean(axis=1)
        for axis, title in enumerate(titles):
            along = middles[_EDGES[:, 0, axis] != _EDGES[:, 1, axis]]
            x, y = along[along[:, 0].argmin()] if axis == 2 else along[along[:, 1].argmax()] + (0, 13)
            title = elided(title, font, 110)
            half = text_width(title, font) / 2 + 3
            x = min(max(x - half * (axis == 2), half), rect.width() - half)
            write_haloed(
                painter,
                QPointF(x, min(y, rect.bottom() - 8)),
                title,
                font,
                QColor(theme.current().quiet),
                0.5,
            )

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed, self._turning = (event.position(), self.frame.scene.show.turn), False

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed:
            start, (around, above) = self._grabbed
            self._turning |= QLineF(start, event.position()).length() >= CLICK_PIXELS
            moved = (event.position() - start) * _RADIANS_A_PIXEL * self._turning
            turn = (around + moved.x()) % (2 * np.pi), min(np.pi / 2, max(-np.pi / 2, above + moved.y()))
            self.player.drag(lambda scene: scene.with_show(turn=turn))

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grabbed and not self._turning:
            self.pick_at(event.position())
        self._grabbed = None
