"""What the import dialog shows of a table: its first rows, and a small plot of the chosen columns."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from lrviz.data.table import Table
from lrviz.gui import theme
from lrviz.gui.guard import guarded
from lrviz.gui.plane.figure import plane_axes, viewport_of
from lrviz.gui.plane.layers import points, shares
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Figure
from lrviz.gui.plots.plot import Plot
from lrviz.gui.plots.viewport import Room
from lrviz.gui.widgets import named
from lrviz.language import local, tr
from lrviz.scene.scene import Dataset
from lrviz.scene.sources import scene_of
from lrviz.session.frame import Frame
from lrviz.session.workspace import Workspace

_ROWS = 30
_COLUMNS = 60


class FirstRows(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        named(self, "first-rows", tr("The first rows of the table"))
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
            [f"{local(roles[c.name])}:  {c.name}" if c.name in roles else c.name for c in columns]
        )
        for column_index, column in enumerate(columns):
            shade = theme.current().ink if column.name in roles else theme.current().faint
            for row, cell in enumerate(column.head[:_ROWS]):
                item = QTableWidgetItem(cell.strip()[:80])
                item.setForeground(QColor(shade))
                self.setItem(row, column_index, item)
        self.resizeColumnsToContents()


class SmallPlot(Plot):
    def __init__(self) -> None:
        super().__init__()
        named(self, "small-plot", tr("The chosen columns as points"))
        self.setMinimumSize(320, 230)
        self.show_data(None)

    def show_data(self, data: Dataset | None) -> None:
        self._shown: Frame | None = Workspace(scene_of(data)).frame() if data else None
        self._refresh()

    def _refresh(self) -> None:
        frame = self._shown
        room = Room(0, 0, self.width(), self.height())
        if frame is None:
            self.show_figure(Figure(room, room.page(), {}))
            return
        state = PlaneState(frame, viewport_of(frame, room), moving=True)
        marks = points.data(state) | (shares.data(state) if frame.points.single_feature else {})
        self.show_figure(Figure(room, state.viewport, marks, plane_axes(state)))

    @guarded
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:  # pyqtgraph calls this itself, while it is being made
            self._refresh()
