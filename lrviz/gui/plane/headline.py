"""The formula above the plane, with the live weights."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QColor, QPainter

from lrviz.explain.formula import Piece, blank_formula, exact_weights, right_side, terms_of
from lrviz.families import family_of
from lrviz.gui import theme
from lrviz.gui.drawing.text import elided, pieces_width, plain, write, write_pieces
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.scaling import sized
from lrviz.gui.widgets import Painted, tooltip
from lrviz.language import local, tr
from lrviz.session.frame import Frame
from lrviz.training.function import Function

_SIZES = (20, 18, 16, 15, 14, 13, 12)
_MOST_TERMS = 6
_ROOM_TO_GROW = 14  # a size is kept until it does not fit, and taken up again only with this much to spare


class Headline(Painted):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.setObjectName("formula")
        say(self, accessibleName=tr("The function"))
        sized(self, height=46)
        self._player = player
        self._watch = Watch()
        self._size = _SIZES[0]
        self._left = 0.0
        player.changed.connect(self._show)

    def _function(self) -> Function | None:
        frame = self._player.frame
        return frame.run.now.function if frame.run.now and frame.revealed("boundary") else None

    def _rival(self) -> tuple[str, Function] | None:
        """Of two compared lines, the one that is not selected."""
        frame = self._player.frame
        other = 1 - frame.scene.selected
        now = frame.runs[other].now if len(frame.runs) == 2 else None
        line = now and now.function.straight and now.function.encoding.shape.outputs == 1
        return (frame.names[other], now.function) if now and line else None

    def caption(self) -> str:
        function = self._function()
        rival = self._rival()
        frame = self._player.frame
        if function and rival and (function.straight or function.model.binary):
            return rival[0] + ":  " + plain(right_side(rival[1], terms_of(rival[1])))
        return family_of(function).legend(function, frame.points.classes, frame.threshold) if function else ""

    def _show(self, frame: Frame) -> None:
        player = self._player
        if player.figures_due() and self._watch.changed(
            self._function(), self._rival(), frame.points.classes, frame.threshold, player.mouse.label
        ):
            self.update()

    def _versions(self) -> Iterator[tuple[list[Piece], int]]:
        """From large and whole to small and abridged. With many classes, it is the current one's score."""
        function = self._function()
        names = self._player.frame.points.classes
        label = self._player.mouse.label
        if function is None:
            yield blank_formula(names), _SIZES[0]
            return
        classes = function.encoding.classes
        row = classes.index(label) if len(classes) > 2 and label in classes else 0
        formula = family_of(function).formula
        whole = formula(function, names, row, _MOST_TERMS)
        yield from ((whole, size) for size in _SIZES)
        yield from (
            (formula(function, names, row, most), _SIZES[-1]) for most in range(_MOST_TERMS - 1, 0, -1)
        )

    def _fitted(self) -> tuple[list[Piece], int]:
        for pieces, size in self._versions():
            if pieces_width(pieces, size) <= self.room.width() - (_ROOM_TO_GROW if size > self._size else 0):
                break
        return pieces, size

    def text(self) -> str:
        return plain(self._fitted()[0])

    def draw(self, painter: QPainter) -> None:
        pieces, self._size = self._fitted()
        caption = self.caption()
        # It is centred only roughly, so that a sign or a digit more does not shift it.
        slack = self.room.width() - pieces_width(pieces, self._size)
        if abs(self._left - slack / 2) > 18 or self._left > slack:
            self._left = max(0, slack // 2)
        write_pieces(painter, QPointF(self._left, 15 if caption else 24), pieces, self._size)
        font = theme.font(13 if self._rival() else 12, even_digits=bool(self._rival()))
        caption = elided(caption, font, self.room.width())
        write(painter, QPointF(self.room.width() / 2, 37), caption, font, QColor(theme.current().quiet), 0.5)

    @guarded
    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            function = self._function()
            tip = ""
            if function and (terms := family_of(function).terms(function)):
                names = [self._player.frame.points.classes[k] for k in function.encoding.classes]
                tip = tooltip(exact_weights(terms, names))
            self.setToolTip(local(tip))
        return super().event(event)
