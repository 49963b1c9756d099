"""A frame laid out for a slide: the plane, a view or both, with a legend and no controls."""

import math
from contextlib import nullcontext
from dataclasses import replace

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter, QPdfWriter, QTransform
from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from lrviz.data.points import UNLABELLED
from lrviz.explain.formula import Piece, class_name
from lrviz.families.catalogue import PLOTS
from lrviz.gui import theme
from lrviz.gui.drawing.text import elided, pieces_width, write, write_pieces
from lrviz.gui.lesson.aside import Aside
from lrviz.gui.lesson.header import Header
from lrviz.gui.panels.transport import figures, widest_figures
from lrviz.gui.plane import figure
from lrviz.gui.plane.headline import Headline
from lrviz.gui.plane.rivals import ROW_HEIGHT, paint_row
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.player import Mouse, Player
from lrviz.gui.plots.look import paint_marker
from lrviz.gui.plots.marks import Marker
from lrviz.gui.plots.plot import Plot
from lrviz.gui.plots.viewport import AXES, NONE, Room, Viewport
from lrviz.gui.views import VIEWS
from lrviz.language import tr
from lrviz.lessons.slides import Page, Staging
from lrviz.scene.probe import spot_of
from lrviz.session.frame import Frame
from lrviz.session.workspace import Workspace

# Everything is laid out on a sheet of about this area, and enlarged, so that text stays in proportion.
_AREAS = {"stage": 960 * 540, "plane": 720 * 540}
_VIEW_AREA = 500 * 360
_PAGE_AREA = 1120 * 630
_TILE_AREA = 290 * 230
SLOTS = ("upper", "lower")
_MARGIN = 12
_LINE = 24
_INSET = 150


class Poster:
    """It draws with hidden widgets of its own.

    `subject` is "stage", "plane", "tile" (the plane without its axes), a slot or a view.
    """

    def __init__(
        self,
        workspace: Workspace,
        subject: str,
        size: tuple[int, int],
        page: Page | None = None,
        scale: float | None = None,
    ) -> None:
        """`scale` is given for the live part of a deck's page."""
        page = page if subject == "stage" else None
        slide = self._slide = page.slide if page else None
        self.size = QSize(*size)
        self._subject = subject
        self._staging = page.staging if page else Staging()
        if slide and slide.has_aside and self._staging.plane:
            self._staging = replace(self._staging, views=())
        area = _PAGE_AREA if page else _TILE_AREA if subject == "tile" else _AREAS.get(subject, _VIEW_AREA)
        least_width, least_height = (620, 420) if subject in _AREAS else (260, 200)
        self.scale = scale or min(
            math.sqrt(size[0] * size[1] / area), size[0] / least_width, size[1] / least_height
        )
        self.sheet = QSizeF(self.size) / self.scale
        self.plane_place: tuple[Viewport, QTransform] | None = None
        """Where the plane was last painted, with the painter's transform."""
        self._owner = QWidget()
        self._player = Player(workspace, self._owner)
        self._headline = Headline(self._player)
        self._plane = Plot()
        self._views = [
            (name, pin, VIEWS[name](self._player)) for name, pin in self._slots(self._player.frame)
        ]
        widgets: list[QWidget] = [self._headline, self._plane, *(view for _, _, view in self._views)]
        for widget in widgets:
            widget.setParent(self._owner)
        self._header = page and Header(self._player, whole=page.beat.revealed)
        if page and self._header:
            self._header.setParent(self._owner)
            self._header.put_up(page)
        self._aside = Aside(self._player, still=True)
        self._aside.setParent(self._owner)
        if page:
            self._aside.put_up(page)
        inset = page and page.beat.change and page.beat.revealed and page.staging.plane and not scale
        self._opening = page.opening if page and inset else None
        self._player.mouse = Mouse() if page else Mouse(tool="")  # only a slide may speak of the handles
        self.show(self._player.frame)
        # The question was about this arithmetic, and after the reveal the page would show the next step's.
        if page and page.opening.scene.show.page == "update":
            for view in (view for name, _, view in self._views if name == "maths"):
                view.frame = page.opening

    def _slots(self, frame: Frame) -> list[tuple[str, int | None]]:
        """Each view with the set-up that it is pinned to."""
        show = frame.scene.show
        slots = [*zip(show.views, show.pins, strict=True)]
        if self._subject in SLOTS:
            return [slots[SLOTS.index(self._subject)]]
        if self._subject != "stage":
            return [(self._subject, None)] if self._subject in PLOTS else []
        if self._staging.views == ():
            return []
        # A probe that stands nowhere would only ask to be pointed.
        idle = show.page == "probe" and spot_of(frame.scene, None) is None and self._staging.views is None
        drawn = PLOTS.keys() - ({"maths"} if idle else set())
        return [slot for at, slot in enumerate(slots) if slot[0] in drawn and show.enlarged in (None, at)]

    def show(self, frame: Frame) -> None:
        self._player.frame = frame
        for _, pin, view in self._views:
            view.frame = frame.about(pin)

    def image(self) -> QImage:
        image = QImage(self.size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(self.scale, self.scale)
            self.paint(painter)
        return image

    def paint(self, painter: QPainter) -> None:
        """In the units of `sheet`."""
        tint = nullcontext() if self._slide and self._slide.box else theme.tinted(None)
        with tint, theme.printing(isinstance(painter.device(), QPdfWriter)):
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        width, height = math.ceil(self.sheet.width()), math.ceil(self.sheet.height())
        painter.fillRect(QRectF(QPointF(), self.sheet), QColor(theme.current().card))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        room = QRect(_MARGIN, _MARGIN - 4, width - 2 * _MARGIN, height - 2 * _MARGIN + 6)
        if self._subject == "tile":
            self._draw_plane(painter, QRect(0, 0, width, height), self._player.frame, axes=False)
        slide = self._slide
        if self._header:
            band = room.adjusted(6 + (_INSET + 14) * bool(self._opening), 6, -6, 0)
            band.setHeight(self._header.height_at(band.width()))
            if self._opening:
                band.setHeight(max(band.height(), _INSET // 2))
                self._paint_inset(
                    painter, QRect(room.left() + 6, band.top(), _INSET, band.height()), self._opening
                )
            if band.height():
                self._header.draw_at(painter, band)
                room.setTop(band.bottom() + 10)
        if slide and slide.has_aside:
            share = 1 if not slide.live else 0.57 if slide.derivation else 0.46
            self._aside.draw_at(
                painter, QRect(room.topLeft(), QSize(round(share * room.width()), room.height()))
            )
            room.setLeft(room.left() + round(share * room.width()) + _MARGIN)
        if slide and not slide.live:
            return
        if self._subject in _AREAS and not (slide and slide.box):
            room.setHeight(room.height() - self._paint_footer(painter, room))
        abreast = bool(self._header) and len(self._views) > 1
        if self._subject in _AREAS and (self._staging.plane or not self._views):
            enlarged = self._player.frame.scene.show.enlarged is not None
            share = (0.56 if abreast else 0.44 if enlarged else 0.31) * bool(self._views)
            left = round(room.width() * (1 - share))
            self._paint_plane(painter, QRect(room.left(), room.top(), left, room.height()))
            room.adjust(left + _MARGIN, 0, 0, 0)
        for index, (name, pin, view) in enumerate(self._views):
            across, down = (len(self._views), 1) if abreast else (1, len(self._views))
            box = QRect(room.topLeft(), QSize(room.width() // across, room.height() // down))
            box.translate(index * box.width() * abreast, index * box.height() * (not abreast))
            font = theme.font(14, bold=True)
            title = elided(
                PLOTS[name] + ("" if pin is None else ": " + view.frame.names[pin]), font, box.width()
            )
            write(painter, QPointF(box.left(), box.top() + 12), title, font, QColor(theme.current().quiet))
            view.draw_at(painter, box.adjusted(0, _LINE, -8 * abreast, 0))

    def _paint_inset(self, painter: QPainter, box: QRect, opening: Frame) -> None:
        """The plane as the question saw it."""
        painter.save()
        painter.translate(box.topLeft())
        painter.scale(0.5, 0.5)
        inside = QRect(0, 0, 2 * box.width(), 2 * box.height())
        self._draw_plane(painter, inside, opening, axes=False)
        painter.setPen(QColor(theme.current().edge))
        painter.drawRect(inside)
        painter.restore()

    def _draw_plane(self, painter: QPainter, box: QRect, frame: Frame, *, axes: bool = True) -> None:
        room = Room(box.left(), box.top(), box.width(), box.height())
        state = PlaneState(frame, figure.viewport_of(frame, room, AXES if axes else NONE), self._player.mouse)
        if axes:
            self.plane_place = state.viewport, painter.transform()
        self._plane.draw_figure(painter, figure.data(state, room, axes=axes))

    def _paint_plane(self, painter: QPainter, room: QRect) -> None:
        frame = self._player.frame
        top = 44 * self._staging.function
        if self._staging.function:
            self._headline.draw_at(painter, QRect(room.left() + 46, room.top(), room.width() - 46, 46))
        rivals = len(frame.runs) * (len(frame.runs) > 1)
        self._draw_plane(painter, room.adjusted(0, top, 0, -rivals * ROW_HEIGHT), frame)
        for index in range(rivals):
            y = room.bottom() + (index + 0.5 - rivals) * ROW_HEIGHT
            paint_row(painter, frame, index, room.left(), room.width(), y)

    def _paint_footer(self, painter: QPainter, room: QRect) -> int:
        """The classes on the left and the step's figures on the right. Returns the height that they take."""
        frame = self._player.frame
        title = Piece(frame.family.title_of(frame.setup), "quiet")
        readout = [title, *(piece for pieces in figures(frame) for piece in (Piece("    "), *pieces))]
        # The room for the figures does not depend on their values, so that a film's layout stands still.
        reserved = pieces_width([title, widest_figures(frame.run.count)], 13) + 24
        places = []
        x = 0.0
        line = 0
        points = frame.points
        keys = [(class_name(points.classes, k, 24).text, Marker(k, 11)) for k in range(len(points.classes))]
        keys += [(tr("unlabelled"), Marker(UNLABELLED, 11))] * bool(len(points.unlabelled))
        keys += [(tr("held out, if hollow"), Marker(0, 11, "hollow"))] * bool(len(points.test))
        for text, marker in keys:
            name = [Piece(text)]
            width = pieces_width(name, 13) + 34
            if x and x + width > room.width():
                x = 0
                line += 1
            places.append((x, line, name, marker))
            x += width
        lines = line + 1 + (x + reserved > room.width())
        top = room.bottom() - lines * _LINE + _LINE / 2 + 2
        for x, line, name, marker in places:
            paint_marker(painter, QPointF(room.left() + x + 7, top + line * _LINE), marker)
            write_pieces(painter, QPointF(room.left() + x + 18, top + line * _LINE), name, 13)
        if self._staging.figures:
            write_pieces(painter, QPointF(room.right() - 6, top + (lines - 1) * _LINE), readout, 13, 1)
        return lines * _LINE

    def close(self) -> None:
        delete(self._owner)
