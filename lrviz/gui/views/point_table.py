"""The points as a table, for typing exact coordinates and for working without a mouse."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView

from lrviz.data.numbers import text_of
from lrviz.data.points import UNLABELLED, find_classes
from lrviz.gui import theme
from lrviz.gui.guard import guarded
from lrviz.gui.player import Player
from lrviz.gui.plots.look import class_icon
from lrviz.gui.scaling import sized
from lrviz.gui.views.base import View
from lrviz.gui.widgets import column, named
from lrviz.language import local, tr, tr_as
from lrviz.scene import point_edits
from lrviz.scene.scene import Scene
from lrviz.wording import typed_number

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
Hint = QAbstractItemDelegate.EndEditHint
_MOVES = {
    Hint.EditNextItem: QTableView.CursorAction.MoveNext,
    Hint.SubmitModelCache: QTableView.CursorAction.MoveNext,
    Hint.EditPreviousItem: QTableView.CursorAction.MovePrevious,
}
_ROOT = QModelIndex()
_CLASS = 2
_HEADER = "x₁", "x₂", tr("class")
_NEW = tr_as("the empty row that adds a point", "new…")
_TIP = tr("Type in the last row to add a point. Tab and Enter move on, Delete removes rows, and Esc leaves.")


class PointModel(QAbstractTableModel):
    """A row for each point, and an empty one that adds a point."""

    def __init__(self, player: Player, parent: QObject) -> None:
        super().__init__(parent)
        self._player = player
        self._points = player.frame.points
        self._typing: tuple[int, object] = -1, None

    def sync(self) -> None:
        """Rows come and go at the end, so that the cursor and the scrolling stay where they are."""
        old = len(self._points)
        points = self._player.frame.points
        if len(points) > old:
            self.beginInsertRows(_ROOT, old + 1, len(points))
        elif len(points) < old:
            self.beginRemoveRows(_ROOT, len(points) + 1, old)
        self._points = points
        if len(points) != old:
            self.endInsertRows() if len(points) > old else self.endRemoveRows()
        self.dataChanged.emit(self.index(0, 0), self.index(len(points), _CLASS))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, _CLASS, _CLASS)  # the language may be new

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._points) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 3

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    @guarded
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return local(_HEADER[section])
        return str(section + 1) if section < len(self._points) else "+"

    @guarded
    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        points = self._points
        row = index.row()
        field = index.column()
        if row >= len(points):
            hint = {
                int(Role.DisplayRole): local(_NEW),
                int(Role.ForegroundRole): QColor(theme.current().quiet),
            }
            return hint.get(role) if field == 0 else None
        k = int(points.labels[row])
        if field == _CLASS and role == Role.DecorationRole:
            return QIcon(class_icon(k))
        if role not in (Role.DisplayRole, Role.EditRole):
            return None
        if field == _CLASS:
            return "" if k == UNLABELLED else points.classes[k]
        value = float(points.x[field, row])
        return text_of(value if role == Role.EditRole or abs(value) >= 1e3 else float(f"{value:.4g}"))

    @guarded
    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row = index.row()
        text = str(value).strip()
        if row == len(self._points) and not text:
            return False
        if row != self._typing[0]:  # the cells of one row are one edit
            self._typing = row, object()
        self._player.edit(partial(self._typed, row=row, field=index.column(), text=text), self._typing[1])
        return self._player.frame.refusal is None

    def _typed(self, scene: Scene, row: int, field: int, text: str) -> Scene:
        if row >= len(scene.points):
            row = len(scene.points)
            scene = point_edits.add_points(scene, np.zeros((2, 1)), self._player.mouse.label)
        if field == _CLASS:
            return point_edits.relabel_point(scene, row, _class_meant(scene.points.classes, text))
        x = scene.points.x[:, row].tolist()
        x[field] = typed_number(text)
        return point_edits.place_point(scene, row, (x[0], x[1]))


def _class_meant(classes: tuple[str, ...], text: str) -> int:
    """A class's name, or its number as on the keys, or nothing for an unlabelled point."""
    if text not in classes and text.isdecimal() and 1 <= int(text) <= len(classes):
        return int(text) - 1
    return find_classes(classes, [text])[0] if text else UNLABELLED


class PointTable(QTableView):
    """While it has the focus it is a text field: it takes the digits and the arrows."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player

    @guarded
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            commands = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
            if not event.modifiers() & commands and event.key() not in (Qt.Key.Key_Space, Qt.Key.Key_F1):
                event.accept()
                return True
        return super().event(event)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clearFocus()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            erased = np.zeros(len(self._player.frame.points), bool)
            for span in self.selectionModel().selection().toList():
                erased[span.top() : span.bottom() + 1] = True
            self._player.edit(lambda scene: point_edits.erase_points(scene, erased))
            self.setCurrentIndex(self.model().index(int(erased.argmax()) if erased.any() else 0, 0))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.state() != self.State.EditingState:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    @guarded
    def closeEditor(self, editor: Any, hint: Hint) -> None:
        """Tab and Enter both go on to the next cell, unless what was typed has been refused."""
        super().closeEditor(editor, Hint.NoHint)
        if hint in _MOVES and not self._player.frame.refusal:
            self.setCurrentIndex(self.moveCursor(_MOVES[hint], Qt.KeyboardModifier.NoModifier))


class PointTableView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._table = named(PointTable(player), "point-table", tr("The points"), _TIP)
        self._model = PointModel(player, self)
        self._table.setModel(self._model)
        self._table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self._table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._table.verticalHeader().setDefaultSectionSize(25)
        self._table.setWordWrap(False)
        self._table.setCurrentIndex(self._model.index(0, 0))
        self._table.clicked.connect(self._pick)
        self.setFocusProxy(self._table)
        self.setLayout(column(self._table))

    def depends_on(self) -> object:
        return self.frame.points, self.frame.scene.show.picked

    def _pick(self, index: QModelIndex) -> None:
        picked = index.row() if index.row() < len(self.frame.points) else None
        self.player.edit_show(picked=picked, probe=None)

    def refresh(self) -> None:
        self._model.sync()
        picked = self.frame.scene.show.picked
        if picked is not None and not self._table.hasFocus():
            self._table.selectRow(picked)
        self._table.setColumnHidden(1, self.frame.points.single_feature)
        sized(self._table.verticalHeader(), 18 + 8 * len(str(len(self.frame.points))))

    def draw(self, painter: QPainter) -> None:
        """The table covers it."""
