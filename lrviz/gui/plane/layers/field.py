"""The probability field: the leading class's colour, paling to nothing where the next class catches up."""

from functools import cache

import numpy as np
from PySide6.QtGui import QImage, QPainter

from lrviz.analysis.surface import Surface
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_grid_image, image_of
from lrviz.gui.memo import Memo
from lrviz.gui.plane.layers.densities import shows_densities
from lrviz.gui.plane.stage import Stage

_LEVELS = 128
_STEEPEST = 2.5  # in z a cell; a sharper edge would show the grid as a staircase


class Field:
    name: str | None = "field"

    def __init__(self) -> None:
        self._image = Memo[QImage]()

    def paint(self, painter: QPainter, stage: Stage) -> None:
        surface, opacity = stage.surface, stage.frame.revealed("boundary")
        if surface is None or not opacity or shows_densities(stage.frame):
            return
        image = self._image.get((surface, theme.current()), lambda: _coloured(surface))
        painter.setOpacity(opacity)
        draw_grid_image(painter, stage.viewport.rect, image)


@cache
def _table(classes: tuple[int, ...], look: theme.Theme) -> np.ndarray:
    depth = 0.34 if look.name == "light" else 0.27
    shares = np.linspace(0, depth, _LEVELS).tolist()
    return np.array(
        [theme.mixed(look.card, look.of_class(k), s).rgb() for k in classes for s in shares], np.uint32
    )


def _coloured(surface: Surface) -> QImage:
    winner, ahead = surface.lead
    gap = np.minimum(ahead, 1e30).astype(np.float32)
    slope = np.full_like(gap, _STEEPEST)
    for slopes, gaps in ((slope, gap), (slope.T, gap.T)):
        rise = np.abs(gaps[1:] - gaps[:-1])
        np.maximum(slopes[1:], rise, out=slopes[1:])
        np.maximum(slopes[:-1], rise, out=slopes[:-1])
    lead = np.tanh(gap / slope * (_STEEPEST / 2))  # (P₁ − P₂) / (P₁ + P₂) of the two leading classes
    shade = (lead * (_LEVELS - 1) + 0.5).astype(np.int32)
    pixels = _table(surface.classes, theme.current()).take(winner * _LEVELS + shade)
    return image_of(pixels, QImage.Format.Format_RGB32)
