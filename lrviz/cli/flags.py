"""The flags that describe a scene, shared by the commands. A model's flags come from its options."""

import argparse
import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from lrviz.cli.parsing import Parser, bad_value, parsed_by
from lrviz.cli.progress import read
from lrviz.cli.terminal import warn
from lrviz.data import homework
from lrviz.data.builtin import TITLES
from lrviz.data.generators import GENERATORS
from lrviz.data.points import find_classes
from lrviz.data.selection import COUNT_ROLES, ROLES, Selection, check_roles
from lrviz.families import models
from lrviz.files.homework import read_homework
from lrviz.files.lessons import built_in, lesson_path, open_lesson
from lrviz.files.scenes import SUFFIX, open_scene
from lrviz.files.sources import open_table, open_test_table
from lrviz.language import tr
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.lessons.slides import Lesson
from lrviz.limits import InputError, UsageError
from lrviz.models.features import FEATURES
from lrviz.models.options import (
    Amount,
    Choice,
    Formulas,
    Layers,
    NamedOrTyped,
    Numbers,
    Option,
    Priors,
    Share,
    Switch,
    Whole,
    options_of,
)
from lrviz.scene import point_edits, sources, split_edits
from lrviz.scene.compare import with_fitting_views, with_table_views
from lrviz.scene.configure import configured, option_names
from lrviz.scene.guests import with_homework
from lrviz.scene.scene import Recipe, Scene, Split
from lrviz.slices import completed
from lrviz.training.setup import Descent
from lrviz.wording import listed, typed_number

_TABLE_FLAGS = *ROLES, "label_file", "encoding", "sheet", "decimal"


def _given_twice(flag: str, last: object) -> str:
    if flag == "--x":
        return tr(
            "Warning: --x is given twice, and only the last (“{last}”) counts; "
            "give the second axis with --y, and no more, as two is the limit.",
            last=last,
        )
    if flag == "--y":
        return tr(
            "Warning: --y is given twice, and only the last (“{last}”) counts; give the first axis with --x.",
            last=last,
        )
    if flag == "--classes":
        return tr(
            "Warning: --classes is given twice, and only the last (“{last}”) counts; "
            "name all the classes after one --classes.",
            last=last,
        )
    return tr("Warning: {flag} is given twice, and only the last (“{last}”) counts.", flag=flag, last=last)


class _LastWins(argparse.Action):
    """Someone who repeats such a flag may expect its values to add up."""

    def __call__(
        self, parser: argparse.ArgumentParser, flags: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if getattr(flags, self.dest) not in (None, value):
            warn(_given_twice(str(flag), " ".join(value) if isinstance(value, list) else value))
        setattr(flags, self.dest, value)


def scene_parser(
    program: str, description: str, epilog: str | None = None, default: str | None = None
) -> argparse.ArgumentParser:
    parser = Parser(program, description, epilog)
    parser.allow_abbrev = False
    # Before Python 3.14, argparse takes -1e-3 for a flag.
    parser._negative_number_matcher = re.compile(r"-\.?\d")  # noqa: SLF001
    source = "A table, a .lrviz scene, a .toml lesson, a .pdf deck, or a name from “lrviz list”."  # English
    parser.add_argument(
        "source", nargs="?" if default else None, default=default, metavar="SOURCE", help=source
    )
    parser.add_argument("--slide", type=int, metavar="N", help="Of a lesson, from 1.")
    data = parser.add_argument_group("data")
    column = partial(data.add_argument, action=_LastWins, metavar="COL")
    column("--x", help="The column for x₁: a name, or a number from 1.")
    column("--y", help="The column for x₂.")
    column("--label", help="The column for the class.")
    column(
        "--successes",
        help="Each row is a group, with this many points of C1. It goes with --trials or --failures.",
    )
    column("--trials", help="The column with each group's size.")
    column("--failures", help="The column with each group's points of C2.")
    column("--frequency", help="Each row stands for this many points of its class.")
    data.add_argument(
        "--label-file", action=_LastWins, type=Path, metavar="FILE", help="The labels, one a row, in a file."
    )
    data.add_argument(
        "--classes", action=_LastWins, nargs="+", metavar="NAME", help="Keep these classes; the first is C1."
    )
    data.add_argument(
        "--unlabelled", action="extend", nargs="+", metavar="NAME", help="Labels that mean “no label”."
    )
    data.add_argument(
        "--encoding", metavar="NAME", help="Of a text table, such as cp1252; by default, guessed."
    )
    data.add_argument("--sheet", metavar="NAME", help="Of a workbook; by default, the first with a table.")
    data.add_argument(
        "--decimal", choices=("point", "comma"), help="The decimal mark, where 1,234 leaves it open."
    )
    data.add_argument("--match-case", action="store_true", help="Tell labels apart by letter case.")
    _add_options(data, Recipe)
    testing = parser.add_argument_group("evaluation")
    testing.add_argument("--test", type=Path, metavar="FILE", help="A table of held-out points.")
    _add_options(testing, Split)
    testing.add_argument(
        "--threshold", type=float, metavar="P", help="The probability from which a point is C1."
    )
    model = parser.add_argument_group("model")
    model.add_argument("--model", choices=models(), help="By default, logistic.")
    model.add_argument(
        "--features", choices=FEATURES, help="A feature transform, for a model that draws a line."
    )
    model.add_argument(
        "--code", type=Path, metavar="FILE.py", help="Run your own sigmoid, predict, loss and gradient."
    )
    _add_options(model, *FEATURES.values(), *models().values())
    descent = parser.add_argument_group("descent")
    _add_options(descent, Descent)
    descent.add_argument("--steps", type=_step_count, metavar="N", help="Take at most this many steps.")
    return parser


def _step_count(text: str) -> int:
    if not text.isdecimal():
        raise bad_value(tr("“{text}” is not a whole number of 0 or more", text=text))
    return int(text)


def _word_or_number(option: NamedOrTyped, text: str) -> str | float:
    try:
        return text if text in option.named else typed_number(text)
    except InputError:
        allowed = listed([tr("a number"), *filter(None, option.named)], last="or")
        # Translators: as in “x” is not a number, random or zero.
        raise bad_value(tr("“{text}” is not {choices}", text=text, choices=allowed)) from None


class _WordOrNumbers(argparse.Action):
    def __call__(
        self, parser: argparse.ArgumentParser, flags: argparse.Namespace, values: Any, flag: str | None = None
    ) -> None:
        words = [value for value in values if isinstance(value, str)]
        if words and len(values) > 1:
            parser.error(tr("{flag} takes numbers, or the one word {word}", flag=flag, word=words[0]))
        setattr(flags, self.dest, words[0] if words else values)


def _reading(option: Option) -> dict[str, Any]:
    match option:
        case Switch():
            return {"action": argparse.BooleanOptionalAction}
        case Choice():
            return {"choices": option.labels}
        case Whole():
            return {"type": int, "metavar": "N"}
        case Amount():
            return {"type": float, "metavar": "NUMBER"}
        case NamedOrTyped():
            return {
                "type": partial(_word_or_number, option),
                "action": _WordOrNumbers,
                "nargs": "+",
                "metavar": "W",
            }
        case Priors():
            return {"type": partial(parsed_by, typed_number), "nargs": "+", "metavar": "P"}
        case Formulas():
            return {"metavar": "TEXT"}
        case Share():
            return {"type": float, "metavar": "SHARE"}
        case Numbers():
            return {"type": float, "nargs": option.count, "metavar": "X"}
        case Layers():
            return {"type": int, "nargs": "+", "metavar": "UNITS"}
    raise TypeError(option)


def _add_options(group: argparse._ArgumentGroup, *kinds: type) -> None:
    for name, option in {n: o for kind in reversed(kinds) for n, o in options_of(kind).items()}.items():
        group.add_argument(*map(_flag, (name, *option.aliases)), help=option.help, **_reading(option))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _given(flags: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    values = {name: getattr(flags, name) for name in names}
    return {k: tuple(v) if isinstance(v, list) else v for k, v in values.items() if v is not None}


def scene_path(flags: argparse.Namespace) -> Path | None:
    """SOURCE, if it is a saved scene."""
    return Path(flags.source) if flags.source.lower().endswith(SUFFIX) else None


def lesson_from(parser: argparse.ArgumentParser, flags: argparse.Namespace) -> tuple[Path, Lesson] | None:
    """SOURCE, if it is a lesson. That is shown as it is written, so no flag may change its scenes."""
    if (path := lesson_path(flags.source)) is None:
        return None
    others = "classes", "unlabelled", "test", "steps", "code"
    for stray in _given(flags, (*option_names(), *options_of(Recipe), *_TABLE_FLAGS, *others)):
        parser.error(tr("{flag} does not go with a lesson", flag=_flag(stray)))
    lesson = open_lesson(path)
    lesson.index_of(slide_of(flags), revealed=False)
    return path, lesson


def slide_of(flags: argparse.Namespace) -> int:
    return 0 if flags.slide is None else int(flags.slide) - 1


def scene_from(parser: argparse.ArgumentParser, flags: argparse.Namespace) -> Scene:
    options = _given(flags, option_names())
    if flags.test and flags.test_share is not None:
        parser.error(tr("give --test or --test-share, not both"))
    try:
        scene = point_edits.unlabel_classes(
            _source(flags), flags.unlabelled or (), ordered=bool(flags.classes)
        )
        scene = configured(scene, options, "--")
        if flags.code:
            scene = with_homework(scene, read_homework(flags.code), options, "--")
    except UsageError as error:
        parser.error(str(error))
    scene = scene if scene_path(flags) or lesson_path(flags.source) else with_table_views(scene)
    if flags.test is None:
        return scene
    table = read(open_test_table(flags.test, scene.data, flags.encoding))
    return with_fitting_views(split_edits.add_test_points(scene, table))


def _unknown(source: str) -> str:
    if near := get_close_matches(source, [*TITLES, *built_in()], 1):
        return tr("There is no file or data set “{name}”; did you mean {near}?", name=source, near=near[0])
    return tr("There is no file or data set “{name}”; “lrviz list” names the built-in ones.", name=source)


def _slide_scene(path: Path, slide: int) -> Scene:
    lesson = open_lesson(path)
    last_beat = lesson.index_of(slide, revealed=True)
    if not lesson.slides[slide].live:
        raise InputError(
            tr("Slide {number} of {file} has no scene to fit.", number=slide + 1, file=path.name)
        )
    return completed(Rehearsal(lesson).moment(last_beat)).scene


def _source(flags: argparse.Namespace) -> Scene:
    source = flags.source
    recipe = _given(flags, options_of(Recipe))
    path = scene_path(flags)
    classes = flags.classes
    selection = Selection(
        **_given(flags, (*ROLES, "classes", "decimal", "match_case")), needs_labels=not flags.em
    )
    check_roles({*_given(flags, _TABLE_FLAGS)}, "--")
    generator = GENERATORS.get(source)
    lesson_file = lesson_path(source)
    if source.lower().endswith(homework.SUFFIX):
        raise InputError(tr("{file} is code: to run it, give it after --code.", file=Path(source).name))
    if not (source in TITLES or lesson_file or Path(source).exists()):
        raise InputError(_unknown(source))
    for stray in () if generator and generator.noise else recipe:
        raise UsageError(tr("{flag} goes with a generated set, such as blobs", flag=_flag(stray)))
    for stray in _given(flags, _TABLE_FLAGS) if generator or path or lesson_file else ():
        raise UsageError(tr("{flag} goes with a table", flag=_flag(stray)))
    for stray in _given(flags, (*COUNT_ROLES, "label_file")) if source in TITLES else ():
        raise UsageError(tr("{flag} goes with a table of your own", flag=_flag(stray)))
    if lesson_file:
        return _slide_scene(lesson_file, slide_of(flags))
    if flags.slide is not None:
        raise UsageError(tr("--slide goes with a lesson"))
    if source in TITLES:
        made = Recipe(generator.count, generator.noise).changed(**recipe) if generator and recipe else None
        return sources.scene_of(sources.builtin(source, selection, made))
    if path is None:
        job = open_table(Path(source), selection, flags.encoding, flags.sheet, flags.label_file)
        return sources.scene_of(read(job))
    scene = open_scene(path)
    return point_edits.order_classes(scene, find_classes(scene.points.classes, classes)) if classes else scene
