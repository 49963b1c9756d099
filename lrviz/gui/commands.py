"""Every action of the window, with its key, kept in step with the frame."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from lrviz.families import FAMILIES, first_generator, presets
from lrviz.families.base import Preset
from lrviz.families.catalogue import LAYERS, pages
from lrviz.gui import dialogs, theme
from lrviz.gui.keyboards import with_key
from lrviz.gui.memo import Watch
from lrviz.gui.panels import help
from lrviz.gui.panels.inputs import leave_field
from lrviz.gui.plane.canvas import Plane
from lrviz.gui.plane.tools import TOOLS
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.widgets import set_icon
from lrviz.language import mapped, tr, tr_as
from lrviz.limits import MAX_SETUPS
from lrviz.scene import compare, guests, model_edits, point_edits
from lrviz.scene.probe import spot_of
from lrviz.scene.scene import SCALES, Scene
from lrviz.session.frame import Frame
from lrviz.session.pace import Speed
from lrviz.session.workspace import Workspace

SPEEDS: tuple[Speed, ...] = ("auto", 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0, "max")
_ZOOM = 1.3
_GROUNDS = {"densities", "entropy"}
_SPACES = {"space", "hidden", "lift"}

Test = Callable[[Frame], bool]


def speed_title(speed: Speed) -> str:
    if speed == "auto":
        return tr_as("a pace", "Auto")
    if speed == "max":
        return tr_as("a pace", "Flat out")
    return tr_as("steps a second", "{speed:,g} / s", speed=speed)


def _bare(text: str) -> str:
    """Without its access key, which Chinese and Korean put in brackets."""
    return re.sub(r"\(&.\)|&(?!&)", "", text)


def has_points(frame: Frame) -> bool:
    return len(frame.points) > 0


def _has_odds(frame: Frame) -> bool:
    return frame.points.single_feature and frame.setup.model.gives_probabilities


def _against(workspace: Workspace) -> None:
    workspace.edit(compare.generative_against_logistic)
    if not (workspace.playing or workspace.refusal):
        workspace.toggle_play()


def _from_hmm(workspace: Workspace) -> None:
    workspace.pause()  # so that the two are first seen to agree
    workspace.edit(compare.add_counterpart)


def _use_preset(workspace: Workspace, preset: Preset) -> None:
    workspace.edit(partial(model_edits.use_preset, preset=preset))
    workspace.pause()
    if preset.plays:
        workspace.toggle_play()


class Commands(QObject):
    def __init__(self, window: QWidget, player: Player, plane: Plane) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._actions: dict[str, QAction] = {}
        self._states: list[tuple[Callable[[bool], None], Test]] = []
        self._state = Watch()
        self._displaced: tuple[tuple[str, str], tuple[str, str]] | None = None
        self.take_words: Callable[[], bool] = lambda: True
        """Put what has been typed for a slide into its lesson. False while that has a mistake."""
        self.add("quit", tr("&Quit"), window.close, ["Ctrl+Q"])
        help.add_commands(window, self.add)
        self._add_editing()
        self._add_probing()
        self._add_comparing()
        self._add_viewing(plane)
        self._add_training()
        player.changed.connect(self._show)

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add(
        self,
        name: str,
        text: str,
        act: Callable[[], object],
        keys: Sequence[str] = (),
        icon: str = "",
        *,
        short: str = "",
        enabled: Test | None = None,
        offered: Test | None = None,
        checked: Test | None = None,
        after_words: bool = False,
    ) -> None:
        """One that is not `enabled` is grey. One that is not `offered` is in no menu, and has no key.

        One that comes `after_words` is done only if `take_words` succeeds.
        """
        action = self._actions[name] = QAction(self._window)
        action.setObjectName(name)
        action.setShortcuts([QKeySequence(key) for key in keys])
        bare = mapped(_bare, text)
        tip = with_key(bare, keys[0]) if keys else bare
        say(action, text=text, iconText=short or bare, toolTip=tip)
        action.setIconVisibleInMenu(False)
        action.setAutoRepeat(name in ("undo", "redo", "back", "forward", "zoom-in", "zoom-out"))
        if icon:
            set_icon(action, icon)
        if enabled:
            self._states.append((action.setEnabled, enabled))
        if offered:
            self._states.append((action.setVisible, offered))
        if checked:
            action.setCheckable(True)
            self._states.append((action.setChecked, checked))
        action.triggered.connect(lambda: self._run(act, after_words=after_words))
        self._window.addAction(action)

    def recheck(self) -> None:
        """Let the next frame set every action's state, though the scene is the same."""
        self._state = Watch()

    def _run(self, act: Callable[[], object], *, after_words: bool) -> None:
        leave_field()
        self.recheck()  # Qt has toggled a checkable action, whether or not anything changes
        if not dialogs.is_asking() and (not after_words or self.take_words()):
            act()

    def _edit(self, edit: Callable[..., Scene], **arguments: Any) -> Callable[[], None]:
        return partial(self._player.edit, partial(edit, **arguments))

    def _do(self, command: Callable[..., object], **arguments: Any) -> Callable[[], None]:
        return partial(self._player.do, partial(command, **arguments))

    def _add_editing(self) -> None:
        add = self.add
        player = self._player

        def snap() -> None:
            player.set_mouse(snap=not player.mouse.snap)

        add(
            "undo",
            tr("&Undo"),
            self._do(lambda workspace: workspace.undo()),
            ["Ctrl+Z"],
            "undo",
            enabled=lambda f: f.can_undo,
        )
        redo_keys = ["Ctrl+Shift+Z", "Ctrl+Y"]
        add(
            "redo",
            tr("&Redo"),
            self._do(lambda workspace: workspace.redo()),
            redo_keys,
            "redo",
            enabled=lambda f: f.can_redo,
        )
        clear = self._edit(point_edits.clear)
        add(
            "clear",
            tr("&Clear the plane"),
            clear,
            icon="clear",
            short=tr_as("remove all the points", "Clear"),
            enabled=has_points,
        )
        for name, tool in TOOLS.items():
            self._add_tool(name, tool.title, tool.key)
        add(
            "snap",
            tr("Snap to &grid"),
            snap,
            ["G"],
            "snap",
            short=tr_as("to the grid", "Snap"),
            checked=lambda _: player.mouse.snap,
        )

    def _add_tool(self, name: str, title: str, key: str) -> None:
        pick = partial(self._pick_tool, name)
        self.add(f"tool-{name}", title, pick, [key], name, checked=lambda _: self._player.mouse.tool == name)

    def _pick_tool(self, name: str) -> None:
        """The Probe brings its page on show, and takes it away again if it was not used."""
        player = self._player
        show = player.frame.scene.show
        hidden = not pages()[show.page].follows_probe if "maths" in show.views else show.enlarged is None
        if name == "probe" and hidden:
            lifted = "lift" in show.views and player.frame.setup.features.name == "lift"
            player.edit(partial(compare.with_maths, page="kernel" if lifted else "probe"))
            self._displaced = show.views, player.frame.scene.show.views
        elif name != "probe" and self._displaced:
            before, after = self._displaced
            self._displaced = None
            if show.views == after and spot_of(player.frame.scene, None) is None:
                player.edit_show(views=before)
        player.set_mouse(tool=name)

    def _add_probing(self) -> None:
        def has_pick(frame: Frame) -> bool:
            return frame.scene.show.picked is not None

        def is_pinned(frame: Frame) -> bool:
            return bool(spot_of(frame.scene, None) or frame.scene.show.unit)

        def relabel(scene: Scene) -> Scene:
            return point_edits.relabel_point(scene, scene.show.picked or 0, self._player.mouse.label)

        erase = self._edit(point_edits.erase_picked)
        free = self._edit(Scene.with_show, probe=None, picked=None, unit=None)
        self.add(
            "delete-picked", tr("&Delete the picked point"), erase, ["Del", "Backspace"], enabled=has_pick
        )
        self.add(
            "relabel-picked",
            tr("Give the picked point the c&urrent class"),
            self._edit(relabel),
            enabled=has_pick,
        )
        self.add("unpin", tr("&Free the probe"), free, ["Esc"], enabled=is_pinned)

    def _add_comparing(self) -> None:
        def rivalled(frame: Frame) -> bool:
            return len(frame.runs) > 1

        add = self._edit(compare.add_setup)
        self.add(
            "compare",
            tr("&Compare with another set-up"),
            add,
            ["C"],
            "plus",
            short=tr("Compare with another"),
            enabled=lambda f: len(f.runs) < MAX_SETUPS,
        )
        following = self._edit(lambda scene: compare.select(scene, (scene.selected + 1) % len(scene.setups)))
        self.add("next-setup", tr("Select the &next set-up"), following, ["X"], offered=rivalled)
        remove = self._edit(lambda scene: compare.remove_setup(scene, scene.selected))
        self.add("remove-setup", tr("&Remove the selected set-up"), remove, offered=rivalled)
        # Translators: LR is logistic regression.
        self.add("against", tr("Generative &against LR"), self._do(_against), short=tr("Overlay LR"))
        self.add(
            "from-hmm",
            tr("Start the CRF from this &HMM"),
            self._do(_from_hmm),
            offered=lambda f: "from-hmm" in f.family.commands,
        )
        self.add(
            "guest",
            tr("Compare with m&y own model"),
            self._edit(guests.compare_with_guest),
            offered=lambda f: bool(guests.shelved_guest(f.scene)),
        )
        self.add("generate", tr("&Generate points"), self._generate, ["D"])

    def _generate(self) -> None:
        player = self._player
        player.edit(model_edits.generate)
        if player.frame.refusal and not player.frame.setup.model.generates:
            use_gaussian = self[f"model-{first_generator().name}"].trigger
            player.say(player.frame.refusal, "", (tr("Use a Gaussian"), use_gaussian))

    def _add_layer(self, name: str, title: str) -> None:
        def toggle(scene: Scene) -> Scene:
            rivals = _GROUNDS - {name} if name in _GROUNDS else set()
            return scene.with_show(layers=(scene.show.layers ^ {name}) - rivals)

        def applies(frame: Frame) -> bool:
            return frame.scene.data.bayes is not None if name == "bayes" else frame.offers(name)

        self.add(
            f"layer-{name}",
            title,
            self._edit(toggle),
            offered=applies,
            checked=lambda f: name in f.scene.show.layers,
        )

    def _add_scale(self, scale: str, title: str) -> None:
        pick = self._edit(Scene.with_show, scale=scale)
        self.add(
            f"scale-{scale}", title, pick, offered=_has_odds, checked=lambda f: f.scene.show.scale == scale
        )

    def _add_viewing(self, plane: Plane) -> None:
        for name, title in LAYERS.items():
            self._add_layer(name, title)
        for scale, title in SCALES.items():
            self._add_scale(scale, title)
        again = self._edit(model_edits.resample)
        self.add("resample", tr("Resam&ple"), again, offered=lambda f: f.offers("band") and has_points(f))
        self.add("fit", tr("Show &all the points"), plane.show_all, ["F"], "fit", short=tr("Show all"))
        self.add(
            "morph",
            tr("&Glide between the plane and the space"),
            self._player.glide,
            ["M"],
            offered=lambda f: not _SPACES.isdisjoint(f.scene.show.views),
        )
        self.add("zoom-in", tr("Zoom &in"), partial(plane.zoom, _ZOOM), ["+", "=", "Ctrl++", "Ctrl+="])
        self.add("zoom-out", tr("Zoom &out"), partial(plane.zoom, 1 / _ZOOM), ["-", "Ctrl+-"])

    def _add_family(self, name: str, title: str, number: int) -> None:
        pick = self._edit(model_edits.pick_family, name=name)
        keys = [f"Ctrl+{number % 10}"] * (number <= 10)
        self.add(f"model-{name}", title, pick, keys, checked=lambda f: f.family.name == name)

    def _add_pace(self, speed: Speed) -> None:
        pick = partial(self._player.set_speed, speed)
        self.add(f"pace-{speed}", speed_title(speed), pick, checked=lambda f: f.speed == speed)

    def _add_training(self) -> None:
        add = self.add
        for number, (name, family) in enumerate(FAMILIES.items(), 1):
            self._add_family(name, family.title, number)
        for name, preset in presets().items():
            add(f"preset-{name}", preset.title, self._do(_use_preset, preset=preset))
        place = self._edit(model_edits.place_handles)
        add(
            "place",
            tr("&Place the handles among the points"),
            place,
            offered=lambda f: bool(f.setup.features.handles),
        )
        add("play", tr("&Play or pause"), self._do(lambda workspace: workspace.toggle_play()), ["Space"])
        add("forward", tr("Step &on"), self._do(lambda workspace: workspace.nudge(1)), ["Right"], "forward")
        add("back", tr("Step &back"), self._do(lambda workspace: workspace.nudge(-1)), ["Left"], "back")
        add("restart", tr("&Restart"), self._do(lambda workspace: workspace.restart()), ["R"], "restart")
        another = self._edit(model_edits.another_start)
        add("another-start", tr("A&nother start"), another, ["N"], enabled=lambda f: not f.closed_form)
        wrong = self._edit(model_edits.change_descent, start="wrong")
        add("wrong-start", tr("Start confidently &wrong"), wrong, ["W"], enabled=lambda f: f.descends)
        safe = self._edit(model_edits.change_descent, rate=None)
        add("safe-rate", tr("Use the &safe rate"), safe, enabled=lambda f: f.setup.descent.rate is not None)
        for speed in SPEEDS:
            self._add_pace(speed)

    def _show(self, frame: Frame) -> None:
        if self._state.changed(
            frame.scene,
            self._player.notice,
            frame.can_undo,
            frame.can_redo,
            frame.speed,
            replace(self._player.mouse, hover=None),
            theme.current(),
        ):
            for put, test in self._states:
                put(test(frame))
