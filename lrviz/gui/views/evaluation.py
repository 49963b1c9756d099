"""The confusion matrix, its rates and the ROC curve, at a threshold that can be dragged."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.analysis.metrics import MOST_JUDGED, Rates, Roc, confusion, judged, leads, rates, roc
from lrviz.arrays import Ints
from lrviz.data.points import PointSet
from lrviz.explain.formula import Piece, class_name, threshold_text
from lrviz.explain.items import worded
from lrviz.gui import theme
from lrviz.gui.drawing.text import text_width
from lrviz.gui.memo import Watch
from lrviz.gui.panels.inputs import Field, Slider
from lrviz.gui.player import READABLE_RATE, Player
from lrviz.gui.plots.marks import (
    INK,
    QUIET,
    Area,
    Bars,
    Curve,
    Figure,
    Ink,
    Label,
    Marker,
    Marks,
    Scatter,
    outlines,
)
from lrviz.gui.plots.ticks import HALVES, Axis, number_axis
from lrviz.gui.plots.viewport import Room
from lrviz.gui.scaling import scale_of, sized
from lrviz.gui.views.base import waiting
from lrviz.gui.views.matrix import cells_in, matrix_marks
from lrviz.gui.views.plot_view import Figures, PlotView
from lrviz.gui.widgets import button, label, named, row
from lrviz.language import tr, tr_as, tr_n
from lrviz.models.losses import sigmoid
from lrviz.scene.scene import Scene
from lrviz.scene.split_edits import LEAST_THRESHOLD, change_split, set_threshold
from lrviz.session.frame import Frame
from lrviz.training.function import Function
from lrviz.wording import brief, typed_number

_LEAST_ROC = 96
_CALLED = tr_as("over the confusion matrix: the predicted class", "called")
_IS = tr_as("beside the confusion matrix: the true class, in at most two letters", "is")
_FIGURES = {"accuracy": tr("accuracy"), "precision": tr("precision"), "recall": tr("recall"), "F1": "F1"}
_RECALL = _FIGURES["recall"]
_FALSE_ALARMS = tr("false positive rate")
_RATE = tr_as("short for “false positive rate”", "rate")


class Results(NamedTuple):
    matrix: Ints
    positive: int
    """The class that the rates and the curve are about."""
    rates: Rates
    roc: Roc | None


@lru_cache(maxsize=2)
def _results(function: Function, points: PointSet, k: int, threshold: float) -> Results:
    indices = judged(points)
    matrix = confusion(function, points, indices, threshold)
    return Results(
        matrix, k, rates(matrix, k), roc(leads(function, points, indices, k), points.labels[indices] == k)
    )


def results_of(frame: Frame, label: int) -> Results:
    assert frame.run.now
    return _results(frame.run.now.function, frame.points, frame.class_in_focus(label), frame.threshold)


def _probability(function: Function, score: float) -> float:
    """The threshold at which the boundary has this score."""
    return float(
        sigmoid(np.array(function.model.sharpness * score)).clip(LEAST_THRESHOLD, 1 - LEAST_THRESHOLD)
    )


def _caption(frame: Frame) -> str:
    tested = len(frame.points.test)
    if tested > MOST_JUDGED:
        return tr("{some} of the held-out points", some=brief(MOST_JUDGED))
    if tested:
        return tr_n("{count:,} held-out point", "{count:,} held-out points", tested)
    if frame.run.count > MOST_JUDGED:
        return tr("{some} of the training points", some=brief(MOST_JUDGED))
    return tr_n("{count:,} training point", "{count:,} training points", frame.run.count)


def _table(frame: Frame, results: Results, classes: tuple[int, ...], room: Room) -> tuple[Marks, float]:
    """The matrix with the figures beside it, and the height that they take."""
    size = round(12 * min(1.5, max(1, min(room.width / 250, room.height / 300))))
    count = len(classes)
    indent = max(2.5 * size, text_width(_IS, theme.font(max(12, size - 1))) + 1.5 * size)
    width = min(3.6 * size, (room.width - indent - 8.7 * size) / count)
    height = min(2.1 * size, max(width, 1.1 * size), 14 * size / count)
    top = room.top + 2.3 * size
    place = QRectF(indent, round(top + 2.1 * size), count * width, count * height)
    counts = results.matrix[np.ix_(classes, classes)]
    cells = cells_in(place, count)
    depths = 0.07 + 0.45 * counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    inks = [Ink(k, depth) for k, row in zip(classes, depths.tolist(), strict=True) for depth in row]
    marks = matrix_marks(cells, classes, inks, [*map(brief, counts.ravel().tolist())], size)
    if (lit := frame.scene.show.cell) and {*lit} <= {*classes}:
        box = cells[classes.index(lit[0]) * count + classes.index(lit[1])] + (1, -1, 1, -1)
        marks["lit cell"] = Curve(outlines(box[None]))
    marks["caption"] = Label((6, -room.top - 11), _caption(frame), QUIET, size, align=0)
    marks["called"] = Label((place.center().x(), 1.7 * size - place.top()), _CALLED, QUIET, max(12, size - 1))
    marks["is"] = Label((4, -place.center().y()), _IS, QUIET, max(12, size - 1), align=0)
    precision, recall, f1, _ = results.rates
    figures = {
        "accuracy": int(counts.trace()) / int(counts.sum()),
        "precision": precision,
        "recall": recall,
        "F1": f1,
    }
    left = room.width - 8 * size
    y = top + 0.5 * size
    for name, value in figures.items():
        marks[f"name of {name}"] = Label((left, -y), _FIGURES[name], QUIET, size, align=0)
        marks[name] = Label(
            (room.width - 3, -y), "–" if value is None else f"{value:.3f}", INK, size, align=1, bold=True
        )
        y += 1.45 * size
        if name == "accuracy" and count > 2:
            positive = class_name(frame.points.classes, results.positive, 9)
            # Translators: heads the precision and the recall of one class.
            whose = worded(tr("for {name}"), "quiet", name=positive)
            marks["whose"] = Label((left, -y), whose, INK, size, align=0)
            y += 1.45 * size
    return marks, max(place.bottom(), y - 0.7 * size) - room.top + 2


def _roc(results: Results, curve: Roc, two_classes: bool, room: Room) -> Figure:
    width = min(room.width - 54, max(130, round(1.5 * (room.height - 42))))
    room = room._replace(width=width + 52, height=min(room.height, width + 42))
    viewport = room.viewport((0, 1, 0, 1), (44, 8, 40, 2), (6, 6, 6, 6))
    marks: Marks = {
        "area": Area(np.hstack([curve.curve, [[1], [0]]]), Ink("quiet", alpha=0.1)),
        "chance": Curve(np.array([[0.0, 1], [0, 1]]), Ink("edge"), 1),
        "roc": Curve(curve.curve),
        "auc": Label(
            (1, 0), [Piece("AUC ", "quiet"), Piece(f"{curve.area:.3f}", "number")], INK, 13, (-2, -10), 1
        ),
    }
    if two_classes:
        at = np.array([[results.rates.false_alarms or 0] * 2, [results.rates.recall or 0] * 2])
        marks["threshold"] = Scatter(
            at, [Marker("card", 15, "dot"), Marker(results.positive, 11, "dot")], np.arange(2)
        )
    axes = Axis(_FALSE_ALARMS, HALVES), Axis(_RECALL, HALVES)
    if room.zooms and room.zooms[0]:
        axes = (
            number_axis(axes[0].title, *viewport.bounds[:2], width, 45),
            number_axis(_RECALL, *viewport.bounds[2:], viewport.height, 30),
        )
    return Figure(room, viewport, marks, axes, reading=viewport.reader(_RATE, _RECALL), dragged=two_classes)


def data(frame: Frame, room: Room) -> Figures:
    if frame.run.now is None:
        return waiting(frame)
    classes = frame.run.now.function.encoding.classes
    if not (frame.run.count and frame.revealed("boundary") and set(frame.points.present) <= set(classes)):
        return tr("This takes labelled points, and a function on show.")
    results = results_of(frame, room.mouse.label)
    marks, height = _table(frame, results, classes, room)
    upper, lower = room.band(0, 0, height), room.band(1, height + 6, room.height - height - 6)
    figures = [Figure(upper, upper.page(), marks)]
    return figures + (
        [_roc(results, results.roc, frame.has_threshold, lower)]
        if results.roc and lower.height >= _LEAST_ROC - 8
        else []
    )


class EvaluationView(PlotView):
    keeps_up_to = READABLE_RATE
    data = staticmethod(data)

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._controls = Watch()
        title = tr("Threshold")
        tip = tr("The probability, or the score, from which a point is called the first class")
        self._slider = named(Slider(self._slid), "threshold-slider", title, tip)
        self._field = sized(named(Field(self._typed, takes_spaces=False), "threshold", title, tip), 46)
        self.add_controls(
            row(6, label(title), self._slider, self._field, 2, spacing=4, stretched=self._slider)
        )
        self._hold = button(
            tr("Hold out"), "hold-out", "link", tr("Keep 30% of the points from training, and test on them")
        )
        self._hold.setParent(self)
        self._hold.clicked.connect(lambda: player.edit(partial(change_split, test_share=0.3)))

    def _slid(self, share: float, gesture: object) -> None:
        self.player.edit(partial(set_threshold, threshold=min(0.99, max(0.01, round(share, 2)))))

    def _typed(self, text: str) -> None:
        def edit(scene: Scene) -> Scene:
            now = self.frame.run.now
            value = typed_number(text.replace("½", "0.5") or "0.5")
            if now and not now.function.model.gives_probabilities:
                value = _probability(now.function, value - now.function.model.threshold) if text else 0.5
            return set_threshold(scene, value)

        self._controls = Watch()
        self.player.edit(edit)

    def show_frame(self, frame: Frame) -> None:
        if frame.run.now and not frame.run.measure:
            return  # an edit's first pass is under way, and a second one here would hold it up
        function = frame.run.now.function if frame.run.now else None
        text = threshold_text(function, frame.threshold) if function else ""
        two = frame.has_threshold
        tested = len(frame.points.test) > 0 or frame.setup.model.chained
        if self._controls.changed(text, frame.threshold, two, tested, frame.run.count > 0):
            self._slider.settle(frame.threshold)
            self._field.settle(text.replace("½", "0.5"))
            self.show_controls(two)
            self._hold.setVisible(frame.run.count > 0 and not tested)
        super().show_frame(frame)

    def depends_on(self) -> object:
        frame = self.frame
        show = frame.scene.show
        return (
            frame.run.now,
            frame.points,
            show.threshold,
            show.cell,
            self.player.mouse.label,
            frame.revealed("boundary") > 0,
        )

    def refresh(self) -> None:
        self._hold.adjustSize()
        self._hold.move(self.width() - self._hold.width(), round(self.top_of_plot * scale_of(self)))
        super().refresh()

    def clicked(self, at: QPointF) -> None:
        now = self.frame.run.now
        cells = self.figures[0].marks["cells"] if self.figures else None
        if now and isinstance(cells, Bars):
            left, right, bottom, top = cells.boxes.T
            classes = now.function.encoding.classes
            for index in np.flatnonzero(
                (left <= at.x()) & (at.x() <= right) & (bottom <= -at.y()) & (-at.y() <= top)
            ):
                cell = classes[index // len(classes)], classes[index % len(classes)]
                self.player.edit_show(cell=None if self.frame.scene.show.cell == cell else cell)

    def dragged(self, start: QPointF, at: QPointF) -> None:
        """The dot goes to the nearest corner of the curve, and the threshold midway between two scores."""
        now = self.frame.run.now
        if now and self.figures[1:] and (curve := results_of(self.frame, self.player.mouse.label).roc):
            nearest = np.hypot(*(self.figures[1].viewport.pixels(curve.curve) - at.toTuple()).T).argmin()
            scores = np.concatenate([curve.scores[:1] + 1, curve.scores, curve.scores[-1:] - 1])
            threshold = _probability(now.function, float(scores[nearest : nearest + 2].mean()))
            self.player.drag(partial(set_threshold, threshold=threshold))
