"""A crash or a full disk during a save, inputs that would run for minutes, and stray control codes."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from lrviz.files.drafts import Draft
from lrviz.files.lesson_files import save_with_files
from lrviz.files.lessons import checked
from lrviz.limits import InputError
from tests.decks import sheets, write_deck

ROOT = Path(__file__).parents[2]
SAMPLE = Path(__file__).with_name("samples") / "format-2.toml"
SAVES = {
    "a.lrviz": "fit xor --steps 1 --save",
    "a.py": "fit xor --steps 1 --script",
    **{f"a.{kind}": "render xor --steps 1 --size 200x150 -o" for kind in ("png", "svg", "pdf", "gif")},
}


@pytest.mark.parametrize("name", SAVES)
def test_a_full_disk_leaves_the_last_good_file_and_no_draft(command, qapp, tmp_path, monkeypatch, name):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / name).write_bytes(b"good")
    monkeypatch.setattr(os, "fsync", full)
    status, _, err = command(*SAVES[name].split(), path)
    assert (status, err.count("\n"), "cannot be written" in err) == (1, 1, True)
    assert ([*tmp_path.iterdir()], path.read_bytes()) == ([path], b"good")


def test_a_crash_leaves_the_last_good_file_and_a_later_save_takes_its_draft_away(command, tmp_path):
    (path := tmp_path / "a.lrviz").write_bytes(b"good")
    dying = "import os, sys; os.fsync = lambda _: os._exit(9); from lrviz.cli import main; main(sys.argv[1:])"
    crashed = subprocess.run([sys.executable, "-c", dying, *SAVES["a.lrviz"].split(), path], cwd=ROOT)
    [draft] = tmp_path.glob(".lrviz-*")
    assert (crashed.returncode, path.read_bytes()) == (9, b"good")
    (own := tmp_path / ".lrviz-notes").touch()
    for stays in (True, False):  # at first it might be another window's
        command(*SAVES["a.lrviz"].split(), path)
        assert (draft.exists(), own.exists()) == (stays, True)
        for each in [draft, own] * stays:
            os.utime(each, (0, 0))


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
