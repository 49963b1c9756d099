"""Each kind of save, by the name of its file. `python -m tests.saves PATH` dies in the middle of one."""

import os
import sys
from pathlib import Path

from lrviz.cli import COMMANDS
from lrviz.files.drafts import Draft
from lrviz.files.exports import export_history, export_points
from lrviz.files.homework import write_starter
from lrviz.files.lesson_files import save_with_files
from lrviz.files.lessons import add_slide
from lrviz.slices import completed
from tests.cases import workspace_on

LESSON = b'[[slide]]\nheading = "A"\ndata = "xor"\n'


def _command(words):
    name, *rest = words.split()
    return lambda path: COMMANDS[name]([*rest, str(path)])


def _history(path):
    workspace = workspace_on("xor")
    completed(export_history(path, workspace.run.entries, workspace.scene.points))


SAVES = {
    "scene.lrviz": _command("fit xor --steps 1 --save"),
    "script.py": _command("fit xor --steps 1 --script"),
    "script with points.py": _command("fit xor --count 2000 --steps 1 --script"),
    "handout.pdf": _command("render 06-naive-bayes --slide 1 -o"),
    **{
        f"picture.{kind}": _command("render xor --steps 1 --size 200x150 --show plane -o")
        for kind in ("png", "svg", "pdf", "gif", "mp4")
    },
    "points.csv": lambda path: completed(export_points(path, workspace_on("xor").scene.points, None)),
    "history.csv": _history,
    "starter.py": write_starter,
    "lesson.toml": lambda path: add_slide(path, workspace_on("xor").scene, "B", ""),
    "copy": lambda path: save_with_files(Draft.of(LESSON.decode()), path.with_name("a.toml"), path),
}

if __name__ == "__main__":
    os.fsync = lambda _: os._exit(9)
    SAVES[Path(sys.argv[1]).name](Path(sys.argv[1]))
