"""A page of the deck on screen, at the screen's own pixels. Its neighbours are drawn ahead."""

from concurrent.futures import Future, wait
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QWidget

from lrviz.files import decks
from lrviz.gui import theme
from lrviz.gui.guard import guarded
from lrviz.gui.lesson.aside import fitted, paint_placeholder
from lrviz.gui.saying import say
from lrviz.language import tr
from lrviz.lessons.slides import Box, Deck, Page
from lrviz.limits import InputError

_AHEAD = (1, -1, 2)
_PATIENCE = 0.1  # seconds; a page that takes longer comes when it is ready
_LEAST_BOX = 0.08
LIVE_ROOM = QSize(330, 250)
"""What the live part of a page needs, at the window's sizes."""
_USUAL_SHAPE = QSizeF(16, 9)
colour_round = lru_cache(maxsize=64)(decks.colour_round)


def image_of(pixels: decks.Pixels) -> QImage:
    """It shares their memory."""
    height, width, _ = pixels.shape
    return QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBX8888)


def shape_of(page: Page) -> QSizeF:
    deck, slide = page.lesson.deck, page.slide
    return (
        _USUAL_SHAPE
        if deck is None or slide.trouble or slide.page is None
        else QSizeF(*deck.size_of(slide.page))
    )


def background_of(page: Page) -> str | None:
    """Of its live part."""
    deck, slide = page.lesson.deck, page.slide
    live = deck and slide.box and slide.page is not None and not slide.trouble
    return colour_round(deck, slide.page, slide.box) if live else None


def box_in(rect: QRect, box: Box) -> QRect:
    left, top, right, bottom = box
    corners = (
        QPointF(x * rect.width(), y * rect.height()) + QPointF(rect.topLeft())
        for x, y in ((left, top), (right, bottom))
    )
    return QRectF(*corners).toRect()


class DeckView(QWidget):
    boxed = Signal(object)
    """A box has been dragged out."""

    def __init__(self, parent: QWidget | None = None, *, notes: bool = False) -> None:
        """With `notes`, it shows the half of the page that has them."""
        super().__init__(parent)
        self.setObjectName("page-notes" if notes else "deck-page")
        say(self, accessibleName=tr("The page"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.takes_boxes = False
        self.surround = "black"
        self._notes = notes
        self._page: Page | None = None
        self._drawings: dict[tuple[Deck, int, tuple[int, int]], Future[decks.Pixels]] = {}
        self._drag: tuple[QPointF, QPointF] | None = None

    def put_up(self, page: Page) -> None:
        self._page = page
        self.setCursor(Qt.CursorShape.CrossCursor if self.takes_boxes else Qt.CursorShape.ArrowCursor)
        self.update()

    @property
    def paper(self) -> QRect:
        return fitted(shape_of(self._page) if self._page else _USUAL_SHAPE, QRectF(self.rect())).toRect()

    @property
    def sentence_room(self) -> QRect:
        """For what is said of a page that cannot be shown. A live part goes under it."""
        return box_in(self.paper, (0, 0, 1, 0.36 if self._page and self._page.slide.live else 1))

    def _key(self, slide: int) -> tuple[Deck, int, tuple[int, int]] | None:
        assert self._page
        lesson = self._page.lesson
        own = lesson.slides[slide] if 0 <= slide < len(lesson.slides) else None
        if lesson.deck is None or own is None or own.page is None or own.trouble:
            return None
        paper = fitted(QSizeF(*lesson.deck.size_of(own.page)), QRectF(self.rect())).toRect()
        size = (paper.size() * self.devicePixelRatioF()).expandedTo(QSize(1, 1))
        return lesson.deck, own.page, (size.width(), size.height())

    def draw_ahead(self) -> None:
        """Only this page and its neighbours are kept, so that memory does not grow with the deck."""
        if self._page is None:
            return
        keys = [*filter(None, (self._key(self._page.beat.slide + step) for step in (0, *_AHEAD)))]
        for key in self._drawings.keys() - keys:
            self._drawings.pop(key).cancel()
        for key in keys:
            if key not in self._drawings:
                self._drawings[key] = decks.drawing(*key, notes=self._notes)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setClipRegion(QRegion(self.rect()).subtracted(QRegion(self.paper)))
            painter.fillRect(self.rect(), QColor(self.surround))
            painter.setClipping(False)
            if self._page:
                self._paint_page(painter, self._page)
            if self._drag:
                painter.setPen(QPen(QColor(theme.LIGHT.ink), 2))
                painter.setBrush(theme.faded("white", 0.5))
                painter.drawRect(QRectF(*self._drag).normalized())

    def _paint_page(self, painter: QPainter, page: Page) -> None:
        self.draw_ahead()
        key = self._key(page.beat.slide)
        sentence = page.slide.trouble.sentence if page.slide.trouble else ""
        if key and wait([self._drawings[key]], _PATIENCE).done:
            try:
                painter.drawImage(self.paper, image_of(self._drawings[key].result()))
                return
            except InputError as error:
                sentence = str(error)
        elif key:
            QTimer.singleShot(20, self, self.update)
        painter.fillRect(self.paper, QColor(theme.current().hover))
        paint_placeholder(painter, QRectF(self.sentence_room), sentence, max(13, self.paper.width() // 50))

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.takes_boxes and self._page and not self._page.slide.trouble:
            self._drag = event.position(), event.position()

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = self._drag[0], event.position()
            self.update()

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        self.update()
        if drag is None:
            return
        paper = QRectF(self.paper)
        box = QRectF(drag[0], event.position()).normalized().intersected(paper).translated(-paper.topLeft())
        shares = (
            box.left() / paper.width(),
            box.top() / paper.height(),
            box.right() / paper.width(),
            box.bottom() / paper.height(),
        )
        if min(shares[2] - shares[0], shares[3] - shares[1]) >= _LEAST_BOX:
            self.boxed.emit(tuple(round(share, 4) for share in shares))
