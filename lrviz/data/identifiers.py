"""Telling a column that measures something from one that only identifies a row."""

import re
from enum import IntEnum

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.table import Column

# Whole numbers under such a name are identifiers, even if some repeat.
_IDENTIFIER = re.compile(
    r"(.* )?(id|uid|rowid|row ?names?)|id( .*)?|#|№|unnamed: 0|[学學编編序][号號]|번호|학번"
)
# These also name measurements, as in “number of teeth” or “lipid”, so the numbers must be distinct too.
_LIKELY_IDENTIFIER = re.compile(
    r"(.* )?(no|nr|num|number|code|serial|#)|(obj|specobj|user|sub|[ps])id|index|idx|row|key|obs|observation"
    r"|case|subject|sample|specimen|patient|participant|respondent|student|customer|record"
)
_MEASUREMENT = re.compile(r"(.* )?(age|years?|dose|hours)( .*)?|年龄|年份|나이|연도")
_TIME = re.compile(r"time|date|epoch")
_NEARLY_ALL = 0.8


class Use(IntEnum):
    """What a column of numbers is good for, from the best axis to none."""

    MEASUREMENT = 0
    COUNTER = 1
    """1, 2, 3 … under a name that does not tell whether it counts rows or, say, days."""
    SUSPECT = 2
    """Its values alone look like row numbers with gaps, or like serial numbers."""
    CONSTANT = 3
    IDENTIFIER = 4


def words_of(name: str) -> str:
    """PassengerId, passenger_id and passenger.ID are all “passenger id”."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.\-]", " ", name).casefold().split())


def use_of(column: Column) -> Use:
    values = column.first_numbers
    name = words_of(column.name)
    whole = bool(len(values) and (values == values.round()).all())
    if whole and _IDENTIFIER.fullmatch(name):
        return Use.IDENTIFIER
    # A spreadsheet rounds long serial numbers until they are all the same.
    distinct = len(np.unique(values)) >= _NEARLY_ALL * len(values)
    if whole and _LIKELY_IDENTIFIER.fullmatch(name) and (distinct or values.min() >= 1e5):
        return Use.IDENTIFIER
    if column.is_constant:
        return Use.CONSTANT
    if not whole or not distinct or _MEASUREMENT.fullmatch(name):
        return Use.MEASUREMENT
    if column.unheaded and len(values) > 2 and values.min() >= 0:
        return Use.IDENTIFIER  # the index that pandas and R write, in any order
    steps = np.diff(values)
    if values[0] in (0, 1) and (steps == 1).all():
        return Use.COUNTER
    numbered = 0 <= values[0] <= 3 and len(values) > 5 and (steps > 0).all() and np.median(steps) == 1
    serial = not _TIME.search(name) and _are_serial(values, named=column.named)
    return Use.SUSPECT if numbered or serial else Use.MEASUREMENT


def _are_serial(values: Floats, *, named: bool) -> bool:
    """Long, and not rounded. Prices and populations are long too, but they have a name and spread further."""
    low, middle, high = np.percentile(values, [25, 50, 75])
    close = not named or high - low < 0.15 * middle
    return bool(middle >= 1e5 and (close or low >= 1e12) and (low >= 1e15 or np.mean(values % 10 == 0) < 0.5))
