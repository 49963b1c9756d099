"""The clock. It drives the workspace in slices on the GUI thread, and emits the signal that views hear."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lrviz.scene.frame import Frame
from lrviz.scene.notes import Edit
from lrviz.scene.pace import Speed
from lrviz.scene.workspace import Workspace

_FRAME = 0.016
_LEAST_BUDGET, _MOST_BUDGET = 0.003, 0.011
_LONGEST_TICK = 0.1  # after a hiccup the clock goes on, and does not catch up


@dataclass(frozen=True)
class Hand:
    """What a click on the plane will do."""

    tool: str = "point"
    label: int = 0
    snap: bool = False


class Player(QObject):
    changed = Signal(object)
    """Carries the new Frame."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.hand = workspace, Hand()
        self._budget, self._last_tick = 0.006, 0.0
        self._timer = QTimer(self, interval=round(1000 * _FRAME), timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.frame: Frame = workspace.frame()

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def edit(self, edit: Edit, gesture: object = None) -> None:
        self.workspace.edit(edit, gesture)
        self.refresh()

    def drag(self, edit: Edit, gesture: object = None) -> None:
        """An edit that the next tick shows, because pointer moves can come much faster than frames."""
        self.workspace.edit(edit, gesture)
        if not self.running:
            self.refresh()
            self._start()

    def do(self, command: Callable[[Workspace], object]) -> None:
        command(self.workspace)
        self.refresh()

    def hold(self, **changes: Any) -> None:
        self.hand, self.workspace.refusal = replace(self.hand, **changes), None
        self.refresh()

    def set_speed(self, speed: Speed) -> None:
        self.workspace.pace.speed = speed
        self.refresh()

    def refresh(self) -> None:
        self._advance(0, _LEAST_BUDGET)
        if self.workspace.busy and not self.running:
            self._start()

    def stop(self) -> None:
        self._timer.stop()

    def _start(self) -> None:
        self._last_tick = time.perf_counter()
        self._timer.start()

    def _tick(self) -> None:
        now = time.perf_counter()
        elapsed, self._last_tick = now - self._last_tick, now
        # Training gets what painting leaves: a little more while frames are on time, and less when late.
        late = elapsed - 1.04 * _FRAME
        self._budget += -min(0.5 * late, 0.001) if late > 0 else 0.0001
        self._budget = min(_MOST_BUDGET, max(_LEAST_BUDGET, self._budget))
        self._advance(min(elapsed, _LONGEST_TICK), self._budget)
        if not self.workspace.busy:
            self.stop()

    def _advance(self, seconds: float, budget: float) -> None:
        self.workspace.advance(seconds, budget)
        self.frame = self.workspace.frame()
        if self.hand.label >= len(self.frame.points.classes):
            self.hand = replace(self.hand, label=0)
        self.changed.emit(self.frame)
