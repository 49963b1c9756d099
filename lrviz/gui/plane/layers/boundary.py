"""The decision boundaries. Compared set-ups differ by line style, and each carries its name."""

from PySide6.QtGui import QPainter

from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_styled
from lrviz.gui.plane.layers.chain import has_context
from lrviz.gui.plane.stage import Sampler, Stage
from lrviz.gui.plane.tags import tag_line
from lrviz.limits import MAX_SETUPS
from lrviz.scene.formula import threshold_text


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
            if surface and shown and len(line := surface.at_threshold(frame.threshold).boundary):
                lines[index] = stage.viewport.from_shares(line)
                colour = theme.mixed(look.card, look.ink, shown)
                draw_styled(painter, lines[index], index, colour, (2.6 if chosen else 2.0) * shown)
        names = frame.names if len(frame.runs) > 1 else []
        if not names and frame.run.now and frame.threshold != 0.5:
            names = [f"threshold {threshold_text(frame.run.now.function, frame.threshold)}"]
        if not names and has_context(frame):
            names = ["alone"]
        for index, segments in lines.items() if names else ():
            tag_line(stage, segments, names[index], index, bold=index == frame.scene.selected)
