"""What every view shares."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QLayout, QWidget

from lrviz.gui import theme
from lrviz.gui.memo import Watch
from lrviz.gui.player import RACING_RATE, Player
from lrviz.gui.scaling import scale_of
from lrviz.gui.widgets import Painted, column
from lrviz.language import local, tr
from lrviz.scene.compare import select
from lrviz.scene.scene import Edit
from lrviz.session.frame import Frame


def waiting(frame: Frame) -> str:
    """What a view says while there is no function."""
    return tr("Waiting for points of two classes.") if len(frame.points.present) < 2 else ""


class View(Painted):
    """A view draws a frame. It is told of frames only while it is on show."""

    keeps_up_to: float = RACING_RATE
    """Steps a second. Beyond that, or when frames come late, it hears of every third frame."""
    enlarged_share = 85
    """Its width when it is enlarged, where the plane's is 100."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player = player
        self.frame = player.frame
        self._watch = Watch()
        self._controls_row: QWidget | None = None

    def add_controls(self, controls: QLayout) -> None:
        """A row above the plot. An exported picture leaves it out."""
        self._controls_row = QWidget()
        self._controls_row.setLayout(controls)
        self.setLayout(column(self._controls_row, None))

    def show_controls(self, shown: bool) -> None:
        if self._controls_row:
            self._controls_row.setVisible(shown)

    @property
    def top_of_plot(self) -> int:
        if self._controls_row and not self._controls_row.isHidden() and self.isVisible():
            return round(self._controls_row.sizeHint().height() / scale_of(self)) + 2
        return 0

    def edit_own(self, edit: Edit) -> None:
        """Of the set-up on show, which a pinned view must first select."""
        index = self.frame.scene.selected
        self.player.edit(lambda scene: edit(select(scene, index)))

    def depends_on(self) -> object:
        """The view is redrawn when this changes."""
        raise NotImplementedError

    def plot(self, painter: QPainter) -> None:
        """Draw the frame, which has a function."""
        raise NotImplementedError

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        if self._watch.changed(self.depends_on(), theme.current()):
            self.refresh()

    def refresh(self) -> None:
        self.update()

    def draw(self, painter: QPainter) -> None:
        if self.frame.run.now is None:
            self.say(painter, waiting(self.frame))
        else:
            self.plot(painter)

    def say(self, painter: QPainter, sentence: str) -> None:
        painter.setPen(QColor(theme.current().quiet))
        painter.setFont(theme.font(even_digits=False))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(QRectF(self.room), flags, local(sentence))
