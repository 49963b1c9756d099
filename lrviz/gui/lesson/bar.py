"""The line over the workbench while it shows a lesson's scene or a lesson waits, with the ways back."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from lrviz.gui.commands import Commands
from lrviz.gui.lesson.navigator import Navigator
from lrviz.gui.saying import say
from lrviz.gui.widgets import button, label, row, styled
from lrviz.language import tr


class LessonBar(QFrame):
    def __init__(self, navigator: Navigator, commands: Commands) -> None:
        super().__init__()
        styled(self, "card")
        self._navigator = navigator
        self._label = label()
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._back = button(tr("Back to the slide"), "workbench", "plain")
        self._back.clicked.connect(commands["workbench"].trigger)
        self._resume = button(tr("Back to the lesson"), "resume-lesson", "plain")
        self._resume.clicked.connect(navigator.resume)
        leave = button(tr("Leave the lesson"), "leave-lesson", "plain")
        leave.clicked.connect(navigator.leave)
        layout = row(self._label, self._back, self._resume, leave, stretched=self._label)
        layout.setContentsMargins(10, 4, 4, 4)
        self.setLayout(layout)
        self.hide()
        navigator.turned.connect(self._show)

    def _show(self) -> None:
        up = self._navigator.up
        page = self._navigator.up or self._navigator.waiting
        self.setVisible(page is not None and not (up and self._navigator.editing))
        self._back.setVisible(up is not None)
        self._resume.setVisible(up is None)
        if page:
            title = page.lesson.title
            number = page.beat.slide + 1
            heading = page.slide.name
            waits = tr(
                "You are outside the lesson. “{title}” waits at slide {number}, as you left it.",
                title=title,
                number=number,
            )
            place = tr("{title}, slide {number}: {heading}", title=title, number=number, heading=heading)
            say(self._label, text=place if up else waits)
