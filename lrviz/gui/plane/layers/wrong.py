"""Rings on the points that the function gets wrong."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.analysis.stacks import stacks_of
from lrviz.gui.drawing.marks import stamp
from lrviz.gui.plane.layers.chain import MOST_RINGS
from lrviz.gui.plane.stage import Stage

_MOST_FULL = 60


class Wrong:
    name: str | None = "wrong"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        frame, stacks = stage.frame, stacks_of(stage.frame.points)
        picture, opacity = frame.run.picture, frame.revealed("boundary")
        if picture is None or stacks is None or not opacity:
            return
        function = picture.leaving if picture.leaving and picture.arrival < 0.5 else picture.function
        points = frame.points
        if frame.shows("marginals") and len(points) <= MOST_RINGS:  # whose colours tell the same
            return
        if frame.chain:
            x = points.x[:, (frame.chain[1].path != points.labels) & (points.labels >= 0)]
        else:
            others = (
                np.arange(len(points.classes)) != function.verdicts(stacks.places, frame.threshold)[:, None]
            )
            x = stacks.places[:, (stacks.counts[:, :-1] * others).any(axis=1)]
        # Hundreds of full rings would merge, and hide the classes.
        painter.setOpacity(opacity * min(1.0, max(0.3, _MOST_FULL / max(1, x.shape[1]))))
        stamp(painter, stage.viewport.pixels(x), None, 2.1 * stage.marker_size)
