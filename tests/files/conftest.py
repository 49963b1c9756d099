import pytest

from lrviz.data.selection import Selection
from lrviz.files.sources import open_table
from lrviz.slices import completed


@pytest.fixture
def read(tmp_path):
    def open_it(content, name="t.csv", encoding=None, sheet=None, **selection):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8-sig"))
        return completed(open_table(path, Selection(**selection), encoding, sheet))

    return open_it
