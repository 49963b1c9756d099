"""How the window looks and reads: choices that are kept between starts, and are no part of a scene."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lrviz import notation
from lrviz.gui import theme
from lrviz.gui.commands import Commands
from lrviz.gui.dialogs import settings
from lrviz.gui.player import Player
from lrviz.gui.widgets import recolour_icons


def restore() -> None:
    system = "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    theme.apply(theme.DARK if settings().value("theme", system, type=str) == "dark" else theme.LIGHT)
    saved = settings().value("notation", "", type=str)
    notation.chosen.name = saved if isinstance(saved, str) and saved in notation.NOTATIONS else "course"


def add_commands(window: QWidget, player: Player, commands: Commands) -> None:
    def switch_theme() -> None:
        theme.apply(theme.LIGHT if theme.chosen() is theme.DARK else theme.DARK)
        settings().setValue("theme", theme.current().name)
        recolour_icons(window)
        player.refresh()

    def use_notation(name: str) -> None:
        notation.chosen.name = name
        settings().setValue("notation", name)
        player.refresh()

    def has_notation(name: str, frame: object) -> bool:
        return notation.chosen.name == name

    commands.add("dark", "&Dark theme", switch_theme, checked=lambda _: theme.chosen() is theme.DARK)
    for name, title in notation.NOTATIONS.items():
        commands.add(
            f"notation-{name}", title, partial(use_notation, name), checked=partial(has_notation, name)
        )
