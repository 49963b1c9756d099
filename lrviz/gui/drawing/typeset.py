"""A line of worked arithmetic as a book sets it: italic letters, real indices and stacked fractions.

Its numbers change with every step, so this must be far quicker than LaTeX is.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from lrviz.explain.formula import Piece
from lrviz.gui import theme
from lrviz.gui.drawing.text import pieces_width, text_width, write, write_pieces
from lrviz.language import chosen, local

_LARGER = 1.17  # the formulas' font is smaller than the text's at one size
_INDEX = 0.7
_SHIFTS = {"<sub>": 0.3, "<super>": -0.36}
_STACKED = 0.66  # of the size: from the bar of a fraction to the middle of each part
_SLOPE = re.compile(r"(∂(?: ln f| ln ŷ| ln\(1 − .\)|\w))/(∂\w[₀-₉]*)")
_WORD = r"(?:[A-Za-z]{2,}|[\u1100-\u11ff\u3000-\ud7af\uff00-\uffef])"
_TOKENS = re.compile(rf"({_WORD}(?:{_WORD}|[ ,:'’-])*)|(.)", re.DOTALL)
_FUNCTIONS = {"ln", "exp", "log", "max", "min"}


class Run(NamedTuple):
    x: float
    y: float
    """Of its middle, under the line's."""
    piece: Piece
    size: int
    maths: bool = False


class Box(NamedTuple):
    width: float = 0.0
    runs: tuple[Run, ...] = ()
    bars: tuple[tuple[float, float], ...] = ()
    """The ends of its fractions' bars."""

    def moved(self, x: float, y: float = 0) -> "Box":
        runs = tuple(Run(run.x + x, run.y + y, *run[2:]) for run in self.runs)
        return Box(self.width + x, runs, tuple((left + x, right + x) for left, right in self.bars))


def joined(boxes: Sequence[Box]) -> Box:
    whole, *rest = boxes or [Box()]
    for box in rest:
        placed = box.moved(whole.width)
        whole = Box(placed.width, whole.runs + placed.runs, whole.bars + placed.bars)
    return whole


def _italic(letter: str) -> str:
    """Capital Greek stays upright."""
    name = unicodedata.name(letter, "")
    if match := re.fullmatch(r"(?:LATIN (SMALL|CAPITAL)|GREEK (SMALL)) LETTER (\w+)", name):
        planck = letter == "h"  # which Unicode had before it had the others
        return "ℎ" if planck else unicodedata.lookup(f"MATHEMATICAL ITALIC {match[1] or match[2]} {match[3]}")
    return letter


def _maths(text: str, size: float, y: float = 0) -> Box:
    pixels = round(size * _LARGER)
    return Box(text_width(text, theme.maths_font(pixels)), (Run(0, y, Piece(text), pixels, True),))


def _character(letter: str, size: int) -> Box:
    if letter == "ŷ":
        base, hat = _maths(_italic("y"), size), _maths("ˆ", size)
        return base._replace(runs=base.runs + hat.moved((base.width - hat.width) / 2 + 0.06 * size).runs)
    shift = _SHIFTS.get(unicodedata.decomposition(letter).partition(" ")[0])
    if shift:
        return _maths(_italic(unicodedata.normalize("NFKC", letter)), _INDEX * size, shift * size)
    return _maths(_italic(letter), size)


def _text(piece: Piece, size: int) -> Box:
    return Box(pieces_width([piece], size), (Run(0, 0, piece, size),))


def _symbols(text: str, size: int) -> Iterator[Box]:
    for words, letter in _TOKENS.findall(text):
        if letter:
            yield _character(letter, size)
        else:
            yield _maths(words, size) if words.strip() in _FUNCTIONS else _text(Piece(words), size)


def _fraction(above: Box, below: Box, size: int) -> Box:
    width = max(above.width, below.width) + 0.3 * size
    top, bottom = (
        part.moved((width - part.width) / 2, side * _STACKED * size)
        for part, side in ((above, -1), (below, 1))
    )
    return Box(width, top.runs + bottom.runs, ((0.05 * size, width - 0.05 * size),))


@lru_cache(maxsize=2048)
def _formula(text: str, size: int, stacked: bool, language: str) -> Box:
    """Each language has its own font."""
    first, *rest = _SLOPE.split(text) if stacked else [text]
    boxes = [*_symbols(first, size)]
    for above, below, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        top, bottom = (joined([*_symbols(part, size)]) for part in (above, below))
        boxes += [_fraction(top, bottom, size), *_symbols(after, size)]
    return joined(boxes)


def box_of(pieces: Sequence[Piece], size: int, *, stacked: bool = False, maths: bool = True) -> Box:
    """Numbers, classes and sentences keep the text's font. Without `maths`, so does all else."""
    boxes: list[Box] = []
    rest = [*pieces]
    while rest:
        piece = rest.pop(0)
        if stacked and piece.text == " ÷ " and boxes and rest:
            boxes.append(_fraction(boxes.pop(), box_of([rest.pop(0)], size), size))
        elif maths and piece.role in ("plain", "symbol"):
            boxes.append(_formula(local(piece.text), size, stacked, chosen.code))
        else:
            boxes.append(_text(piece, size))
    return joined(boxes)


def paint_box(painter: QPainter, at: QPointF, box: Box) -> None:
    """`at` is its left end, level with the middle of its digits."""
    ink = QColor(theme.current().ink)
    for run in box.runs:
        place = at + QPointF(run.x, run.y)
        if run.maths:
            place -= QPointF(0, 0.36 * run.size * (1 - 1 / _LARGER))  # onto the text's baseline
            write(painter, place, run.piece.text, theme.maths_font(run.size), ink)
        else:
            write_pieces(painter, place, [run.piece], run.size)
    for left, right in box.bars:
        painter.fillRect(QRectF(at.x() + left, round(at.y()), right - left, 1), ink)
