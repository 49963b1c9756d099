import gc
import json
import os
from pathlib import Path

import pytest

from lrviz.cli import main

# The path is relative, because a colon, as after a drive's letter, would end it.
SCREENS = os.path.relpath(Path(__file__).with_name("screens.json"))
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={SCREENS}"
if os.name == "nt":  # where that platform has to be told of the system's fonts
    os.environ["QT_QPA_FONTDIR"] = str(Path(os.environ["WINDIR"], "Fonts"))


def pytest_collection_finish():
    """The collector would otherwise walk all the imported libraries again and again."""
    gc.freeze()


@pytest.fixture
def table(tmp_path):
    """Write rows as a CSV file, and give its path."""

    def write(rows, header="x1,x2,class", name="points.csv"):
        path = tmp_path / name
        lines = [header, *(",".join(map(str, row)) for row in rows)]
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def command(capsys):
    """Run lrviz, and give its exit status, standard output and standard error."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def fit(command):
    """The report of a successful `lrviz fit SOURCE FLAGS --json`."""

    def run(source, flags=""):
        status, out, err = command("fit", source, *flags.split(), "--json")
        assert (status, err) == (0, "")
        return json.loads(out, parse_constant=pytest.fail)

    return run
