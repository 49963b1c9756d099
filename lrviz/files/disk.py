"""The one way to read a user's file, and the one way to write it."""

import errno
import hashlib
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lrviz.language import tr
from lrviz.limits import MAX_FILE_BYTES, InputError

_REASONS: dict[int | None, str] = {
    errno.ENOENT: tr("No such file or directory"),
    errno.EACCES: tr("Permission denied"),
    errno.EISDIR: tr("Is a directory"),
    errno.ENOTDIR: tr("Not a directory"),
    errno.ENAMETOOLONG: tr("File name too long"),
    errno.ENOSPC: tr("No space left on device"),
    errno.EROFS: tr("Read-only file system"),
}
_ON_WINDOWS: dict[int | None, str] = {
    errno.EACCES: tr("it is open in another program, such as Excel, or you lack permission"),
    errno.EINVAL: tr("Windows does not allow that name"),
}

_ABANDONED_SECONDS = 600  # in which another window would have written to its draft


class FileError(InputError):
    """Its sentence names the file."""


def reason_for(error: OSError) -> str:
    """The system does not speak the language that is chosen in lrviz, so its usual reasons are listed."""
    if sys.platform == "win32" and error.errno in _ON_WINDOWS:
        return _ON_WINDOWS[error.errno]
    return _REASONS.get(error.errno) or error.strerror or str(error)


def check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise FileError(
            tr("{file} is larger than the limit of {limit} MB.", file=name, limit=MAX_FILE_BYTES // 10**6)
        )


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        sentence = tr("{file} cannot be read: {reason}.", file=path.name or path, reason=reason_for(error))
        raise FileError(sentence) from None


def draft_in(folder: Path, suffix: str = "") -> Path:
    """A hidden name to write under. Drafts that a crash has left in this folder go now."""
    for old in folder.glob(".lrviz-" + "[0-9a-f]" * 12 + "*"):
        with suppress(OSError):
            if time.time() > old.lstat().st_mtime + _ABANDONED_SECONDS:
                shutil.rmtree(old) if old.is_dir() else old.unlink()
    return folder / f".lrviz-{secrets.token_hex(6)}{suffix}"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write to, which replaces the path only once it is whole and on the disk."""
    try:
        target = path.resolve()
        draft = draft_in(target.parent, path.suffix)
        try:
            if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
                raise InputError(
                    tr("{file} cannot be written: it is read-only, or not a file.", file=path.name or path)
                )
            draft.touch(exist_ok=False)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            if draft.exists():
                draft.unlink()
    except OSError as error:
        reason = reason_for(error)
        if not path.parent.is_dir():
            reason = tr("there is no folder {folder}", folder=path.parent)
        raise InputError(tr("{file} cannot be written: {reason}.", file=path.name, reason=reason)) from None


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


def fingerprint(path: Path) -> str | None:
    """It differs whenever the file's bytes do. None if the file cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
