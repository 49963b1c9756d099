"""The probe: a cross-hair with the function's value there."""

import numpy as np

from lrviz.explain.probe import reading
from lrviz.gui.drawing.text import plain
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Marks, paired, tag
from lrviz.scene.probe import spot_of

_ARMS = np.array([[1, -1, 0, 0], [0, 0, 1, -1]])


def data(state: PlaneState) -> Marks:
    frame = state.frame
    viewport = state.viewport
    spot = spot_of(frame.scene, state.mouse.hover if state.mouse.tool == "probe" else None)
    at = state.shown_at(spot) if spot else None
    if spot is None or at is None or not viewport.rect.contains(viewport.pixel(*at[:, 0]).toPoint()):
        return {}
    inner, outer = (
        viewport.shifted(at, reach * _ARMS) for reach in ((4, 12) if spot.point is None else (10, 18))
    )
    marks: Marks = {"probe": Curve(paired(inner, outer), pairs=True)}
    if frame.run.now and frame.revealed("boundary"):
        text = plain(reading(frame.run.now.function, frame.points.classes, spot))
        above = viewport.pixel(*at[:, 0]).y() - 46 > viewport.top
        marks["at the probe"] = tag(at[:, 0], text, bold=True)._replace(offset=(0, -33 if above else 33))
    return marks
