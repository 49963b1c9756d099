"""Pictures of values over a grid: class colours for scores, and shades of ink for a hidden unit."""

from functools import cache

import numpy as np
from PySide6.QtGui import QColor, QImage

from lrviz.analysis.surface import Surface
from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import image_of

_LEVELS = 128
_STEEPEST = 2.5  # in z a cell; a sharper edge would show the grid as a staircase


@cache
def _table(classes: tuple[int, ...], look: theme.Theme) -> np.ndarray:
    depth = 0.34 if look.name == "light" else 0.27
    shares = np.linspace(0, depth, _LEVELS).tolist()
    return np.array(
        [theme.mixed(look.card, look.of_class(k), s).rgb() for k in classes for s in shares], np.uint32
    )


def coloured(surface: Surface) -> QImage:
    """The leading class's colour, paling to nothing where the next class catches up."""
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
    if surface.blank is not None:
        pixels[surface.blank] = QColor(theme.current().card).rgb()
    return image_of(pixels, QImage.Format.Format_RGB32)


@cache
def _greys(look: theme.Theme, depth: float) -> np.ndarray:
    return np.array(
        [theme.mixed(look.card, look.quiet, share).rgb() for share in np.linspace(0, depth, _LEVELS)],
        np.uint32,
    )


def shaded(values: Floats, span: tuple[float, float] | None, depth: float) -> QImage:
    """Grids of shape (units, rows, columns), one under the other. Without a span, each has its own."""
    low, high = span or (values.min(axis=(1, 2), keepdims=True), values.max(axis=(1, 2), keepdims=True))
    shades = ((values - low) / np.maximum(high - low, 1e-100) * (_LEVELS - 1)).astype(np.int32)
    return image_of(
        _greys(theme.current(), depth).take(shades.reshape(-1, values.shape[-1]), mode="clip"),
        QImage.Format.Format_RGB32,
    )
