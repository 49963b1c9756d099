"""The part of the manual's window that shows a page."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QTextCursor, QTextOption
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from lrviz.gui import theme
from lrviz.gui.guard import guarded
from lrviz.gui.panels.manual.pages import headings, read_page
from lrviz.gui.panels.manual.typeset import code_boxes, fit_to, typeset


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.page = ""
        self._look = theme.chosen()
        self._words: list[str] = []
        self._asked = 0, 0
        self._scrolled = 0
        self.setOpenLinks(False)
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)  # a narrow column must not split a number
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the text would shift

    @property
    def place(self) -> tuple[int, int]:
        """A position in the text that is on show, and how many pixels lie above it."""
        if self.verticalScrollBar().value() == self._scrolled:
            return self._asked
        cursor = self.cursorForPosition(QPoint(0, 0))
        return cursor.position(), self.cursorRect(cursor).top()

    def load(self, page: str) -> None:
        if (page, theme.chosen()) == (self.page, self._look):
            return
        self.page = page
        self._look = theme.chosen()
        self.setExtraSelections([])
        # The reader does not own its document, so that the last one is freed with this reference.
        document = read_page(page)
        typeset(document, self._look)
        fit_to(document, self.viewport().size(), self.devicePixelRatioF())
        self.setDocument(document)
        self._document = document

    def go_to(self, position: int, above: int) -> None:
        """It stays there through changes of size, until the user scrolls."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        self.document().size()  # which finishes the layout, so that the scroll bar has its range
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect(cursor).top() - above if position else 0)
        self._asked = position, above
        self._scrolled = bar.value()

    def go_to_heading(self, anchor: str) -> None:
        heading = headings(self.document()).get(anchor)
        self.go_to(heading.position() if heading else 0, 16)

    def mark(self, words: list[str]) -> None:
        self._words = words
        marks = []
        for word in words:
            cursor = self.document().find(word)
            while not cursor.isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(QColor(self._look.ink))
                mark.format.setForeground(QColor(self._look.card))
                marks.append(mark)
                cursor = self.document().find(word, cursor)
        self.setExtraSelections(marks)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.horizontalScrollBar().value(), -self.verticalScrollBar().value())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self._look.window))
            for box in code_boxes(self.document()):
                painter.drawRoundedRect(box, 6, 6)
        super().paintEvent(event)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        place = self.place
        super().resizeEvent(event)
        fit_to(self.document(), self.viewport().size(), self.devicePixelRatioF())
        self.go_to(*place)

    @guarded
    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.page and self._look is not theme.chosen():
            place = self.place
            self.load(self.page)
            self.mark(self._words)
            self.go_to(*place)
