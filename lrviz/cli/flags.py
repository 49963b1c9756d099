"""The flags that describe a scene, shared by the commands. A model's flags come from its options."""

import argparse
import re
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from lrviz.data.builtin import TITLES
from lrviz.data.generators import GENERATORS
from lrviz.data.table import Selection
from lrviz.files.tables import open_table
from lrviz.limits import InputError
from lrviz.models import MODELS
from lrviz.models.features import FEATURES
from lrviz.models.options import Amount, Choice, Layers, Numbers, Option, Start, Switch, Whole, options_of
from lrviz.scene import model_edits, point_edits, sources
from lrviz.scene.catalogue import FAMILIES, family_of
from lrviz.scene.scene import Dataset, Recipe, Scene
from lrviz.training.setup import Descent


def scene_parser(program: str, description: str, epilog: str | None = None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=program, description=description, epilog=epilog, allow_abbrev=False)
    # Before Python 3.14, argparse takes -1e-3 for a flag.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    data = parser.add_argument_group("data")
    for flag, role in (("--x", "x₁"), ("--y", "x₂"), ("--label", "the class")):
        data.add_argument(flag, metavar="COL", help=f"The column for {role}: a name, or a number from 1.")
    data.add_argument("--classes", nargs="+", metavar="NAME", help="Keep these classes; the first is C1.")
    _add_options(data, Recipe)
    model = parser.add_argument_group("model")
    model.add_argument("--model", choices=MODELS, help="By default, logistic.")
    model.add_argument("--features", choices=FEATURES, help="A feature transform for logistic.")
    _add_options(model, *FEATURES.values(), *MODELS.values())
    descent = parser.add_argument_group("descent")
    _add_options(descent, Descent)
    descent.add_argument("--steps", type=_step_count, metavar="N", help="Take at most this many steps.")
    return parser


def _step_count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number of 0 or more")
    return int(text)


def _start_word(text: str) -> str | float:
    try:
        return text if text in ("random", "zero") else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a number, random or zero") from None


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
        case Start():
            return {"type": _start_word, "nargs": "+", "metavar": "W"}
        case Numbers():
            return {"type": float, "nargs": option.count, "metavar": "X"}
        case Layers():
            return {"type": int, "nargs": "+", "metavar": "UNITS"}
    raise TypeError(option)


def _add_options(group: argparse._ArgumentGroup, *kinds: type) -> None:
    for name, option in {n: o for kind in kinds for n, o in options_of(kind).items()}.items():
        group.add_argument(_flag(name), help=option.help, **_reading(option))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _given(flags: argparse.Namespace, kind: type) -> dict[str, Any]:
    values = {name: getattr(flags, name) for name in options_of(kind)}
    return {k: tuple(v) if isinstance(v, list) else v for k, v in values.items() if v is not None}


def scene_from(parser: argparse.ArgumentParser, flags: argparse.Namespace) -> Scene:
    scene = sources.scene_of(_dataset(parser, flags))
    while len(scene.points.classes) < 2:
        scene = point_edits.add_class(scene)
    model, features = MODELS[flags.model or "logistic"], FEATURES[flags.features or "none"]
    for switch, kinds, chosen in (("--model", MODELS, model), ("--features", FEATURES, features)):
        for name, kind in kinds.items():
            for stray in _given(flags, kind).keys() - options_of(chosen).keys():
                parser.error(f"{_flag(stray)} goes with {switch} {name}")
    if features is not FEATURES["none"] and not model.takes_features:
        parser.error("--features goes with --model logistic")
    scene = scene.with_setup(
        model=model(**_given(flags, model)), features=features(**_given(flags, features))
    )
    scene = scene.with_setup(pinned=bool(_given(flags, features)))
    descent = _given(flags, Descent)
    if any(isinstance(word, str) for word in descent.get("start", ())):
        if len(descent["start"]) > 1:
            parser.error("--start takes numbers, or the one word random or zero")
        descent["start"] = descent["start"][0]
    scene = model_edits.change_descent(scene, **descent)
    return scene.with_show(views=FAMILIES[family_of(scene.setup)].views)


def _dataset(parser: argparse.ArgumentParser, flags: argparse.Namespace) -> Dataset:
    source, recipe = flags.source, _given(flags, Recipe)
    selection = Selection(flags.x, flags.y, flags.label, flags.classes and tuple(flags.classes))
    generator = GENERATORS.get(source)
    if recipe and not (generator and generator.noise):
        parser.error(f"{_flag(next(iter(recipe)))} goes with a generated set, such as blobs")
    if generator and replace(selection, classes=None) != Selection():
        parser.error(f"--x, --y and --label go with a table, and {source} is generated")
    if generator and recipe:
        return sources.builtin(source, selection, Recipe(generator.count, generator.noise).changed(**recipe))
    if source in TITLES:
        return sources.builtin(source, selection)
    if not Path(source).exists():
        near = get_close_matches(source, TITLES, 1)
        advice = f"did you mean {near[0]}?" if near else "“lrviz list” names the built-in ones."
        raise InputError(f"There is no file or data set “{source}”; {advice}")
    return open_table(Path(source), selection)
