"""How the window looks and reads: choices that are kept between starts, and are no part of a scene."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lrviz import language, notation
from lrviz.gui import speaking, theme
from lrviz.gui.commands import Commands
from lrviz.gui.dialogs import settings
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.widgets import recolour_icons
from lrviz.language import tr
from lrviz.limits import InputError


def restore(code: str | None) -> str:
    """`code` is a language for this run only. Returns why a language cannot be spoken, if it cannot."""
    system = "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    theme.apply(theme.DARK if settings().value("theme", system, type=str) == "dark" else theme.LIGHT)
    saved = settings().value("notation", "", type=str)
    notation.chosen.name = saved if isinstance(saved, str) and saved in notation.NOTATIONS else "course"
    kept = settings().value("language", "", type=str)
    try:
        speaking.speak(code or (str(kept) if kept in language.codes() else speaking.of_the_system()))
    except InputError as error:
        language.choose(language.ENGLISH)
        return str(error)
    return ""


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

    commands.add("dark", tr("&Dark theme"), switch_theme, checked=lambda _: theme.chosen() is theme.DARK)
    for name, title in notation.NOTATIONS.items():
        commands.add(
            f"notation-{name}", title, partial(use_notation, name), checked=partial(has_notation, name)
        )
    for code in language.codes():
        _add_language(code, player, commands)


def _add_language(code: str, player: Player, commands: Commands) -> None:
    def use() -> None:
        try:
            speaking.speak(code)
        except InputError as error:
            player.refuse(str(error))
            return
        settings().setValue("language", code)
        player.refresh()

    commands.add(f"language-{code}", code, use, checked=lambda _: language.chosen.code == code)


def name_languages(commands: Commands) -> None:
    """Not before their menu opens, as looking for fonts takes time."""
    for code in language.codes():
        own = language.in_language(code, language.OWN_NAME)
        say(
            commands[f"language-{code}"], text=own if speaking.has_font(code) else speaking.english_name(code)
        )
