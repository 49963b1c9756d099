"""The points that a generative model has drawn, until they are kept or dropped."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.analysis.sampling import ghosts
from lrviz.gui.drawing.marks import Style, stamp
from lrviz.gui.plane.stage import Stage

_SCATTER = 18  # pixels: binary points fall on four places, and are spread so that they can be counted


class Ghosts:
    name: str | None = None

    def paint(self, painter: QPainter, stage: Stage) -> None:
        seed, picture = stage.frame.scene.show.ghosts, stage.frame.run.picture
        if seed is None or picture is None or not picture.function.model.generates:
            return
        x, labels = ghosts(picture.function, seed)
        pixels = stage.viewport.pixels(x)
        if picture.function.model.binary:
            pixels += np.random.default_rng(seed).normal(0, _SCATTER, pixels.shape)
        for k in picture.function.encoding.classes:
            stamp(painter, pixels[labels == k], k, 1.2 * stage.marker_size, Style(ghost=True))
