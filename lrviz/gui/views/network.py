"""The model as a network of logistic regression units, each a live picture of its output over the plane."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPen

from lrviz.analysis.space import layer_values
from lrviz.analysis.surface import Grid
from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.diagram import Diagram, draw_edges
from lrviz.gui.drawing.marks import draw_segments, glow, image_from_channels
from lrviz.gui.drawing.shading import coloured, shaded
from lrviz.gui.drawing.text import elided, text_width, write, write_haloed
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Memo
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.gui.views.network_controls import LayerButtons, UnitEditor
from lrviz.gui.widgets import column
from lrviz.limits import MAX_UNITS
from lrviz.models.base import Descending
from lrviz.models.cascade import ACTIVATIONS, Cascade
from lrviz.models.losses import probabilities
from lrviz.scene.compare import select
from lrviz.scene.formula import class_name
from lrviz.scene.frame import Frame
from lrviz.scene.working.items import Spot, spot_of
from lrviz.training.function import Function, features_of

_NODES = 26
_BIAS_WIDTH = 52
_LEAST_FULL_WEIGHT = 2.0  # so that small weights look small, even when all are


def _short(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−") if abs(value) < 9.995 else f"{value:.3g}".replace("-", "−")


class NetworkView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.diagram: Diagram | None = None
        self._grid = Memo[Grid]()
        self._buttons, self._editor = LayerButtons(player, self), UnitEditor(player)
        self.setLayout(column(None, self._editor))

    def _spot(self) -> Spot | None:
        return spot_of(self.frame.scene, self.player.hand.hover if self.player.hand.tool == "probe" else None)

    def show_frame(self, frame: Frame) -> None:
        self._editor.show_frame(frame)
        self._buttons.show_frame(frame)
        if self.player.figures_due():
            super().show_frame(frame)

    def depends_on(self) -> object:
        frame, show = self.frame, self.frame.scene.show
        return (
            frame.run.picture,
            frame.points.classes,
            show.bounds,
            show.unit,
            self._editor.source,
            self._spot(),
        )

    def flow(self, function: Function, spot: Spot) -> list[Floats]:
        """Each unit's value at the probe; the inputs are in the user's units."""
        _, *hidden, z = layer_values(function, spot.x)
        inputs = features_of(spot.x, function.encoding.features, function.encoding.basis)
        outputs = probabilities(z)[: len(z)] if function.model.gives_probabilities else z
        return [values[:, 0] for values in (inputs, *hidden, outputs)]

    def plot(self, painter: QPainter) -> None:
        function = self.frame.run.picture and self.frame.run.picture.function
        if not (function and isinstance(function.model, Descending)):
            return
        model, shape, spot = function.model, function.encoding.shape, self._spot()
        spot = spot if spot and function.defined(spot.x)[0] else None
        layers, widths = (
            model.layers(function.theta, shape),
            (min(shape.features, MAX_UNITS), *model.widths(shape)[1:]),
        )
        names = function.encoding.features.names[:MAX_UNITS]
        left = 8 + max(text_width(name, theme.font(12)) for name in names)
        top = 26 * (self.isVisible() and isinstance(model, Cascade))
        diagram = self.diagram = Diagram(QRectF(self.rect()).adjusted(left, top, -5, -30), widths)
        self._buttons.place(diagram)
        self._paint_edges(painter, diagram, function, layers, spot)
        self._paint_tiles(painter, diagram, function)
        for depth, layer in enumerate(model.layers(function.parameters, shape), 1):
            self._paint_biases(painter, diagram, depth, layer[:, -1])
        quiet = QColor(theme.current().quiet)
        for unit, name in enumerate(names):
            at = QPointF(left - 4, diagram.centres[0][unit, 1])
            write(
                painter, at, name, theme.font(min(12, diagram.sides[0] + 3)), QColor(theme.current().ink), 1
            )
        for unit, k in enumerate(function.encoding.classes[: shape.outputs]):
            tile, font = diagram.tile(len(layers), unit), theme.font(12, bold=True)
            if shape.outputs == 1 or diagram.gaps[-1] > 27:
                name = elided(class_name(self.frame.points.classes, k).text, font, tile.width() + 30)
                middle = min(tile.center().x(), self.width() - 2 - text_width(name, font) / 2)
                at = QPointF(middle, tile.top() - 8)
                write_haloed(painter, at, name, font, theme.current().of_class(k), 0.5)
        if spot:
            self._paint_flow(painter, diagram, self.flow(function, spot))
        if not self._editor.isVisible():
            key = "dashed: negative;  bar: bias" + ";  click to edit" * (
                self.isVisible() and self.width() > 250
            )
            if shape.features > MAX_UNITS:
                key = f"{MAX_UNITS} of {shape.features} features are shown"
            write(
                painter,
                QPointF(self.width() / 2, self.height() - 10),
                key,
                theme.font(12, even_digits=False),
                quiet,
                0.5,
            )

    def _paint_edges(
        self, painter: QPainter, diagram: Diagram, function: Function, layers: list[Floats], spot: Spot | None
    ) -> None:
        """Under the probe, an edge is as dark as what it carries."""
        model, unit = function.model, self.frame.scene.show.unit
        values, parts = layer_values(function, spot.x) if spot else None, []
        for depth, layer in enumerate(layers):
            weights = layer[:, :-1][:, :MAX_UNITS].copy()
            if isinstance(model, Cascade):
                weights[model.silent(depth)] = weights[:, model.silent(depth - 1)] = 0
            weights /= max(_LEAST_FULL_WEIGHT, float(np.abs(weights).max()))
            strengths = np.abs(weights * values[depth][:MAX_UNITS, 0] if values else weights)
            strengths /= max(float(strengths.max()), 1e-9) if values else 0.9
            if unit and not values:
                strengths *= (np.arange(len(layer)) == unit[1])[:, None] * (depth == unit[0]) * 9
            parts.append((diagram.edges(depth).reshape(-1, 2, 2), weights.ravel(), strengths.ravel()))
            if (
                unit
                and unit[0] == depth
                and unit[1] < len(layer)
                and (source := self._editor.source) is not None
            ):
                draw_segments(
                    painter, diagram.edges(depth)[unit[1], source : source + 1], theme.current().edge, 10
                )
        edges, weights, strengths = map(np.concatenate, zip(*parts, strict=True))
        widest = min(6.0, max(2.0, min(diagram.sides) / 6))
        draw_edges(painter, edges[weights != 0], weights[weights != 0], strengths[weights != 0], widest)

    def _pictures(self, function: Function) -> list[QImage]:
        """One pass over one grid feeds them all. A column's pictures stand one under the other."""
        bounds, model, look = self.frame.scene.show.bounds, function.model, theme.current()
        grid = self._grid.get(bounds, lambda: Grid(bounds, _NODES))
        inputs, *hidden, z = layer_values(function, grid.x)
        span = ACTIVATIONS[model.activation].span if isinstance(model, Cascade) else None
        images = [shaded(inputs[:MAX_UNITS].reshape(-1, _NODES, _NODES), None, 0.9)]
        images += [shaded(values.reshape(-1, _NODES, _NODES), span, 0.9) for values in hidden]
        surface = grid.of_outputs(function, z, False)
        if len(z) == 1:
            return [*images, coloured(surface)]
        ground = np.array(QColor(look.card).getRgb())[:3]
        colours = np.array([look.of_class(k).getRgb() for k in surface.classes])[:, None, None, :3]
        channels = ground + 0.7 * probabilities(surface.z)[..., None] * (colours - ground)
        return [*images, image_from_channels(channels.reshape(-1, _NODES, 3))]

    def _paint_tiles(self, painter: QPainter, diagram: Diagram, function: Function) -> None:
        look, picked = theme.current(), self.frame.scene.show.unit
        off = function.model.off if isinstance(function.model, Cascade) else ()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for depth, image in enumerate(self._pictures(function), -1):
            for unit in range(len(diagram.centres[depth + 1])):
                tile, chosen = diagram.tile(depth + 1, unit), picked == (depth, unit)
                if chosen:
                    glow(painter, diagram.centres[depth + 1][unit : unit + 1], 0.5 * tile.width() + 7)
                painter.drawImage(tile, image, QRectF(0.5, unit * _NODES + 0.5, _NODES - 1, _NODES - 1))
                if (depth, unit) in off:
                    painter.fillRect(tile, QColor(look.card))
                    painter.setPen(QColor(look.quiet))
                    painter.drawLine(tile.bottomLeft(), tile.topRight())
                painter.setPen(QPen(QColor(look.ink if chosen else look.strong_edge), 2 if chosen else 1))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(tile.adjusted(-0.5, -0.5, 0.5, 0.5))

    def _paint_biases(self, painter: QPainter, diagram: Diagram, depth: int, own: Floats) -> None:
        """A bar from the middle, leftwards if it is negative; and its number, where there is room."""
        look = theme.current()
        lengths = (own / max(_LEAST_FULL_WEIGHT, float(np.abs(own).max()))).tolist()
        apart = diagram.centres[depth][0, 0] - diagram.centres[depth - 1][0, 0] >= _BIAS_WIDTH
        for unit, length in enumerate(lengths):
            tile = diagram.tile(depth, unit)
            bar = QRectF(tile.center().x(), tile.bottom() + 2, length * tile.width() / 2, 2.5)
            painter.fillRect(bar.normalized().adjusted(-0.5, 0, 0.5, 0), QColor(look.ink))
            if apart and (diagram.gaps[depth] >= 20 or len(lengths) == 1):
                at = QPointF(min(tile.center().x(), self.width() - 22), tile.bottom() + 12.6)
                painter.fillRect(QRectF(at.x() - 20, at.y() - 6, 40, 12), theme.faded(look.card, 0.8))
                write(
                    painter,
                    at,
                    f"b {_short(own[unit])}",
                    theme.font(12),
                    QColor(look.quiet),
                    0.5,
                )

    def _paint_flow(self, painter: QPainter, diagram: Diagram, flow: list[Floats]) -> None:
        look = theme.current()
        for centres, side, values in zip(diagram.centres, diagram.sides, flow, strict=True):
            font = theme.font(min(14, max(9, side // 3)), bold=True)
            for (x, y), value in zip(centres.tolist(), values.tolist(), strict=False):
                text = _short(value)
                card = QRectF(0, 0, text_width(text, font) + 4, font.pixelSize() + 2)
                card.moveCenter(QPointF(x, y))
                painter.fillRect(card, theme.faded(look.card, 0.9))
                write(painter, card.center(), text, font, QColor(look.ink), 0.5)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.diagram is None or self.frame.run.now is None:
            return
        unit, source = self.diagram.unit_at(event.position()), None
        if unit is None and (edge := self.diagram.edge_at(event.position())):
            unit, source = edge[:2], edge[2]
        if (unit, source) == (self.frame.scene.show.unit, self._editor.source):
            unit = source = None
        self._editor.source, index = source, self.frame.scene.selected
        self.player.edit(lambda scene: select(scene, index).with_show(unit=unit))
