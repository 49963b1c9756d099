"""A generative model's numbers: each class's count and prior, and its mean and covariance or its chances."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from lrviz.arrays import Floats
from lrviz.explain.formula import Piece, class_name
from lrviz.families import family_of
from lrviz.gui import theme
from lrviz.gui.drawing.page import paint_page
from lrviz.gui.drawing.text import pieces_width, write_pieces
from lrviz.gui.player import READABLE_RATE
from lrviz.gui.plots.look import paint_marker
from lrviz.gui.plots.marks import Marker
from lrviz.gui.views.base import View
from lrviz.language import tr, tr_n
from lrviz.models.generative import Generative
from lrviz.wording import figure, subscript, superscript

_LINE = 1.55  # of the text's size


class EstimatesView(View):
    keeps_up_to = READABLE_RATE

    def depends_on(self) -> object:
        return self.frame.run.now, self.frame.points.classes, math.ceil(self.frame.reveal)

    def plot(self, painter: QPainter) -> None:
        frame = self.frame
        now = self.frame.run.now
        assert now
        function = now.function.alone
        gaussians = function.gaussians
        if gaussians is None:
            items = family_of(now.function).estimates(
                function, frame.points.classes, math.ceil(frame.reveal) if frame.revealing else 2
            )
            paint_page(painter, QRectF(self.room).adjusted(7, 4, -5, 0), items)
            return
        model = function.model
        assert isinstance(model, Generative)
        classes = function.encoding.classes
        scale = function.encoding.scaler.scale
        priors, means, covariances, shared, _ = gaussians
        varies = function.encoding.scaler.spread > 0
        covariances = covariances * np.outer(varies, varies)  # a constant column's ridge cancels
        lines_each = 2.5 if shared else 4.6
        room = self.room.height() / _LINE
        size = int(min(17, self.room.width() / 19, max(9, room / (len(classes) * lines_each + 2.2 * shared))))
        fitting = max(1, int((room / size - 2.2 * shared) / lines_each + 1e-6))
        shown = (
            len(classes)
            if fitting >= len(classes)
            else max(1, int((room / size - 1 - 2.2 * shared) / lines_each))
        )
        total = frame.run.count + len(frame.points.unlabelled) * model.em
        size_of = dict(zip(classes, total * model.shares(function.theta), strict=True))
        line = _LINE * size
        y = _LINE * size * 0.6
        for k, prior, mean, covariance in [*zip(classes, priors, means, covariances, strict=True)][:shown]:
            paint_marker(painter, QPointF(12, y), Marker(k, 0.75 * size))
            count = [
                Piece(f"   N{subscript(k + 1)} = ", "quiet"),
                Piece(f"{size_of[k]:,.{int(model.em)}f}", "number"),
            ]
            share = [Piece("   " + tr("prior") + " ", "quiet"), Piece(figure(prior), "number")]
            self._write(painter, y, [class_name(frame.points.classes, k, 10), *count, *share], size)
            first, second = (
                self._number(value, unit, "means") for value, unit in zip(mean, scale, strict=True)
            )
            pair = [Piece("( "), first, Piece(",  "), second, Piece(" )")]
            name = Piece(f"μ{superscript(k + 1)} = ")
            self._write(painter, y + line, [name, *([first] if frame.points.single_feature else pair)], size)
            if not shared:
                self._matrix(painter, y + 2.55 * line, f"Σ{subscript(k + 1)}", covariance, scale, size)
            y += lines_each * line
        if shown < len(classes):
            hidden = len(classes) - shown
            more = tr_n("A taller view shows {count} more.", "A taller view shows {count} more.", hidden)
            self._write(painter, y, [Piece(more, "quiet")], size)
            y += line
        if shared:
            self._matrix(painter, y + 0.5 * line, "Σ", covariances[0], scale, size)

    def _number(self, value: float, unit: float, part: str) -> Piece:
        return Piece(figure(value, unit), "number") if self.frame.revealed(part) else Piece("?", "quiet")

    def _write(self, painter: QPainter, y: float, pieces: list[Piece], size: int) -> None:
        size = min(size, max(8, int(size * (self.room.width() - 28) / pieces_width(pieces, size))))
        write_pieces(painter, QPointF(26, y), pieces, size)

    def _matrix(
        self, painter: QPainter, y: float, name: str, matrix: Floats, scale: Floats, size: int
    ) -> None:
        head = [Piece(f"{name} = ")]
        if self.frame.points.single_feature:
            self._write(painter, y, [*head, self._number(matrix[0, 0], scale[0] ** 2, "ellipses")], size)
            return
        self._write(painter, y, head, size)
        cells = {
            (i, j): [self._number(matrix[i, j], scale[i] * scale[j], "ellipses")]
            for i in (0, 1)
            for j in (0, 1)
        }
        left = 28 + pieces_width(head, size)
        width = max(pieces_width(cell, size) for cell in cells.values()) + 0.8 * size
        shrink = min(1.0, (self.room.width() - left - 12) / (2 * width))
        for (i, j), cell in cells.items():
            at = QPointF(left + (j + 1) * width * shrink - 2, y + (i - 0.5) * 1.35 * size)
            write_pieces(painter, at, cell, max(8, int(size * shrink)), 1)
        for x, serif in ((round(left) + 0.5, 4), (round(left + 2 * width * shrink) + 6.5, -4)):
            top, bottom = round(y - 1.3 * size) + 0.5, round(y + 1.3 * size) + 0.5
            corners = (x + serif, top), (x, top), (x, bottom), (x + serif, bottom)
            painter.setPen(QColor(theme.current().ink))
            painter.drawPolyline([QPointF(*corner) for corner in corners])
