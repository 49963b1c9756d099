"""Lesson format 2, and the edits that keep a file as it was written."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lrviz.files import lesson_edits
from lrviz.files.drafts import Draft
from lrviz.files.latex import sides_of, svg_of
from lrviz.files.lessons import built_in, open_lesson
from lrviz.lessons.rehearsal import Rehearsal, failures
from lrviz.limits import InputError

SAMPLE = Path(__file__).with_name("samples") / "format-2.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")
DEEP = r"\frac{1}{" * 25 + "x" + "}" * 25


@pytest.fixture
def lesson(tmp_path):
    return lambda text: open_lesson(tmp_path / "my.toml", text)


def test_a_lesson_of_the_second_format(command):
    assert command("check", SAMPLE)[1].endswith("5 slides, 2 true claims\n")
    assert [slide.live for slide in open_lesson(SAMPLE).slides] == [False, False, False, True, True]


@pytest.mark.parametrize("path", [SAMPLE, *built_in().values()], ids=lambda path: path.stem)
def test_a_draft_is_its_text(path):
    text = path.read_text(encoding="utf-8")
    assert Draft.of(text).text == text
    assert len(Draft.of(text).entries) == len(tomllib.loads(text)["slide"])


def test_an_edit_changes_only_its_line_and_a_comment_moves_with_its_slide():
    assert Draft.of(TEXT).with_keys(1, heading="Two").text == TEXT.replace("Three things", "Two")
    moved = lesson_edits.moved(Draft.of(TEXT), Rehearsal(open_lesson(SAMPLE)), 1, 0).text
    assert moved.index("# A comment") < moved.index("# Keep this") < moved.index("Logistic")
    assert sorted(moved.splitlines()) == sorted(TEXT.splitlines())


@pytest.mark.parametrize(
    "text", ['"""', 'it\'s \\ "x"', "a\nb\\\n[[slide]]\n", "\x00\x7f\r", "월요일 第二 😀"]
)
def test_any_words_survive_an_edit(text):
    draft = Draft.of(Draft.of(TEXT).with_keys(0, notes=text).text)
    assert (draft.entries[0].keys["notes"], len(draft.entries)) == (text, 5)


@pytest.mark.parametrize("name", ["03-descent", "09-xor"])
def test_claims_stay_true_when_slides_are_moved_or_deleted(lesson, name):
    random = np.random.default_rng(0)
    now = open_lesson(built_in()[name])
    for _ in range(2):
        slide, to = random.choice(len(now.slides), 2, replace=False).tolist()
        now = lesson(lesson_edits.moved(Draft.of(now.text), Rehearsal(now), slide, to).text)
    now = lesson(lesson_edits.deleted(Draft.of(now.text), Rehearsal(now), 0).text)
    assert [*failures(now)] == []


def test_check_reports_all_mistakes_at_once(command, tmp_path):
    text = TEXT.replace("layout", "layuot").replace(r"\nabla", r"\nabler").replace('= 1"]\n\n', '= 0"]\n\n')
    (path := tmp_path / "my.toml").write_text(text + 'picture = "gone.png"\n', encoding="utf-8")
    status, _, err = command("check", path)
    words = "“layuot”", r"\nabler", "gone.png is missing", "“accuracy = 0” is false"
    assert status == 1
    assert all(word in line for word, line in zip(words, err.splitlines(), strict=True))


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ("derivation = [" + "{ line = 'x' }," * 31 + "]", "limit of 30 lines"),
        (f"notes = ''\nformula = '{DEEP}'", "limit of 8"),
        ("deck_page = 1", "names no deck"),
        ("box = [0, 0, 1, 1]\ndata = 'xor'", "one deck_page"),
        ("box = [0.5, 0, 0.4, 1]", "left, top, right and bottom"),
        ("deck_page = [3, 2]", "a first and a last"),
        ("layout = 'title'\ndata = 'xor'", "shows no scene"),
    ],
)
def test_a_mistake_names_its_cause(lesson, keys, sentence):
    with pytest.raises(InputError, match=sentence):
        lesson(f'[[slide]]\nheading = "A"\n{keys}\n')


def test_a_formula_of_the_first_format_may_be_too_deep_to_set(command, tmp_path, qapp):
    (path := tmp_path / "my.toml").write_text(f"[[slide]]\nheading = 'A'\ndata = 'toy'\nformula = '{DEEP}'")
    assert command("render", path, "-o", tmp_path / "a.svg")[0] == 0
    assert r"\frac{1}" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_pictures_that_cannot_be_shown(lesson, tmp_path):
    Image.new("1", (10_001, 10_000)).save(tmp_path / "huge.png")
    (tmp_path / "broken.jpg").write_bytes(b"\xff\xd8")
    (tmp_path / "link.svg").write_text('<svg><image href="../other.png"/></svg>')
    causes = {
        "huge.png": "100 megapixels",
        "broken.jpg": "damaged",
        "link.svg": "links to",
        "a.gif": "not a PNG",
    }
    for name, cause in causes.items():
        assert cause in lesson(f'[[slide]]\nheading = "A"\npicture = "{name}"').slides[0].trouble.sentence


@pytest.mark.parametrize(
    ("line", "left", "right"),
    [
        ("a = b = c", "a", "= b = c"),
        (r"\sum_{n=1} x \le y", r"\sum_{n=1} x", r"\le y"),
        ("a = b &= c", "a = b", "= c"),
    ],
)
def test_a_line_is_aligned_at_its_first_outer_relation(line, left, right):
    assert [side.removeprefix(r"\displaystyle ") for side in sides_of(line)] == [left, right]


def test_a_bracket_round_a_sum_is_of_the_sums_height():
    bare, bracketed = (
        float(re.search(r'height="([\d.]+)"', svg_of(rf"\displaystyle {formula}"))[1])
        for formula in (r"\sum_n x_n", r"\left( \sum_n x_n \right)")
    )
    assert bare <= bracketed < 1.5 * bare


@pytest.mark.parametrize(
    "formula", [r"\text{전체 점}", r"\text{a 전 b 체}", r"x_损^{\text{失，a}}", r"\mathrm{a损失}"]
)
def test_every_wide_letter_of_a_formula_is_written(formula):
    written = re.findall(r">(.)</text>", svg_of(formula))
    assert sorted(written) == sorted(letter for letter in formula if not letter.isascii())


def test_a_string_may_end_in_a_line_that_looks_like_a_comment():
    text = '[[slide]]\nnotes = """Say:\n#1 mistake"""\n[[slide]]\nheading = "B"\n[[slide]]\nheading = "C"\n'
    slides = tomllib.loads(Draft.of(text).with_keys(1, heading="New").text)["slide"]
    assert slides == [{"notes": "Say:\n#1 mistake"}, {"heading": "New"}, {"heading": "C"}]


def test_such_a_line_stays_in_each_part_of_a_range():
    text = '[[slide]]\ndeck_page = [1, 3]\nnotes = """\nSay:\n#1 mistake\nend"""\n'
    slides = tomllib.loads(Draft.of(text).with_keys(1, ask="Q").text)["slide"]
    assert [each["notes"] for each in slides] == ["Say:\n#1 mistake\nend"] * 3
