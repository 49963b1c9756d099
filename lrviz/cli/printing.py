"""A report as the lines that `lrviz fit` prints."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from lrviz.analysis.inference import Obstacle
from lrviz.cli.progress import has_diverged
from lrviz.explain import coefficients
from lrviz.families import family_of
from lrviz.models.generative import Generative
from lrviz.scene.scene import Dataset
from lrviz.session.inferring import inference_on
from lrviz.session.workspace import Workspace
from lrviz.slices import completed
from lrviz.wording import counted

_TEST_KEYS = ("loss", "precision", "recall", "f1", "auc")


def _class_source(data: Dataset) -> str:
    if data.origin is None:
        return data.label or "labels"
    chosen = data.origin.selection
    second = data.origin.table.label_source
    if chosen.successes:
        return f"{chosen.successes} {f'out of {chosen.trials}' if chosen.trials else f'or {chosen.failures}'}"
    counted_by = f", counted by {chosen.frequency}" if chosen.frequency else ""
    return (data.label or (second.name if second else "labels")) + counted_by


def _correct(part: dict[str, Any]) -> str:
    return f"{np.trace(part['confusion']):,} of {part['points']:,} ({part['accuracy']:.1%})"


def _matrix(title: str, names: list[str], counts: Sequence[Sequence[object]]) -> Iterator[str]:
    return _table(
        [[title, *names], *([name, *map(str, row)] for name, row in zip(names, counts, strict=True))]
    )


def _table(table: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *cells in table:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def _coefficients(workspace: Workspace) -> Iterator[str]:
    data = workspace.scene.data
    fit = completed(inference_on(workspace.run))
    if isinstance(fit, Obstacle):
        yield from ("", coefficients.why_none(fit).text) * (fit.kind not in ("model", "too many classes"))
        return
    yield from ("", *_table([coefficients.COLUMNS, *map(coefficients.cells, fit.terms)]))
    yield ", ".join(f"{name} {value}" for name, value in coefficients.totals(fit))
    yield from coefficients.sentences(fit, data.points, data.label)
    yield coefficients.AT_THE_OPTIMUM
    if data.points.grouped:
        yield coefficients.GROUPED
    if data.skipped:
        yield "Rows were left out, so compare this AIC only with that of a fit on the same rows."


def lines_of(workspace: Workspace, result: dict[str, Any]) -> Iterator[str]:
    scene = workspace.scene
    run = workspace.run
    names = result["classes"]
    assert run.now and run.measure
    function = run.now.function
    columns = scene.points.columns
    family = family_of(scene.setup)
    yield f"{family.title_of(scene.setup)} on {scene.data.title}, {counted(result['points'], 'point')}"
    if columns:
        axes = ", ".join(
            f"{x} = {name}"
            for x, name in zip(("x₁", "x₂"), scene.points.terms or columns, strict=True)
            if name
        )
        yield f"columns   {axes}, class = {_class_source(scene.data)}"
    if run.descent:
        units = "standardised" if scene.setup.standardizes(scene.points) else "raw"
        loss = "summed" if scene.setup.descent.sum else "mean"
        method = f"{run.descent.optimiser.title}, rate {run.descent.rate:g}"
        yield f"descent   {method}, on the {loss} loss, with {units} features"
    if run.design and run.design.class_weights is not None:
        weights = zip(names, run.design.class_weights, strict=True)
        yield f"weighted  {', '.join(f'{name} {weight:.4g}' for name, weight in weights)}"
    if isinstance(function.model, Generative):
        priors = zip(names, function.model.priors(function.theta), strict=True)
        yield f"priors    {', '.join(f'{name} {prior:.4g}' for name, prior in priors)}"
    steps = f" after {counted(result['steps'], 'step')}" * scene.setup.model.steps
    yield f"status    {result['status']}{steps}"
    if result["code"]:
        verdicts = workspace.frame().run.verdicts
        yield f"code      {', '.join(f'{verdict.function} {verdict.word}' for verdict in verdicts)}"
    if result["likelihood"] is not None:
        yield f"EM        mean ln P = {result['likelihood']:.6g}"
    if scene.show.threshold != 0.5:
        yield f"threshold {scene.show.threshold:g}"
    if result["points"]:
        yield f"loss      {result['loss']:.6g} ({scene.setup.model.criterion.title.lower()})"
        yield f"correct   {_correct(result)}"
    if sequence := result["sequence"]:
        shares = sequence["accuracies"]
        yield f"context   each point alone {shares['alone']:.1%}, marginals {shares['marginals']:.1%}"
    if test := result["test"]:
        figures = [f"{key} {test[key]:.4g}" for key in _TEST_KEYS if test.get(key) is not None]
        yield f"test      {', '.join([f'correct {_correct(test)}', *figures])}"
    yield ""
    for row in range(function.encoding.shape.outputs):
        yield "".join(piece.text for piece in family.formula(function, scene.points.classes, row))
    if legend := family.legend(function, scene.points.classes):
        yield f"where {legend}"
    yield from _coefficients(workspace)
    for title, part in (("true \\ predicted", result), ("held out", result["test"])):
        if part and part["points"]:
            yield from ("", *_matrix(title, names, part["confusion"]))
    if sequence:
        rounded = [[f"{value:.4f}" for value in row] for row in sequence["transitions"]]
        yield from ("", *_matrix("from \\ to", names, rounded))
    if result["at"] or result["notes"]:
        yield ""
    for answer in result["at"]:
        if "score" in answer:
            shares = "f = " + ", ".join(f"{score:.6g}" for score in np.ravel(answer["score"]))
        else:
            shares = ", ".join(f"P({name}) = {share:.6g}" for name, share in answer["probabilities"].items())
        if answer["band"]:
            shares += "; the best fit's 95% band is {:.4g} to {:.4g}".format(*answer["band"])
        place = answer["point"][: 1 if scene.points.single_feature and not answer["point"][1] else 2]
        yield f"at ({', '.join(f'{x:.12g}' for x in place)}): {answer['class']}; {shares}"
    yield from result["notes"][has_diverged(workspace) :]  # that sentence goes to standard error
