"""`lrviz`: open the window."""

import argparse
import os
import sys
from collections.abc import Sequence

from lrviz import __version__
from lrviz.cli.flags import scene_from, scene_parser
from lrviz.limits import InputError
from lrviz.scene import model_edits
from lrviz.scene.pace import Speed, parse_speed
from lrviz.scene.workspace import Workspace


def _speed(text: str) -> Speed:
    try:
        return parse_speed(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def workspace_from(arguments: Sequence[str]) -> Workspace:
    parser = scene_parser(
        "lrviz",
        "Put points on a plane and watch a model learn.",
        "Without a window: “lrviz fit SOURCE” reports a fit, and “lrviz list” names the built-in data.",
    )
    parser.add_argument(
        "source",
        nargs="?",
        default="blobs",
        metavar="SOURCE",
        help="A CSV file, or a name from “lrviz list”.",
    )
    parser.add_argument("--play", action="store_true", help="Start playing.")
    parser.add_argument("--pace", type=_speed, default="auto", help="auto, max, or steps a second.")
    parser.add_argument("--version", action="version", version=f"lrviz {__version__}")
    flags = parser.parse_args(arguments)
    scene = scene_from(parser, flags)
    workspace = Workspace(scene if scene.setup.pinned else model_edits.place_handles(scene))
    workspace.pace.speed = flags.pace
    if flags.steps is not None:
        if flags.play:
            workspace.run.allow(flags.steps)
        else:
            workspace.run.wanted = flags.steps
    if flags.play:
        workspace.advance(0)
        workspace.toggle_play()
    return workspace


def main(arguments: Sequence[str]) -> int:
    workspace = workspace_from(arguments)
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise InputError("There is no display to open a window on; “lrviz fit” works without one.")
    from lrviz.gui.app import run

    return run(workspace)
