"""The points with their predictions, and a run's history, as CSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from lrviz.analysis.metrics import outputs_at, verdicts_at
from lrviz.arrays import Floats
from lrviz.data.labels import shielded
from lrviz.data.points import PointSet
from lrviz.explain.formula import parameter_names, parameters_in_use
from lrviz.files.disk import replacing
from lrviz.models.losses import probabilities
from lrviz.slices import Job
from lrviz.training.function import Function
from lrviz.training.history import Entry

_CHUNK = 1000
_LEVEL = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
Rows = Iterable[Sequence[object]]


def _write(path: Path, header: Sequence[str], chunks: Iterable[Rows], count: int) -> Job[None]:
    # Excel takes a CSV file for UTF-8 only if it begins with a byte-order mark.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(shielded, header))
        for index, rows in enumerate(chunks):
            writer.writerows(rows)
            yield index * _CHUNK / count


def _values(function: Function, f: Floats) -> Floats:
    """A row a class: probabilities, or scores, of which the second of two mirrors the first."""
    if function.model.gives_probabilities:
        return probabilities(f)
    return np.vstack([f, 2 * function.model.threshold - f]) if len(f) == 1 else f


def export_points(
    path: Path, points: PointSet, function: Function | None, threshold: float = 0.5
) -> Job[None]:
    """The columns of probabilities stand in class order, which is how the file reopens with the same C1."""
    axes = [name for name in points.columns or ("x1", "x2") if name]
    axes = [f"{name} (x{at})" if name.casefold() == "class" else name for at, name in enumerate(axes, 1)]
    names = np.array([*map(shielded, points.classes), ""], object)
    scored = bool(function and not function.model.gives_probabilities)
    split = bool(points.held_out.any())

    def chunks() -> Iterator[Rows]:
        for start in range(0, len(points), _CHUNK):
            part = np.arange(start, min(start + _CHUNK, len(points)))
            x = points.x[:, part]
            predicted = np.full((1 + len(points.classes), len(part)), "", object)
            if function:
                predicted[0] = names[verdicts_at(function, points, part, threshold)]
                predicted[1:] = "" if scored else 0
                values = _values(function, outputs_at(function, points, part))
                predicted[1:][list(function.encoding.classes)] = values
                predicted[:, ~function.defined(x)] = ""
            sets = [np.where(points.held_out[part], "test", "training").tolist()] * split
            labels = names[points.labels[part]]
            yield zip(*x[: len(axes)].tolist(), labels, *predicted.tolist(), *sets, strict=True)

    kind = "score" if scored else "P"
    header = [*axes, "class", "predicted", *(f"{kind}({name})" for name in points.classes), *["set"] * split]
    return _write(path, header, chunks(), len(points))


def export_history(path: Path, entries: Sequence[Entry], points: PointSet) -> Job[None]:
    """A row for each kept step, with its parameters in the user's units."""
    used = parameters_in_use(entries[0].function, points)

    def rows(start: int) -> Rows:
        for index, entry in enumerate(entries[start : start + _CHUNK], start):
            edited = index > 0 and entry.period is not entries[index - 1].period
            yield entry.step, int(edited), entry.loss, *entry.function.parameters[used].tolist()

    names = parameter_names(entries[0].function, points.classes)
    header = ["step", "edit", "loss", *(names[at].translate(_LEVEL) for at in used)]
    return _write(path, header, map(rows, range(0, len(entries), _CHUNK)), len(entries))
