"""A machine with no fonts of its own still shows every symbol."""

import ast
from pathlib import Path
from unicodedata import east_asian_width

from PySide6.QtGui import QFont, QFontDatabase, QRawFont

import lrviz
from lrviz.paths import RESOURCES


def texts():
    """The lessons, and the strings of the code that writes on screen, without its docstrings."""
    yield from (path.read_text(encoding="utf-8") for path in (RESOURCES / "lessons").glob("*.toml"))
    for package in ("gui", "scene", "training", "models"):
        for path in (Path(lrviz.__file__).parent / package).rglob("*.py"):
            nodes = [*ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            yield from (str(n.value) for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)


def test_the_bundled_fonts_have_every_character(look):
    families = {name for number in range(10) for name in QFontDatabase.applicationFontFamilies(number)}
    fonts = [QRawFont.fromFont(QFont(name)) for name in families]
    used = {each for text in texts() for each in text if each.isprintable()}
    used -= {each for each in used if east_asian_width(each) in "WF"}  # these are looked for, and not shown
    assert "∇" in used
    assert {each for each in used if not any(font.supportsCharacter(ord(each)) for font in fonts)} == set()
