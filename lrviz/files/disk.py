"""The one way to read a user's file, and the one way to write it."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lrviz.limits import MAX_FILE_BYTES, InputError


class FileError(InputError):
    """Its sentence names the file."""


def check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise FileError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"{path.name or path} cannot be read: {error.strerror}.") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write to, which replaces the path only once it is whole and on the disk."""
    target = path.resolve()
    draft = target.parent / f".lrviz-{secrets.token_hex(6)}{path.suffix}"
    try:
        try:
            if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
                raise InputError(f"{path.name or path} cannot be written: it is read-only, or not a file.")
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
        reason = error.strerror or error if draft.parent.is_dir() else f"there is no folder {path.parent}"
        raise InputError(f"{path.name} cannot be written: {reason}.") from None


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
