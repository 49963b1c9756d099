"""The few questions that the window asks, and what it remembers between starts."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from lrviz.gui.player import Player
from lrviz.scene import point_edits


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "lrviz", "lrviz")


def ask_path(
    window: QWidget,
    title: str,
    filters: Sequence[str],
    chosen: Callable[[Path], object],
    name: str | None = None,
) -> None:
    """Ask for a file to open, or with a `name` to suggest, for one to write."""

    def take_suffix(name_filter: str) -> None:
        dialog.setDefaultSuffix(name_filter.rpartition("*.")[2].rstrip(")"))

    def selected(file: str) -> None:
        settings().setValue("folder", str(Path(file).parent))
        chosen(Path(file))

    dialog = QFileDialog(window, title, str(settings().value("folder", "", type=str)), ";;".join(filters))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if name is None:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        take_suffix(filters[0])
        dialog.filterSelected.connect(take_suffix)
        dialog.selectFile(name)
    # Only once this dialog has gone, because the answer may open another.
    dialog.accepted.connect(lambda: selected(dialog.selectedFiles()[0]))
    dialog.open()


def ask_to_save(
    window: QWidget, question: str, save: Callable[[], object], drop: Callable[[], object]
) -> None:
    buttons = QMessageBox.StandardButton
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Unsaved work", question, parent=window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
    box.button(buttons.Discard).setText("&Don't save")
    box.setDefaultButton(buttons.Save)
    answers = {buttons.Save.value: save, buttons.Discard.value: drop}
    box.finished.connect(lambda answer: answers[answer]() if answer in answers else None)
    box.open()


def rename_class(window: QWidget, player: Player) -> None:
    index, dialog = player.hand.label, QInputDialog(window)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Rename class")
    dialog.setLabelText("Name")
    dialog.setTextValue(player.frame.points.classes[index])
    dialog.textValueSelected.connect(
        lambda name: player.edit(lambda s: point_edits.rename_class(s, index, name))
    )
    dialog.open()
