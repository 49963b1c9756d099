"""The transport bar: play, step, scrub, the figures of the step on show, and the pace."""

from functools import lru_cache
from itertools import accumulate
from operator import add

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from lrviz.analysis.metrics import confusion
from lrviz.data.points import PointSet
from lrviz.explain.formula import Piece
from lrviz.gui import theme
from lrviz.gui.commands import SPEEDS, Commands, speed_title
from lrviz.gui.drawing.text import pieces_width, plain, write_pieces
from lrviz.gui.guard import guarded
from lrviz.gui.keyboards import with_key
from lrviz.gui.memo import Watch
from lrviz.gui.panels.inputs import combo_box
from lrviz.gui.player import Player
from lrviz.gui.scaling import scale_of, sized
from lrviz.gui.widgets import Painted, action_button, icon_button, label, named, row, set_icon
from lrviz.language import english, joined, local, tr, tr_as
from lrviz.limits import MAX_SETUPS
from lrviz.session.frame import LAST_PART, Frame
from lrviz.training.function import Function
from lrviz.training.history import step_at
from lrviz.wording import figure

_KNOB = 7
_STEP = tr_as("before its number", "step") + " "
_LOSS = tr_as("before its number", "loss") + " "
_CORRECT = tr_as("before a count of points", "correct") + " "
_NO_DESCENT = tr_as("in place of the step's number", "no descent")


class Scrubber(Painted):
    background = "window"

    def __init__(self, player: Player) -> None:
        super().__init__()
        named(self, "scrubber", tr("Steps so far"), tr("Drag to an earlier step"))
        self.setMinimumSize(80, 30)
        self._player = player
        self._watch = Watch()
        self._share = 0.0
        self._marks = set[int]()
        player.changed.connect(self._show)

    def _x(self, share: float) -> float:
        return _KNOB + 1 + share * (self.room.width() - 2 * _KNOB - 2)

    def _show(self, frame: Frame) -> None:
        run = frame.leader
        self._share = 0.0
        marks = []
        if run.now and frame.revealing:
            self._share = frame.reveal / LAST_PART
            marks = [part / LAST_PART for part in range(1, LAST_PART)]
        elif run.now and (span := run.entries[-1].time):
            self._share = run.now.time / span
            marks = [time / span for time in {entry.period.time for entry in run.entries} if time]
        self._marks = {round(self._x(share)) for share in marks}
        if self._watch.changed(self._share, self._marks):
            self.update()

    def draw(self, painter: QPainter) -> None:
        look = theme.current()
        y = self.room.height() / 2
        painter.setPen(Qt.PenStyle.NoPen)
        for shade, share in ((look.edge, 1.0), (look.quiet, self._share)):
            painter.setBrush(QColor(shade))
            painter.drawRoundedRect(QRectF(self._x(0), y - 2, self._x(share) - self._x(0), 4), 2, 2)
        for x in self._marks:
            painter.fillRect(QRectF(x, y + 4, 1, 5), QColor(look.quiet))
        painter.setBrush(QColor(look.ink))
        painter.drawEllipse(QPointF(self._x(self._share), y), _KNOB, _KNOB)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame = self._player.frame
        entries = frame.leader.entries
        x = event.position().x() / scale_of(self)
        share = min(1, max(0, (x - self._x(0)) / (self._x(1) - self._x(0))))
        if entries:
            step = round(share * LAST_PART) if frame.revealing else step_at(entries, share * entries[-1].time)
            self._player.do(lambda workspace: workspace.seek(step))


@lru_cache(maxsize=MAX_SETUPS)
def _right_at(function: Function, points: PointSet, threshold: float) -> int:
    return int(confusion(function, points, points.trained, threshold).trace())


def _share(right: int, count: int) -> str:
    return tr("{right:,} of {count:,}", right=right, count=count)


def widest_figures(count: int) -> Piece:
    """As wide as the figures of this many points can be, with a gap before each."""
    parts = "", _STEP + "000,000", _LOSS + "000.000", _CORRECT + _share(count, count)
    return Piece(joined("    ", parts))


def figures(frame: Frame) -> list[list[Piece]]:
    """The step, the loss and the points right."""
    run = frame.run
    step = f"{run.now.step:,}" if run.now else "–"
    loss = "–"
    correct = "–"
    if run.now and run.measure and run.count and frame.revealed("boundary"):
        total = run.measure.loss * frame.loss_factor
        loss = f"{total:.1e}" if abs(total) >= 1e4 else f"{total:.4f}" if abs(total) < 0.01 else figure(total)
        loss = "∞" if run.loss_is_infinite else loss
        right = run.measure.correct
        if frame.threshold != 0.5:
            right = _right_at(run.now.function, frame.points, frame.threshold)
        correct = _share(right, run.count)
    return [
        [Piece(_NO_DESCENT, "quiet")]
        if frame.closed_form
        else [Piece(_STEP, "quiet"), Piece(step, "number")],
        [Piece(_LOSS if frame.loss_factor == 1 else "Σ " + _LOSS, "quiet"), Piece(loss, "number")],
        [Piece(_CORRECT, "quiet"), Piece(correct, "number")],
    ]


def _beyond_english(pieces: list[Piece]) -> float:
    """How much more room their translation takes."""
    original = [piece._replace(text=english(piece.text)) for piece in pieces]
    return max(0, pieces_width(pieces, theme.TEXT_SIZE) - pieces_width(original, theme.TEXT_SIZE))


class Readout(Painted):
    """Each figure has a place of its own, so that none moves when another grows."""

    background = "window"

    def __init__(self, player: Player) -> None:
        super().__init__()
        named(
            self,
            "readout",
            tr("Step, loss and points right"),
            tr("The step on show, its loss without the penalty, and the points it gets right"),
        )
        self._figures: list[list[Piece]] = []
        self._places: list[float] = []
        self._player = player
        self._watch = Watch()
        player.changed.connect(self._show)

    def text(self) -> str:
        return "  ".join(map(plain, self._figures))

    def _show(self, frame: Frame) -> None:
        run = frame.run
        measuring = run.now and not run.measure
        if measuring or not self._player.figures_due():
            return
        self._figures = figures(frame)
        if self._watch.changed(self._figures):
            rooms = 98, 92, 84 + 16 * max(3, len(f"{run.count:,}"))
            widths = map(add, rooms, map(_beyond_english, self._figures))
            *self._places, width = accumulate(widths, initial=0)
            sized(self, width, 30)
            self.update()

    def draw(self, painter: QPainter) -> None:
        for x, pieces in zip(self._places, self._figures, strict=True):
            write_pieces(painter, QPointF(x, self.room.height() / 2), pieces, theme.TEXT_SIZE)


class Transport(QWidget):
    def __init__(self, player: Player, commands: Commands) -> None:
        super().__init__()
        self._player = player
        self._playing = Watch()
        self._speed = Watch()
        self._play = icon_button("play", "play", with_key(tr("Play or pause"), "Space"), "play")
        self._play.setFixedSize(40, 40)
        self._play.setIconSize(QSize(18, 18))
        self._play.clicked.connect(commands["play"].trigger)
        self._pace = combo_box(
            "pace", tr("Pace"), tr("How fast the steps come. Auto starts slowly and speeds up.")
        )
        self._pace.setFixedWidth(92)
        self._pace.activated.connect(self._pick_speed)
        restart, back, forward = (action_button(commands[name]) for name in ("restart", "back", "forward"))
        scrubber = Scrubber(player)
        parts = (
            restart,
            back,
            self._play,
            forward,
            4,
            scrubber,
            12,
            Readout(player),
            label(tr("Pace"), "quiet"),
            self._pace,
        )
        self.setLayout(row(*parts, stretched=scrubber))
        player.changed.connect(self._show)

    def _pick_speed(self, index: int) -> None:
        self._player.set_speed(self._pace.itemData(index))

    def _show(self, frame: Frame) -> None:
        if self._playing.changed(frame.playing):
            set_icon(self._play, "pause" if frame.playing else "play", "card")
        if self._speed.changed(frame.speed):
            speeds = list(dict.fromkeys([*SPEEDS, frame.speed]))
            self._pace.clear()
            for speed in speeds:
                self._pace.addItem(local(speed_title(speed)), speed)
            self._pace.setCurrentIndex(speeds.index(frame.speed))
