"""A student's file in the window: choosing it, and loading it again whenever it is saved."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QProcess, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from lrviz.data.homework import SUFFIX, Homework
from lrviz.files.homework import read_homework, saved_at, write_starter
from lrviz.gui import dialogs
from lrviz.gui.commands import Commands
from lrviz.gui.player import Player
from lrviz.homework.worker import stop_workers
from lrviz.language import tr, tr_as
from lrviz.limits import InputError
from lrviz.scene import guests
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame

_FILES = [tr("Python files") + f" (*{SUFFIX})"]
_SETTLING_MS = 80  # an editor may save in several steps
_PATIENCE = 10  # such waits


def _open_in_editor(path: Path) -> bool:
    """Windows and macOS may run a Python file that is opened, so there the text editor is asked for."""
    if editor := {"win32": ["notepad"], "darwin": ["open", "-t"]}.get(sys.platform):
        return bool(QProcess.startDetached(editor[0], [*editor[1:], str(path)])[0])
    return QDesktopServices.openUrl(QUrl.fromLocalFile(path))


class OwnCode(QObject):
    def __init__(self, window: QWidget, player: Player, commands: Commands) -> None:
        super().__init__(window)
        self._player = player
        self._homework: Homework | None = None
        self._absences = 0
        self._watcher = QFileSystemWatcher(self)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self._reload)
        self._watcher.fileChanged.connect(self._soon)
        self._watcher.directoryChanged.connect(self._soon)
        choose = partial(dialogs.ask_path, window, tr("Use my own code"), _FILES, self.use)
        begin = partial(dialogs.ask_path, window, tr("Write a starter file"), _FILES, self._begin, "homework")
        commands.add("own-code", tr("&Use my own code…"), choose)
        commands.add("starter", tr("&Write a starter file…"), begin)
        commands.add(
            "edit-code",
            tr("Open my code in an &editor"),
            self._edit,
            offered=lambda f: bool(guests.homework_in(f.scene)),
        )
        player.changed.connect(self._follow)

    def offer(self, path: Path) -> None:
        """For a file that was dropped or opened, which may be anybody's."""
        text = tr(
            "{name} is a program, and can do all that you can. Run it only if you trust it.", name=path.name
        )
        self._player.say(
            text,
            "",
            (tr("Run it"), partial(self.use, path)),
            (tr_as("do not run the program", "Leave it"), self._player.set_mouse),
        )

    def use(self, path: Path) -> None:
        def edit(scene: Scene) -> Scene:
            return guests.with_guest(scene, read_homework(path))

        self._player.edit(edit)
        workspace = self._player.workspace
        if not (workspace.refusal or workspace.playing):
            self._player.do(lambda workspace: workspace.toggle_play())

    def _begin(self, path: Path) -> None:
        try:
            write_starter(path)
        except InputError as error:
            self._player.refuse(str(error))
            return
        self.use(path)
        self._open(path)

    def _edit(self) -> None:
        assert self._homework
        self._open(self._homework.path)

    def _open(self, path: Path) -> None:
        if not _open_in_editor(path):
            self._player.say(
                tr("No editor was found: open {path} in yours. Each save loads it again.", path=path)
            )

    def _soon(self) -> None:
        if not self._settling.isActive():  # a busy folder must not put it off
            self._settling.start()

    def _follow(self, frame: Frame) -> None:
        homework = guests.homework_in(frame.scene)
        if homework == self._homework:
            return
        self._homework = homework
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if homework:
            self._soon()  # Undo may have brought an older text back
        elif not guests.homework_in(self._player.own.as_edited):  # which a lesson has only put aside
            stop_workers()

    def _reload(self) -> None:
        old = self._homework
        if old is None:
            return
        # An editor that saves by renaming leaves a new file, which only its folder tells of.
        watched = self._watcher.files() + self._watcher.directories()
        if paths := [
            str(path) for path in (old.path, old.path.parent) if path.exists() and str(path) not in watched
        ]:
            self._watcher.addPaths(paths)
        # An editor may remove the file for a moment, so it is gone only if it stays away.
        self._absences = self._absences + 1 if saved_at(old.path) is None else 0
        if self._absences == _PATIENCE:
            self._player.say(tr("{name} is gone; lrviz goes on with its last text.", name=old.path.name))
        if 0 < self._absences < _PATIENCE:
            self._settling.start()
        if self._absences:
            return
        try:
            new = read_homework(old.path)
        except InputError as error:
            self._player.refuse(str(error))
            return
        if new != old:
            self._player.do(lambda workspace: workspace.travel(partial(guests.reloaded, homework=new)))

    def end(self) -> None:
        self._homework = None
        stop_workers()
