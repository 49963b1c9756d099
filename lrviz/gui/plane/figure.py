"""The plane as a figure: its axes, and the marks of each layer that is on."""

from dataclasses import replace
from functools import lru_cache

from lrviz.gui.plane import tags
from lrviz.gui.plane.layers import ABOVE_TAGS, ALWAYS_FRESH, LAYERS, Layer
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Figure, Marks
from lrviz.gui.plots.ticks import Axis, number_axis
from lrviz.gui.plots.viewport import AXES, Margins, Room, Viewport
from lrviz.session.frame import Frame


def viewport_of(frame: Frame, room: Room, margins: Margins = AXES) -> Viewport:
    """Drawn points have the same scale on both axes, and a table's columns each their own."""
    inside = room.viewport((0, 1, 0, 1), margins).rect
    return Viewport.of(frame.scene.show.bounds, inside, equal=frame.points.columns is None)


@lru_cache(maxsize=4)
def plane_axes(viewport: Viewport, columns: tuple[str, str] | None) -> tuple[Axis, Axis]:
    left, right, bottom, top = viewport.bounds
    named = columns and columns != ("x1", "x2")
    first, second = (f"x₁:  {columns[0]}", f"x₂:  {columns[1]}") if columns and named else ("x₁", "x₂")
    up = number_axis(second, bottom, top, viewport.height) if not columns or columns[1] else Axis("")
    return number_axis(first, left, right, viewport.width), up


def _marks(state: PlaneState, layers: list[Layer]) -> Marks:
    shown = (data for name, data in layers if name is None or state.frame.shows(name))
    return {name: mark for data in shown for name, mark in data(state).items()}


def data(state: PlaneState, room: Room, *, axes: bool = True) -> Figure:
    marks = _marks(state, LAYERS)
    marks |= tags.data(state, marks) | _marks(state, ABOVE_TAGS)
    return Figure(
        room, state.viewport, marks, plane_axes(state.viewport, state.frame.points.columns) if axes else None
    )


def moved_on(earlier: Figure, state: PlaneState) -> Figure:
    """Only the field and the boundary, with its grip. While steps race, the rest may lag by two frames."""
    return replace(earlier, marks=earlier.marks | _marks(state, ALWAYS_FRESH))
