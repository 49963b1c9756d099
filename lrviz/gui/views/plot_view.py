"""A view that is made of plots. Its pure function `data` gives their figures, and this shows them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QShowEvent, QWheelEvent

from lrviz.data.points import Bounds, can_be_shown
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.plane.tools.point import CLICK_PIXELS
from lrviz.gui.player import Player
from lrviz.gui.plots.marks import Figure, Marks, Scatter, tag
from lrviz.gui.plots.plot import Plot
from lrviz.gui.plots.viewport import Room
from lrviz.gui.scaling import scale_of
from lrviz.gui.views.base import View
from lrviz.language import local, tr
from lrviz.session.frame import Frame

Figures = Sequence[Figure] | str
"""A view's plots, or the sentence that says why it has none."""
_REACH = 12
_LEAST = 60  # pixels; a view with less room shows only a part of its plots


class SidePlot(Plot):
    """The wheel zooms, a drag pans and a double click fits, wherever its view leaves those gestures free."""

    def __init__(self, view: "PlotView") -> None:
        super().__init__(view)
        self._view = view
        self._pressed: QPointF | None = None
        self._moved = False
        self.hover: QPointF | None = None
        self.zoom: Bounds | None = None
        self.box.sigRangeChangedManually.connect(self._zoomed)

    def _zoomed(self) -> None:
        assert self.canvas
        held = np.array(self.box.viewRange()) * np.array(self.canvas.unit)[:, None]
        left, right, bottom, top = (held + np.array(self.canvas.origin)[:, None]).ravel().tolist()
        if can_be_shown((left, right, bottom, top)):
            self.zoom = left, right, bottom, top
        self.ranges = Watch()
        self._view.refresh()

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.figure and self.figure.reading:
            self.box.setMouseEnabled(True, True)
            super().wheelEvent(event)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.pointer(event)
        self._moved = False
        self.hover = None
        if self.figure and self.figure.dragged:
            self._view.dragged(self._pressed, self._pressed)
        elif self.figure and self.figure.reading:
            self.box.setMouseEnabled(True, True)
            super().mousePressEvent(event)
        event.accept()

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.pointer(event)
        if self._pressed is None or event.buttons() == Qt.MouseButton.NoButton:
            self._point(at)
            return
        self._moved |= QLineF(self._pressed, at).length() >= CLICK_PIXELS
        if self.figure and self.figure.dragged:
            self._view.dragged(self._pressed, at)
        elif self._moved:
            super().mouseMoveEvent(event)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed = self._pressed
        self._pressed = None
        super().mouseReleaseEvent(event)
        event.accept()
        if pressed is not None and not self._moved:
            self._view.clicked(pressed)

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.zoom:
            self._view.double_clicked()
        else:
            self.mousePressEvent(event)

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def _point(self, at: QPointF | None) -> None:
        reads = (
            at is not None and self.figure and self.figure.reading and QRectF(self.mapping.rect).contains(at)
        )
        if reads or self.hover is not None:
            self.hover = at if reads else None
            self._view.show_figures()


class PlotView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.plots: list[SidePlot] = []
        self.figures: Sequence[Figure] = ()
        self._sentence = ""
        self._subject = Watch(words=False)

    @staticmethod
    def data(frame: Frame, room: Room) -> Figures:
        raise NotImplementedError

    def figures_in(self, room: Room) -> Figures:
        """A view that remembers something from frame to frame gives that to its `data` here."""
        return self.data(self.frame, room)

    def _work_out(self) -> None:
        top = self.top_of_plot
        zooms = tuple(plot.zoom for plot in self.plots)
        width, height = max(_LEAST, self.room.width()), max(_LEAST, self.room.height() - top)
        room = Room(0, top, width, height, zooms, self.player.mouse, self.isVisible())
        found = self.figures_in(room)
        self.figures, sentence = ((), local(found)) if isinstance(found, str) else (found, "")
        self.plots += [SidePlot(self) for _ in self.figures[len(self.plots) :]]
        if sentence != self._sentence:
            self._sentence = sentence
            self.update()

    def refresh(self) -> None:
        scene = self.frame.scene
        if self._subject.changed(type(scene.setup.model), scene.setup.features.name, scene.data.title):
            for plot in self.plots:
                plot.zoom = None
        if self.isVisible():
            self._work_out()
            self.show_figures()

    def fit(self) -> None:
        self._subject = Watch(words=False)
        self.refresh()

    def double_clicked(self) -> None:
        self.fit()

    def show_figures(self) -> None:
        scale = scale_of(self)
        for plot, figure in zip(self.plots, self.figures, strict=False):
            extra = Marks()
            if plot.zoom:
                extra["way back"] = tag(figure.viewport.bounds[1::2], tr("double-click to see all"))
            if plot.hover is not None and figure.reading:
                at = figure.viewport.place(plot.hover)
                if text := figure.reading(*at):
                    extra["reading"] = tag(at, text)._replace(offset=(0, -20))
            left, top, width, height = (round(length * scale) for length in figure.room[:4])
            plot.setGeometry(left, top, width, height)
            plot.show_figure(replace(figure, marks=figure.marks | extra))
        for index, plot in enumerate(self.plots):
            if plot.isHidden() == (index < len(self.figures)):
                plot.setVisible(index < len(self.figures))
                plot.lower()  # under the view's controls

    def draw(self, painter: QPainter) -> None:
        """On screen the plots draw themselves."""
        if not self.isVisible():
            self._work_out()
            for plot, figure in zip(self.plots, self.figures, strict=False):
                plot.draw_figure(painter, figure)
        self.say(painter, self._sentence)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """On a large set, the first click may have put a sentence in the place of the plot."""
        self.double_clicked()

    def dragged(self, start: QPointF, at: QPointF) -> None:
        """On a figure that says it is dragged: from the press on."""

    def clicked(self, at: QPointF) -> None:
        """It picks the point there, or none, if the view shows points."""
        marks = [(figure, mark) for figure in self.figures for mark in figure.marks.values()]
        near = [
            (float(distance), int(index))
            for figure, mark in marks
            if isinstance(mark, Scatter) and mark.indices is not None
            for distance, index in zip(
                np.hypot(*(figure.viewport.pixels(mark.xy) - at.toTuple()).T), mark.indices, strict=True
            )
        ]
        if near:
            picked = min(near)[1] if min(near)[0] <= _REACH else None
            self.player.edit_show(picked=picked, probe=None)
