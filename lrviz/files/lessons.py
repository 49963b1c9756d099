"""Finding, reading and adding to lessons. docs/lessons.md describes the file."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta

from lrviz.data.builtin import TITLES
from lrviz.data.generators import GENERATORS
from lrviz.data.points import PointSet
from lrviz.data.selection import COUNT_ROLES, ROLES, Selection, check_roles
from lrviz.data.table import Source
from lrviz.files import scenes
from lrviz.files.decoding import text_in
from lrviz.files.disk import read_bytes, write_bytes
from lrviz.files.latex import svg_of
from lrviz.files.lesson_tables import slide_table
from lrviz.lessons.changes import EDITS, LOOKS, STAGING, Rows, Steps, add_rows, controls, known
from lrviz.lessons.claims import Claim
from lrviz.lessons.quantities import names_in
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.lessons.slides import Beat, Lesson, Slide, SlideError
from lrviz.limits import InputError
from lrviz.models.options import options_of
from lrviz.paths import RESOURCES
from lrviz.scene import sources
from lrviz.scene.configure import option_names, respelled, typed_option
from lrviz.scene.scene import Dataset, Recipe, Scene
from lrviz.slices import completed
from lrviz.wording import nearest

SUFFIX = ".toml"
FORMAT = 1
MOST_HEADING = 80
MOST_TEXT = 360

_Heading, _Text = (Annotated[str, Meta(max_length=most)] for most in (MOST_HEADING, MOST_TEXT))
_BEAT = {"text": _Text, "claims": tuple[str, ...], "features_formula": str, **STAGING}
_BEAT |= {name: key.kind for name, key in (EDITS | LOOKS).items()}
_SOURCES = {"data": str, "points": Rows, "scene": str}
_SELECTION: dict[str, Any] = dict.fromkeys(ROLES, str) | {"classes": tuple[str, ...]}
_READING = {"label_file": str, "encoding": str}
_RECIPE = {"count": int, "noise": float, "data_seed": int}
_SLIDE = {"heading": _Heading, "formula": _Text, "ask": _Text, "try": _Text, "reveal": dict, "steps": Steps}
_SLIDE |= _BEAT | _SOURCES | _SELECTION | _READING | _RECIPE
_REVEAL = _BEAT | {"run": Steps}
_LESSON = {
    "format": int,
    "title": _Heading,
    "summary": _Text,
    "cover": int,
    "ask_label": _Heading,
    "try_label": _Heading,
    "slide": list[dict[str, Any]],
}


_MEANT = {"question": "ask", "predict": "ask", "learning_rate": "rate", "title": "heading", "slides": "slide"}
_SLIPS = {
    "\xa0": "; it has a no-break space",
    "\\": "; put LaTeX in single quotes",
    "= “": "; quotes must be straight",
    "= ‘": "; quotes must be straight",
}


def built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted((RESOURCES / "lessons").glob(f"*{SUFFIX}"))}


def lesson_path(source: str) -> Path | None:
    """The file of a built-in lesson's name, or of a path with a lesson's ending."""
    return Path(source) if source.lower().endswith(SUFFIX) else built_in().get(source)


def _text(path: Path) -> str:
    return text_in(Source(path.name, read_bytes(path)), "lesson")[0].replace("\r\n", "\n").replace("\r", "\n")


def read_lesson(path: Path) -> Lesson:
    """Only the file's form is checked, which is quick."""
    return _parsed(_text(path), path)


def open_lesson(path: Path) -> Lesson:
    """Every formula is set and every change is tried, so that no mistake waits for the lecture."""
    lesson = read_lesson(path)
    rehearsal = Rehearsal(lesson, dry=True)
    try:
        for index, beat in enumerate(lesson.beats):
            completed(rehearsal.moment(index))
            if formula := lesson.slides[beat.slide].formula:
                with _at(beat.slide, "formula"):
                    svg_of(formula)
    except SlideError as error:
        raise InputError(f"{path.name}: {error}") from None
    return lesson


@contextmanager
def _at(slide: int, key: str) -> Iterator[None]:
    """A refusal is blamed on this key, unless it names one already."""
    try:
        yield
    except SlideError:
        raise
    except InputError as error:
        raise SlideError(slide, key, error) from None


def _converted(value: Any, key: str, kinds: dict[str, Any]) -> Any:
    if key in option_names() - {"formula"} and key not in kinds and kinds is not _LESSON:
        return typed_option(key, value)
    if key not in kinds:
        hint = f" (is it “{_MEANT[key]}”?)" if key in _MEANT else nearest(key, [*kinds, *option_names()])
        raise InputError(f"there is no such key here{hint}")
    if key == "reveal" and isinstance(value, list):
        raise InputError("a slide has one, under [slide.reveal] in single brackets")
    try:
        return msgspec.convert(value, kinds[key])
    except msgspec.ValidationError as error:
        raise InputError(str(error).replace("`", "").replace(" - at $", " at ")) from None


def _parsed(text: str, path: Path) -> Lesson:
    try:
        whole = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        above = text.split("\n")[: int(line[1])] if line else []
        slide = sum(each.strip().startswith("[[slide]]") for each in above)
        hint = next((advice for sign, advice in _SLIPS.items() if above and sign in above[-1]), "")
        where = f"Slide {slide}" if slide else "This"
        raise InputError(f"{path.name}: {where} is not TOML: {error}{hint}.") from None
    if isinstance(version := whole.get("format"), int) and version > FORMAT:
        raise InputError(f"{path.name} is in format {version}, which needs a newer lrviz than this one.")
    for key, value in whole.items():
        try:
            _converted(value, key, _LESSON)
        except InputError as error:
            raise InputError(f"{path.name}: Key “{key}”: {error}.") from None
    if not whole.get("slide"):
        raise InputError(f"{path.name} has no slide: each begins with a line [[slide]].")
    try:
        slides = tuple(_slide(number, table, path.parent) for number, table in enumerate(whole["slide"]))
    except SlideError as error:
        raise InputError(f"{path.name}: {error}") from None
    cover = min(max(1, whole.get("cover", 1)), len(slides)) - 1
    return Lesson(
        whole.get("title") or path.stem,
        whole.get("summary", ""),
        cover,
        slides,
        whole.get("ask_label", "Predict:"),
        whole.get("try_label", "Try it:"),
    )


def _values(number: int, table: dict[str, Any], kinds: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    values = {}
    for spelled, value in respelled(table).items():
        key = spelled.replace("-", "_")
        with _at(number, prefix + spelled):
            value = _converted(value, key, kinds)
            if key in ("text", "ask", "try"):
                names_in(value)
            elif key == "controls":
                known(value, controls(), "control")
            elif key == "claims":
                value = tuple(map(Claim.parsed, value))
        values[key] = value
    return values


def _slide(number: int, table: dict[str, Any], folder: Path) -> Slide:
    values = _values(number, table, _SLIDE)
    heading, formula, ask, try_it = (
        values.pop(key, "").strip() for key in ("heading", "formula", "ask", "try")
    )
    if not heading:
        raise SlideError(number, "heading", "every slide needs one")
    source = {key: values.pop(key) for key in (*_SOURCES, *_SELECTION, *_READING, *_RECIPE) if key in values}
    given = [key for key in _SOURCES if key in source]
    if len(given) > 1 or (not given and (source or not number)):
        key = next(iter(given[1:] or source), "data")
        raise SlideError(number, key, "a new scene starts from one of data, points and scene")
    scene = None
    if given:
        with _at(number, given[0]):
            scene = _scene(number, source, folder)
    reveal = values.pop("reveal", None)
    beats = [_beat(number, values, revealed=False)]
    if reveal is not None:
        beats.append(_beat(number, _values(number, reveal, _REVEAL, "reveal."), revealed=True))
    return Slide(heading, formula, ask, try_it, scene, tuple(beats))


def _beat(number: int, change: dict[str, Any], *, revealed: bool) -> Beat:
    if "features_formula" in change:
        change["formula"] = change.pop("features_formula")
    return Beat(number, revealed, " ".join(change.pop("text", "").split()), change, change.pop("claims", ()))


def _scene(number: int, source: dict[str, Any], folder: Path) -> Scene:
    name = source.get("data", "")
    if name.casefold() in TITLES:
        name = name.casefold()
    elif "data" in source and ("\0" in name or len(name) > 80 or not (folder / name).is_file()):
        raise InputError(
            f"there is no data set “{name}”, and no such file beside the lesson{nearest(name, TITLES)}"
        )
    generator = GENERATORS.get(name)
    recipe = {key: source[key] for key in options_of(Recipe) if key in source}
    if recipe and not (generator and generator.noise):
        raise SlideError(number, next(iter(recipe)), "this goes with a generated set, such as blobs")
    is_table = "data" in source and name not in TITLES and not name.lower().endswith(scenes.SUFFIX)
    if not is_table and (strays := source.keys() & {*_READING, *COUNT_ROLES}):
        raise SlideError(number, min(strays), "this goes with a table beside the lesson")
    if "scene" in source:
        return scenes.decoded(source["scene"].encode(), "it")
    if "points" in source:
        named = dict.fromkeys(k for _, _, k in source["points"] if isinstance(k, str) and k)
        most = max((k for _, _, k in source["points"] if isinstance(k, int) and k < 99), default=2)
        classes = source.get("classes") or [*named] or [f"C{k + 1}" for k in range(max(2, most))]
        if len({*classes} - {""}) < len(classes):
            raise SlideError(number, "classes", "each class needs a name of its own")
        empty = sources.with_two_classes(PointSet.of(np.empty((2, 0)), np.empty(0, int), classes))
        return sources.scene_of(
            add_rows(sources.scene_of(Dataset(empty, "My points")), source["points"]).data
        )
    selection = Selection(**{key: source[key] for key in _SELECTION if key in source})
    check_roles({*source})
    if generator and recipe:
        made = Recipe(generator.count, generator.noise)
        for key, value in recipe.items():
            with _at(number, key):
                made = made.changed(**{key: value})
        return sources.scene_of(sources.builtin(name, selection, made))
    if name in TITLES:
        return sources.scene_of(sources.builtin(name, selection))
    if name.lower().endswith(scenes.SUFFIX):
        return scenes.open_scene(folder / name)
    labels = folder / source["label_file"] if "label_file" in source else None
    if labels and ("\0" in str(labels) or not labels.resolve().is_relative_to(folder.resolve())):
        raise SlideError(number, "label_file", "this file must be in the lesson's folder, or below it")
    return sources.scene_of(slide_table(folder / name, selection, labels, source.get("encoding")))


def add_slide(path: Path, scene: Scene, heading: str, text: str) -> int:
    """Append a slide, and leave the rest of the file as it was written. Returns the slide's number."""
    import tomli_w

    if path.exists():
        before = _text(path)
        _parsed(before + "\n[[slide]]\nheading = 'x'\ndata = 'empty'", path)
    else:
        before = tomli_w.dumps({"format": FORMAT, "title": path.stem[:MOST_HEADING]})
    saved = scenes.encoded(replace(scene, shelf=(), kept=())).decode().strip()
    slide = {"heading": heading, "text": text.replace("{", "{{").replace("}", "}}"), "scene": saved}
    whole = f"{before.rstrip()}\n\n[[slide]]\n{tomli_w.dumps(slide)}"
    count = len(_parsed(whole, path).slides)
    write_bytes(path, whole.encode())
    return count
