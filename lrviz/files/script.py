"""Export as Python: a short numpy script that repeats the run.

The user's text reaches a script only through repr(), so that it is always a string and never code.
"""

from pathlib import Path
from textwrap import indent

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.points import PointSet
from lrviz.files.disk import replacing
from lrviz.files.script_descent import block, descent_lines, wrapped
from lrviz.models.features import Distance, Lift, Polynomial
from lrviz.models.gaussian import FLAT, RIDGE, Gaussian
from lrviz.models.losses import LOSSES
from lrviz.scene.catalogue import FAMILIES, family_of
from lrviz.scene.scene import Scene
from lrviz.slices import Job, between
from lrviz.training.design import Design
from lrviz.training.run import Run

MOST_INLINE_POINTS = 1000
_CHUNK = 2000


def points_file(script: Path) -> Path:
    """Where the points go when they are too many to stand in the script."""
    return script.with_suffix(".points.csv")


def export_script(path: Path, scene: Scene) -> Job[str | None]:
    """Returns the name of the file of points beside it, if there is one."""
    run = Run(scene.points, scene.setup)
    yield from between(0, 0, run.work())
    text, (x, labels) = script_for(run, points_file(path).name), _training(run.points)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
        if len(labels) <= MOST_INLINE_POINTS:
            return None
        with replacing(points_file(path)) as table, table.open("w", encoding="ascii") as file:
            for start in range(0, len(labels), _CHUNK):
                part = slice(start, start + _CHUNK)
                file.writelines(map("{},{},{}\n".format, *x[:, part].tolist(), labels[part]))
                yield start / len(labels)
    return points_file(path).name


def _training(points: PointSet) -> tuple[Floats, list[int]]:
    x, labels = points.training
    return x, np.searchsorted(points.present, labels).tolist()


def script_for(run: Run, points_name: str = "run.points.csv") -> str:
    """After an edit, the script starts from the function that the edit found."""
    assert run.now and run.design
    setup, points, design = run.setup, run.points, run.design
    parts = ["# 1. Preprocess", *_preprocess(run, design), "", "# 2. Run"]
    if isinstance(setup.model, Gaussian):
        parts += _gaussian(setup.model, run)
    else:
        parts += descent_lines(run)
    parts += ["", "# 3. Evaluate", *_evaluate(run)]
    return "\n".join(
        [
            f'"""{FAMILIES[family_of(setup)].title}, exported from lrviz. It needs only numpy."""',
            "\nfrom pathlib import Path\n" * (design.count > MOST_INLINE_POINTS) + "\nimport numpy as np\n",
            f"CLASSES = {[points.classes[k] for k in points.present]!r}",
            "\n\ndef main(points):",
            indent("\n".join(parts), "    "),
            "\n\n# x1, x2, and the class's place in CLASSES",
            _points(points, design.count, points_name),
            "\nmain(np.array(POINTS, float))\n",
        ]
    )


def _points(points: PointSet, count: int, name: str) -> str:
    if count > MOST_INLINE_POINTS:
        return f'POINTS = np.loadtxt(Path(__file__).with_name({name!r}), delimiter=",")'
    x, labels = _training(points)
    return wrapped("POINTS = [", map(repr, zip(*x.tolist(), labels, strict=True)), "]")


def _preprocess(run: Run, design: Design) -> list[str]:
    features, lines = run.setup.features, ["X, y = points[:, :2], points[:, 2].astype(int)"]
    if isinstance(features, Distance):
        lines += [f"anchors = np.array({[*map(list, features.handles.values())]})"]
        lines += ["X = np.linalg.norm(X[:, None] - anchors, axis=2)  # the distance to each anchor"]
    elif isinstance(features, Lift):
        lines += [
            f"v1, v2 = (X - {list(features.centre)}).T",
            "X = np.column_stack([v1**2, v2**2, np.sqrt(2) * v1 * v2])",
        ]
    elif isinstance(features, Polynomial):
        basis = design.encoding.basis
        lines += [
            f"centre = {basis.centre.tolist()}",
            f"spread = {basis.scale.tolist()}",
            "u1, u2 = ((X - centre) / spread).T",
        ]
        lines += [
            f"powers = [(n - j, j) for n in range(1, {features.degree + 1}) for j in range(n + 1)]",
            "X = np.column_stack([u1**i * u2**j for i, j in powers])",
        ]
    if design.encoding.scaler is design.standard:
        constant = (design.standard.spread == 0).nonzero()[0].tolist()
        lines += ["mean, scale = X.mean(axis=0), X.std(axis=0)"]
        lines += [f"scale[{constant}] = 1  # constant"] * bool(constant) + ["X = (X - mean) / scale"]
    return lines


def _gaussian(model: Gaussian, run: Run) -> list[str]:
    assert run.design
    code = """
        groups = [X[y == k] for k in range(len(CLASSES))]
        prior = np.array([len(group) / len(X) for group in groups])
        mu = np.array([group.mean(axis=0) for group in groups])
        sigma = np.array([np.cov(group.T, bias=True) for group in groups])
    """
    lines = [block(code.rstrip())]
    if model.shared:
        lines += ["sigma[:] = np.average(sigma, axis=0, weights=prior)  # shared"]
    if model.covariance.startswith("diagonal"):
        lines += ["sigma *= np.eye(2)  # diagonal"]
    if run.ridged or not run.design.standard.spread.all():
        lines += ["variance, axes = np.linalg.eigh(sigma)  # a flat direction gets a small ridge"]
        lines += [f"sigma += {RIDGE} * (axes * (variance < {FLAT})[:, None]) @ axes.transpose(0, 2, 1)"]
    code = """
        z = np.zeros((len(X), len(CLASSES)))  # ln P(C) + ln P(x|C), but for a constant
        for k in range(len(CLASSES)):
            d = X - mu[k]
            distance = np.sum(d @ np.linalg.inv(sigma[k]) * d, axis=1)
            z[:, k] = np.log(prior[k]) - 0.5 * (np.log(np.linalg.det(sigma[k])) + distance)
    """
    return [*lines, block(code.rstrip())]


def _evaluate(run: Run) -> list[str]:
    model, two = run.setup.model, len(run.points.present) == 2 and run.descent is not None
    lines = []
    if model.criterion is not LOSSES["cross-entropy"]:
        lines += ["loss = np.sum((target - output(z)) ** 2) / 2 / len(y)"]
    if two:
        lines += [f"z = np.column_stack([z, np.full(len(z), {model.threshold:g})])  # a score a class"]
    if model.criterion is LOSSES["cross-entropy"]:
        lines += ["loss = np.mean(np.logaddexp.reduce(z, axis=1) - z[np.arange(len(y)), y])"]
    return [
        *lines,
        'print(f"loss {loss:.8g}")',
        'print(f"correct {np.sum(z.argmax(axis=1) == y)} of {len(y)}")',
    ]
