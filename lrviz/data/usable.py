"""The columns of a table that a scene keeps: those that could be an axis or the class."""

import re
from collections.abc import Collection

from lrviz.data.identifiers import Use, use_of, words_of
from lrviz.data.table import Column, Table
from lrviz.language import tr
from lrviz.limits import MAX_CLASSES, MAX_KEPT_CELLS, MAX_KEPT_COLUMNS
from lrviz.slices import Job

# A few people, each with several rows, look like a class but for the column's name.
_PERSONAL = re.compile(
    r"(.* )?(names?|id|uid|e ?mail|phone|address|initials)( .*)?|(sur|first|last|full|nick|user)name"
    r"|patient|subject|participant|student|person|姓名|名字|[学學编編][号號]|이름|성명|학번"
)
_CONTACT = re.compile(
    r"(.* )?(phone|telephone|tel|mobile|ssn|zip|zipcode|postcode|passport)( .*)?|电话|手机|전화"
)
TOO_LARGE = tr(
    "The table is past the limit of {columns} usable columns or {cells:,} cells, "
    "so a scene keeps only the chosen columns.",
    columns=MAX_KEPT_COLUMNS,
    cells=MAX_KEPT_CELLS,
)


def could_be_class(column: Column) -> bool:
    """A few values that repeat."""
    if not column.is_numeric and _PERSONAL.fullmatch(words_of(column.name)):
        return False
    return 2 <= column.label_count <= MAX_CLASSES and column.label_count < column.filled


def is_two_words(column: Column) -> bool:
    return bool(column.words) and could_be_class(column)


def _is_usable(column: Column) -> bool:
    if not column.is_numeric:
        return could_be_class(column)
    return use_of(column) <= Use.COUNTER and not _CONTACT.fullmatch(words_of(column.name))


def usable_columns(table: Table, chosen: Collection[Column]) -> Job[tuple[Column, ...] | None]:
    """With the chosen ones, whatever they hold. None if they are past the limits."""
    most = min(MAX_KEPT_COLUMNS, max(len(chosen), MAX_KEPT_CELLS // len(table.rows)))
    found = []
    for column in table.columns:
        if column in chosen or _is_usable(column):
            found.append(column)
        if len(found) > most:
            return None
        yield 1.0
    return tuple(found)
