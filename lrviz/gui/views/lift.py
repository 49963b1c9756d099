"""Three features as a cube that turns under the pointer, with the separating plane in it."""

from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from lrviz.analysis.space import Space, chart_of_axes, grid_lines, walls
from lrviz.arrays import Bools, Floats
from lrviz.gui import theme
from lrviz.gui.drawing.text import elided, text_width
from lrviz.gui.plane.tools.point import CLICK_PIXELS
from lrviz.gui.plots.marks import QUIET, Area, Curve, Figure, Ink, Label, Marks, tag
from lrviz.gui.plots.viewport import NONE, Room, Viewport
from lrviz.gui.views.marked import sample_of
from lrviz.gui.views.plot_view import Figures
from lrviz.gui.views.spaces import SpaceView, axes_of, bounds_of, flat, marker_growth, progress_of, shares
from lrviz.language import tr
from lrviz.session.frame import Frame

_CORNERS = np.array([*product((-1.0, 1.0), repeat=3)])
_EDGES = np.array(
    [(a, b) for a, b in product(_CORNERS, repeat=2) if (b - a).sum() == np.abs(b - a).sum() == 2]
)
_RADIANS_A_PIXEL = 0.011


def camera(turn: tuple[float, float]) -> Floats:
    """Rows: rightwards, upwards, and towards the eye."""
    sin, rise = np.sin(turn)
    cos, flatness = np.cos(turn)
    return np.array(
        [[cos, -sin, 0], [sin * rise, cos * rise, flatness], [-sin * flatness, -cos * flatness, rise]]
    )


def hidden_by_walls(rows: Floats, places: Floats, eye: Floats) -> Bools:
    """Whether the way from each of (n, 3) places out of the cube, towards the eye, crosses a boundary."""
    distances = ((np.sign(eye) - places) / np.where(eye == 0, 1e-9, eye))[:, eye != 0]
    exits = places + eye * distances.min(axis=1, keepdims=True)
    here, there = ((at @ rows[:, :3].T + rows[:, 3]).argmax(axis=1) for at in (places, exits))
    return np.asarray(here != there)


def data(frame: Frame, room: Room) -> Figures:
    """The cube runs from −1 to 1, and is seen from far away."""
    if isinstance(sample := sample_of(frame), str):
        return sample
    function = sample.function
    eye = camera(frame.scene.show.turn)
    progress, arrival = progress_of(frame)
    space = Space(function)
    plane = bounds_of(sample.x, 0.02)
    places = space.embed(sample.x)
    axes = axes_of(frame, 3, len(space.titles))
    chart = chart_of_axes(places, axes)
    own = bounds_of(chart.coordinates(places), 0.1)
    viewport = room.viewport((-1.53, 1.53, -1.6, 1.6), NONE, equal=True)

    def cube(x: Floats) -> Floats:
        """From the floor, where the plane lies, to their places."""
        some = x.reshape(2, -1)
        start = np.vstack([shares(some, plane), np.zeros(some.shape[1])])
        end = shares(chart.coordinates(space.embed(some)), own)
        return np.asarray(2 * (start + progress * (end - start)) - 1).T.reshape(*x.shape[1:], 3)

    def seen(places: Floats) -> Floats:
        return np.asarray(eye[:2] @ places.reshape(-1, 3).T)

    # The scores are linear, so the middle and one step along each axis tell all.
    z = space.outputs(chart.places(own[:, :1] + np.diff(own) * (np.eye(3, 4) + 1) / 2))
    z = z - function.model.threshold - function.cut(frame.threshold)
    rows = np.column_stack([z[:, :3] - z[:, 3:], z[:, 3]])
    rows = np.vstack([rows, np.zeros(4)]) if len(rows) == 1 else rows
    inside = cube(sample.x)
    lines = cube(grid_lines(flat(plane)))
    grid = np.stack([lines[:, :-1], lines[:, 1:]], axis=2).reshape(-1, 2, 3)
    grid = grid[(np.abs(grid) <= 1.02).all(axis=(1, 2))]
    behind, covered = (hidden_by_walls(rows, each, eye[2]) for each in (inside, grid.mean(axis=1)))
    order = np.argsort(inside @ eye[2])
    marks: Marks = {
        "floor": Area(seen(_CORNERS[[0, 2, 6, 4]]), Ink("hover", alpha=0.55)),
        "cube": Curve(seen(_EDGES), Ink("edge"), 1, pairs=True),
    }
    for back, side in ((True, "behind"), (False, "in front")):
        marks[f"grid {side}"] = Curve(seen(grid[covered == back]), Ink(alpha=0.2), 1, pairs=True)
        far_to_near = sample._replace(indices=sample.indices[order])
        marks |= far_to_near.marks(
            seen(inside[order]), f"points {side}", behind[order] == back, marker_growth(sample, room)
        )
        for at, wall in enumerate(walls(rows) if back and arrival else (), 1):
            marks[f"wall {at}"] = Area(seen(wall), Ink("strong_edge", alpha=0.55 * arrival))
            marks[f"edge of wall {at}"] = Curve(seen(np.vstack([wall, wall[:1]])), Ink(alpha=arrival), 1.8)
    titles = [space.titles[axis] for axis in axes] if progress == 1 else ["x₁", "x₂"] * (progress == 0)
    marks |= _titles(titles, seen(_EDGES.mean(axis=1)), viewport)
    left, right, _, top = viewport.bounds
    if not chart.exact:
        # Translators: so many of a space's dimensions are shown.
        marks["slice"] = tag((left, top), tr("a slice: {shown} of {total}", shown=3, total=len(places)))
    return [Figure(room, viewport, marks | sample.size_at((right, top)), dragged=True)]


def _titles(titles: list[str], middles: Floats, viewport: Viewport) -> Marks:
    """Beside the lowest edge along each axis of the floor, and the leftmost upright one."""
    font = theme.font(13, bold=True)
    marks = Marks()
    for axis, title in enumerate(titles):
        along = middles[:, _EDGES[:, 0, axis] != _EDGES[:, 1, axis]]
        text = elided(title, font, 110)
        x, y = viewport.pixels(along[:, along[0 if axis == 2 else 1].argmin()])
        y += 13 * (axis < 2)
        half = text_width(text, font) / 2 + 4
        x = min(max(x - half * (axis == 2), half), viewport.width - half)
        at = viewport.places(np.array([[x, min(y, viewport.rect.bottom() - 8)]]))[:, 0]
        marks[f"title {axis + 1}"] = Label(at, text, QUIET, 13, bold=True, backing="wash")
    return marks


class LiftView(SpaceView):
    dimensions = 3
    data = staticmethod(data)

    def dragged(self, start: QPointF, at: QPointF) -> None:
        if at is start:
            self._turn = self.frame.scene.show.turn
            self._turning = False
        self._turning |= QLineF(start, at).length() >= CLICK_PIXELS
        if self._turning:
            around, above = np.add(self._turn, ((at - start) * _RADIANS_A_PIXEL).toTuple()).tolist()
            turn = around % (2 * np.pi), min(np.pi / 2, max(-np.pi / 2, above))
            self.player.drag(lambda scene: scene.with_show(turn=turn))
