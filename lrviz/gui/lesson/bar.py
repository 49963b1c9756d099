"""The line over the workbench while it shows a lesson's scene, with the ways back."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from lrviz.gui.commands import Commands
from lrviz.gui.lesson.lectern import Lectern
from lrviz.gui.widgets import button, label, row, styled


class LessonBar(QFrame):
    def __init__(self, lectern: Lectern, commands: Commands) -> None:
        super().__init__()
        styled(self, "card")
        self._lectern, self._label = lectern, label()
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        buttons = []
        for name, text in (("workbench", "Back to the slide"), ("leave-lesson", "Leave the lesson")):
            buttons.append(button(text, name, "plain"))
            buttons[-1].clicked.connect(commands[name].trigger)
        layout = row(self._label, *buttons, stretched=self._label)
        layout.setContentsMargins(10, 4, 4, 4)
        self.setLayout(layout)
        self.hide()
        lectern.turned.connect(self._show)

    def _show(self) -> None:
        self.setVisible(self._lectern.up is not None)
        if self._lectern.up:
            lesson, beat, _, _ = self._lectern.up
            self._label.setText(
                f"{lesson.title}, slide {beat.slide + 1}: {lesson.slides[beat.slide].heading}"
            )
