"""The files that a lesson names: where it may look for them, and a copy of it that has them all."""

import itertools
import re
import shutil
import warnings
from pathlib import Path
from xml.etree.ElementTree import ParseError, fromstring

from lrviz.data.builtin import TITLES
from lrviz.files.disk import FileError, draft_in, read_bytes, reason_for, write_bytes
from lrviz.files.drafts import Draft
from lrviz.language import tr
from lrviz.limits import MAX_PICTURE_PIXELS, InputError

PICTURES = (".png", ".jpg", ".jpeg", ".svg")
_FILE_KEYS = ("data", "label_file", "picture")


class Outside(FileError):
    """A file that is not in the lesson's folder, or below it."""


def is_inside(folder: Path, path: Path) -> bool:
    """A link is judged by where it leads."""
    return path.resolve().is_relative_to(folder.resolve())


def file_in(folder: Path, name: str, *, anywhere: bool = False) -> Path:
    if "\0" in name or len(name) > 250:
        raise FileError(tr("This is not a file's name."))
    path = folder / name
    # On Windows, even looking at another computer's share would send it the user's name.
    if not anywhere and (re.match(r"[\\/]{2}", name) or not is_inside(folder, path)):
        raise Outside(tr("{file} is outside the lesson's folder, so it was not read.", file=name))
    return path


def check_picture(path: Path) -> None:
    from PIL import Image

    if path.suffix.lower() not in PICTURES:
        raise FileError(tr("{file} is not a PNG, JPEG or SVG picture.", file=path.name))
    if not path.is_file():
        raise FileError(tr("{file} is missing.", file=path.name))
    too_large = FileError(
        tr(
            "{file} is larger than the limit of {limit} megapixels.",
            file=path.name,
            limit=MAX_PICTURE_PIXELS // 10**6,
        )
    )
    try:
        if path.suffix.lower() == ".svg":
            _check_drawing(path)
            return
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=("PNG", "JPEG")) as picture:
            if picture.width * picture.height > MAX_PICTURE_PIXELS:
                raise too_large
            picture.verify()
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ParseError, LookupError):
        raise FileError(tr("{file} is damaged, or is not a picture.", file=path.name)) from None


def _check_drawing(path: Path) -> None:
    """Qt would read any picture that a drawing names, wherever it is."""
    for element in fromstring(read_bytes(path)).iter():
        links = (value for key, value in element.attrib.items() if key.endswith("href"))
        if element.tag.lower().endswith("image") and not all(
            link.strip().startswith("data:") for link in links
        ):
            raise FileError(tr("{file} links to another picture: embed that in it.", file=path.name))


def unused_path(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}{f' {number}' * (number > 1)}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def brought_into(folder: Path, path: Path) -> str:
    """The name by which a lesson in this folder can read the file. One from elsewhere is copied in."""
    if is_inside(folder, path):
        return path.resolve().relative_to(folder.resolve()).as_posix()
    data = read_bytes(path)
    target = folder / path.name
    if not (target.is_file() and is_inside(folder, target) and read_bytes(target) == data):
        write_bytes(target := unused_path(target), data)
    return target.name


def moved(draft: Draft, old: Path, new: Path, *, anywhere: bool = False) -> Draft:
    """For the lesson in another folder, which gets a copy of each of its files."""

    def names(keys: dict[str, object], among: tuple[str, ...]) -> dict[str, str]:
        named = {key: str(keys[key]) for key in among if key in keys}
        files = {
            key: name for key, name in named.items() if not (key == "data" and name.casefold() in TITLES)
        }
        found = {key: brought_into(new, file_in(old, name, anywhere=anywhere)) for key, name in files.items()}
        return {key: name for key, name in found.items() if name != named[key]}

    if changes := names(draft.keys, ("deck",)):
        draft = draft.changed(**changes)
    for index, entry in enumerate(draft.entries):
        if changes := names(entry.keys, _FILE_KEYS):
            draft = draft.with_keys(index, **changes)
    return draft


def save_with_files(draft: Draft, path: Path, folder: Path, *, anywhere: bool = False) -> None:
    """Make a new folder, whole or not at all."""
    if folder.exists():
        raise InputError(tr("{folder} exists already: give the copy a new name.", folder=folder.name))
    scratch = draft_in(folder.parent)
    try:
        scratch.mkdir()
        write_bytes(scratch / path.name, moved(draft, path.parent, scratch, anywhere=anywhere).text.encode())
        scratch.rename(folder)
    except OSError as error:
        raise InputError(
            tr("{folder} cannot be written: {reason}.", folder=folder.name, reason=reason_for(error))
        ) from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
