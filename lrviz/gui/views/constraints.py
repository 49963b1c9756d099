"""Each feature's expectation under the data and under the model, with its multiplier and its switch."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QCheckBox

from lrviz.analysis.entropy import MOST_AVERAGED, expectations
from lrviz.explain.formula import Piece, class_name, terms_of
from lrviz.explain.items import worded
from lrviz.gui import theme
from lrviz.gui.drawing.text import elided, text_width
from lrviz.gui.player import READABLE_RATE, Player
from lrviz.gui.plots.marks import INK, QUIET, Bars, Curve, Figure, Ink, Label, Marks, level, paired
from lrviz.gui.plots.viewport import NONE, Room
from lrviz.gui.scaling import scale_of, sized
from lrviz.gui.views.base import waiting
from lrviz.gui.views.plot_view import Figures, PlotView
from lrviz.gui.widgets import named
from lrviz.language import joined, tr, tr_n
from lrviz.models.base import CONSTANT
from lrviz.scene import model_edits
from lrviz.session.frame import Frame
from lrviz.wording import brief, figure

_MOST_ROWS = 16
_HEAD = 3.3  # lines of text
_FOOT = 1.4
_FIGURES = 8.5  # across, for the two means and the multiplier
_SHORT_NAME = 4.5
_LEAST_BAR = 6


def data(frame: Frame, room: Room) -> Figures:
    """Across is an expectation, over its feature's mean size. Row r, the constant first, is at −r."""
    if frame.run.now is None:
        return waiting(frame)
    function = frame.run.now.function
    k = frame.class_in_focus(room.mouse.label)
    observed, expected, sizes, signed = expectations(function, frame.points, k)
    terms = terms_of(function)
    used = frame.setup.model.used(len(observed) - 1)
    size = round(min(17, max(12, room.width / 25)))
    free = room.height - (_HEAD + _FOOT) * size
    font = theme.font(size, italic=True)
    names = ["1", *terms.names][: min(len(observed), _MOST_ROWS)]
    widest = max(text_width(name, font) for name in names)
    # A name that would leave its bars no room has a line of its own over them.
    over = widest > max(_SHORT_NAME * size, room.width - 38 - (_FIGURES + _LEAST_BAR) * size)
    line = 1.3 * size * over
    count = min(len(names), max(1, int(free / (2.4 * size + line))))
    height = min(4.6 * size, free / count)
    features = np.arange(count) + CONSTANT
    indent = 32 if over else max(26 + 3.4 * size, 38 + widest)
    pad = indent, _FIGURES * size, room.height - _HEAD * size - count * height, _HEAD * size
    viewport = room.viewport((-1.0 * signed, 1, 0.5 - count, 0.5), NONE, pad)
    left, right, bottom, top = viewport.bounds
    rows = -np.arange(count)
    y = rows - line / 2 / height
    thick = min(1.25 * size, (height - line) / 2 - 3) / height
    title = worded(
        tr("mean of feature × [y is {name}]"), "quiet", name=class_name(frame.points.classes, k, 9)
    )
    key = [Piece("■ ", "class", k), Piece(tr("data") + "   "), Piece("■ ", "quiet"), Piece(tr("model"))]
    marks: Marks = {
        "title": Label((left, top), title, INK, size, (6, 0.8 * size), 0),
        "key": Label((left, top), key, INK, size, (pad[0], 2.4 * size), 0),
        "λ": Label((right, top), [Piece("λ", "symbol")], INK, size + 1, (-6, 2.4 * size), 1),
        "rules": Curve(level(rows + 0.5, left + 6 * viewport.unit[0], right), Ink("line"), 1, pairs=True),
    }
    alphas = np.where(used[features], 1, 0.45).tolist()
    units = np.where(sizes > 0, sizes, 1)
    for name, values, shade, side in (("data", observed, k, 1), ("model", expected, "quiet", -1)):
        shares = (values / units)[features]
        boxes = np.column_stack([0 * y, shares, y + side * 0.01, y + side * thick])
        marks[name] = Bars(boxes, [Ink(shade, alpha=alpha) for alpha in alphas])
        for at, feature in enumerate(features.tolist()):
            text = figure(values[feature], units[feature])
            place = 1, y[at] + side * thick / 2
            marks[f"{name} {at}"] = Label(
                place, text, Ink(alpha=alphas[at]), max(12, size - 1), (3.7 * size, 0), 1
            )
    weights = terms.rows[function.encoding.classes.index(k)]
    for at, feature in enumerate(features.tolist()):
        name = elided(names[at], font, room.width - 36)
        ink = Ink(alpha=alphas[at])
        marks[f"name {at}"] = Label(
            (left, over * thick - at), [Piece(name, "symbol")], ink, size + (len(name) < 4), (30, -over), 0
        )
        weight = figure(weights[feature], terms.sizes[feature])
        marks[f"multiplier {at}"] = Label((right, y[at]), weight, ink, size, (-4, 0), 1, bold=True)
    marks["zero"] = Curve(
        paired(np.array([0 * y, y - thick]), np.array([0 * y, y + thick])), QUIET, 1, pairs=True
    )
    remarks = []
    if count < min(len(observed), _MOST_ROWS):
        hidden = len(observed) - count
        remarks.append(tr_n("{count} more in a taller view", "{count} more in a taller view", hidden))
    if frame.run.count > MOST_AVERAGED:
        remarks.append(tr("on {some} of the points", some=brief(MOST_AVERAGED)))
    marks["remarks"] = Label(
        (left, bottom), joined("; ", remarks), QUIET, max(12, size - 1), (6, -0.7 * size), 0
    )
    return [Figure(room, viewport, marks)]


class ConstraintsView(PlotView):
    keeps_up_to = READABLE_RATE
    data = staticmethod(data)

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._boxes = {feature: QCheckBox(self) for feature in range(CONSTANT, _MOST_ROWS - 1)}
        for feature, box in self._boxes.items():
            name = "constant" if feature == CONSTANT else feature + 1
            # Translators: the first is the constraint of the constant feature, 1.
            title = (
                tr("Constraint constant") if feature == CONSTANT else tr("Constraint {number}", number=name)
            )
            named(box, f"constraint-{name}", title, tr("Switch this constraint on or off"))
            sized(box, 22, 24)
            box.clicked.connect(partial(self._switch, feature))

    def _switch(self, feature: int) -> None:
        self.edit_own(partial(model_edits.switch_constraint, feature=feature))
        self.refresh()

    def depends_on(self) -> object:
        return self.frame.run.now, self.frame.setup.model, self.frame.points, self.player.mouse.label

    def refresh(self) -> None:
        super().refresh()
        used = self.frame.setup.model.used(len(self.frame.setup.features.names))
        scale = scale_of(self)
        for at, (feature, box) in enumerate(self._boxes.items()):
            box.setVisible(shown := bool(self.figures) and f"name {at}" in self.figures[0].marks)
            if shown and feature < len(used):
                box.setChecked(bool(used[feature]))
                box.move(round(5 * scale), round((float(self.figures[0].viewport.down(-at)) - 12) * scale))
