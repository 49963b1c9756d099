"""The result of a run as plain data: what `lrviz fit --json` prints. It is English in any language."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lrviz.analysis.inference import Inference
from lrviz.analysis.metrics import confusion, leads, loss_on_test, rates, roc
from lrviz.analysis.sequence import accuracies, labelling, transition_table
from lrviz.arrays import Ints
from lrviz.data.points import PointSet, check_coordinates
from lrviz.explain.coefficients import name_of
from lrviz.language import english, tr
from lrviz.limits import InputError
from lrviz.models.losses import is_infinite, probabilities
from lrviz.scene.columns import in_use
from lrviz.session.frame import Frame
from lrviz.session.inferring import inference_on
from lrviz.session.workspace import Workspace
from lrviz.slices import completed
from lrviz.training.function import Function

_OF_A_FUNCTION = (
    "steps",
    "loss",
    "accuracy",
    "confusion",
    "weights",
    "bias",
    "test",
    "sequence",
    "likelihood",
    "basis",
    "inference",
    "code",
)


def report(workspace: Workspace, at: Sequence[Sequence[float]] = ()) -> dict[str, Any]:
    frame = workspace.frame()
    run = workspace.run
    if run.now is None or run.measure is None or frame.run.failure:
        raise InputError(frame.notes[0].text)
    function = run.now.function
    points = frame.points
    known = list(function.encoding.classes)
    names = [points.classes[k] for k in known]
    labels = points.training[1]
    rows = function.linear
    if rows is not None:
        rows = (rows[0] if len(rows) == 1 else rows) + 0.0  # adding zero turns −0.0 into 0.0
    places = np.array(at, float).reshape(-1, 2).T
    check_coordinates(places)
    for x1, x2 in places.T[~function.defined(places)].tolist():
        raise InputError(
            tr(
                "A feature is not finite at ({x1:.6g}, {x2:.6g}), so the model has no answer there.",
                x1=x1,
                x2=x2,
            )
        )
    if function.model.gives_probabilities:
        key = "probabilities"
        values = [dict(zip(names, p, strict=True)) for p in function.probabilities(places).T.tolist()]
    else:
        outputs = function.outputs(places)
        key = "score"
        values = (outputs[0] if len(outputs) == 1 else outputs.T).tolist()
    answers = zip(places.T.tolist(), function.verdicts(places, frame.threshold), values, strict=True)
    test = _test(function, points, frame.threshold) if len(points.test) else None
    fit = completed(inference_on(run))
    inference = fit if isinstance(fit, Inference) else None
    bands = probabilities(inference.band(places)[None])[0].T.tolist() if inference else [None] * len(values)
    trained = _scores(function, points, points.trained, frame.threshold)
    return {
        "model": frame.setup.model.name,
        "classes": names,
        "points": len(labels),
        "skipped": frame.scene.data.skipped,
        "status": str(run.status),
        "steps": run.now.step,
        "loss": run.measure.loss if len(labels) and not frame.run.loss_is_infinite else None,
        **trained,
        "weights": None if rows is None else rows[..., :-1].tolist(),
        "bias": None if rows is None else rows[..., -1].tolist(),
        "at": [
            {"point": place, "class": points.classes[k], key: value, "band": band}
            for (place, k, value), band in zip(answers, bands, strict=True)
        ],
        "test": test,
        "sequence": _sequence(function, points) if function.model.chained else None,
        "unlabelled": len(points.unlabelled),
        "likelihood": run.measure.likelihood,
        "notes": [*map(english, notes_of(frame, test))],
        "columns": in_use(frame.scene.data),
        "basis": _basis(function),
        "inference": inference and _inference(inference),
        "code": {verdict.function: str(verdict.mark) for verdict in frame.run.verdicts} or None,
    }


def notes_of(frame: Frame, test: dict[str, Any] | None) -> list[str]:
    """The report's notes as phrases, given its "test"."""
    notes = [note.text for note in frame.notes]
    if test and test["loss"] is None:
        notes.append(tr("The test loss is infinite, because the model calls a held-out point impossible."))
    return notes


def report_so_far(workspace: Workspace) -> dict[str, Any]:
    """Of the step on show. Where there is no function, all that it would give is None."""
    workspace.pause()
    completed(workspace.run.work())
    try:
        return report(workspace)
    except InputError as error:
        scene = workspace.scene
        points = scene.points
        return dict.fromkeys(_OF_A_FUNCTION) | {
            "model": scene.setup.model.name,
            "classes": [points.classes[k] for k in points.present],
            "points": len(points.trained),
            "skipped": scene.data.skipped,
            "status": str(workspace.run.status),
            "at": [],
            "unlabelled": len(points.unlabelled),
            "notes": [english(str(error))],
            "columns": in_use(scene.data),
        }


def _inference(inference: Inference) -> dict[str, Any]:
    terms = [
        {"name": english(name_of(term)), "estimate": term.estimate, "se": term.se, "z": term.z, "p": term.p}
        | dict(zip(("odds_ratio", "low", "high"), term.ratios, strict=True))
        for term in inference.terms
    ]
    return {
        "terms": terms,
        "deviance": inference.deviance,
        "null_deviance": inference.null_deviance,
        "aic": inference.aic,
    }


def _basis(function: Function) -> dict[str, list[float]] | None:
    """The c and s of features that are made from u = (x − c)/s."""
    features = function.encoding.features
    basis = function.encoding.basis
    return {"centre": basis.centre.tolist(), "spread": basis.scale.tolist()} if features.unit_free else None


def _scores(function: Function, points: PointSet, indices: Ints, threshold: float) -> dict[str, Any]:
    known = function.encoding.classes
    matrix = confusion(function, points, indices, threshold)[np.ix_(known, known)]
    return {
        "accuracy": int(matrix.trace()) / len(indices) if len(indices) else None,
        "confusion": matrix.tolist(),
    }


def _test(function: Function, points: PointSet, threshold: float) -> dict[str, Any]:
    test = points.test
    known = function.encoding.classes
    loss = loss_on_test(function, points)
    scores = _scores(function, points, test, threshold)
    result = {"points": len(test), "loss": None if is_infinite(loss) else loss, **scores}
    if len(known) == 2:
        curve = roc(leads(function, points, test, known[0]), points.labels[test] == known[0])
        precision, recall, f1, _ = rates(np.array(scores["confusion"]), 0)
        result |= {"auc": curve and curve.area, "precision": precision, "recall": recall, "f1": f1}
    return result


def _sequence(function: Function, points: PointSet) -> dict[str, Any]:
    _, marginals, path = labelling(function, points)
    chain = ~points.held_out
    return {
        "marginals": marginals[:, chain].T.tolist(),
        "path": [points.classes[k] for k in path[chain].tolist()],
        "transitions": transition_table(function).tolist(),
        "accuracies": dict(zip(("alone", "marginals", "path"), accuracies(function, points), strict=True)),
    }
