"""The one sentence under the plane, with its way out as a button."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.data.builtin import REAL_SETS
from lrviz.gui.memo import Watch
from lrviz.gui.plane.tools import TOOLS
from lrviz.gui.player import Player
from lrviz.gui.widgets import button, label, menu_text, row, styled, tooltip
from lrviz.scene.formula import class_name
from lrviz.scene.frame import LAST_STAGE, Frame
from lrviz.scene.workspace import Workspace
from lrviz.training.run import Status
from lrviz.wording import counted

_STAGE_SENTENCES = (
    "This model needs no descent: press Space to reveal it.",
    "Each mean is computed directly: it is the average of its class's points.",
    "Σ is computed directly too. The ellipses lie at one and two standard deviations.",
    "All of this is computed directly, with no descent. Space reveals it step by step.",
)


class Line(NamedTuple):
    text: str
    role: str = "quiet"
    remedy: str = ""
    act: Callable[[], None] | None = None


class NoteBar(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player, self._watch, self._line = player, Watch(), Line("")
        self._label = label()
        self._label.setObjectName("note")
        self._label.setWordWrap(True)
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._button = button("", "remedy", "plain", "Do what the note suggests")
        self._button.clicked.connect(self._act)
        self.setLayout(row(4, self._label, self._button, stretched=self._label))
        self.setFixedHeight(38)
        player.changed.connect(self._show)

    def _act(self) -> None:
        if self._line.act:
            self._line.act()

    def _show(self, frame: Frame) -> None:
        line = self._line = self._chosen(frame)
        others = [note.text for note in frame.notes]
        if self._watch.changed(line[:3], others):
            styled(self._label, line.role).setText(line.text)
            self._label.setToolTip(tooltip("\n".join(dict.fromkeys([line.text, *others]))))
            self._button.setText(menu_text(line.remedy))
            self._button.setVisible(bool(line.remedy))

    def _chosen(self, frame: Frame) -> Line:
        player, points, now = self._player, frame.points, frame.run.now
        hand, present = player.hand, points.present
        hint = TOOLS[hand.tool].hint.format(class_name(points.classes, hand.label, 30).text)
        if frame.refusal:
            return Line(frame.refusal, "refusal")
        if not len(points):
            return Line("The plane is empty. " + hint.replace(", or drag one to move it", ""))
        if present == (hand.label,):
            other = (hand.label + 1) % len(points.classes)
            name = class_name(points.classes, other).text
            return Line(frame.notes[0].text, "", f"Switch to {name}", lambda: player.hold(label=other))
        if now and frame.closed_form and (frame.reveal < LAST_STAGE or not frame.notes):
            return Line(_STAGE_SENTENCES[min(LAST_STAGE, int(frame.reveal + 0.999))])
        if frame.notes:
            note, edit = frame.notes[0], frame.notes[0].edit
            return Line(note.text, "", note.remedy, edit and (lambda: player.edit(edit)))
        if now and frame.run.status in (Status.CONVERGED, Status.STEP_LIMIT):
            ending = "Converged" if frame.run.status is Status.CONVERGED else "Stopped at the limit"
            waits = "Play stays on: edit the points, and it learns again."
            text = f"{ending} after {counted(now.step, 'step')}. {waits if frame.playing else hint}"
            return Line(text, "quiet", "Restart", lambda: player.do(Workspace.restart))
        if real := REAL_SETS.get(frame.scene.data.builtin or ""):
            return Line(real.credit + ("" if frame.playing else " Press Space to learn."))
        if now and now.step == 0 and not frame.playing:
            return Line(f"Press Space to watch it learn. {hint}")
        if frame.setup.features.handles and hand.tool == "point":
            return Line(f"Drag {' or '.join(frame.setup.features.handles)} to change the features.")
        return Line(hint + (" Ringed points are on the wrong side." if self._has_rings(frame) else ""))

    def _has_rings(self, frame: Frame) -> bool:
        measure = frame.run.measure
        return bool(
            measure and measure.correct < frame.run.count <= 5000 and "wrong" in frame.scene.show.layers
        )
