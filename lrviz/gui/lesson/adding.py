"""Making a lesson without an editor: the scene on show becomes a slide, with a typed heading and text."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QLineEdit, QWidget

from lrviz.files.disk import fingerprint
from lrviz.files.lessons import SUFFIX, add_slide, open_lesson
from lrviz.files.scene_tables import only_columns_shown, unshown_columns
from lrviz.files.slide_keys import MOST_HEADING, MOST_TEXT
from lrviz.gui import dialogs
from lrviz.gui.files.document import remember
from lrviz.gui.lesson.gallery import LESSONS
from lrviz.gui.lesson.navigator import Navigator
from lrviz.gui.lesson.visit import Visit
from lrviz.gui.player import Notice, Player
from lrviz.gui.saying import say
from lrviz.gui.widgets import column, label, named
from lrviz.language import joined, local, tr
from lrviz.limits import InputError
from lrviz.scene.guests import left_out

# Translators: the name that is suggested for a file.
MY_LESSON = tr("My lesson")


def _show_added(navigator: Navigator, visit: Visit, notice: Notice) -> None:
    """The lesson is open in this window, which must not go on with the old one."""
    lesson = open_lesson(visit.path, trusting=visit.trusting)
    visit.version, visit.saved = fingerprint(visit.path), lesson.text
    navigator.show_reread(visit, lesson, notice)


def ask(window: QWidget, player: Player, navigator: Navigator) -> None:
    """The dialog stays until the slide is written, so that a refusal loses no typing."""
    scene = player.workspace.scene
    dialog = QDialog(dialogs.host(window))
    trouble = label("", "refusal")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    say(dialog, windowTitle=tr("Add this scene to a lesson"))
    heading = named(QLineEdit(), "heading", tr("Heading"))
    text = named(QLineEdit(), "slide-text", tr("Text"))
    heading.setMaxLength(MOST_HEADING)
    text.setMaxLength(MOST_TEXT - 40)  # room for doubled braces
    say(text, placeholderText=tr("Up to three short sentences; **this** is bold"))
    trouble.setWordWrap(True)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    choose = buttons.addButton(local(tr("Choose the lesson…")), QDialogButtonBox.ButtonRole.AcceptRole)
    choose.setEnabled(False)
    heading.textChanged.connect(lambda typed: choose.setEnabled(bool(typed.strip())))

    columns = unshown_columns(replace(scene, kept=()))
    title = tr("Only the columns shown")
    only = named(say(QCheckBox(), text=title), "only-shown", title)
    only.setChecked(True)
    warning = label(tr("Untick this to put {columns} into the lesson too.", columns=columns), "quiet")
    warning.setWordWrap(True)

    def write(path: Path) -> None:
        visit = navigator.visits.get(path.resolve())
        unchanged = visit and visit.version == fingerprint(path)
        try:
            navigator.check_free(path)
            number = add_slide(
                path,
                only_columns_shown(scene) if only.isChecked() else scene,
                heading.text().strip(),
                text.text().strip(),
            )
        except InputError as error:
            say(trouble, text=str(error))
            return
        dialogs.settings().setValue("lesson", str(path))
        remember(path)
        dialog.accept()
        done = tr("This is now slide {number} of {file}.", number=number, file=path.name)
        news = joined(" ", filter(None, [done, left_out(scene)]))
        if visit and unchanged:
            with suppress(InputError):  # opening it gives the sentence
                _show_added(navigator, visit, Notice(news, "quiet"))
        player.say(news, "quiet")

    def choose_file() -> None:
        last = str(dialogs.settings().value("lesson", local(MY_LESSON) + SUFFIX, type=str))
        dialogs.ask_path(dialog, tr("A lesson to add to, or a new one"), [LESSONS], write, last, appends=True)

    buttons.accepted.connect(choose_file)
    buttons.rejected.connect(dialog.reject)
    layout = column(
        label(tr("Heading")), heading, 4, label(tr("Text")), text, only, warning, trouble, buttons
    )
    layout.setContentsMargins(14, 14, 14, 14)
    dialog.setLayout(layout)
    for widget in (only, warning):
        widget.setVisible(bool(columns))
    dialog.setMinimumWidth(560)
    dialog.open()
