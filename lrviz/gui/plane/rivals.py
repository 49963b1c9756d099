"""The rows under the plane that compare set-ups: each one's line style, name and figures."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from lrviz.gui import theme
from lrviz.gui.drawing.text import elided, write, write_pieces
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.panels.transport import figures
from lrviz.gui.player import Player
from lrviz.gui.plots.look import Look, pen_of
from lrviz.gui.plots.marks import INK, QUIET
from lrviz.gui.scaling import scale_of, sized
from lrviz.gui.widgets import column, icon_button, named, row
from lrviz.language import tr
from lrviz.limits import MAX_SETUPS
from lrviz.scene import compare
from lrviz.session.frame import Frame
from lrviz.training.state import Status

ROW_HEIGHT = 24


def paint_row(painter: QPainter, frame: Frame, index: int, left: float, width: float, y: float) -> None:
    look = theme.current()
    own = frame.about(index)
    step, loss, correct = figures(own)
    if own.run.status is Status.DIVERGED:
        step = [step[0]._replace(text=tr("diverged"))]
    narrow = width < 560
    right = left + width - 28 - 52 * (not narrow) - 17 * max(2, len(f"{own.run.count:,}"))
    cells = [(right - 178, step), (right - 86, loss), (right, correct[narrow:])]
    cells = cells[width < 440 and own.run.status is not Status.DIVERGED :]  # the name matters more
    ink = INK if index == frame.scene.selected else QUIET
    painter.setPen(pen_of(Look(look, vector=True), ink, 3.4 if index == 2 else 2.2, index))
    painter.drawLine(QPointF(left + 7, y), QPointF(left + 42, y))
    font = theme.font(bold=index == frame.scene.selected, even_digits=False)
    name = elided(frame.names[index], font, cells[0][0] - left - 58)
    write(painter, QPointF(left + 50, y), name, font, QColor(look.ink))
    for x, pieces in cells:
        write_pieces(painter, QPointF(x, y), pieces, theme.TEXT_SIZE)


class Row(QToolButton):
    def __init__(self, player: Player, index: int) -> None:
        super().__init__()
        named(
            self,
            f"setup-{index + 1}",
            tr("Set-up {number}", number=index + 1),
            tr("Show this set-up's options, field and views"),
        )
        self._player = player
        self._index = index
        self.setCheckable(True)
        self.setAutoExclusive(True)
        sized(self, height=ROW_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: player.edit(partial(compare.select, index=index)))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._index < len(self._player.frame.runs):
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.scale(scale := scale_of(self), scale)
                paint_row(painter, self._player.frame, self._index, 0, self.width() / scale, ROW_HEIGHT / 2)


class Rivals(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._shape = Watch()
        self._figures = Watch()
        self._rows: list[tuple[Row, QToolButton]] = []
        for index in range(MAX_SETUPS):
            remover = icon_button("close", f"remove-setup-{index + 1}", tr("Remove this set-up"), "small")
            remover.clicked.connect(partial(player.edit, partial(compare.remove_setup, index=index)))
            self._rows.append((Row(player, index), remover))
        self.setLayout(column(*(row(*pair, spacing=2) for pair in self._rows), spacing=0))
        player.changed.connect(self._show)

    def _show(self, frame: Frame) -> None:
        count = len(frame.runs)
        if self._shape.changed(count, frame.scene.selected):
            self.setVisible(count > 1)
            for index, pair in enumerate(self._rows):
                for widget in pair:
                    widget.setVisible(index < count)
            self._rows[frame.scene.selected][0].setChecked(True)
        if count > 1 and self._player.figures_due():
            state = [(figures(frame.about(index)), run.status) for index, run in enumerate(frame.runs)]
            if self._figures.changed(state, frame.names, frame.scene.selected):
                self.update()
