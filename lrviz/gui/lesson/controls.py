"""The few controls that a slide puts on show."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame, QSizePolicy

from lrviz.gui.memo import Watch
from lrviz.gui.panels.controls import Control, WeightsControl, control_for
from lrviz.gui.panels.models import EDITS, WEIGHTS, automatic_values
from lrviz.gui.player import Player
from lrviz.gui.scaling import rescale
from lrviz.gui.widgets import column, styled
from lrviz.models.options import options_of
from lrviz.scene import model_edits, point_edits, split_edits
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame

_EDITS = EDITS | {"recipe": point_edits.change_recipe, "split": split_edits.change_split}


def _part(scene: Scene, part: str) -> Any:
    return getattr(scene.setup if part in EDITS else scene.data, part)


class SlideControls(QFrame):
    """A control that the model on show does not have is left out."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        styled(self, "card")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.names: tuple[str, ...] = ()
        self._player = player
        self._kinds = Watch()
        self._values = Watch()
        self._controls: dict[tuple[str, str], Control] = {}
        self._layout = column(spacing=4)
        self._layout.setContentsMargins(10, 5, 8, 5)
        self.setLayout(self._layout)

    def _commit(self, part: str, name: str, read: Callable[[], Any], gesture: object) -> None:
        def edit(scene: Scene) -> Scene:
            return _EDITS[part](scene, **{name: read()}) if part else model_edits.set_weights(scene, read())

        self._values = Watch()
        self._player.edit(edit, gesture)

    def _build(self, scene: Scene) -> None:
        for control in self._controls.values():
            control.hide()
            control.deleteLater()
        self._controls = {}
        self._values = Watch()
        for name in self.names:
            if name == "weights" and model_edits.start_size(scene):
                self._controls["", name] = WeightsControl(name, WEIGHTS, partial(self._commit, "", name))
            for part in _EDITS:
                kind: type = type(_part(scene, part))
                if option := options_of(kind).get(name):
                    self._controls[part, name] = control_for(name, option, partial(self._commit, part, name))
        for control in self._controls.values():
            self._layout.addWidget(control)
        rescale(self)
        self.setVisible(bool(self._controls))

    def show_frame(self, frame: Frame) -> None:
        parts = [_part(frame.scene, part) for part in _EDITS]
        now = frame.run.now
        if self._kinds.changed(self.names, [*map(type, parts)]):
            self._build(frame.scene)
        if not (self._controls and self._player.figures_due()):
            return
        automatic = automatic_values(frame)
        weights = now.function.parameters.tolist() if now and "weights" in self.names else ()
        if self._values.changed(parts, automatic, weights):
            for (part, name), control in self._controls.items():
                control.show_value(
                    getattr(_part(frame.scene, part), name) if part else weights, automatic.get(name)
                )
