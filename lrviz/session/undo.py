"""Undo and redo, a whole gesture at a time. Steps of descent and looking around are not undone."""

from dataclasses import dataclass, replace

from lrviz.scene.scene import Scene, Show

_MOST_CHANGES = 200
_MOST_POINTS = 16_000_000  # in all the remembered sets together, about 300 MB


@dataclass(frozen=True)
class _Change:
    before: Scene
    show_after: Show
    restarted: bool
    """Whether the change replaced the runs, so that taking it back brings the old ones back."""
    token: object
    """It stays the same through undo and redo."""


class UndoStack:
    def __init__(self) -> None:
        self.past: list[_Change] = []
        self.future: list[_Change] = []
        self.gesture = object()
        """The gesture of the last change; a new object after a change that had none."""

    @property
    def last(self) -> object:
        """The change that undo would take back, if there is one."""
        return self.past[-1] if self.past else None

    @property
    def token(self) -> object:
        """The same whenever the same changes stand."""
        return self.past[-1].token if self.past else None

    def copy(self) -> "UndoStack":
        other = UndoStack()
        other.past = [*self.past]
        other.future = [*self.future]
        return other

    def record(self, before: Scene, after: Scene, gesture: object) -> None:
        """Edits that carry the same gesture object are taken back as one."""
        restarted = [setup.progress for setup in before.setups] != [setup.progress for setup in after.setups]
        if gesture is self.gesture:
            first = self.past.pop()
            before = first.before
            restarted = restarted or first.restarted
        self.past.append(_Change(before, after.show, restarted, object()))
        self.future = []
        self.gesture = gesture or object()
        while len(self.past) > _MOST_CHANGES or (len(self.past) > 1 and self._points() > _MOST_POINTS):
            del self.past[0]

    def undo(self, now: Scene) -> Scene:
        return self._travel(now, self.past, self.future)

    def redo(self, now: Scene) -> Scene:
        return self._travel(now, self.future, self.past)

    def _points(self) -> int:
        return sum(map(len, {change.before.points for change in self.past}))

    def _travel(self, now: Scene, source: list[_Change], target: list[_Change]) -> Scene:
        if not source:
            return now
        change = source.pop()
        self.gesture = object()
        scene = change.before
        moved = {
            key: value for key, value in vars(scene.show).items() if value != vars(change.show_after)[key]
        }
        scene = replace(scene, show=replace(now.show, **moved))
        if not change.restarted:
            setups = [
                replace(then, progress=live.progress) if then.keeps(live.progress, scene.points) else then
                for then, live in zip(scene.setups, now.setups, strict=True)
            ]
            scene = replace(scene, setups=tuple(setups))
        target.append(_Change(now, scene.show, change.restarted, change.token))
        return scene
