"""Reading a student's file, and writing one to start from."""

from pathlib import Path

from lrviz.data.homework import SUFFIX, Homework
from lrviz.data.table import Source
from lrviz.files.decoding import text_in
from lrviz.files.disk import read_bytes, write_bytes
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.paths import RESOURCES


def saved_at(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def read_homework(path: Path) -> Homework:
    """This runs nothing."""
    if path.suffix.lower() == ".ipynb":
        raise InputError(
            tr(
                "{file} is a notebook: export it as a Python script ({suffix}) first.",
                file=path.name,
                suffix=SUFFIX,
            )
        )
    saved = saved_at(path) or 0
    data = read_bytes(path)
    text = text_in(Source(path.name, data), "Python file")[0] if data else ""  # English
    return Homework(path.resolve(), text.replace("\r\n", "\n").replace("\r", "\n"), saved)


def write_starter(path: Path) -> None:
    write_bytes(path, read_bytes(RESOURCES / "starter.py"))
