"""The line under the plane that says what its colours and marks mean."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen

from lrviz.explain.formula import class_name
from lrviz.gui import theme
from lrviz.gui.drawing.text import text_width, write
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.plane.boundary_handles import within_reach
from lrviz.gui.plane.layers.densities import shows_densities
from lrviz.gui.plane.positions import in_groups
from lrviz.gui.player import Mouse, Player
from lrviz.gui.plots.look import paint_marker
from lrviz.gui.plots.marks import Marker
from lrviz.gui.plots.shading import DEPTH
from lrviz.gui.saying import say
from lrviz.gui.scaling import sized
from lrviz.gui.widgets import Painted, named, tooltip
from lrviz.language import joined, local, tr
from lrviz.session.frame import Frame

_SIZE = 12
_SAMPLES = {"field": 44, "wrong": 13, "held out": 11, "boundary": 16, "grip": 16, "trail": 16}
_GAP = 13


class Entry(NamedTuple):
    mark: str
    words: str
    sentence: str
    before: str = ""
    """What stands to the left of its sample."""


_COLOUR = tr("The colour is the class that the model says there.")
_DEEPER = _COLOUR + " " + tr("The deeper it is, the surer.")
_SURENESS = Entry("field", tr("sure"), _COLOUR, tr("unsure"))
_WRONG = Entry(
    "wrong", tr("gets it wrong"), tr("A ring marks a point that the model now puts in the wrong class.")
)
_HELD_OUT = Entry("held out", tr("held out"), tr("A hollow point is kept from the model, to test it."))
_CURVE = Entry(
    "boundary", tr("the model"), tr("The curve is the model's answer for each value of the predictor.")
)
_BOUNDARY = Entry(
    "boundary", tr("boundary"), tr("On the boundary the model is undecided between two classes.")
)
_WEIGHTS = tr("weights")
_TRAIL = Entry("trail", tr("earlier"), tr("A thin line is where the model was at an earlier step."))


def entries(frame: Frame, mouse: Mouse) -> Iterator[Entry]:
    """Of what is on the plane, from the most needed."""
    now = frame.run.now
    points = frame.points
    if now is None or not frame.revealed("boundary"):
        return
    classes = now.function.encoding.classes
    first, last = (class_name(points.classes, k, 10).text for k in (classes[0], classes[-1]))
    if frame.shows("field") and not (shows_densities(frame) or frame.shows("entropy")):
        if points.single_feature:
            # Translators: beside the colour of the region where the model answers with this class.
            yield Entry("field", tr("says {name}", name=first), _COLOUR, tr("says {name}", name=last))
        elif len(classes) == 2:
            yield Entry("field", tr("sure of {name}", name=first), _DEEPER, tr("sure of {name}", name=last))
        else:
            yield _SURENESS
    if frame.shows("wrong") and not in_groups(points) and not frame.shows("marginals"):
        yield _WRONG
    if len(points.test):
        yield _HELD_OUT
    if frame.shows("boundary") and len(frame.runs) == 1:
        yield _CURVE if points.single_feature else _BOUNDARY
    one_line = len(classes) == 2 and not points.single_feature
    if one_line and frame.shows("boundary") and within_reach(frame, mouse):
        sentence = tr("The arrow w points towards {name}. Drag its tip or its knob.", name=first)
        yield Entry("grip", _WEIGHTS, sentence)
    if frame.shows("trail") and len(frame.runs) == 1 and now.age:
        yield _TRAIL


class MarkKey(Painted):
    def __init__(self, player: Player) -> None:
        super().__init__()
        named(self, "key", tr("What the marks mean"))
        sized(self, height=18)
        self._player = player
        self._watch = Watch()
        self._entries: list[Entry] = []
        player.changed.connect(self._show)

    def _show(self, frame: Frame) -> None:
        self._entries = [*entries(frame, self._player.mouse)]
        if self._watch.changed(self._entries, frame.points.present, theme.current()):
            self.update()

    def _placed(self) -> Iterator[tuple[float, Entry]]:
        """Those that fit, each with the place of its sample."""
        font = theme.font(_SIZE, even_digits=False)
        x = 4.0
        for entry in self._entries:
            x += text_width(entry.before, font) + 5 * bool(entry.before)
            end = x + _SAMPLES[entry.mark] + 5 + text_width(entry.words, font)
            if end > self.room.width():
                return
            yield x, entry
            x = end + _GAP

    def text(self) -> str:
        return "; ".join(f"{local(entry.before)} {local(entry.words)}".strip() for _, entry in self._placed())

    def draw(self, painter: QPainter) -> None:
        font = theme.font(_SIZE, even_digits=False)
        quiet = QColor(theme.current().quiet)
        y = self.room.height() / 2
        for x, entry in self._placed():
            width = _SAMPLES[entry.mark]
            write(painter, QPointF(x - 5, y), entry.before, font, quiet, 1)
            self._paint_sample(painter, entry.mark, QRectF(x, y - 5, width, 10))
            write(painter, QPointF(x + width + 5, y), entry.words, font, quiet)

    def _paint_sample(self, painter: QPainter, mark: str, box: QRectF) -> None:
        look = theme.current()
        left, right = (QPointF(x, box.center().y()) for x in (box.left(), box.right()))
        classes = self._player.frame.points.present or (0, 1)
        if mark == "field" and self._player.frame.points.single_feature:  # whose ground is flat
            half = box.width() / 2
            for k, part in (
                (classes[-1], box.adjusted(0, 0, -half, 0)),
                (classes[0], box.adjusted(half, 0, 0, 0)),
            ):
                painter.fillRect(part, theme.mixed(look.card, look.of_class(k), DEPTH / 2))
        elif mark == "field":
            colours = QLinearGradient(left, right)
            for share, k in ((0, classes[-1]), (1, classes[0])):
                colours.setColorAt(share, theme.mixed(look.card, look.of_class(k), DEPTH))
            colours.setColorAt(0.5 * (len(classes) == 2), QColor(look.card))
            painter.fillRect(box, colours)
        elif mark in ("wrong", "held out"):
            marker = Marker("ink", 12, "ring") if mark == "wrong" else Marker(classes[0], 10, "hollow")
            paint_marker(painter, box.center(), marker)
        else:
            width = {"boundary": 2.6, "grip": 1.6, "trail": 1}[mark]
            painter.setPen(QPen(QColor(look.faint if mark == "trail" else look.ink), width))
            painter.drawLine(left, right)
            for side in (-4, 4) if mark == "grip" else ():
                painter.drawLine(right, right + QPointF(-5, side))

    @guarded
    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            say(self, toolTip=tooltip(joined("\n", (entry.sentence for entry in self._entries))))
        return super().event(event)
