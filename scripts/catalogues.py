"""The translations in resources/languages.

    .venv/bin/python scripts/catalogues.py [NEW_CODE]...

This brings each catalogue up to date with the source and the course, and compiles it.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "resources" / "languages"
KEYWORDS = {"tr": (1,), "tr_n": (1, 2), "tr_as": ((1, "c"), 2)}


def course_words() -> Iterator[tuple[str, str]]:
    from lrviz.files.lessons import built_in, read_lesson
    from lrviz.lessons.translating import with_words

    for path in built_in().values():
        found: list[str] = []
        with_words(read_lesson(path), lambda text, found=found: found.append(text) or text)
        yield from ((path.name, str.__str__(text)) for text in found)


def template() -> Catalog:
    catalogue = Catalog(project="lrviz")
    with redirect_stderr(io.StringIO()):  # it warns of an f-string that is only a field's value
        found = [*extract_from_dir(ROOT / "lrviz", keywords=KEYWORDS, comment_tags=["Translators:"])]
    for path, _, text, comments, context in found:
        catalogue.add(
            text, locations=[(Path(path).as_posix(), None)], auto_comments=comments, context=context
        )
    for name, text in course_words():
        catalogue.add(text, locations=[(name, None)])
    for message in catalogue:
        message.flags.clear()  # Babel takes a percent sign for a format
    return catalogue


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compile_all() -> None:
    for path in FOLDER.glob("*.po"):
        with path.with_suffix(".mo").open("wb") as file:
            write_mo(file, read(path))


def update(path: Path, wanted: Catalog) -> None:
    """A string that has changed needs a new translation, and one that has gone is dropped."""
    old = read(path) if path.exists() else Catalog(path.stem, fuzzy=False)
    entries = Catalog(old.locale, header_comment=old.header_comment, fuzzy=False)
    for message in filter(lambda each: each.id, wanted):
        known = old.get(message.id, message.context)
        blank = ("",) * entries.num_plurals if message.pluralizable else ""
        entries[message.id] = message.clone()
        entry = entries.get(message.id, message.context)
        entry.string = known.string if known and known.id == message.id else blank
        entry.flags.clear()
    header = (
        f'{entries.header_comment}\nmsgid ""\nmsgstr ""\n"Language: {entries.locale}\\n"\n'
        f'"Plural-Forms: {entries.plural_forms}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    with path.open("wb") as file:
        file.write(header.encode())
        write_po(file, entries, width=0, omit_header=True, include_lineno=False)


if __name__ == "__main__":
    wanted = template()
    for each in {*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in sys.argv[1:])}:
        update(each, wanted)
    compile_all()
