"""LaTeX formulas as SVG."""

import re
import unicodedata
from functools import lru_cache

from lrviz.limits import InputError

SIZE = 20


@lru_cache(maxsize=64)
def svg_of(formula: str) -> str:
    """Set at SIZE, in black."""
    from ziamath.config import config
    from ziamath.tex import tex2mml
    from ziamath.zmath import Latex

    for letter in (each for each in formula if unicodedata.east_asian_width(each) in "WF"):
        raise InputError(f"the formula's font has no “{letter}”; put such words in the text")
    config.svg2 = False  # QtSvg cannot read its symbols
    try:
        unknown = re.search(r"\\[A-Za-z]+", tex2mml(formula))  # it would be set as it is spelled
        svg = Latex(formula, size=SIZE, inline=True).svg()
    except Exception as error:  # its errors have no common base
        raise InputError(f"this is not LaTeX that can be set ({type(error).__name__})") from None
    if unknown:
        raise InputError(f"the command {unknown[0]} is unknown")
    return str(svg)
