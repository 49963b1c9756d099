"""Small point sets and set-ups that many tests share."""

from pathlib import Path

import numpy as np

from lrviz.data.points import PointSet
from lrviz.scene.point_edits import add_points
from lrviz.scene.scene import Dataset
from lrviz.scene.sources import builtin, scene_of
from lrviz.session.workspace import Workspace
from lrviz.slices import completed
from lrviz.training.run import Run

RELEASED_LESSONS = Path(__file__).parent / "files" / "samples" / "released"
BASE = [(1, 1, 0), (2, 3, 0), (3, 1, 0), (4, 4, 0), (2, 2, 1), (3, 4, 1), (4, 2, 1), (5, 5, 1)]
SEPARABLE = [(0, 0, 0), (0, 1, 0), (2, 0, 1), (2, 1, 1)]
EVERY_MODEL = [
    "",
    "--features distance",
    "--features lift",
    "--features polynomial --degree 3",
    "--model cascade",
    "--model cascade --hidden 3 2 --activation tanh",
    "--model cascade --activation relu",
    *(
        f"--model gaussian --covariance {kind}"
        for kind in ("shared", "per-class", "diagonal-shared", "diagonal")
    ),
]


def released(name):
    """A lesson of the course as it was released, whose slides keep their numbers."""
    return str(RELEASED_LESSONS / f"{name}.toml")


def overlapping(classes, count=150, seed=1):
    """Classes of different shapes and sizes, which no model separates."""
    random = np.random.default_rng(seed)
    labels = np.concatenate([np.arange(classes), random.integers(0, classes, count - classes)])
    x = random.normal(size=(2, count)) * (1 + 0.2 * labels) + [np.cos(2 * labels), np.sin(2 * labels)]
    x[1] += 0.4 * x[0]
    return PointSet.of(x, labels, [f"C{k + 1}" for k in range(classes)])


def trained(points, setup, steps=100_000):
    run = Run(points, setup)
    run.allow(steps)
    run.wanted = steps
    completed(run.work())
    return run


def workspace_on(source):
    workspace = Workspace(scene_of(builtin(source) if isinstance(source, str) else Dataset(source, "Test")))
    workspace.advance(0)
    return workspace


def step(workspace, count):
    for run in workspace.runs:
        run.wanted = count
    workspace.advance(0)
    return workspace.run.now


def click(workspace, x, y, label):
    workspace.edit(lambda scene: add_points(scene, np.array([[x], [y]], float), label))
    workspace.advance(0)


def noisy(cut=0.0):
    """Two hundred points whose classes overlap. With a cut at 0, the least loss is 0.38058."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 2))
    return X, X @ [2, -1] + rng.logistic(size=200) > cut
