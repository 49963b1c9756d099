"""The stage of a slide or a presented scene, and the theatre that fits its type and lines to any screen."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from lrviz.gui import theme
from lrviz.gui.commands import Commands
from lrviz.gui.guard import guarded
from lrviz.gui.lesson.controls import SlideControls
from lrviz.gui.lesson.header import Header
from lrviz.gui.lesson.legend import Legend
from lrviz.gui.lesson.strip import Strip
from lrviz.gui.memo import Watch
from lrviz.gui.plane.canvas import Plane
from lrviz.gui.plane.headline import Headline
from lrviz.gui.plane.note_bar import NoteBar
from lrviz.gui.plane.rivals import Rivals
from lrviz.gui.player import Player
from lrviz.gui.scaling import rescale, scale_of, sized
from lrviz.gui.views.slot import Slot
from lrviz.gui.widgets import card, column, row
from lrviz.lessons.slides import Page, Staging
from lrviz.session.frame import Frame

SHEET = QSize(860, 540)
"""The room that a stage needs at the window's sizes. At 1080p they are doubled, so no text is under 24 px."""
_LEAST_SHEET = QSize(750, 470)
_MARGIN = 14
STACKED_FROM = 430  # pixels of height; in less, two views stand side by side


class Stage(QWidget):
    def __init__(self, player: Player, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("stage")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._player = player
        self._staging = Staging()
        self._watch = Watch()
        self.header = Header(player)
        self.plane = Plane(player)
        self._headline = Headline(player)
        self._notes = NoteBar(player)
        self._controls = SlideControls(player)
        self._card = card()
        self.plane.setMinimumSize(0, 0)
        inside = column(self._headline, self.plane, Rivals(player), spacing=0, stretched=self.plane)
        inside.setContentsMargins(8, 3, 4, 3)
        self._card.setLayout(inside)
        self._views = QWidget()
        self._side = QWidget()
        self._slots = column(*(Slot(player, index, bare=True) for index in range(2)), spacing=8)
        self._views.setLayout(self._slots)
        self._side.setLayout(column(self._views, self._controls, spacing=6, stretched=self._views))
        self._strip = Strip(player, commands)
        self._body = row(self._card, self._side, spacing=8)
        for part in (self._card, self._side):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        whole = column(
            self.header,
            2,
            self._body,
            Legend(player),
            self._notes,
            self._strip,
            spacing=3,
            stretched=self._body,
        )
        whole.setContentsMargins(_MARGIN, 8, _MARGIN, 3)
        self.setLayout(whole)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.put_up(None)
        player.changed.connect(self._show)

    def put_up(self, slide: Page | None) -> None:
        staging = slide.staging if slide else Staging()
        self._staging = staging
        self._controls.names = staging.controls
        self._notes.only_trouble = bool(slide)
        self.header.setVisible(bool(slide))
        if slide:
            self.header.put_up(slide)
        self._strip.show_figures(staging.figures)
        self._headline.setVisible(staging.function)
        self._card.setVisible(staging.plane or staging.views == ())
        self._views.setVisible(staging.views != ())
        self._side.setVisible(staging.views != () or bool(staging.controls))
        self.arrange()

    def _show(self, frame: Frame) -> None:
        self._controls.show_frame(frame)
        if self._watch.changed(frame.scene.show.enlarged):
            self.arrange()

    def arrange(self) -> None:
        width, height = (self.size() / scale_of(self)).toTuple()
        header = 0 if self.header.isHidden() else self.header.height_at(width - 2 * _MARGIN)
        sized(self.header, height=header)
        staging = self._staging
        one = self._player.workspace.as_edited.show.enlarged is not None
        stacked = height - 57 - header - 44 * len(staging.controls) >= STACKED_FROM and staging.plane
        self._slots.setDirection(
            QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight
        )
        self._body.setStretch(0, 100)
        self._body.setStretch(1, 36 if staging.views == () else 82 if one else 55 if stacked else 140)


class SlideScreen(QWidget):
    woken = Signal()
    """A click on the blanked screen."""

    def __init__(self, player: Player, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("theatre")
        self.setAccessibleName("The stage")
        self.stage = Stage(player, commands)
        self.zoom = 1.0
        self.stage.setParent(self)
        self._curtain = QWidget(self)
        self._curtain.setStyleSheet("background: black;")
        self._curtain.hide()

    @property
    def enlargement(self) -> float:
        return scale_of(self.stage)

    @property
    def blank(self) -> bool:
        return not self._curtain.isHidden()

    def set_blank(self, blank: bool) -> None:
        self._curtain.setVisible(blank)

    def enlarge(self, zoom: float) -> None:
        """Never so far that the stage would have to be clipped."""
        width, height = self.width(), self.height()
        usual, most = (min(width / sheet.width(), height / sheet.height()) for sheet in (SHEET, _LEAST_SHEET))
        scale = max(0.1, min(most, usual * max(0.5, zoom)))
        self.zoom = scale / usual if usual else zoom
        if scale != self.enlargement:
            self.stage.hide()  # so that each plot is drawn once, at its new size
            self.stage.setProperty("scale", scale)
            if (sheet := theme.style_sheet(scale)) != self.stage.styleSheet():
                self.stage.setStyleSheet(sheet)
            rescale(self.stage)
        for widget in (self.stage, self._curtain):
            widget.setGeometry(self.rect())
        self.stage.arrange()
        self.stage.show()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.enlarge(self.zoom)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.blank:
            self.woken.emit()
