"""A pyqtgraph item for each kind of mark. Each is made once, and then given new data."""

import html
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem

from lrviz.arrays import Floats
from lrviz.explain.formula import Piece
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.plots.look import Look, pen_of, symbol_of
from lrviz.gui.plots.marks import INK, QUIET, Area, Bars, Curve, Image, Ink, Label, Legend, Scatter
from lrviz.gui.plots.viewport import Viewport
from lrviz.language import local

_LEVELS = 128
_MOST_AFRESH = 1000
_AS_PICTURE = QGraphicsItem.CacheMode.DeviceCoordinateCache
_STYLE = [("symbol", object), ("size", float), ("pen", object), ("brush", object)]
_FEW_CORNERS = 130
_SHORTEST_SEGMENT = 4
_ROLES = {"number": "font-weight:600", "class": "font-weight:600", "symbol": "font-style:italic"}


class Canvas(NamedTuple):
    """Where and how the items of one plot are drawn."""

    look: Look
    viewport: Viewport
    corner: tuple[float, float]
    """Of the widget, in the viewport's pixels."""
    origin: tuple[float, float] = (0, 0)
    unit: tuple[float, float] = (1, 1)
    """The items hold (data − origin) / unit, which is the data unless Qt could not draw that."""

    def held(self, xy: Floats) -> tuple[Floats, Floats]:
        return (xy[0] - self.origin[0]) / self.unit[0], (xy[1] - self.origin[1]) / self.unit[1]

    def box(self, bounds: Sequence[float]) -> tuple[Floats, Floats]:
        return self.held(np.reshape(bounds, (2, 2)))

    @property
    def rect(self) -> QRectF:
        """The plot's, in the widget's pixels."""
        rect = QRectF(self.viewport.rect).translated(-QPointF(*self.corner))
        scale = self.look.scale
        return QRectF(rect.topLeft() * scale, rect.size() * scale)


class Spanning:
    """An item that claims the whole plot. Working out its own extent would cost more than drawing it."""

    extent = QRectF()

    def boundingRect(self) -> QRectF:
        return self.extent

    def informViewBoundsChanged(self) -> None:
        """No range follows the data by itself."""


class CurveItem(Spanning, pg.PlotCurveItem):  # type: ignore[misc]
    def put(self, curve: Curve, canvas: Canvas) -> None:
        xy = curve.xy
        connect = "pairs" if curve.pairs else "finite"
        # In one piece, or the dashes would begin anew on each segment.
        joined = canvas.look.vector or curve.setup > 0
        if not curve.pairs and xy.shape[1] > _FEW_CORNERS and np.isfinite(xy).all():
            # Corners that are too close together to see only make a line slow and ragged.
            walked = np.hypot(*np.diff(canvas.viewport.pixels(xy), axis=0, prepend=-1e9).T).cumsum()
            xy = xy[:, np.diff(walked // _SHORTEST_SEGMENT, append=np.inf) > 0]
            xy[:, 0] = curve.xy[:, 0]
        elif curve.pairs and joined and xy.size:
            gaps = np.hypot(*np.diff(canvas.viewport.pixels(xy), axis=0, append=-1e9).T) > 0.01
            connect = ~gaps | (np.arange(len(gaps)) % 2 == 0)
        pen = pen_of(canvas.look, curve.ink, curve.width, curve.setup)
        # Qt draws separate segments many times faster than one thick path.
        self.setSegmentedLineMode("off" if joined else "on")
        self.setData(*canvas.held(xy), pen=pen, connect=connect, antialias=True)


class AreaItem(Spanning, pg.PlotCurveItem):  # type: ignore[misc]
    def put(self, area: Area, canvas: Canvas) -> None:
        brush = canvas.look.colour(area.ink)
        self.setData(*canvas.held(area.xy), pen=None, brush=brush, fillLevel="enclosed", antialias=True)


class ScatterItem(Spanning, pg.ScatterPlotItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._styled = Watch()

    def put(self, scatter: Scatter, canvas: Canvas) -> None:
        which = [0] * scatter.xy.shape[1] if scatter.which is None else scatter.which.tolist()
        if self._styled.changed(scatter.markers, which, canvas.look):
            if (
                self.fragmentAtlas.devicePixelRatio() != canvas.look.density
            ):  # a picture has none of the screen's
                self.fragmentAtlas.setDevicePixelRatio(canvas.look.density)
                self.fragmentAtlas.clear()
            # setData builds every record anew, and the setters go through their lists: both are slow.
            if len(which) != len(self.data):
                self.setData(*canvas.held(scatter.xy))
            styles = np.array([symbol_of(canvas.look, marker) for marker in scatter.markers], _STYLE)[which]
            for name in ("symbol", "pen", "brush"):
                self.data[name] = styles[name]
            self.setSize(styles["size"])  # which also looks the symbols up again
            # Many markers that stand still are quicker as one picture.
            self.setCacheMode(_AS_PICTURE if len(which) > _MOST_AFRESH else QGraphicsItem.CacheMode.NoCache)
        self.data["x"], self.data["y"] = canvas.held(scatter.xy)
        self.update()
        if self.opacity() != scatter.opacity:
            self.setOpacity(scatter.opacity)


class BarsItem(pg.BarGraphItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(x0=[], x1=[], y0=[], y1=[], pen=QPen(Qt.PenStyle.NoPen))

    def put(self, bars: Bars, canvas: Canvas) -> None:
        (x0, y0), (x1, y1) = (canvas.held(bars.boxes.T[end::2]) for end in (0, 1))
        brushes = [canvas.look.colour(ink) for ink in bars.inks]
        fill = {"brush": brushes[0]} if len(brushes) == 1 else {"brushes": brushes}
        self.setOpts(x0=x0, x1=x1, y0=y0, y1=y1, **fill)


@lru_cache(maxsize=64)
def _ramps(look: Look, ground: Ink, inks: tuple[Ink, ...]) -> Any:
    """Pixels from the ground to each ink in turn, and then clear ones."""
    start, *ends = (np.array(look.colour(ink).getRgb()) for ink in (ground, *inks))
    ramps = [np.linspace(start if ground.alpha else end * (1, 1, 1, 0), end, _LEVELS) for end in ends]
    clear = np.tile(start * (1, 1, 1, 0), (_LEVELS, 1))
    return np.vstack([*ramps, clear]).round().astype(np.uint8).view(np.uint32)[:, 0]


class ImageItem(pg.ImageItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")

    def put(self, image: Image, canvas: Canvas) -> None:
        self._smooth = image.smooth
        self._vector = canvas.look.vector
        ramps = _ramps(canvas.look, image.ground, tuple(image.inks))
        if image.depths.ndim == 3:
            ground, *inks = (
                ramps[[0, *range(_LEVELS - 1, len(ramps) - _LEVELS, _LEVELS)], None].view(np.uint8) * 1.0
            )
            pixels = (ground + image.depths @ (np.array(inks) - ground)).clip(0, 255).astype(np.uint8)
        else:
            index = (image.depths * (_LEVELS - 1) + 0.5).astype(np.int32)
            index = index if image.owners is None else index + _LEVELS * image.owners
            pixels = ramps.take(index, mode="clip")[..., None].view(np.uint8)
        self._opaque = bool(pixels[..., 3].min() == 255)
        self.setImage(pixels, autoLevels=False)
        (left, right), (bottom, top) = canvas.box(image.bounds)
        self._whole = self._seen = QRectF(left, top, right - left, bottom - top)
        if self._vector:  # some viewers do not clip a picture to its plot
            (left, right), (bottom, top) = canvas.box(canvas.viewport.bounds)
            inside = self._whole.intersected(QRectF(left, top, right - left, bottom - top))
            self._seen = QRectF(inside.bottomLeft(), inside.topRight())
        self.setRect(self._seen)
        self.setOpacity(image.opacity)

    def render(self) -> None:
        """Into the formats that Qt enlarges quickly. A viewer of vector pictures may not smooth at all."""
        super().render()
        kind = QImage.Format.Format_RGB32 if self._opaque else QImage.Format.Format_ARGB32_Premultiplied
        image: QImage = self.qimage.convertToFormat(kind)  # type: ignore[has-type]
        if self._vector:
            modes = Qt.TransformationMode
            how = modes.SmoothTransformation if self._smooth else modes.FastTransformation
            image = image.scaled(image.size() * (6 if self._smooth else 2), mode=how)
            across, down = image.width() / self._whole.width(), image.height() / self._whole.height()
            seen = self._seen.translated(-self._whole.topLeft())
            image = image.copy(QTransform.fromScale(across, down).mapRect(seen).toRect())
        self.qimage = image

    @guarded
    def paint(self, painter: QPainter, *rest: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._smooth)
        super().paint(painter, *rest)


def _markup(pieces: Sequence[Piece], ink: Ink, look: Look) -> str:
    """The text is escaped, so that a user's words stay words."""
    spans = []
    for piece in pieces:
        own = Ink(piece.of_class) if piece.role == "class" else QUIET if piece.role == "quiet" else ink
        style = f"white-space:pre; color:{look.colour(own).name()}; {_ROLES.get(piece.role, '')}"
        spans.append(f"<span style='{style}'>{html.escape(local(piece.text))}</span>")
    return "".join(spans)


class LabelItem(pg.TextItem):  # type: ignore[misc]
    """It stands over the plot in pixels, so that it may reach beyond the edge."""

    _box = QRectF()

    def __init__(self) -> None:
        super().__init__()
        self.textItem.document().setDocumentMargin(0)
        self._words = Watch()

    def put(self, label: Label, canvas: Canvas) -> None:
        look = canvas.look
        self._backing = label.backing
        if self._words.changed(label.text, label.ink, label.size, label.bold, look):
            self._look = look
            self.setFont(look.font(label.size, bold=label.bold))
            pieces = (
                [Piece(" ".join(local(label.text).splitlines()))]
                if isinstance(label.text, str)
                else label.text
            )
            self.textItem.setHtml(_markup(pieces, label.ink, look))
            self.setOpacity(label.ink.alpha)
            self.prepareGeometryChange()
            self._box = self.textItem.boundingRect().adjusted(*np.multiply((-7, -4, 7, 4), look.scale))
        size = self.textItem.boundingRect().size()
        rect = canvas.rect
        at = (canvas.viewport.pixel(*label.at) - QPointF(*canvas.corner)) * look.scale
        if label.backing != "card" and not rect.adjusted(-2, -2, 2, 2).contains(at):
            self.hide()
        at += QPointF(*label.offset) * look.scale - QPointF(label.align * size.width(), size.height() / 2)
        if label.backing == "card":
            across = 9 * look.scale
            down = 6 * look.scale
            rect.adjust(across, down, -across - size.width(), -down - size.height())
            at = QPointF(
                max(min(at.x(), rect.right()), rect.left()), max(min(at.y(), rect.bottom()), rect.top())
            )
        if self.pos() != (at := QPointF(at.toPoint())):
            self.setPos(at)

    def boundingRect(self) -> QRectF:
        return self._box

    @guarded
    def paint(self, painter: QPainter, *rest: Any) -> None:
        if self._backing != "none":
            look = self._look
            card = self._backing == "card"
            across, down = (6 * look.scale, 2.5 * look.scale) if card else (2 * look.scale, -look.scale)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen_of(look, Ink("strong_edge"), 1) if card else Qt.PenStyle.NoPen)
            painter.setBrush(look.colour(Ink("card", alpha=0.92 if card else 0.72)))
            box = self.textItem.boundingRect().adjusted(-across, -down, across, down)
            painter.drawRoundedRect(box, 5 * look.scale, 5 * look.scale)


class LegendItem(pg.LegendItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(verSpacing=-4, labelTextSize="12px", pen=QPen(Qt.PenStyle.NoPen))
        self.layout.setContentsMargins(4, 0, 4, 0)
        self.setEnabled(False)  # or a click would hide a line
        self._lines = Watch()

    def setParentItem(self, parent: Any) -> None:
        pg.GraphicsWidget.setParentItem(self, parent)  # without the anchor, as `put` places it

    def put(self, legend: Legend, canvas: Canvas) -> None:
        look = canvas.look
        if self._lines.changed([entry[1:] for entry in legend.entries], look):
            self.clear()
            self.setBrush(look.colour(Ink("card", alpha=0.75)))
            self.setLabelTextColor(look.colour(INK))
            for _, ink, setup in legend.entries:
                pen = pen_of(Look(look.theme, vector=True), ink, 2 if setup < 3 else 1.7, setup)
                self.addItem(pg.PlotCurveItem(pen=pen, antialias=True), "")
        for (_, label), (name, _, _) in zip(self.items, legend.entries, strict=True):
            if label.text != (text := html.escape(local(name))):
                label.setText(text)
        self.setScale(look.scale)
        self.adjustSize()
        rect = canvas.rect
        width = self.width() * look.scale
        self.setPos(rect.left() + 14 * look.scale if legend.left else rect.right() - width, rect.top())


ITEMS: dict[type, Any] = {
    Curve: CurveItem,
    Area: AreaItem,
    Scatter: ScatterItem,
    Bars: BarsItem,
    Image: ImageItem,
    Label: LabelItem,
    Legend: LegendItem,
}
