"""The menus of a table's columns: for each axis, and for the class."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from lrviz.data.selection import Offer
from lrviz.data.words import too_many_words
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.widgets import add_choice, add_entry, menu_text
from lrviz.language import tr
from lrviz.limits import TWO_PREDICTORS, InputError
from lrviz.scene import columns
from lrviz.wording import shortened

TITLES = {"x": tr("First predictor"), "y": tr("Second predictor"), "label": tr("Class column")}


class ColumnMenu(QMenu):
    def __init__(self, role: str, player: Player, parent: QWidget) -> None:
        super().__init__(parent)
        say(self, title=TITLES[role])
        self._role = role
        self._player = player
        self.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        data = self._player.frame.scene.data
        used = columns.in_use(data)
        self.clear()
        for name in columns.choices(data, self._role):
            if self._role == "y" and name == used["x"] and not used["y"]:
                continue
            add_choice(
                self,
                menu_text(shortened(name, 60)),
                partial(self._pick, name),
                ticked=name == used[self._role],
            )
        if self._role != "label" and used["y"]:
            self.addSeparator()
            add_entry(self, tr("None: one predictor only"), partial(self._pick, None))
            add_entry(self, tr("A third predictor…"), partial(self._player.say, TWO_PREDICTORS))

    def _pick(self, name: str | None) -> None:
        data = self._player.frame.scene.data
        assert data.origin
        try:
            column = data.origin.table.column(name) if name and self._role != "label" else None
            if column and not (column.is_numeric or column.words):
                raise InputError(too_many_words(column.name))
            if name != columns.in_use(data)[self._role]:
                self._player.offer_taken.emit(Offer("", "", columns.choosing(data, self._role, name)))
        except InputError as error:
            self._player.refuse(str(error))
