"""The confusion matrix, its rates and the ROC curve, at a threshold that can be dragged."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QResizeEvent, QShowEvent

from lrviz.analysis.metrics import MOST_JUDGED, Rates, Roc, confusion, judged, leads, rates, roc
from lrviz.arrays import Ints
from lrviz.gui import theme
from lrviz.gui.drawing.axes import Axis, paint_axes
from lrviz.gui.drawing.marks import draw_segments, fill_polygon, joined, paint_marker
from lrviz.gui.drawing.text import elided, write, write_pieces
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Memo, Watch
from lrviz.gui.panels.inputs import Field, Slider
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.gui.widgets import button, label, named, row
from lrviz.models.losses import sigmoid
from lrviz.scene.formula import Piece, class_name, threshold_text
from lrviz.scene.frame import Frame
from lrviz.scene.scene import Scene
from lrviz.scene.split_edits import LEAST_THRESHOLD, change_split, set_threshold
from lrviz.training.function import Function
from lrviz.wording import brief, typed_number

_TICKS = (0, "0"), (0.5, "½"), (1, "1")
_LEAST_ROC = 96


class Results(NamedTuple):
    matrix: Ints
    positive: int
    """The class that the rates and the curve are about."""
    rates: Rates
    roc: Roc | None

    @property
    def figures(self) -> dict[str, float | None]:
        accuracy = int(self.matrix.trace()) / int(self.matrix.sum())
        return {
            "accuracy": accuracy,
            "precision": self.rates.precision,
            "recall": self.rates.recall,
            "F1": self.rates.f1,
        }


def _probability(function: Function, score: float) -> float:
    """The threshold at which the boundary has this score."""
    return float(
        sigmoid(np.array(function.model.sharpness * score)).clip(LEAST_THRESHOLD, 1 - LEAST_THRESHOLD)
    )


class EvaluationView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._results, self._controls = Memo[Results](), Watch()
        self.cells: dict[tuple[int, int], QRectF] = {}
        self.curve: Viewport | None = None
        tip = "The probability, or the score, from which a point is called the first class"
        self._slider = named(Slider(self._slid), "threshold-slider", "Threshold", tip)
        self._field = named(Field(self._typed, takes_spaces=False), "threshold", "Threshold", tip)
        self._field.setFixedWidth(46)
        self.add_controls(
            row(6, label("Threshold"), self._slider, self._field, 2, spacing=4, stretched=self._slider)
        )
        self._hold = button(
            "Hold out", "hold-out", "link", "Keep 30% of the points from training, and test on them"
        )
        self._hold.setParent(self)
        self._hold.clicked.connect(lambda: player.edit(partial(change_split, test_share=0.3)))

    def _slid(self, share: float, gesture: object) -> None:
        self.player.edit(partial(set_threshold, threshold=min(0.99, max(0.01, round(share, 2)))))

    def _typed(self, text: str) -> None:
        def edit(scene: Scene) -> Scene:
            now, value = self.frame.run.now, typed_number(text.replace("½", "0.5") or "0.5")
            if now and not now.function.model.gives_probabilities:
                value = _probability(now.function, value - now.function.model.threshold) if text else 0.5
            return set_threshold(scene, value)

        self._controls = Watch()
        self.player.edit(edit)

    def show_frame(self, frame: Frame) -> None:
        function = frame.run.now.function if frame.run.now else None
        text = threshold_text(function, frame.threshold) if function else ""
        two, tested = frame.has_threshold, len(frame.points.test) > 0 or frame.setup.model.chained
        if self._controls.changed(text, frame.threshold, two, tested, frame.run.count > 0):
            self._slider.settle(frame.threshold)
            self._field.settle(text.replace("½", "0.5"))
            self.show_controls(two)
            self._place_link()
            self._hold.setVisible(frame.run.count > 0 and not tested)
        if self.player.figures_due():
            super().show_frame(frame)

    def _positive(self) -> int:
        present, label = self.frame.points.present, self.player.hand.label
        return label if len(present) > 2 and label in present else min(present, default=0)

    def depends_on(self) -> object:
        frame, show = self.frame, self.frame.scene.show
        return (
            frame.run.now,
            frame.points,
            show.threshold,
            show.cell,
            self._positive(),
            frame.revealed("boundary") > 0,
        )

    def results(self) -> Results:
        assert self.frame.run.now
        function, points, k = self.frame.run.now.function, self.frame.points, self._positive()

        def work() -> Results:
            indices = judged(points)
            matrix = confusion(function, points, indices, self.frame.threshold)
            curve = roc(leads(function, points, indices, k), points.labels[indices] == k)
            return Results(matrix, k, rates(matrix, k), curve)

        return self._results.get((function, points, k, self.frame.threshold), work)

    def plot(self, painter: QPainter) -> None:
        frame, self.cells, self.curve = self.frame, {}, None
        assert frame.run.now
        classes = frame.run.now.function.encoding.classes
        if not (frame.run.count and frame.revealed("boundary") and set(frame.points.present) <= set(classes)):
            self.say(painter, "This takes labelled points, and a function on show.")
            return
        results, top = self.results(), self.top_of_plot
        size = round(12 * min(1.5, max(1, min(self.width() / 250, self.height() / 330))))
        total = len(frame.points.test) or frame.run.count
        count = f"{brief(MOST_JUDGED)} of the" if total > MOST_JUDGED else f"{total:,}"
        caption = f"{count} {'held-out' if len(frame.points.test) else 'training'} points"
        font = theme.font(size, even_digits=False)
        room = self.width() - 8 - self._hold.width() * self._hold.isVisible()
        write(painter, QPointF(6, top + 11), elided(caption, font, room), font, QColor(theme.current().quiet))
        top += round(2.3 * size)
        bottom = self._paint_matrix(painter, results, classes, top, size)
        bottom = max(bottom, self._paint_figures(painter, results, len(classes) > 2, top, size))
        if results.roc and self.height() - bottom >= _LEAST_ROC:
            self._paint_roc(painter, results, results.roc, bottom + 10)

    def _paint_matrix(
        self, painter: QPainter, results: Results, classes: tuple[int, ...], top: int, size: int
    ) -> int:
        look, count = theme.current(), len(classes)
        width = min(3.6 * size, (self.width() - 11.2 * size) / count)
        height, left = min(2.1 * size, max(width, 1.1 * size), 14 * size / count), 2.5 * size
        top += round(2.1 * size)
        small, quiet = theme.font(max(12, size - 1), even_digits=False), QColor(look.quiet)
        write(painter, QPointF(left + width * count / 2, top - 1.7 * size), "called", small, quiet, 0.5)
        write(painter, QPointF(4, top + height * count / 2), "is", small, quiet)
        for down, true in enumerate(classes):
            marker = min(0.75 * size, 0.7 * width)
            paint_marker(painter, QPointF(left - 0.65 * size, top + (down + 0.5) * height), true, marker)
            paint_marker(painter, QPointF(left + (down + 0.5) * width, top - 0.6 * size), true, marker)
            for across, called in enumerate(classes):
                cell = self.cells[true, called] = QRectF(
                    left + across * width, top + down * height, width - 1, height - 1
                )
                held = int(results.matrix[true, called])
                depth = 0.07 + 0.45 * held / max(1, int(results.matrix[true].sum()))
                painter.fillRect(cell, theme.mixed(look.card, look.of_class(true), depth))
                if self.frame.scene.show.cell == (true, called):
                    painter.setPen(QPen(QColor(look.ink), 2))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(cell.adjusted(1, 1, -1, -1))
                text = brief(held) if held > 999 else str(held)
                if (fitting := min(size + 1, int(1.55 * (width - 2) / len(text)))) >= 7:
                    write(painter, cell.center(), text, theme.font(fitting, bold=True), QColor(look.ink), 0.5)
        return round(top + count * height)

    def _paint_figures(
        self, painter: QPainter, results: Results, of_one_class: bool, top: int, size: int
    ) -> int:
        left, y = self.width() - 8 * size, top + 0.5 * size
        for name, value in results.figures.items():
            write_pieces(painter, QPointF(left, y), [Piece(name, "quiet")], size)
            text = "–" if value is None else f"{value:.3f}"
            write_pieces(painter, QPointF(self.width() - 3, y), [Piece(text, "number")], size, 1)
            y += 1.45 * size
            if name == "accuracy" and of_one_class:
                whose = class_name(self.frame.points.classes, results.positive, 9)
                write_pieces(painter, QPointF(left, y), [Piece("for ", "quiet"), whose], size)
                y += 1.45 * size
        return round(y - 0.7 * size)

    def _paint_roc(self, painter: QPainter, results: Results, curve: Roc, top: int) -> None:
        look, height = theme.current(), self.height() - top - 40
        width = min(self.width() - 54, round(1.5 * height))
        viewport = self.curve = Viewport.of((0, 1, 0, 1), QRect(44, top, width, min(height, width)))
        paint_axes(
            painter, self.size(), viewport, Axis("false positive rate", _TICKS), Axis("recall", _TICKS), False
        )
        pixels = joined(viewport.pixels(curve.curve))
        corner = viewport.pixels(np.array([[1.0], [0.0]]))
        fill_polygon(painter, np.vstack([pixels[:, 0], pixels[-1:, 1], corner]), theme.faded(look.quiet, 0.1))
        draw_segments(painter, viewport.pixels(np.array([[0.0, 1], [0, 1]]))[None], look.edge, 1)
        draw_segments(painter, pixels, look.ink, 2)
        area = [Piece("AUC ", "quiet"), Piece(f"{curve.area:.3f}", "number")]
        write_pieces(painter, QPointF(*corner[0]) - QPointF(5, 12), area, 13, 1)
        if len(self.cells) == 4:
            at = viewport.pixel(results.rates.false_alarms or 0, results.rates.recall or 0)
            self.dot(painter, at, QColor(look.card), 7.5)
            self.dot(painter, at, look.of_class(results.positive), 5.5)

    def _place_link(self) -> None:
        self._hold.adjustSize()
        self._hold.move(self.width() - self._hold.width(), self.top_of_plot)

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        self._place_link()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_link()

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        for cell, place in self.cells.items():
            if place.contains(event.position()):
                lit = None if self.frame.scene.show.cell == cell else cell
                self.player.edit(partial(Scene.with_show, cell=lit))
                return
        self.mouseMoveEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The dot goes to the nearest corner of the curve, and the threshold midway between two scores."""
        at, now, viewport = event.position(), self.frame.run.now, self.curve
        if not (now and viewport and self.frame.has_threshold and at.y() > viewport.top - 9):
            return
        if curve := self.results().roc:
            nearest = np.hypot(*(viewport.pixels(curve.curve) - (at.x(), at.y())).T).argmin()
            scores = np.concatenate([curve.scores[:1] + 1, curve.scores, curve.scores[-1:] - 1])
            threshold = _probability(now.function, float(scores[nearest : nearest + 2].mean()))
            self.player.drag(partial(set_threshold, threshold=threshold))
