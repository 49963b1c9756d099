"""The classes: a chip each, with its marker, name and count."""

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QAction, QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from lrviz.data.points import UNLABELLED
from lrviz.gui import theme
from lrviz.gui.drawing.text import elided, text_width, write
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.gui.plots.look import paint_marker
from lrviz.gui.plots.marks import Marker
from lrviz.gui.saying import say
from lrviz.gui.widgets import named, row, tooltip
from lrviz.language import local, tr, tr_n
from lrviz.limits import MAX_CLASSES
from lrviz.models.generative import Generative
from lrviz.session.frame import Frame
from lrviz.wording import brief

_MARKER_ROOM = 25
_COUNT_ROOM = 34
_GAP = 5


class Chip(QToolButton):
    """Where the row is tight, the name gives way."""

    def __init__(self, k: int, rename: QAction) -> None:
        super().__init__()
        self._k = k
        self._rename = rename
        self.name = ""
        self.count = 0
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_class(self, name: str, count: int) -> None:
        if local(name) != self.name:
            self.updateGeometry()
        self.name = local(name)
        self.count = count
        key = "(U)" if self._k == UNLABELLED else f"({(self._k + 1) % 10})\n" + tr("Double-click to rename.")
        size = tr_n("{name}: {count:,} point", "{name}: {count:,} points", count, name=name)
        what = tr("Clicks add points of this class. Other books call it a label.")
        say(self, accessibleName=name, toolTip=tooltip(size + "  " + key + "\n" + what))
        self.update()

    def sizeHint(self) -> QSize:
        name = min(110, text_width(self.name, self.font()))
        return QSize(round(_MARKER_ROOM + name + 8 + _COUNT_ROOM), 32)

    def minimumSizeHint(self) -> QSize:
        return QSize(26, 32)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        look = theme.current()
        middle = self.height() / 2
        room = self.width() - _MARKER_ROOM
        count = brief(self.count) if self.count > 9999 else str(self.count)
        x = float(_MARKER_ROOM)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_marker(painter, QPointF(13.5, middle), Marker(self._k, 12))
            name = elided(self.name, self.font(), room - text_width(count, self.font()) - 2 * _GAP)
            if name not in ("", "…"):
                write(painter, QPointF(x, middle), name, self.font(), QColor(look.ink))
                x += text_width(name, self.font()) + _GAP + 1
            if x + text_width(count, self.font()) < self.width():
                write(painter, QPointF(x, middle), count, self.font(), QColor(look.quiet))

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._rename.trigger()


class ClassRow(QWidget):
    def __init__(self, player: Player, rename: QAction) -> None:
        super().__init__()
        self._player = player
        self._watch = Watch()
        self._chips = [
            named(Chip(k, rename), f"class-{k + 1}", tr("Class {number}", number=k + 1))
            for k in range(MAX_CLASSES)
        ]
        self._chips.append(named(Chip(UNLABELLED, rename), "class-none", tr("Unlabelled")))
        for k, chip in zip((*range(MAX_CLASSES), UNLABELLED), self._chips, strict=True):
            chip.clicked.connect(lambda _=False, k=k: player.set_mouse(label=k))
        self.setLayout(row(*self._chips, spacing=0))
        player.changed.connect(self._show)

    def count(self) -> int:
        return sum(not chip.isHidden() for chip in self._chips)

    def wanted_width(self) -> int:
        return sum(chip.sizeHint().width() for chip in self._chips if not chip.isHidden())

    def _show(self, frame: Frame) -> None:
        points = frame.points
        label = self._player.mouse.label
        under_em = isinstance(frame.setup.model, Generative) and frame.setup.model.em
        grey = len(points.unlabelled) > 0 or label == UNLABELLED or under_em
        if self._watch.changed(points, label, grey):
            self._chips[UNLABELLED].setVisible(grey)
            self._chips[UNLABELLED].show_class(tr("unlabelled"), len(points.unlabelled))
            for k, chip in enumerate(self._chips[:MAX_CLASSES]):
                chip.setVisible(k < len(points.classes))
                if k < len(points.classes):
                    chip.show_class(points.classes[k], points.counts[k])
            self._chips[label].setChecked(True)
