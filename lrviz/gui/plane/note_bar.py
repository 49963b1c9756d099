"""The one sentence under the plane, with its way out as a button."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lrviz.analysis.inference import Inference
from lrviz.analysis.sampling import GHOSTS
from lrviz.data.builtin import REAL_SETS
from lrviz.explain.coefficients import about_resamples
from lrviz.explain.formula import class_name, threshold_text
from lrviz.explain.note import Remedy
from lrviz.families.naming import differences
from lrviz.gui.memo import Watch
from lrviz.gui.plane.layers.chain import MOST_RINGS
from lrviz.gui.plane.sentence import Sentence
from lrviz.gui.plane.tools import TOOLS
from lrviz.gui.player import Notice, Player
from lrviz.gui.scaling import sized
from lrviz.gui.widgets import button, menu_text, row, styled, tooltip
from lrviz.scene import model_edits, point_edits, split_edits
from lrviz.session.frame import LAST_PART, Frame
from lrviz.session.remedies import edit_of
from lrviz.session.workspace import Workspace
from lrviz.training.state import Status
from lrviz.wording import counted, listed, without_flags

_RINGS = "Coloured rings mark the support vectors."
_MARGINALS = "Coloured rings show each point's marginal."


def _ringed(frame: Frame) -> bool:
    return frame.shows("marginals") and len(frame.points) <= MOST_RINGS


def _about_rings(frame: Frame) -> str:
    """What the coloured rings mean, if there are any."""
    return _RINGS if frame.shows("margins") else _MARGINALS if _ringed(frame) else ""


def _is_on_show(remedy: Remedy, frame: Frame) -> bool:
    """Whether all that it would do is to bring up a view which is there already."""
    show = frame.scene.show
    views = show.views if show.enlarged is None else [show.views[show.enlarged]]
    return remedy.edit == "view" and remedy.arguments["name"] in views


class NoteBar(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.only_trouble = False
        """Whether it hides while it has nothing urgent to say."""
        self.silent = False
        """Whether another bar speaks for it."""
        self._player = player
        self._watch = Watch()
        self._notice = Notice("")
        self._answered: object = None
        self._has_played = self._has_clicked = False
        self._label = Sentence()
        self._label.setObjectName("note")
        self._buttons = [button("", name, "plain", "Answer the note") for name in ("remedy", "other-remedy")]
        for index, answer in enumerate(self._buttons):
            answer.clicked.connect(lambda _=False, index=index: self._notice.buttons[index][1]())
        self.setLayout(row(4, self._label, *self._buttons, stretched=self._label))
        sized(self, height=38)
        player.changed.connect(self._show)
        player.clicked.connect(self._note_click)

    def _note_click(self) -> None:
        self._has_clicked = True

    def _show(self, frame: Frame) -> None:
        self._has_played |= frame.playing
        refusal = Notice(frame.refusal, "refusal") if frame.refusal else None
        news = self._player.progress or refusal or self._player.notice
        notice = self._notice = news or self._about(frame)
        urgent = news or frame.run.status is Status.DIVERGED
        if (
            self.isHidden() != (hidden := self.silent or (self.only_trouble and not urgent))
            and self.parentWidget()
        ):
            self.setHidden(hidden)
        others = [note.text for note in frame.notes]
        answers = [text for text, _ in notice.buttons]
        if self._watch.changed(notice[:2], answers, others):
            styled(self._label, notice.role).setText(without_flags(notice.text))
            self._label.setToolTip(tooltip(without_flags("\n".join(dict.fromkeys([notice.text, *others])))))
            for answer, text in zip(self._buttons, [*answers, "", ""], strict=False):
                answer.setText(menu_text(text))
                answer.setVisible(bool(text))

    def _about(self, frame: Frame) -> Notice:
        player = self._player
        points = frame.points
        now = frame.run.now
        mouse = player.mouse
        if not len(points):
            return Notice("The plane is empty. " + self._tool_hint(short=True), "quiet")
        if (picked := frame.scene.show.picked) is not None and mouse.tool == "probe":
            return self._about_point(picked)
        if frame.scene.show.unit and frame.setup.hidden:
            free = "Let it go", partial(player.edit_show, unit=None)
            return Notice("The plane shows the unit that is picked in the network.", "quiet", (free,))
        if frame.scene.show.ghosts is not None and now:
            keep = "Keep them", partial(player.edit, model_edits.keep_ghosts)
            drop = "Drop them", partial(player.edit_show, ghosts=None)
            how = "after the one before" if frame.setup.model.chained else "by its prior"
            text = f"The model drew the {GHOSTS} pale points: a class {how}, then a place."
            return Notice(text, "", (keep, drop))
        if frame.sureness.resamples and isinstance(frame.inference, Inference):
            clear = "Clear them", partial(player.edit_show, resampled=None)
            return Notice(about_resamples(frame.inference, frame.sureness.resamples), "", (clear,))
        if points.present == (mouse.label,) and not (now or frame.notes[0].remedy or points.single_feature):
            other = (mouse.label + 1) % len(points.classes)
            switch = (
                f"Switch to {class_name(points.classes, other).text}",
                lambda: player.set_mouse(label=other),
            )
            return Notice(frame.notes[0].text, "", (switch,))
        if guess := self._guess(frame):
            return guess
        # What happened when a table was read is old news once descent has begun; the tooltip keeps it.
        notes = [note for note in frame.notes if not (now and now.step and note.kind == "table")]
        if now and frame.threshold != 0.5 and frame.run.status is not Status.DIVERGED:
            usual = threshold_text(now.function, 0.5)
            back = f"Back to {usual}", partial(player.edit, partial(split_edits.set_threshold, threshold=0.5))
            return Notice("A threshold moves the boundary, not the function.", "quiet", (back,))
        if now and frame.revealing and (frame.reveal < LAST_PART or not notes):
            sentence = frame.family.reveals[min(LAST_PART, int(frame.reveal + 0.999))]
            return Notice(
                sentence + f" {_MARGINALS}" * (_ringed(frame) and frame.reveal > LAST_PART - 1), "quiet"
            )
        if notes:
            note = notes[0]
            if note.remedy is None or _is_on_show(note.remedy, frame):
                return Notice(note.text)
            whose = f"{frame.names[frame.scene.selected]} – " * (
                len(frame.runs) > 1 and note.remedy.edit != "view"
            )
            answer = note.button, partial(player.edit, edit_of(note.remedy))
            return Notice(whose[:1].upper() + whose[1:] + note.text, "", (answer,))
        restart = "Restart", partial(player.do, Workspace.restart)
        unlike = len({setup.model.criterion for setup in frame.scene.setups}) > 1
        statuses = {run.status for run in frame.runs}
        if unlike and Status.CLOSED_FORM in statuses and statuses <= {Status.CLOSED_FORM, Status.CONVERGED}:
            kinds = listed(
                [*dict.fromkeys(setup.model.criterion.title.lower() for setup in frame.scene.setups)]
            )
            return Notice(f"The losses are of different kinds, and cannot be compared: {kinds}.", "quiet")
        if unlike and statuses == {Status.CONVERGED}:
            steps = listed([f"{run.now.step:,}" for run in frame.runs if run.now])
            text = f"They took {steps} steps. Losses of different kinds cannot be compared."
            return Notice(text, "quiet", (restart,))
        if now and frame.run.status in (Status.CONVERGED, Status.STEP_LIMIT):
            ending = "Converged" if frame.run.status is Status.CONVERGED else "Stopped at the limit"
            hint = _about_rings(frame) or self._tool_hint()
            waits = "Play stays on: edit the points, and it learns again."
            text = f"{ending} after {counted(now.step, 'step')}. {waits if frame.playing else hint}"
            return Notice(text, "quiet", (restart,))
        return Notice(self._hint(frame), "quiet")

    def _tool_hint(self, *, short: bool = False) -> str:
        mouse = self._player.mouse
        tool = TOOLS[mouse.tool]
        name = class_name(self._player.frame.points.classes, mouse.label, 30).text
        points = self._player.frame.points
        if (
            points.single_feature
            and len(points.classes) == 2
            and mouse.tool in ("point", "brush")
            and mouse.label >= 0
        ):
            upper, lower = (class_name(points.classes, k, 20).text for k in range(2))
            return f"Click high to add {upper}, and low to add {lower}."
        return ((short and tool.short_hint) or tool.hint).format(name)

    def _guess(self, frame: Frame) -> Notice | None:
        """Another way to read the table. It comes first before descent, and stays until it is answered."""
        data = frame.scene.data
        now = frame.run.now
        origin = data.origin
        if not (origin and origin.offers) or data.points is not origin.points:
            return None
        if self._answered == (origin.table, origin.label, len(origin.offers)):
            return None
        begun = bool(now and now.step)
        first = origin.offers[0].note
        pressing = any(note.remedy for note in frame.notes)
        if (begun and pressing) or (frame.revealing and frame.reveal < LAST_PART):
            return None

        def keep() -> None:
            self._answered = origin.table, origin.label, len(origin.offers)
            self._player.refresh()

        take = self._player.offer_taken.emit
        buttons = [(offer.title, partial(take, offer)) for offer in origin.offers if offer.note == first]
        return Notice(first, "", (buttons[0], ("Keep it", keep)))

    def _about_point(self, index: int) -> Notice:
        player = self._player
        points = player.frame.points
        own = int(points.labels[index])
        other = player.mouse.label if player.mouse.label != own else (own + 1) % len(points.classes)
        relabel = partial(point_edits.relabel_point, index=index, label=other)
        buttons = (
            (f"Make it {class_name(points.classes, other).text}", partial(player.edit, relabel)),
            ("Delete it", partial(player.edit, point_edits.erase_picked)),
        )
        return Notice(f"Point {index + 1:,} is picked. Click it again to let go.", "quiet", buttons)

    def _hint(self, frame: Frame) -> str:
        tool_hint = self._tool_hint()
        if self._player.mouse.tool == "probe":
            return tool_hint
        own = differences(frame.scene.setups, frame.points) if frame.scene.selected else [""]
        if own.index(own[frame.scene.selected]) < frame.scene.selected:
            return (
                "This is a copy with the same start. Change one thing on the left, and press Space to race."
            )
        now = frame.run.now
        if real := REAL_SETS.get(frame.scene.data.builtin or ""):
            begun = frame.playing or (now and now.step)
            return real.credit + " Press Space to learn." * (not begun)
        if now and now.step == 0 and not frame.playing and not self._has_played:
            if self._player.mouse.tool != "point":
                return tool_hint
            if self._has_clicked:
                return "Now press Play, or Space, and watch it learn."
            return f"This start is only a guess. {self._tool_hint(short=True).rstrip('.')}, then press Play."
        if rings := _about_rings(frame):
            return rings
        if frame.setup.features.handles and self._player.mouse.tool == "point":
            return f"Drag {' or '.join(frame.setup.features.handles)} to change the features."
        return (
            "" if self._has_played and self._has_clicked and self._player.mouse.tool == "point" else tool_hint
        )
