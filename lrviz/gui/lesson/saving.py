"""A lesson as a file: saving it, and a copy of it with its files."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from lrviz.files.disk import fingerprint, write_bytes
from lrviz.files.drafts import Draft
from lrviz.files.following import with_marks
from lrviz.files.lesson_files import moved, save_with_files
from lrviz.files.lessons import is_deck, open_lesson
from lrviz.gui import dialogs
from lrviz.gui.files.document import remember
from lrviz.gui.lesson.gallery import LESSONS
from lrviz.gui.lesson.navigator import Navigator
from lrviz.gui.lesson.visit import Visit
from lrviz.gui.player import Player
from lrviz.language import local, tr
from lrviz.lessons.slides import Lesson
from lrviz.limits import InputError


def draft_of(lesson: Lesson) -> Draft:
    """With the marks by which its pages can be found again."""
    draft = Draft.of(lesson.text)
    return with_marks(draft, lesson.deck) if lesson.deck and "deck_marks" not in draft.keys else draft


class Saving(QObject):
    saved = Signal()

    def __init__(self, window: QWidget, player: Player, navigator: Navigator) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._navigator = navigator

    @property
    def unsaved(self) -> list[Visit]:
        return [visit for visit in self._navigator.visits.values() if visit.modified]

    def before_closing(self, then: Callable[[], object], given_up: Collection[Visit] = ()) -> None:
        """A lesson that is given up stays unsaved, because a later question may call the closing off."""
        visit = next((visit for visit in self.unsaved if visit not in given_up), None)
        if visit is None:
            then()
            return
        go_on = partial(self.before_closing, then, [*given_up, visit])
        question = tr("Save your changes to the lesson “{title}” first?", title=visit.lesson.title)
        dialogs.ask(
            self._window,
            tr("Unsaved work"),
            question,
            {tr("Save"): partial(self.save, visit, go_on), tr("Don't save"): go_on},
        )

    def save(self, visit: Visit, then: Callable[[], object] = lambda: None) -> None:
        if visit.shipped or is_deck(visit.path):
            self.save_as(visit, then)
        elif fingerprint(visit.path) in (None, visit.version):
            self._write(visit, then, visit.path)
        else:
            question = tr(
                "“{file}” has changed since it was opened here. Replacing it loses that.",
                file=visit.path.name,
            )
            answers = {
                tr("Save as…"): partial(self.save_as, visit, then),
                tr("Replace"): partial(self._write, visit, then, visit.path),
            }
            dialogs.ask(self._window, tr("The file has changed"), question, answers)

    def save_as(self, visit: Visit, then: Callable[[], object] = lambda: None) -> None:
        path = visit.lesson.path
        name = path.name if visit.shipped else str(path.resolve())
        dialogs.ask_path(
            self._window, tr("Save the lesson"), [LESSONS], partial(self._write, visit, then), name
        )

    def _write(self, visit: Visit, then: Callable[[], object], path: Path) -> None:
        """In another folder, it takes a copy of its files along."""
        try:
            self._navigator.check_free(path, but=visit)
            draft = draft_of(visit.lesson)
            folder = visit.lesson.path.parent
            if folder.resolve() != path.parent.resolve():
                draft = moved(
                    draft, folder, path.parent, anywhere=visit.trusting or not visit.lesson.confined
                )
            lesson = open_lesson(path, draft.text, trusting=visit.trusting)
            write_bytes(path, lesson.text.encode())
        except InputError as error:
            self._player.refuse(str(error))
            return
        self._navigator.visits.pop(visit.path.resolve(), None)
        self._navigator.visits[path.resolve()] = visit
        if path.parent.resolve() != folder.resolve():  # the earlier texts name the files by their old places
            visit.past, visit.future = [], []
        visit.path = path
        visit.version = fingerprint(path)
        visit.saved = lesson.text
        self._navigator.show_reworded(visit, lesson)
        remember(path)
        self._player.say(tr("Saved {file}.", file=path.name), "quiet")
        self.saved.emit()
        then()

    def save_copy(self, visit: Visit) -> None:
        def write(folder: Path) -> None:
            lesson = visit.lesson
            try:
                save_with_files(
                    draft_of(lesson), lesson.path, folder, anywhere=visit.trusting or not lesson.confined
                )
            except InputError as error:
                self._player.refuse(str(error))
            else:
                self._player.say(
                    tr("The folder {folder} has the lesson and all its files.", folder=folder.name), "quiet"
                )

        # Translators: the name that is suggested for a folder.
        name = local(tr("{name} copy", name=visit.lesson.path.stem))
        dialogs.ask_path(self._window, tr("A new folder for the copy"), [], write, name)
