"""`lrviz`: open the window."""

from collections.abc import Sequence
from functools import partial

from lrviz.cli.flags import lesson_from, scene_from, scene_parser, scene_path, slide_of
from lrviz.cli.parsing import parsed_by
from lrviz.display import check_display
from lrviz.language import tr
from lrviz.scene.sources import builtin, scene_of
from lrviz.session.pace import parse_speed
from lrviz.session.start import Start, opening
from lrviz.session.workspace import Workspace
from lrviz.version import VERSION


def start_from(arguments: Sequence[str]) -> Start:
    parser = scene_parser(
        "lrviz",
        "Put points on a plane and watch a model learn.",  # English
        "Without a window: “lrviz fit” reports a fit, “lrviz render” makes pictures and films, "
        "“lrviz check” replays lessons, and “lrviz list” names the built-in data and lessons.",  # English
        default="blobs",
    )
    parser.add_argument("--play", action="store_true", help="Start playing.")
    parser.add_argument(
        "--pace", type=partial(parsed_by, parse_speed), default="auto", help="auto, max, or steps a second."
    )
    parser.add_argument("--present", action="store_true", help="Start on the full screen.")
    parser.add_argument(
        "--console", action="store_true", help="Rehearse a lesson with the presenter's console."
    )
    parser.add_argument("--version", action="version", version=f"lrviz {VERSION}")
    flags = parser.parse_args(arguments)
    if lesson := lesson_from(parser, flags):
        slide = None if flags.slide is None else slide_of(flags)
        behind = opening(scene_of(builtin("blobs")))
        return Start(behind, None, lesson[0], slide, flags.present, flags.console, flags.language)
    if flags.console:
        parser.error(tr("--console goes with a lesson or a deck"))
    workspace = opening(scene_from(parser, flags), flags.steps, flags.play, flags.pace)
    return Start(workspace, scene_path(flags), present=flags.present, language=flags.language)


def workspace_from(arguments: Sequence[str]) -> Workspace:
    return start_from(arguments)[0]


def main(arguments: Sequence[str]) -> int:
    start = start_from(arguments)
    check_display()
    from lrviz.gui.app import run

    run(start)
    return 0
