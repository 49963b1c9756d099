"""The gallery of the built-in lessons. Each picture is a lesson's cover slide, drawn on opening."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QSizePolicy, QToolButton, QWidget

from lrviz.files.lessons import SUFFIX, built_in, read_lesson
from lrviz.gui import dialogs, theme
from lrviz.gui.drawing.text import write
from lrviz.gui.files.pictures import picture
from lrviz.gui.guard import guarded
from lrviz.gui.lesson.cover import Cover
from lrviz.gui.task import Task
from lrviz.gui.widgets import button, column, label, named, row
from lrviz.language import local, tr
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.lessons.slides import Lesson
from lrviz.session.workspace import Workspace, settled
from lrviz.slices import Job

LESSONS = tr("lrviz lessons") + f" (*{SUFFIX})"
_LESSONS_AND_DECKS = tr("Lessons and decks") + f" (*{SUFFIX} *.pdf)"
_COLUMNS = 6
_WIDTH = 1000  # in which every title takes at most two lines
_PICTURE_WIDTH = 360
_OPENING = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_PageDown, Qt.Key.Key_F5
_MOVES: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: -_COLUMNS,
    Qt.Key.Key_Down: _COLUMNS,
}
_covers: dict[tuple[Path, theme.Theme, tuple[int, int]], QImage] = {}


class Card(QToolButton):
    def __init__(self, number: int, path: Path, lesson: Lesson, scale: float) -> None:
        super().__init__()
        self._scale = scale
        prefix = path.stem.partition("-")[0]  # a lesson that has a number in its name is known by that
        named(
            self, f"lesson-{int(prefix) if prefix.isdecimal() else path.stem}", lesson.title, lesson.summary
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._number = number
        self.path = path
        self.lesson = lesson
        self.cover: QImage | None = None

    @property
    def box(self) -> QRectF:
        """Of its picture, before scaling."""
        return QRectF(7, 7, self.width() / self._scale - 14, self.height() / self._scale - 56)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        look = theme.current()
        box = self.box
        with QPainter(self) as painter:
            painter.scale(self._scale, self._scale)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(box, QColor(look.line))
            if (cover := self.cover) is not None:
                part = QRectF(QPointF(), box.size().scaled(cover.size(), Qt.AspectRatioMode.KeepAspectRatio))
                part.moveCenter(QRectF(cover.rect()).center())
                painter.drawImage(box, cover, part)
            font = theme.font(bold=True, even_digits=False)
            write(painter, QPointF(7, box.bottom() + 14), str(self._number), font, QColor(look.quiet))
            painter.setPen(QColor(look.ink))
            painter.drawText(
                QRectF(28, box.bottom() + 6, box.width() - 18, 40),
                Qt.TextFlag.TextWordWrap,
                local(self.lesson.title),
            )


class Gallery(QDialog):
    def __init__(self, window: QWidget, chosen: Callable[[Path], object], current: Path | None) -> None:
        """On the full screen it covers the window, in type that the back row can read."""
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(local(tr("Lessons")))
        self._chosen = chosen
        grid = QGridLayout()
        covers = window.isFullScreen()
        scale = max(1, window.width() / _WIDTH) if covers else 1
        self.setStyleSheet(theme.style_sheet(scale))
        self._cards = [
            Card(n, path, read_lesson(path), scale) for n, path in enumerate(built_in().values(), 1)
        ]
        for at, card in enumerate(self._cards):
            grid.addWidget(card, *divmod(at, _COLUMNS))
            card.installEventFilter(self)
            card.clicked.connect(partial(self._choose, card.path))
        grid.setSpacing(2)
        other = button(tr("Open a lesson or a PDF…"), "open-lesson", "plain")
        close = button(tr("Close"), "close", "plain")
        other.clicked.connect(
            lambda: dialogs.ask_path(self, tr("Open a lesson"), [_LESSONS_AND_DECKS], self._choose)
        )
        close.clicked.connect(self.reject)
        for each in (other, close):
            each.setAutoDefault(False)
        hint = label(tr("PageDown and PageUp go through a lesson, and F5 presents it."), "quiet")
        layout = column(grid, row(7, hint, None, other, close), stretched=grid)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self.resize(min(_WIDTH, window.width() - 50), min(660, window.height() - 70))
        Cover(self, window) if covers else self.open()
        task = Task(self)
        task.start(self._draw_covers(), lambda _: None)
        self.finished.connect(task.cancel)
        next((card for card in self._cards if card.path == current), self._cards[0]).setFocus()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows go over the grid, and what a clicker sends for “on” opens a lesson."""
        if not (
            isinstance(watched, Card)
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
        ):
            return False
        if event.key() in _OPENING:
            watched.click()
        elif event.key() in _MOVES:
            at = self._cards.index(watched) + _MOVES[event.key()]
            self._cards[min(max(0, at), len(self._cards) - 1)].setFocus()
        return event.key() in (*_OPENING, *_MOVES)

    def _choose(self, path: Path) -> None:
        self.accept()
        self._chosen(path)

    def _draw_covers(self) -> Job[None]:
        for card in self._cards:
            # In the card's own shape, or the labels at its edges would be cut.
            shape = min(max(card.box.height() / max(1, card.box.width()), 0.5), 1.5)
            size = _PICTURE_WIDTH, round(_PICTURE_WIDTH * shape)
            key = card.path, theme.current(), size
            lesson = card.lesson
            if key not in _covers:
                moment = yield from Rehearsal(lesson).moment(lesson.index_of(lesson.cover, revealed=True))
                scene = moment.scene.with_show(views=("entropy", "points"), probe=None, picked=None)
                _covers[key] = yield from picture(settled(Workspace(scene)), "tile", size)
            card.cover = _covers[key]
            card.update()
            yield 0.0
