"""Export as Python: a short numpy script that repeats the run.

The user's text reaches a script only through repr(), so that it is always a string and never code.
"""

import hashlib
import itertools
from pathlib import Path
from textwrap import indent

import numpy as np

from lrviz.arrays import Floats
from lrviz.files.disk import fingerprint, replacing, write_bytes
from lrviz.files.script_chain import EVALUATION, chain_lines
from lrviz.files.script_descent import array_line, block, descent_lines, wrapped
from lrviz.files.script_generative import generative_lines
from lrviz.models.features import Custom, Distance, Lift, Polynomial
from lrviz.models.formulas import parsed
from lrviz.models.generative import Generative
from lrviz.models.losses import LOSSES
from lrviz.scene.catalogue import FAMILIES, family_of
from lrviz.scene.scene import Scene
from lrviz.slices import Job, between
from lrviz.training.design import Design
from lrviz.training.run import Run

MOST_INLINE_POINTS = 1000
_CHUNK = 2000


def export_script(path: Path, scene: Scene) -> Job[str | None]:
    """Returns the name of the file of points beside it, if they are too many to stand in the script."""
    run = Run(scene.points, scene.setup)
    yield from between(0, 0, run.work())
    if run.trouble:
        raise run.trouble
    x, labels = _training(run)
    if len(labels) <= MOST_INLINE_POINTS:
        write_bytes(path, script_for(run).encode())
        return None
    parts = []
    for start in range(0, len(labels), _CHUNK):
        part = slice(start, start + _CHUNK)
        parts.append("".join(map("{},{},{}\n".format, *x[:, part].tolist(), labels[part])).encode())
        yield start / len(labels)
    points = b"".join(parts)
    beside = _points_file(path, points)
    with replacing(path) as draft:
        draft.write_text(script_for(run, beside.name), encoding="utf-8")
        write_bytes(beside, points)
    return beside.name


def _points_file(script: Path, points: bytes) -> Path:
    """The user did not choose this name, so it is never that of a file with anything else in it."""
    version = hashlib.sha256(points).hexdigest()
    paths = (script.with_suffix(f".points{f'-{number}' * (number > 1)}.csv") for number in itertools.count(1))
    return next(path for path in paths if not path.exists() or fingerprint(path) == version)


def _training(run: Run) -> tuple[Floats, list[int]]:
    """An unlabelled point has the class −1."""
    x, labels = run.setup.learns_from(run.points)
    return x, np.where(labels < 0, -1, np.searchsorted(run.setup.classes(run.points), labels)).tolist()


def script_for(run: Run, points_name: str = "run.points.csv") -> str:
    """After an edit, the script starts from the function that the edit found."""
    assert run.now and run.design
    setup, points, design = run.setup, run.points, run.design
    if setup.model.criterion not in LOSSES.values():
        return "# There is no script for this model's loss.\n"
    parts = ["# 1. Preprocess", *_preprocess(run, design), "", "# 2. Run"]
    if isinstance(setup.model, Generative):
        parts += generative_lines(setup.model, run)
    else:
        parts += chain_lines(run) if setup.model.chained else descent_lines(run)
    parts += ["", "# 3. Evaluate", *_evaluate(run)]
    count = sum(batch.x.shape[1] for batch in design.batches)
    return "\n".join(
        [
            f'"""{FAMILIES[family_of(setup)].title}, exported from lrviz. It needs only numpy."""',
            "\nfrom pathlib import Path\n" * (count > MOST_INLINE_POINTS) + "\nimport numpy as np\n",
            f"CLASSES = {[points.classes[k] for k in design.encoding.classes]!r}",
            "\n\ndef main(points):",
            indent("\n".join(parts), "    "),
            "\n\n# x1, x2, and the class's place in CLASSES",
            _points(run, count, points_name),
            "\nmain(np.array(POINTS, float))\n",
        ]
    )


def _points(run: Run, count: int, name: str) -> str:
    if count > MOST_INLINE_POINTS:
        return f'POINTS = np.loadtxt(Path(__file__).with_name({name!r}), delimiter=",")'
    x, labels = _training(run)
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
    elif isinstance(features, Custom):
        columns = (formula.as_python() for formula in parsed(features.formula))
        lines += ["x1, x2 = X.T", wrapped("X = np.column_stack([", columns, "])")]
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
    elif run.setup.standardizes(run.points):
        lines += [array_line("X = X / ", design.encoding.scaler.scale, "  # centring would bring in a bias")]
    if unused := np.flatnonzero(~run.setup.model.used(len(features.names))[:-1]).tolist():
        lines += [f"X[:, {unused}] = 0  # their constraints are off"]
    return lines


def _evaluate(run: Run) -> list[str]:
    model, two = run.setup.model, len(run.points.present) == 2 and run.descent is not None
    if model.chained:
        return [block(EVALUATION)]
    if run.design and not run.design.count:
        return ['print("points in each class", np.bincount(z.argmax(axis=1)))']
    lines = ["z, y = z[y >= 0], y[y >= 0]"] * run.setup.uses_unlabelled(run.points)
    if model.criterion is LOSSES["hinge"]:
        lines += ["loss = np.sum(np.maximum(0, 1 - (2 * target - 1) * z)) / len(y)"]
    elif model.criterion is not LOSSES["cross-entropy"]:
        lines += ["loss = np.sum((target - output(z)) ** 2) / 2 / len(y)"]
    if two:
        lines += [f"z = np.column_stack([z, np.full(len(z), {model.threshold:g})])  # a score a class"]
    if model.criterion is LOSSES["cross-entropy"]:
        lines += ["loss = np.mean(np.logaddexp.reduce(z, axis=1) - z[np.arange(len(y)), y])"]
    return [
        *lines,
        'print(f"loss {loss:.8g}")',
        'print(f"correct {np.sum(z.round(10).argmax(axis=1) == y)} of {len(y)}")',
    ]
