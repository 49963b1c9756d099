import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tests.cases import BASE
from tests.decks import pages_of


@pytest.fixture
def render(command, look, tmp_path):
    def run(source, name, flags=""):
        assert command("render", source, "-o", tmp_path / name, *flags.split()) == (0, "", "")
        return tmp_path / name

    return run


def pixels(image):
    return np.array(image.convert("RGB"), float)


def opened(path):
    with Image.open(path) as image:
        return pixels(image)


def difference(first, second):
    return np.abs(first - second).mean()


def test_it_needs_no_display(tmp_path):
    environment = {
        k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [sys.executable, "-m", "lrviz", "render", "galaxies", "-o", tmp_path / "a.png"]
    done = subprocess.run(command, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    picture = opened(tmp_path / "a.png")
    assert picture.shape == (720, 1280, 3)
    assert all((picture == colour).all(axis=2).sum() > 3000 for colour in ((0, 0x72, 0xB2), (0xD5, 0x5E, 0)))


def test_a_scene_is_drawn_as_saved_and_anything_else_at_its_end(render, fit, tmp_path):
    fit("blobs", f"--steps 3 --save {tmp_path / 'a.lrviz'}")
    saved = opened(render(tmp_path / "a.lrviz", "a.png"))
    assert difference(saved, opened(render("blobs", "b.png", "--steps 3"))) == 0
    assert difference(saved, opened(render("blobs", "c.png"))) > 1


@pytest.mark.parametrize(
    "flags", ["--steps 30", "--model gaussian --show plane", "--steps 30 --show weights"]
)
def test_an_svg_is_made_of_shapes_and_looks_like_the_png(render, tmp_path, flags):
    path = render("iris", "a.svg", flags)
    image = QImage(1280, 720, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        # Qt takes a list of fonts for one name.
        QSvgRenderer(path.read_bytes().replace(b", Helvetica, Arial, sans-serif", b"")).render(painter)
    image.save(str(tmp_path / "svg.png"))
    assert difference(opened(tmp_path / "svg.png"), opened(render("iris", "a.png", flags))) < 4
    assert path.read_text(encoding="utf-8").count("<image") <= 1  # the field


def test_names_stay_text_in_an_svg(render, table):
    path = render(
        table([(a, b, ["<b>x</b>", "a&b 椭圆"][y]) for a, b, y in BASE]), "a.svg", "--encoding utf-8"
    )
    texts = [element.text for element in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]
    assert "<b>x</b>" in texts
    assert "a&b 椭圆" in "".join(texts)


def test_a_pdf_is_one_page_of_the_slides_shape(render):
    content = render("xor", "a.pdf", "--features distance --steps 50").read_bytes()
    [box] = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", content)
    assert float(box[0]) / float(box[1]) == pytest.approx(16 / 9, abs=0.01)
    assert b"Inter" in content


def test_a_pdf_looks_like_the_png_and_its_text_has_the_digits(render):
    flags = "--steps 5 --size 960x540"
    [(text, page)] = pages_of(render("blobs", "a.pdf", flags))
    with Image.open(render("blobs", "a.png", flags)) as still:
        blurred = [
            np.asarray(each.convert("L").resize((96, 54), Image.Resampling.BOX), float)
            for each in (page, still)
        ]
    assert np.abs(np.subtract(*blurred)).max() < 80
    assert re.search(r"step\s*5\b", text)
    assert re.search(r"\d\d of 80", text)


def test_a_handout_works_the_step_that_its_question_is_about(render, tmp_path):
    (lesson := tmp_path / "a.toml").write_text(
        '[[slide]]\nheading = "A"\npoints = [[2, 0, 1], [0, 2, 2]]\nstart = "zero"\nrate = 1\n'
        'views = ["maths"]\npage = "update"\n[slide.reveal]\ntext = "It is {w1}."\nrun = 1\n'
    )
    [(text, _)] = pages_of(render(str(lesson), "a.pdf", ""))
    assert re.search(r"←\s*0\.000\s*−\s*1\s*×\s*\(−0\.5000\)\s*=\s*0\.500", text)
    assert "It is 0.500" in text
    assert "It is" not in pages_of(render(str(lesson), "b.pdf", "--no-answers"))[0][0]


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_a_picture_without_answers_has_no_field_of_a_model_that_is_yet_to_be_revealed(render, tmp_path, name):
    (lesson := tmp_path / "a.toml").write_text(
        '[[slide]]\nheading = "A"\ndata = "blobs"\nmodel = "gaussian"\n[slide.reveal]\nrun = 1\n'
    )

    def tinted(flags):
        with Image.open(render(str(lesson), name, f"--size 320x240 --show plane {flags}")) as picture:
            picture.seek(getattr(picture, "n_frames", 1) - 1)
            return (np.ptp(pixels(picture), axis=2) > 12).mean()

    assert tinted("--no-answers") < 0.2 < 0.5 < tinted("")


@pytest.mark.parametrize("flags", ["--steps 40", "--model gaussian"])
def test_a_gif_moves_from_the_start_to_the_still(render, flags):
    flags += " --size 480x360 --show plane"
    with Image.open(render("blobs", "a.gif", flags)) as film:
        frames = [(pixels(frame), frame.info["duration"]) for frame in ImageSequence.Iterator(film)]
        assert film.info["loop"] == 0
    still = opened(render("blobs", "a.png", flags))
    assert difference(frames[-1][0], still) < 2 < 8 < difference(frames[0][0], still)
    assert all(frame[0, 0].tolist() == [255, 255, 255] for frame, _ in frames)
    assert 4000 < sum(duration for _, duration in frames) < 10_000


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is optional")
def test_an_mp4_ends_on_the_still(render, tmp_path):
    path = render("blobs", "a.mp4", "--steps 40 --size 481x361")
    subprocess.run(
        ["ffmpeg", "-loglevel", "error", "-sseof", "-1", "-i", path, "-frames:v", "1", tmp_path / "end.png"],
        check=True,
    )
    still = opened(render("blobs", "a.png", "--steps 40 --size 481x361"))
    assert difference(opened(tmp_path / "end.png"), still[:360, :480]) < 4
    said = subprocess.run(["ffmpeg", "-i", path], capture_output=True).stderr
    assert b"yuv420p(tv, bt709/bt709/iec61966-2-1" in said


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("blobs -o {}/a.mp4", 1, "needs the program ffmpeg"),
        ("empty -o {}/a.gif", 1, "nothing to film"),
        ("blobs -o {}/missing/a.png", 1, "cannot be written"),
        ("blobs -o {}/a.bmp", 2, "must end in"),
        ("blobs -o {}/a.png --size 5x5", 2, "100 to 8000"),
        ("blobs -o {}/a.png --show estimates", 2, "no view"),
    ],
)
def test_refusals_leave_no_file(command, look, tmp_path, monkeypatch, arguments, status, words):
    monkeypatch.setenv("PATH", "")
    result = command("render", *arguments.format(tmp_path).split())
    assert (result[0], words in result[2], [*tmp_path.iterdir()]) == (status, True, [])


@pytest.mark.parametrize("size", ["100x100", "3000x200", "200x3000"])
def test_any_shape_can_be_drawn(render, size):
    width, height = map(int, size.split("x"))
    assert opened(render("penguins", "a.png", f"--model gaussian --size {size}")).shape == (height, width, 3)
