"""A slide's heading, its text with the live numbers, and its formula. None of it passes through markup."""

import math
from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtSvg import QSvgRenderer

from lrviz.explain.formula import Piece
from lrviz.files.latex import svg_of
from lrviz.gui import theme
from lrviz.gui.drawing.text import elided, plain, text_width, write
from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.gui.widgets import Painted
from lrviz.lessons.live import LiveSlide
from lrviz.lessons.quantities import filled
from lrviz.lessons.slides import Beat, Page, Slide
from lrviz.session.frame import Frame

_HEADING = 23
_TEXT = 15
_TOP = 34
_LEAST_TEXT = 57  # three lines, so that most slides leave the plane where it was
_FORMULA_SHARE = 0.36


@lru_cache(maxsize=32)
def _formula(latex: str, ink: str) -> QSvgRenderer:
    # In a PDF, Qt outlines the letters although they have no stroke.
    svg = svg_of(latex).replace('"black"', f'"{ink}"').replace("<svg ", '<svg stroke-width="0.001" ', 1)
    return QSvgRenderer(QByteArray(svg.encode()))


class Header(Painted):
    background = "window"

    def __init__(self, player: Player, *, whole: bool = False) -> None:
        """`whole` keeps a slide's opening text after its reveal, as a handout needs."""
        super().__init__()
        self.setObjectName("slide")
        self.setAccessibleName("The slide")
        self._player = player
        self._whole = whole
        self._watch = Watch()
        self._page: Page | None = None
        self._typeset = Watch()
        self._body = QTextDocument()
        player.changed.connect(self._show)

    def put_up(self, page: Page) -> None:
        self._page = page
        self.update()

    def _show(self, frame: Frame) -> None:
        if self._page is None or not self._player.figures_due():
            return
        if self._watch.changed(self._lines(self._page.beat, frame), self._state):
            self.update()

    @property
    def _slide(self) -> Slide:
        assert self._page
        return self._page.lesson.slides[self._page.beat.slide]

    @property
    def _state(self) -> tuple[bool, bool]:
        """Whether a reveal is playing, and whether the user has left the script."""
        live = self._player.workspace
        return (live.performing, live.off_script) if isinstance(live, LiveSlide) else (False, False)

    def _lines(self, beat: Beat, frame: Frame | None) -> list[list[Piece]]:
        assert self._page
        lesson = self._page.lesson
        slide = self._slide
        opening = slide.beats[0]
        last = slide.beats[-1]
        performing, off_script = self._state if frame else (False, False)
        keeps_opening = self._whole or not beat.text or beat is opening or performing
        answer = last if self._whole else beat
        parts = [
            ("", opening.text * keeps_opening),
            (lesson.ask_label + " ", slide.ask),
            ("", answer.text * answer.revealed),
            (lesson.try_label + " ", slide.try_it * (beat is last)),
        ]
        lines = []
        for at, (lead, text) in enumerate(parts):
            before = beat.revealed and at < 2  # these speak of the slide as it opened
            pieces = [Piece(lead, "number"), *filled(text, self._page.opening if before and frame else frame)]
            # What the picture may no longer bear out is pale, and an answer waits until it is true.
            pale = (before and beat.text and not performing) or (off_script and not lead)
            if text and not (performing and at >= 2):
                lines.append([Piece(piece.text, "quiet") for piece in pieces] if pale else pieces)
        return lines

    def text(self) -> str:
        assert self._page
        return "\n".join([self._slide.heading, *map(plain, self._lines(self._page.beat, self._player.frame))])

    def _formula_size(self, width: float) -> QSizeF:
        latex = self._slide.formula
        size = _formula(latex, theme.current().ink).viewBoxF().size() if latex else QSizeF(0, 0)
        return size * min(1, _FORMULA_SHARE * width / max(1, size.width()), 90 / max(1, size.height()))

    def _document(self, lines: list[list[Piece]], width: float) -> QTextDocument:
        document = QTextDocument()
        formula = self._formula_size(width).width()
        document.setDocumentMargin(0)
        document.setUseDesignMetrics(True)
        document.setDefaultFont(theme.font(_TEXT))
        document.setTextWidth(width - formula - 30 * bool(formula))
        cursor = QTextCursor(document)
        style = QTextCharFormat()
        look = theme.current()
        for at, line in enumerate(lines):
            cursor.insertText("\n" * bool(at))
            for piece in line:
                number = piece.role == "number"
                style.setFont(theme.font(_TEXT, bold=number, even_digits=number))
                style.setForeground(QColor(look.quiet if piece.role == "quiet" else look.ink))
                cursor.insertText(piece.text, style)
        return document

    def height_at(self, width: int) -> int:
        """With room for the slide's reveal and for wide numbers, so that nothing moves while it is up."""
        texts = (self._document(self._lines(beat, None), width).size().height() for beat in self._slide.beats)
        return _TOP + math.ceil(max(_LEAST_TEXT, self._formula_size(width).height(), *texts))

    def draw(self, painter: QPainter) -> None:
        if self._page is None:
            return
        lesson = self._page.lesson
        beat = self._page.beat
        look = theme.current()
        width = self.room.width()
        slide = self._slide
        small = theme.font(13)
        count = f"{beat.slide + 1} of {len(lesson.slides)}"
        fonts = [theme.font(size, bold=True, even_digits=False) for size in (_HEADING, 20, 17)]
        font = next((each for each in fonts if text_width(slide.heading, each) < width - 70), fonts[-1])
        heading = elided(slide.heading, font, width - 70)
        write(painter, QPointF(0, 14), heading, font, QColor(look.ink))
        title = "Shift+R resets the slide" if self._state[1] else " ".join(lesson.title.split())
        titled = f"{title}  ·  {count}"
        fits = text_width(titled, small) + text_width(heading, font) + 24 < width
        write(painter, QPointF(width, 15), titled if fits else count, small, QColor(look.quiet), 1)
        lines = self._lines(beat, self._player.frame)
        if self._typeset.changed(lines, width, slide.formula, look):
            self._body = self._document(lines, width)
        painter.save()
        painter.translate(0, _TOP - 1)
        self._body.drawContents(painter)
        painter.restore()
        if slide.formula:
            size = self._formula_size(width)
            box = QRectF(
                QPointF(width - size.width() - 2, (_TOP + self.room.height() - size.height()) / 2 - 3), size
            )
            _formula(slide.formula, look.ink).render(painter, box)
