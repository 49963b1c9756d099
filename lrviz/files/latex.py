"""LaTeX formulas as SVG."""

import re
import unicodedata
from functools import lru_cache
from html import escape
from itertools import groupby
from xml.etree.ElementTree import Element, fromstring

from lrviz.language import tr
from lrviz.limits import MAX_NESTING, InputError
from lrviz.notation import noted_latex

SIZE = 20
_TOKENS = re.compile(r"\\[A-Za-z]+|\\.|.")
_OPENING = ("{", "(", r"\left", r"\begin")
_CLOSING = ("}", ")", r"\right", r"\end")
_SQUARE = re.compile(r'<path d="([^"]*)" fill="#a1([0-9a-f]{4})" />')
_DISPLAYED = r"\displaystyle "
_RELATIONS = ("=", "<", ">", r"\le", r"\ge", r"\leq", r"\geq", r"\approx", r"\propto", r"\leftarrow")


_NESTING = {"mfrac", "msqrt", "mroot", "mtable", "msub", "msup", "msubsup", "munder", "mover", "munderover"}


class TooDeep(InputError):
    """Setting it would take twice as long for each level."""


def _depth(element: Element) -> int:
    brackets = any(child.get("fence") == "true" and child.get("stretchy") == "true" for child in element)
    return (element.tag.rpartition("}")[2] in _NESTING or brackets) + max(map(_depth, element), default=0)


def svg_of(formula: str) -> str:
    """Set at SIZE, in black."""
    return _typeset(noted_latex(formula))


@lru_cache(maxsize=512)
def _typeset(formula: str) -> str:
    from ziamath.config import config
    from ziamath.tex import tex2mml
    from ziamath.zmath import Latex

    formula, letters = _with_squares(formula)
    if re.search(
        r"\\(sum|prod|int)(?![A-Za-z])", formula
    ):  # round which a bracket would stretch a hundredfold
        formula = re.sub(
            r"\\(?:left|right)(?=[()\[\]|]|\\[{}|])", r"\\Big", re.sub(r"\\(?:left|right)\.", "", formula)
        )
    config.svg2 = False  # QtSvg cannot read its symbols
    try:
        tree = tex2mml(formula)
        unknown = re.search(r"\\[A-Za-z]+", tree)  # it would be set as it is spelled
        if _depth(fromstring(tree)) > MAX_NESTING:
            raise TooDeep(tr("this is nested deeper than the limit of {limit}", limit=MAX_NESTING))
        svg = Latex(formula, size=SIZE, inline=True).svg()
    except TooDeep:
        raise
    except Exception as error:  # its errors have no common base
        raise InputError(
            tr("this is not LaTeX that can be set ({error})", error=type(error).__name__)
        ) from None
    if unknown:
        raise InputError(tr("the command {command} is unknown", command=unknown[0]))
    return _SQUARE.sub(lambda square: _letter_in(square, letters), str(svg))


def _with_squares(formula: str) -> tuple[str, list[str]]:
    """The formulas' font has no Chinese or Korean, so a square of its own colour keeps each one's room."""
    letters: list[str] = []

    def square(letter: str) -> str:
        letters.append(letter)
        return rf"{{\color{{#a1{len(letters) - 1:04x}}}\text{{⬛}}}}"

    def replaced(match: re.Match[str]) -> str:
        command, text = match[1], match[2] or match[0]
        if not any(map(_is_wide, text)):
            return match[0]
        runs = (("".join(run), wide) for wide, run in groupby(text, _is_wide))
        parts = ("".join(map(square, run)) if wide else f"{command}{{{run}}}" for run, wide in runs)
        return "{" + "".join(parts) + "}"

    formula = re.sub(r"(\\(?:text[a-z]*|mathrm|mbox))\{([^{}]*)\}|[^\0-\x7f]", replaced, formula)
    if letters:  # a blank letter gives its colour to whatever was drawn before it, and a gap does not
        formula = re.sub(r"\\text[a-z]*\{ +\}", r"\\;", formula)
        formula = re.sub(r"(\\text[a-z]*\{) +|(?<!\\)\\ |~", lambda blank: r"\;" + (blank[1] or ""), formula)
    return formula, letters


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WF"


def _letter_in(square: re.Match[str], letters: list[str]) -> str:
    corners = [*map(float, re.findall(r"-?[\d.]+", square[1]))]
    left, bottom, side = min(corners[::2]), max(corners[1::2]), max(corners[::2]) - min(corners[::2])
    # Qt rounds a font's size to whole pixels, so the letter is large and then shrunk.
    place = f"translate({left:.2f} {bottom - 0.15 * side:.2f}) scale({side / 100:.4f})"
    letter = escape("".join(letters[int(square[2], 16) :][:1]))
    return f'<text transform="{place}" font-family="Inter" font-size="100" fill="black">{letter}</text>'


def sides_of(line: str) -> tuple[str, str]:
    """A derivation's line, parted where it is aligned: at its &, or else before its first relation."""
    depth = 0
    places: dict[bool, re.Match[str]] = {}
    for token in _TOKENS.finditer(line):
        word = token[0]
        depth += (word in _OPENING) - (word in _CLOSING)
        if not depth and (word == "&" or word in _RELATIONS):
            places.setdefault(word == "&", token)
    at = places.get(True) or places.get(False)
    start = at.start() if at else 0
    left, right = line[:start].strip(), line[start + (True in places) :].strip()
    return left and _DISPLAYED + left, right and _DISPLAYED + right
