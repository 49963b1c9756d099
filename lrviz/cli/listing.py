"""`lrviz list`: the names of what is built in."""

import json
from collections.abc import Sequence

from lrviz.cli.parsing import Parser
from lrviz.data.builtin import REAL_SETS, TITLES
from lrviz.files.lessons import built_in, read_lesson
from lrviz.language import local


def main(arguments: Sequence[str]) -> int:
    parser = Parser("lrviz list", "Name the built-in data and lessons.")  # English
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    if parser.parse_args(arguments).json:
        print(json.dumps({"datasets": [*TITLES], "lessons": [*built_in()]}))
    else:
        for name, title in TITLES.items():
            print(f"{name:15}{local(REAL_SETS[name].credit if name in REAL_SETS else title)}")
        print()
        for name, path in built_in().items():
            print(f"{name:22}{local(read_lesson(path).title)}")
    return 0
