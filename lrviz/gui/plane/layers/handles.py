"""What can be dragged: a feature map's handles, and the boundary's knob and its arrow w."""

import numpy as np

from lrviz.gui.plane.boundary_handles import boundary_handles, feature_handles
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import INK, Curve, Label, Marker, Marks, Scatter, arrows, dots

RADIUS = 10


def data(state: PlaneState) -> Marks:
    marks = Marks()
    for name, place in feature_handles(state.frame).items():
        marks[f"handle {name}"] = dots(place, Marker("ink", 2 * RADIUS, "target"))
        marks[f"name of {name}"] = Label(place, name, INK, 16, (12, -16), 0, bold=True, backing="wash")
    return marks


def on_boundary(state: PlaneState) -> Marks:
    viewport = state.viewport
    handles = boundary_handles(state.frame, state.mouse, state.viewport)
    if handles is None:
        return {}
    knob, tip = (np.array([end.toTuple()]) for end in handles)
    if state.frame.points.single_feature:
        markers = [Marker("ink", 13, "knob"), Marker("ink", 16, "handle")]
        return {"knob and tip": Scatter(viewport.places(np.vstack([knob, tip])), markers, np.arange(2))}
    ahead = (tip - knob) / np.hypot(*(tip - knob)[0])
    places = viewport.places(np.vstack([knob, tip, knob + 7 * ahead, tip + 4 * ahead, tip + 23 * ahead]))
    markers = [Marker("ink", 13, "knob"), Marker("ink", 20, "handle")]
    return {
        "knob and tip": Scatter(places[:, :2], markers, np.arange(2)),
        "arrow w": Curve(arrows(places[:, 2:3], places[:, 3:4], viewport, 8), pairs=True),
        "w": Label(places[:, 4], "w", size=16, bold=True, backing="wash"),
    }
