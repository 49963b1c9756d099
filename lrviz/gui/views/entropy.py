"""A distribution over three outcomes, as bars that can be dragged, with its entropy in bits."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from lrviz.analysis.entropy import entropy
from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.text import write_pieces
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.panels.inputs import combo_box
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.gui.widgets import row
from lrviz.scene.formula import Piece, class_name
from lrviz.scene.frame import Frame
from lrviz.scene.scene import EVEN
from lrviz.scene.working.items import spot_of

_PRESETS = {"Plays at random": EVEN, "Nearly always rock": (0.98, 0.01, 0.01)}
_PROBE, _OWN = "The answer at the probe", "Your own"
_OUTCOMES = "rock", "paper", "scissors"


class EntropyView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._controls, self._held = Watch(), 0
        self.columns: list[QRectF] = []
        self._box = combo_box("distribution", "Distribution", "Choose a distribution, or drag the bars")
        self._box.setPlaceholderText(_OWN)
        self._box.textActivated.connect(
            lambda text: player.edit(lambda scene: scene.with_show(distribution=_PRESETS.get(text)))
        )
        self.add_controls(row(4, self._box, 2))

    @property
    def _can_follow(self) -> bool:
        now = self.frame.run.now
        return bool(
            now and now.function.model.gives_probabilities and len(now.function.encoding.classes) == 3
        )

    @property
    def _follows(self) -> bool:
        return self.frame.scene.show.distribution is None and self._can_follow

    def shares(self) -> Floats | None:
        spot, now = spot_of(self.frame.scene, self.player.hand.hover), self.frame.run.now
        if self._follows and now:
            return now.function.probabilities(spot.x)[:, 0] if spot else None
        return np.array(self.frame.scene.show.distribution or EVEN)

    def show_frame(self, frame: Frame) -> None:
        super().show_frame(frame)
        shown = frame.scene.show.distribution or EVEN
        if self._controls.changed(shown, self._can_follow, self._follows):
            self._box.clear()
            self._box.addItems([*_PRESETS, *[_PROBE] * self._can_follow])
            name = next((name for name, shares in _PRESETS.items() if shares == shown), _OWN)
            self._box.setCurrentIndex(self._box.findText(_PROBE if self._follows else name))

    def depends_on(self) -> object:
        shares = self.shares()
        return shares is not None and shares.tolist(), self._follows and self.frame.points.classes

    def draw(self, painter: QPainter) -> None:
        shares, self.columns = self.shares(), []
        if shares is None:
            self.say(painter, "Point at the plane.")
            return
        look, now, top = theme.current(), self.frame.run.now, self.top_of_plot
        size, width = round(min(18, max(12, self.width() / 24))), (self.width() - 16) / 3
        bits = float(entropy(shares)) / math.log(2)
        total = [Piece("H = −Σ p log₂ p = "), Piece(f"{bits:.3f}", "number"), Piece(" bits")]
        write_pieces(painter, QPointF(self.width() / 2, top + 1.2 * size), total, size + 1, 0.5)
        gauge = QRectF(8, top + 2.3 * size, 3 * width, 5)
        painter.fillRect(gauge, QColor(look.line))
        painter.fillRect(gauge.adjusted(0, 0, (bits / math.log2(3) - 1) * gauge.width(), 0), QColor(look.ink))
        for x, text, align in ((gauge.left(), "certain", 0), (gauge.right(), "most: 1.585", 1)):
            write_pieces(
                painter,
                QPointF(x, gauge.bottom() + 0.8 * size),
                [Piece(text, "quiet")],
                max(12, size - 1),
                align,
            )
        top, floor = round(top + 5.6 * size), self.height() - 1.9 * size
        for at, share in enumerate(shares.tolist()):
            room = QRectF(8 + (at + 0.17) * width, top, 0.66 * width, max(10, floor - top))
            bar = room.adjusted(0, (1 - share) * room.height(), 0, 0)
            k = now.function.encoding.classes[at] if now and self._follows else None
            painter.fillRect(room, theme.mixed(look.card, look.line, 0.4))
            painter.fillRect(bar, QColor(look.strong_edge) if k is None else look.of_class(k))
            painter.fillRect(QRectF(bar.left(), bar.top() - 1.5, bar.width(), 3), QColor(look.ink))
            figure = [Piece(f"{share:.3f}", "number")]
            write_pieces(painter, QPointF(bar.center().x(), bar.top() - 0.8 * size), figure, size, 0.5)
            name = Piece(_OUTCOMES[at]) if k is None else class_name(self.frame.points.classes, k, 9)
            write_pieces(painter, QPointF(bar.center().x(), room.bottom() + size), [name], size, 0.5)
            self.columns.append(room)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = min(2, max(0, int(3 * event.position().x() / self.width())))
        if self.columns and event.position().y() > self.columns[0].top() - 20:
            self.mouseMoveEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The other two share the rest as they did."""
        shares = self.shares()
        if shares is None or not self.columns:
            return
        room, held = self.columns[self._held], np.arange(3) == self._held
        share = round(min(1, max(0, (room.bottom() - event.position().y()) / room.height())), 2)
        rest = np.where(held, 0, shares + 1e-12)
        dragged = tuple(np.where(held, share, (1 - share) * rest / rest.sum()).round(9).tolist())
        self.player.drag(lambda scene: scene.with_show(distribution=dragged))
