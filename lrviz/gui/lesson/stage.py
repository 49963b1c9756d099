"""The stage of a slide or a presented scene."""

from dataclasses import replace

from PySide6.QtCore import QMargins, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from lrviz.gui.commands import Commands
from lrviz.gui.lesson.aside import Aside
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
from lrviz.gui.scaling import scale_of, sized
from lrviz.gui.views.slot import Slot
from lrviz.gui.widgets import card, column, row, styled
from lrviz.lessons.slides import Page, Slide, Staging
from lrviz.session.frame import Frame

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
        self._framing = Watch()
        self.header = Header(player)
        self.plane = Plane(player)
        self._headline = Headline(player)
        self.notes = NoteBar(player)
        self.aside = Aside(player)
        self._legend = Legend(player)
        self._slide: Slide | None = None
        self.with_header = True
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
        self.strip = Strip(player, commands)
        self._body = row(self.aside, self._card, self._side, spacing=8)
        for part in (self.aside, self._card, self._side):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        whole = self._whole = column(
            self.header,
            2,
            self._body,
            self._legend,
            self.notes,
            self.strip,
            spacing=3,
            stretched=self._body,
        )
        self.setLayout(whole)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.put_up(None)
        player.changed.connect(self._show)

    def put_up(self, page: Page | None) -> None:
        """On a page of a deck it has no strip and no notes, and is given only the room of the live part."""
        slide = self._slide = page.slide if page else None
        staging = page.staging if page else Staging()
        if slide and slide.has_aside and slide.live:  # which takes the place of the views
            staging = replace(staging, views=staging.views if not staging.plane else ())
        live = slide is None or slide.live
        on_page = bool(slide and slide.page is not None)
        self._staging = staging
        self._controls.names = staging.controls
        self.notes.only_trouble = bool(page)
        self.notes.silent = on_page
        self._legend.wanted = live
        self.strip.setVisible(not on_page)
        self.strip.show_transport(live, figures=staging.figures)
        if page:
            self.header.put_up(page)
            self.aside.put_up(page)
        self.aside.setVisible(bool(slide and slide.has_aside))
        self._headline.setVisible(staging.function)
        self._card.setVisible(live and (staging.plane or staging.views == ()))
        self._views.setVisible(staging.views != ())
        self._side.setVisible(live and (staging.views != () or bool(staging.controls)))
        if self._framing.changed(on_page):
            for part in (self._card, *self.findChildren(Slot)):
                styled(part, "" if on_page else "card")
        self.arrange()

    def _show(self, frame: Frame) -> None:
        self._controls.show_frame(frame)
        if self._watch.changed(frame.scene.show.enlarged):
            self.arrange()

    def arrange(self) -> None:
        width, height = (self.size() / scale_of(self)).toTuple()
        on_page = bool(self._slide and self._slide.page is not None)
        margins = QMargins(6, 3, 4, 0) if on_page else QMargins(_MARGIN, 8, _MARGIN, 3)
        self._whole.setContentsMargins(margins * scale_of(self))
        inside = width - margins.left() - margins.right()
        header = self.header.height_at(inside) if self._slide and self.with_header else 0
        self.header.setVisible(header > 0)
        sized(self.header, height=header)
        staging = self._staging
        one = self._player.workspace.as_edited.show.enlarged is not None
        stacked = height - 57 - header - 44 * len(staging.controls) >= STACKED_FROM and staging.plane
        self._slots.setDirection(
            QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight
        )
        self._body.setStretch(0, 135 if self._slide and self._slide.derivation else 85)
        self._body.setStretch(1, 100)
        self._body.setStretch(2, 36 if staging.views == () else 82 if one else 55 if stacked else 140)
