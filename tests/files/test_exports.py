import csv
import inspect
import math
import re
import runpy
from dataclasses import replace
from functools import partial
from typing import ClassVar

import numpy as np
import pytest

from lrviz.cli.window import workspace_from
from lrviz.data.selection import Selection
from lrviz.files.exports import export_history, export_points
from lrviz.files.script import export_script
from lrviz.files.sources import open_table
from lrviz.models import logistic
from lrviz.models.features import FEATURES, Features
from lrviz.scene.model_edits import switch_constraint, switch_unit
from lrviz.scene.point_edits import add_class
from lrviz.session.report import report
from lrviz.slices import completed
from lrviz.training.optimisers import OPTIMISERS
from tests.cases import BASE, EVERY_MODEL, click, overlapping, step, workspace_on

CODE_LIKE = (
    "=1+1",
    '"); import os; raise SystemExit #',
    "<b>x</b>",
    "@SUM(A1)",
    "-1",
    "+1",
    "'=x",
    '"""\\',
    "Aa",
    "aa",
)


def ran(arguments):
    workspace = workspace_from(arguments.split())
    workspace.advance(0)
    return workspace


@pytest.fixture
def agrees(tmp_path, capsys):
    """Export the script, run it, and compare what it prints with the app's own figures."""

    def check(workspace):
        completed(export_script(tmp_path / "run.py", workspace.scene))
        runpy.run_path(tmp_path / "run.py")
        loss, correct = re.fullmatch(r"loss (\S+)\ncorrect (\d+) of \d+\n", capsys.readouterr().out).groups()
        assert float(loss) == pytest.approx(workspace.run.measure.loss, rel=1e-6, abs=1e-12)
        assert int(correct) == np.trace(report(workspace)["confusion"])
        return (tmp_path / "run.py").read_text(encoding="utf-8")

    return check


@pytest.mark.parametrize("flags", EVERY_MODEL)
@pytest.mark.parametrize("source", ["moons", "penguins", "beaver"])
def test_the_script_prints_the_same_loss(agrees, source, flags):
    script = agrees(ran(f"{source} {flags} --steps 60"))
    assert re.findall(r"# \d\. (\w+)", script) == ["Preprocess", "Run", "Evaluate"]
    assert script[script.index("def main") : script.index("def report")].count("\n") < 60


@pytest.mark.parametrize(
    "flags", ["--l2 0.1", "--sum --l2 0.1", "--sum --model cascade --l2 0.01", "--start zero"]
)
def test_the_script_follows_the_switches(agrees, flags):
    assert re.search(r"[wW]1? -= rate \* ", agrees(ran(f"blobs {flags} --steps 30")))


@pytest.mark.parametrize("optimizer", OPTIMISERS)
@pytest.mark.parametrize("source", ["blobs --sum", "penguins"])
@pytest.mark.parametrize(
    "flags", ["--l2 0.05", "--model linear", "--loss square", "--model cascade --loss square"]
)
def test_the_script_follows_every_optimiser_and_loss(agrees, optimizer, source, flags):
    if optimizer != "newton" or "square" not in flags:
        workspace = ran(f"{source} {flags} --optimizer {optimizer} --steps 3")
        agrees(workspace)
        click(workspace, *workspace.scene.points.x[:, 5], 0)
        step(workspace, 12)
        agrees(workspace)


@pytest.mark.parametrize(
    "flags",
    [
        "blobs --threshold 0.9 --steps 100",
        "moons --features polynomial --degree 3 --l1 0.02 --l2 0.01 --steps 200",
        "iris --model linear --l1 0.05 --sum --steps 50",
        "penguins --class-weight balanced --optimizer newton --steps 3",
        "toy --class-weight balanced --model cascade --optimizer sgd --steps 30",
        "blobs --class-weight 3 1 --model perceptron --steps 30",
        "blobs --threshold 0.05 --model gaussian",
        "moons --threshold 0.8 --model cascade --steps 50",
        "toy --threshold 0.4 --model naive-bayes",
        *(f"penguins --optimizer newton --start wrong --steps {steps}" for steps in (1, 100)),
        "galaxies --optimizer newton --start wrong --no-standardize --steps 100",
    ],
)
def test_the_script_follows_rarer_options_and_newton_from_far_off(agrees, flags):
    agrees(ran(flags))


def test_the_command_line_writes_the_script(command, fit, tmp_path, capsys):
    loss = fit("blobs", f"--steps 9 --script {tmp_path / 'run.py'}")["loss"]
    runpy.run_path(tmp_path / "run.py")
    assert f"loss {loss:.8g}" in capsys.readouterr().out
    assert command("fit", "blobs", "--script", tmp_path / "table.csv")[0] == 2


def test_the_script_holds_the_models_own_source(agrees):
    script = agrees(ran("blobs --steps 3"))
    for function in (logistic.sigmoid, logistic.predict, logistic.loss, logistic.gradient):
        assert "".join(inspect.getsourcelines(function)[0][1:]) in script


def test_a_chaotic_run_says_so_and_a_wrong_script_does_not(tmp_path, capsys):
    completed(
        export_script(
            tmp_path / "run.py", ran("spirals --model cascade --activation tanh --rate 30 --steps 900").scene
        )
    )
    runpy.run_path(tmp_path / "run.py")
    assert "Rounding makes this run chaotic" in capsys.readouterr().out
    completed(export_script(tmp_path / "run.py", ran("moons --steps 5").scene))
    script = (tmp_path / "run.py").read_text(encoding="utf-8")
    exec(script.replace("w -= rate", "w += rate"), {})
    out = capsys.readouterr().out
    assert ("lrviz ended at a loss of" in out, "chaotic" in out) == (True, False)


TURN = 2


def polar(x1, x2):
    return [np.hypot(x1, x2), np.sin(TURN * np.arctan2(x2, x1)) / math.pi]


class Polar(Features, frozen=True, tag="polar"):
    title: ClassVar[str] = "Polar"
    function = polar

    @property
    def names(self):
        return "r", "s"


def test_a_new_feature_map_is_in_its_script(agrees, monkeypatch):
    monkeypatch.setitem(FEATURES, "polar", Polar)
    workspace = ran("rings --features polar --steps 200")
    assert "def polar(x1, x2):" in agrees(workspace)
    assert workspace.run.measure.correct == 140


def test_the_script_of_an_edited_or_scrubbed_run(agrees):
    workspace = ran("blobs --features polynomial --steps 20")
    click(workspace, 3, -3, 1)
    step(workspace, 100)
    assert "range(20, 120)" in agrees(workspace)
    for target in (77, 5):
        workspace.seek(target)
        workspace.advance(0)
        agrees(workspace)


@pytest.mark.parametrize(
    "flags",
    [
        "--model svm --sum",
        "--model svm --optimizer momentum",
        "--features custom --formula x1^2;-abs(x2)/3;1",
    ],
)
@pytest.mark.parametrize("source", ["blobs", "three-classes"])
def test_the_script_of_an_svm_and_of_typed_features(agrees, source, flags):
    agrees(ran(f"{source} {flags} --steps 40"))


def test_the_script_leaves_out_a_unit_that_is_off(agrees):
    workspace = ran("moons --model cascade --hidden 3 3 --activation tanh --steps 10")
    for unit in ((0, 1), (1, 0)):
        workspace.edit(partial(switch_unit, unit=unit))
    step(workspace, 20)
    agrees(workspace)


def test_a_model_without_probabilities_exports_scores(tmp_path):
    workspace = ran("galaxies --model svm --steps 50")
    [row, *_], (w1, w2, b) = exported(workspace, tmp_path / "p.csv"), workspace.run.now.function.parameters
    f = w1 * float(row["B-K"]) + w2 * float(row["axis_ratio"]) + b
    assert [float(row[f"score({name})"]) for name in ("elliptical", "spiral")] == pytest.approx([f, -f])
    assert completed(open_table(tmp_path / "p.csv", Selection())).points.classes == ("elliptical", "spiral")


def test_the_script_of_a_class_on_a_line(agrees, table):
    agrees(
        ran(table([(0, 0, 0), (1, 1, 0), (2, 2, 0), *BASE[4:]]) + " --model gaussian --covariance per-class")
    )


def test_many_points_go_beside_the_script(agrees, tmp_path):
    assert len(agrees(ran("blobs --count 5000 --steps 3"))) < 3500
    assert len((tmp_path / "run.points.csv").read_text("utf-8").splitlines()) == 5000


def test_names_stay_text_in_the_script(agrees, tmp_path):
    workspace = workspace_on(replace(overlapping(10), classes=CODE_LIKE))
    agrees(workspace)
    assert runpy.run_path(tmp_path / "run.py")["CLASSES"] == [*CODE_LIKE]


def exported(workspace, path):
    completed(export_points(path, workspace.scene.points, workspace.run.now and workspace.run.now.function))
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def named(classes, columns=None):
    return replace(overlapping(len(classes)), classes=classes, columns=columns)


@pytest.mark.parametrize(
    "source",
    [
        "galaxies",
        "beaver",
        "toy",
        "xor-corners",
        named(("0", "1")),
        named(("b", "c", "a"), ("=x", "class")),
        named(CODE_LIKE),
    ],
)
def test_exported_points_reopen_the_same(tmp_path, source):
    workspace = workspace_on(source)
    click(workspace, 1, 0, -1)
    rows, points = exported(workspace, tmp_path / "p.csv"), workspace.scene.points
    again = completed(open_table(tmp_path / "p.csv", Selection())).points
    assert again.classes == points.classes
    assert (again.x.tolist(), again.labels.tolist()) == (points.x.tolist(), points.labels.tolist())
    for cell in {*rows[0], *(cell for row in rows for cell in row.values())}:
        assert not cell.startswith(tuple("=+-@")) or float(cell) < 0


def test_the_predictions(tmp_path):
    workspace = ran("galaxies --steps 1000")
    workspace.edit(add_class)
    rows = exported(workspace, tmp_path / "p.csv")
    assert sum(row["class"] == row["predicted"] for row in rows) == 490
    z = 4.7437450 * float(rows[0]["B-K"]) + 6.7437196 * float(rows[0]["axis_ratio"]) - 22.254699
    shares = [float(rows[0][f"P({name})"]) for name in ("elliptical", "spiral", "C3")]
    assert shares == pytest.approx([1 / (1 + np.exp(-z)), 1 / (1 + np.exp(z)), 0], abs=1e-5)


def test_the_history(tmp_path, table):
    workspace = ran(table(BASE) + " --start zero --rate 0.8 --no-standardize --steps 1")
    click(workspace, 0, 0, 1)
    completed(export_history(tmp_path / "h.csv", workspace.run.entries, workspace.scene.points))
    header, *rows = (tmp_path / "h.csv").read_text(encoding="utf-8-sig").splitlines()
    values = np.array([row.split(",") for row in rows], float)
    assert header == "step,edit,loss,w1,w2,b"
    assert values[0] == pytest.approx([0, 0, np.log(2), 0, 0, 0])
    assert values[1:, [0, 1, 3, 4, 5]] == pytest.approx(np.array([[1, 0, 0.2, 0.2, 0], [1, 1, 0.2, 0.2, 0]]))


def test_a_cancelled_export_leaves_nothing(tmp_path):
    job = export_points(tmp_path / "p.csv", overlapping(2, 5000), None)
    next(job)
    job.close()
    assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize(
    "flags",
    [
        "hmm",
        "hmm --keep-labels 20",
        "crf --keep-labels 20 --sum",
        "crf --l2 0.1 --optimizer adam",
        "crf --no-transitions",
    ],
)
@pytest.mark.parametrize("source", ["sticky", "beaver", "iris"])
def test_the_script_of_a_chain_model(agrees, source, flags):
    agrees(ran(f"{source} --model {flags} --steps 5"))


@pytest.mark.parametrize("flags", ["blobs", "penguins", "galaxies --optimizer newton"])
@pytest.mark.parametrize("feature", [-1, 0])
def test_the_script_leaves_out_a_constraint(agrees, flags, feature):
    workspace = ran(f"{flags} --model maxent --steps 2")
    workspace.edit(partial(switch_constraint, feature=feature))
    step(workspace, 3)
    agrees(workspace)
