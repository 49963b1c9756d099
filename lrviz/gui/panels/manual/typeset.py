"""The look of a page. Qt's Markdown reader takes no style sheet, so each part is given its format."""

from itertools import groupby

from PySide6.QtCore import QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImage,
    QPainter,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
    QTextTableCellFormat,
)

from lrviz.gui import theme
from lrviz.gui.panels.manual.pages import blocks
from lrviz.gui.theme import Theme
from lrviz.paths import MANUAL

_TEXT = 15
_TABLE_TEXT = 14
_CODE = 13
_HEADINGS = {1: 28, 2: 20, 3: 16}
_WIDEST = 780  # pixels of text; longer lines are hard to follow
_MARGIN = 28
_PADDING = 10  # round a block of code
_Property = QTextFormat.Property


def _runs(block: QTextBlock) -> list[tuple[QTextCursor, QTextCharFormat]]:
    """Each stretch of one format, selected."""
    runs = []
    for each in block.textFormats():
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + each.start)
        cursor.setPosition(block.position() + each.start + each.length, QTextCursor.MoveMode.KeepAnchor)
        runs.append((cursor, QTextCharFormat(each.format)))
    return runs


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(_Property.BlockCodeFence)


def _set_block(block: QTextBlock, look: Theme) -> None:
    cursor = QTextCursor(block)
    shape = block.blockFormat()
    level = shape.headingLevel()
    in_table = cursor.currentTable() is not None
    line = 23
    above = 0
    below = 0 if in_table else 12
    if level:
        line = round(1.3 * _HEADINGS[level])
        above = 0 if level == 1 else 26
    elif _is_code(block):
        line = 20
        above = 0 if _is_code(block.previous()) else 12 + _PADDING
        below = 0 if _is_code(block.next()) else 14 + _PADDING
        shape.setNonBreakableLines(False)
        shape.setLeftMargin(_PADDING)
        shape.setRightMargin(_PADDING)
    elif block.textList():
        below = 6 if block.next().textList() else 12
    shape.setTopMargin(above)
    shape.setBottomMargin(below)
    shape.setLineHeight(line, QTextBlockFormat.LineHeightTypes.MinimumHeight.value)
    cursor.setBlockFormat(shape)
    for run, letters in _runs(block):
        size = _HEADINGS.get(level, _TABLE_TEXT if in_table else _TEXT)
        if _is_code(block) or letters.fontFixedPitch():
            size = _CODE
            letters.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
        if letters.fontWeight() > QFont.Weight.Normal:
            letters.setFontWeight(QFont.Weight.DemiBold)
        if letters.isAnchor():
            letters.setForeground(QColor(look.ink))
            letters.setFontUnderline(True)
        letters.clearProperty(_Property.FontSizeAdjustment)
        letters.clearProperty(_Property.FontPointSize)
        letters.setProperty(_Property.FontPixelSize, size)
        run.setCharFormat(letters)


def _set_table(table: QTextTable, look: Theme) -> None:
    shape = table.format()
    shape.setBorder(0)
    shape.setBorderCollapse(True)
    shape.setCellSpacing(0)
    shape.setTopMargin(10)
    shape.setBottomMargin(16)
    shape.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    columns = range(table.columns())
    cells = [[table.cellAt(row, column) for row in range(table.rows())] for column in columns]
    # Qt would give nearly all the width to the wordiest column, and break the others at every word.
    needs = [max(cell.lastPosition() - cell.firstPosition() + 4 for cell in each) ** 0.6 for each in cells]
    shares = [QTextLength(QTextLength.Type.PercentageLength, 100 * need / sum(needs)) for need in needs]
    shape.setColumnWidthConstraints(shares)
    table.setFormat(shape)
    for each in cells:
        for cell in each:
            edge = QTextTableCellFormat()
            edge.setPadding(5)
            edge.setLeftPadding(0)
            edge.setRightPadding(14)
            edge.setBottomBorder(1)
            edge.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            edge.setBottomBorderBrush(QColor(look.line if cell.row() else look.strong_edge))
            cell.setFormat(edge)


def typeset(document: QTextDocument, look: Theme) -> None:
    document.setDefaultFont(theme.font(_TEXT, even_digits=False))
    document.setIndentWidth(24)
    for block in blocks(document):
        _set_block(block, look)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _set_table(frame, look)


def code_boxes(document: QTextDocument) -> list[QRectF]:
    """Where to shade. A block's own background would leave gaps between the lines, and has no padding."""
    boxes = []
    for is_code, lines in groupby(blocks(document), _is_code):
        if is_code:
            first, *rest = map(document.documentLayout().blockBoundingRect, lines)
            margin = document.rootFrame().frameFormat().leftMargin()
            height = [first, *rest][-1].bottom() - first.top()
            box = QRectF(margin, first.top(), document.size().width() - 2 * margin, height)
            boxes.append(box.adjusted(0, -_PADDING, 0, _PADDING))
    return boxes


def fit_to(document: QTextDocument, room: QSize, device_scale: float) -> None:
    """Centre the text in this room, and make each picture as wide as the text."""
    width = min(_WIDEST, room.width() - 2 * _MARGIN)
    frame = document.rootFrame().frameFormat()
    frame.setMargin((room.width() - width) // 2)
    frame.setTopMargin(_MARGIN)
    frame.setBottomMargin(max(_MARGIN, room.height() - 120))  # so that the last heading can reach the top
    document.rootFrame().setFrameFormat(frame)
    for block in blocks(document):
        for run, letters in _runs(block):
            if not letters.isImageFormat():
                continue
            shape = letters.toImageFormat()
            picture = QImage(str(MANUAL / shape.name()))
            shown = min(width - 2, picture.width())
            if picture.isNull() or shown == shape.width():
                continue
            # Qt's own scaling drops pixels, which makes a picture's small text unreadable.
            picture = picture.scaledToWidth(
                round(shown * device_scale), Qt.TransformationMode.SmoothTransformation
            )
            with QPainter(picture) as painter:
                painter.setPen(QColor(theme.chosen().edge))
                painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(shape.name()), picture)
            shape.setWidth(shown)
            shape.setHeight(picture.height() / device_scale)
            run.setCharFormat(shape)
