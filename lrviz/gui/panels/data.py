"""The data menu, and the settings of a generated set."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QMenu, QWidget

from lrviz.data.builtin import REAL_SETS, TITLES
from lrviz.data.generators import GENERATORS
from lrviz.gui.drawing.text import elided
from lrviz.gui.files.importer import Importer
from lrviz.gui.memo import Watch
from lrviz.gui.panels.columns import TITLES as COLUMN_TITLES
from lrviz.gui.panels.columns import ColumnMenu
from lrviz.gui.panels.controls import Control, control_for
from lrviz.gui.panels.inputs import Field
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.widgets import (
    add_choice,
    add_entry,
    attach_menu,
    button,
    column,
    icon_button,
    label,
    menu_text,
    row,
)
from lrviz.language import tr, tr_n
from lrviz.models.options import options_of
from lrviz.scene import point_edits, split_edits
from lrviz.scene.columns import choices
from lrviz.scene.scene import Edit, Recipe, Scene, Split
from lrviz.session.frame import Frame

_FOR_ONE_IDEA = "xor-corners", "gaussians", "skewed", "stretched", "sticky", "outlier", "toy"


class DataPicker(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._watch = Watch()
        self.menu = say(QMenu(self), title=tr("&Data"))
        self.menu.setStyleSheet(
            "QMenu { menu-scrollable: 1; } QMenu::item { padding-top: 3px; padding-bottom: 3px; }"
        )
        self.menu.aboutToShow.connect(self._fill_menu)
        # Translators: data sets.
        self._more = say(QMenu(self), title=tr("More sets"))
        self._column_menus = {role: ColumnMenu(role, player, self) for role in COLUMN_TITLES}
        self._button = button("", "data", "menu", tr("Choose a data set"))
        self._button.setFixedWidth(128)
        attach_menu(self._button, self.menu)
        self._settings = icon_button("sliders", "recipe", tr("Count and noise, columns, and held-out points"))
        self._settings.clicked.connect(self._open_settings)
        self.setLayout(row(self._button, self._settings, spacing=2))

        self._popover = QFrame(self, Qt.WindowType.Popup)
        self._popover.setObjectName("popover")
        self._popover.setFixedWidth(300)
        self._recipe = self._controls_for(Recipe, point_edits.change_recipe)
        self._split = self._controls_for(Split, split_edits.change_split)
        self._columns = button(
            tr("Columns and classes…"), "columns", "plain", tr("Choose other columns of the table")
        )
        self._columns.clicked.connect(self._choose_columns)
        self._untest = button("", "remove-test", "plain", tr("Remove the points of the second table"))
        self._untest.clicked.connect(lambda: player.edit(split_edits.remove_test_points))
        heading = label(tr("Test points and hidden labels"), "heading")
        layout = column(*self._recipe, self._columns, 4, heading, self._untest, *self._split, spacing=8)
        layout.setContentsMargins(8, 8, 8, 8)
        self._popover.setLayout(layout)
        self._fill_menu()
        player.changed.connect(self._show)

    def _controls_for(self, kind: type, edit: Callable[..., Scene]) -> list[Control]:
        def commit(name: str, read: Callable[[], Any], gesture: object) -> None:
            self._watch = Watch()
            self._player.edit(lambda scene: edit(scene, **{name: read()}), gesture)

        controls = [
            control_for(name, option, partial(commit, name)) for name, option in options_of(kind).items()
        ]
        for control in controls[:2]:
            control.findChildren(Field)[0].setFixedWidth(76)
            control.findChildren(QLabel)[0].setMinimumWidth(58)
        return controls

    def _choose_columns(self) -> None:
        self._popover.hide()
        Importer(self.window(), self._player).reopen(self._player.frame.scene.data)

    def _open_settings(self) -> None:
        self._popover.adjustSize()
        self._popover.move(self.mapToGlobal(self.rect().bottomLeft()))
        self._popover.show()

    def _fill_menu(self) -> None:
        scene = self._player.frame.scene
        self.menu.clear()
        self._more.clear()
        own = [data for data in (scene.data, *reversed(scene.kept)) if data.builtin is None]
        for data in own:
            edit = (lambda scene: scene) if data is scene.data else partial(point_edits.use_data, data=data)
            self._offer(self.menu, data.title, data is scene.data, edit)
        for names in (GENERATORS, REAL_SETS):
            self.menu.addSeparator()
            for name in names:
                menu = self._more if name in _FOR_ONE_IDEA else self.menu
                edit = partial(point_edits.use_builtin, name=name)
                self._offer(menu, TITLES[name], name == scene.data.builtin, edit)
        self.menu.addSeparator()
        self.menu.addMenu(self._more)
        self.menu.addSeparator()
        for role, menu in self._column_menus.items():
            if choices(scene.data, role):
                self.menu.addMenu(menu)
        add_entry(self.menu, tr("Count and noise…"), self._open_settings).setEnabled(
            scene.data.recipe is not None
        )
        add_entry(self.menu, tr("Hold out points…"), self._open_settings)
        add_entry(self.menu, tr("Columns and classes…"), self._choose_columns).setEnabled(
            scene.data.origin is not None
        )

    def _offer(self, menu: QMenu, title: str, current: bool, edit: Edit) -> None:
        add_choice(menu, menu_text(title), partial(self._player.edit, edit), ticked=current)

    def _show(self, frame: Frame) -> None:
        data = frame.scene.data
        if self._watch.changed(data):
            # Qt drops the left padding of a button that has a menu.
            say(self._button, text="  " + menu_text(elided(data.title, self._button.font(), 96)))
            self._columns.setVisible(data.origin is not None)
            self._untest.setVisible(data.second_table > 0)
            remove = tr_n("Remove {count:,} test point", "Remove {count:,} test points", data.second_table)
            say(self._untest, text=remove)
            for controls, options in ((self._recipe, data.recipe), (self._split, data.split)):
                for control in controls:
                    control.setVisible(options is not None)
                    if options:
                        control.show_value(getattr(options, control.name))
