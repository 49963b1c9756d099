"""Reads the lesson again when its deck has been exported again."""

from collections.abc import Callable

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from lrviz.files import decks
from lrviz.files.lessons import is_deck, open_lesson
from lrviz.gui.lesson.navigator import Navigator
from lrviz.gui.player import Player
from lrviz.limits import InputError

_EXPORT_MS = 700  # in which a deck that is being written does not change


class DeckWatcher(QObject):
    def __init__(self, player: Player, navigator: Navigator, take_words: Callable[[], bool]) -> None:
        super().__init__(navigator)
        self._player = player
        self._navigator = navigator
        self._take_words = take_words
        self._watcher = QFileSystemWatcher(self)
        self._exported = QTimer(self, singleShot=True)
        self._exported.timeout.connect(self.follow)
        self._watcher.fileChanged.connect(lambda: self._exported.start(_EXPORT_MS))
        navigator.turned.connect(self._watch)

    def _watch(self) -> None:
        up = self._navigator.up
        deck = [str(up.lesson.deck.path)] if up and up.lesson.deck and up.lesson.deck.path.exists() else []
        if deck != (watched := self._watcher.files()):
            for path in watched:
                self._watcher.removePath(path)
            for path in deck:
                self._watcher.addPath(path)
                self._exported.start(0)  # it may have changed while the lesson waited

    def follow(self) -> None:
        up = self._navigator.up
        deck = up and up.lesson.deck
        if not deck or decks.stamp_of(deck.path) == deck.stamp:
            return
        if self._take_words():
            self.reread()
        else:  # the words that wait to be mended would lose their page
            self._exported.start(_EXPORT_MS)

    def reread(self) -> None:
        visit = self._navigator.visit
        assert visit
        untouched = not visit.modified
        try:
            bare = is_deck(visit.path) and untouched
            lesson = (
                open_lesson(visit.path)
                if bare
                else open_lesson(visit.lesson.path, visit.lesson.text, trusting=visit.trusting)
            )
        except InputError as error:
            self._player.refuse(str(error))
            return
        if visit.lesson.deck and not lesson.deck:  # it is still being written
            self._exported.start(_EXPORT_MS)
            return
        visit.saved = lesson.text if untouched else visit.saved
        self._navigator.show_reread(visit, lesson)
