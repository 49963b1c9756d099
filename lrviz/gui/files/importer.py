"""The import dialog: a preview of a table, with every choice about it open to change."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QWidget

from lrviz.data.counts import likely_counts
from lrviz.data.extract import Extract, extract
from lrviz.data.guesses import chosen_columns
from lrviz.data.labels import TooManyClasses
from lrviz.data.selection import COUNT_ROLES, Offer, Selection, Unclear
from lrviz.data.table import Source, Table
from lrviz.files.disk import read_bytes
from lrviz.files.label_files import points_first, with_label_file
from lrviz.files.tables import read_table
from lrviz.gui import dialogs
from lrviz.gui.files.import_form import ImportForm
from lrviz.gui.files.preview import FirstRows, SmallPlot
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.task import Task
from lrviz.gui.widgets import button, card, column, label, menu_text, named, row, styled
from lrviz.language import joined, local, tr, tr_as, tr_n
from lrviz.limits import InputError
from lrviz.scene import point_edits
from lrviz.scene.scene import Dataset
from lrviz.scene.sources import from_table
from lrviz.slices import Job
from lrviz.wording import listed, without_flags

_TITLES = {
    "x": "x₁",
    "y": "x₂",
    "label": tr_as("what a column holds", "class"),
    "frequency": tr_as("what a column holds", "frequency"),
    "successes": tr_as("what a column holds", "successes"),
    "trials": tr_as("what a column holds", "trials"),
    "failures": tr_as("what a column holds", "failures"),
}


class Importer(QDialog):
    def __init__(self, window: QWidget, player: Player) -> None:
        super().__init__(dialogs.host(window))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("importer")
        self._player = player
        self._selection = Selection()
        self._source: Source | None = None
        self._labels: Source | None = None
        self._table: Table | None = None
        self._columns: dict[str, str] = {}
        self._data: Dataset | None = None
        self._before: Dataset | None = None
        self._offered: Selection | None = None
        self._offers: Sequence[Offer] = ()
        self._form = ImportForm()
        self._rows = FirstRows()
        self._plot = SmallPlot()
        self._message = label()
        self._form.picked.connect(self._picked)
        self._message.setObjectName("import-note")
        self._message.setWordWrap(True)
        self._message.setMinimumHeight(36)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setObjectName("import-progress")
        self._bar.setFixedWidth(140)
        self._answers = [
            button("", f"import-offer-{n}", "plain", tr("Read the table this way")) for n in (1, 2, 3)
        ]
        for index, answer in enumerate(self._answers):
            answer.setAutoDefault(False)
            answer.clicked.connect(lambda _=False, index=index: self._choose(self._offers[index].selection))
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self._ok = named(
            buttons.button(buttons.StandardButton.Ok), "import-ok", tr("Put these points on the plane")
        )
        say(self._ok, text=tr("Use these points"))
        named(buttons.button(buttons.StandardButton.Cancel), "import-cancel", tr("Change nothing"))
        buttons.accepted.connect(self._use)
        buttons.rejected.connect(self.reject)
        plot = card()
        plot.setLayout(inside := column(self._plot))
        inside.setContentsMargins(8, 8, 8, 4)
        upper = row(self._form, plot, spacing=16, stretched=plot)
        lower = row(*self._answers, None, self._bar, buttons, spacing=8)
        self.setLayout(whole := column(upper, self._rows, self._message, lower, spacing=10, stretched=upper))
        whole.setContentsMargins(16, 16, 16, 12)
        self.resize(860, 660)
        self._task = Task(self)
        self._task.progressed.connect(self._progress)
        self._task.stopped.connect(self._bar.hide)
        self._task.failed.connect(self._refuse)
        self.finished.connect(self._task.cancel)
        self._bar.hide()

    def read(self, source: Source, second: Source | None = None) -> None:
        """Of two files, one has the points and the other their labels, in either order."""

        def reading() -> Job[Table]:
            if second:
                self._source, self._labels = yield from points_first(source, second)
                self._name(listed([self._source.name, self._labels.name]))
            assert self._source
            table = yield from read_table(self._source)
            self._show_table(table)
            return (yield from with_label_file(table, self._labels)) if self._labels else table

        self._source = source
        self._labels = None
        self._selection = Selection()
        self._name(source.name)
        self._show_table(None)
        self._wait(tr("Reading {name}…", name=source.name))
        self._task.start(reading(), self._have_table)
        self.open()

    def reopen(self, data: Dataset, offer: Offer | None = None) -> None:
        """Choose again from the table that the points came from, which is still in memory.

        An offer is taken with no question, unless it fails. A slow one shows its progress in the dialog.
        """
        assert data.origin
        table = data.origin.table
        self._before = data
        self._offered = offer and offer.selection
        self._source = table.source
        self._labels = table.label_source
        self._selection = offer.selection if offer else data.origin.selection
        self._name(data.title)
        self._have_table(table)
        if offer is None:
            self.open()

    def _name(self, title: str) -> None:
        self.setWindowTitle(local(title).replace("[*]", "[*][*]"))

    def _show_table(self, table: Table | None) -> None:
        self._table = table
        self._form.show_table(self._source, table)
        self._show_columns(self._selection.given)

    def _show_columns(self, columns: dict[str, str]) -> None:
        self._columns = columns
        self._form.show_selection(self._selection, columns)
        self._rows.show_table(self._table, {name: _TITLES[role] for role, name in columns.items()})

    def _have_table(self, table: Table) -> None:
        self._show_table(table)
        self._choose(self._selection)

    def _picked(self, name: str, value: Any) -> None:
        if name in ("sheet", "encoding"):
            assert self._source
            labels = self._labels and replace(self._labels, encoding=value if name == "encoding" else None)
            self.read(replace(self._source, **{name: value}), labels)
        elif self._table is None:
            return
        elif name == "rows":
            counts: dict[str, Any] = dict.fromkeys(COUNT_ROLES) | likely_counts(self._table.columns, value)
            self._choose(replace(self._selection, x=None, y=None, label=None, classes=None, **counts))
        elif name == "label" and value is None:
            self._show_columns(self._columns)
            dialogs.ask_path(self, tr("Open the labels"), [dialogs.ALL_FILES], self._read_labels)
        elif name in ("x", "y"):
            axes: dict[str, Any] = {role: self._columns.get(role) for role in ("x", "y")} | {name: value}
            self._choose(replace(self._selection, **axes))
        else:
            selection = replace(self._selection, **{name: value})
            if name != "decimal" and value in (selection.x, selection.y):  # it cannot be an axis as well
                selection = replace(selection, x=None, y=None)
            new_classes = name in ("label", "successes", "match_case")
            self._choose(replace(selection, classes=None) if new_classes else selection)

    def _read_labels(self, path: Path) -> None:
        def reading(table: Table) -> Job[Table]:
            labelled = yield from with_label_file(table, Source(path.name, read_bytes(path)))
            self._labels = labelled.label_source
            self._selection = replace(self._selection, label=None, classes=None)
            return labelled

        assert self._table
        self._wait(tr("Reading {name}…", name=path.name))
        self._task.start(reading(self._table), self._have_table)

    def _choose(self, selection: Selection) -> None:
        def reading(table: Table) -> Job[Extract]:
            columns = selection.given
            with suppress(InputError):  # extracting gives the sentence
                choice = yield from chosen_columns(table, selection)
                columns = {role: each.name for role, each in choice.columns.items()}
            self._show_columns(columns)
            if selection.classes == ():
                raise InputError(tr("Tick the classes to keep."))
            return (yield from extract(table, selection))

        assert self._table
        self._selection = selection
        self._wait(tr("Reading the columns…"))
        self._task.start(reading(self._table), self._have_points)

    def _say(self, text: str, role: str, offers: Sequence[Offer] = ()) -> None:
        say(styled(self._message, role), text=without_flags(text))
        self._offers = offers
        for index, answer in enumerate(self._answers):
            say(answer, text=menu_text(offers[index].title) if index < len(offers) else "")
            answer.setVisible(index < len(offers))

    def _wait(self, text: str) -> None:
        self._data = None
        self._ok.setEnabled(False)
        self._say(text, "quiet")

    def _progress(self, share: float) -> None:
        self._bar.setValue(round(100 * share))
        self._bar.show()
        if self.isHidden():
            self.open()

    def _refuse(self, error: InputError) -> None:
        self._wait("")
        self._say(str(error), "refusal", [error.offer] if isinstance(error, Unclear) else ())
        self._plot.show_data(None)
        if isinstance(error, TooManyClasses):
            self._form.show_classes(error.names, self._selection.classes or (), marked=False)
        elif self._selection.classes is None:
            self._form.show_classes((), ())
        if self.isHidden():
            self.open()

    def _have_points(self, result: Extract) -> None:
        source = result.table.source
        before = self._before
        self._data = from_table(result, source.name if source else before.title if before else "")
        if before and before.builtin:
            self._data = replace(self._data, builtin=before.builtin)
        if self.isHidden() or self._selection is self._offered:
            self._use()
            return
        self._form.show_classes(result.available, self._data.points.classes)
        self._plot.show_data(self._data)
        size = tr_n("{count:,} point.", "{count:,} points.", len(result.points))
        self._say(joined(" ", [size, *result.notes]), "", result.offers)
        self._ok.setEnabled(True)
        self._ok.setDefault(True)

    def _use(self) -> None:
        data = self._data
        if data:
            self.accept()
            if self._before is None:  # a new table is the user's own, and no part of a lesson
                self._player.unpark()
            self._player.edit(lambda scene: point_edits.use_data(scene, data))
