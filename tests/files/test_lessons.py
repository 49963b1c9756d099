"""Reading, checking and adding to lessons."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest

from lrviz.files.lessons import add_slide, built_in, open_lesson
from lrviz.lessons.quantities import QUANTITIES, filled
from lrviz.lessons.rehearsal import Rehearsal, failures
from lrviz.limits import InputError
from lrviz.slices import completed
from tests.cases import step, workspace_on

ROOT = Path(__file__).parents[2]
FIRST = '[[slide]]\nheading = "One"\ndata = "toy"\nmodel = "naive-bayes"\nprobe = [1, 1]\n'


@pytest.fixture
def lesson(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "my.toml").write_bytes(text.encode(encoding))
        return tmp_path / "my.toml"

    return write


def test_every_claim_of_the_course_is_true(command):
    status, out, err = command("check")
    assert (status, err, len(out.splitlines())) == (0, "", 18)
    assert json.loads(command("list", "--json")[1])["lessons"] == [
        line.split(":")[0] for line in out.splitlines()
    ]


def test_the_example_in_the_manual_is_true(command, lesson):
    manual = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
    assert command("check", lesson(re.search(r"```toml(.*?)```", manual, re.S)[1]))[0] == 0
    assert all(f"`{name}`" in manual for name in QUANTITIES)


def test_a_lesson_of_the_first_format_still_opens(command):
    assert command("check", ROOT / "tests" / "files" / "samples" / "format-1.toml")[::2] == (0, "")


@pytest.mark.parametrize(
    ("claim", "true"),
    [
        ("p = 3/7", True),
        ("p = 0.43", True),
        ("p = 0.42", False),
        ("p = 42.9%", True),
        ("p > 43%", False),
        ("p = 4/7", False),
        ("p < p2", True),
        ("p ≥ 0.5", False),
        ("status = closed-form", True),
        ("status = converged", False),
        ("test_loss < 1", False),
        ("loss@2 < 1", False),
    ],
)
def test_a_false_claim_fails(command, lesson, claim, true):
    status, _, err = command("check", lesson(f'{FIRST}[[slide]]\nheading = "Two"\nclaims = ["{claim}"]'))
    assert (status, f"my.toml: Slide 2, key “claims”: “{claim}” is false" in err) == (int(not true), not true)


@pytest.mark.parametrize(("steps", "status"), [(1, 0), (0, 1)])
def test_a_claim_by_a_step_counts_from_the_start(command, lesson, steps, status):
    text = '[[slide]]\nheading = "A"\npoints = [[1, 0, 1], [-1, 0, 2]]\nstart = "zero"\nsteps = 50\n'
    assert command("check", lesson(f'{text}claims = ["accuracy = 1 by step {steps}"]'))[0] == status


@pytest.mark.parametrize(
    ("lines", "key", "words"),
    [
        ('viewz = ["loss"]', "viewz", "is it “views”?"),
        ('views = ["los"]', "views", "is it “loss”?"),
        ('views = ["landscape"]', "views", "this model has no view"),
        ('steps = "many"', "steps", "Expected int"),
        ("smoothing = -1", "smoothing", "0 or more"),
        ('smoothing = 1\ncovariance = "shared"', "covariance", "goes with model gaussian"),
        ('text = "{acuracy}"', "text", "is it “accuracy”?"),
        ('text = "{test_loss}"', "text", "no number “test_loss”"),
        ('claims = ["import os"]', "claims", "is not a claim"),
        ("formula = 'x^'", "formula", "not LaTeX"),
        ("formula = '\\fracc{1}{2}'", "formula", "\\fracc is unknown"),
        ('question = "Why?"', "question", "is it “ask”?"),
        ('data = "blob"', "data", "is it “blobs”?"),
        ("count = 5", "count", "a new scene"),
        ("pick = [14]", "pick", "no point 14"),
        ("[slide.reveal]\nprobe = [1]", "reveal.probe", "two numbers"),
        ('[slide.reveal]\ndata = "xor"', "reveal.data", "no such key here"),
    ],
)
def test_a_mistake_is_reported_with_its_slide_and_key(command, lesson, lines, key, words):
    status, _, err = command("check", lesson(f'{FIRST}[[slide]]\nheading = "Two"\n{lines}'))
    assert status == 1
    assert err.startswith(f"my.toml: Slide 2, key “{key}”: ")
    assert words in err
    assert len(err.splitlines()) == 1


def test_broken_toml_and_newer_formats(lesson):
    with pytest.raises(InputError, match=r"Slide 2 is not TOML.*line 7"):
        open_lesson(lesson(f"{FIRST}[[slide]]\nheading = Two\n"))
    with pytest.raises(InputError, match="needs a newer lrviz"):
        open_lesson(lesson(f"format = 3\n{FIRST}"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_language_as_editors_save_it(lesson, encoding):
    text = f'title = "逻辑回归"\n{FIRST}text = """로지스틱\n회귀 {{fraction}}"""'.replace("\n", "\r\n")
    read = open_lesson(lesson(text, encoding))
    assert (read.title, read.beats[0].text) == ("逻辑回归", "로지스틱 회귀 {fraction}")


def test_a_table_beside_the_lesson_and_fit_on_a_slide(lesson, table, fit):
    path = table([(0, 0, "a"), (1, 1, "b"), (2, 0, "a"), (0, 3, "b"), (1, 2, "a")])
    text = f'{FIRST}[[slide]]\nheading = "Mine"\ndata = "points.csv"\nfeatures = "custom"\n'
    slide = fit(lesson(f'{text}features_formula = "x1*x2"\nsteps = 7'), "--slide 2 --steps 0")
    assert slide["weights"] == fit(path, "--features custom --formula x1*x2 --steps 7")["weights"]


def test_an_added_slide_keeps_the_file_and_the_scene(lesson):
    workspace, before = workspace_on("moons"), f"# My notes\n{FIRST}"
    now = step(workspace, 9)
    path, typed = lesson(before), '{loss} <b>"x"</b> \\ 한글'
    assert add_slide(path, workspace.scene, "[[slide]]", typed) == 2
    assert path.read_text(encoding="utf-8").startswith(before)
    read = open_lesson(path)
    assert "".join(piece.text for piece in filled(read.beats[1].text, None)) == typed
    shown = completed(Rehearsal(read).moment(1)).scene.setup.progress.now
    assert (shown.step, shown.function.theta.tolist()) == (9, now.function.theta.tolist())


def test_another_kind_of_toml_file_is_not_added_to(lesson):
    path = lesson('[project]\nname = "x"\n')
    with pytest.raises(InputError, match="project"):
        add_slide(path, workspace_on("toy").scene, "A", "")
    assert path.read_text("utf-8") == '[project]\nname = "x"\n'


ODD = [
    "0",
    "-1",
    "2",
    "1e300",
    "nan",
    "true",
    '""',
    '"x"',
    '"{p@4}"',
    "[]",
    "[1]",
    "[1, 2]",
    "[0, 0, 0, 0]",
    '["loss"]',
]
ODD += [
    "[[1, 2, 3]]",
    '[[0, 0, "a"]]',
    "[[1e60, 0, 1]]",
    "[{}]",
    "[{ rate = [] }]",
    "[[], [1]]",
    "{}",
    "1979-05-27",
    '"\\u0000"',
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MANGLE_SEEDS", 6))))
def test_a_mangled_lesson_is_played_or_gets_a_sentence(lesson, seed):
    random, texts = (
        np.random.default_rng(seed),
        [path.read_text(encoding="utf-8") for path in built_in().values()],
    )
    pool = [line for text in texts for line in text.splitlines() if " = " in line]
    for _ in range(30):
        lines = "[[slide]]".join(texts[random.integers(len(texts))].split("[[slide]]")[:4]).splitlines()
        for _ in range(random.integers(1, 3)):
            at, other = random.integers(len(lines)), pool[random.integers(len(pool))]
            odd = f"{other.split()[0]} = {ODD[random.integers(len(ODD))]}"
            lines[at : at + random.integers(2)] = [[other, odd, odd, lines[at][:-1], ""][random.integers(5)]]
        try:
            read = open_lesson(lesson(re.sub(r"(steps|run) = \d+", r"\1 = 2", "\n".join(lines))))
        except InputError as error:
            assert "my.toml" in str(error)
            assert "\n" not in str(error)
        else:
            assert all("Slide" in str(failure) for failure in failures(read))
