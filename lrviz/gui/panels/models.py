"""The left panel: the three steps, with the chosen model's options."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QLayout, QMenu, QPushButton, QScrollArea, QSizePolicy, QWidget

from lrviz.families import FAMILIES
from lrviz.gui.commands import Commands
from lrviz.gui.memo import Watch
from lrviz.gui.panels.controls import Control, SwitchControl, WeightsControl, control_for
from lrviz.gui.player import Player
from lrviz.gui.saying import said, say
from lrviz.gui.widgets import action_button, attach_menu, button, column, label, named, row, set_icon
from lrviz.language import tr
from lrviz.models.base import Descending, SingleLayer
from lrviz.models.features import FEATURES, Plain
from lrviz.models.generative import Generative
from lrviz.models.options import Choice, Numbers, Option, Options, Priors, options_of
from lrviz.scene import model_edits
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame

WEIGHTS = Numbers("w, b", tr("Type the weights and then the bias; descent goes on from them."))
EDITS = {
    "features": model_edits.change_features,
    "model": model_edits.change_model,
    "descent": model_edits.change_descent,
}
_STEPS = {
    1: (tr("Function set"), tr("All the functions that may be chosen from. Other books call it the model.")),
    2: (
        tr("Goodness of a function"),
        tr("A function is judged by its loss, or cost: one number that is lower the better it fits."),
    ),
    3: (
        tr("Find the best function"),
        tr("The search for the least loss. Other books call it training, fitting or optimisation."),
    ),
}


def _step(number: int) -> QLabel:
    title, tip = _STEPS[number]
    heading = named(label(f"{number}  " + title, "heading"), f"step-{number}", title, tip)
    heading.setWordWrap(True)  # or a long translation would push the controls out of the panel
    return heading


class ModelPanel(QWidget):
    def __init__(self, player: Player, commands: Commands) -> None:
        super().__init__()
        self.setFixedWidth(216)
        self._player = player
        self._commands = commands
        self._kind = Watch()
        self._forms: dict[object, Form] = {}
        self._buttons = dict[str, QPushButton]()
        more = QMenu(self)
        for name, family in FAMILIES.items():
            if family.main:
                self._buttons[name] = self._choice(name, family.title, family.summary)
                self._buttons[name].clicked.connect(commands[f"model-{name}"].trigger)
            else:
                more.addAction(commands[f"model-{name}"])
        more.addSeparator()
        more.addActions([commands[name] for name in ("guest", "own-code", "starter")])
        self._more = self._choice("more", tr("More models"), tr("Relatives of logistic regression"))
        self._more.clicked.connect(lambda: self._offer(more))
        self._holder = column()
        content = QWidget()
        content.setObjectName("models-content")
        heading = _step(1)
        content.setLayout(
            column(heading, 3, *self._buttons.values(), self._more, self._holder, None, spacing=2)
        )
        content.setContentsMargins(0, 0, 3, 0)  # clear of the scroll bar
        scroller = self._scroller = QScrollArea(widgetResizable=True)
        scroller.setObjectName("models")
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setWidget(content)
        rival = action_button(commands["compare"])
        rival.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setLayout(column(scroller, rival, spacing=2))
        player.changed.connect(self._show)

    def _offer(self, menu: QMenu) -> None:
        self._buttons.get(self._player.frame.family.name, self._more).setChecked(True)
        menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _scroll_to(self, widget: QWidget) -> None:
        """Once the layout has made room for it."""
        QTimer.singleShot(0, self, lambda: self._scroller.ensureWidgetVisible(widget, 0, 0))

    def _choice(self, name: str, title: str, tip: str) -> QPushButton:
        choice = button("  " + title, f"model-{name}", "model", tip)
        choice.setCheckable(True)
        choice.setAutoExclusive(True)
        choice.setIconSize(QSize(18, 18))
        set_icon(choice, name)
        return choice

    def _show(self, frame: Frame) -> None:
        kind = type(frame.setup.model), type(frame.setup.features)
        family = frame.family
        if self._kind.changed(kind):
            self._buttons.get(family.name, self._more).setChecked(True)
            say(self._more, text="  " + (tr("More models") if family.main else family.title))
            if kind not in self._forms:
                self._forms[kind] = Form(self._player, self._commands)
                self._forms[kind].unfolded.connect(self._scroll_to)
                self._holder.addWidget(self._forms[kind])
            for other, form in sorted(self._forms.items(), key=lambda item: item[0] == kind):
                form.setVisible(other == kind)
        self._forms[kind].show_frame(frame)


def _button(commands: Commands, name: str, tip: str) -> QPushButton:
    made = button(said(commands[name], "iconText"), name, "plain", tip)
    made.clicked.connect(commands[name].trigger)
    return made


def _has_one_weight(frame: Frame) -> bool:
    return (
        frame.points.single_feature
        and isinstance(frame.setup.features, Plain)
        and len(frame.points.present) == 2
    )


def automatic_values(frame: Frame) -> dict[str, Any]:
    """What is in force for each option that may be left alone."""
    run = frame.run
    function = run.now and run.now.function
    weights = frame.setup.model.class_weights(frame.points.training_counts)
    generative = function and isinstance(function.model, Generative) and function.model
    return {
        "rate": run.rate,
        "class_weight": None if weights is None else [weights[k] for k in frame.points.present],
        "standardize": frame.setup.standardizes(frame.points),
        "prior": generative.priors(function.theta).tolist() if function and generative else None,
        "start": run.entries[0].function.parameters.tolist() if run.entries and frame.descends else None,
    }


class Form(QWidget):
    """The options of one kind of model with one kind of features."""

    unfolded = Signal(QWidget)

    def __init__(self, player: Player, commands: Commands) -> None:
        super().__init__()
        self._player = player
        self._watch = Watch()
        setup = player.frame.setup
        model = setup.model if isinstance(setup.model, Descending) else None
        self._controls: dict[tuple[str, str], Control] = {}
        family = player.frame.family
        # The main families that take features come as a pair: one with none, and one with a transform.
        if setup.model.takes_features and not (family.main and isinstance(family.features, Plain)):
            titles = {
                name: kind.title for name, kind in FEATURES.items() if not (family.main and kind is Plain)
            }
            choices = Choice(tr("Features"), tr("The coordinates in which the model draws its line."), titles)
            self._add("features", "name", choices, model_edits.pick_features)
        for part, edit in EDITS.items():
            options: Options = getattr(setup, part)
            for name, option in options_of(type(options)).items():
                if part != "descent" or name in setup.descent_options:
                    self._add(part, name, option, edit)

        self._weights = None
        tip = tr("How one step changes the weights w: η is the rate, and ∇L the slope of the loss.")
        self._rule = named(label("", "quiet"), "rule", tr("The rule of a step"), tip)
        self._live = Watch()
        self._rule.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        parts: list[QWidget | QLayout | int] = [4, *self._of_step(1)]
        if isinstance(model, SingleLayer):
            self._weights = WeightsControl("weights", WEIGHTS, self._set_weights)
            parts.append(self._weights)
        parts += [8, _step(2)]
        if ("model", "loss") not in self._controls:
            parts.append(label(family.goodness))
        parts += [*self._of_step(2), 8, _step(3)]
        search = self._of_step(3)
        parts += (
            [*search[:1], self._rule, *search[1:]]
            if ("descent", "optimizer") in self._controls
            else [self._rule, *search]
        )
        if family.presets:
            presets = button(
                "  " + tr("Presets"), "presets", "menu", tr("Ready-made cascades, with their data")
            )
            menu = QMenu(self)
            menu.addActions([commands[f"preset-{name}"] for name in family.presets])
            attach_menu(presets, menu)
            presets.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            again = _button(commands, "another-start", tr("Begin again from other random weights"))
            parts.append(row(again, presets, spacing=4, stretched=presets))
        rare: list[QWidget] = [control for control in self._controls.values() if control.option.advanced]
        generate = _button(commands, "generate", tr("Draw new points from the fitted model"))
        if setup.model.generates:
            parts += [6, generate, *(_button(commands, *each) for each in family.commands.items())]
        else:
            rare.append(generate)
        parts += self._folded(rare) if rare else []
        self.setLayout(column(*parts))

    def _add(self, part: str, name: str, option: Option, edit: Callable[..., Scene]) -> None:
        def commit(read: Callable[[], Any], gesture: object) -> None:
            self._watch = Watch()  # a refused value must be replaced by the true one
            self._player.edit(lambda scene: edit(scene, **{name: read()}), gesture)

        self._controls[part, name] = control_for(part if name == "name" else name, option, commit)

    def _set_weights(self, read: Callable[[], Any], gesture: object) -> None:
        self._live = Watch()

        def typed(scene: Scene) -> Scene:
            numbers = [*read()]
            if _has_one_weight(self._player.frame) and len(numbers) == 2:
                numbers.insert(1, 0.0)
            return model_edits.set_weights(scene, numbers)

        self._player.edit(typed)

    def _of_step(self, step: int) -> list[QWidget | QLayout]:
        """The step's controls, with its switches side by side."""
        controls = [c for c in self._controls.values() if c.option.step == step and not c.option.advanced]
        controls.sort(
            key=lambda c: not isinstance(c.option, Choice) if step > 1 else isinstance(c.option, Priors)
        )
        switches = [control for control in controls if isinstance(control, SwitchControl)]
        others: list[QWidget | QLayout] = [control for control in controls if control not in switches]
        return [*others, row(*switches, None, spacing=16)] if switches else others

    def _folded(self, controls: list[QWidget]) -> list[QWidget]:
        fold = self._fold = button(tr("Advanced"), "advanced", "fold", tr("Show or hide the rarer options"))
        inside = QWidget()
        inside.setLayout(column(*controls))
        inside.hide()
        fold.setCheckable(True)
        set_icon(fold, "right", "quiet")
        fold.toggled.connect(inside.setVisible)
        fold.toggled.connect(lambda on: set_icon(fold, "down" if on else "right", "quiet"))
        fold.clicked.connect(lambda: self.unfolded.emit(inside))
        return [fold, inside]

    def show_frame(self, frame: Frame) -> None:
        setup = frame.setup
        run = frame.run
        function = run.now.function if run.now else None
        if self._weights and self._player.figures_due() and self._live.changed(function):
            parameters = function.parameters.tolist() if function else []
            self._weights.show_value(parameters[::2] if _has_one_weight(frame) else parameters)
        automatic = automatic_values(frame)
        if not self._watch.changed(setup.model, setup.features, setup.descent, automatic):
            return
        for (part, name), control in self._controls.items():
            if part == "model" and control.option.advanced and getattr(setup.model, name):
                self._fold.setChecked(True)  # or nothing would show why the fit differs
            control.show_value(getattr(getattr(setup, part), name), automatic.get(name))
        rule = setup.optimiser.rule
        if not frame.descends:
            rule = (
                tr("Computed directly, no descent")
                if frame.closed_form
                else tr("Share out the points, fit again")
            )
        elif run.descent and run.descent.model.decays:
            # Translators: the rule is a formula, such as w ← w − η∇L.
            rule = tr("{rule}, η shrinking", rule=rule)
        say(self._rule, text=rule)
