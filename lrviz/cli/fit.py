"""`lrviz fit`: run a model to its end and report, with no Qt and no display."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from lrviz.cli.flags import scene_from, scene_parser
from lrviz.cli.printing import lines_of
from lrviz.cli.progress import has_diverged, run_to_end
from lrviz.files.scene_tables import only_columns_shown, unshown_columns
from lrviz.files.scenes import save_scene, with_suffix
from lrviz.files.script import export_script
from lrviz.limits import InputError
from lrviz.scene.guests import left_out
from lrviz.session.report import report
from lrviz.session.workspace import Workspace
from lrviz.slices import completed


def main(arguments: Sequence[str]) -> int:
    parser = scene_parser("lrviz fit", "Fit a model and print a report.")
    parser.add_argument(
        "--at", type=_place, action="append", metavar="X1 [X2]", help="Also classify this point."
    )
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    parser.add_argument("--save", metavar="FILE.lrviz", help="Save the result as a scene.")
    parser.add_argument(
        "--script", type=_script_path, metavar="FILE.py", help="Write the run as a numpy script."
    )
    parser.add_argument("--only-shown", action="store_true", help="Save none of the table's other columns.")
    flags = parser.parse_args(_with_places_joined(arguments))
    target = None if flags.save is None else _scene_path(flags.save)
    workspace = Workspace(scene_from(parser, flags))
    if not workspace.scene.points.single_feature and any(len(place) < 2 for place in flags.at or ()):
        parser.error("--at takes two numbers, as there are two predictors")
    run_to_end(workspace, flags.steps)
    result = report(workspace, [[*place, 0.0][:2] for place in flags.at or ()])
    if target:
        scene = only_columns_shown(workspace.scene) if flags.only_shown else workspace.scene
        save_scene(scene, target)
        if columns := unshown_columns(scene):
            print(f"{target.name} also holds {columns}; --only-shown leaves them out.", file=sys.stderr)
        result["notes"] += filter(None, [left_out(workspace.scene)])
    if flags.script:
        completed(export_script(flags.script, workspace.scene))
    print(json.dumps(result, allow_nan=False) if flags.json else "\n".join(lines_of(workspace, result)))
    if has_diverged(workspace):
        print(result["notes"][0], file=sys.stderr)
        return 1
    return 0


def _is_number(word: str) -> bool:
    try:
        float(word)
    except ValueError:
        return False
    return True


def _with_places_joined(arguments: Sequence[str]) -> list[str]:
    """argparse cannot take one or two numbers, and leave a SOURCE that follows them."""
    joined = [*arguments]
    for at in range(len(joined) - 3, -1, -1):
        if joined[at] == "--at" and all(map(_is_number, joined[at + 1 : at + 3])):
            joined[at : at + 3] = ["--at={} {}".format(*joined[at + 1 : at + 3])]
    return joined


def _place(text: str) -> list[float]:
    if len(text.split()) not in (1, 2) or not all(map(_is_number, text.split())):
        raise argparse.ArgumentTypeError(f"“{text}” is not one or two numbers")
    return [*map(float, text.split())]


def _scene_path(typed: str) -> Path:
    if Path(typed).is_dir() or typed.endswith(("/", os.sep)):
        example = Path(typed) / "scene.lrviz"
        raise InputError(f"“{typed}” is a folder, and --save takes a file's name, such as {example}.")
    return with_suffix(Path(typed))


def _script_path(typed: str) -> Path:
    """It must never take the place of the table that it came from."""
    if not typed.lower().endswith(".py"):
        raise argparse.ArgumentTypeError(f"“{typed}” does not end in .py")
    return Path(typed)
