"""The scene as a file: its path, whether it has unsaved changes, and the files used lately."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lrviz.files.disk import fingerprint
from lrviz.files.scene_tables import only_columns_shown, private_kept, unshown_columns
from lrviz.files.scenes import SUFFIX, open_scene, with_suffix
from lrviz.gui import dialogs
from lrviz.gui.files.saver import Result, Saver
from lrviz.gui.player import Player
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.scene.guests import left_out
from lrviz.scene.scene import Scene

SCENES = tr("lrviz scenes") + f" (*{SUFFIX})"
_MOST_RECENT = 8


def _nothing() -> None:
    pass


def recent_files() -> list[Path]:
    paths = dialogs.settings().value("recent", [], type=list)
    return [Path(path) for path in paths] if isinstance(paths, list) else []


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    dialogs.settings().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])


def _content(scene: Scene, last_edit: object) -> object:
    """What an edit changes. Steps and looking around are saved too, but are not worth a question.

    Weights that are set by hand look like a step in the scene, so the last edit counts as well.
    """
    setups = [(setup.model, setup.features, setup.descent) for setup in scene.setups]
    return scene.data, scene.kept, setups, last_edit


class Document:
    def __init__(self, window: QWidget, player: Player, path: Path | None) -> None:
        self._window = window
        self._player = player
        self.saver = Saver(window)
        self.path = path
        self._saved = self.content
        self.version = fingerprint(path) if path else None
        """Of the file that this work began from, or was last saved as."""
        self._whole: dict[object, bool] = {}
        """For a file and its tables: whether the user lets it hold their other columns."""
        self._know(player.own.as_edited, path)

    @staticmethod
    def _key(scene: Scene, path: Path) -> object:
        return path, frozenset(data.origin.table for data in (scene.data, *scene.kept) if data.origin)

    def _know(self, scene: Scene, path: Path | None) -> None:
        if path:
            self._whole[self._key(scene, path)] = True
            remember(path)

    @property
    def name(self) -> str:
        return self.path.name if self.path else self._player.own.as_edited.data.title

    @property
    def stem(self) -> str:
        """A name to suggest for a new file."""
        name = re.sub(r"\.[A-Za-z]{2,5}\b", "", self.name)
        return re.sub(r'[\\/:*?"<>|]', " ", name).strip() or "scene"

    @property
    def content(self) -> object:
        own = self._player.own
        return _content(own.as_edited, own.history.token)

    @property
    def modified(self) -> bool:
        return self.content != self._saved

    @property
    def at_risk(self) -> bool:
        """Trying models on a built-in set or an untouched table is not work that could be lost."""
        scene = self._player.own.as_edited
        return self.modified and bool(self.path or any(data.is_work for data in (scene.data, *scene.kept)))

    def before_dropping(self, then: Callable[[], object]) -> None:
        self.saver.finish()
        if not self.at_risk:
            then()
            return
        if self.path:
            question = tr("Save your changes to “{name}” first?", name=self.name)
        elif self._player.parked:
            question = tr("Save your work from before the lesson as a scene first?")
        else:
            question = tr("Save your work as a scene first?")
        answers = {tr("Save"): lambda: self.save(then), tr("Don't save"): then}
        dialogs.ask(self._window, tr("Unsaved work"), question, answers)

    def open(self, path: Path, *, as_unsaved: bool = False, then: Callable[[], object] = _nothing) -> None:
        """The file is read first, so that a damaged one changes nothing and asks nothing."""
        version = fingerprint(path)
        try:
            scene = open_scene(path)
        except InputError as error:
            self._player.refuse(str(error))
            return

        def adopt() -> None:
            if fingerprint(path) != version:  # the answer to the question was to save over this very file
                self.open(path, as_unsaved=as_unsaved, then=then)
                return
            self.adopt(scene, None if as_unsaved else path)
            self.version = version
            then()

        self.before_dropping(adopt)

    def adopt(self, scene: Scene, path: Path | None) -> None:
        self.path = path
        self._saved = path and _content(scene, None)
        self._player.load(scene)
        self._know(scene, path)

    def save(self, then: Callable[[], object] = _nothing) -> None:
        self.saver.finish()
        path = self.path
        if path is None:
            self.save_as(then)
        elif fingerprint(path) in (None, self.version):
            self._write(path, then)
        else:
            dialogs.ask(
                self._window,
                tr("The file has changed"),
                tr(
                    "“{name}” has changed since this work was opened from it, perhaps in another window. "
                    "Replacing it would lose those changes.",
                    name=path.name,
                ),
                {tr("Save as…"): lambda: self.save_as(then), tr("Replace"): lambda: self._write(path, then)},
            )

    def save_as(self, then: Callable[[], object] = _nothing) -> None:
        def write(path: Path) -> None:
            self._write(with_suffix(path), then)

        dialogs.ask_path(self._window, tr("Save scene"), [SCENES], write, self.stem)

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        """An earlier answer about private columns holds, unless it would now leave out the user's work."""
        scene, now = self._player.own.scene, self.content
        columns = unshown_columns(scene)
        key = self._key(scene, path)
        loses_work = any(data.is_work for data in private_kept(scene))

        def write(*, whole: bool) -> None:
            content = now if whole or not loses_work else None
            written = partial(self._written, scene, content, path, then)
            self.saver.save(scene if whole else only_columns_shown(scene), path, written)
            if self.saver.busy:
                self._player.say(tr("Saving {name}…", name=path.name), "quiet")

        def answered(*, whole: bool) -> None:
            self._whole[key] = whole
            write(whole=whole)

        if not columns or self._whole.get(key) or (key in self._whole and not loses_work):
            write(whole=self._whole.get(key, True))
            return
        question = tr(
            "The scene can keep {columns}, so that you can choose them later. Whoever gets the file "
            "could then read them. Columns of names and identifiers are left out either way.",
            columns=columns,
        )
        answers = {
            tr("Keep the columns"): partial(answered, whole=True),
            tr("Only the columns shown"): partial(answered, whole=False),
        }
        dialogs.ask(self._window, tr("Your table's other columns"), question, answers)

    def _written(
        self, scene: Scene, content: object, path: Path, then: Callable[[], object], result: Result
    ) -> None:
        if isinstance(result, InputError):
            self._player.refuse(str(result))
            return
        self.path = path
        self._saved = content
        self.version = result
        remember(path)
        news = tr("Saved {name}.", name=path.name)
        if note := left_out(scene):
            news += " " + note
        self._player.say(news, "" if note else "quiet")
        if then is not _nothing:
            self.before_dropping(then)  # it may have been edited while it was written
