import json
import os
import subprocess
import sys

import pytest

from lrviz.cli.window import workspace_from
from lrviz.data.builtin import TITLES
from tests.cases import BASE


def test_list(command):
    names = json.loads(command("list", "--json")[1])
    assert {"blobs", "xor-corners", "three-classes", "toy", "galaxies", "beaver"} < set(names["datasets"])
    assert names["lessons"][:2] == ["yes-or-no", "01-probability"]
    assert "CC BY-SA 4.0" in command("list")[1]


@pytest.mark.parametrize("name", sorted(TITLES.keys() - {"empty", "one-predictor"}))
def test_every_built_in_set_fits_the_same_way_twice(fit, name):
    assert fit(name, "--steps 20") == fit(name, "--steps 20")


def test_the_keys_of_the_report(fit):
    keys = "model classes points skipped status steps loss accuracy confusion weights bias at test"
    keys += " sequence unlabelled likelihood notes columns basis inference code"
    assert list(fit("blobs", "--steps 3")) == keys.split()


def test_seeds_pick_the_start_and_the_sample(fit):
    weights = [fit("blobs", f"--steps 0 {flags}")["weights"] for flags in ("", "--seed 1")]
    assert weights[0] != weights[1]
    assert fit("blobs", "--seed 1")["loss"] == pytest.approx(fit("blobs")["loss"])
    assert fit("blobs", "--data-seed 1")["loss"] != pytest.approx(fit("blobs")["loss"])


def test_the_readable_report_names_its_columns(command):
    status, out, _ = command("fit", "galaxies", "--at", 4, 0.5)
    assert status == 0
    assert "x₁ = B-K, x₂ = axis_ratio, class = class" in out
    assert "490 of 557" in out
    assert "P(elliptical | x) = σ( 4.744 B-K + 6.744 axis_ratio − 22.25 )" in out


def test_other_columns_of_a_real_set(fit):
    report = fit("galaxies", "--x b-v --y 5 --steps 5")
    assert report["skipped"] > 0
    assert report["points"] + report["skipped"] == 557


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("blob", "did you mean blobs?"),
        ("blob --count 30", "did you mean blobs?"),
        ("03-descnt --slide 2", "did you mean 03-descent?"),
        (".", "cannot be read"),
        ("iris --x petals", "no column “petals”"),
        ("iris --x species --label 1", "holds no numbers"),
        ("iris --classes rose setosa", "no class “rose”"),
        ("iris --classes setosa setosa", "named twice"),
        ("galaxies --label name", "limit of 10"),
        ("blobs --count 2000001", "limit is 2,000,000"),
        ("blobs --noise 1e50", "limit of 1e50"),
        ("blobs --features polynomial --degree 9", "limit is 8"),
        ("blobs --model cascade --hidden 17", "4 hidden layers of 16 units"),
        ("blobs --model cascade --hidden 2 2 2 2 2", "4 hidden layers of 16 units"),
        ("blobs --rate nan", "more than 0"),
        ("blobs --rate 0", "more than 0"),
        ("blobs --l2 -1e-3", "0 or more"),
        ("blobs --start 1 2", "takes 3 numbers"),
        ("blobs --start 1 2 inf", "finite"),
        ("blobs --steps 0 --at 1e51 0", "limit of 1e50"),
        ("blobs --seed -1", "at least 0"),
    ],
)
def test_bad_input_gets_one_sentence(command, arguments, words):
    status, out, err = command("fit", *arguments.split())
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert words in err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("fit", "SOURCE"),
        ("fit blobs --degree 3", "--degree goes with --features polynomial"),
        ("fit blobs --covariance diagonal", "--covariance goes with --model gaussian"),
        ("fit blobs --model cascade --features lift", "--features goes with"),
        ("fit iris --count 5", "generated"),
        ("fit blobs --x 1", "table"),
        ("fit blobs --steps -1", "whole number"),
        ("fit blobs --start zero 1", "one word"),
        ("blobs --pace fast", "auto, max"),
    ],
)
def test_wrong_usage(command, arguments, words):
    status, _, err = command(*arguments.split())
    assert status == 2
    assert words in err.splitlines()[-1]


def test_a_file_past_the_size_limit_is_refused_unread(command, table):
    path = table(BASE)
    os.truncate(path, 250_000_001)
    assert "limit of 250 MB" in command("fit", path)[2]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_window_names_fit(command, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    status, _, err = command()
    assert status == 1
    assert "lrviz fit" in err


def test_fit_loads_no_qt_and_survives_an_ascii_console():
    code = "import sys, lrviz.cli as c; c.main(['fit', 'blobs']); sys.exit('PySide6' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"converged" in done.stdout


def test_the_window_flags():
    workspace = workspace_from(["iris", "--play", "--pace", "10", "--steps", "25", "--features", "distance"])
    workspace.advance(1)
    assert workspace.run.now.step == 11
    for _ in range(3):
        workspace.advance(1)
    assert (workspace.run.now.step, workspace.run.status) == (25, "step-limit")
    left, right, bottom, top = workspace.scene.points.bounds
    assert all(
        left < x < right and bottom < y < top for x, y in workspace.scene.setup.features.handles.values()
    )


def test_em_takes_a_table_without_classes(fit, table):
    rows = [(side * 5 + n / 10, n * 7 % 13 / 10) for side in (0, 1) for n in range(12)]
    report = fit(table(rows, header="a,b"), "--model gaussian --em --at 0.5 0.6 --at 5.5 0.6")
    assert report["unlabelled"] == 24
    assert {answer["class"] for answer in report["at"]} == {"C1", "C2"}


def test_a_prior_may_be_one_fraction(fit):
    short, full = (fit("blobs", f"--model gaussian --prior {prior}") for prior in ("1/4", "0.25 0.75"))
    assert short == full != fit("blobs", "--model gaussian")
