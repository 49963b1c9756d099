"""The speaker's own window: the live slide, the next one, the answer, the notes and the time."""

import time

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QTime, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QImage, QPixmap, QResizeEvent, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QLabel, QSizePolicy, QTextEdit, QWidget

from lrviz.gui import theme
from lrviz.gui.commands import Commands
from lrviz.gui.drawing.text import plain
from lrviz.gui.files.slide_pictures import slide_picture
from lrviz.gui.guard import guarded
from lrviz.gui.lesson.aside import fitted
from lrviz.gui.lesson.deck_view import DeckView
from lrviz.gui.lesson.ink import TOOLS
from lrviz.gui.lesson.screen import SlideScreen
from lrviz.gui.memo import Watch
from lrviz.gui.saying import say
from lrviz.gui.task import Task
from lrviz.gui.widgets import action_button, button, column, label, named, row
from lrviz.language import local, tr, tr_as
from lrviz.lessons.quantities import filled
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.lessons.slides import Page
from lrviz.session.workspace import Workspace, settled
from lrviz.slices import Job

_AFTER_THE_TURN_MS = 120  # so that the room's slide is painted first


class Frame(QWidget):
    """It gives the slide the shape of the room's screen, so that ink falls on the same places in both."""

    def __init__(self, screen: SlideScreen) -> None:
        super().__init__()
        self._screen = screen
        self._shape = QSizeF(16, 9)
        screen.setParent(self)

    def take_shape(self, size: QSize) -> None:
        self._shape = QSizeF(size)
        self._screen.setGeometry(fitted(self._shape, QRectF(self.rect())).toRect())

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.take_shape(self._shape.toSize())


class Console(QWidget):
    closed = Signal()
    """By the user."""

    def __init__(self, window: QWidget, screen: SlideScreen, commands: Commands, began: float) -> None:
        super().__init__()
        self.setObjectName("console")
        # Translators: the console is the speaker's own window.
        say(self, windowTitle=tr("Console – lrviz"))
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.addActions(window.actions())
        self.slide_screen = screen
        self.frame = Frame(screen)
        self.began = began
        self._shown: tuple[Rehearsal, int] | None = None
        self._watch = Watch()
        self._task = Task(self)
        self._clock, self._spent, self._place, self._answer, self._next = (
            named(label(), name, title)
            for name, title in (
                ("clock", tr("The time")),
                ("spent", tr("The time spent")),
                ("place", tr("Where you are")),
                ("answer", tr("The answer to the question")),
                ("next-picture", tr("The next slide")),
            )
        )
        self._answer.setWordWrap(True)
        self._next.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._next.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._notes = named(QTextEdit(readOnly=True), "speaker-notes", tr("Your notes"))
        self._notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._page_notes = DeckView(notes=True)
        self._answer_title = label(tr("Answer"), "heading")
        again = button(
            tr_as("the clock", "Reset"), "reset-time", "plain", tr("Count the time spent from now")
        )
        again.clicked.connect(self._restart)
        tools = [action_button(commands[name]) for name in (*TOOLS, "overview")]
        others = [action_button(commands[name]) for name in ("blank", "swap-screens", "stop-presenting")]
        left = column(self.frame, row(*tools, 8, self._place, None, *others), stretched=self.frame)
        times = row(self._clock, None, self._spent, again)
        right = column(
            times, self._answer_title, self._answer, label(tr("Next slide"), "heading"), self._next
        )
        for part in (label(tr_as("the speaker's", "Notes"), "heading"), self._page_notes, self._notes):
            right.addWidget(part, not isinstance(part, QLabel))
        whole = row(left, right, spacing=14)
        whole.setStretch(0, 68)
        whole.setStretch(1, 32)
        whole.setContentsMargins(12, 10, 12, 10)
        self.setLayout(whole)
        self.resize(1100, 680)
        self._previews = QTimer(self, singleShot=True, interval=_AFTER_THE_TURN_MS)
        self._previews.timeout.connect(self._preview)
        ticker = QTimer(self, interval=1000)
        ticker.timeout.connect(self._tick)
        ticker.start()
        self._tick()

    def _restart(self) -> None:
        self.began = time.monotonic()
        self._tick()

    def _tick(self) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self.began), 60)
        say(
            self._clock,
            text=self.locale().toString(QTime.currentTime(), self.locale().FormatType.ShortFormat),
        )
        say(self._spent, text=f"{minutes}:{seconds:02}")

    def put_up(self, page: Page, rehearsal: Rehearsal, *, blank: bool) -> None:
        slide = page.slide
        deck = page.lesson.deck
        where = {"number": page.beat.slide + 1, "total": len(page.lesson.slides)}
        lines = len(slide.derivation)
        place = (
            tr("Slide {number} of {total}, line {line} of {lines}", line=page.lines, lines=lines, **where)
            if page.lines < lines
            else tr("Slide {number} of {total}", **where)
        )
        say(self._place, text=tr("{place}. The room sees nothing.", place=place) if blank else place)
        if not self._watch.changed(rehearsal, page.beat.slide, theme.chosen()):
            return
        self._shown = rehearsal, page.beat.slide
        on_the_page = bool(
            deck and slide.page is not None and not slide.trouble and deck.has_notes(slide.page)
        )
        self._notes.setPlainText(local(slide.notes))
        spaced = QTextBlockFormat()
        spaced.setBottomMargin(8)
        self._notes.selectAll()
        self._notes.textCursor().mergeBlockFormat(spaced)
        self._notes.moveCursor(QTextCursor.MoveOperation.Start)
        self._notes.setVisible(bool(slide.notes) or not on_the_page)
        self._page_notes.setVisible(on_the_page)
        self._page_notes.put_up(page)
        say(self._answer, text="")
        for part in (self._answer_title, self._answer):
            part.setVisible(len(slide.beats) > 1)
        self._task.cancel()
        self._previews.start()

    def _preview(self) -> None:
        if self._shown:
            self._task.start(self._previewing(*self._shown), lambda _: None)

    def _previewing(self, rehearsal: Rehearsal, slide: int) -> Job[None]:
        lesson = rehearsal.lesson
        last = lesson.slides[slide].beats[-1]
        if last.revealed:
            moment = yield from rehearsal.moment(lesson.index_of(slide, revealed=True))
            frame = (yield from settled(Workspace(moment.scene))).frame()
            say(self._answer, text=plain(filled(last.text, frame)) or tr("The next press plays it."))
        size = QSize(self._next.width(), self._next.width() * 9 // 16)
        self._next.setFixedHeight(size.height())
        if slide + 1 == len(lesson.slides):
            say(self._next, text=tr("This is the last slide."))
            return
        picture: QImage = yield from slide_picture(rehearsal, slide + 1, size * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        say(self._next, text="")
        self._next.setPixmap(QPixmap.fromImage(picture))

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._previews.start()

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
