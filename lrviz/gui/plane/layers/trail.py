"""A fading trail of earlier boundaries."""

from PySide6.QtGui import QPainter

from lrviz.analysis.surface import Grid
from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments
from lrviz.gui.drawing.still import Still
from lrviz.gui.memo import Memo
from lrviz.gui.plane.stage import Stage
from lrviz.training.function import Function
from lrviz.training.history import milestones

_NODES = 56


class Trail:
    name: str | None = "trail"

    def __init__(self) -> None:
        self._grid, self._still = Memo[Grid](), Still()
        self._lines: dict[tuple[Grid, Function], Floats] = {}

    def paint(self, painter: QPainter, stage: Stage) -> None:
        run = stage.frame.run
        if run.now is None:
            return
        # Single straight lines fan out legibly; many curves would only tangle.
        fan = run.now.function.straight and len(run.now.function.encoding.classes) == 2
        earlier = milestones(run.entries, run.now, 14 if fan else 4, from_start=fan)
        if earlier:
            self._still.paint(
                painter,
                stage.viewport.rect,
                (earlier, stage.viewport),
                lambda own: self._draw(own, stage, earlier, fan),
            )

    def _draw(self, painter: QPainter, stage: Stage, earlier: list[Function], fan: bool) -> None:
        bounds = stage.viewport.bounds
        grid = self._grid.get((bounds, fan), lambda: Grid(bounds, 2 if fan else _NODES))
        self._lines = {
            (grid, old): self._lines[grid, old] if (grid, old) in self._lines else grid.surface(old).boundary
            for old in earlier
        }
        for age, line in enumerate(reversed(self._lines.values())):
            colour = theme.faded(theme.current().ink, 0.08 + 0.26 * (0.82 if fan else 0.55) ** age)
            draw_segments(painter, stage.viewport.from_shares(line), colour, 1)
