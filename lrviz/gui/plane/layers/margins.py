"""An SVM's margins, where a class's score is 1, and rings on the support vectors."""

import numpy as np

from lrviz.analysis.stacks import MAX_PLACES, stacks_of
from lrviz.analysis.surface import Surface
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Ink, Marker, Marks, dots
from lrviz.gui.plots.viewport import Viewport


def margin_lines(surface: Surface, sharpness: float, viewport: Viewport, opacity: float = 1.0) -> Marks:
    marks = Marks()
    for row, k in enumerate(surface.classes):
        second = row and len(surface.z) == 2
        line = surface.level(0, -sharpness) if second else surface.level(row, sharpness)
        marks[f"margin {k + 1}"] = Curve(viewport.at_shares(line), Ink(k, alpha=opacity), 1.6, pairs=True)
    return marks


def data(state: PlaneState) -> Marks:
    picture = state.frame.run.picture
    points = state.frame.points
    if not (picture and picture.function.model.margin) or picture.leaving:
        return {}
    marks = Marks()
    if not points.single_feature and state.surface:  # with one, they are where the score meets the rows
        marks = margin_lines(state.surface, picture.function.model.sharpness, state.viewport)
    classes = picture.function.encoding.classes
    for k in classes if stacks_of(state.drawn) and classes == points.present else ():
        own = points.trained[points.training[1] == k][:MAX_PLACES]
        supported = own[picture.function.supported(points.x[:, own], np.array([k]))]
        ring = Marker(k, 2.1 * state.marker_size - 3, "ring")
        marks[f"support vectors {k + 1}"] = dots(np.unique(state.drawn.x[:, supported], axis=1), ring)
    return marks
