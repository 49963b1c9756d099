"""A cascade's units on the plane: the picked one's output, and each first-layer unit's own line."""

import numpy as np
from PySide6.QtGui import QImage, QPainter

from lrviz.analysis.space import layer_values
from lrviz.analysis.surface import Grid, Surface
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_grid_image, draw_segments
from lrviz.gui.drawing.shading import shaded
from lrviz.gui.memo import Memo
from lrviz.gui.plane.stage import Stage, Tag
from lrviz.gui.plane.tags import tag_line
from lrviz.models.cascade import ACTIVATIONS, Cascade

_NODES = 72


class PickedUnit:
    name: str | None = None

    def __init__(self) -> None:
        self._grid, self._image = Memo[Grid](), Memo[QImage]()

    def paint(self, painter: QPainter, stage: Stage) -> None:
        picture, unit, viewport = stage.frame.run.picture, stage.frame.scene.show.unit, stage.viewport
        model = stage.frame.setup.model
        if not (picture and unit and isinstance(model, Cascade) and unit[0] < len(model.hidden)):
            return
        if picture.function.model.structure != model.structure:
            return
        grid = self._grid.get(viewport.bounds, lambda: Grid(viewport.bounds, _NODES))

        def make() -> QImage:
            values = layer_values(picture.function, grid.x)[unit[0] + 1][unit[1]]
            return shaded(values.reshape(1, _NODES, _NODES), ACTIVATIONS[model.activation].span, 0.6)

        draw_grid_image(
            painter, viewport.rect, self._image.get((grid, picture.function, unit, theme.current()), make)
        )
        text = f"unit {unit[0] + 1}.{unit[1] + 1}: " + (
            "switched off" if unit in model.off else "grey where h is high"
        )
        stage.tags.append(Tag(np.array([viewport.left + 110.0, viewport.top + 13]), 110, text, True))


class UnitLines:
    name: str | None = "units"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        function = stage.frame.run.picture and stage.frame.run.picture.function
        if not (function and isinstance(function.model, Cascade)):
            return
        first = function.model.layers(function.theta, function.encoding.shape)[0]
        corners = (first @ Grid(stage.viewport.bounds, 2).inputs(function.encoding)).reshape(-1, 2, 2)
        surface = Surface(corners, (), straight=True)
        for unit in range(len(first)):
            if (0, unit) not in function.model.off and len(line := surface.level(unit, 0)):
                segments = stage.viewport.from_shares(line)
                draw_segments(painter, segments, theme.current().quiet, 1.4)
                tag_line(stage, segments, f"1.{unit + 1}", 0)
