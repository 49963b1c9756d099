"""The handles on a straight boundary: a knob that moves it, and the arrow w that turns and sharpens it."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.gui.plane.heights import heights_of
from lrviz.gui.player import Mouse
from lrviz.gui.plots.viewport import Viewport
from lrviz.models.base import Model, SingleLayer
from lrviz.models.features import Place
from lrviz.session.frame import Frame

# The arrow grows like the logarithm of ‖w‖, so that any weights fit on the plane.
_SHORTEST = 16
_GROWTH = 26
_LONGEST = 190
_SPAN = 100
_LABEL = 32  # past the tip
_TIP_SCORE = 1.5
_SHARES = [share / 100 for share in range(32, -45, -1)]


class BoundaryHandles(NamedTuple):
    knob: QPointF
    tip: QPointF

    def parameters(self, viewport: Viewport, model: Model) -> tuple[float, float, float]:
        """w₁, w₂ and b for a boundary through the knob."""
        arm = self.tip - self.knob
        x1, x2 = viewport.place(self.knob)
        across, down = viewport.unit
        length = math.hypot(arm.x(), arm.y())
        slope = math.sinh(max(0.5, min(length, _LONGEST) - _SHORTEST) / _GROWTH) / _span(model)
        right, up = (arm.x() / length, -arm.y() / length) if length else (1, 0)
        w1, w2 = slope * right / across, slope * up / down
        return w1, w2, model.threshold - w1 * x1 - w2 * x2


class CurveHandles(NamedTuple):
    """With one predictor: the knob slides the curve along, and the tip makes it steeper."""

    knob: QPointF
    tip: QPointF

    def parameters(self, viewport: Viewport, model: Model) -> tuple[float, float, float]:
        arm = self.tip.x() - self.knob.x()
        w = _TIP_SCORE / model.sharpness / (math.copysign(max(2, abs(arm)), arm) * viewport.unit[0])
        return w, 0.0, model.threshold - w * viewport.place(self.knob)[0]


Handles = BoundaryHandles | CurveHandles


def feature_handles(frame: Frame) -> dict[str, Place]:
    """Where a feature map's handles are drawn."""
    handles = frame.setup.features.handles
    if not frame.points.single_feature:
        return handles
    return {name: (x, float(heights_of(frame.scene).at(0.5))) for name, (x, _) in handles.items()}


def _on_the_curve(frame: Frame, model: Model, w: float, b: float, viewport: Viewport) -> CurveHandles | None:
    if abs(w) * viewport.unit[0] < 1e-7:
        return None
    z = model.threshold + np.array([0, _TIP_SCORE / model.sharpness])
    heights = heights_of(frame.scene)
    knob, tip = map(viewport.pixel, (z - b) / w, heights.held(heights.of_scores(model, z[None])[0]))
    return CurveHandles(knob, tip) if QRectF(viewport.rect).contains(knob) and not np.isnan(tip.y()) else None


def _span(model: Model) -> float:
    return _SPAN * model.sharpness


def within_reach(frame: Frame, mouse: Mouse) -> bool:
    """Whether a straight boundary would have its handles."""
    return frame.shows("grip") and mouse.tool == "point" and frame.threshold == 0.5


def boundary_handles(frame: Frame, mouse: Mouse, viewport: Viewport) -> Handles | None:
    """The knob sits on the boundary, nearest to where the hand last left it."""
    function = frame.run.picture and frame.run.picture.function
    if not (function and isinstance(function.model, SingleLayer) and function.straight):
        return None
    if function.linear is None or len(function.linear) > 1 or not within_reach(frame, mouse):
        return None
    w1, w2, b = function.linear[0].tolist()
    if frame.points.single_feature:
        return _on_the_curve(frame, function.model, w1, b, viewport)
    across, down = viewport.unit
    rect = QRectF(viewport.rect)
    slope = math.hypot(w1 * across, w2 * down)
    if slope < 1e-7:
        return None
    normal = QPointF(w1 * across / slope, -w2 * down / slope)
    along = QPointF(-normal.y(), normal.x())
    arm = normal * min(_SHORTEST + _GROWTH * math.asinh(slope * _span(function.model)), _LONGEST)

    def nearest(pivot: QPointF) -> QPointF:
        x1, x2 = viewport.place(pivot)
        distance: float = (w1 * x1 + w2 * x2 + b - function.model.threshold) / slope
        return pivot - normal * distance

    if mouse.pivot and rect.contains(knob := nearest(viewport.pixel(*mouse.pivot))):
        return BoundaryHandles(knob, knob + arm)
    # By default it keeps away from the middle, where the points are, as far as leaves the arrow in view.
    middle = nearest(rect.center())
    cut = None
    for share in _SHARES:
        knob = middle + along * rect.height() * share
        if rect.contains(knob):
            if rect.contains(knob + arm + normal * _LABEL):
                return BoundaryHandles(knob, knob + arm)
            cut = cut or BoundaryHandles(knob, knob + arm)
    return cut
