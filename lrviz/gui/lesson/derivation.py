"""A derivation: its lines aligned on their equals signs, each with its reason."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTextDocument

from lrviz.files.latex import sides_of
from lrviz.gui import theme
from lrviz.gui.lesson.formulas import extent_of, paint_on_baseline
from lrviz.gui.lesson.words import paint_paragraph, pale, paragraph
from lrviz.lessons.quantities import filled
from lrviz.lessons.slides import Line
from lrviz.session.frame import Frame

_SCALES = (1.4, 1.3, 1.2, 1.1, 1.0, 0.9, 0.8, 0.7, 0.62)
_LEAST_REASON = 170  # pixels beside a line; in fewer, its reason stands under it
_SPACE = 5


class Row(NamedTuple):
    left: str
    right: str
    above: float
    """From its top to its baseline."""
    reason: QPointF
    """From the top left of the row."""
    height: float


class Layout(NamedTuple):
    rows: list[Row]
    scale: float
    middle: float
    """Where the right sides begin."""
    reason_width: float
    size: int
    beside: bool
    """Whether the reasons stand beside their lines."""

    @property
    def height(self) -> float:
        return sum(row.height for row in self.rows)


def _reason(
    line: Line, frame: Frame | None, size: int, width: float, *, newest: bool = True
) -> QTextDocument:
    pieces = filled(line.why, frame)
    return paragraph([pieces if newest else pale(pieces)], size, width)


def _laid_out(lines: tuple[Line, ...], width: float, scale: float) -> Layout:
    sides = [sides_of(line.latex) for line in lines]
    middle, rest = (max(extent_of(pair[side]).width() for pair in sides) + _SPACE for side in range(2))
    size = max(13, min(17, round(15 * scale)))
    scale = min(scale, width / (middle + rest))
    start = scale * (middle + rest) + 22
    beside = width - start >= _LEAST_REASON
    reason_width = width - start if beside else width - 14
    rows = []
    for line, (left, right) in zip(lines, sides, strict=True):
        extent = extent_of(left).united(extent_of(right))
        above, tall = -scale * extent.top(), scale * extent.height()
        words = _reason(line, None, size, reason_width).size().height() * bool(line.why)
        if beside:
            lift = max(0, words / 2 + 5 * scale - above)
            reason = QPointF(start, above + lift - 5 * scale - words / 2)
            rows.append(
                Row(left, right, above + lift, reason, max(tall + lift, reason.y() + words) + 13 * scale)
            )
        else:
            rows.append(Row(left, right, above, QPointF(14, tall + 3), tall + words + 3 + 7 * scale))
    return Layout(rows, scale, scale * middle, reason_width, size, beside)


def layout_of(lines: tuple[Line, ...], room: QRectF) -> Layout:
    """As large as lets all lines in, so that none moves when the next appears."""
    layouts = [_laid_out(lines, room.width(), scale) for scale in _SCALES]
    fitting = [each for each in layouts if each.height <= room.height()] or layouts[-1:]
    beside = (each for each in fitting if each.beside and each.scale >= 1)
    return next(beside, fitting[0])


def paint_derivation(
    painter: QPainter, room: QRectF, lines: tuple[Line, ...], layout: Layout, shown: int | None, frame: Frame
) -> None:
    """Where they do not fit, the earliest give way. With `shown` None, they shrink so that all fit."""
    rows = [*zip(lines, layout.rows, strict=True)][:shown]
    while shown and len(rows) > 1 and sum(row.height for _, row in rows) > room.height():
        del rows[0]
    painter.save()
    painter.translate(room.topLeft())
    if shown is None and layout.height > room.height():
        painter.scale(*[room.height() / layout.height] * 2)
    ink = theme.current().ink
    spare = max(0.0, room.height() - layout.height)
    gap = min(spare / (len(lines) + 1), 20.0)
    top = (spare - gap * (len(lines) - 1)) / 3
    for line, row in rows:
        start = layout.middle - layout.scale * (extent_of(row.left).width() + _SPACE)
        paint_on_baseline(painter, row.left, QPointF(start, top + row.above), layout.scale, ink)
        paint_on_baseline(painter, row.right, QPointF(layout.middle, top + row.above), layout.scale, ink)
        newest = shown is None or row is rows[-1][1]
        reason = _reason(line, frame, layout.size, layout.reason_width, newest=newest)
        paint_paragraph(painter, reason, row.reason + QPointF(0, top))
        top += row.height + gap
    painter.restore()
