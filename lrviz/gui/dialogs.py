"""The few questions that the window asks, and what it remembers between starts."""

from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from lrviz.data.table import Selection
from lrviz.files.tables import open_table
from lrviz.gui.player import Player
from lrviz.scene import point_edits


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "lrviz", "lrviz")


def open_file(window: QWidget, player: Player) -> None:
    def load(name: str) -> None:
        player.edit(lambda scene: point_edits.use_data(scene, open_table(Path(name), Selection())))

    dialog = QFileDialog(window, "Open", "", "CSV tables (*.csv);;All files (*)")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(load)
    dialog.open()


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
