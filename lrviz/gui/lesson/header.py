"""A slide's heading, its text with the live numbers, and its formula."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QTextDocument

from lrviz.explain.formula import Piece
from lrviz.gui import theme
from lrviz.gui.drawing.text import elided, plain, text_width, write
from lrviz.gui.lesson.aside import is_statement
from lrviz.gui.lesson.formulas import extent_of, paint_formula
from lrviz.gui.lesson.words import lead, paint_paragraph, pale, paragraph
from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.widgets import Painted
from lrviz.language import local, tr, tr_as
from lrviz.lessons.live import LiveSlide
from lrviz.lessons.quantities import filled
from lrviz.lessons.slides import Beat, Page, Slide
from lrviz.session.frame import Frame

_HEADING = 23
_TEXT = 15
_TOP = 34
_LEAST_TEXT = 57  # three lines, so that most slides leave the plane where it was
_FORMULA_SHARE = 0.36


class Header(Painted):
    background = "window"

    def __init__(self, player: Player, *, whole: bool = False) -> None:
        """`whole` keeps a slide's opening text after its reveal, as a handout needs."""
        super().__init__()
        self.setObjectName("slide")
        say(self, accessibleName=tr("The slide"))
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
        return self._page.slide

    @property
    def _state(self) -> tuple[bool, bool]:
        """Whether a reveal is playing, and whether the user has left the script."""
        live = self._player.workspace
        return (
            (live.performing, live.off_script and self._slide.live)
            if isinstance(live, LiveSlide)
            else (False, False)
        )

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
            ("", opening.text * keeps_opening * (not is_statement(slide))),
            (lead(lesson.ask_label), slide.ask),
            ("", answer.text * answer.revealed),
            (lead(lesson.try_label), slide.try_it * (beat is last)),
        ]
        lines = []
        for at, (label, text) in enumerate(parts):
            before = beat.revealed and at < 2  # these speak of the slide as it opened
            pieces = [
                Piece(label, "number"),
                *filled(text, self._page.opening if before and frame else frame),
            ]
            # What the picture may no longer bear out is pale, and an answer waits until it is true.
            doubted = (before and beat.text and not performing) or (off_script and not label)
            if text and not (performing and at >= 2):
                lines.append(pale(pieces) if doubted else pieces)
        return lines

    def text(self) -> str:
        assert self._page
        lines = self._lines(self._page.beat, self._player.frame)
        return "\n".join([local(self._slide.heading), *map(plain, lines)])

    @property
    def _top(self) -> int:
        """On a page of a deck, the page has the heading."""
        return _TOP if self._slide.page is None else 3

    def _formula_size(self, width: float) -> QSizeF:
        size = extent_of(self._slide.formula).size()
        return size * min(1, _FORMULA_SHARE * width / max(1, size.width()), 90 / max(1, size.height()))

    def _document(self, lines: list[list[Piece]], width: float) -> QTextDocument:
        formula = self._formula_size(width).width()
        return paragraph(lines, _TEXT, width - formula - 30 * bool(formula))

    def height_at(self, width: int) -> int:
        """With room for the slide's reveal and for wide numbers, so that nothing moves while it is up."""
        slide = self._slide
        if slide.is_title or not (slide.page is None or slide.has_words):
            return 0
        every = (self._lines(beat, None) for beat in slide.beats)
        texts = (self._document(lines, width).size().height() * bool(lines) for lines in every)
        least = _LEAST_TEXT * (slide.page is None and not slide.has_aside)
        return self._top + math.ceil(max(least, self._formula_size(width).height(), *texts))

    def draw(self, painter: QPainter) -> None:
        if self._page is None:
            return
        look = theme.current()
        width = self.room.width()
        slide = self._slide
        if slide.page is None:
            self._draw_heading(painter, self._page)
        lines = self._lines(self._page.beat, self._player.frame)
        if self._typeset.changed(lines, width, slide.formula, look):
            self._body = self._document(lines, width)
        paint_paragraph(painter, self._body, QPointF(0, self._top - 1))
        if slide.formula:
            size = self._formula_size(width)
            corner = QPointF(
                width - size.width() - 2, (self._top + self.room.height() - size.height()) / 2 - 3
            )
            paint_formula(painter, slide.formula, QRectF(corner, size), look.ink)

    def _draw_heading(self, painter: QPainter, page: Page) -> None:
        look = theme.current()
        width = self.room.width()
        small = theme.font(13)
        count = tr_as(
            "slides", "{number} of {total}", number=page.beat.slide + 1, total=len(page.lesson.slides)
        )
        fonts = [theme.font(size, bold=True, even_digits=False) for size in (_HEADING, 20, 17)]
        font = next((each for each in fonts if text_width(page.slide.heading, each) < width - 70), fonts[-1])
        heading = elided(page.slide.heading, font, width - 70)
        write(painter, QPointF(0, 14), heading, font, QColor(look.ink))
        title = tr("Shift+R resets the slide") if self._state[1] else page.lesson.title
        titled = " ".join(local(title).split()) + "  ·  " + count
        fits = text_width(titled, small) + text_width(heading, font) + 24 < width
        write(painter, QPointF(width, 15), titled if fits else count, small, QColor(look.quiet), 1)
