"""The boundary's knob and its arrow w."""

import numpy as np

from lrviz.gui.plane.grip import grip_of
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Label, Marker, Marks, Scatter, arrows


def data(state: PlaneState) -> Marks:
    viewport, grip = state.viewport, grip_of(state.frame, state.hand, state.viewport)
    if grip is None:
        return {}
    knob, tip = (np.array([end.toTuple()]) for end in grip)
    ahead = (tip - knob) / np.hypot(*(tip - knob)[0])
    places = viewport.places(np.vstack([knob, tip, knob + 7 * ahead, tip + 4 * ahead, tip + 23 * ahead]))
    handles = [Marker("ink", 13, "knob"), Marker("ink", 20, "handle")]
    return {
        "knob and tip": Scatter(places[:, :2], handles, np.arange(2)),
        "arrow w": Curve(arrows(places[:, 2:3], places[:, 3:4], viewport, 8), pairs=True),
        "w": Label(places[:, 4], "w", size=16, bold=True, backing="wash"),
    }
