"""A data set from the files of a table."""

from dataclasses import replace
from pathlib import Path

from lrviz.data.extract import extract
from lrviz.data.selection import Selection
from lrviz.data.table import Source, Table
from lrviz.files.disk import FileError, read_bytes
from lrviz.files.label_files import with_label_file
from lrviz.files.tables import read_table
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.scene.scene import Dataset
from lrviz.scene.sources import from_table
from lrviz.slices import Job, between


def table_at(path: Path, encoding: str | None = None, sheet: str | None = None) -> Job[Table]:
    return (yield from read_table(Source(path.name, read_bytes(path), encoding, sheet)))


def open_table(
    path: Path,
    selection: Selection,
    encoding: str | None = None,
    sheet: str | None = None,
    label_file: Path | None = None,
) -> Job[Dataset]:
    """With a `label_file`, the selection's class column is one of that file's."""
    table = yield from between(0, 0.6, table_at(path, encoding, sheet))
    if label_file:
        labels = Source(label_file.name, read_bytes(label_file), encoding)
        table = yield from between(0.6, 0.6, with_label_file(table, labels, selection.label))
        selection = replace(selection, label=None)
    return from_table((yield from between(0.6, 1, extract(table, selection))), path.name)


def open_test_table(path: Path, like: Dataset, encoding: str | None = None) -> Job[Dataset]:
    """A second table, read from the columns that have the names of the first's."""
    first = like.origin.selection if like.origin else Selection()
    selection = Selection()
    if like.points.columns and (like.label or like.origin):
        x, y = like.points.columns
        selection = replace(
            first,
            x=x,
            y=y or None,
            label=like.label,
            classes=None,
            needs_labels=True,
            words=like.points.words,
        )
    try:
        return (yield from open_table(path, selection, encoding))
    except FileError:
        raise
    except InputError as error:
        raise FileError(tr("{file}: {problem}", file=path.name, problem=str(error))) from None
