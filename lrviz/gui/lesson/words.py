"""A slide's sentences, set as a paragraph. None of them passes through markup."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextCursor, QTextDocument, QTextOption

from lrviz.explain.formula import Piece
from lrviz.gui import theme
from lrviz.language import local


def paragraph(
    lines: Sequence[Sequence[Piece]], size: int, width: float, *, centred: bool = False
) -> QTextDocument:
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
        cursor.insertText("\n" * bool(at))
        for piece in line:
            number = piece.role == "number"
            style.setFont(theme.font(size, bold=number, even_digits=number and piece.text[-1:].isdigit()))
            style.setForeground(QColor(look.quiet if piece.role == "quiet" else look.ink))
            cursor.insertText(local(piece.text), style)
    return document


def paint_paragraph(painter: QPainter, document: QTextDocument, at: QPointF) -> None:
    painter.save()
    painter.translate(at)
    document.drawContents(painter)
    painter.restore()


def pale(pieces: Sequence[Piece]) -> list[Piece]:
    return [Piece(piece.text, "quiet") for piece in pieces]
