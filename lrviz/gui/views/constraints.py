"""Each feature's expectation under the data and under the model, with its multiplier and its switch."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QCheckBox

from lrviz.analysis.entropy import MOST_AVERAGED, Expectations, expectations
from lrviz.gui import theme
from lrviz.gui.drawing.text import write_pieces
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.gui.widgets import named
from lrviz.models.maxent import CONSTANT
from lrviz.scene import model_edits
from lrviz.scene.formula import Piece, class_name, terms_of
from lrviz.scene.frame import Frame
from lrviz.wording import brief, figure

_MOST_ROWS = 16
_HEAD = 3.3  # lines of text


class ConstraintsView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._switches = Watch()
        self._boxes = {feature: QCheckBox(self) for feature in range(CONSTANT, _MOST_ROWS - 1)}
        for feature, box in self._boxes.items():
            name = "constant" if feature == CONSTANT else feature + 1
            named(box, f"constraint-{name}", f"Constraint {name}", "Switch this constraint on or off")
            box.clicked.connect(lambda _=False, feature=feature: self._switch(feature))

    def _switch(self, feature: int) -> None:
        self._switches = Watch()
        self.player.edit(partial(model_edits.switch_constraint, feature=feature))

    @property
    def _size(self) -> int:
        return round(min(17, max(12, self.width() / 25)))

    def _rows(self) -> dict[int, QRectF]:
        """The constant first, and then as many features as fit."""
        size, count = self._size, len(self.frame.setup.features.names) + 1
        room = self.height() - (_HEAD + 1.4) * size
        shown = min(count, _MOST_ROWS, max(1, int(room / (2.4 * size))))
        height = min(4.6 * size, room / shown)
        return {
            CONSTANT + at: QRectF(6, _HEAD * size + at * height, self.width() - 10, height)
            for at in range(shown)
        }

    def _class(self) -> int:
        present, label = self.frame.points.present, self.player.hand.label
        return label if len(present) > 2 and label in present else min(present, default=0)

    def depends_on(self) -> object:
        return self.frame.run.now, self.frame.points, self._class()

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        if self._switches.changed(frame.setup.model, frame.setup.features.names, frame.run.now is None):
            self._place_switches()
        if self.player.figures_due():
            super().show_frame(frame)

    def _place_switches(self) -> None:
        rows, used = self._rows(), self.frame.setup.model.used(len(self.frame.setup.features.names))
        for feature, box in self._boxes.items():
            box.setVisible(feature in rows and self.frame.run.now is not None)
            if feature in rows:
                box.setChecked(bool(used[feature]))
                box.setGeometry(5, round(rows[feature].center().y()) - 12, 22, 24)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_switches()

    def expectations(self) -> Expectations:
        assert self.frame.run.now
        return expectations(self.frame.run.now.function, self.frame.points, self._class())

    def plot(self, painter: QPainter) -> None:
        frame, size, look, k, rows = self.frame, self._size, theme.current(), self._class(), self._rows()
        assert frame.run.now
        function, (data, model, sizes, signed) = frame.run.now.function, self.expectations()
        terms, used = terms_of(function), frame.setup.model.used(len(data) - 1)
        weights = terms.rows[function.encoding.classes.index(k)]
        left, right = 26 + 3.4 * size, self.width() - 4.8 * size
        title = [Piece("mean of feature × [y is ", "quiet"), class_name(frame.points.classes, k, 9)]
        write_pieces(painter, QPointF(6, 0.8 * size), [*title, Piece("]", "quiet")], size)
        shades = look.of_class(k), QColor(look.strong_edge)
        for at, (text, shade) in enumerate(zip(("data", "model"), shades, strict=True)):
            x = left + at * 4.2 * size
            painter.fillRect(QRectF(x, 2.0 * size, 0.8 * size, 0.8 * size), shade)
            write_pieces(painter, QPointF(x + 1.1 * size, 2.4 * size), [Piece(text)], size)
        write_pieces(painter, QPointF(self.width() - 6, 2.4 * size), [Piece("λ", "symbol")], size + 1, 1)
        for feature, room in rows.items():
            y, thick, unit = room.center().y(), min(1.25 * size, room.height() / 2 - 3), sizes[feature] or 1
            painter.fillRect(QRectF(room.left(), round(room.top()), room.width(), 1), QColor(look.line))
            painter.setOpacity(1 if used[feature] else 0.45)
            name = Piece("1" if feature == CONSTANT else terms.names[feature], "symbol")
            write_pieces(painter, QPointF(30, y), [name], size + (len(name.text) < 4))
            weight = [Piece(figure(weights[feature], terms.sizes[feature]), "number")]
            write_pieces(painter, QPointF(room.right(), y), weight, size, 1)
            values = data[feature] / unit, model[feature] / unit
            span = (right - left - 3.7 * size) / (1 + signed)
            zero = left + span * signed
            for at, (value, shade) in enumerate(zip(values, shades, strict=True)):
                bar = QRectF(zero, y + (at - 1) * (thick + 1) + 0.5, value * span, thick)
                painter.fillRect(bar.normalized(), shade)
                digits = [Piece(figure(value * unit, unit))]
                write_pieces(painter, QPointF(right, bar.center().y()), digits, max(12, size - 1), 1)
            painter.fillRect(QRectF(zero - 0.5, y - thick - 2, 1, 2 * thick + 4), QColor(look.quiet))
        painter.setOpacity(1)
        remarks = [f"{len(data) - len(rows)} more in a taller view"] * (
            len(rows) < min(len(data), _MOST_ROWS)
        )
        remarks += [f"on {brief(MOST_AVERAGED)} of the points"] * (frame.run.count > MOST_AVERAGED)
        write_pieces(
            painter,
            QPointF(6, self.height() - 0.7 * size),
            [Piece("; ".join(remarks), "quiet")],
            max(12, size - 1),
        )
