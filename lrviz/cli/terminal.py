"""Words on a terminal, where a Chinese or a Korean letter takes two columns."""

import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence

from lrviz.language import local
from lrviz.wording import printable


def prepare_streams() -> None:
    """Under pythonw there are none, and Windows gives a pipe or a file an encoding that lacks σ."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            unchosen = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if unchosen else None, errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def warn(text: str) -> None:
    print(printable(local(text)), file=sys.stderr)


def tell(text: str) -> None:
    print(printable(local(text)), flush=True)


def _width(text: str) -> int:
    letters = (letter for letter in unicodedata.normalize("NFC", text) if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in ("W", "F")) for letter in letters)


def _gap(text: str, width: int) -> str:
    return " " * (width - _width(text))


def padded(text: str, width: int) -> str:
    return local(text) + _gap(local(text), width)


def labelled(rows: Sequence[tuple[str, str]], least: int = 0) -> list[str]:
    """A line for each label with its text. The labels take `least` columns or more."""
    width = max(least, *(_width(local(label)) for label, _ in rows))
    return [f"{padded(label, width)} {local(text)}" for label, text in rows]


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first column keeps to the left, and the others to the right."""
    rows = [[*map(local, row)] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for first, *cells in rows:
        others = (_gap(cell, width) + cell for cell, width in zip(cells, widths[1:], strict=True))
        yield "  ".join([padded(first, widths[0]), *others])
