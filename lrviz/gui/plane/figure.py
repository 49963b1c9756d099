"""The plane as a figure: its axes, and the marks of each layer that is on."""

from dataclasses import replace
from functools import lru_cache

from lrviz.data.points import Words
from lrviz.gui.plane import tags
from lrviz.gui.plane.heights import axis_of
from lrviz.gui.plane.layers import ABOVE_TAGS, ALWAYS_FRESH, LAYERS, ONE_PREDICTOR, Layer
from lrviz.gui.plane.positions import bounds_of
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Figure, Marks
from lrviz.gui.plots.ticks import Axis, number_axis
from lrviz.gui.plots.viewport import AXES, Margins, Room, Viewport
from lrviz.session.frame import Frame
from lrviz.wording import shortened

_WORDS: Margins = (96, *AXES[1:])
_LONGEST_WORD = 9  # characters, beside the plane


def viewport_of(frame: Frame, room: Room, margins: Margins = AXES) -> Viewport:
    """Drawn points have the same scale on both axes, and a table's columns each their own."""
    margins = _WORDS if margins == AXES and frame.points.words[1] else margins
    inside = room.viewport((0, 1, 0, 1), margins).rect
    return Viewport.of(bounds_of(frame.scene), inside, equal=frame.points.columns is None)


@lru_cache(maxsize=8)
def _axis(title: str, low: float, high: float, pixels: int, words: Words) -> Axis:
    if words is None:
        return number_axis(title, low, high, pixels)
    return Axis(title, tuple((code, word) for code, word in enumerate(words) if low < code < high))


def plane_axes(state: PlaneState) -> tuple[Axis, Axis]:
    viewport = state.viewport
    left, right, bottom, top = viewport.bounds
    points = state.frame.points
    first, second = points.columns if points.columns and points.terms else ("", "")
    if points.single_feature:
        across = _axis(first or "x", left, right, viewport.width, points.words[0])
        return across, axis_of(state.heights, points, state.frame.scene.data.label)
    words = points.words[1] and (
        shortened(points.words[1][0], _LONGEST_WORD),
        shortened(points.words[1][1], _LONGEST_WORD),
    )
    return (
        _axis(f"x₁:  {first}" if first else "x₁", left, right, viewport.width, points.words[0]),
        _axis(f"x₂:  {second}" if second else "x₂", bottom, top, viewport.height, words),
    )


def _marks(state: PlaneState, layers: list[Layer]) -> Marks:
    shown = (data for name, data in layers if name is None or state.frame.shows(name))
    return {name: mark for data in shown for name, mark in data(state).items()}


def data(state: PlaneState, room: Room, *, axes: bool = True) -> Figure:
    marks = _marks(state, ONE_PREDICTOR if state.frame.points.single_feature else LAYERS)
    marks |= tags.data(state, marks) | _marks(state, ABOVE_TAGS)
    return Figure(room, state.viewport, marks, plane_axes(state) if axes else None)


def moved_on(earlier: Figure, state: PlaneState) -> Figure:
    """Only the field and the boundary, with its grip. While steps race, the rest may lag by two frames."""
    if state.frame.points.single_feature:  # whose curves are quick to work out
        return data(state, earlier.room)
    return replace(earlier, marks=earlier.marks | _marks(state, ALWAYS_FRESH))
