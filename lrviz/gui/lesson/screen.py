"""All that a slide puts on one screen: a page of the deck, the stage, and the ink, fitted to any size."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from lrviz.gui import theme
from lrviz.gui.commands import Commands
from lrviz.gui.guard import guarded
from lrviz.gui.lesson.deck_view import LIVE_ROOM, DeckView, box_in
from lrviz.gui.lesson.ink import Glass, Ink
from lrviz.gui.lesson.stage import Stage
from lrviz.gui.lesson.strip import SIDE, Strip
from lrviz.gui.plane.note_bar import NoteBar
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.scaling import scale_of, set_scale
from lrviz.gui.widgets import button, column, recolour_icons
from lrviz.language import tr
from lrviz.lessons.slides import Page
from lrviz.session.frame import Frame

SHEET = QSize(860, 540)
"""The room that a stage needs at the window's sizes. At 1080p they are doubled, so no text is under 24 px."""
_LEAST_SHEET = QSize(750, 470)
_NOTE = 38
_UNDER_A_SENTENCE = 0.2, 0.3, 0.8, 0.98


def _scale_for(size: QSize, sheet: QSize) -> float:
    return min(size.width() / sheet.width(), size.height() / sheet.height())


def _set_scale(widget: QWidget, scale: float) -> None:
    look = theme.current()
    ground = look.window + look.card
    if (scale, ground) == (scale_of(widget), widget.property("ground")):
        return
    widget.hide()  # so that each plot is drawn once, at its new size
    widget.setProperty("ground", ground)
    widget.setStyleSheet(theme.style_sheet(scale))
    set_scale(widget, scale)
    recolour_icons(widget)


class SlideScreen(QWidget):
    woken = Signal()
    """A click on the blanked screen."""

    def __init__(self, player: Player, commands: Commands, ink: Ink) -> None:
        super().__init__()
        self.setObjectName("theatre")
        say(self, accessibleName=tr("The stage"))
        self.zoom = 1.0
        self.bare = False
        """Whether a page has the whole screen, with the strip only while the pointer is at its foot."""
        self.quiet = False
        """Whether notes go to another screen."""
        self.enlarged = False
        """Whether the live part of a page has all its room."""
        self._player = player
        self._page: Page | None = None
        self._pointed = False
        self.deck = DeckView(self)
        self.stage = Stage(player, commands)
        self.stage.setParent(self)
        self._find = button("", "find-file", "plain", tr("Show lrviz where the file is"))
        self._find.setParent(self)
        self._find.clicked.connect(commands["find-file"].trigger)
        self._glass = Glass(ink, self.stage.plane, self)
        self._strip = Strip(player, commands)
        self._notes = NoteBar(player)
        self._notes.only_trouble = True
        self._foot = QWidget(self)
        self._foot.setObjectName("foot")
        self._foot.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._foot.setLayout(inside := column(None, self._notes, self._strip, spacing=0))
        inside.setContentsMargins(14, 3, 14, 3)
        self._curtain = QWidget(self)
        self._curtain.setStyleSheet("background: black;")
        self._curtain.hide()
        self.deck.setMouseTracking(True)
        self.deck.installEventFilter(self)
        player.changed.connect(self._follow)

    @property
    def blank(self) -> bool:
        return not self._curtain.isHidden()

    def set_blank(self, blank: bool) -> None:
        self._curtain.setVisible(blank)

    @property
    def _on_page(self) -> bool:
        return bool(self._page and self._page.slide.page is not None)

    def put_up(self, page: Page | None) -> None:
        self._page = page
        self._glass.lift()
        self.stage.put_up(page)
        self.stage.notes.silent |= self.quiet
        self.stage.strip.show_buttons(not self.quiet)
        self._notes.silent = self.quiet or not self._on_page
        self.deck.surround = "black" if self.bare else theme.chosen().line
        if page:
            self.deck.put_up(page)
            self._strip.show_transport(page.slide.live, figures=page.staging.figures)
        trouble = page and page.slide.trouble
        self._find.setVisible(bool(trouble) and not self.quiet)
        say(self._find, text=tr("Allow it") if trouble and trouble.outside else tr("Find…"))
        self.enlarge(self.zoom)

    def enlarge(self, zoom: float) -> None:
        """Never so far that the stage would have to be clipped."""
        usual, most = (_scale_for(self.size(), sheet) for sheet in (SHEET, _LEAST_SHEET))
        scale = max(0.1, min(most, usual * max(0.5, zoom)))
        self.zoom = scale / usual if usual else zoom
        self._curtain.setGeometry(self.rect())
        self.deck.setVisible(self._on_page)
        if self._page and self._on_page:
            self._lay_out_page(self._page, scale)
        else:
            self.deck.setGeometry(self.rect())
            self.deck.draw_ahead()
            self._place_stage(self.rect(), scale)
            self._glass.setGeometry(self.rect().adjusted(0, 0, 0, -round((SIDE + 3) * scale)))
        self._place_foot()
        holder = self.deck if self._on_page else self.stage.aside
        self._find.adjustSize()
        room = self.deck.sentence_room if self._on_page else holder.rect()
        self._find.move(holder.mapTo(self, room.center()) - QPoint(self._find.width() // 2, 0))

    def _place_stage(self, rect: QRect, scale: float) -> None:
        _set_scale(self.stage, scale)
        self.stage.setGeometry(rect)
        self.stage.arrange()
        self.stage.show()
        if layout := self.stage.layout():
            layout.activate()

    def _lay_out_page(self, page: Page, scale: float) -> None:
        slide = page.slide
        _set_scale(self._foot, min(scale, 1.0) if not self.bare else scale)
        room = self.rect().adjusted(
            0, 0, 0, 0 if self.bare else -round((SIDE + 6 + _NOTE) * scale_of(self._foot))
        )
        # Words on a page that has no live part stand under it.
        words = self.stage.with_header and not slide.live and slide.has_words
        caption = round((self.stage.header.height_at(round(self.width() / scale) - 10) + 16) * scale) * words
        self.deck.setGeometry(room.adjusted(0, 0, 0, -caption))
        self._glass.setGeometry(room if self.enlarged and slide.live else self.deck.paper)
        if slide.box and not self.enlarged:
            box = box_in(self.deck.paper, _UNDER_A_SENTENCE if slide.trouble else slide.box)
            self._place_stage(box, max(0.1, min(0.85 * scale, _scale_for(box.size(), LIVE_ROOM))))
        elif slide.live or caption:
            self._place_stage(room if slide.live else room.adjusted(0, room.height() - caption, 0, 0), scale)
        else:
            self.stage.hide()

    def _place_foot(self) -> None:
        speaks = not self._notes.isHidden()
        self._foot.setVisible(self._on_page and (self._pointed or speaks or not self.bare))
        height = round((SIDE + 6 + _NOTE * (speaks or not self.bare)) * scale_of(self._foot))
        self._foot.setGeometry(0, self.height() - height, self.width(), height)

    def _follow(self, frame: Frame) -> None:
        self._place_foot()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self._pointed = event.position().y() > self.height() - self._foot.height()
            self._place_foot()
        return False

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.enlarge(self.zoom)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.blank:
            self.woken.emit()
