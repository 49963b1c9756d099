"""A crash or a full disk during a save, inputs that would run for minutes, and stray control codes."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from lrviz.files.disk import write_bytes
from lrviz.files.drafts import Draft
from lrviz.files.lesson_files import save_with_files
from lrviz.files.lessons import checked
from lrviz.limits import InputError
from tests.decks import sheets, write_deck
from tests.saves import LESSON, SAVES

ROOT = Path(__file__).parents[2]
SAMPLE = Path(__file__).with_name("samples") / "format-2.toml"


@pytest.fixture(params=SAVES)
def target(request, tmp_path):
    """With a good file there already, unless a new folder is to be made."""
    path = tmp_path / request.param
    if path.suffix == ".mp4" and not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is optional")
    if path.suffix:
        path.write_bytes(LESSON)
    return path


def contents(folder, pattern="*"):
    return {path.name: path.read_bytes() for path in folder.glob(pattern)}


def test_a_full_disk_leaves_the_last_good_file_and_no_draft(qapp, target, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = contents(target.parent)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="cannot be written: No space left"):
        SAVES[target.name](target)
    assert contents(target.parent) == before


@pytest.mark.sweep
def test_a_crash_leaves_the_last_good_file_and_a_later_save_takes_its_draft_away(target):
    folder = target.parent
    before = contents(folder)
    assert subprocess.run([sys.executable, "-m", "tests.saves", target], cwd=ROOT).returncode == 9
    assert contents(folder, "[!.]*") == before
    drafts = {*folder.glob(".*")}
    (own := folder / ".lrviz-notes").touch()
    write_bytes(folder / "other", b"")
    assert {*folder.glob(".*")} == {own, *drafts} != {own}  # they might be another window's
    for each in (own, *drafts):
        os.utime(each, (0, 0))
    write_bytes(folder / "other", b"")
    assert [*folder.glob(".*")] == [own]


def test_a_copy_that_fails_leaves_nothing(tmp_path):
    draft = Draft.of('[[slide]]\nheading = "A"\npicture = "gone.png"\n')
    with pytest.raises(InputError, match=r"gone\.png"):
        save_with_files(draft, tmp_path / "a.toml", tmp_path / "copy")
    assert [*tmp_path.iterdir()] == []


def test_what_would_take_minutes_is_refused(command, qapp, tmp_path):
    (path := tmp_path / "a.toml").write_text(
        '[[slide]]\nheading = "A"\ndata = "blobs"\ncount = 2000000\n' * 120
    )
    assert "limit of 4,000,000 points" in command("check", path)[2]
    assert "3840×2160" in command("render", "blobs", "--size", "8000x8000", "-o", tmp_path / "a.gif")[2]


@pytest.mark.parametrize("code", ["\x1b[2J", "\x07", "\x01", "\x9b"])
def test_a_control_code_reaches_neither_a_terminal_nor_an_svg(command, qapp, table, tmp_path, code):
    path = table([(0, 0, f"a{code}"), (1, 1, "b"), (1, 0, f"a{code}")], f"x{code},y,class")
    results = [
        command("fit", path, "--encoding", "utf-8", *flags)
        for flags in ([], ["--json"], ["--x", "z"], ["--classes", "c", "b"])
    ]
    assert [status for status, *_ in results] == [0, 0, 1, 1]
    assert not any(code[0] in out + err for _, out, err in results)
    assert command("render", path, "--encoding", "utf-8", "-o", tmp_path / "a.svg")[0] == 0
    assert "a\ufffd" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


FIRST, LAST = map(int, os.environ.get("FUZZ_SEEDS", "0-39").split("-"))
STRAYS = [
    "-1",
    "0",
    "1e400",
    "nan",
    "true",
    '""',
    "[]",
    "[[]]",
    "{}",
    "[1, 2]",
    "'\\'",
    "'{'",
    "1979-05-27",
    "[{}]",
]
KEYS = [
    "deck_page",
    "box",
    "picture",
    "derivation",
    "bullets",
    "layout",
    "reveal",
    "notes",
    "deck_marks",
    "deck",
]


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_a_mangled_lesson_opens_or_gets_sentences(tmp_path, seed):
    random = np.random.default_rng(seed)
    deck = write_deck(tmp_path / "a.pdf", sheets(3))
    page = '[[slide]]\ndeck_page = 2\nbox = [0, 0, 1, 1]\ndata = "toy"\n[[slide]]\ndeck_page = [1, 3]\n'
    marks = 'deck = "a.pdf"\ndeck_marks = "other 00000000-' + "0" * 64 + '"\n'
    lines = (marks + SAMPLE.read_text(encoding="utf-8").replace("400", "2") + page).splitlines()
    for at in random.integers(len(lines), size=random.integers(1, 4)):
        stray = (
            f"{random.choice([lines[at].partition(' =')[0], random.choice(KEYS)])} = {random.choice(STRAYS)}"
        )
        lines[at] = random.choice([stray, stray, stray, "", lines[at][:-1], random.choice(lines)])
    if seed % 4 == 0:
        data = bytearray(deck.read_bytes())
        for at in random.integers(len(data), size=12):
            data[at] = random.integers(32, 127)
        deck.write_bytes(data)
    (path := tmp_path / "a.toml").write_text("\n".join(lines), encoding="utf-8")
    try:
        lesson, sentences = checked(path)
        assert lesson.slides
    except InputError as error:
        sentences = [str(error)]
    assert all(each.endswith((".", "?")) and "\n" not in each for each in sentences)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("ffmpeg"), reason="it needs ulimit and ffmpeg")
def test_a_film_that_ffmpeg_could_not_finish_replaces_nothing(qapp, tmp_path, monkeypatch):
    cramped = tmp_path / "ffmpeg"
    cramped.write_text(f'#!/bin/sh\ntrap "" XFSZ\nulimit -f 2\nexec "{shutil.which("ffmpeg")}" "$@"\n')
    cramped.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    (path := tmp_path / "picture.mp4").write_bytes(b"good")
    with pytest.raises(InputError, match=r"write picture\.mp4: File too large\.$"):
        SAVES[path.name](path)
    assert path.read_bytes() == b"good"
