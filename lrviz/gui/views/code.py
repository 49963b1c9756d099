"""The script that Export as Python writes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QPainter
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from lrviz.files.script import script_for
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.gui.widgets import button, column, named, row
from lrviz.training.state import Status


class CodeView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._text = named(QPlainTextEdit(readOnly=True), "code", "This run as a numpy script")
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self._text.setStyleSheet(f'font-family: "{family}";')
        self._text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._text.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it would take Space and the arrows
        copy = button("Copy", "copy-code", "plain", "Copy the script")
        copy.clicked.connect(self._copy)
        self.setLayout(column(self._text, row(None, copy), stretched=self._text))

    def depends_on(self) -> object:
        # Setting the text takes too long for every frame, so the count of steps waits for a pause.
        run = self.frame.run
        playing = self.frame.playing and run.status is Status.UNDER_WAY
        return (
            run.now and (run.now.period if playing else run.now),
            run.measure is None,
            self.frame.points,
            self.frame.threshold,
        )

    def refresh(self) -> None:
        run = self.frame.run
        bars = (self._text.verticalScrollBar(), self._text.horizontalScrollBar())
        positions = [bar.value() for bar in bars]
        self._text.setPlainText(
            script_for(run, self.frame.threshold) if run.measure else "# There is no run yet."
        )
        for bar, position in zip(bars, positions, strict=True):
            bar.setValue(position)

    def _copy(self) -> None:
        self.refresh()
        QApplication.clipboard().setText(self._text.toPlainText())
        self.player.say("The script is on the clipboard.")

    def draw(self, painter: QPainter) -> None:
        """The text covers it."""
