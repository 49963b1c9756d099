"""From a file's bytes to its text."""

import codecs

from lrviz.data.table import Source
from lrviz.files.disk import FileError
from lrviz.language import tr
from lrviz.limits import InputError


def text_in(source: Source, kind: str = "table") -> tuple[str, str]:
    """The text, and the name of its encoding. `kind` chooses the refusal of what is not text."""
    encoding = source.encoding or guessed_encoding(source.data)
    if encoding is None:
        raise FileError(_not_text(source, kind))
    try:
        text = source.data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        row = source.data.count(b"\n", 0, error.start) + 1
        raise FileError(
            tr(
                "Row {row:,} of {file} is not text in the encoding {encoding}.",
                row=row,
                file=source.name,
                encoding=encoding,
            )
        ) from None
    except (LookupError, ValueError):
        raise InputError(tr("There is no encoding called “{encoding}”.", encoding=encoding)) from None
    if (at := text.find("\0")) >= 0:
        row = text.count("\n", 0, at) + 1
        raise FileError(
            tr(
                "Row {row:,} of {file} holds a NUL byte: the file is damaged, or has another encoding.",
                row=row,
                file=source.name,
            )
        )
    return text, codecs.lookup(encoding).name


def _not_text(source: Source, kind: str) -> str:
    reason = tr("it holds NUL bytes, which text does not") if b"\0" in source.data else tr("it is not text")
    return {
        "table": tr("{file} is not a table: {reason}.", file=source.name, reason=reason),
        "labels": tr("{file} is not a list of labels: {reason}.", file=source.name, reason=reason),
        "lesson": tr("{file} is not a lesson: {reason}.", file=source.name, reason=reason),
        "Python file": tr("{file} is not a Python file: {reason}.", file=source.name, reason=reason),
    }[kind]


def guessed_encoding(data: bytes) -> str | None:
    """None for what is not text."""
    import chardet

    return chardet.detect(data, max_bytes=max(1, len(data)), prefer_superset=True)["encoding"]


def encoding_note(source: Source, text: str, encoding: str) -> tuple[str, ...]:
    """A sentence, if the encoding is a guess that could be wrong."""
    if source.encoding or encoding.startswith("utf") or text.isascii():
        return ()
    return (tr("The text was read as {encoding}; if names look wrong, set the encoding.", encoding=encoding),)
