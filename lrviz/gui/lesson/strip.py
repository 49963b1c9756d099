"""The strip under the stage: the transport, the classes, tools and models, and the way through a lesson."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QRegion, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from lrviz.families import FAMILIES, family_of
from lrviz.gui.commands import Commands
from lrviz.gui.guard import guarded
from lrviz.gui.lesson.ink import TOOLS as INK_TOOLS
from lrviz.gui.memo import Watch
from lrviz.gui.panels.transport import Readout, Scrubber
from lrviz.gui.plane.tools import TOOLS
from lrviz.gui.player import Player
from lrviz.gui.plots.look import class_icon
from lrviz.gui.saying import said
from lrviz.gui.scaling import scale_of, sized
from lrviz.gui.widgets import named, row, set_icon, styled
from lrviz.language import tr
from lrviz.limits import MAX_CLASSES
from lrviz.session.frame import Frame
from lrviz.training.setup import Setup

SIDE = 40
_CHIPS = 3
_ROOMY = 860
_LEAST_SCRUBBER = 24


class Key(QToolButton):
    """A button for a finger."""

    def __init__(self, name: str, title: str) -> None:
        super().__init__()
        sized(named(self, name, title), SIDE, SIDE)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setIconSize(QSize(20, 20))


class _SpareScrubber(Scrubber):
    """It has only the room that the buttons leave, and is away where its knob could not move."""

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setEnabled(self.room.width() >= _LEAST_SCRUBBER)

    def draw(self, painter: QPainter) -> None:
        if self.isEnabled():
            super().draw(painter)


class Strip(QWidget):
    def __init__(self, player: Player, commands: Commands) -> None:
        super().__init__()
        self._player = player
        self._commands = commands
        self._watch = Watch()
        self._keys: dict[Key, QAction] = {}
        restart, back, forward, undo = (
            self._key(name, name) for name in ("restart", "back", "forward", "undo")
        )
        self._play = styled(self._key("play", "play"), "play")
        self._scrubber = _SpareScrubber(player)
        self._chips = [self._key(f"class-{k + 1}", k) for k in range(_CHIPS)]
        self._readout = Readout(player)
        self._stepping = [back, forward]
        self._turning = [self._key("previous-slide", "previous"), self._key("next-slide", "next")]
        classes = [*(f"class-{k + 1}" for k in range(_CHIPS, MAX_CLASSES)), "class-none"]
        self._tool = self._menu("tools", tr("Tools and classes"), [f"tool-{name}" for name in TOOLS], classes)
        self._model = self._menu("model", tr("Models"), [f"model-{name}" for name in FAMILIES])
        lesson = [
            "overview",
            "lessons",
            "reset-slide",
            "workbench",
            "edit-lesson",
            "keep-slide",
            "leave-lesson",
            "resume-lesson",
        ]
        more = self._menu(
            "more",
            tr("More"),
            ["fit", "clear", "enlarge-box"],
            INK_TOOLS,
            ["larger", "smaller", "dark"],
            lesson,
            ["present", "swap-screens", "stop-presenting"],
        )
        self._leave = self._key("leave-lesson", "close")
        self._transport = QWidget()
        stepping = restart, back, self._play, forward
        editing = *self._chips, self._tool, self._model, undo
        self._transport.setLayout(
            row(*stepping, 2, self._scrubber, 8, self._readout, *editing, spacing=1, stretched=self._scrubber)
        )
        for part in (self._transport, self._readout):
            policy = part.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            part.setSizePolicy(policy)
        self.setLayout(
            row(self._transport, more, *self._turning, self._leave, spacing=1, stretched=self._transport)
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._scrubber.setMinimumSize(0, SIDE)
        self._restart = restart
        self._buttons_shown = True
        player.changed.connect(self._show)

    def show_transport(self, live: bool, *, figures: bool = True) -> None:
        """The room of what is hidden stays, so that no button moves."""
        self._transport.setVisible(live)
        self._readout.setVisible(figures)

    def show_buttons(self, shown: bool) -> None:
        """The room needs only the figures, while the speaker has the console."""
        self._buttons_shown = shown
        figures = QRect(self._readout.mapTo(self, QPoint()), self._readout.size())
        self.setMask(QRegion() if shown else QRegion(figures))

    def _key(self, name: str, drawing: str | int) -> Key:
        action = self._commands[name]
        if isinstance(drawing, str):
            key = Key(name, said(action, "iconText"))
            set_icon(key, drawing)
        else:
            key = Key(name, action.iconText() or tr("Class {number}", number=drawing + 1))
            key.setIcon(class_icon(drawing, 13))
        key.setCheckable(action.isCheckable())
        key.clicked.connect(action.trigger)
        key.clicked.connect(self._settle)
        self._keys[key] = action
        return key

    def _menu(self, name: str, title: str, *groups: Iterable[str]) -> Key:
        key = Key(name, title)
        menu = QMenu(self)
        set_icon(key, "more")

        def offer() -> None:
            menu.clear()
            for group in groups:
                menu.addSeparator()
                for action in (self._commands[entry] for entry in group):
                    if action.isVisible() and action.isEnabled():
                        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                        entry = menu.addAction(
                            f"{action.text()}\t{keys}" if keys else action.text(), action.trigger
                        )
                        entry.setCheckable(action.isChecked())
                        entry.setChecked(action.isChecked())
            size = menu.sizeHint()
            corner = key.mapToGlobal(key.rect().topRight())
            menu.popup(corner - QPoint(size.width(), size.height()))

        key.clicked.connect(offer)
        return key

    def _settle(self) -> None:
        for key, action in self._keys.items():
            key.setEnabled(action.isEnabled())
            key.setChecked(action.isChecked())

    def _show(self, frame: Frame) -> None:
        if not self._buttons_shown:
            self.show_buttons(False)
        family = frame.family
        in_lesson = self._player.parked is not None
        presenting = self._commands["stop-presenting"].isVisible()
        states = [(action.isEnabled(), action.isChecked()) for action in self._keys.values()]
        if self._watch.changed(
            states,
            frame.playing,
            self._player.mouse.tool,
            family,
            frame.points.classes,
            in_lesson,
            presenting,
        ):
            self._settle()
            set_icon(self._play, "pause" if frame.playing else "play", "card")
            set_icon(self._tool, self._player.mouse.tool)
            set_icon(self._model, family.name if family.main else family_of(Setup()).name)
            for k, chip in enumerate(self._chips):
                chip.setVisible(k < len(frame.points.classes))
            for key in (*self._stepping, *self._turning):
                key.setVisible((key not in self._stepping) == in_lesson)
            self._leave.setVisible(in_lesson and not presenting)  # it would show the room one's own work

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restart.setVisible(self.width() >= (_ROOMY - SIDE) * scale_of(self))
