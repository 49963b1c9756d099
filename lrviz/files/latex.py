"""LaTeX formulas as SVG."""

import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from lrviz.limits import MAX_NESTING, InputError
from lrviz.notation import noted_latex

SIZE = 20
_TOKENS = re.compile(r"\\[A-Za-z]+|\\.|.")
_OPENING = ("{", "(", r"\left", r"\begin")
_CLOSING = ("}", ")", r"\right", r"\end")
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

    for letter in (each for each in formula if unicodedata.east_asian_width(each) in "WF"):
        raise InputError(f"the formula's font has no “{letter}”; put such words in the text")
    config.svg2 = False  # QtSvg cannot read its symbols
    try:
        tree = tex2mml(formula)
        unknown = re.search(r"\\[A-Za-z]+", tree)  # it would be set as it is spelled
        if _depth(fromstring(tree)) > MAX_NESTING:
            raise TooDeep(f"this is nested deeper than the limit of {MAX_NESTING}")
        svg = Latex(formula, size=SIZE, inline=True).svg()
    except TooDeep:
        raise
    except Exception as error:  # its errors have no common base
        raise InputError(f"this is not LaTeX that can be set ({type(error).__name__})") from None
    if unknown:
        raise InputError(f"the command {unknown[0]} is unknown")
    return str(svg)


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
