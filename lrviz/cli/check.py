"""`lrviz check`: replay lessons with no display, and test their claims."""

import argparse
import sys
from collections.abc import Sequence

from lrviz.files.lessons import built_in, lesson_path, open_lesson
from lrviz.lessons.rehearsal import failures
from lrviz.limits import InputError
from lrviz.wording import counted, nearest


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="lrviz check", description="Replay lessons, and test their claims.")
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help="By default, all the built-in ones.")
    status = 0
    for name in parser.parse_args(arguments).lessons or built_in():
        try:
            if (path := lesson_path(name)) is None:
                raise InputError(f"“{name}” is no .toml file or built-in lesson{nearest(name, built_in())}.")
            lesson = open_lesson(path)
            problems = [f"{path.name}: {failure}" for failure in failures(lesson)]
        except InputError as error:
            problems = [str(error)]
        if problems:
            print("\n".join(problems), file=sys.stderr)
            status = 1
        else:
            claims = counted(sum(len(beat.claims) for beat in lesson.beats), "true claim")
            print(f"{name}: {counted(len(lesson.slides), 'slide')}, {claims}", flush=True)
    return status
