"""The handles of a feature map, which can be dragged."""

from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import INK, Label, Marker, Marks, dots

RADIUS = 10


def data(state: PlaneState) -> Marks:
    marks = Marks()
    for name, place in state.frame.setup.features.handles.items():
        marks[f"handle {name}"] = dots(place, Marker("ink", 2 * RADIUS, "target"))
        marks[f"name of {name}"] = Label(place, name, INK, 16, (12, -16), 0, bold=True, backing="wash")
    return marks
