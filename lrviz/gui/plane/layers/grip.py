"""The boundary's knob and its arrow w."""

import numpy as np

from lrviz.gui.plane.grip import grip_of
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Label, Marker, Marks, arrows, dots


def data(state: PlaneState) -> Marks:
    viewport, grip = state.viewport, grip_of(state.frame, state.hand, state.viewport)
    if grip is None:
        return {}
    knob, tip = (np.array([end.toTuple()]) for end in grip)
    ahead = (tip - knob) / np.hypot(*(tip - knob)[0])
    knob, tip, head, name = map(viewport.places, (knob, tip, tip + 4 * ahead, tip + 23 * ahead))
    handles = [Marker("ink", 20, "handle"), Marker("ink", 13, "knob")]
    return {
        "tip of w": dots(tip, handles[0]),
        "arrow w": Curve(arrows(knob, head, viewport, 8), pairs=True),
        "knob": dots(knob, handles[1]),
        "w": Label(name[:, 0], "w", size=16, bold=True, backing="wash"),
    }
