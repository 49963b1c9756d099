"""What the import dialog shows of a table: its first rows, and a small plot of the chosen columns."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from lrviz.data.table import Table
from lrviz.gui import theme
from lrviz.gui.drawing.axes import AxesPicture, plot_rect
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.plane.canvas import plane_axes
from lrviz.gui.plane.layers.points import Points
from lrviz.gui.plane.stage import Stage
from lrviz.gui.player import Hand
from lrviz.gui.widgets import Painted, named
from lrviz.scene.frame import Frame
from lrviz.scene.scene import Dataset
from lrviz.scene.sources import scene_of
from lrviz.scene.workspace import Workspace

_ROWS = 30
_COLUMNS = 60


class FirstRows(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        named(self, "first-rows", "The first rows of the table")
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(23)
        self.horizontalHeader().setMaximumSectionSize(200)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setFixedHeight(172)

    def show_table(self, table: Table | None, roles: dict[str, str]) -> None:
        """`roles` says what each column in use stands for; the others are greyed."""
        every, rows = (table.columns, table.rows[:_ROWS].tolist()) if table else ((), [])
        columns = [*every[:_COLUMNS], *(column for column in every[_COLUMNS:] if column.name in roles)]
        self.setColumnCount(len(columns))
        self.setRowCount(len(rows))
        self.setVerticalHeaderLabels([*map(str, rows)])
        self.setHorizontalHeaderLabels(
            [f"{roles[c.name]}:  {c.name}" if c.name in roles else c.name for c in columns]
        )
        for place, column in enumerate(columns):
            for row, cell in enumerate(column.head[:_ROWS]):
                item = QTableWidgetItem(cell.strip()[:80])
                item.setForeground(
                    QColor(theme.current().ink if column.name in roles else theme.current().faint)
                )
                self.setItem(row, place, item)
        self.resizeColumnsToContents()


class SmallPlot(Painted):
    def __init__(self) -> None:
        super().__init__()
        named(self, "small-plot", "The chosen columns as points")
        self.setMinimumSize(320, 230)
        self._frame: Frame | None = None
        self._axes, self._points = AxesPicture(), Points()

    def show_data(self, data: Dataset | None) -> None:
        self._frame = Workspace(scene_of(data)).frame() if data else None
        self.update()

    def draw(self, painter: QPainter) -> None:
        if self._frame:
            points = self._frame.points
            viewport = Viewport.of(points.bounds, plot_rect(self.size()))
            self._axes.paint(painter, self.size(), viewport, *plane_axes(viewport, points.columns))
            self._points.paint(painter, Stage(self._frame, Hand(), viewport, None, moving=True))
