"""The script that Export as Python writes; or a student's own file, with what it prints."""

import textwrap
from unicodedata import east_asian_width

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QPainter, QTextCursor, QTextFormat
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QSizePolicy, QTextEdit

from lrviz.files.script import script_for
from lrviz.gui import theme
from lrviz.gui.memo import Watch
from lrviz.gui.player import READABLE_RATE, Player
from lrviz.gui.saying import say
from lrviz.gui.views.base import View
from lrviz.gui.widgets import button, column, named, row
from lrviz.language import local, tr
from lrviz.limits import InputError
from lrviz.session.frame import Frame
from lrviz.training.state import RunState, Status

_MOST_PRINTED_LINES = 40  # while it plays, as setting more would cost frames


def _text_box(name: str, title: str) -> QPlainTextEdit:
    box = named(QPlainTextEdit(readOnly=True), name, title)
    family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    box.setStyleSheet(f'font-family: "{family}";')
    box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
    box.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it would take Space and the arrows
    return box


def _comment(sentence: str) -> str:
    text = local(sentence)
    wide = any(east_asian_width(letter) == "W" for letter in text)
    return textwrap.fill(text, 15 if wide else 26, initial_indent="# ", subsequent_indent="# ")


def _script(run: RunState, threshold: float) -> str:
    try:
        return script_for(run, threshold) if run.measure else _comment(tr("There is no run yet."))
    except InputError as error:
        return _comment(str(error))


class CodeView(View):
    keeps_up_to = READABLE_RATE

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._printing = Watch()
        self._text = _text_box("code", tr("The code of this run"))
        self._printed = _text_box("printed", tr("What your code prints"))
        self._printed.hide()
        self._printed.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
        self._printed.setStyleSheet(f"{self._printed.styleSheet()} background: palette(window);")
        # Translators: “ours” is the app's solution, and “mine” the student's own code.
        self._ours = button(
            tr("Show ours"), "show-ours", "plain", tr("Show the solution, or your own file again")
        )
        self._ours.setCheckable(True)
        self._ours.clicked.connect(self.refresh)
        copy = button(tr("Copy"), "copy-code", "plain", tr("Copy the script"))
        copy.clicked.connect(self._copy)
        self._layout = column(self._text, self._printed, row(self._ours, None, copy))
        for index, (box, share) in enumerate(((self._text, 5), (self._printed, 2))):
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._layout.setStretch(index, share)
        self.setLayout(self._layout)

    @property
    def _own(self) -> RunState | None:
        """The student's run. It is shown whichever set-up is selected, so that ours never comes unasked."""
        return next((run for run in self.frame.runs if run.setup.model.homework), None)

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        printed = self._own.printed if self._own else ""
        racing = frame.playing and bool(self._own and self._own.status is Status.UNDER_WAY)
        if self._printing.changed(printed, racing):
            lines = printed.splitlines()
            self._printed.setVisible(bool(lines))
            self._printed.setPlainText("\n".join(lines[-_MOST_PRINTED_LINES * racing :]))
            self._printed.verticalScrollBar().setValue(self._printed.verticalScrollBar().maximum())
            self._layout.activate()  # so that the line at fault is centred in the room that is left
        super().show_frame(frame)

    def depends_on(self) -> object:
        own = self._own
        theirs = own and (own.setup.model.homework, own.failure)
        if own and not self._ours.isChecked():
            return theirs
        # Setting the text takes too long for every frame, so the count of steps waits for a pause.
        run = self._scripted
        playing = self.frame.playing and run.status is Status.UNDER_WAY
        step = run.now and (run.now.period if playing else run.now)
        return theirs, step, run.measure is None, self.frame.points, self.frame.threshold

    @property
    def _scripted(self) -> RunState:
        run = self.frame.run
        return next((r for r in self.frame.runs if not r.setup.model.guest), run) if run is self._own else run

    def refresh(self) -> None:
        own = self._own
        self._ours.setVisible(own is not None)
        self._ours.setChecked(own is not None and self._ours.isChecked())
        say(self._ours, text=tr("Show mine") if self._ours.isChecked() else tr("Show ours"))
        homework = None if own is None or self._ours.isChecked() else own.setup.model.homework
        bars = (self._text.verticalScrollBar(), self._text.horizontalScrollBar())
        positions = [bar.value() for bar in bars]
        if homework:
            lines = homework.text.split("\n")
            width = len(str(len(lines)))
            self._text.setPlainText(
                "\n".join(f"{at:>{width}} {line}".expandtabs(4) for at, line in enumerate(lines, 1))
            )
        else:
            self._text.setPlainText(_script(self._scripted, self.frame.threshold))
        for bar, position in zip(bars, positions, strict=True):
            bar.setValue(position)
        self._light(own.failure.line if homework and own and own.failure else None)

    def _light(self, line: int | None) -> None:
        lit = QTextEdit.ExtraSelection()
        if line:
            lit.cursor = QTextCursor(self._text.document().findBlockByNumber(line - 1))
            lit.format.setBackground(QColor(theme.current().edge))
            lit.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            self._text.setTextCursor(lit.cursor)
            self._text.centerCursor()
        self._text.setExtraSelections([lit] * bool(line))

    def _copy(self) -> None:
        self.refresh()
        homework = self._own and not self._ours.isChecked() and self._own.setup.model.homework
        QApplication.clipboard().setText(homework.text if homework else self._text.toPlainText())
        self.player.say(tr("The script is on the clipboard."))

    def draw(self, painter: QPainter) -> None:
        """The text covers it."""
