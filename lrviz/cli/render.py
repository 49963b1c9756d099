"""`lrviz render`: pictures and films, with no display."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from lrviz.cli.flags import lesson_from, scene_from, scene_parser, scene_path, slide_of
from lrviz.cli.parsing import bad_value
from lrviz.cli.progress import has_diverged, run_to_end, with_progress
from lrviz.cli.terminal import warn
from lrviz.families.catalogue import PLOTS, view_applies
from lrviz.language import tr, tr_as
from lrviz.lessons.slides import Lesson
from lrviz.limits import PICTURE_SIDES, InputError
from lrviz.session.workspace import Workspace
from lrviz.training.state import Status

_SUFFIXES = (".png", ".svg", ".pdf", ".gif", ".mp4")
_RENDERING = tr_as("progress", "rendering")


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[x×](\d+)", text.lower())
    if not match or not all(int(side) in PICTURE_SIDES for side in match.groups()):
        raise bad_value(tr("give a width and a height from 100 to 8000, as in 1280x720"))
    return int(match[1]), int(match[2])


def _render_lesson(lesson: Lesson, flags: argparse.Namespace) -> int:
    from lrviz.gui.app import start_offscreen
    from lrviz.gui.files.slide_pictures import Extras, export_slides

    every = flags.slide is None and flags.output.suffix.lower() == ".pdf"
    slides = range(len(lesson.slides)) if every else [slide_of(flags)]
    start_offscreen(dark=flags.dark)
    with_progress(
        _RENDERING,
        export_slides(
            lesson, slides, flags.output, flags.show, flags.size, Extras(not flags.no_answers, flags.notes)
        ),
    )
    for sentence in lesson.news:
        warn(sentence)
    return 0


def main(arguments: Sequence[str]) -> int:
    parser = scene_parser(
        "lrviz render",
        "Draw a scene as it was saved, a lesson as a page a slide, "
        "or anything else at the end of its run.",  # English
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=" ".join(_SUFFIXES))
    parser.add_argument(
        "--size", type=_size, default=(1280, 720), metavar="WxH", help="By default, 1280x720."
    )
    parser.add_argument("--show", choices=["stage", "plane", *PLOTS], default="stage", help="What to draw.")
    parser.add_argument("--dark", action="store_true", help="Use the dark theme.")
    parser.add_argument("--notes", action="store_true", help="Put the speaker's notes into a handout.")
    parser.add_argument("--no-answers", action="store_true", help="Draw slides as they are before a reveal.")
    flags = parser.parse_args(arguments)
    if flags.output.suffix.lower() not in _SUFFIXES:
        parser.error(tr("the output must end in one of {endings}", endings=" ".join(_SUFFIXES)))
    if lesson := lesson_from(parser, flags):
        return _render_lesson(lesson[1], flags)
    workspace = Workspace(scene_from(parser, flags))
    if flags.show in PLOTS and not view_applies(flags.show, workspace.scene.setup):
        parser.error(tr("this model has no view called {name}", name=flags.show))
    run_to_end(workspace, 0 if flags.steps is None and scene_path(flags) else flags.steps)
    if workspace.run.status in (Status.UNDEFINED, Status.FAILED):
        raise InputError(workspace.frame().notes[0].text)
    from lrviz.gui.app import start_offscreen
    from lrviz.gui.files.pictures import export

    start_offscreen(dark=flags.dark)
    with_progress(_RENDERING, export(workspace.scene, flags.output, flags.show, flags.size))
    for note in workspace.scene.data.notes:
        warn(note)
    if has_diverged(workspace):
        warn(workspace.frame().notes[0].text)
        return 1
    return 0
