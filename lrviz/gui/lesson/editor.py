"""Editing the lesson that is up. An edit makes a new text, which counts only if it has no mistake."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QMimeData, QObject
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QWidget

from lrviz.files import decks, lesson_edits
from lrviz.files.disk import write_bytes
from lrviz.files.drafts import Draft, Entry
from lrviz.files.lesson_files import PICTURES, brought_into, check_picture, unused_path
from lrviz.files.lessons import FORMAT, in_file, open_lesson
from lrviz.files.slide_keys import MOST_HEADING, NEW_KEYS
from lrviz.gui import dialogs
from lrviz.gui.lesson.adding import MY_LESSON
from lrviz.gui.lesson.deck_watcher import DeckWatcher
from lrviz.gui.lesson.gallery import LESSONS
from lrviz.gui.lesson.presenter import Presenter
from lrviz.gui.lesson.saving import Saving, draft_of
from lrviz.gui.lesson.visit import Visit
from lrviz.gui.lesson.words_form import WordsForm
from lrviz.gui.player import Notice, Player
from lrviz.language import local, mapped, tr
from lrviz.lessons.live import LiveSlide
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.lessons.slides import Box, Lesson, Staging
from lrviz.limits import InputError
from lrviz.scene.scene import Scene

_MOST_EDITS = 200
_PICTURE_FILES = [tr("Pictures") + f" ({' '.join(f'*{suffix}' for suffix in PICTURES)})"]
Change = Callable[[Draft], Draft]


class Editor(QObject):
    def __init__(self, window: QWidget, player: Player, presenter: Presenter) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._presenter = presenter
        self.navigator = navigator = presenter.navigator
        self.saving = Saving(window, player, navigator)
        self.form = WordsForm()
        self._to_heading: str | None = None
        """That of a new slide, which takes the keys when it arrives."""
        self.deck_watcher = DeckWatcher(player, navigator, self.flush)
        self.saving.saved.connect(self._warn_of_unkept)
        self.form.left.connect(self.flush)
        self.form.typed.connect(navigator.stay)
        presenter.boxed.connect(self.set_box)
        presenter.arranged.connect(self._follow)

    @property
    def visit(self) -> Visit:
        assert self.navigator.visit
        return self.navigator.visit

    @property
    def on(self) -> bool:
        return self.navigator.editing and self.navigator.up is not None

    def toggle(self) -> None:
        """A lesson of the course is edited as a copy of the user's own."""
        if self.visit.shipped and not self.on:
            self.saving.save_as(self.visit, self.toggle)
            return
        if self._presenter.presenting:
            self._presenter.stop_presenting()
        self.navigator.editing = not self.on
        self._presenter.at_workbench = False
        self.navigator.show_reworded(self.visit, self.visit.lesson)

    def new_lesson(self) -> None:
        def write(path: Path) -> None:
            title = path.stem[:MOST_HEADING]
            draft = Draft("", (Entry().changed(heading=title, layout="title"),)).changed(
                format=FORMAT, title=title
            )
            try:
                write_bytes(path, draft.text.encode())
            except InputError as error:
                self._player.refuse(str(error))
                return
            self.navigator.editing = True
            self.navigator.open(path, 0)

        dialogs.ask_path(self._window, tr("A new lesson"), [LESSONS], write, local(MY_LESSON))

    def _follow(self) -> None:
        up = self.navigator.up
        self.navigator.editing &= up is not None and not self.visit.shipped
        if up and self.on and not self.navigator.current:
            return
        being_typed = up and self._typed_on == up.beat.slide and self.form.changes()
        for visit in self.navigator.visits.values():
            visit.in_form = None  # a field that is hidden or left meanwhile must not be taken as typed
        if up and self.on:
            if not being_typed:
                self.form.show_slide(up.slide)
            if self._to_heading == up.slide.heading:
                self._to_heading = None
                self.form.type_heading()
            self.visit.in_form = up.beat.slide

    @property
    def _typed_on(self) -> int | None:
        """The slide whose words are in the form, unless it is gone or another lesson is on its way."""
        return self.visit.in_form if self.navigator.visit else None

    def _read(self, change: Change, *remedies: tuple[str, Callable[[], object]]) -> Lesson | None:
        """The lesson with the change, which has gone on the undo stack; or None, with the reason said."""
        visit = self.visit
        try:
            draft = change(before := draft_of(visit.lesson))
            if any(
                entry.in_range or entry.keys.keys() & NEW_KEYS or "scene" in entry.keys.get("reveal", ())
                for entry in draft.entries
            ):
                draft = draft if draft.keys.get("format") == FORMAT else draft.changed(format=FORMAT)
            visit.trusting |= not visit.lesson.confined
            lesson = open_lesson(visit.lesson.path, draft.text, trusting=visit.trusting)
        except InputError as error:
            reason = mapped(str.removeprefix, str(error), in_file(visit.lesson.path, ""))
            self._player.say(reason, "refusal", *remedies)
            return None
        # With its deck's marks, or after a new export an undo would take the old pages for the new.
        text = before.text if visit.lesson.deck else visit.lesson.text
        visit.saved = visit.saved if visit.modified else text
        visit.past = [*visit.past[-_MOST_EDITS:], (text, visit.slide)]
        visit.future = []
        return lesson

    def flush(self) -> bool:
        """Take what has been typed. Words with a mistake stay in their field, and nothing may go on."""
        remedy = tr("Drop those words"), self._drop_words
        if self._typed_on is not None and (changes := self.form.changes()):
            return self._reword(changes, remedy)
        if self._player.notice and remedy in self._player.notice.buttons:
            self._player.set_mouse()
        return True

    def _reword(self, words: dict[str, Any], *remedies: tuple[str, Callable[[], object]]) -> bool:
        slide = self._typed_on
        assert slide is not None
        reword = partial(lesson_edits.reworded, lesson=self.visit.lesson, slide=slide, words=words)
        if lesson := self._read(reword, *remedies):
            self.form.mark_taken()
            self._player.notice = None
            self.navigator.show_reworded(self.visit, lesson)
        return lesson is not None

    def _drop_words(self) -> None:
        """The fields that have no mistake are taken."""
        changes = self.form.changes()
        self.form.mark_taken()
        for key, value in changes.items():
            if self._typed_on is not None:
                self._reword({key: value})
        self._follow()
        self._player.set_mouse()

    def apply(
        self,
        change: Callable[[Draft, Rehearsal, int], Draft],
        to: int = 0,
        *,
        revealed: bool = False,
        done: str = "",
    ) -> bool:
        """The change is given the slide that is up or on its way. Then the one `to` places on is put up."""
        if not self.flush():
            return False
        slide = self.visit.slide
        lesson = self._read(lambda draft: change(draft, self.visit.rehearsal, slide))
        if lesson:
            self.navigator.editing = True
            self._presenter.at_workbench = False
            self.navigator.show_edited(
                lesson, slide + to, revealed=revealed, offer=Notice(done, "quiet") if done else None
            )
        return lesson is not None

    def _revise(self, change: Callable[[Draft, Rehearsal, int], Draft], **how: Any) -> None:
        """A change that is made from what is in sight must go into no other slide."""
        if self.navigator.stay():
            self.apply(change, **how)

    def set_keys(self, **keys: Any) -> None:
        self._revise(lambda draft, _, slide: draft.with_keys(slide, **keys))

    def travel(self, *, back: bool) -> None:
        visit = self.visit
        source, target = (visit.past, visit.future) if back else (visit.future, visit.past)
        if not source:
            return
        text, slide = source[-1]
        try:
            lesson = open_lesson(visit.lesson.path, text, trusting=visit.trusting)
        except InputError as error:  # a table that it named has gone
            self._player.refuse(str(error))
            return
        source.pop()
        target.append((visit.lesson.text, visit.slide))
        self.navigator.show_edited(lesson, slide)

    def _scene(self) -> Scene:
        """The slide's, or for one that has none yet, the user's own."""
        up = self.navigator.up
        return (self._player.workspace if up and up.slide.live else self._player.own).scene

    def add(self, entry: Entry) -> None:
        if self.apply(
            lambda draft, rehearsal, slide: lesson_edits.inserted(draft, rehearsal, slide + 1, entry), 1
        ):
            self._to_heading = entry.keys.get("heading")

    def add_live(self) -> None:
        keys = lesson_edits.scene_keys(self._scene(), Staging(views=("loss",)))
        self.add(Entry().changed(heading="A live slide", **keys))  # English

    def duplicate(self) -> None:
        self.add(lesson_edits.entry_of(self.visit.rehearsal, self.visit.slide))

    def move(self, steps: int) -> None:
        if 0 <= self.visit.slide + steps < len(self.visit.lesson.slides):
            self.apply(
                lambda draft, rehearsal, slide: lesson_edits.moved(draft, rehearsal, slide, slide + steps),
                steps,
            )

    def set_box(self, box: Box | None) -> None:
        scene = self._scene()
        self._revise(lambda draft, rehearsal, slide: lesson_edits.boxed(draft, rehearsal, slide, box, scene))

    def stage(self, **staging: Any) -> None:
        """Choose what the slide shows. A scene that has been set up for its opening is kept along."""
        up, live = self.navigator.up, self._player.workspace
        assert up and isinstance(live, LiveSlide)
        if live.off_script and not up.beat.revealed:
            self.keep_as_slide(**staging)
        elif self.unkept:
            self._warn_of_unkept()
        else:
            again = {key: value for key, value in staging.items() if key in up.slide.beats[-1].change}
            keys = staging | ({"reveal": again} if again and up.slide.beats[1:] else {})
            self._revise(lambda draft, _, slide: draft.with_keys(slide, **keys), revealed=up.beat.revealed)

    def keep_as_slide(self, **staging: Any) -> None:
        assert self.navigator.up
        scene = self._scene()
        shown = replace(self.navigator.up.staging, **staging)
        if views := staging.get("views"):
            scene = scene.with_show(
                views=(views[0], next(each for each in (*scene.show.views, "entropy") if each != views[0])),
                enlarged=0,
            )
        up = self.navigator.up
        steps = [[run.now and run.now.step for run in each.runs] for each in (up.opening, self._player.frame)]
        same = not (self.unkept or up.beat.revealed) and steps[0] == steps[1]
        self._revise(
            lambda draft, _, slide: lesson_edits.kept_as_slide(draft, slide, scene, shown, same_run=same),
            done=tr("The slide now opens like this."),
        )

    @property
    def unkept(self) -> bool:
        """Whether the scene has been edited, and is not yet the slide's."""
        live = self._player.workspace
        return self.on and isinstance(live, LiveSlide) and live.off_script and bool(live.history.past)

    def _warn_of_unkept(self) -> None:
        if self.unkept:
            keeps = (
                (tr("Keep as this slide"), self.keep_as_slide),
                (tr("Keep as the reveal"), self.keep_as_reveal),
            )
            self._player.say(tr("Your changes to the plane are not in the lesson yet."), "refusal", *keeps)

    @property
    def unkept_slide(self) -> int | None:
        """The one that is up, or else the first, whose scene has been edited and not kept."""
        if not self.on:
            return None
        others = (
            page.beat.slide
            for at, (page, state) in sorted(self.visit.left.items())
            if at != self.visit.index and state.off_script and state.undo.past
        )
        return self.visit.slide if self.unkept else next(others, None)

    def before_closing(self, then: Callable[[], object]) -> None:
        if (slide := self.unkept_slide) is None:
            then()
            return
        question = tr(
            "Your changes to the plane of slide {number} are not in the lesson yet.", number=slide + 1
        )
        dialogs.ask(self._window, tr("Unsaved work"), question, {tr("Close now"): then})

    def keep_as_reveal(self) -> None:
        scene = self._scene()
        self._revise(
            partial(lesson_edits.kept_as_reveal, scene=scene),
            revealed=True,
            done=tr("In the talk, the next press will play to this."),
        )

    def toggle_claim(self, claim: str) -> None:
        if not (self.flush() and self.navigator.stay()):
            return
        beat = self.visit.lesson.beats[self.visit.index]
        old = [each.text for each in beat.claims]
        keys = {"claims": [each for each in old if each != claim] + [claim] * (claim not in old) or None}
        values: dict[str, Any] = {"reveal": keys} if beat.revealed else keys
        if lesson := self._read(lambda draft: draft.with_keys(beat.slide, **values)):
            self.navigator.show_reworded(self.visit, lesson)

    def take_picture(self, given: QMimeData) -> bool:
        """Whether it was a picture, for the slide that is being edited."""
        files = [Path(url.toLocalFile()) for url in given.urls() if url.isLocalFile()]
        if self.on and len(files) == 1 and files[0].suffix.lower() in PICTURES:
            self.use_picture(files[0])
        elif self.on and not files and given.hasImage():
            self.use_picture(QImage(given.imageData()))
        else:
            return False
        return True

    def ask_for_picture(self, *, new_slide: bool = False) -> None:
        dialogs.ask_path(
            self._window, tr("A picture"), _PICTURE_FILES, partial(self.use_picture, new_slide=new_slide)
        )

    def use_picture(self, picture: Path | QImage, *, new_slide: bool = False) -> None:
        """It is copied beside the lesson. A page of the deck, or a title, gets a new slide after it."""
        assert self.navigator.up
        folder = self.visit.lesson.path.parent
        try:
            if isinstance(picture, QImage):
                QImageWriter(buffer := QBuffer(), b"png").write(picture)
                write_bytes(picture := unused_path(folder / "picture.png"), bytes(buffer.data().data()))
            check_picture(picture)
            name = brought_into(folder, picture)
        except InputError as error:
            self._player.refuse(str(error))
            return
        slide = self.navigator.up.slide
        if new_slide or slide.page is not None or slide.is_title:
            self.add(Entry().changed(heading=Path(name).stem[:MOST_HEADING], picture=name))
        else:
            # A picture alone would stand in the place of a scene that the slide only goes on with.
            goes_on = slide.live and not (slide.beats[0].change or slide.scene)
            self.set_keys(picture=name, **({"plane": True} if goes_on else {}))

    def find_file(self) -> None:
        """For the deck or the picture that the slide lacks."""
        trouble = self.navigator.up and self.navigator.up.slide.trouble
        if not trouble:
            return
        if trouble.outside:
            self.visit.trusting = True
            self.deck_watcher.reread()
        elif trouble.key == "picture":
            self.ask_for_picture()
        else:
            dialogs.ask_path(
                self._window, tr("Find the deck"), [tr("PDF decks") + " (*.pdf)"], self._use_deck
            )

    def _use_deck(self, path: Path) -> None:
        def found(draft: Draft, rehearsal: Rehearsal, slide: int) -> Draft:
            decks.open_deck(path)
            return draft.changed(deck=brought_into(self.visit.lesson.path.parent, path))

        self.apply(found)
