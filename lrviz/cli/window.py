"""`lrviz`: open the window."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from lrviz.cli.flags import scene_from, scene_parser, scene_path
from lrviz.display import check_display
from lrviz.limits import InputError
from lrviz.scene.pace import Speed, parse_speed
from lrviz.scene.workspace import Workspace, opening
from lrviz.version import VERSION


def _speed(text: str) -> Speed:
    try:
        return parse_speed(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def start_from(arguments: Sequence[str]) -> tuple[Workspace, Path | None]:
    """The workspace that the window opens on, and the file that it came from if that is a scene."""
    parser = scene_parser(
        "lrviz",
        "Put points on a plane and watch a model learn.",
        "Without a window: “lrviz fit” reports a fit, “lrviz render” makes pictures and films, "
        "and “lrviz list” names the built-in data.",
        default="blobs",
    )
    parser.add_argument("--play", action="store_true", help="Start playing.")
    parser.add_argument("--pace", type=_speed, default="auto", help="auto, max, or steps a second.")
    parser.add_argument("--version", action="version", version=f"lrviz {VERSION}")
    flags = parser.parse_args(arguments)
    return opening(scene_from(parser, flags), flags.steps, flags.play, flags.pace), scene_path(flags)


def workspace_from(arguments: Sequence[str]) -> Workspace:
    return start_from(arguments)[0]


def main(arguments: Sequence[str]) -> int:
    workspace, path = start_from(arguments)
    check_display()
    from lrviz.gui.app import run

    return run(workspace, path)
