"""A chain on the plane: the path through its points, their marginals, and how context shifts the boundary."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.analysis.sequence import chains_of
from lrviz.gui import theme
from lrviz.gui.drawing.marks import Style, draw_segments, stamp, through
from lrviz.gui.drawing.still import Still
from lrviz.gui.plane.stage import Stage
from lrviz.gui.plane.tags import tag_line
from lrviz.scene.formula import class_name
from lrviz.scene.frame import Frame

_MOST_LINKS = 1000
MOST_RINGS = 500
_ALL_BOUNDARIES_UP_TO = 3  # classes; of more, only the current one's is drawn
_NOTCHES = 16


class ChainPath:
    name: str | None = "chain"

    def __init__(self) -> None:
        self._still = Still()

    def paint(self, painter: QPainter, stage: Stage) -> None:
        points, viewport = stage.frame.points, stage.viewport

        def draw(own: QPainter) -> None:
            colour = theme.faded(theme.current().ink, 0.35 if len(points) <= 60 else 0.16)
            for chain in chains_of(points):
                draw_segments(own, through(viewport.pixels(points.x[:, chain[:_MOST_LINKS]])), colour, 1)

        self._still.paint(painter, viewport.rect, (points, viewport), draw)


class Marginals:
    """Each point wears a ring that its two likeliest classes share as their marginals do."""

    name: str | None = "marginals"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        points = stage.frame.points
        if len(points) > MOST_RINGS or not stage.frame.chain:
            return
        marginals, classes = stage.frame.chain[1].marginals, stage.frame.chain[0].encoding.classes
        low, high = np.sort(np.argsort(marginals, axis=0)[-2:], axis=0)
        own, other = np.take_along_axis(marginals, np.array([low, high]), axis=0)
        kinds = (low * len(classes) + high) * (_NOTCHES + 1) + np.round(_NOTCHES * own / (own + other))
        pixels = stage.viewport.pixels(points.x)
        painter.setOpacity(stage.frame.revealed("boundary"))
        for kind in np.unique(kinds).astype(int).tolist():
            pair, notch = divmod(kind, _NOTCHES + 1)
            first, second = (classes[row] for row in divmod(pair, len(classes)))
            style = Style(split=(notch / _NOTCHES, second))
            stamp(painter, pixels[kinds == kind], first, 1.8 * stage.marker_size, style)


def has_context(frame: Frame) -> bool:
    picture = frame.run.picture
    if not (frame.shows("context") and picture and picture.function.model.chained) or picture.leaving:
        return False
    return bool(picture.function.transitions.any())


class Context:
    name: str | None = "context"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        frame, surface, shown = stage.frame, stage.surface, stage.frame.revealed("boundary")
        if not (has_context(frame) and frame.run.picture and surface and shown):
            return
        for k, row in zip(surface.classes, frame.run.picture.function.transitions, strict=True):
            if len(row) <= _ALL_BOUNDARIES_UP_TO or k == stage.hand.label:
                line = stage.viewport.from_shares(replace(surface, z=surface.z + row[:, None, None]).boundary)
                if len(line):
                    draw_segments(painter, line, theme.current().of_class(k), 2.4 * shown)
                    tag_line(stage, line, f"after {class_name(frame.points.classes, k).text}", 0)
