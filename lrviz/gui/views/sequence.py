"""A chain along time: what was observed, the truth, three ways to label it, and the transitions."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter

from lrviz.analysis.sequence import accuracies, chains_of, transition_table
from lrviz.arrays import Floats, Ints
from lrviz.gui import theme
from lrviz.gui.drawing.marks import draw_segments, image_of, paint_marker, through
from lrviz.gui.drawing.text import write_haloed, write_pieces
from lrviz.gui.guard import guarded
from lrviz.gui.panels.inputs import Slider
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.gui.widgets import label, named, row
from lrviz.scene.formula import Piece
from lrviz.scene.frame import Frame
from lrviz.training.function import Function
from lrviz.wording import figure, percent

MOST_SHOWN = 400
_TITLES = "truth", "each point alone", "marginals", "best path"
_MOST_NUMBERED = 4  # classes, in the matrix


class SequenceView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.strips: dict[str, QRectF] = {}
        slider = Slider(lambda share, _: player.edit(lambda scene: scene.with_show(moment=share)))
        self._slider, self._span = named(slider, "moment", "Move along the chain"), label("", "quiet")
        self.add_controls(row(6, self._slider, self._span, 2, stretched=self._slider))

    def shown(self) -> Ints:
        """The indices of the points in view."""
        chain = chains_of(self.frame.points)[0] if len(self.frame.points) else np.empty(0, int)
        first = round(self.frame.scene.show.moment * max(0, len(chain) - MOST_SHOWN))
        return chain[first : first + MOST_SHOWN]

    def show_frame(self, frame: Frame) -> None:
        if frame.scene is not self.frame.scene or not self._span.text():
            self.frame = frame
            shown = self.shown()
            self.show_controls(int(np.count_nonzero(~frame.points.held_out)) > MOST_SHOWN)
            self._slider.settle(frame.scene.show.moment)
            self._span.setText(f"{shown[0] + 1:,} to {shown[-1] + 1:,}" if len(shown) else "")
        if self.player.figures_due():
            super().show_frame(frame)

    def depends_on(self) -> object:
        frame, show = self.frame, self.frame.scene.show
        return frame.run.picture, frame.points, show.moment, show.picked, bool(frame.revealed("boundary"))

    def plot(self, painter: QPainter) -> None:
        frame, self.strips = self.frame, {}
        if not (frame.chain and frame.run.count):
            return
        (function, found), points, shown = frame.chain, frame.points, self.shown()
        size, classes = round(min(16, max(12, self.width() / 28))), function.encoding.classes
        matrix = min(len(classes) + 1.2, 5.2) * 1.45 * size
        top, line, width = self.top_of_plot + 2.0, 1.35 * size, self.width() - 10
        matrix *= self.height() - top - matrix - 4 * line > 70  # in a low view, the strips come first
        unit = max(4, (self.height() - top - matrix - 4 * line - 6) / 5.6)
        self._paint_observations(painter, QRectF(5, top, width, 2 * unit), shown, size)
        revealed = bool(frame.revealed("boundary"))
        shares = [
            1.0 * np.equal.outer(classes, points.labels[shown]),
            found.alone[:, shown],
            found.marginals[:, shown],
            1.0 * np.equal.outer(classes, found.path[shown]),
        ]
        scores, y = (None, *accuracies(function, points, found)), top + 2 * unit
        for title, each, height, score in zip(_TITLES, shares, (0.6, 1.2, 1.2, 0.6), scores, strict=True):
            strip = self.strips[title] = QRectF(5, round(y + line), width, round(height * unit) - 1)
            write_pieces(painter, QPointF(5, y + line / 2 + 1), [Piece(title)], size)
            painter.fillRect(strip, QColor(theme.current().line))
            if score is None or revealed:
                _paint_shares(painter, strip, each, classes)
                right = [Piece(percent(score or 0), "number"), Piece(" right", "quiet")]
                said = [Piece("time →", "quiet")] if score is None else right
                write_pieces(painter, QPointF(strip.right(), y + line / 2 + 1), said, size, 1)
            y += line + height * unit
        for place in np.flatnonzero(shown == frame.scene.show.picked).tolist():
            x = 5 + (place + 0.5) * width / len(shown)
            painter.fillRect(QRectF(x - 1, top, 2, y - top), QColor(theme.current().ink))
        if revealed and matrix:
            room = QRectF(5, self.height() - matrix, self.width() - 9, matrix)
            _paint_matrix(painter, room, function, size)

    def _paint_observations(self, painter: QPainter, room: QRectF, shown: Ints, size: int) -> None:
        points = self.frame.points
        count, across = 1 if points.single_feature else 2, (np.arange(len(shown)) + 0.5) / len(shown)
        for axis, values in enumerate(points.x[:count, shown]):
            top, height = room.top() + axis * room.height() / count, room.height() / count - 3
            down = (values.max() - values) / (np.ptp(values) or 1)
            pixels = np.column_stack([room.left() + across * room.width(), top + down * height])
            draw_segments(painter, through(pixels), theme.current().quiet, 1)
            name, font = (points.columns or ("x₁", "x₂"))[axis][:24], theme.font(size)
            write_haloed(painter, QPointF(5, top + 0.4 * size), name, font, QColor(theme.current().ink))

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.strips:
            strip, shown = self.strips[_TITLES[-1]], self.shown()
            at = (event.position().x() - strip.left()) / strip.width() * len(shown)
            picked = int(shown[int(at)]) if 0 <= at < len(shown) else None
            self.player.drag(lambda scene: scene.with_show(picked=picked, probe=None))


def _paint_shares(painter: QPainter, strip: QRectF, shares: Floats, classes: tuple[int, ...]) -> None:
    """A column a point, filled from below by each class's share. An unlabelled point's stays empty."""
    look, levels = theme.current(), max(2, round(2 * strip.height()))
    heights = (np.arange(levels, 0, -1) - 0.5)[:, None] / levels
    owners = (heights > shares.cumsum(axis=0)[:, None]).sum(axis=0)
    colours = np.array([*(look.of_class(k).rgb() for k in classes), QColor(look.line).rgb()], np.uint32)
    # Whole pixels for each point first, so that smoothing blends only at their edges.
    pixels = colours[owners].repeat(max(1, round(2 * strip.width() / shares.shape[1])), axis=1)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(strip, image_of(pixels, QImage.Format.Format_RGB32))


def _paint_matrix(painter: QPainter, room: QRectF, function: Function, size: int) -> None:
    look, classes, table = theme.current(), function.encoding.classes, transition_table(function)
    counted, count = function.model.generates, len(classes)
    lines = ["transitions", "P(to | from)" if counted else "A[from, to]"]
    for at, text in enumerate(lines):
        where = QPointF(room.left(), room.center().y() + (at - 0.1) * 1.35 * size)
        write_pieces(painter, where, [Piece(text, "quiet" if at else "plain")], size)
    left, height = room.left() + 9.2 * size, room.height() / (count + 1)
    width, depths = min(5 * size, (room.right() - left) / count), (table - table.min()) / (np.ptp(table) or 1)
    write_pieces(
        painter, QPointF(left - 3, room.top() + height / 2), [Piece("to", "quiet")], max(12, size - 1), 1
    )
    for i, k in enumerate(classes):
        y, marker = room.top() + (i + 1) * height, min(0.75 * size, 0.8 * height, 0.8 * width)
        paint_marker(painter, QPointF(left - 0.8 * size, y + height / 2), k, marker)
        paint_marker(painter, QPointF(left + (i + 0.5) * width, room.top() + height / 2), k, marker)
        for j in range(count):
            cell = QRectF(left + j * width, y, width - 1, height - 1)
            painter.fillRect(cell, theme.mixed(look.card, look.quiet, 0.07 + 0.28 * depths[i, j]))
            if count <= _MOST_NUMBERED and width > 2.6 * size:
                text = figure(table[i, j]) if width > 3.6 * size else f"{table[i, j]:.2f}".replace("-", "−")
                write_pieces(painter, cell.center(), [Piece(text, "number")], size - (count > 2), 0.5)
