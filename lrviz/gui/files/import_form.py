"""The choices of the import dialog: how the file is read, which column is what, and the classes to keep."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QListView, QListWidget, QWidget

from lrviz.data.selection import COUNT_ROLES, ROLES, Selection
from lrviz.data.table import Source, Table
from lrviz.files.tables import ENCODINGS, is_workbook
from lrviz.gui.panels.inputs import combo_box
from lrviz.gui.plots.look import class_icon
from lrviz.gui.saying import say
from lrviz.gui.widgets import named
from lrviz.language import local, tr, tr_as

_DECIMALS = {tr("Automatic"): None, tr("Point: 1,234.5"): "point", tr("Comma: 1.234,5"): "comma"}
_FORMS = {
    tr("One point"): (),
    tr("Several points of one class"): ("frequency",),
    tr("Successes out of trials"): ("successes", "trials"),
    tr("Successes and failures"): ("successes", "failures"),
}
_LAST_ENTRIES = {"y": [tr("None: one predictor only")], "label": [tr("From another file…")]}
_BOXES = (
    ("sheet", tr_as("of a workbook", "Sheet"), tr("The sheet of the workbook")),
    (
        "rows",
        tr_as("before “One point” and the like", "A row is"),
        tr("A row can stand for one point, or give counts of points"),
    ),
    ("x", "x₁", tr("The column that runs across")),
    ("y", "x₂", tr("The column that runs up")),
    ("label", tr("Class"), tr("The column that names each point's class")),
    ("frequency", tr("How many"), tr("The column that says how many points each row stands for")),
    ("successes", tr("Successes"), tr("The column that counts each row's points of the first class")),
    ("trials", tr("Trials"), tr("The column that counts all of each row's points")),
    ("failures", tr("Failures"), tr("The column that counts each row's points of the second class")),
    ("encoding", tr("Encoding"), tr("Change this if names look wrong")),
    (
        "decimal",
        tr_as("the decimal mark", "Decimals"),
        tr("The mark before the decimals, where the table leaves it open"),
    ),
)


class ImportForm(QWidget):
    picked = Signal(str, object)
    """What was chosen, and its value. For a column, None is the last entry of its list."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = QFormLayout(self)
        self._boxes = dict[str, QComboBox]()
        self._values: dict[str, list[Any]] = {}
        for name, title, tip in _BOXES:
            box = self._boxes[name] = combo_box(f"import-{name}", title, tip)
            box.setModel(QStringListModel(box))
            if isinstance(view := box.view(), QListView):
                view.setUniformItemSizes(True)  # or a wide table's thousands of names are each measured
            box.activated.connect(lambda index, name=name: self.picked.emit(name, self._values[name][index]))
            self._layout.addRow(local(title), box)
        self._classes = named(QListWidget(), "import-classes", tr("The classes to keep"))
        self._classes.setMinimumHeight(60)
        self._classes.itemChanged.connect(self._ticked)
        self._case = named(
            say(QCheckBox(), text=tr("Tell letter case apart")),
            "import-case",
            tr("Keep “Aa” and “aa” as two classes"),
        )
        self._case.clicked.connect(lambda on: self.picked.emit("match_case", on))
        self._layout.insertRow(len(_BOXES) - 2, local(tr_as("which classes", "Keep")), self._classes)
        self._layout.insertRow(len(_BOXES) - 1, "", self._case)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._fill("decimal", [*_DECIMALS], [*_DECIMALS.values()])
        self._fill("rows", [*_FORMS], [*_FORMS.values()])
        self.setFixedWidth(310)

    def _fill(self, name: str, texts: list[str], values: list[Any]) -> None:
        model = self._boxes[name].model()
        assert isinstance(model, QStringListModel)
        model.setStringList([*map(local, texts)])
        self._values[name] = values

    def _select(self, name: str, value: object) -> None:
        values = self._values[name]
        self._boxes[name].setCurrentIndex(values.index(value) if value in values else -1)

    def show_table(self, source: Source | None, table: Table | None) -> None:
        sheets = [*table.sheets] if table else []
        chosen = source and source.encoding
        self._fill("sheet", sheets, sheets)
        self._select("sheet", table and table.sheet)
        guessed = (
            tr("Guessed: {encoding}", encoding=table.encoding) if table and not chosen else tr("Guessed")
        )
        extra = {chosen: chosen} if chosen and chosen not in ENCODINGS else {}
        encodings = (
            {guessed: None} | extra | {script + f" ({name})": name for name, script in ENCODINGS.items()}
        )
        self._fill("encoding", [*encodings], [*encodings.values()])
        self._select("encoding", chosen)
        self._layout.setRowVisible(self._boxes["sheet"], bool(source and is_workbook(source)))
        self._layout.setRowVisible(self._boxes["encoding"], bool(source and not is_workbook(source)))
        self._layout.setRowVisible(self._boxes["rows"], source is not None)
        names = [column.name for column in table.columns] if table else []
        for role in ROLES:
            last = _LAST_ENTRIES.get(role, []) if table and (source or role == "y") else []
            self._fill(role, names + last, [*names, *[None] * len(last)])

    def show_selection(self, selection: Selection, columns: dict[str, str]) -> None:
        """`columns` are the names in use, by role, whether they were chosen or guessed."""
        counts = tuple(role for role in COUNT_ROLES if role in selection.given)
        for role in ROLES:
            self._select(role, columns.get(role, None if role == "y" and "x" in columns else ""))
        for role in COUNT_ROLES:
            self._layout.setRowVisible(self._boxes[role], role in counts)
        for widget in (self._boxes["label"], self._case):
            self._layout.setRowVisible(widget, "successes" not in counts)
        self._select("rows", counts)
        self._select("decimal", selection.decimal)
        self._case.setChecked(selection.match_case)

    def show_classes(self, names: Sequence[str], kept: Sequence[str], *, marked: bool = True) -> None:
        self._classes.blockSignals(True)
        if [self._classes.item(at).text() for at in range(self._classes.count())] != [*names]:
            self._classes.clear()
            self._classes.addItems(names)
        icons = {k: QIcon(class_icon(k)) for k in range(-1, len(kept) * marked)}
        for at, name in enumerate(names):
            item = self._classes.item(at)
            item.setCheckState(Qt.CheckState.Checked if name in kept else Qt.CheckState.Unchecked)
            item.setIcon(icons[kept.index(name) if marked and name in kept else -1])
        self._classes.blockSignals(False)

    def _ticked(self) -> None:
        items = map(self._classes.item, range(self._classes.count()))
        ticked = tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
        self.picked.emit("classes", ticked)
