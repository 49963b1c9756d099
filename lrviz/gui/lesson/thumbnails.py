"""Small pictures of a lesson's slides as they open, without their answers. Each is drawn when it is seen."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lrviz.gui import theme
from lrviz.gui.drawing.text import elided
from lrviz.gui.files.slide_pictures import slide_picture
from lrviz.gui.memo import Watch
from lrviz.gui.task import Task
from lrviz.language import local, tr_as
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.slices import Job

Index = QModelIndex | QPersistentModelIndex
_MOST_KEPT = 80


class Slides(QAbstractListModel):
    def __init__(self, size: QSize, parent: QObject) -> None:
        super().__init__(parent)
        self._size = size
        self._rehearsal: Rehearsal | None = None
        self._pictures: dict[int, tuple[Rehearsal, QImage]] = {}
        self._wanted: dict[int, None] = {}
        self._look = Watch()
        self._task = Task(self)

    def show_lesson(self, rehearsal: Rehearsal) -> None:
        """The old pictures stand in until the new are drawn."""
        if self._look.changed(theme.chosen()):
            self._pictures = {}
        elif rehearsal is self._rehearsal:
            return
        self._task.cancel()
        self._wanted = {}
        resized = self.rowCount() != len(rehearsal.lesson.slides)
        if resized:
            self.beginResetModel()
        self._rehearsal = rehearsal
        if resized:
            self.endResetModel()
        self.dataChanged.emit(self.index(0), self.index(self.rowCount() - 1))

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._rehearsal.lesson.slides) if self._rehearsal and not parent.isValid() else 0

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        assert self._rehearsal
        slide = self._rehearsal.lesson.slides[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            name = slide.heading or tr_as("a page that has a live part", "live") * slide.live
            return f"{index.row() + 1}  {local(name)}"
        if role != Qt.ItemDataRole.DecorationRole:
            return None
        drawn_for, picture = self._pictures.get(index.row(), (None, None))
        if drawn_for is not self._rehearsal:
            self._wanted[index.row()] = None
            if not self._task.running:
                self._task.start(self._draw(self._rehearsal), lambda _: None)
        return picture

    def _draw(self, rehearsal: Rehearsal) -> Job[None]:
        """The latest to be asked for come first, as the others may have been scrolled away."""
        while self._wanted:
            self._wanted = dict.fromkeys([*self._wanted][-_MOST_KEPT // 2 :])
            slide = min([*self._wanted][-16:])
            picture = yield from slide_picture(rehearsal, slide, self._size)
            self._wanted.pop(slide, None)
            self._pictures.pop(slide, None)
            self._pictures = dict([*self._pictures.items()][-_MOST_KEPT:]) | {slide: (rehearsal, picture)}
            self.dataChanged.emit(self.index(slide), self.index(slide))
            yield 0.0


class Thumbnail(QStyledItemDelegate):
    def __init__(self, size: QSize, text_size: int, parent: QObject) -> None:
        super().__init__(parent)
        self._size = size
        self._text_size = text_size

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._size + QSize(12, 2 * self._text_size + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look = theme.chosen()
        box = QRectF(option.rect.left() + 6, option.rect.top() + 5, self._size.width(), self._size.height())
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.fillRect(box, QColor(look.line))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if (picture := index.data(Qt.ItemDataRole.DecorationRole)) is not None:
            painter.drawImage(box, picture)
        painter.setPen(
            QPen(
                QColor(look.ink if selected else look.edge), 3 if selected else 1, j=Qt.PenJoinStyle.MiterJoin
            )
        )
        painter.drawRect(box)
        font = theme.font(self._text_size, bold=selected, even_digits=False)
        painter.setFont(font)
        painter.setPen(QColor(look.ink if selected else look.quiet))
        under = QRectF(box.left(), box.bottom() + 2, box.width(), 1.6 * self._text_size)
        painter.drawText(under, Qt.AlignmentFlag.AlignVCenter, elided(index.data(), font, box.width()))
        painter.restore()
