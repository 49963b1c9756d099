"""Going through a text a line at a time, for the formats that have a record on each."""

import io
from collections.abc import Iterator

from lrviz.data.points import check_count
from lrviz.data.table import CHUNK_ROWS

_CHUNK_CHARACTERS = 200_000


class Lines:
    """The lines that are not blank and do not begin with a mark of a comment, each with its number."""

    def __init__(self, text: str, comment: str) -> None:
        self._stream = io.StringIO(text, newline=None)
        self._size = len(text)
        stripped = enumerate(map(str.strip, self._stream), 1)
        self._lines = ((number, line) for number, line in stripped if line and line[0] not in comment)
        self.count = 0
        """How many have come in chunks."""

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return self._lines

    @property
    def share_read(self) -> float:
        return self._stream.tell() / max(1, self._size)

    def chunks(self) -> Iterator[dict[int, str]]:
        """The lines that are left, by number, a few milliseconds' work at a time."""
        chunk = {}
        size = 0
        for number, line in self._lines:
            chunk[number] = line
            size += len(line)
            self.count += 1
            if len(chunk) == CHUNK_ROWS or size > _CHUNK_CHARACTERS:
                check_count(self.count)
                yield chunk
                chunk = {}
                size = 0
        if chunk:
            yield chunk
