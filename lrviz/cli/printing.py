"""A report as the lines that `lrviz fit` prints."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from lrviz.analysis.inference import Obstacle
from lrviz.cli.progress import has_diverged
from lrviz.cli.terminal import labelled, table
from lrviz.explain import coefficients
from lrviz.explain.formula import threshold_text
from lrviz.families import family_of
from lrviz.language import joined, mapped, tr, tr_as, tr_n
from lrviz.models.generative import Generative
from lrviz.scene.scene import Dataset, Scene
from lrviz.session.inferring import inference_on
from lrviz.session.workspace import Workspace
from lrviz.slices import completed
from lrviz.training.descent import Objective
from lrviz.training.state import Status

_LABEL_WIDTH = 9
_TEST_TITLES = {
    "loss": tr("loss"),
    "precision": tr("precision"),
    "recall": tr("recall"),
    "f1": "f1",
    "auc": "auc",
}
_STATUSES = {
    Status.WAITING: tr_as("how a run stands", "waiting"),
    Status.UNDEFINED: tr_as("how a run stands", "undefined"),
    Status.UNDER_WAY: tr_as("how a run stands", "under-way"),
    Status.CONVERGED: tr_as("how a run stands", "converged"),
    Status.SEPARABLE: tr_as("how a run stands", "separable"),
    Status.CLOSED_FORM: tr_as("how a run stands", "closed-form"),
    Status.STEP_LIMIT: tr_as("how a run stands", "step-limit"),
    Status.DIVERGED: tr_as("how a run stands", "diverged"),
    Status.STUCK: tr_as("how a run stands", "stuck"),
    Status.FAILED: tr_as("how a run stands", "failed"),
}


def _commas(parts: Iterable[str]) -> str:
    return joined(tr_as("between the items of a list", ", "), parts)


def _class_source(data: Dataset) -> str:
    if data.origin is None:
        return data.label or tr("labels")
    chosen = data.origin.selection
    second = data.origin.table.label_source
    if chosen.successes and chosen.trials:
        # Translators: these are the names of two columns.
        return tr("{successes} out of {trials}", successes=chosen.successes, trials=chosen.trials)
    if chosen.successes:
        return tr("{first} or {last}", first=chosen.successes, last=chosen.failures)
    label = data.label or (second.name if second else tr("labels"))
    if chosen.frequency:
        # Translators: these are the names of two columns.
        return tr("{label}, counted by {frequency}", label=label, frequency=chosen.frequency)
    return label


def _method(scene: Scene, descent: Objective) -> str:
    fields = {"optimiser": descent.optimiser.title, "rate": descent.rate}
    summed = scene.setup.descent.sum
    if scene.setup.standardizes(scene.points):
        if summed:
            return tr("{optimiser}, rate {rate:g}, on the summed loss, with standardised features", **fields)
        return tr("{optimiser}, rate {rate:g}, on the mean loss, with standardised features", **fields)
    if summed:
        return tr("{optimiser}, rate {rate:g}, on the summed loss, with raw features", **fields)
    return tr("{optimiser}, rate {rate:g}, on the mean loss, with raw features", **fields)


def _by_class(names: Sequence[str], numbers: Iterable[float]) -> str:
    return _commas(f"{name} {number:.4g}" for name, number in zip(names, numbers, strict=True))


def _correct(part: dict[str, Any]) -> str:
    right = np.trace(part["confusion"])
    return tr(
        "{right:,} of {total:,} ({share:.1%})", right=right, total=part["points"], share=part["accuracy"]
    )


def _matrix(title: str, names: list[str], counts: Sequence[Sequence[object]]) -> Iterator[str]:
    return table(
        [[title, *names], *([name, *map(str, row)] for name, row in zip(names, counts, strict=True))]
    )


def _setting(workspace: Workspace, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    scene = workspace.scene
    run = workspace.run
    assert run.now
    function = run.now.function
    if columns := scene.points.columns:
        pairs = zip(("x₁", "x₂"), scene.points.terms or columns, strict=True)
        axes = [f"{x} = {name}" for x, name in pairs if name]
        source = tr("class = {column}", column=_class_source(scene.data))
        yield tr_as("row of a report", "columns"), _commas([*axes, source])
    if run.descent:
        yield tr_as("row of a report", "descent"), _method(scene, run.descent)
    if run.design and run.design.class_weights is not None:
        # Translators: each class's weight follows.
        yield tr_as("row of a report", "weighted"), _by_class(names, run.design.class_weights)
    if isinstance(function.model, Generative):
        yield tr_as("row of a report", "priors"), _by_class(names, function.model.priors(function.theta))


def _outcome(workspace: Workspace, result: dict[str, Any]) -> Iterator[tuple[str, str]]:
    scene = workspace.scene
    status = _STATUSES[workspace.run.status]
    if scene.setup.model.steps:
        # Translators: {status} is how the run stands, such as “converged”.
        status = tr_n(
            "{status} after {count:,} step", "{status} after {count:,} steps", result["steps"], status=status
        )
    yield tr_as("row of a report", "status"), status
    if result["code"]:
        verdicts = (verdict.function + " " + verdict.word for verdict in workspace.frame().run.verdicts)
        yield tr_as("row of a report", "code"), _commas(verdicts)
    if result["likelihood"] is not None:
        yield "EM", tr("mean ln P = {value:.6g}", value=result["likelihood"])
    if (threshold := workspace.frame().threshold) != 0.5 and (now := workspace.run.now):
        score = f"f ≥ {threshold_text(now.function, threshold)}"
        yield (
            tr_as("row of a report", "threshold"),
            f"{threshold:g}" if now.function.model.gives_probabilities else score,
        )
    if result["points"]:
        criterion = mapped(str.lower, scene.setup.model.criterion.title)
        loss = "∞" if result["loss"] is None else f"{result['loss']:.6g}"
        yield tr_as("row of a report", "loss"), f"{loss} (" + criterion + ")"
        yield tr_as("row of a report", "correct"), _correct(result)
    if sequence := result["sequence"]:
        shares = tr("each point alone {alone:.1%}, marginals {marginals:.1%}", **sequence["accuracies"])
        # Translators: a chain's accuracy follows, without and with each point's neighbours.
        yield tr_as("row of a report", "context"), shares
    if test := result["test"]:
        figures = [
            title + f" {test[key]:.4g}" for key, title in _TEST_TITLES.items() if test.get(key) is not None
        ]
        # Translators: as in “correct 9 of 10 (90.0%)”.
        correct = tr("correct {share}", share=_correct(test))
        yield tr_as("row of a report", "test"), _commas([correct, *figures])


def _coefficients(workspace: Workspace) -> Iterator[str]:
    data = workspace.scene.data
    fit = completed(inference_on(workspace.run))
    if isinstance(fit, Obstacle):
        if fit.kind not in ("model", "too many classes"):  # English
            yield from ("", coefficients.why_none(fit).text)
        return
    yield from ("", *table([coefficients.COLUMNS, *map(coefficients.cells, fit.terms)]))
    yield _commas(name + " " + value for name, value in coefficients.totals(fit))
    yield from coefficients.sentences(fit, data.points, data.label)
    yield coefficients.AT_THE_OPTIMUM
    if data.points.grouped:
        yield coefficients.GROUPED
    if data.skipped:
        yield tr("Rows were left out, so compare this AIC only with that of a fit on the same rows.")


def _answer(scene: Scene, answer: dict[str, Any]) -> str:
    if "score" in answer:
        values = "f = " + ", ".join(f"{score:.6g}" for score in np.ravel(answer["score"]))
    else:
        values = ", ".join(f"P({name}) = {share:.6g}" for name, share in answer["probabilities"].items())
    place = answer["point"][: 1 if scene.points.single_feature and not answer["point"][1] else 2]
    fields = {"place": ", ".join(f"{x:.12g}" for x in place), "name": answer["class"], "values": values}
    if not answer["band"]:
        return tr("at ({place}): {name}; {values}", **fields)
    low, high = answer["band"]
    return tr(
        "at ({place}): {name}; {values}; the best fit's 95% band is {low:.4g} to {high:.4g}",
        low=low,
        high=high,
        **fields,
    )


def lines_of(workspace: Workspace, result: dict[str, Any], notes: Sequence[str]) -> Iterator[str]:
    scene = workspace.scene
    names = result["classes"]
    assert workspace.run.now
    function = workspace.run.now.function
    family = family_of(scene.setup)
    yield tr_n(
        "{model} on {data}, {count:,} point",
        "{model} on {data}, {count:,} points",
        result["points"],
        model=family.title_of(scene.setup),
        data=scene.data.title,
    )
    yield from labelled([*_setting(workspace, names), *_outcome(workspace, result)], _LABEL_WIDTH)
    yield ""
    for row in range(function.encoding.shape.outputs):
        yield joined("", (piece.text for piece in family.formula(function, scene.points.classes, row)))
    if legend := family.legend(function, scene.points.classes, workspace.frame().threshold):
        # Translators: under a formula, as in “where v₁ = x₁ − 2”.
        yield tr("where {legend}", legend=legend)
    yield from _coefficients(workspace)
    for title, part in ((tr("true \\ predicted"), result), (tr("held out"), result["test"])):
        if part and part["points"]:
            yield from ("", *_matrix(title, names, part["confusion"]))
    if sequence := result["sequence"]:
        rounded = [[f"{value:.4f}" for value in row] for row in sequence["transitions"]]
        # Translators: the corner of a table of steps from one class to the next.
        yield from ("", *_matrix(tr("from \\ to"), names, rounded))
    if result["at"] or notes:
        yield ""
    yield from (_answer(scene, answer) for answer in result["at"])
    yield from notes[has_diverged(workspace) :]  # that sentence goes to standard error
