"""Numbers and lists as they appear in sentences and formulas, and as people type them."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import partial

from lrviz.data.numbers import readings
from lrviz.language import joined, mapped, tr, tr_as, tr_n
from lrviz.limits import InputError

_LOW = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_HIGH = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def subscript(number: int) -> str:
    return str(number).translate(_LOW)


def superscript(number: int) -> str:
    return str(number).translate(_HIGH)


def listed(words: Sequence[str], most: int = 10, last: str = "and") -> str:
    """'a, b and c'."""
    if len(words) > most:
        words = [*words[:most], tr_n("{count:,} more", "{count:,} more", len(words) - most)]
    if len(words) < 2:
        return joined("", words)
    first = joined(tr_as("between the items of a list", ", "), words[:-1])
    if last == "or":
        return tr("{first} or {last}", first=first, last=words[-1])
    return tr("{first} and {last}", first=first, last=words[-1])


def quoted(name: str) -> str:
    return tr("“{name}”", name=name)


def figure(value: float, size: float = 1.0) -> str:
    """A number for the screen, with three or more digits. Under 0.0005 of `size` it reads as zero."""
    magnitude = abs(value)
    if magnitude < 5e-4 * size or magnitude == 0:
        return "0.000"
    if magnitude >= 1e11 or (magnitude < 0.01 and size < 0.1):
        digits, power = f"{value:.2e}".split("e")
        text = f"{digits}×10{superscript(int(power))}"
    else:
        text = f"{value:.{3 if magnitude < 9.9995 else 2 if magnitude < 1000 else 1}f}"
    return text.replace("-", "−")


def significant(value: float, size: float = 0.0) -> str:
    """With four digits, or up to six of a whole number's. Under 0.0005 of `size` it reads as zero."""
    if abs(value) < 5e-4 * size or value == 0:
        return "0.000"
    digits, power = f"{value:.3e}".split("e")
    if not -5 < int(power) < 6:
        return f"{digits}×10{superscript(int(power))}".replace("-", "−")
    return f"{value:.{max(0, 3 - int(power))}f}".replace("-", "−")


def precise(value: float, digits: int) -> str:
    number, _, power = f"{value:.{digits}g}".partition("e")
    return (f"{number}×10{superscript(int(power))}" if power else number).replace("-", "−")


def typed_number(text: str) -> float:
    """A decimal, or a fraction such as 1/3."""
    if text.count("/") == 1:
        above, below = map(typed_number, text.split("/"))
        if not below:
            raise InputError(tr("“{text}” divides by zero.", text=text.strip()))
        return above / below
    try:
        return float(text.strip().replace("−", "-"))
    except ValueError:
        values = {*readings(text).values()}
        if len(values) == 1:  # such as 0,25
            return values.pop()
        if values:
            sentence = tr("“{text}” could mean two numbers: write decimals with a point.", text=text.strip())
            raise InputError(sentence) from None
        raise InputError(tr("“{text}” is not a number.", text=text.strip())) from None


def typed_whole(text: str) -> int:
    number = typed_number(re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text))
    if not number.is_integer():
        raise InputError(tr("“{text}” is not a whole number.", text=text.strip()))
    return int(number)


def typed_numbers(text: str) -> tuple[float, ...]:
    """Numbers parted by spaces, commas or semicolons, with or without brackets."""
    return tuple(typed_number(word) for word in re.split(r"[\s,;()\[\]]+", text) if word)


def brief(count: int) -> str:
    """A count in at most five characters: 950, 1.2k, 30k, 1M."""
    for size, suffix in ((10**6, "M"), (10**3, "k")):
        if count >= 0.9995 * size:
            return (
                f"{float(f'{count / size:.3g}' if count >= 10 * size else f'{count / size:.2g}'):g}{suffix}"
            )
    return str(count)


def nearest(word: str, known: Iterable[str]) -> str:
    """A hint to end a sentence with, if the word looks like a slip for a known one."""
    near = get_close_matches(word, list(known), 1)
    return tr(" (is it “{word}”?)", word=near[0]) if near else ""


def percent(value: float) -> str:
    """Never 100% for less than all."""
    return f"{min(round(100 * value, 1), 99.9 if value < 1 else 100):g}%"


def without_flags(sentence: str) -> str:
    """A sentence names the command line's flags in brackets, which the window leaves out."""
    return mapped(partial(re.sub, r" ?[(（]--[-a-z ,、，]+[)）]", ""), sentence)


def shortened(text: str, longest: int) -> str:
    return mapped(_cut, text, longest)


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def printable(text: str) -> str:
    """Without what would steer a terminal, or is not allowed in XML."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", "\ufffd", text.replace("\r\n", "\n"))
