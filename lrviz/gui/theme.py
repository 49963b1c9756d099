"""The light and dark looks. Colour means class and nothing else, so all other things are shades of ink."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap, qGray
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from lrviz.paths import ASSETS

# The first six are Okabe and Ito's, which colour-blind eyes can tell apart.
_CLASS_COLOURS = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"),
    *("#7B52C9", "#8C5A3C", "#8A9A1B", "#C2184B"),
)
TEXT_SIZE = 13


@dataclass(frozen=True)
class Theme:
    name: str
    opposite: str
    window: str
    card: str
    hover: str
    line: str
    edge: str
    strong_edge: str
    faint: str
    quiet: str
    ink: str

    @property
    def bright(self) -> str:
        return self.card if self.name == "light" else self.strong_edge

    @property
    def dim(self) -> str:
        return self.strong_edge if self.name == "light" else self.window

    def of_class(self, k: int) -> QColor:
        """An unlabelled point is grey."""
        if k < 0:
            return QColor(self.faint)
        colour = QColor(_CLASS_COLOURS[k])
        return colour if self.name == "light" else mixed(colour.lighter(125), "#ffffff", 0.12)


LIGHT = Theme(
    name="light",
    opposite="dark",
    window="#f5f6f8",
    card="#ffffff",
    hover="#e7eaef",
    line="#e0e3e9",
    edge="#cfd4dd",
    strong_edge="#a3acbd",
    faint="#a3acbd",
    quiet="#5f6b84",
    ink="#1b2230",
)
DARK = Theme(
    name="dark",
    opposite="light",
    window="#12151b",
    card="#1b2029",
    hover="#2b323f",
    line="#2b323f",
    edge="#3b4454",
    strong_edge="#66718a",
    faint="#5c667a",
    quiet="#9aa5ba",
    ink="#eceff4",
)
_chosen = _current = LIGHT
_printing = False
_families: tuple[str, ...] = ("Inter",)


def chosen() -> Theme:
    return _chosen


def current() -> Theme:
    """What is drawn in. On a page of a deck, it has the page's own background."""
    return _current


def tint(background: str | None) -> None:
    """Draw on this colour from now on, or on the chosen theme's."""
    global _current
    _current = _chosen if background is None else _on(background)


@contextmanager
def tinted(background: str | None) -> Iterator[None]:
    global _current
    before = _current
    tint(background)
    try:
        yield
    finally:
        _current = before


@cache
def _on(background: str) -> Theme:
    base = DARK if qGray(QColor(background).rgb()) < 128 else LIGHT
    shares = {"hover": 0.08, "line": 0.12, "edge": 0.2, "strong_edge": 0.4, "faint": 0.4, "quiet": 0.72}
    shades = {name: mixed(background, base.ink, share).name() for name, share in shares.items()}
    return replace(base, window=background, card=background, **shades)


def apply(theme: Theme) -> None:
    global _chosen, _current
    _chosen = _current = theme
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    _install_look(application)
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    palette.setColor(QPalette.ColorRole.Link, QColor(theme.ink))
    application.setPalette(palette)
    application.setStyleSheet(style_sheet())


def forget() -> None:
    """What belonged to an application that has been shut down."""
    _install_look.cache_clear()
    _font.cache_clear()
    icon.cache_clear()


def style_sheet(scale: float = 1.0) -> str:
    sheet = (ASSETS / "style.qss").read_text(encoding="utf-8")
    if scale != 1:
        sheet += f"QWidget {{ font-size: {TEXT_SIZE}px; }}"
        sheet = re.sub(r"(\d+)px", lambda size: f"{max(1, round(int(size[1]) * scale - 0.01))}px", sheet)
        # Qt drops a radius that rounding has made more than half of its box.
        sheet = re.sub(r"radius: (\d+)px", lambda size: f"radius: {int(size[1]) - 1}px", sheet)
    return Template(sheet).substitute(vars(_current), icons=(ASSETS / "icons").as_posix())


@cache
def _install_look(application: QApplication) -> None:
    # Inter lacks ∇ and ∝, and so may the system. The formulas' font, found unimported, has them.
    formulas = find_spec("ziamath")
    assert formulas and formulas.origin
    for path in (
        *sorted((ASSETS / "fonts").glob("*.otf")),
        *Path(formulas.origin).parent.glob("fonts/*.ttf"),
    ):
        QFontDatabase.addApplicationFont(str(path))
    QApplication.setStyle("Fusion")
    # A change of style, as by the first style sheet, brings back the system's fonts for menus and buttons.
    application.setStyleSheet(style_sheet())
    QApplication.setFont(font(even_digits=False))
    QApplication.setWindowIcon(QIcon(str(ASSETS / "icons" / "lrviz.svg")))


@contextmanager
def printing(on: bool) -> Iterator[None]:
    """A PDF cannot tell which characters the even digits are, so its text would lack them."""
    global _printing
    before = _printing
    _printing = on
    try:
        yield
    finally:
        _printing = before


def use_fonts(families: Sequence[str]) -> None:
    """For what Inter lacks. The system's own choice might give Chinese in its Japanese forms."""
    global _families
    present = [family.strip() for family in families if QFontDatabase.hasFamily(family.strip())]
    if _families != (wanted := tuple(dict.fromkeys(["Inter", *present[:1]]))):
        _families = wanted
        QApplication.setFont(font(even_digits=False))
        apply(_chosen)


def has_even_digits() -> bool:
    return not _printing


def font(
    size: int = TEXT_SIZE, *, bold: bool = False, italic: bool = False, even_digits: bool = True
) -> QFont:
    return _font(_families, size, bold, italic, even_digits and not _printing)


def maths_font(size: int) -> QFont:
    return _font(("STIX Two Math",), size, False, False, False)


@cache
def _font(families: tuple[str, ...], size: int, bold: bool, italic: bool, even_digits: bool) -> QFont:
    result = QFont([*families])
    result.setPixelSize(size)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    result.setItalic(italic)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    result.setFeature(QFont.Tag("calt"), 0)  # or Inter would draw x1x2 as x1×2
    if even_digits:  # so that a changing number keeps its width
        result.setFeature(QFont.Tag("tnum"), 1)
    return result


def mixed(start: QColor | str, end: QColor | str, share: float) -> QColor:
    a, b = QColor(start), QColor(end)
    pairs = (a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue())
    return QColor(*(round(low + share * (high - low)) for low, high in pairs))


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


@cache
def icon(name: str, colour: str, disabled: str) -> QIcon:
    result = QIcon()
    svg = (ASSETS / "icons" / f"{name}.svg").read_bytes()
    for mode, shade in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled)):
        drawing = QSvgRenderer(QByteArray(svg.replace(b"currentColor", shade.encode())))
        for size in (18, 36, 72):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                drawing.render(painter)
            result.addPixmap(pixmap, mode)
    return result
