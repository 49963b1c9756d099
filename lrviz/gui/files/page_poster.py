"""A page of a deck as a picture, with its live part in its box."""

from PySide6.QtCore import QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from lrviz.files import decks
from lrviz.gui import theme
from lrviz.gui.files.poster import Poster
from lrviz.gui.lesson.aside import fitted, paint_placeholder
from lrviz.gui.lesson.deck_view import LIVE_ROOM, background_of, box_in, image_of, shape_of
from lrviz.gui.plots.viewport import Viewport
from lrviz.lessons.slides import Page
from lrviz.limits import InputError
from lrviz.session.frame import Frame
from lrviz.session.workspace import Workspace

_WIDTH = 1000
"""Of a page, in the window's pixels."""
_CAPTION = 0.2  # of its height


class PagePoster:
    """It stands in for a Poster."""

    def __init__(
        self, workspace: Workspace, size: tuple[int, int], page: Page, *, with_page: bool = True
    ) -> None:
        """Without the page, it is for laying over the page itself."""
        self.size = QSize(*size)
        self.scale = 1.0
        self.sheet = QSizeF(self.size)
        self._page = page
        self._with_page = with_page
        self._background = background_of(page)
        self._picture: QImage | None = None
        self.paper = fitted(shape_of(page), QRectF(0, 0, *size)).toRect()
        slide = page.slide
        self._box = box_in(self.paper, slide.box or (0, 1 - _CAPTION, 1, 1))
        box = self._box.size()
        scale = self.paper.width() / _WIDTH
        if slide.live:
            scale = min(scale, box.width() / LIVE_ROOM.width(), box.height() / LIVE_ROOM.height())
        shown = (slide.live or slide.has_words) and not box.isEmpty()
        self._live = Poster(workspace, "stage", (box.width(), box.height()), page, scale) if shown else None

    @property
    def plane_place(self) -> tuple[Viewport, QTransform] | None:
        return self._live.plane_place if self._live else None

    def show(self, frame: Frame) -> None:
        if self._live:
            self._live.show(frame)

    def image(self) -> QImage:
        image = QImage(self.size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self.paint(painter)
        return image

    def paint(self, painter: QPainter) -> None:
        if self._with_page:
            painter.fillRect(QRect(0, 0, self.size.width(), self.size.height()), QColor("black"))
            self._paint_page(painter)
        if self._live:
            painter.save()
            painter.translate(self._box.topLeft())
            painter.scale(self._live.scale, self._live.scale)
            with theme.tinted(self._background):
                self._live.paint(painter)
            painter.restore()

    def _paint_page(self, painter: QPainter) -> None:
        deck, slide = self._page.lesson.deck, self._page.slide
        try:
            if deck is None or slide.page is None or slide.trouble:
                raise InputError(slide.trouble.sentence if slide.trouble else "")
            size = max(1, self.paper.width()), max(1, self.paper.height())
            self._picture = self._picture or image_of(decks.drawing(deck, slide.page, size).result()).copy()
            painter.drawImage(self.paper, self._picture)
        except InputError as error:
            paint_placeholder(painter, QRectF(self.paper), str(error), max(6, self.paper.width() // 50))

    def close(self) -> None:
        if self._live:
            self._live.close()


def poster_for(
    workspace: Workspace, subject: str, size: tuple[int, int], page: Page | None
) -> Poster | PagePoster:
    if page and page.slide.page is not None and subject == "stage":
        return PagePoster(workspace, size, page)
    return Poster(workspace, subject, size, page)
