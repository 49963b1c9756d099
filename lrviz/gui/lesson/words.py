"""A slide's sentences, set as a paragraph. None of them passes through markup."""

import re
from collections.abc import Sequence
from unicodedata import east_asian_width

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
)

from lrviz.explain.formula import Piece
from lrviz.gui import theme
from lrviz.language import local

_LONE_CHARACTER = re.compile(r"[\u4e00-\u9fff0-9][\u3002\uff1f\uff01]")  # and its stop


def paragraph(
    lines: Sequence[Sequence[Piece]], size: int, width: float, *, centred: bool = False
) -> QTextDocument:
    """Chinese breaks anywhere, so a line is narrowed rather than leave one character to the next."""
    document = QTextDocument()
    document.setDocumentMargin(0)
    if centred:
        document.setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignHCenter))
    document.setUseDesignMetrics(True)
    document.setDefaultFont(theme.font(size))
    document.setTextWidth(width)
    cursor = QTextCursor(document)
    style = QTextCharFormat()
    look = theme.current()
    for at, line in enumerate(lines):
        if at:
            cursor.insertBlock(QTextBlockFormat())
        for piece in line:
            number = piece.role == "number"
            style.setFont(theme.font(size, bold=number, even_digits=number and piece.text[-1:].isdigit()))
            style.setForeground(QColor(look.quiet if piece.role == "quiet" else look.ink))
            cursor.insertText(local(piece.text).replace(" = ", "\xa0=\xa0"), style)
        if _LONE_CHARACTER.fullmatch(_last_line(document, cursor.block())):
            margins = cursor.blockFormat()
            margins.setLeftMargin(size * centred)
            margins.setRightMargin(size if centred else 2 * size)
            cursor.setBlockFormat(margins)
    return document


def _last_line(document: QTextDocument, block: QTextBlock) -> str:
    document.documentLayout().blockBoundingRect(block)  # which lays it out
    layout = block.layout()
    return block.text()[layout.lineAt(layout.lineCount() - 1).textStart() :]


def first_baseline(document: QTextDocument) -> float:
    """It is lower in a line with Chinese or Korean in it."""
    block = document.firstBlock()
    document.documentLayout().blockBoundingRect(block)
    return block.layout().lineAt(0).ascent()


def lead(label: str) -> str:
    """With the space after it, which a full-width colon already has."""
    label = local(label)
    return label if label and east_asian_width(label[-1]) == "F" else label + " "


def paint_paragraph(painter: QPainter, document: QTextDocument, at: QPointF) -> None:
    painter.save()
    painter.translate(at)
    document.drawContents(painter)
    painter.restore()


def pale(pieces: Sequence[Piece]) -> list[Piece]:
    return [Piece(piece.text, "quiet") for piece in pieces]
