"""Values over a grid, as images."""

import numpy as np

from lrviz.analysis.surface import Surface
from lrviz.arrays import Floats
from lrviz.data.points import Bounds
from lrviz.gui.plots.marks import Image, Ink

_STEEPEST = 2.5  # in z a cell; a sharper edge would show the grid as a staircase
DEPTH = 0.34


def around(bounds: Bounds, nodes: int) -> Bounds:
    """Where an image lies whose outer nodes are on these bounds: half a cell further out."""
    left, right, bottom, top = bounds
    across, up = (right - left) / (2 * nodes - 2), (top - bottom) / (2 * nodes - 2)
    return left - across, right + across, bottom - up, top + up


def field(surface: Surface, bounds: Bounds, opacity: float = 1.0) -> Image:
    """The leading class's colour, paling to nothing where the next class catches up."""
    winner, ahead = surface.lead
    gap = np.minimum(ahead, 1e30).astype(np.float32)
    slope = np.full_like(gap, _STEEPEST)
    for slopes, gaps in ((slope, gap), (slope.T, gap.T)):
        rise = np.abs(gaps[1:] - gaps[:-1])
        np.maximum(slopes[1:], rise, out=slopes[1:])
        np.maximum(slopes[:-1], rise, out=slopes[:-1])
    lead = np.tanh(gap / slope * (_STEEPEST / 2))  # (P₁ − P₂) / (P₁ + P₂) of the two leading classes
    if surface.blank is not None:
        lead[surface.blank] = 0
    inks = [Ink(k, DEPTH) for k in surface.classes]
    return Image(lead, around(bounds, len(gap)), inks, winner, opacity=opacity)


def shades(values: Floats, span: tuple[float, float] | None) -> Floats:
    """From 0 to 1 within the span. Without one, each grid along the first axis has its own."""
    low, high = span or (values.min(axis=(-2, -1), keepdims=True), values.max(axis=(-2, -1), keepdims=True))
    return np.asarray((values - low) / np.maximum(high - low, 1e-100)).clip(0, 1)
