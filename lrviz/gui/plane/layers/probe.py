"""The probe: a cross-hair with the function's value there."""

import numpy as np

from lrviz.explain.coefficients import ratio
from lrviz.explain.items import Spot
from lrviz.explain.probe import reading
from lrviz.gui.drawing.text import plain
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Marks, paired, tag
from lrviz.language import local
from lrviz.scene.probe import spot_of
from lrviz.scene.scene import SCALES
from lrviz.wording import figure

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
        text += _on_the_scale(state, spot)
        above = viewport.pixel(*at[:, 0]).y() - 46 > viewport.top
        marks["at the probe"] = tag(at[:, 0], text, bold=True)._replace(offset=(0, -33 if above else 33))
    return marks


def _on_the_scale(state: PlaneState, spot: Spot) -> str:
    """Where the plane's height is no probability, the label also gives what it is."""
    now = state.frame.run.now
    if not (now and state.frame.points.single_feature and state.heights.scale in ("odds", "log-odds")):
        return ""
    z = now.function.outputs(spot.x)[:, 0]
    if len(z) > 1 or not np.isfinite(z[0]):
        return ""
    value = ratio(float(z[0])) if state.heights.scale == "odds" else figure(float(z[0]))
    return f",  {local(SCALES[state.heights.scale]).lower()} = {value}"
