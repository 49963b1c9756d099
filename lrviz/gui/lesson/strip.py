"""The strip under the stage: the transport, the classes, tools and models, and the way through a lesson."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from lrviz.gui import theme
from lrviz.gui.commands import Commands
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.panels.transport import Readout, Scrubber
from lrviz.gui.plane.tools import TOOLS
from lrviz.gui.player import Player
from lrviz.gui.plots.look import paint_marker
from lrviz.gui.plots.marks import Marker
from lrviz.gui.scaling import scale_of, sized
from lrviz.gui.widgets import named, row, styled
from lrviz.limits import MAX_CLASSES
from lrviz.scene.catalogue import FAMILIES, family_of
from lrviz.scene.frame import Frame

SIDE = 40
_CHIPS = 3
_ROOMY = 820


class Key(QToolButton):
    """A button for a finger. It draws its own icon, which stays sharp however far the stage is enlarged."""

    def __init__(self, name: str, title: str, drawing: str | int) -> None:
        super().__init__()
        named(self, name, title)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        sized(self, SIDE, SIDE)
        self.drawing = drawing
        """An icon's name, or a class."""

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        look, centre = theme.current(), QPointF(SIDE / 2, SIDE / 2)
        shade = look.card if self.property("role") == "play" else look.ink if self.isEnabled() else look.faint
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale_of(self), scale_of(self))
            if isinstance(self.drawing, int):
                paint_marker(painter, centre, Marker(self.drawing, 14))
            else:
                theme.drawing(self.drawing, shade).render(
                    painter, QRectF(SIDE / 2 - 10, SIDE / 2 - 10, 20, 20)
                )


class Strip(QWidget):
    def __init__(self, player: Player, commands: Commands) -> None:
        super().__init__()
        self._player, self._commands, self._watch = player, commands, Watch()
        self._keys: dict[Key, QAction] = {}
        restart, back, forward, undo = (
            self._key(name, name) for name in ("restart", "back", "forward", "undo")
        )
        self._play, self._scrubber = styled(self._key("play", "play"), "play"), Scrubber(player)
        self._chips = [self._key(f"class-{k + 1}", k) for k in range(_CHIPS)]
        self._readout = Readout(player)
        self._stepping = [back, forward]
        self._turning = [self._key("previous-slide", "previous"), self._key("next-slide", "next")]
        classes = [*(f"class-{k + 1}" for k in range(_CHIPS, MAX_CLASSES)), "class-none"]
        self._tool = self._menu("tools", "Tools and classes", [f"tool-{name}" for name in TOOLS], classes)
        self._model = self._menu("model", "Models", [f"model-{name}" for name in FAMILIES])
        lesson = ["lessons", "reset-slide", "workbench", "keep-slide", "leave-lesson", "resume-lesson"]
        more = self._menu(
            "more",
            "More",
            ["fit", "clear"],
            ["larger", "smaller", "dark"],
            lesson,
            ["present", "stop-presenting"],
        )
        parts: tuple[QWidget | int, ...] = (
            restart,
            back,
            self._play,
            forward,
            2,
            self._scrubber,
            8,
            self._readout,
            *self._chips,
        )
        self.setLayout(
            row(
                *parts,
                self._tool,
                self._model,
                undo,
                more,
                *self._turning,
                spacing=1,
                stretched=self._scrubber,
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._scrubber.setMinimumSize(0, SIDE)
        self._restart = restart
        player.changed.connect(self._show)

    def show_figures(self, shown: bool) -> None:
        """Their room stays, so that no button moves."""
        policy = self._readout.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._readout.setSizePolicy(policy)
        self._readout.setVisible(shown)

    def _key(self, name: str, drawing: str | int) -> Key:
        action = self._commands[name]
        key = Key(name, action.iconText() or name.replace("-", " ").capitalize(), drawing)
        key.setCheckable(action.isCheckable())
        key.clicked.connect(action.trigger)
        key.clicked.connect(self._settle)
        self._keys[key] = action
        return key

    def _menu(self, name: str, title: str, *groups: Iterable[str]) -> Key:
        key, menu = Key(name, title, "more"), QMenu(self)

        def offer() -> None:
            menu.clear()
            for group in groups:
                menu.addSeparator()
                for action in (self._commands[entry] for entry in group):
                    if action.isVisible() and action.isEnabled():
                        entry = menu.addAction(action.text(), action.trigger)
                        entry.setCheckable(action.isChecked())
                        entry.setChecked(action.isChecked())
            size, corner = menu.sizeHint(), key.mapToGlobal(key.rect().topRight())
            menu.popup(corner - QPoint(size.width(), size.height()))

        key.clicked.connect(offer)
        return key

    def _settle(self) -> None:
        for key, action in self._keys.items():
            key.setEnabled(action.isEnabled())
            key.setChecked(action.isChecked())

    def _show(self, frame: Frame) -> None:
        family, in_lesson = family_of(frame.setup), self._player.parked is not None
        states = [(action.isEnabled(), action.isChecked()) for action in self._keys.values()]
        if self._watch.changed(
            states, frame.playing, self._player.hand.tool, family, frame.points.classes, in_lesson
        ):
            self._settle()
            self._play.drawing, self._tool.drawing = (
                "pause" if frame.playing else "play",
                self._player.hand.tool,
            )
            self._model.drawing = family if FAMILIES[family].main else "logistic"
            for k, chip in enumerate(self._chips):
                chip.setVisible(k < len(frame.points.classes))
            for key in (*self._stepping, *self._turning):
                key.setVisible((key in self._turning) == in_lesson)
            self.update()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restart.setVisible(self.width() >= (_ROOMY - SIDE) * scale_of(self))
