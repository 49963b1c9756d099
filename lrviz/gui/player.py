"""The clock. It drives the workspace in slices on the GUI thread, and emits the signal that views hear."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lrviz.explain.items import Spot
from lrviz.scene.scene import Edit, Scene
from lrviz.session.frame import Frame
from lrviz.session.pace import Speed
from lrviz.session.workspace import Workspace
from lrviz.training.state import Status

_FRAME_MS = 16
_LATE_FRAME_MS = 20
_RACING_FRAME_MS = 32
_DRAWING_SHARE = 0.36  # of the time, while steps race; frames grow longer to keep to it
READABLE_RATE = 60
"""Steps a second beyond which nobody reads every number."""
RACING_RATE = 1000
"""Steps a second beyond which nobody follows a step."""
_SLICE = 0.003  # seconds of training, after which clicks and keys are heard
_LONGEST_TICK = 0.1  # after a hiccup the clock goes on, and does not catch up


@dataclass(frozen=True)
class Mouse:
    """What a click on the plane will do."""

    tool: str = "point"
    label: int = 0
    snap: bool = False
    hover: Spot | None = None
    pivot: tuple[float, float] | None = None
    """Where the boundary's knob was left."""


class Notice(NamedTuple):
    """A sentence under the plane, with its buttons."""

    text: str
    role: str = ""
    buttons: tuple[tuple[str, Callable[[], object]], ...] = ()


class Player(QObject):
    changing = Signal()
    """Just before `changed`, for what must be up to date when that is heard."""
    changed = Signal(object)
    """Carries the new Frame."""
    clicked = Signal()
    """`frame` holds a click's edit, which the plane shows before anything is learned from it or redrawn."""
    offer_taken = Signal(object)
    """Carries the Offer by which the table on the plane is to be read again."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.mouse = Mouse()
        self._last_tick = 0.0
        self._ticks = 0
        self._trained = self._drawing = 0.0
        """Seconds: of training in this frame, and of all else in a usual one."""
        self._unshown_edit = False
        self._turn: int | None = None
        self._late = False
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._idle = QTimer(self, interval=0)
        self._idle.timeout.connect(self._train)
        self.frame: Frame = workspace.frame()
        self.notice: Notice | None = None
        """News that stays until the user's next action."""
        self.progress: Notice | None = None
        self.parked: Workspace | None = None
        """The user's own work, while a lesson has the window."""

    @property
    def own(self) -> Workspace:
        return self.parked or self.workspace

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def figures_due(self, turn: int = 0, beyond: float = READABLE_RATE) -> bool:
        """The text and the two views take turns, a frame each, while steps come faster than `beyond`.

        They also do after a frame that took too long, so that a slow machine spends its time on the plane.
        """
        racing = self.frame.playing and any(run.status is Status.UNDER_WAY for run in self.frame.runs)
        hurried = self._late or self.workspace.pace.rate > beyond
        return not (racing and hurried and self._turn not in (None, turn))

    def edit(self, edit: Edit, gesture: object = None) -> None:
        self.do(lambda workspace: workspace.edit(edit, gesture))

    def edit_show(self, **changes: Any) -> None:
        self.edit(lambda scene: scene.with_show(**changes))

    def glide(self) -> None:
        """From the plane to the feature or hidden space, or back."""
        self.edit(lambda scene: scene.with_show(morph=float(scene.show.morph < 1)))

    def click(self, edit: Edit) -> None:
        self.workspace.edit(edit)
        self.frame = self.workspace.frame()
        self.notice = None
        self.clicked.emit()
        self.refresh()

    def drag(self, edit: Edit, gesture: object = None) -> None:
        """An edit that the next tick shows, because pointer moves can come much faster than frames."""
        self.workspace.edit(edit, gesture)
        self._unshown_edit = True
        self.notice = None
        if not self.running:
            self.refresh()
            self._start()

    def do(self, command: Callable[[Workspace], object]) -> None:
        self.notice = None
        command(self.workspace)
        self.refresh()

    def set_mouse(self, **changes: Any) -> None:
        self.mouse = replace(self.mouse, **changes)
        self.notice = None
        self.workspace.refusal = None
        self.refresh()

    def point(self, hover: Spot | None) -> None:
        if hover != self.mouse.hover:
            self.mouse = replace(self.mouse, hover=hover)
            self._unshown_edit = True
            if not self.running:
                self._publish()

    def say(self, text: str, role: str = "", *buttons: tuple[str, Callable[[], object]]) -> None:
        self.notice = Notice(text, role, buttons)
        self.workspace.refusal = None
        self.refresh()

    def refuse(self, sentence: str) -> None:
        self.say(sentence, "refusal")

    def load(self, scene: Scene) -> None:
        """Put a whole other scene in place of this one."""
        self.workspace = Workspace(scene)
        self.parked = None
        self.notice = None
        self.refresh()

    def unpark(self) -> None:
        """Give the window back to the user's own work."""
        if self.parked:
            self.workspace = self.parked
            self.parked = None
            self.mouse = Mouse()

    def set_speed(self, speed: Speed) -> None:
        self.workspace.pace.speed = speed
        self.refresh()

    def refresh(self) -> None:
        self.workspace.advance(0, _SLICE)
        self._publish()
        if self.workspace.busy and not self.running:
            self._start()

    def stop(self) -> None:
        self._timer.stop()
        self._idle.stop()

    def _start(self) -> None:
        self._last_tick = time.perf_counter()
        self._timer.start(_FRAME_MS)

    def _tick(self) -> None:
        now = time.perf_counter()
        elapsed = min(now - self._last_tick, _LONGEST_TICK)
        self._last_tick = now
        self._ticks += 1
        self._late = 1000 * elapsed > _LATE_FRAME_MS
        racing = self._idle.isActive() and self.workspace.pace.rate > RACING_RATE and not self._unshown_edit
        if racing:
            self._drawing += 0.2 * (elapsed - self._trained - self._drawing)
        wanted = min(_RACING_FRAME_MS, round(1000 * self._drawing / _DRAWING_SHARE))
        if self._timer.interval() != (interval := max(_FRAME_MS, wanted * racing)):
            self._timer.setInterval(interval)
        self._trained = 0
        self._advance(elapsed, _SLICE)
        if not self.workspace.busy:
            self.stop()
        elif self.workspace.behind:
            self._idle.start()
        self._publish(turn=None if self._unshown_edit or not self.running else self._ticks % 3)

    def _train(self) -> None:
        """Training gets all the time that painting leaves, in slices that end when a frame is due."""
        if not self.workspace.behind:
            self._idle.stop()
        elif (left := self._timer.remainingTime()) > 0:
            self._advance(0, min(_SLICE, left / 1000))

    def _advance(self, seconds: float, budget: float) -> None:
        began = time.perf_counter()
        self.workspace.advance(seconds, budget)
        self._trained += time.perf_counter() - began

    def _publish(self, *, turn: int | None = None) -> None:
        self._turn = turn
        self.frame = self.workspace.frame()
        self._unshown_edit = False
        if self.mouse.label >= len(self.frame.points.classes):
            self.mouse = replace(self.mouse, label=0)
        self.changing.emit()
        self.changed.emit(self.frame)
