"""Numbers as they are written in tables: decimal commas, grouped thousands, a typeset minus."""

import math
import re
import unicodedata
from typing import Literal

Decimal = Literal["point", "comma"]

MISSING = {"", "na", "n/a", "#n/a", "nan", "none", "null", "nil", "?", "-", "--", "—", "–", ".", "...", "…"}
"""Words for a missing number. They never apply to labels."""

_LONGEST = 400  # characters of a number
_PLAIN = str.maketrans(dict.fromkeys("−–‒‐", "-") | {"’": "'"} | dict.fromkeys("\u200b\u200e\u200f\ufeff"))
_DRESSED = re.compile(
    r"'?([-+]?)[$€£¥]? ?([-+]?[\d.,](?:[\d.,' ]*[\d.,])?(?:[eEdD][-+]?\d+)?)(-?) ?([%$€£¥]?)"
)
_WITH_UNIT = re.compile(r"[-+−]?[\d.,]*\d\s*((?:[^\W\d]|°)[^\s\d]{0,7})")
_USUAL = re.compile(r" *-?[0-9]{1,99}(?:\.[0-9]*)?(?:[eE][-+]?[0-9]{1,2})?")
_EXPONENT = r"(?:[eE][-+]?\d+)?"


def _form(decimal: str, group: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"  # or in lakhs
    )
    return re.compile(rf"[-+]?(?=[{decimal}]?\d)(?:{grouped}|\d*)(?:[{decimal}]\d*)?{_EXPONENT}")


_FORMS: dict[Decimal, tuple[re.Pattern[str], dict[int, str | None]]] = {
    "point": (_form(".", ","), str.maketrans(dict.fromkeys(",' "))),
    "comma": (_form(",", "."), str.maketrans({",": "."} | dict.fromkeys(".' "))),
}


def readings(cell: str) -> dict[Decimal, float]:
    """The cell's value under each decimal mark that makes it a number: both for 12 or 1,234; one for 1,5."""
    if len(cell.strip()) > _LONGEST:
        return {}
    text = unicodedata.normalize("NFKC", cell).translate(_PLAIN).strip()
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    dressed = _DRESSED.fullmatch(text)
    if dressed is None:
        return {}
    sign, digits, trailing, unit = dressed.groups()
    text = sign + trailing + digits.replace("d", "e").replace("D", "e")
    scale = 100 if unit == "%" else 1
    values = {
        mark: float(text.translate(bare)) / scale
        for mark, (form, bare) in _FORMS.items()
        if form.fullmatch(text)
    }
    return {mark: value for mark, value in values.items() if math.isfinite(value)}


def is_number(cell: str) -> bool:
    return bool(_USUAL.fullmatch(cell) or readings(cell))


def unit_of(cell: str) -> str | None:
    """The mm of 39.1 mm."""
    match = _WITH_UNIT.fullmatch(cell.strip())
    return match[1] if match else None


def is_quantity(cell: str) -> bool:
    return is_number(cell) or unit_of(cell) is not None


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING


def text_of(value: object) -> str:
    """A value from a workbook or from Python, as a table would write it: 1 and not 1.0, nothing for NaN."""
    if isinstance(value, float):
        if math.isnan(value):
            return ""
        return str(int(value)) if value.is_integer() and abs(value) < 1e15 else repr(float(value))
    return "" if value is None else str(value)
