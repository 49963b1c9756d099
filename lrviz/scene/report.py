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
    answers = zip(places.T, function.verdicts(places), function.probabilities(places).T, strict=True)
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
        "at": [
            {
                "point": place.tolist(),
                "class": points.classes[verdict],
                "probabilities": dict(zip(names, shares.tolist(), strict=True)),
            }
            for place, verdict, shares in answers
        ],
        "notes": [note.text for note in frame.notes],
    }
