"""What a view or a layer returns: arrays in data coordinates, each with its style. Nothing here draws.

Places are columns, of shape (2, n). Sizes are in the pixels of a window; a slide enlarges them all alike.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lrviz.arrays import Floats, Ints
from lrviz.data.points import Bounds
from lrviz.explain.formula import Piece
from lrviz.gui.plots.ticks import Axis
from lrviz.gui.plots.viewport import Room, Viewport


class Ink(NamedTuple):
    shade: str | int = "ink"
    """One of the theme's, or a class."""
    depth: float = 1.0
    """From the card's colour, at 0, to the shade."""
    alpha: float = 1.0


INK = Ink()
QUIET = Ink("quiet")
CARD = Ink("card")


class Marker(NamedTuple):
    shade: str | int
    size: float
    kind: Literal[
        "point", "hollow", "ghost", "grey", "ring", "arc", "dot", "glow", "knob", "handle", "target"
    ] = "point"
    """A point has its class's shape; so has a hollow one (held out) and a ghost (drawn by a model)."""
    share: float = 0.0
    """How far grey has turned to the shade; or an arc's share of the turn, anticlockwise if negative."""


class Curve(NamedTuple):
    xy: Floats
    """A NaN breaks the line."""
    ink: Ink = INK
    width: float = 2.0
    """0 is a hairline, which stays one on a large slide."""
    pairs: bool = False
    """Whether the places are the two ends of one segment after another."""
    setup: int = 0
    """Dashes tell compared set-ups apart, and mean nothing else."""
    tag: str = ""
    """A name for the plane to put on the line."""


class Area(NamedTuple):
    xy: Floats
    ink: Ink


class Scatter(NamedTuple):
    xy: Floats
    markers: Sequence[Marker]
    which: Ints | None = None
    """Each place's marker, if there are several."""
    opacity: float = 1.0
    indices: Ints | None = None
    """The points that these are, if a click can pick one."""


class Bars(NamedTuple):
    boxes: Floats
    """A row (left, right, bottom, top) for each."""
    inks: Sequence[Ink]
    """One for all, or one for each."""


class Image(NamedTuple):
    depths: Floats
    """From 0, the ground, to 1, the ink; row 0 is at the top. A third axis mixes the inks."""
    bounds: Bounds
    inks: Sequence[Ink]
    owners: Ints | None = None
    """Each cell's ink; one past the last leaves it clear."""
    ground: Ink = CARD
    opacity: float = 1.0
    smooth: bool = True


class Label(NamedTuple):
    at: Floats | tuple[float, float]
    text: str | Sequence[Piece]
    ink: Ink = INK
    size: int = 12
    offset: tuple[float, float] = (0, 0)
    """In pixels, rightwards and downwards."""
    align: float = 0.5
    """0 puts its left end there, and 1 its right."""
    bold: bool = False
    backing: Literal["none", "wash", "card"] = "none"
    """A wash keeps it readable over lines. On a card it is a tag, which stays inside the plot."""


class Legend(NamedTuple):
    entries: Sequence[tuple[str, Ink, int]]
    """Each line's name, ink and set-up."""
    left: bool = False


Mark = Curve | Area | Scatter | Bars | Image | Label | Legend
Marks = dict[str, Mark]
"""By name, from the bottom up."""


@dataclass(frozen=True)
class Figure:
    """One plot."""

    room: Room
    viewport: Viewport
    marks: Marks
    axes: tuple[Axis, Axis] | None = None
    grid: bool = False
    reading: Callable[[float, float], str] | None = None
    """Says the value at a place. A plot that has values can be zoomed."""
    dragged: bool = field(default=False, kw_only=True)
    """Whether a drag means something to its view, and so does not pan."""


def tag(at: Floats | tuple[float, float], text: str, *, bold: bool = False) -> Label:
    return Label(at, text, bold=bold, backing="card")


def points(xy: Floats, labels: Ints, size: float, indices: Ints | None = None) -> Scatter:
    """Each in the marker of its class."""
    markers = [Marker(k, size) for k in range(-1, int(labels.max(initial=0)) + 1)]
    return Scatter(xy, markers, labels + 1, indices=indices)


def dots(xy: Floats | Sequence[float], marker: Marker) -> Scatter:
    return Scatter(np.reshape(xy, (2, -1)), [marker])


def paired(starts: Floats, ends: Floats) -> Floats:
    """For a curve of pairs: a segment from each start to its end."""
    return np.stack(np.broadcast_arrays(starts, ends), axis=-1).reshape(2, -1)


def upright(x: ArrayLike, bottom: float, top: float) -> Floats:
    x = np.asarray(x, float)
    return paired(np.array([x, np.full(len(x), bottom)]), np.array([x, np.full(len(x), top)]))


def level(y: ArrayLike, left: float, right: float) -> Floats:
    return upright(y, left, right)[::-1]


def apart(lines: Floats) -> Floats:
    """Lines of shape (2, count, corners) as one curve with breaks."""
    return np.pad(lines, ((0, 0), (0, 0), (0, 1)), constant_values=np.nan).reshape(2, -1)


def outlines(boxes: Floats) -> Floats:
    return apart(np.array([boxes[:, [0, 1, 1, 0, 0]], boxes[:, [2, 2, 3, 3, 2]]]))


def arrows(tails: Floats, tips: Floats, viewport: Viewport, barb: float) -> Floats:
    """For a curve of pairs: the shafts, and then the barbs. A short arrow gets short barbs."""
    unit = np.array(viewport.unit)[:, None]
    back = (tails - tips) / unit
    length = np.maximum(np.hypot(*back), 1e-9)
    back *= np.minimum(barb, length) / length
    side = 0.5 * back[::-1] * ((1,), (-1,))
    return np.hstack(
        [paired(end, tips) for end in (tails, tips + (back + side) * unit, tips + (back - side) * unit)]
    )


def nearest_height(marks: Marks, x: float, y: float) -> float | None:
    """Of the curves that pass over x, the height of the one that is nearest to y."""
    heights = []
    for curve in marks.values():
        if isinstance(curve, Curve):
            stride = 2 if curve.pairs else 1
            x0, y0 = curve.xy[:, :-1:stride]
            x1, y1 = curve.xy[:, 1::stride]
            over = (x0 <= x) & (x <= x1) & (x0 < x1)
            heights += (y0[over] + (y1 - y0)[over] * (x - x0[over]) / (x1 - x0)[over]).tolist()
    return min(heights, key=lambda height: abs(height - y), default=None)
