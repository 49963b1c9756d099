"""Writing a scene. A large one is written on a thread, so that the window goes on."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject

from lrviz.files.disk import fingerprint
from lrviz.files.scenes import save_scene
from lrviz.gui.task import Task
from lrviz.limits import InputError
from lrviz.scene.scene import Scene
from lrviz.slices import awaited, between

MANY_POINTS = 100_000  # whose saving takes long enough to be felt
Result = str | InputError | None
"""The file's fingerprint, or why it could not be written."""
_writer = ThreadPoolExecutor(1)


def is_large(scene: Scene) -> bool:
    return sum(len(data.points) for data in (scene.data, *scene.kept)) > MANY_POINTS


def _written(scene: Scene, path: Path) -> Result:
    try:
        save_scene(scene, path)
    except InputError as error:
        return error
    return fingerprint(path)


class Saver(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._task = Task(self)
        self._under_way: tuple[Future[Result], Callable[[Result], object]] | None = None

    @property
    def busy(self) -> bool:
        return self._under_way is not None

    def save(self, scene: Scene, path: Path, done: Callable[[Result], object]) -> None:
        self.finish()
        if not is_large(scene):
            done(_written(scene, path))
            return
        self._under_way = _writer.submit(_written, scene, path), done
        self._task.start(between(0, 1, awaited(self._under_way[0])), lambda _: self.finish())

    def finish(self) -> None:
        """Wait for the one that is under way, if there is one."""
        under_way, self._under_way = self._under_way, None
        self._task.cancel()
        if under_way:
            writing, done = under_way
            done(writing.result())
