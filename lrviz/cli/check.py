"""`lrviz check`: replay lessons with no display and test their claims, or mark a student's code."""

from collections.abc import Sequence
from pathlib import Path

from lrviz.cli.parsing import Parser
from lrviz.cli.terminal import labelled, tell, warn
from lrviz.data.homework import SUFFIX
from lrviz.files.homework import read_homework
from lrviz.files.lessons import built_in, checked, lesson_path
from lrviz.homework.verdicts import Mark
from lrviz.homework.worker import stop_workers, worker_for
from lrviz.language import joined, local, mapped, tr, tr_as, tr_n
from lrviz.limits import CodeError, InputError
from lrviz.slices import completed
from lrviz.wording import nearest

_PROOF = (tr_as("an example", "with"), tr_as("an example", "yours"), tr_as("an example", "wanted"))


def _check_lesson(name: str) -> bool:
    if (path := lesson_path(name)) is None:
        hint = nearest(name, built_in())
        # Translators: {hint} is nothing, or a question in brackets.
        raise InputError(tr("“{name}” is no .toml file or built-in lesson{hint}.", name=name, hint=hint))
    lesson, problems = checked(path)
    for sentence in lesson.news:
        warn(sentence)
    if problems:
        raise InputError(joined("\n", problems))
    slides = tr_n("{count:,} slide", "{count:,} slides", len(lesson.slides))
    count = sum(len(beat.claims) for beat in lesson.beats)
    claims = tr_n("{count:,} true claim", "{count:,} true claims", count)
    tell(tr("{name}: {slides}, {claims}", name=name, slides=slides, claims=claims))
    return True


def _check_code(name: str) -> bool:
    try:
        verdicts = completed(worker_for(read_homework(Path(name))).verdicts())
    except CodeError as error:  # a teacher's files may all have one name, in a folder a student
        raise InputError(mapped(str.replace, str(error), Path(name).name, name, 1)) from None
    finally:
        stop_workers()
    right = sum(verdict.mark is Mark.RIGHT for verdict in verdicts)
    tell(tr("{name}: {right} of {total} right", name=name, right=right, total=len(verdicts)))
    for verdict in verdicts:
        lines = [*map(local, verdict.sentences)]
        if proof := verdict.proof:
            lines += labelled([*zip(_PROOF, proof, strict=True)])
        tell("\n      ".join([f"  {verdict.function:<9} {local(verdict.word)}", *lines]))
    return right == len(verdicts)


def main(arguments: Sequence[str]) -> int:
    parser = Parser(
        "lrviz check",
        "Replay lessons and test their claims, or run and mark students' code.",  # English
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
            warn(str(error))
            status = 1
    return status
