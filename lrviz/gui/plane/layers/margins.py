"""An SVM's margins, where a class's score is 1, and rings on the support vectors."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.analysis.stacks import stacks_of
from lrviz.analysis.surface import Surface
from lrviz.gui import theme
from lrviz.gui.drawing.marks import Style, draw_segments, stamp
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.plane.stage import Stage
from lrviz.models.losses import targets
from lrviz.models.svm import ON_THE_MARGIN, Svm


def draw_margins(painter: QPainter, surface: Surface, viewport: Viewport) -> None:
    for row, k in enumerate(surface.classes):
        line = (
            surface.level(0, -Svm.sharpness)
            if row and len(surface.z) == 2
            else surface.level(row, Svm.sharpness)
        )
        draw_segments(painter, viewport.from_shares(line), theme.current().of_class(k), 1.6)


class Margins:
    name: str | None = "margins"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        picture, stacks = stage.frame.run.picture, stacks_of(stage.frame.points)
        if not (picture and stage.surface and isinstance(picture.function.model, Svm)) or picture.leaving:
            return
        draw_margins(painter, stage.surface, stage.viewport)
        classes = picture.function.encoding.classes
        for k in classes if stacks and classes == stage.frame.points.present else ():
            assert stacks
            x = stacks.places[:, stacks.counts[:, k] > stacks.held_out[:, k]]
            margins = ((2 * targets(np.array([k]), classes) - 1) * picture.function.outputs(x)).min(axis=0)
            pixels = stage.viewport.pixels(x[:, margins <= 1 + ON_THE_MARGIN])
            stamp(painter, pixels, k, 2.1 * stage.marker_size - 3, Style(ring=True))
