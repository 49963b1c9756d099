"""The probability field, or else a plain ground."""

import numpy as np

from lrviz.gui.plane.layers.densities import shows_densities
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Bars, Ink, Marks
from lrviz.gui.plots.shading import field


def data(state: PlaneState) -> Marks:
    frame = state.frame
    bounds = state.viewport.bounds
    opacity = state.frame.revealed("boundary")
    marks = Marks()
    shown = frame.shows("field") and opacity and not (shows_densities(frame) or frame.shows("entropy"))
    if not (shown and state.surface and opacity == 1):
        marks["ground"] = Bars(np.array([bounds]), [Ink("hover", 0.35)])
    if shown and state.surface:
        marks["field"] = field(state.surface, bounds, opacity)
    return marks
