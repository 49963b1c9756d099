"""What a slide shows beside its scene, or in its place: a title, bullets, a derivation or a picture."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

from lrviz.explain.formula import Piece
from lrviz.files.decks import stamp_of
from lrviz.gui import theme
from lrviz.gui.drawing.text import plain
from lrviz.gui.lesson.derivation import Layout, layout_of, paint_derivation
from lrviz.gui.lesson.formulas import extent_of, paint_on_baseline
from lrviz.gui.lesson.words import first_baseline, lead, paint_paragraph, pale, paragraph
from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.widgets import Painted
from lrviz.language import tr
from lrviz.lessons.quantities import filled
from lrviz.lessons.slides import Page, Slide
from lrviz.limits import MAX_PICTURE_PIXELS
from lrviz.session.frame import Frame

_KEEP = Qt.AspectRatioMode.KeepAspectRatio
_LARGEST_PICTURE = QSize(3840, 3840)
_BULLET_SIZES = (22, 20, 19, 17, 15, 13, 11)
_GAP = 18


def is_statement(slide: Slide) -> bool:
    """Whether its text is all that it has, and so is set large."""
    return slide.has_aside and not (
        slide.live or slide.bullets or slide.derivation or slide.picture or slide.trouble
    )


def fitted(size: QSizeF, room: QRectF) -> QRectF:
    box = QRectF(QPointF(), size.scaled(room.size(), _KEEP))
    box.moveCenter(room.center())
    return box


@lru_cache(maxsize=3)
def _picture(path: Path, stamp: object) -> QImage | QSvgRenderer:
    if path.suffix.lower() == ".svg":
        return QSvgRenderer(str(path))
    QImageReader.setAllocationLimit(8 * MAX_PICTURE_PIXELS // 2**20 + 1)
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)  # a phone's photograph says which way up it is
    if reader.size().boundedTo(_LARGEST_PICTURE) != reader.size():
        reader.setScaledSize(reader.size().scaled(_LARGEST_PICTURE, _KEEP))
    return reader.read()


@lru_cache(maxsize=4)
def _at_size(path: Path, stamp: object, width: int, height: int) -> QImage:
    """A painter would shrink it by skipping pixels."""
    image = _picture(path, stamp)
    assert isinstance(image, QImage)
    smooth = Qt.TransformationMode.SmoothTransformation
    return image.scaled(width, height, _KEEP, smooth) if width < image.width() else image


def paint_picture(painter: QPainter, room: QRectF, path: Path) -> None:
    picture = _picture(path, stamp := stamp_of(path))
    size = QSizeF(picture.size() if isinstance(picture, QImage) else picture.defaultSize())
    if size.isEmpty():
        paint_placeholder(painter, room, tr("{file} cannot be drawn.", file=path.name))
        return
    box = fitted(size, room)
    painter.fillRect(box, QColor("white"))  # which a clear picture was nearly always made for
    if isinstance(picture, QSvgRenderer):
        picture.render(painter, box)
        return
    pixels = painter.deviceTransform().mapRect(box).size().toSize().boundedTo(_LARGEST_PICTURE)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(box, _at_size(path, stamp, max(1, pixels.width()), max(1, pixels.height())))


def paint_placeholder(painter: QPainter, room: QRectF, sentence: str, size: int = 17) -> None:
    painter.fillRect(room, QColor(theme.current().hover))
    words = paragraph([pale([Piece(sentence)])], size, 0.8 * room.width(), centred=True)
    paint_paragraph(painter, words, room.center() - QPointF(0.4 * room.width(), words.size().height() + size))


def _paint_bullets(painter: QPainter, room: QRectF, bullets: tuple[str, ...], frame: Frame) -> None:
    for size in _BULLET_SIZES[2 * (room.width() < 500) :]:
        documents = [paragraph([filled(text, frame)], size, room.width() - 1.6 * size) for text in bullets]
        if sum(each.size().height() + 0.8 * size for each in documents) <= room.height():
            break
    spare = room.height() - sum(each.size().height() for each in documents)
    gap = min(1.4 * size, spare / len(documents))
    y = room.top() + (spare - gap * (len(documents) - 1)) / 3
    for document in documents:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.current().quiet))
        middle = y + first_baseline(document) - 0.34 * size
        painter.drawEllipse(QPointF(room.left() + 0.5 * size, middle), 0.15 * size, 0.15 * size)
        paint_paragraph(painter, document, QPointF(room.left() + 1.3 * size, y))
        y += document.size().height() + gap


def _paint_statement(painter: QPainter, room: QRectF, page: Page, frame: Frame) -> None:
    """In the middle. A title has its heading there too, and whatever a header would have shown."""
    slide = page.slide
    width = 0.84 * room.width()
    text = filled(slide.beats[0].text, frame)
    parts = [paragraph([text], 26, width, centred=True)]
    if slide.is_title:
        question = [Piece(slide.ask and lead(page.lesson.ask_label), "number"), *filled(slide.ask, frame)]
        answer = filled(page.beat.text * page.beat.revealed, frame)
        under = [line for line in (pale(text), question, answer) if plain(line)]
        heading = [[Piece(slide.heading, "number")]]
        parts = [paragraph(heading, 42, width, centred=True), paragraph(under, 21, width, centred=True)]
    formula = extent_of(slide.formula * slide.is_title)
    scale = min(1.4, width / max(1, formula.width()))
    y = (
        room.center().y()
        - (sum(each.size().height() + _GAP for each in parts) + scale * formula.height()) / 2
    )
    for document in parts:
        paint_paragraph(painter, document, QPointF(room.center().x() - width / 2, y))
        y += document.size().height() + _GAP
    start = QPointF(room.center().x() - scale * formula.width() / 2, y - scale * formula.top())
    paint_on_baseline(painter, slide.formula * slide.is_title, start, scale, theme.current().ink)


class Aside(Painted):
    background = "window"

    def __init__(self, player: Player, *, still: bool = False) -> None:
        """A `still` one shows all lines of a derivation."""
        super().__init__()
        self.setObjectName("aside")
        say(self, accessibleName=tr("The slide's text or picture"))
        self._player = player
        self._still = still
        self._page: Page | None = None
        self._numbers = Watch()
        self._layouts = Watch()
        self._layout: Layout | None = None
        player.changed.connect(self._show)

    def put_up(self, page: Page) -> None:
        self._page = page
        self.update()

    def text(self) -> str:
        if self._page is None:
            return ""
        slide = self._page.slide
        frame = self._player.frame
        statement = [slide.beats[0].text] * (is_statement(slide) or slide.is_title)
        lines = [plain(filled(text, frame)) for text in (*statement, *slide.bullets)]
        lines += (
            f"{line.latex}  {plain(filled(line.why, frame))}" for line in slide.derivation[: self._page.lines]
        )
        return "\n".join([*lines, *([slide.trouble.sentence] if slide.trouble else [])])

    def _show(self, frame: Frame) -> None:
        if self.isVisible() and self._player.figures_due() and self._numbers.changed(self.text()):
            self.update()

    def draw(self, painter: QPainter) -> None:
        if self._page is None:
            return
        slide = self._page.slide
        frame = self._player.frame
        whole = QRectF(self.room).adjusted(6, 6, -6, -4)
        if slide.is_title or is_statement(slide):
            _paint_statement(painter, whole, self._page, frame)
            return
        if not (slide.live or slide.picture or slide.trouble):
            whole.adjust(0.05 * whole.width(), 0, -0.05 * whole.width(), 0)
        kinds = [bool(slide.bullets), bool(slide.derivation), bool(slide.picture or slide.trouble)]
        rooms = iter(_shared(whole, sum(kinds)))
        if slide.bullets:
            _paint_bullets(painter, next(rooms), slide.bullets, frame)
        if slide.derivation:
            room = next(rooms)
            if self._layouts.changed(slide.derivation, room) or self._layout is None:
                self._layout = layout_of(slide.derivation, room)
            shown = None if self._still else self._page.lines
            paint_derivation(painter, room, slide.derivation, self._layout, shown, frame)
        if slide.picture:
            paint_picture(painter, next(rooms), slide.picture)
        elif slide.trouble:
            paint_placeholder(painter, next(rooms), slide.trouble.sentence)


def _shared(room: QRectF, count: int) -> list[QRectF]:
    """Side by side where it is wide, and else one above the other."""
    wide = room.width() > 1.3 * room.height()
    width, height = (
        (length + _GAP) / max(1, parts)
        for length, parts in ((room.width(), count * wide), (room.height(), count * (not wide)))
    )
    corners = (room.topLeft() + QPointF(at * width * wide, at * height * (not wide)) for at in range(count))
    return [QRectF(corner, QSizeF(width - _GAP, height - _GAP)) for corner in corners]
