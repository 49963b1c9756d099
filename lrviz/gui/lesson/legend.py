"""The classes' names on the stage, where they say more than C1 and C2."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from lrviz.explain.formula import Piece, class_name
from lrviz.gui.drawing.text import pieces_width, write_pieces
from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.gui.plots.look import paint_marker
from lrviz.gui.plots.marks import Marker
from lrviz.gui.scaling import sized
from lrviz.gui.widgets import Painted
from lrviz.session.frame import Frame


class Legend(Painted):
    background = "window"

    def __init__(self, player: Player) -> None:
        super().__init__()
        sized(self, height=17)
        self.wanted = True
        self._player = player
        self._watch = Watch()
        player.changed.connect(self._show)

    def _show(self, frame: Frame) -> None:
        names = frame.points.classes
        if self._watch.changed(names, self.wanted):
            self.setVisible(self.wanted and any(name != f"C{k + 1}" for k, name in enumerate(names)))
            self.update()

    def draw(self, painter: QPainter) -> None:
        names = self._player.frame.points.classes
        x = 14.0
        for k in range(len(names)):
            name = [Piece(class_name(names, k, max(4, self.room.width() // len(names) // 9 - 3)).text)]
            paint_marker(painter, QPointF(x, 9), Marker(k, 10))
            write_pieces(painter, QPointF(x + 11, 9), name, 13)
            x += pieces_width(name, 13) + 32
