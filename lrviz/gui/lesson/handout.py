"""The question of what a handout has beside the slides."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QWidget

from lrviz.gui import dialogs
from lrviz.gui.files.slide_pictures import Extras
from lrviz.gui.lesson.visit import Visit
from lrviz.gui.saying import say
from lrviz.gui.widgets import column, label, named
from lrviz.language import local, tr


def ask(window: QWidget, visit: Visit, chosen: Callable[[Extras], object]) -> None:
    dialog = QDialog(dialogs.host(window))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    say(dialog, windowTitle=tr("Handout"))
    titles = {"answers": tr("The answers"), "notes": tr("The speaker's notes"), "ink": tr("The ink")}
    answers, notes, ink = (
        named(QCheckBox(local(title)), f"handout-{name}", title) for name, title in titles.items()
    )
    answers.setChecked(True)
    ink.setEnabled(any(visit.ink.values()))
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    buttons.addButton(local(tr("Choose the file…")), QDialogButtonBox.ButtonRole.AcceptRole)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.accepted.connect(
        lambda: chosen(Extras(answers.isChecked(), notes.isChecked(), visit.ink if ink.isChecked() else {}))
    )
    layout = column(label(tr("A PDF with a page for each slide, and:")), answers, notes, ink, 6, buttons)
    layout.setContentsMargins(14, 14, 14, 14)
    dialog.setLayout(layout)
    dialog.open()
