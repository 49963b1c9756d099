"""All slides at a glance. Choosing one goes straight there, and shows no answer on the way."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QListView, QWidget

from lrviz.gui.guard import guarded
from lrviz.gui.lesson.cover import Cover
from lrviz.gui.lesson.navigator import Navigator
from lrviz.gui.lesson.thumbnails import Slides, Thumbnail
from lrviz.gui.saying import say
from lrviz.gui.widgets import button, column, label, named, row
from lrviz.language import tr

_COLUMNS = 5
_HINT = tr("Click a slide, or type its number and press Enter.")
_GOING = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F5
_STEPS: dict[int, int] = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}


class Overview(QDialog):
    def __init__(self, window: QWidget, navigator: Navigator) -> None:
        super().__init__(window)
        self.setObjectName("overview")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._navigator = navigator
        self._typed = ""
        width = (window.width() - 50) // _COLUMNS - 12
        size = QSize(width, width * 9 // 16)
        self._slides = Slides(size * self.devicePixelRatioF(), self)
        grid = self._grid = named(QListView(), "overview-slides", tr("The slides"))
        say(grid, toolTip="")
        grid.setViewMode(QListView.ViewMode.IconMode)
        grid.setMovement(QListView.Movement.Static)
        grid.setResizeMode(QListView.ResizeMode.Adjust)
        grid.setUniformItemSizes(True)
        grid.setModel(self._slides)
        grid.setItemDelegate(Thumbnail(size, max(13, width // 15), grid))
        grid.clicked.connect(self._go)
        grid.installEventFilter(self)
        self._hint = label(_HINT, "quiet")
        self._hint.setStyleSheet(f"font-size: {max(13, width // 15)}px;")
        close = button(tr("Close"), "close", "plain")
        close.clicked.connect(self.reject)
        self.setLayout(layout := column(grid, row(6, self._hint, None, close), stretched=grid))
        layout.setContentsMargins(10, 10, 10, 10)
        Cover(self, window)
        self._follow()
        navigator.turned.connect(self._follow)  # a deck may be exported again meanwhile
        grid.setFocus()

    def _follow(self) -> None:
        assert self._navigator.visit
        self._slides.show_lesson(self._navigator.visit.rehearsal)
        if not self._grid.currentIndex().isValid():
            self._select(self._navigator.visit.slide)

    def _select(self, slide: int) -> None:
        self._grid.setCurrentIndex(self._slides.index(min(max(0, slide), self._slides.rowCount() - 1)))

    def _go(self) -> None:
        slide = self._grid.currentIndex().row()
        self.accept()
        if self._navigator.visit and slide != self._navigator.visit.slide:
            self._navigator.go_to(slide)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        key = event.key()
        digit = event.text() if event.text().isdecimal() else ""
        self._typed = (
            (self._typed + digit)[-5:] if digit else self._typed[:-1] * (key == Qt.Key.Key_Backspace)
        )
        going = tr("Slide {number}: Enter goes there.", number=self._typed)
        say(self._hint, text=going if self._typed else _HINT)
        if self._typed:
            self._select(int(self._typed) - 1)
        elif key in _GOING:
            self._go()
        elif key in _STEPS:
            self._select(self._grid.currentIndex().row() + _STEPS[key])
        elif key == Qt.Key.Key_G and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.reject()
        else:
            return False
        return True
