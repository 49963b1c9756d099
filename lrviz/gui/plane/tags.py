"""Names on the plane's lines, clear of the points, of each other and of the arrow w."""

from functools import lru_cache

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.data.points import PointSet
from lrviz.gui import theme
from lrviz.gui.drawing.text import elided, text_width
from lrviz.gui.plane.boundary_handles import boundary_handles
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Label, Marks, tag
from lrviz.gui.plots.viewport import Viewport
from lrviz.training.design import sample_of

_SHARES = np.linspace([0.03, 0.97], [0.48, 0.52], 12).ravel()  # along a line, from its ends inwards
_ROW = 23
_WIDEST = 250
_CELL = 4
_MOST_POINTS = 20_000
_SAMPLES = "——  ", "– – –  ", "• • •  ", "— · —  "  # of each set-up's line
_MARKER = 8  # half of one with its ring


@lru_cache(maxsize=2)
def _counts(points: PointSet, viewport: Viewport) -> Ints:
    """How many points lie above and to the left of each corner of a fine grid."""
    pixels = viewport.pixels(points.x[:, sample_of(len(points), _MOST_POINTS)]) - (
        viewport.left,
        viewport.top,
    )
    edges = [np.arange(0, length + _CELL, _CELL) for length in (viewport.width, viewport.height)]
    return np.pad(np.histogramdd(pixels, edges)[0].cumsum(0).cumsum(1), (1, 0)).astype(int)


def _covered(state: PlaneState, places: Floats, reach: float) -> Ints:
    """How many points a tag at each of these pixels would touch."""
    counts = _counts(state.drawn, state.viewport)
    viewport = state.viewport
    centres = places - (viewport.left, viewport.top)
    half = np.array([reach, _ROW / 2]) + _MARKER
    last = np.array(counts.shape) - 1
    left, top = np.floor((centres - half) / _CELL).astype(int).clip(0, last).T
    right, bottom = np.ceil((centres + half) / _CELL).astype(int).clip(0, last).T
    return np.asarray(counts[right, bottom] - counts[left, bottom] - counts[right, top] + counts[left, top])


def _along(ends: Floats) -> Floats:
    """Pixels on a curve of pairs. They count from its upper end, so that a sign of the weights moves none."""
    walked = np.hypot(*np.diff(ends, axis=0, prepend=ends[:1]).T)
    walked[::2] = 0  # from one segment to the next
    distances = walked.cumsum()
    wanted = (_SHARES if ends[0, 1] <= ends[-1, 1] else 1 - _SHARES) * distances[-1]
    return np.column_stack([np.interp(wanted, distances, column) for column in ends.T])


def data(state: PlaneState, marks: Marks) -> Marks:
    """A tag for each of the marks that asks for one."""
    viewport = state.viewport
    font = theme.font(12, bold=True)
    tags = Marks()
    lines = {
        name: mark for name, mark in marks.items() if isinstance(mark, Curve) and mark.tag and mark.xy.size
    }
    handles = boundary_handles(state.frame, state.mouse, viewport) if lines else None
    taken = [(end.x(), end.y(), 22.0) for end in handles or ()]
    for name, label in marks.items() if lines else ():
        if isinstance(label, Label) and name.startswith("share"):
            x, y = viewport.pixels(np.reshape(label.at, (2, 1)))[0] + label.offset
            taken.append((x, y, text_width(str(label.text), font) / 2))
    compared = [
        f"boundary {index + 1}" for index in range(len(state.frame.runs)) if len(state.frame.runs) > 1
    ]
    for name, line in lines.items():
        text = elided(
            _SAMPLES[line.setup] * (name in compared) + line.tag, font, min(_WIDEST, viewport.width - 20)
        )
        reach = text_width(text, font) / 2 + 9
        on_line = _along(viewport.pixels(line.xy))
        beside = (0, 0), (reach, 0), (-reach, 0), (0, _ROW), (0, -_ROW), (0, 2 * _ROW), (0, -2 * _ROW)
        places = np.vstack([on_line + offset for offset in beside])
        inner = viewport.rect.adjusted(round(reach), 14, -round(reach), -14)
        places = places.clip(inner.topLeft().toTuple(), inner.bottomRight().toTuple())
        cost = _covered(state, places, reach)
        for x, y, other in taken:
            cost += _MOST_POINTS * (np.abs(places - (x, y)) < (reach + other, _ROW)).all(axis=1)
        x, y = places[cost.argmin()].tolist()
        taken.append((x, y, reach))
        chosen = name == f"boundary {state.frame.scene.selected + 1}"
        tags[f"tag of {name}"] = tag(viewport.places(np.array([[x, y]]))[:, 0], text, bold=chosen)
    return tags
