"""The import dialog: a preview of a table, with every choice about it open to change."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QWidget,
)

from lrviz.data.extract import Extract, Selection, chosen_columns, extract
from lrviz.data.labels import TooManyClasses
from lrviz.data.table import Source, Table
from lrviz.files.tables import ENCODINGS, is_workbook, read_table
from lrviz.gui import theme
from lrviz.gui.drawing.marks import sprite
from lrviz.gui.files.preview import FirstRows, SmallPlot
from lrviz.gui.panels.inputs import combo_box
from lrviz.gui.player import Player
from lrviz.gui.task import Task
from lrviz.gui.widgets import card, column, label, named, row, styled
from lrviz.limits import InputError
from lrviz.scene import point_edits
from lrviz.scene.scene import Dataset
from lrviz.scene.sources import from_table
from lrviz.wording import counted

_DECIMALS = {"Automatic": None, "Point: 1,234.5": "point", "Comma: 1.234,5": "comma"}


class Importer(QDialog):
    def __init__(self, window: QWidget, player: Player) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("importer")
        self._player, self._selection = player, Selection()
        self._source: Source | None = None
        self._table: Table | None = None
        self._data: Dataset | None = None
        self._before: Dataset | None = None
        self._rows, self._plot, self._message = FirstRows(), SmallPlot(), label()
        self._message.setObjectName("import-note")
        self._message.setWordWrap(True)
        self._message.setMinimumHeight(36)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setObjectName("import-progress")
        self._bar.setFixedWidth(140)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self._ok = named(
            buttons.button(buttons.StandardButton.Ok), "import-ok", "Put these points on the plane"
        )
        self._ok.setText("Use these points")
        named(buttons.button(buttons.StandardButton.Cancel), "import-cancel", "Change nothing")
        buttons.accepted.connect(self._use)
        buttons.rejected.connect(self.reject)
        plot = card()
        plot.setLayout(inside := column(self._plot))
        inside.setContentsMargins(8, 8, 8, 4)
        upper = row(self._form(), plot, spacing=16, stretched=plot)
        lower = row(self._message, self._bar, buttons, spacing=12, stretched=self._message)
        self.setLayout(whole := column(upper, self._rows, lower, spacing=12, stretched=upper))
        whole.setContentsMargins(16, 16, 16, 12)
        self.resize(860, 600)
        self._task = Task(self)
        self._task.progressed.connect(self._progress)
        self._task.stopped.connect(self._bar.hide)
        self._task.failed.connect(self._refuse)
        self.finished.connect(self._task.cancel)
        self._bar.hide()

    def _form(self) -> QWidget:
        self._layout, self._boxes = QFormLayout(), dict[str, QComboBox]()
        for name, title, tip in (
            ("sheet", "Sheet", "The sheet of the workbook"),
            ("x", "x₁", "The column that runs across"),
            ("y", "x₂", "The column that runs up"),
            ("label", "Class", "The column that names each point's class"),
            ("encoding", "Encoding", "Change this if names look wrong"),
            ("decimal", "Decimals", "The mark before the decimals, where the table leaves it open"),
        ):
            box = self._boxes[name] = combo_box(f"import-{name}", title, tip)
            box.activated.connect(lambda _=0, name=name: self._picked(name))
            self._layout.addRow(title, box)
        self._classes = named(QListWidget(), "import-classes", "The classes to keep")
        self._classes.itemChanged.connect(self._ticked)
        self._case = named(
            QCheckBox("Tell letter case apart"), "import-case", "Keep “Aa” and “aa” as two classes"
        )
        self._case.clicked.connect(lambda on: self._choose(match_case=on, classes=None))
        self._layout.insertRow(4, "Keep", self._classes)
        self._layout.insertRow(5, "", self._case)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._offer("decimal", _DECIMALS, None)
        form = QWidget()
        form.setLayout(self._layout)
        form.setFixedWidth(300)
        return form

    def read(self, source: Source) -> None:
        self._source, self._table, self._selection = source, None, Selection()
        self._begin(source.name)
        self._wait(f"Reading {source.name}…")
        self._task.start(read_table(source), self._have_table)

    def reopen(self, data: Dataset) -> None:
        """Choose again from the table that the points came from, which is still in memory."""
        assert data.origin
        self._before, self._table, self._source = data, data.origin.table, data.origin.table.source
        self._selection = data.origin.selection
        self._begin(data.title)
        self._have_table(data.origin.table)

    def _begin(self, title: str) -> None:
        self.setWindowTitle(title.replace("[*]", "[*][*]"))
        self._show_reading()
        self._rows.show_table(None, {})
        self.open()

    def _offer(self, name: str, choices: dict[str, Any], current: Any) -> None:
        box = self._boxes[name]
        box.clear()
        for text, value in choices.items():
            box.addItem(text, value)
        box.setCurrentIndex([*choices.values()].index(current) if current in choices.values() else -1)

    def _show_reading(self) -> None:
        source, table = self._source, self._table
        if table:
            self._offer("sheet", {name: name for name in table.sheets}, table.sheet)
        guessed = f"Guessed: {table.encoding}" if table and source and not source.encoding else "Guessed"
        chosen = source and source.encoding
        encodings = {f"{script} ({name})": name for name, script in ENCODINGS.items()}
        extra = {chosen: chosen} if chosen and chosen not in ENCODINGS else {}
        self._offer("encoding", {guessed: None} | extra | encodings, chosen)
        self._layout.setRowVisible(self._boxes["sheet"], bool(source and is_workbook(source)))
        self._layout.setRowVisible(self._boxes["encoding"], bool(source and not is_workbook(source)))

    def _picked(self, name: str) -> None:
        value = self._boxes[name].currentData()
        if name in ("sheet", "encoding"):
            assert self._source
            self.read(replace(self._source, **{name: value}))
        elif name == "decimal":
            self._choose(decimal=value)
        else:
            x, y, label = (self._boxes[key].currentData() for key in ("x", "y", "label"))
            self._choose(x=x, y=y, label=label, classes=None if name == "label" else self._selection.classes)

    def _ticked(self) -> None:
        items = map(self._classes.item, range(self._classes.count()))
        self._choose(
            classes=tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
        )

    def _have_table(self, table: Table) -> None:
        self._table = table
        self._show_reading()
        self._choose()

    def _choose(self, **changes: Any) -> None:
        table = self._table
        self._selection = replace(self._selection, **changes)
        if table is None:
            return
        chosen = [self._selection.x, self._selection.y, self._selection.label]
        with suppress(InputError):  # extracting gives the sentence
            chosen = [each.name if each else None for each in chosen_columns(table, self._selection)]
        names = {each.name: each.name for each in table.columns}
        for name, current in zip(("x", "y", "label"), chosen, strict=True):
            self._offer(name, names | ({"None (one feature)": None} if name == "y" else {}), current)
        self._offer("decimal", _DECIMALS, self._selection.decimal)
        self._case.setChecked(self._selection.match_case)
        self._rows.show_table(
            table, {n: role for n, role in zip(chosen, ("x₁", "x₂", "class"), strict=True) if n}
        )
        if self._selection.classes == ():
            self._task.cancel()
            self._refuse(InputError("Tick the classes to keep."))
        else:
            self._wait("Reading the columns…")
            self._task.start(extract(table, self._selection), self._have_points)

    def _wait(self, text: str) -> None:
        self._data = None
        self._ok.setEnabled(False)
        styled(self._message, "quiet").setText(text)

    def _progress(self, share: float) -> None:
        self._bar.setValue(round(100 * share))
        self._bar.show()

    def _refuse(self, error: InputError) -> None:
        self._wait("")
        styled(self._message, "refusal").setText(str(error).replace(" (--decimal)", ""))
        self._plot.show_data(None)
        if isinstance(error, TooManyClasses):
            self._list_classes(error.names, self._selection.classes or (), marked=False)
        elif self._selection.classes is None:
            self._list_classes((), ())

    def _list_classes(self, names: Sequence[str], kept: Sequence[str], *, marked: bool = True) -> None:
        self._classes.blockSignals(True)
        if [self._classes.item(at).text() for at in range(self._classes.count())] != [*names]:
            self._classes.clear()
            self._classes.addItems(names)
        for at, name in enumerate(names):
            item: QListWidgetItem = self._classes.item(at)
            item.setCheckState(Qt.CheckState.Checked if name in kept else Qt.CheckState.Unchecked)
            item.setIcon(
                QIcon(sprite(kept.index(name) if marked and name in kept else -1, 9, 2, theme.current()))
            )
        self._classes.blockSignals(False)

    def _have_points(self, result: Extract) -> None:
        source, before = result.table.source, self._before
        self._data = from_table(result, source.name if source else before.title if before else "")
        if before and before.builtin:
            self._data = replace(self._data, builtin=before.builtin)
        self._list_classes(result.available, self._data.points.classes)
        self._plot.show_data(self._data)
        styled(self._message, "").setText(
            " ".join([counted(len(result.points), "point") + ".", *result.notes])
        )
        self._ok.setEnabled(True)
        self._ok.setDefault(True)

    def _use(self) -> None:
        data = self._data
        if data:
            self.accept()
            self._player.edit(lambda scene: point_edits.use_data(scene, data))
