"""Tables from CSV files."""

import csv
from pathlib import Path

from lrviz.data.points import check_count
from lrviz.data.table import Selection, Table
from lrviz.limits import MAX_FILE_BYTES, InputError
from lrviz.scene.scene import Dataset
from lrviz.scene.sources import from_table


def open_table(path: Path, selection: Selection) -> Dataset:
    """A comma-separated UTF-8 file with a header row."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path.name} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.reader(file) if any(row)]
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None
    except (UnicodeDecodeError, csv.Error):
        raise InputError(f"{path.name} is not a CSV file in UTF-8.") from None
    if len(rows) < 2:
        raise InputError(f"{path.name} has no rows of data.")
    check_count(len(rows) - 1)
    return from_table(Table.of(rows[0], rows[1:]).extract(selection), path.name)
