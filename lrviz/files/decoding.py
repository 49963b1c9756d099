"""From a file's bytes to its text."""

import codecs

from lrviz.data.table import Source
from lrviz.files.disk import FileError
from lrviz.limits import InputError


def text_in(source: Source, kind: str = "table") -> tuple[str, str]:
    """The text, and the name of its encoding."""
    encoding = source.encoding or guessed_encoding(source.data)
    if encoding is None:
        cause = "it holds NUL bytes, which text does not" if b"\0" in source.data else "it is not text"
        raise FileError(f"{source.name} is not a {kind}: {cause}.")
    try:
        text = source.data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        row = source.data.count(b"\n", 0, error.start) + 1
        raise FileError(f"Row {row:,} of {source.name} is not text in the encoding {encoding}.") from None
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding called “{encoding}”.") from None
    if (at := text.find("\0")) >= 0:
        row = text.count("\n", 0, at) + 1
        raise FileError(
            f"Row {row:,} of {source.name} holds a NUL byte: the file is damaged, or has another encoding."
        )
    return text, codecs.lookup(encoding).name


def guessed_encoding(data: bytes) -> str | None:
    """None for what is not text."""
    import chardet

    return chardet.detect(data, max_bytes=max(1, len(data)), prefer_superset=True)["encoding"]


def encoding_note(source: Source, text: str, encoding: str) -> tuple[str, ...]:
    """A sentence, if the encoding is a guess that could be wrong."""
    if source.encoding or encoding.startswith("utf") or text.isascii():
        return ()
    return (f"The text was read as {encoding}; if names look wrong, set the encoding.",)
