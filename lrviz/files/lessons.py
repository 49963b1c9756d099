"""Finding, reading and adding to lessons. docs/lessons.md describes the file."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lrviz.data.table import Source
from lrviz.files import decks, scenes
from lrviz.files.decoding import text_in
from lrviz.files.disk import read_bytes, write_bytes
from lrviz.files.drafts import Draft, Entry, page_entry
from lrviz.files.following import followed, is_current
from lrviz.files.lesson_files import Outside, file_in, unused_path
from lrviz.files.slide_keys import MOST_HEADING, NEW_KEYS, Heading, SlideReader, Text, converted
from lrviz.language import tr, tr_n
from lrviz.lessons.rehearsal import Rehearsal, failures, moments
from lrviz.lessons.slides import Deck, Lesson, SlideError, Trouble
from lrviz.lessons.translating import with_words
from lrviz.limits import MAX_LESSON_POINTS, MAX_SLIDES, InputError
from lrviz.paths import RESOURCES
from lrviz.scene.scene import Scene

SUFFIX = ".toml"
FORMAT = 2
"""The newest."""
_NEW_AT_THE_TOP = {"deck": str, "deck_notes": bool, "deck_marks": str}
_LESSON = _NEW_AT_THE_TOP | {
    "format": int,
    "title": Heading,
    "summary": Text,
    "cover": int,
    "ask_label": Heading,
    "try_label": Heading,
    "slide": list[dict[str, Any]],
}
_SLIPS = {
    "\xa0": tr("it has a no-break space"),
    "\\": tr("put LaTeX in single quotes"),
    "= “": tr("quotes must be straight"),
    "= ‘": tr("quotes must be straight"),
}


class _Reading(NamedTuple):
    lesson: Lesson
    mistakes: list[str]
    broken: set[int]
    outside: bool


@cache
def built_in() -> dict[str, Path]:
    """In the order of the course."""
    folder = RESOURCES / "lessons"
    names = (folder / "order.txt").read_text(encoding="utf-8").split()
    return {name: folder / f"{name}{SUFFIX}" for name in names}


def lesson_path(source: str) -> Path | None:
    """The file of a built-in lesson's name, or of a path with a lesson's or a deck's ending."""
    decks.refuse_other_slides(Path(source))
    return Path(source) if source.lower().endswith((SUFFIX, decks.SUFFIX)) else built_in().get(source)


def is_deck(path: Path) -> bool:
    return path.suffix.lower() == decks.SUFFIX


def _of_pages(head: str, deck: Deck) -> Draft:
    return Draft(head, tuple(map(page_entry, range(1, len(deck.sizes) + 1))))


def text_of(path: Path) -> str:
    """A deck alone is a lesson of its pages."""
    if is_deck(path):
        draft = _of_pages("", decks.open_deck(path))
        return draft.changed(format=FORMAT, title=path.stem[:MOST_HEADING], deck=path.name).text
    return text_in(Source(path.name, read_bytes(path)), "lesson")[0].replace("\r\n", "\n").replace("\r", "\n")


def in_file(path: Path, problem: object) -> str:
    return tr("{file}: {problem}", file=path.name, problem=problem)


def read_lesson(path: Path) -> Lesson:
    """Only the file's form is checked, which is quick."""
    return _unless_mistaken(_read(text_of(path), path, setting=False), [])


def open_lesson(path: Path, text: str | None = None, *, trusting: bool = False) -> Lesson:
    """Every formula is set and every change is tried, so that no mistake waits for the lecture.

    `text` stands for the file's. `trusting` lets it read files outside its folder.
    """
    proven = text is None and path in built_in().values()
    reading = _read(text_of(path) if text is None else text, path, trusting=trusting, setting=not proven)
    played = moments(Rehearsal(reading.lesson, dry=True), reading.broken)
    return _unless_mistaken(
        reading, [in_file(path, each) for _, each in played if isinstance(each, SlideError)]
    )


def checked(path: Path) -> tuple[Lesson, list[str]]:
    """With all its mistakes, missing files and false claims."""
    lesson, mistakes, broken, _ = _read(text_of(path), path)
    troubles = dict.fromkeys(slide.trouble.sentence for slide in lesson.slides if slide.trouble)
    return lesson, [*mistakes, *(in_file(path, each) for each in (*troubles, *failures(lesson, broken)))]


def _unless_mistaken(reading: _Reading, further: list[str]) -> Lesson:
    if mistakes := reading.mistakes + further:
        more = tr_n(
            "“lrviz check” lists this and {count:,} other.",
            "“lrviz check” lists this and {count:,} others.",
            len(mistakes) - 1,
        )
        raise (Outside if reading.outside else InputError)(mistakes[0] + (" " + more) * (len(mistakes) > 1))
    return reading.lesson


def _toml(text: str, path: Path) -> dict[str, Any]:
    try:
        whole = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        above = text.split("\n")[: int(line[1])] if line else []
        slide = sum(each.strip().startswith("[[slide]]") for each in above)
        hint = next((advice for sign, advice in _SLIPS.items() if above and sign in above[-1]), "")
        problem = tr("{problem}; {advice}", problem=str(error), advice=hint) if hint else str(error)
        sentence = (
            tr("Slide {number} is not TOML: {problem}.", number=slide, problem=problem)
            if slide
            else tr("This is not TOML: {problem}.", problem=problem)
        )
        raise InputError(in_file(path, sentence)) from None
    if isinstance(version := whole.get("format"), int) and version > FORMAT:
        raise InputError(
            tr(
                "{file} is in format {version}, which needs a newer lrviz than this one.",
                file=path.name,
                version=version,
            )
        )
    return whole


def _deck(top: dict[str, Any], folder: Path, *, trusting: bool) -> Deck | Trouble | None:
    if "deck" not in top:
        return None
    try:
        return decks.open_deck(
            file_in(folder, top["deck"], anywhere=trusting), with_notes=top.get("deck_notes", True)
        )
    except InputError as error:
        return Trouble("deck", str(error), isinstance(error, Outside))


def _read(text: str, path: Path, *, trusting: bool = False, setting: bool = True) -> _Reading:
    top = {}
    mistakes = []
    for key, value in _toml(text, path).items():
        try:
            top[key] = converted(value, key, _LESSON)
        except InputError as error:
            mistakes.append(in_file(path, tr("Key “{key}”: {problem}.", key=key, problem=error)))
    deck = _deck(top, path.parent, trusting=trusting or is_deck(path))
    news: tuple[str, ...] = ()
    tables = top.get("slide")
    if (
        isinstance(deck, Deck)
        and not mistakes
        and not (tables and is_current(top.get("deck_marks", ""), deck))
    ):
        draft, news = followed(Draft.of(text), deck) if tables else (_of_pages(text, deck), ())
        text = draft.text
        tables = _toml(text, path).get("slide")
    if not tables:
        no_slide = (
            deck.sentence
            if isinstance(deck, Trouble)
            else tr("{file} has no slide: each begins with a line [[slide]].", file=path.name)
        )
        raise InputError(next(iter(mistakes), no_slide))
    keys = {key.replace("-", "_") for table in (top, *tables) for key in table}
    version = 1 if top.get("format", 1) < 2 and keys.isdisjoint({*NEW_KEYS, *_NEW_AT_THE_TOP}) else 2
    reader = SlideReader(path.parent, version, deck, trusting=trusting, setting=setting)
    for table in tables:
        reader.read(table)
        if reader.points > MAX_LESSON_POINTS:
            raise InputError(
                tr(
                    "The slides of {file} name more than the limit of {limit:,} points in all.",
                    file=path.name,
                    limit=MAX_LESSON_POINTS,
                )
            )
        if len(reader.slides) > MAX_SLIDES:
            raise InputError(
                tr("{file} has more than the limit of {limit:,} slides.", file=path.name, limit=MAX_SLIDES)
            )
    lesson = Lesson(
        top.get("title") or path.stem,
        top.get("summary", ""),
        min(max(1, top.get("cover", 1)), len(reader.slides)) - 1,
        tuple(reader.slides),
        top.get("ask_label", tr("Predict:")),
        top.get("try_label", tr("Try it:")),
        unused_path(path.with_suffix(SUFFIX)) if is_deck(path) else path,
        text,
        deck if isinstance(deck, Deck) else None,
        news,
        version > 1,
    )
    if path in built_in().values():
        lesson = with_words(lesson, tr)
    mistakes += [in_file(path, mistake) for mistake in reader.mistakes]
    return _Reading(lesson, mistakes, reader.broken, reader.outside)


def saved_scene(scene: Scene) -> str:
    return scenes.encoded(replace(scene, shelf=(), kept=())).decode().strip()


def add_slide(path: Path, scene: Scene, heading: str, text: str) -> int:
    """Append a slide, and leave the rest of the file as it was written. Returns the slide's number."""
    before = (
        text_of(path)
        if path.exists()
        else Draft("", ()).changed(format=1, title=path.stem[:MOST_HEADING]).text
    )
    if "deck" in (top := _toml(before, path)) and not top.get("slide"):  # it stands for all the deck's pages
        before = _read(before, path, setting=False).lesson.text
    text = text.replace("{", "{{").replace("}", "}}")  # or they would be live numbers
    slide = Entry().changed(heading=heading, text=text, scene=saved_scene(scene))
    whole = f"{before.rstrip()}\n\n{slide.text.rstrip()}\n"
    count = len(_unless_mistaken(_read(whole, path, setting=False), []).slides)
    write_bytes(path, whole.encode())
    return count
