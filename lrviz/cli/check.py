"""`lrviz check`: replay lessons with no display and test their claims, or mark a student's code."""

import sys
from collections.abc import Sequence
from pathlib import Path

from lrviz.cli.parsing import Parser
from lrviz.data.homework import SUFFIX
from lrviz.files.homework import read_homework
from lrviz.files.lessons import built_in, checked, lesson_path
from lrviz.homework.verdicts import Mark
from lrviz.homework.worker import stop_workers, worker_for
from lrviz.limits import CodeError, InputError
from lrviz.slices import completed
from lrviz.wording import counted, nearest


def _check_lesson(name: str) -> bool:
    if (path := lesson_path(name)) is None:
        raise InputError(f"“{name}” is no .toml file or built-in lesson{nearest(name, built_in())}.")
    lesson, problems = checked(path)
    for sentence in lesson.news:
        print(sentence, file=sys.stderr)
    if problems:
        raise InputError("\n".join(problems))
    claims = counted(sum(len(beat.claims) for beat in lesson.beats), "true claim")
    print(f"{name}: {counted(len(lesson.slides), 'slide')}, {claims}", flush=True)
    return True


def _check_code(name: str) -> bool:
    try:
        verdicts = completed(worker_for(read_homework(Path(name))).verdicts())
    except CodeError as error:  # a teacher's files may all have one name, in a folder a student
        raise InputError(str(error).replace(Path(name).name, name, 1)) from None
    finally:
        stop_workers()
    right = sum(verdict.mark is Mark.RIGHT for verdict in verdicts)
    print(f"{name}: {right} of {len(verdicts)} right")
    for verdict in verdicts:
        lines = verdict.sentences
        if proof := verdict.proof:
            lines += [f"with   {proof.arguments}", f"yours  {proof.theirs}", f"wanted {proof.right}"]
        print(f"  {verdict.function:<9} {verdict.word}", *lines, sep="\n      ", flush=True)
    return right == len(verdicts)


def main(arguments: Sequence[str]) -> int:
    parser = Parser(
        "lrviz check",
        "Replay lessons and test their claims, or run and mark students' code.",
    )
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="A lesson or a .py file. By default, all built-in lessons."
    )
    status = 0
    for name in parser.parse_args(arguments).files or built_in():
        check = _check_code if name.lower().endswith((SUFFIX, ".ipynb")) else _check_lesson
        try:
            status |= not check(name)
        except InputError as error:
            print(error, file=sys.stderr)
            status = 1
    return status
