"""The actions of the Classes menu."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from lrviz.data.points import UNLABELLED
from lrviz.gui import dialogs, theme
from lrviz.gui.commands import Commands
from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.gui.plots.look import class_icon
from lrviz.gui.saying import say
from lrviz.gui.widgets import menu_text
from lrviz.language import tr, tr_as
from lrviz.limits import MAX_CLASSES
from lrviz.scene import point_edits, split_edits
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame


def _swapped(scene: Scene) -> Scene:
    return point_edits.order_classes(scene, [1, 0, *range(2, len(scene.points.classes))])


class ClassCommands(QObject):
    def __init__(self, window: QWidget, player: Player, commands: Commands) -> None:
        super().__init__(window)
        self._player = player
        self._commands = commands
        self._names = Watch()
        add = commands.add
        for k in range(MAX_CLASSES):
            self._add_label(f"class-{k + 1}", "", str((k + 1) % 10), k)
            commands[f"class-{k + 1}"].setIconVisibleInMenu(True)
        add(
            "add-class",
            tr("&Add a class"),
            self._add_class,
            icon="plus",
            enabled=lambda f: len(f.points.classes) < MAX_CLASSES,
        )
        self._add_label("class-none", tr("&Unlabelled"), "U", UNLABELLED)
        hide = partial(player.edit, partial(split_edits.change_split, keep_labels=2))
        add(
            "hide-labels",
            tr("&Keep only two labels in each class"),
            hide,
            enabled=lambda f: bool(f.points.present),
        )
        show = partial(player.edit, partial(split_edits.change_split, keep_labels=None))
        add("show-labels", tr("Sho&w the hidden labels"), show, enabled=lambda f: f.points.hidden is not None)
        rename = partial(dialogs.rename_class, window, player)
        add("rename-class", tr("&Rename this class…"), rename, ["F2"], enabled=self._labelled)
        add("swap-classes", tr_as("classes", "&Swap the first two"), partial(player.edit, _swapped))
        add(
            "remove-class",
            tr("Re&move this class"),
            partial(player.edit, self._without_current),
            enabled=lambda f: len(f.points.classes) > 2 and self._labelled(f),
        )
        player.changed.connect(self._show)

    def _add_label(self, name: str, text: str, key: str, k: int) -> None:
        pick = partial(self._player.set_mouse, label=k)
        self._commands.add(name, text, pick, [key], checked=lambda _: self._player.mouse.label == k)

    def _add_class(self) -> None:
        self._player.edit(point_edits.add_class)
        self._player.set_mouse(label=len(self._player.frame.points.classes) - 1)

    def _without_current(self, scene: Scene) -> Scene:
        others = [k for k in range(len(scene.points.classes)) if k != self._player.mouse.label]
        return point_edits.order_classes(scene, others)

    def _labelled(self, frame: Frame) -> bool:
        return self._player.mouse.label != UNLABELLED

    def _show(self, frame: Frame) -> None:
        classes = frame.points.classes
        if self._names.changed(classes, theme.current()):
            for k in range(MAX_CLASSES):
                action = self._commands[f"class-{k + 1}"]
                action.setVisible(k < len(classes))
                if k < len(classes):
                    say(action, text=menu_text(classes[k][:60]))
                    action.setIcon(QIcon(class_icon(k)))
