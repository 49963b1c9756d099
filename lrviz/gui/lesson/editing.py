"""The editor in the window: its actions, its panels, and the place that each has round the slide."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from lrviz.files import lesson_edits
from lrviz.gui.commands import Commands
from lrviz.gui.lesson.editor import Editor
from lrviz.gui.lesson.editor_panels import EditorBar, SlideStrip
from lrviz.gui.lesson.presenter import Presenter
from lrviz.gui.player import Player
from lrviz.gui.widgets import column, row
from lrviz.language import tr
from lrviz.session.frame import Frame


class Editing(QWidget):
    """It holds the window's pages, and shows nothing else until a lesson is edited."""

    def __init__(
        self, pages: QWidget, editor: Editor, presenter: Presenter, player: Player, commands: Commands
    ) -> None:
        super().__init__()
        self._editor = editor
        self._presenter = presenter
        self._add_commands(commands)
        self.bar = EditorBar(editor, presenter, player, commands)
        self.strip = SlideStrip(editor, presenter, commands)
        middle = column(editor.form, pages, editor.form.notes, spacing=4, stretched=pages)
        body = row(self.strip, middle, stretched=middle)
        self._layout = column(self.bar, body, stretched=body)
        self.setLayout(self._layout)
        presenter.arranged.connect(self._show)
        self._show()

    def _add_commands(self, commands: Commands) -> None:
        editor = self._editor
        navigator = self._presenter.navigator

        def in_lesson(frame: Frame) -> bool:
            return navigator.up is not None

        def editing(test: Callable[[], object] = lambda: True) -> Callable[[Frame], bool]:
            return lambda _: editor.on and bool(test())

        def save_copy() -> None:
            editor.saving.save_copy(editor.visit)

        add = commands.add
        live = editing(lambda: navigator.up and navigator.up.slide.live)
        add("new-lesson", tr("Ne&w lesson…"), editor.new_lesson, after_words=True)
        add(
            "edit-lesson",
            tr("Ed&it this lesson"),
            editor.toggle,
            ["Ctrl+Shift+E"],
            offered=in_lesson,
            checked=lambda _: editor.on,
            after_words=True,
        )
        add("save-copy", tr("Save a copy with its &files…"), save_copy, offered=in_lesson, after_words=True)
        add(
            "find-file",
            tr("&Find the missing file…"),
            editor.find_file,
            offered=lambda _: bool(navigator.up and navigator.up.slide.trouble),
        )
        add("keep-as-slide", tr("&Keep as this slide"), editor.keep_as_slide, enabled=live)
        add("keep-as-reveal", tr("Keep as the &reveal"), editor.keep_as_reveal, enabled=live)
        add(
            "drop-reveal",
            tr("Remove the re&veal"),
            partial(editor.set_keys, reveal=None),
            enabled=editing(lambda: navigator.up and navigator.up.slide.beats[1:]),
        )
        add(
            "drop-picture",
            tr("Remove the &picture"),
            partial(editor.set_keys, picture=None),
            enabled=editing(lambda: navigator.up and navigator.up.slide.picture),
        )
        add(
            "duplicate-slide",
            tr("D&uplicate the slide"),
            editor.duplicate,
            icon="copy",
            enabled=editing(),
            after_words=True,
        )
        add(
            "delete-slide",
            tr("De&lete the slide"),
            partial(editor.apply, lesson_edits.deleted),
            icon="clear",
            enabled=editing(),
        )
        add("slide-up", tr("Move it &earlier"), partial(editor.move, -1), ["Ctrl+Up"], enabled=editing())
        add("slide-down", tr("Move it l&ater"), partial(editor.move, 1), ["Ctrl+Down"], enabled=editing())
        add(
            "undo-edit",
            tr("Undo in the lesson"),
            partial(editor.travel, back=True),
            icon="undo",
            enabled=editing(lambda: editor.visit.past),
            after_words=True,
        )
        add(
            "redo-edit",
            tr("Redo in the lesson"),
            partial(editor.travel, back=False),
            icon="redo",
            enabled=editing(lambda: editor.visit.future),
            after_words=True,
        )

    def _show(self) -> None:
        on = self._editor.on
        for part in (self._editor.form, self._editor.form.notes):
            part.setVisible(on and not self._presenter.at_workbench)
        self._layout.setContentsMargins(8 * on, 4 * on, 8 * on, 8 * on)
