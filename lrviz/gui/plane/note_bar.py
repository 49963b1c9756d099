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
from lrviz.gui.saying import say
from lrviz.gui.scaling import sized
from lrviz.gui.widgets import button, menu_text, row, styled, tooltip
from lrviz.language import joined, local, mapped, tr, tr_n
from lrviz.scene import model_edits, point_edits, split_edits
from lrviz.session.frame import LAST_PART, Frame
from lrviz.session.remedies import edit_of
from lrviz.training.state import Status
from lrviz.wording import listed, without_flags

_RINGS = tr("Coloured rings mark the support vectors.")
_MARGINALS = tr("Coloured rings show each point's marginal.")
_GHOSTS = tr("The model drew the {count} pale points: a class by its prior, then a place.", count=GHOSTS)
_CHAINED_GHOSTS = tr(
    "The model drew the {count} pale points: a class after the one before, then a place.", count=GHOSTS
)
_STILL_PLAYING = tr("Play stays on: edit the points, and it learns again.")
_COPY = tr("This is a copy with the same start. Change one thing on the left, and press Space to race.")


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _ending(status: Status, steps: int) -> str:
    if status is Status.CONVERGED:
        return tr_n("Converged after {count:,} step.", "Converged after {count:,} steps.", steps)
    return tr_n(
        "Stopped at the limit after {count:,} step.", "Stopped at the limit after {count:,} steps.", steps
    )


def _ringed(frame: Frame) -> bool:
    return frame.shows("marginals") and len(frame.points) <= MOST_RINGS


def _about_rings(frame: Frame) -> str:
    """What the coloured rings mean, if there are any."""
    return _RINGS if frame.shows("margins") else _MARGINALS if _ringed(frame) else ""


def _is_on_show(remedy: Remedy, frame: Frame) -> bool:
    """Whether all that it would do is to bring up a view which is there already."""
    return remedy.edit == "view" and remedy.arguments["name"] in frame.scene.show.visible_views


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
        self._buttons = [
            button("", name, "plain", tr("Answer the note")) for name in ("remedy", "other-remedy")
        ]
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
            styled(self._label, notice.role).setText(local(without_flags(notice.text)))
            every = joined("\n", dict.fromkeys([notice.text, *others]))
            self._label.setToolTip(local(tooltip(without_flags(every))))
            for answer, text in zip(self._buttons, [*answers, "", ""], strict=False):
                say(answer, text=menu_text(text))
                answer.setVisible(bool(text))

    def _about(self, frame: Frame) -> Notice:
        player = self._player
        points = frame.points
        now = frame.run.now
        mouse = player.mouse
        if not len(points):
            return Notice(tr("The plane is empty.") + " " + self._tool_hint(short=True), "quiet")
        if (picked := frame.scene.show.picked) is not None and mouse.tool == "probe":
            return self._about_point(picked)
        if frame.scene.show.unit and frame.setup.hidden:
            # Translators: a button that stops showing the picked unit of a network.
            free = tr("Let it go"), partial(player.edit_show, unit=None)
            return Notice(tr("The plane shows the unit that is picked in the network."), "quiet", (free,))
        if frame.scene.show.ghosts is not None and now:
            # Translators: this button and the next are about points that the model has drawn.
            keep = tr("Keep them"), partial(player.edit, model_edits.keep_ghosts)
            drop = tr("Drop them"), partial(player.edit_show, ghosts=None)
            return Notice(_CHAINED_GHOSTS if frame.setup.model.chained else _GHOSTS, "", (keep, drop))
        if frame.sureness.resamples and isinstance(frame.inference, Inference):
            # Translators: a button that removes the thin lines of resampled fits.
            clear = tr("Clear them"), partial(player.edit_show, resampled=None)
            return Notice(about_resamples(frame.inference, frame.sureness.resamples), "", (clear,))
        if points.present == (mouse.label,) and not (now or frame.notes[0].remedy or points.single_feature):
            other = (mouse.label + 1) % len(points.classes)
            switch = (
                tr("Switch to {name}", name=class_name(points.classes, other).text),
                lambda: player.set_mouse(label=other),
            )
            return Notice(frame.notes[0].text, "", (switch,))
        if guess := self._guess(frame):
            return guess
        # What happened when a table was read is old news once descent has begun; the tooltip keeps it.
        notes = [note for note in frame.notes if not (now and now.step and note.kind == "table")]
        if now and frame.threshold != 0.5 and frame.run.status is not Status.DIVERGED:
            usual = threshold_text(now.function, 0.5)
            reset = partial(split_edits.set_threshold, threshold=0.5)
            back = tr("Back to {threshold}", threshold=usual), partial(player.edit, reset)
            return Notice(tr("A threshold moves the boundary, not the function."), "quiet", (back,))
        if now and frame.revealing and (frame.reveal < LAST_PART or not notes):
            sentence = frame.family.reveals[min(LAST_PART, int(frame.reveal + 0.999))]
            ringed = _ringed(frame) and frame.reveal > LAST_PART - 1
            return Notice(sentence + " " + _MARGINALS if ringed else sentence, "quiet")
        if notes:
            note = notes[0]
            if note.remedy is None or _is_on_show(note.remedy, frame):
                return Notice(note.text)
            text = note.text
            if len(frame.runs) > 1 and note.remedy.edit != "view":
                text = mapped(_capitalised, frame.names[frame.scene.selected]) + " – " + text
            answer = note.button, partial(player.edit, edit_of(note.remedy))
            return Notice(text, "", (answer,))
        restart = tr("Restart"), partial(player.do, lambda workspace: workspace.restart())
        unlike = len({setup.model.criterion for setup in frame.scene.setups}) > 1
        statuses = {run.status for run in frame.runs}
        if unlike and Status.CLOSED_FORM in statuses and statuses <= {Status.CLOSED_FORM, Status.CONVERGED}:
            titles = (mapped(str.lower, setup.model.criterion.title) for setup in frame.scene.setups)
            kinds = listed([*dict.fromkeys(titles)])
            text = tr("The losses are of different kinds, and cannot be compared: {kinds}.", kinds=kinds)
            return Notice(text, "quiet")
        if unlike and statuses == {Status.CONVERGED}:
            steps = listed([f"{run.now.step:,}" for run in frame.runs if run.now])
            # Translators: {steps} is a list, with a number for each of the compared models.
            text = tr("They took {steps} steps. Losses of different kinds cannot be compared.", steps=steps)
            return Notice(text, "quiet", (restart,))
        if now and frame.run.status in (Status.CONVERGED, Status.STEP_LIMIT):
            hint = _STILL_PLAYING if frame.playing else _about_rings(frame) or self._tool_hint()
            return Notice(_ending(frame.run.status, now.step) + " " + hint, "quiet", (restart,))
        return Notice(self._hint(frame), "quiet")

    @property
    def _current_class(self) -> str:
        return class_name(self._player.frame.points.classes, self._player.mouse.label, 30).text

    def _halves(self) -> tuple[str, ...]:
        """The two classes, where the height of a click chooses between them."""
        mouse = self._player.mouse
        points = self._player.frame.points
        adding = mouse.tool in ("point", "brush") and mouse.label >= 0
        if not (adding and points.single_feature and len(points.classes) == 2):
            return ()
        return tuple(class_name(points.classes, k, 20).text for k in range(2))

    def _tool_hint(self, *, short: bool = False) -> str:
        if halves := self._halves():
            upper, lower = halves
            return tr("Click high to add {upper}, and low to add {lower}.", upper=upper, lower=lower)
        tool = TOOLS[self._player.mouse.tool]
        return (tool.short_hint if short else tool.hint)(self._current_class)

    def _first_steps(self) -> str:
        if halves := self._halves():
            upper, lower = halves
            steps = tr(
                "Click high to add {upper}, and low to add {lower}, then press Play.",
                upper=upper,
                lower=lower,
            )
        else:
            steps = tr("Click to add a point of {name}, then press Play.", name=self._current_class)
        return tr("This start is only a guess.") + " " + steps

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
        # Translators: a button that keeps the way in which a table was read.
        return Notice(first, "", (buttons[0], (tr("Keep it"), keep)))

    def _about_point(self, index: int) -> Notice:
        player = self._player
        points = player.frame.points
        own = int(points.labels[index])
        other = player.mouse.label if player.mouse.label != own else (own + 1) % len(points.classes)
        relabel = partial(point_edits.relabel_point, index=index, label=other)
        name = class_name(points.classes, other).text
        buttons = (
            # Translators: two buttons, which give the picked point another class, or delete it.
            (tr("Make it {name}", name=name), partial(player.edit, relabel)),
            (tr("Delete it"), partial(player.edit, point_edits.erase_picked)),
        )
        text = tr("Point {number:,} is picked. Click it again to let go.", number=index + 1)
        return Notice(text, "quiet", buttons)

    def _hint(self, frame: Frame) -> str:
        tool_hint = self._tool_hint()
        if self._player.mouse.tool == "probe":
            return tool_hint
        own = differences(frame.scene.setups, frame.points) if frame.scene.selected else [""]
        if own.index(own[frame.scene.selected]) < frame.scene.selected:
            return _COPY
        now = frame.run.now
        if real := REAL_SETS.get(frame.scene.data.builtin or ""):
            begun = frame.playing or (now and now.step)
            return real.credit if begun else real.credit + " " + tr("Press Space to learn.")
        if now and now.step == 0 and frame.descends and not (frame.playing or self._has_played):
            if self._player.mouse.tool != "point":
                return tool_hint
            if self._has_clicked:
                return tr("Now press Play, or Space, and watch it learn.")
            return self._first_steps()
        if rings := _about_rings(frame):
            return rings
        if frame.setup.features.handles and self._player.mouse.tool == "point":
            handles = listed([*frame.setup.features.handles], last="or")
            # Translators: {handles} is what can be dragged on the plane, such as “A or B”.
            return tr("Drag {handles} to change the features.", handles=handles)
        return (
            "" if self._has_played and self._has_clicked and self._player.mouse.tool == "point" else tool_hint
        )
