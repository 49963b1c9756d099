"""The left panel: the three steps, with the chosen model's options."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from lrviz.gui.memo import Watch
from lrviz.gui.panels.controls import Control, SwitchControl, control_for
from lrviz.gui.player import Player
from lrviz.gui.widgets import button, column, label, row, set_icon
from lrviz.models.base import Descending
from lrviz.models.features import FEATURES, Plain
from lrviz.models.options import Choice, Option, Options, options_of
from lrviz.scene import model_edits
from lrviz.scene.catalogue import FAMILIES, family_of
from lrviz.scene.frame import Frame
from lrviz.scene.scene import Scene

_TRANSFORMS = Choice(
    "Features",
    "The new coordinates in which the model draws its line.",
    {name: kind.title for name, kind in FEATURES.items() if kind is not Plain},
)
_EDITS = {
    "features": model_edits.change_features,
    "model": model_edits.change_model,
    "descent": model_edits.change_descent,
}


class ModelPanel(QScrollArea):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.setObjectName("models")
        self.setFixedWidth(216)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._player = player
        self._forms: dict[object, Form] = {}
        self._buttons = {}
        for name, family in FAMILIES.items():
            choice = self._buttons[name] = button(
                f"  {family.title}", f"model-{name}", "model", family.summary
            )
            choice.setCheckable(True)
            choice.setAutoExclusive(True)
            choice.setIconSize(QSize(18, 18))
            set_icon(choice, name)
            choice.clicked.connect(
                lambda _=False, name=name: player.edit(partial(model_edits.pick_family, name=name))
            )
        self._holder = column()
        content = QWidget()
        content.setObjectName("models-content")
        content.setLayout(
            column(
                label("1  Function set", "heading"), 3, *self._buttons.values(), self._holder, None, spacing=3
            )
        )
        self.setWidget(content)
        self._kind = Watch()
        player.changed.connect(self._show)

    def _show(self, frame: Frame) -> None:
        kind = type(frame.setup.model), type(frame.setup.features)
        if self._kind.changed(kind):
            self._buttons[family_of(frame.setup)].setChecked(True)
            if kind not in self._forms:
                self._forms[kind] = Form(self._player)
                self._holder.addWidget(self._forms[kind])
            for other, form in sorted(self._forms.items(), key=lambda item: item[0] == kind):
                form.setVisible(other == kind)
        self._forms[kind].show_frame(frame)


class Form(QWidget):
    """The options of one kind of model with one kind of features."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player, self._watch = player, Watch()
        setup = player.frame.setup
        model = setup.model if isinstance(setup.model, Descending) else None
        self._controls: dict[tuple[str, str], Control] = {}
        if not isinstance(setup.features, Plain):
            self._add(
                "features", "name", _TRANSFORMS, lambda scene, name: model_edits.pick_features(scene, name)
            )
        for part in ("features", "model", "descent") if model else ("model",):
            options: Options = getattr(setup, part)
            for name, option in options_of(type(options)).items():
                self._add(part, name, option, _EDITS[part])

        self._goodness = label("Likelihood of the points")
        search = "Gradient descent" if model else "Closed form"
        rule = "w ← w − η∇L" if model else "no descent"
        parts: list[QWidget | QLayout | int] = [4, *self._of_step(1)]
        parts += [12, label("2  Goodness of a function", "heading"), self._goodness, *self._of_step(2)]
        parts += [
            12,
            label("3  Find the best function", "heading"),
            row(label(search), None, label(rule, "quiet"), spacing=0),
        ]
        parts += self._of_step(3)
        if model and not model.convex:
            again = button("Another start", "another-start", "plain", "Begin again from other random weights")
            again.clicked.connect(lambda: player.edit(model_edits.another_start))
            parts.append(again)
        if rare := [control for control in self._controls.values() if control.option.advanced]:
            parts += self._folded(rare)
        self.setLayout(column(*parts))

    def _add(self, part: str, name: str, option: Option, edit: Callable[..., Scene]) -> None:
        def commit(read: Callable[[], Any], gesture: object) -> None:
            self._watch = Watch()  # a refused value must be replaced by the true one
            self._player.edit(lambda scene: edit(scene, **{name: read()}), gesture)

        self._controls[part, name] = control_for(part if name == "name" else name, option, commit)

    def _of_step(self, step: int) -> list[QWidget | QLayout]:
        """The step's controls, with its switches side by side."""
        controls = [c for c in self._controls.values() if c.option.step == step and not c.option.advanced]
        switches = [control for control in controls if isinstance(control, SwitchControl)]
        others: list[QWidget | QLayout] = [control for control in controls if control not in switches]
        return [*others, row(*switches, None, spacing=16)] if switches else others

    def _folded(self, controls: list[Control]) -> list[QWidget]:
        fold, inside = button("Advanced", "advanced", "fold", "Show or hide the rarer options"), QWidget()
        inside.setLayout(column(*controls))
        inside.hide()
        fold.setCheckable(True)
        set_icon(fold, "right", "quiet")
        fold.toggled.connect(inside.setVisible)
        fold.toggled.connect(lambda on: set_icon(fold, "down" if on else "right", "quiet"))
        return [fold, inside]

    def show_frame(self, frame: Frame) -> None:
        setup, run = frame.setup, frame.run
        standardizes, start = (
            setup.standardizes(frame.points),
            run.entries[0].function if run.entries else None,
        )
        if not self._watch.changed(setup.model, setup.features, setup.descent, standardizes, run.rate, start):
            return
        automatic = {
            "rate": run.rate,
            "standardize": standardizes,
            "start": start and start.parameters.tolist(),
        }
        for (part, name), control in self._controls.items():
            control.show_value(getattr(getattr(setup, part), name), automatic.get(name))
        if not frame.closed_form:
            self._goodness.setText(f"Cross entropy, {'summed' if setup.descent.sum else 'averaged'}")
