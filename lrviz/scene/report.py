"""The result of a run as plain data: what `lrviz fit --json` prints."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lrviz.analysis.metrics import confusion
from lrviz.data.points import check_coordinates
from lrviz.limits import InputError
from lrviz.scene.workspace import Workspace


def report(workspace: Workspace, at: Sequence[Sequence[float]] = ()) -> dict[str, Any]:
    frame, run = workspace.frame(), workspace.run
    if run.now is None or run.measure is None:
        raise InputError(frame.notes[0].text)
    function, points = run.now.function, frame.points
    known = list(function.encoding.classes)
    names = [points.classes[k] for k in known]
    x, labels = points.training
    rows = function.linear
    if rows is not None:
        rows = (rows[0] if len(rows) == 1 else rows) + 0.0  # adding zero turns −0.0 into 0.0
    places = np.array(at, float).reshape(-1, 2).T
    check_coordinates(places)
    if function.model.gives_probabilities:
        key, values = (
            "probabilities",
            [dict(zip(names, p, strict=True)) for p in function.probabilities(places).T.tolist()],
        )
    else:
        outputs = function.outputs(places)
        key, values = "score", (outputs[0] if len(outputs) == 1 else outputs.T).tolist()
    answers = zip(places.T.tolist(), function.verdicts(places), values, strict=True)
    return {
        "model": frame.setup.model.name,
        "classes": names,
        "points": len(labels),
        "skipped": frame.scene.data.skipped,
        "status": str(run.status),
        "steps": run.now.step,
        "loss": run.measure.loss,
        "accuracy": run.measure.correct / len(labels),
        "confusion": confusion(function, x, labels, len(points.classes))[np.ix_(known, known)].tolist(),
        "weights": None if rows is None else rows[..., :-1].tolist(),
        "bias": None if rows is None else rows[..., -1].tolist(),
        "at": [{"point": place, "class": points.classes[k], key: value} for place, k, value in answers],
        "notes": [note.text for note in frame.notes],
    }
