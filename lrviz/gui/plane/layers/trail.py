"""A fading trail of earlier boundaries."""

from PySide6.QtGui import QPainter

from lrviz.analysis.surface import Grid
from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments
from lrviz.gui.memo import Memo
from lrviz.gui.plane.stage import Stage
from lrviz.training.function import Function
from lrviz.training.history import milestones

_NODES = 56


class Trail:
    name: str | None = "trail"

    def __init__(self) -> None:
        self._grid = Memo[Grid]()
        self._lines: dict[tuple[Grid, Function], Floats] = {}

    def paint(self, painter: QPainter, stage: Stage) -> None:
        run, bounds = stage.frame.run, stage.viewport.bounds
        if run.now is None:
            return
        function = run.now.function
        straight = function.linear is not None and function.encoding.features.name == "none"
        simple = straight and len(function.encoding.classes) == 2
        # Straight lines fan out legibly; many curves would only tangle.
        earlier = milestones(run.entries, run.now, 14 if simple else 4, from_start=simple)
        grid = self._grid.get((bounds, simple), lambda: Grid(bounds, 2 if simple else _NODES))
        self._lines = {
            (grid, old): self._lines[grid, old] if (grid, old) in self._lines else grid.surface(old).boundary
            for old in earlier
        }
        for age, line in enumerate(reversed(self._lines.values())):
            opacity = 0.08 + 0.26 * (0.82 if simple else 0.55) ** age
            draw_segments(
                painter, stage.viewport.from_shares(line), theme.faded(theme.current().ink, opacity), 1
            )
