"""The few questions that the window asks, and what it remembers between starts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QInputDialog, QMessageBox, QWidget

from lrviz.gui.player import Player
from lrviz.language import local, tr
from lrviz.scene import point_edits
from lrviz.scene.scene import Scene

ALL_FILES = tr("All files") + " (*)"


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "lrviz", "lrviz")


def host(window: QWidget) -> QWidget:
    """A speaker who has a console is asked there, and not in front of the room."""
    return getattr(window, "console", None) or window


def hand_over(old: QWidget, new: QWidget) -> None:
    """A question outlives the screen that it was asked on."""
    for dialog in old.children():
        if isinstance(dialog, QDialog) and dialog.isWindow():
            shown = dialog.isVisible()  # a table's may still be reading out of sight
            dialog.setParent(new, dialog.windowFlags())
            dialog.setAttribute(Qt.WidgetAttribute.WA_Moved, False)  # so that it is centred again
            if shown:
                dialog.show()


def is_asking() -> bool:
    """If so, the question comes forward. One on the console does not block the room's window by itself."""
    if question := QApplication.activeModalWidget():
        question.activateWindow()
    return question is not None


def ask_path(
    window: QWidget,
    title: str,
    filters: Sequence[str],
    chosen: Callable[[Path], object],
    name: str | None = None,
    *,
    appends: bool = False,
) -> None:
    """Ask for a file to open, or with a `name` to suggest, for one to write."""

    def selected() -> None:
        path = typed = Path(dialog.selectedFiles()[0])
        settings().setValue("folder", str(path.parent))
        if name is not None and filters and path.suffix.lower() not in map(_suffix, filters):
            kind = dialog.selectedNameFilter()
            path = Path(f"{path}{_suffix(shown.get(kind, kind))}")  # “Lecture 3.1” has no ending yet
        if path != typed and path.exists() and not appends:  # so the dialog has not asked
            ask(
                window,
                tr("Replace a file"),
                tr("“{name}” exists already. Replace it?", name=path.name),
                {tr("Replace"): lambda: chosen(path)},
            )
        else:
            chosen(path)

    shown = {local(each): each for each in filters}
    folder = str(settings().value("folder", "", type=str))
    dialog = QFileDialog(host(window), local(title), folder, ";;".join(shown))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if name is None:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, appends)
        dialog.selectFile(local(name))
    dialog.accepted.connect(selected)
    dialog.open()


def _suffix(name_filter: str) -> str:
    return name_filter.rpartition("*")[2].rstrip(")")


def ask(window: QWidget, title: str, question: str, answers: Mapping[str, Callable[[], object]]) -> None:
    """A question with these buttons and Cancel. Of several, the first is the default."""
    box = QMessageBox(
        QMessageBox.Icon.NoIcon,
        local(title),
        local(question),
        QMessageBox.StandardButton.Cancel,
        host(window),
    )
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(local(text), QMessageBox.ButtonRole.AcceptRole) for text in answers]
    box.setDefaultButton(buttons[0]) if len(buttons) > 1 else box.setDefaultButton(box.StandardButton.Cancel)

    def answered() -> None:
        for button, act in zip(buttons, answers.values(), strict=True):
            if box.clickedButton() is button:
                act()

    box.finished.connect(answered)
    box.open()


def rename_class(window: QWidget, player: Player) -> None:
    def renamed(scene: Scene, name: str) -> Scene:
        """A slide that was on its way may have brought other classes."""
        return point_edits.rename_class(scene, index, name) if scene.points.classes == classes else scene

    index, classes = player.mouse.label, player.frame.points.classes
    dialog = QInputDialog(host(window))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(local(tr("Rename class")))
    dialog.setLabelText(local(tr("Name")))
    dialog.setTextValue(classes[index])
    dialog.textValueSelected.connect(lambda name: player.edit(partial(renamed, name=name)))
    dialog.open()
