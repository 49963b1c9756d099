"""A chain along time: what was observed, the truth, three ways to label it, and the transitions."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.analysis.sequence import accuracies, chains_of, transition_table
from lrviz.arrays import Floats, Ints
from lrviz.explain.formula import Piece
from lrviz.explain.items import worded
from lrviz.gui.memo import Watch
from lrviz.gui.panels.inputs import Slider
from lrviz.gui.player import READABLE_RATE, Player
from lrviz.gui.plots.marks import INK, QUIET, Curve, Figure, Image, Ink, Label, Marks, upright
from lrviz.gui.plots.viewport import NONE, Room
from lrviz.gui.saying import say
from lrviz.gui.views.base import waiting
from lrviz.gui.views.matrix import cells_in, matrix_marks
from lrviz.gui.views.plot_view import Figures, PlotView
from lrviz.gui.widgets import label, named, row
from lrviz.language import tr, tr_as
from lrviz.session.frame import Frame
from lrviz.training.function import Function
from lrviz.wording import figure, percent

MOST_SHOWN = 400
_TITLES = tr("truth"), tr("each point alone"), tr("marginals"), tr("best path")
_TO = tr_as("heads the columns of a table of transitions", "to")
_RIGHT = tr_as("the share of points that are labelled correctly", "{share} right")
_HEIGHTS = 0.6, 1.2, 1.2, 0.6
_MOST_NUMBERED = 4  # classes, in the matrix
_LEVELS = 48


def shown_of(frame: Frame) -> Ints:
    """The indices of the points in view."""
    chain = chains_of(frame.points)[0] if len(frame.points) else np.empty(0, int)
    first = round(frame.scene.show.moment * max(0, len(chain) - MOST_SHOWN))
    return chain[first : first + MOST_SHOWN]


def _strip(shares: Floats, classes: tuple[int, ...], bottom: float, top: float) -> Image:
    """A column a point, filled from below by each class's share. An unlabelled point's stays empty."""
    heights = (np.arange(_LEVELS, 0, -1) - 0.5)[:, None] / _LEVELS
    # Two cells for each point, so that smoothing blends only at their edges.
    owners = (
        (heights > shares.cumsum(axis=0)[:, None])
        .sum(axis=0, dtype=np.int32)
        .repeat(1 + 400 // shares.shape[1], axis=1)
    )
    bounds = -0.5, shares.shape[1] - 0.5, bottom, top
    return Image(np.ones((1, 1)), bounds, [*map(Ink, classes), Ink("line")], owners)


def _matrix(function: Function, size: int, room: Room) -> Figure:
    classes = function.encoding.classes
    table = transition_table(function)
    count = len(classes)
    left = 5 + 9.2 * size
    middle = -room.top - room.height / 2
    width = min(5 * size, (room.width - 4 - left) / count)
    height = room.height / (count + 1)
    cells = cells_in(QRectF(left, room.top + height, count * width, count * height), count)
    inks = [
        Ink("quiet", 0.07 + 0.28 * depth) for depth in ((table - table.min()) / (np.ptp(table) or 1)).flat
    ]
    texts = [
        figure(value) if width > 3.6 * size else f"{value:.2f}".replace("-", "−") for value in table.flat
    ]
    marks = matrix_marks(cells, classes, inks, texts * (count <= _MOST_NUMBERED), size - 1)
    marks["title"] = Label((5, middle), tr("transitions"), INK, size, (0, -0.1 * size), 0)
    marks["kind"] = Label(
        (5, middle),
        # Translators: “from” is the class of one point in a chain, and “to” that of the next.
        tr("P(to | from)") if function.model.generates else tr("A[from, to]"),
        QUIET,
        size,
        (0, 1.2 * size),
        0,
    )
    marks["to"] = Label((left - 3, -room.top - height / 2), _TO, QUIET, max(12, size - 1), align=1)
    return Figure(room, room.page(), marks)


def data(frame: Frame, room: Room) -> Figures:
    """Across is a point's place among those in view, and down is in pixels."""
    if not (frame.run.now and frame.chain and frame.run.count):
        return waiting(frame)
    function, found = frame.chain
    points = frame.points
    shown = shown_of(frame)
    size = round(min(16, max(12, room.width / 28)))
    classes = function.encoding.classes
    matrix = min(len(classes) + 1.2, 5.2) * 1.45 * size
    line = 1.35 * size
    matrix *= room.height - matrix - 4 * line > 72  # in a low view, the strips come first
    upper = room.band(0, 0, room.height - matrix)._replace(zooms=())
    viewport = upper.viewport((-0.5, len(shown) - 0.5, -upper.height, 0), NONE, (5, 5, 0, 0))
    features = points.x[: 1 if points.single_feature else 2, shown]
    unit = max(4, (upper.height - 4 * line - 8) / 5.6)
    marks = Marks()
    height = 2 * unit / len(features)
    last = len(shown) - 0.5
    for axis, values in enumerate(features):
        heights = (values - values.max()) / (np.ptp(values) or 1) * (height - 3) - 2 - axis * height
        marks[f"x{axis + 1}"] = Curve(np.array([np.arange(len(shown)), heights]), QUIET, 1)
        name = (points.columns or ("x₁", "x₂"))[axis][:24]
        marks[f"name of x{axis + 1}"] = Label(
            (-0.5, -axis * height - 0.6 * size), name, INK, size, align=0, backing="wash"
        )
    truth, path = (1.0 * np.equal.outer(classes, labels[shown]) for labels in (points.labels, found.path))
    shares = (truth, found.alone[:, shown], found.marginals[:, shown], path)
    revealed = bool(frame.revealed("boundary"))
    scores = None, *accuracies(function, points, found)
    y = -2 - 2 * unit
    for title, each, height, score in zip(_TITLES, shares, _HEIGHTS, scores, strict=True):
        known = score is None or revealed
        marks[title] = _strip(each * known, classes, round(y - line - height * unit) + 1, round(y - line))
        marks[f"name of {title}"] = Label((-0.5, y - line / 2 - 1), title, INK, size, align=0)
        said = (
            [Piece(tr("time →"), "quiet")]
            if score is None
            else worded(_RIGHT, "quiet", share=Piece(percent(score), "number"))
        )
        marks[f"score of {title}"] = Label((last, y - line / 2 - 1), said * known, INK, size, align=1)
        y -= line + height * unit
    marks["picked"] = Curve(upright(np.flatnonzero(shown == frame.scene.show.picked) * 1.0, y, 0), pairs=True)
    figures = [Figure(upper, viewport, marks, dragged=True)]
    return (
        [*figures, _matrix(function, size, room.band(1, upper.height, matrix))]
        if revealed and matrix
        else figures
    )


class SequenceView(PlotView):
    keeps_up_to = READABLE_RATE
    data = staticmethod(data)

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._controls = Watch()
        slider = Slider(lambda share, _: player.edit_show(moment=share))
        self._slider = named(slider, "moment", tr("Move along the chain"))
        self._span = label("", "quiet")
        self.add_controls(row(6, self._slider, self._span, 2, stretched=self._slider))

    def show_frame(self, frame: Frame) -> None:
        if self._controls.changed(frame.points, frame.scene.show.moment):
            shown = shown_of(frame)
            self.show_controls(int(np.count_nonzero(~frame.points.held_out)) > MOST_SHOWN)
            self._slider.settle(frame.scene.show.moment)
            span = tr("{first:,} to {last:,}", first=shown[0] + 1, last=shown[-1] + 1) if len(shown) else ""
            say(self._span, text=span)
        super().show_frame(frame)

    def depends_on(self) -> object:
        frame = self.frame
        show = frame.scene.show
        return frame.run.picture, frame.points, show.moment, show.picked, bool(frame.revealed("boundary"))

    def dragged(self, start: QPointF, at: QPointF) -> None:
        if self.figures:
            shown = shown_of(self.frame)
            place = round(self.figures[0].viewport.place(at)[0])
            picked = int(shown[place]) if 0 <= place < len(shown) else None
            self.player.drag(lambda scene: scene.with_show(picked=picked, probe=None))
