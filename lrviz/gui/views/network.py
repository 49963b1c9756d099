"""The model as a network of logistic regression units, each a live picture of its output over the plane."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.data.points import Bounds
from lrviz.explain.formula import class_name
from lrviz.explain.items import Spot
from lrviz.gui import theme
from lrviz.gui.drawing.text import text_width
from lrviz.gui.plane.state import grid_over
from lrviz.gui.player import READABLE_RATE, Mouse, Player
from lrviz.gui.plots.marks import (
    CARD,
    INK,
    QUIET,
    Bars,
    Curve,
    Figure,
    Image,
    Ink,
    Label,
    Marker,
    Marks,
    dots,
    outlines,
    paired,
)
from lrviz.gui.plots.shading import field, shades
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views.base import waiting
from lrviz.gui.views.diagram import NODES, Diagram
from lrviz.gui.views.network_controls import LayerButtons, UnitEditor
from lrviz.gui.views.plot_view import Figures, PlotView
from lrviz.gui.widgets import column
from lrviz.language import tr
from lrviz.limits import MAX_UNITS
from lrviz.models.base import Descending
from lrviz.models.losses import probabilities
from lrviz.scene.probe import spot_of
from lrviz.session.frame import Frame
from lrviz.training.function import Function, features_of

_NUMBER_WIDTH = 50
_GRADES = 5
_TWO_LINES = 38  # pixels between two outputs, for the bias of one and the name of the next
_LEAST_FULL_WEIGHT = 2.0  # so that small weights look small, even when all are
_MOST_NUMBERED = 4  # edges into a layer; of more, only the picked unit's have their numbers
# Translators: a strong line is a positive weight, a faint one is negative, and a bar shows a bias.
_KEY = tr("strong +, faint −;  bar: bias")
_KEY_TO_EDIT = tr("strong +, faint −;  bar: bias;  click to edit")


def _short(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−") if abs(value) < 9.995 else f"{value:.3g}".replace("-", "−")


def _spot(frame: Frame, mouse: Mouse) -> Spot | None:
    return spot_of(frame.scene, mouse.hover if mouse.tool == "probe" else None)


def diagram_of(function: Function, room: Room) -> Diagram:
    model = function.model
    encoding = function.encoding
    assert isinstance(model, Descending)
    left = 8 + max(text_width(name, theme.font(12)) for name in encoding.features.names[:MAX_UNITS])
    inner = QRectF(*room[:4]).adjusted(left, 26 * (room.live and len(function.layers) > 1), -5, -32)
    return Diagram(inner, (min(encoding.shape.features, MAX_UNITS), *model.widths(encoding.shape)[1:]))


def _edges(function: Function, diagram: Diagram, spot: Spot | None, unit: tuple[int, int] | None) -> Marks:
    """Strong is positive and faint negative. Width is the weight or, under the probe, what it carries."""
    model = function.model
    shape = function.encoding.shape
    marks = Marks()
    assert isinstance(model, Descending)
    inputs = function.layer_values(spot.x) if spot else None
    edges = []
    shares = []
    for depth, (layer, own) in enumerate(
        zip(model.layers(function.theta, shape), model.layers(function.parameters, shape), strict=True)
    ):
        weights = layer[:, :-1][:, :MAX_UNITS] * (inputs[depth][:MAX_UNITS, 0] if inputs else 1)
        weights[model.silent(depth)] = weights[:, model.silent(depth - 1)] = 0
        ends = diagram.edges(depth)
        picked = unit[1] if unit and unit[0] == depth else None
        edges.append(ends.reshape(2, -1, 2))
        shares.append(weights.ravel() / max(_LEAST_FULL_WEIGHT, float(np.abs(weights).max())))
        length = ends[0, 0, 0, 1] - ends[0, 0, 0, 0]
        roomy = length > _NUMBER_WIDTH - 14 and diagram.sides[depth] + diagram.gaps[depth] > 16
        unasked = weights.size <= _MOST_NUMBERED and length > _NUMBER_WIDTH and not unit
        for row, source in zip(*weights.nonzero(), strict=True) if roomy and not spot else ():
            if row == picked or unasked:
                at = ends[:, row, source] @ (0.68, 0.32)  # nearer to the input, where the edges lie apart
                across, up = ends[:, row, source, 1] - ends[:, row, source, 0]
                side = (
                    up if abs(up) > 1 else diagram.centres[depth][1].mean() - at[1]
                )  # a level one's is outside
                aside = 0, float(np.copysign(10 + 14 * min(1, abs(up / across)), side))
                number = Label(
                    at, _short(own[row, source]), offset=aside, backing="wash" if picked is None else "card"
                )
                marks[f"weight {depth + 1}.{row + 1}.{source + 1}"] = number
    ends = np.hstack(edges)
    grades = np.concatenate(shares)
    grades = np.sign(grades) * np.ceil(np.abs(grades) * _GRADES)
    widest = min(6.0, max(2.4, min(diagram.sides) / 5))
    lines = Marks()
    for grade in sorted({*grades.tolist()} - {0}, key=abs):
        ink = Ink("ink", 0.65 + 0.07 * grade) if grade > 0 else Ink("strong_edge", 0.5 - 0.08 * grade)
        width = max(1, widest * (abs(grade) - 0.5) / _GRADES)
        lines[f"edges {grade:+.0f}"] = Curve(ends[:, grades == grade].reshape(2, -1), ink, width, pairs=True)
    return lines | marks


def _pictures(function: Function, diagram: Diagram, bounds: Bounds) -> Marks:
    """One pass over one grid feeds them all. A column's pictures stand one under the other."""
    grid = grid_over(bounds, NODES)
    model = function.model
    marks = Marks()
    inputs, *hidden, z = function.layer_values(grid.x)
    span = model.span if isinstance(model, Descending) else None
    columns = [
        shades(values.reshape(-1, NODES, NODES), each)
        for values, each in ((inputs[:MAX_UNITS], None), *((h, span) for h in hidden))
    ]
    surface = grid.of_outputs(function, z, False)
    for depth, depths in enumerate([*columns, *[probabilities(surface.z)] * (len(z) > 1)]):
        tiles = diagram.tiles(depth)
        blank = diagram.blank_rows[depth]
        outputs = depth == len(columns)
        inks = [Ink(k, 0.7) for k in surface.classes] if outputs else [Ink("quiet", 0.9)]
        owners = np.full((len(depths), NODES + blank, 1), len(inks), np.int32)
        owners[:, :NODES] = np.arange(len(depths))[:, None, None] * outputs
        depths, rows = (
            np.pad(depths, ((0, 0), (0, blank), (0, 0)), "edge"),
            len(depths) * (NODES + blank) - blank,
        )
        box = tiles[0, 0], tiles[0, 1], tiles[-1, 2], tiles[0, 3]
        marks[f"pictures {depth}"] = Image(
            depths.reshape(-1, NODES)[:rows], box, inks, owners.reshape(-1, 1)[:rows]
        )
    if len(z) == 1:
        marks[f"pictures {len(columns)}"] = field(surface, bounds)._replace(
            bounds=tuple(diagram.tiles(-1)[0])
        )
    return marks


def _biases(function: Function, diagram: Diagram) -> Marks:
    """A bar from the middle, leftwards if it is negative; and its number, where there is room."""
    assert isinstance(function.model, Descending)
    bars = []
    marks = Marks()
    for depth, layer in enumerate(function.model.layers(function.parameters, function.encoding.shape), 1):
        own = layer[:, -1]
        x, y = diagram.centres[depth]
        half = diagram.sides[depth] / 2
        ends = x + half * own / max(_LEAST_FULL_WEIGHT, float(np.abs(own).max()))
        bars.append(
            np.column_stack(
                [np.minimum(x, ends) - 0.5, np.maximum(x, ends) + 0.5, y - half - 4.5, y - half - 2]
            )
        )
        wide = x[0] - diagram.centres[depth - 1][0, 0] >= 1.4 * _NUMBER_WIDTH
        for unit in range(len(own)) if wide and (diagram.gaps[depth] >= 21 or len(own) == 1) else ():
            at = min(x[unit], diagram.tiles(-1)[0, 1] - 19), y[unit] - half - 13
            marks[f"bias {depth}.{unit + 1}"] = Label(at, f"b {_short(own[unit])}", QUIET, backing="wash")
    return {"biases": Bars(np.vstack(bars), [INK]), **marks}


def _flow(function: Function, diagram: Diagram, spot: Spot) -> Marks:
    """Each unit's value at the probe; the inputs are in the user's units."""
    _, *hidden, z = function.layer_values(spot.x)
    inputs = features_of(spot.x, function.encoding.features, function.encoding.basis)
    outputs = probabilities(z)[: len(z)] if function.model.gives_probabilities else z
    marks = Marks()
    for depth, values in enumerate((inputs, *hidden, outputs)):
        size = int(min(14, max(9, diagram.sides[depth] // 3)))
        for unit, (at, value) in enumerate(zip(diagram.centres[depth].T, values[:, 0], strict=False), 1):
            marks[f"value {depth}.{unit}"] = Label(at, _short(value), INK, size, bold=True, backing="wash")
    return marks


def data(frame: Frame, room: Room, source: int | None = None) -> Figures:
    """`source` is the input whose edge into the picked unit is picked too."""
    function = frame.run.picture and frame.run.picture.function
    unit = frame.scene.show.unit
    if not (frame.run.now and function and isinstance(function.model, Descending)):
        return waiting(frame)
    spot = _spot(frame, room.mouse)
    diagram = diagram_of(function, room)
    encoding = function.encoding
    spot = spot if spot and function.defined(spot.x)[0] else None
    marks = Marks()
    if unit and unit[0] + 1 < len(diagram.centres) and unit[1] < diagram.centres[unit[0] + 1].shape[1]:
        marks["picked"] = dots(
            diagram.centres[unit[0] + 1][:, unit[1]], Marker("ink", diagram.sides[unit[0] + 1] + 16, "glow")
        )
        picked = diagram.edges(unit[0])[:, unit[1], source or 0 : 0 if source is None else source + 1]
        marks["picked edge"] = Curve(picked.reshape(2, -1), Ink("edge"), 10, pairs=True)
    marks |= _edges(function, diagram, spot, unit) | _pictures(function, diagram, frame.scene.show.bounds)
    tiles = [*map(diagram.tiles, range(len(diagram.centres)))]
    off = np.array(
        [box for depth, boxes in enumerate(tiles[1:]) for box in boxes[function.model.silent(depth)]]
    )
    if len(off):
        marks["off"] = Bars(off, [CARD])
        marks["crossed out"] = Curve(paired(off.T[::2], off.T[1::2]), QUIET, 1, pairs=True)
    marks["frames"] = Curve(outlines(np.vstack(tiles)), Ink("strong_edge"), 1)
    marks |= _biases(function, diagram)
    for at, name in enumerate(encoding.features.names[:MAX_UNITS]):
        place = tiles[0][at, 0] - 4, diagram.centres[0][1, at]
        marks[f"input {at + 1}"] = Label(place, name, INK, int(min(12, diagram.sides[0] + 3)), align=1)
    rise = 9 if len(tiles[-1]) == 1 or diagram.gaps[-1] >= _TWO_LINES else -10
    for at, k in enumerate(
        encoding.classes[: len(tiles[-1])] if len(tiles[-1]) == 1 or diagram.gaps[-1] > 27 else ()
    ):
        title = class_name(frame.points.classes, k, int(diagram.sides[-1] + 30) // 8)
        middle = min(diagram.centres[-1][0, at], room.width - 2 - 3.9 * len(title.text))
        marks[f"output {at + 1}"] = Label((middle, tiles[-1][at, 3] + rise), [title], backing="wash")
    marks |= _flow(function, diagram, spot) if spot else {}
    key = _KEY_TO_EDIT if room.live and room.width > 250 else _KEY
    if encoding.shape.features > MAX_UNITS:
        key = tr("{shown} of {total} features are shown", shown=MAX_UNITS, total=encoding.shape.features)
    if not (unit and room.live):
        marks["key"] = Label((room.width / 2, 9 - room.top - room.height), key, QUIET)
    return [Figure(room, room.page(), marks)]


class NetworkView(PlotView):
    keeps_up_to = READABLE_RATE

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.diagram: Diagram | None = None
        self._buttons = LayerButtons(player, self)
        self._editor = UnitEditor(player)
        self.setLayout(column(None, self._editor))

    def show_frame(self, frame: Frame) -> None:
        self._editor.show_frame(frame)
        self._buttons.show_frame(frame)
        super().show_frame(frame)

    def depends_on(self) -> object:
        frame = self.frame
        show = frame.scene.show
        return (
            frame.run.picture,
            frame.points.classes,
            show.bounds,
            show.unit,
            self._editor.source,
            _spot(frame, self.player.mouse),
        )

    def figures_in(self, room: Room) -> Figures:
        figures = data(self.frame, room, self._editor.source)
        picture = self.frame.run.picture
        self.diagram = (
            diagram_of(picture.function, room) if picture and not isinstance(figures, str) else None
        )
        if self.diagram:
            self._buttons.arrange(self.diagram)
        return figures

    def clicked(self, at: QPointF) -> None:
        if self.diagram is None:
            return
        unit = self.diagram.unit_at(at.x(), -at.y())
        source = None
        if unit is None and (edge := self.diagram.edge_at(at.x(), -at.y())):
            unit = edge[:2]
            source = edge[2]
        if (unit, source) == (self.frame.scene.show.unit, self._editor.source):
            unit = source = None
        self._editor.source = source
        self.edit_own(lambda scene: scene.with_show(unit=unit))
