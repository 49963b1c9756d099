import json
import os
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from lrviz.files.scene_format import FORMAT
from lrviz.files.scenes import open_scene, save_scene
from lrviz.limits import InputError
from lrviz.scene import model_edits, point_edits
from lrviz.session.workspace import Workspace
from tests.cases import EVERY_MODEL, click, step, workspace_on
from tests.scene.test_undo import content, random_edit

SAMPLES = Path(__file__).parent / "samples"


def reopened(workspace, path):
    save_scene(workspace.scene, path)
    other = Workspace(open_scene(path))
    other.advance(0)
    return other


@pytest.mark.parametrize("flags", EVERY_MODEL)
def test_a_saved_fit_reports_the_same_and_goes_on_the_same(fit, tmp_path, flags):
    path = tmp_path / "a.lrviz"
    saved = fit("penguins", f"{flags} --steps 150 --at 45 17 --save {path}")
    assert fit(path, "--steps 0 --at 45 17") == saved
    assert fit(path, "--steps 50") == fit("penguins", f"{flags} --steps 200")


def test_a_history_thinned_for_the_file_keeps_both_sides_of_a_swing(fit, tmp_path, monkeypatch):
    monkeypatch.setattr("lrviz.files.scenes._MOST_HISTORY_NUMBERS", 400)
    fit("xor", f"--rate 30 --steps 1000 --save {tmp_path / 'a.lrviz'}")
    entries = open_scene(tmp_path / "a.lrviz").setup.progress.entries
    assert len(entries) < 100
    assert np.ptp([entry.loss for entry in entries if 500 < entry.step < 1000]) > 1


def test_flags_edit_a_scene_and_its_run_goes_on(fit, tmp_path):
    path = tmp_path / "a.lrviz"
    saved = fit("moons", f"--features polynomial --degree 3 --steps 40 --save {path}")
    assert fit(path, "--steps 0 --rate 0.1 --l2 1")["weights"] == saved["weights"]
    assert fit(path, "--model gaussian") == fit("moons", "--model gaussian")
    assert fit(path, "--steps 5 --degree 2") == fit("moons", "--features polynomial --steps 5")


def test_saving_never_replaces_a_table(fit, table):
    path = Path(table([(0, 0, 0), (1, 1, 1)]))
    fit(path, f"--steps 1 --save {path}")
    assert path.read_text("utf-8").startswith("x1,x2,class")
    assert Path(f"{path}.lrviz").exists()


@pytest.mark.parametrize("seed", range(12))
def test_any_scene_opens_as_it_was_saved(tmp_path, seed):
    random, workspace = np.random.default_rng(seed), workspace_on("blobs")
    for _ in range(25):
        workspace.edit(random_edit(random, workspace.scene))
        step(workspace, int(random.integers(90)))
        if random.random() < 0.3:
            workspace.seek(int(random.integers(60)))
            workspace.advance(0)
        other = reopened(workspace, tmp_path / "a.lrviz")
        assert (content(other.scene), other.scene.show) == (content(workspace.scene), workspace.scene.show)
        assert [data.points.x.tolist() for data in other.scene.kept] == [
            d.points.x.tolist() for d in workspace.scene.kept
        ]
        assert [(e.step, e.time) for e in other.run.entries] == [
            (e.step, e.time) for e in workspace.run.entries
        ]
        if workspace.run.now:
            assert other.run.now.step == workspace.run.now.step
            assert (
                other.run.now.function.parameters.tolist() == workspace.run.now.function.parameters.tolist()
            )
            assert other.run.measure[:2] == workspace.run.measure[:2]


def test_a_model_that_was_put_aside_keeps_its_run(tmp_path):
    workspace = workspace_on("moons")
    theta = step(workspace, 17).function.theta
    workspace.edit(partial(model_edits.pick_family, name="gaussian"))
    other = reopened(workspace, tmp_path / "a.lrviz")
    other.edit(partial(model_edits.pick_family, name="logistic"))
    other.advance(0)
    assert (other.run.now.step, other.run.now.function.theta.tolist()) == (17, theta.tolist())


def test_there_is_a_sample_of_every_format():
    assert [json.loads(path.read_bytes())["format"] for path in sorted(SAMPLES.glob("*.lrviz"))] == [
        *range(1, FORMAT + 1)
    ]


def test_the_sample_of_format_2(fit):
    report = fit(SAMPLES / "format-2.lrviz", "--steps 1")
    assert (report["model"], report["steps"], report["weights"], report["bias"]) == (
        "perceptron",
        4,
        [0, 0],
        0,
    )


def test_the_sample_of_format_1():
    workspace = Workspace(open_scene(SAMPLES / "format-1.lrviz"))
    workspace.advance(0)
    scene, run = workspace.scene, workspace.run
    assert (scene.points.classes, scene.points.counts, scene.points.labels[-1]) == (
        ("椭圆", "C2"),
        (3, 2),
        -1,
    )
    assert (scene.setup.model.l2, scene.setup.features.centre, scene.setup.descent.rate) == (
        0.01,
        (0.5, 0.25),
        0.5,
    )
    assert (scene.show.views, "trail" in scene.show.layers) == (("loss", "code"), False)
    assert ([s.model.name for s in scene.shelf], [d.title for d in scene.kept]) == (
        ["logistic", "gaussian", "cascade"],
        ["My points"],
    )
    assert (run.now.step, run.entries[-1].step) == (6, 8)
    stored = json.loads((SAMPLES / "format-1.lrviz").read_bytes())["setups"][0]["run"]["now"]
    assert run.measure.loss == pytest.approx(stored[3], abs=1e-12)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: "", "is damaged"),
        (lambda text: "[" * 100_000, "is damaged"),
        (lambda text: "x1,x2,class\n", "is not a scene"),
        (lambda text: text.replace('"logistic"', '"oracle"'), "is damaged"),
        (lambda text: '{"format": 3, "anything": []}', "needs a newer lrviz"),
    ],
)
def test_a_damaged_or_newer_file_gets_one_sentence(command, tmp_path, change, words):
    path = tmp_path / "a.lrviz"
    path.write_text(change((SAMPLES / "format-1.lrviz").read_text(encoding="utf-8")), encoding="utf-8")
    status, out, err = command("fit", path)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert words in err


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("seed", range(4))
def test_a_scene_with_any_value_changed_is_refused_or_runs(tmp_path, seed):
    random, path, opened = np.random.default_rng(seed), tmp_path / "a.lrviz", 0
    values = [None, -1, 0, 1, 3, 10**30, 1e200, -1e-300, 0.5, "", "lift", "estimates", [], [1], {}, True]
    for _ in range(300):
        whole = json.loads((SAMPLES / "format-1.lrviz").read_bytes())
        places = list(places_in(whole))
        holder, key = places[random.integers(len(places))]
        holder[key] = values[random.integers(len(values))]
        if random.random() < 0.15:
            del holder[key]
        path.write_text(json.dumps(whole))
        try:
            workspace = Workspace(open_scene(path))
        except InputError:
            continue
        opened += 1
        workspace.advance(0)
        assert (
            np.isfinite(step(workspace, 2).loss)
            if workspace.run.now
            else len(workspace.scene.points.present) < 2
        )
        workspace.frame()
        click(workspace, 0, 0, 0)
        workspace.edit(partial(point_edits.use_builtin, name="xor"))
    assert 30 < opened < 270


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_saving_keeps_a_link_and_the_files_mode(tmp_path):
    real, link = tmp_path / "real.lrviz", tmp_path / "link.lrviz"
    real.touch(0o640)
    link.symlink_to(real)
    save_scene(workspace_on("toy").scene, link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, len(open_scene(real).points)) == (True, 0o640, 13)
