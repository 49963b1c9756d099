"""The decision boundaries. Compared set-ups differ by line style, and each carries its name."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import along, draw_styled
from lrviz.gui.drawing.text import write_tag
from lrviz.gui.plane.stage import Sampler, Stage
from lrviz.limits import MAX_SETUPS

_LABEL_SHARES = np.array([0.06, 0.94, 0.17, 0.83, 0.3, 0.7])


class Boundary:
    name: str | None = "boundary"

    def __init__(self) -> None:
        self._samplers = [Sampler(lines_only=True) for _ in range(MAX_SETUPS)]

    def paint(self, painter: QPainter, stage: Stage) -> None:
        frame, look, shown = stage.frame, theme.current(), stage.frame.revealed("boundary")
        lines: dict[int, Floats] = {}
        for index, run in enumerate(frame.runs):
            chosen = index == frame.scene.selected
            surface = (
                stage.surface if chosen else self._samplers[index].surface(run.picture, stage.viewport.bounds)
            )
            if surface and shown and len(surface.boundary):
                lines[index] = stage.viewport.from_shares(surface.boundary)
                colour = theme.mixed(look.card, look.ink, shown)
                draw_styled(painter, lines[index], index, colour, (2.6 if chosen else 2.0) * shown)
        taken: list[Floats] = []
        for index, segments in lines.items() if len(frame.runs) > 1 else ():
            shares = np.roll(_LABEL_SHARES, -index)
            # Counted from the upper end, so that a label stays put when the weights change sign.
            places = along(
                segments, shares if segments[0, 0, 1] <= segments[-1, 1, 1] else 1 - shares, shares=True
            )
            free = (at for at in places if all((np.abs(at - other) > (130, 24)).any() for other in taken))
            taken.append(next(free, places[0]))
            write_tag(
                painter,
                taken[-1],
                frame.names[index],
                stage.viewport.rect,
                bold=index == frame.scene.selected,
            )
