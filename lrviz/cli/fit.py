"""`lrviz fit`: run a model to its end and report, with no Qt and no display."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from lrviz.cli.flags import scene_from, scene_parser
from lrviz.cli.parsing import bad_value
from lrviz.cli.printing import lines_of
from lrviz.cli.progress import has_diverged, run_to_end
from lrviz.cli.terminal import tell, warn
from lrviz.files.scene_tables import only_columns_shown, unshown_columns
from lrviz.files.scenes import save_scene, with_suffix
from lrviz.files.script import export_script
from lrviz.language import joined, tr
from lrviz.limits import InputError
from lrviz.scene.guests import left_out
from lrviz.session.report import notes_of, report
from lrviz.session.workspace import Workspace
from lrviz.slices import completed


def main(arguments: Sequence[str]) -> int:
    parser = scene_parser("lrviz fit", "Fit a model and print a report.")  # English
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
        parser.error(tr("--at takes two numbers, as there are two predictors"))
    run_to_end(workspace, flags.steps)
    result = report(workspace, [[*place, 0.0][:2] for place in flags.at or ()])
    notes = notes_of(workspace.frame(), result["test"])
    if target:
        scene = only_columns_shown(workspace.scene) if flags.only_shown else workspace.scene
        save_scene(scene, target)
        if columns := unshown_columns(scene):
            warn(
                tr(
                    "{file} also holds {columns}; --only-shown leaves them out.",
                    file=target.name,
                    columns=columns,
                )
            )
        notes += filter(None, [left_out(workspace.scene)])
    if flags.script:
        completed(export_script(flags.script, workspace.scene))
    if flags.json:
        print(json.dumps(result | {"notes": notes}, allow_nan=False))
    else:
        tell(joined("\n", lines_of(workspace, result, notes)))
    if has_diverged(workspace):
        warn(notes[0])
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
    words = [*arguments]
    for at in range(len(words) - 3, -1, -1):
        if words[at] == "--at" and all(map(_is_number, words[at + 1 : at + 3])):
            words[at : at + 3] = ["--at={} {}".format(*words[at + 1 : at + 3])]
    return words


def _place(text: str) -> list[float]:
    if len(text.split()) not in (1, 2) or not all(map(_is_number, text.split())):
        raise bad_value(tr("“{text}” is not one or two numbers", text=text))
    return [*map(float, text.split())]


def _scene_path(typed: str) -> Path:
    if Path(typed).is_dir() or typed.endswith(("/", os.sep)):
        example = Path(typed) / "scene.lrviz"
        raise InputError(
            tr(
                "“{path}” is a folder, and --save takes a file's name, such as {example}.",
                path=typed,
                example=example,
            )
        )
    return with_suffix(Path(typed))


def _script_path(typed: str) -> Path:
    """It must never take the place of the table that it came from."""
    if not typed.lower().endswith(".py"):
        raise bad_value(tr("“{path}” does not end in .py", path=typed))
    return Path(typed)
