"""LaTeX as something to paint."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgRenderer

from lrviz.files.latex import SIZE, TooDeep, svg_of
from lrviz.gui import theme
from lrviz.gui.drawing.text import text_width
from lrviz.notation import noted_latex


@lru_cache(maxsize=256)
def _renderer(latex: str, ink: str, family: str) -> QSvgRenderer | None:
    """None for one that is shown as it is written."""
    try:
        svg = svg_of(latex)
    except TooDeep:
        return None
    # In a PDF, Qt outlines the letters although they have no stroke.
    svg = svg.replace('"black"', f'"{ink}"').replace("<svg ", '<svg stroke-width="0.001" ', 1)
    svg = svg.replace('font-family="Inter"', f'font-family="{family}"')
    return QSvgRenderer(QByteArray(svg.encode()))


def _drawing(latex: str, ink: str) -> QSvgRenderer | None:
    """In the reader's notation, and with the font of their language."""
    return _renderer(noted_latex(latex), ink, theme.font().families()[-1])


def extent_of(latex: str) -> QRectF:
    """Its baseline is at 0."""
    if not latex:
        return QRectF()
    if drawing := _drawing(latex, theme.current().ink):
        return drawing.viewBoxF()
    return QRectF(0, -SIZE, min(400, text_width(latex, theme.font(SIZE))), 4.5 * SIZE)


def paint_formula(painter: QPainter, latex: str, box: QRectF, ink: str) -> None:
    if drawing := _drawing(latex, ink):
        drawing.render(painter, box)
        return
    painter.setFont(theme.font(11))
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.TextFlag.TextWrapAnywhere, latex)


def paint_on_baseline(painter: QPainter, latex: str, start: QPointF, scale: float, ink: str) -> None:
    if latex:
        extent = extent_of(latex)
        paint_formula(
            painter, latex, QRectF(start + QPointF(0, scale * extent.top()), extent.size() * scale), ink
        )
