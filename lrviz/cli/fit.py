"""`lrviz fit`: run a model to its end and report, with no Qt and no display."""

import argparse
import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.cli.flags import scene_from, scene_parser
from lrviz.cli.progress import has_diverged, run_to_end
from lrviz.families import family_of
from lrviz.files.scenes import save_scene, with_suffix
from lrviz.files.script import export_script
from lrviz.limits import InputError
from lrviz.models.generative import Generative
from lrviz.scene.guests import left_out
from lrviz.scene.scene import Dataset
from lrviz.session.report import report
from lrviz.session.workspace import Workspace
from lrviz.slices import completed
from lrviz.wording import counted

_TEST_KEYS = ("loss", "precision", "recall", "f1", "auc")


def main(arguments: Sequence[str]) -> int:
    parser = scene_parser("lrviz fit", "Fit a model and print a report.")
    parser.add_argument(
        "--at", nargs=2, type=float, action="append", metavar=("X1", "X2"), help="Also classify this point."
    )
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    parser.add_argument("--save", metavar="FILE.lrviz", help="Save the result as a scene.")
    parser.add_argument(
        "--script", type=_script_path, metavar="FILE.py", help="Write the run as a numpy script."
    )
    flags = parser.parse_args(arguments)
    target = None if flags.save is None else _scene_path(flags.save)
    workspace = Workspace(scene_from(parser, flags))
    run_to_end(workspace, flags.steps)
    result = report(workspace, flags.at or ())
    if target:
        save_scene(workspace.scene, target)
        result["notes"] += filter(None, [left_out(workspace.scene)])
    if flags.script:
        completed(export_script(flags.script, workspace.scene))
    print(json.dumps(result, allow_nan=False) if flags.json else "\n".join(_lines(workspace, result)))
    if has_diverged(workspace):
        print(result["notes"][0], file=sys.stderr)
        return 1
    return 0


def _scene_path(typed: str) -> Path:
    if Path(typed).is_dir() or typed.endswith(("/", os.sep)):
        example = Path(typed) / "scene.lrviz"
        raise InputError(f"“{typed}” is a folder, and --save takes a file's name, such as {example}.")
    return with_suffix(Path(typed))


def _script_path(typed: str) -> Path:
    """It must never take the place of the table that it came from."""
    if not typed.lower().endswith(".py"):
        raise argparse.ArgumentTypeError(f"“{typed}” does not end in .py")
    return Path(typed)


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
    table = [[title, *names], *([name, *map(str, row)] for name, row in zip(names, counts, strict=True))]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *cells in table:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def _lines(workspace: Workspace, result: dict[str, Any]) -> Iterator[str]:
    scene = workspace.scene
    run = workspace.run
    names = result["classes"]
    assert run.now and run.measure
    function = run.now.function
    columns = scene.points.columns
    family = family_of(scene.setup)
    yield f"{family.title_of(scene.setup)} on {scene.data.title}, {counted(result['points'], 'point')}"
    if columns:
        yield f"columns   x₁ = {columns[0]}, x₂ = {columns[1] or 0}, class = {_class_source(scene.data)}"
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
        yield "at ({:.12g}, {:.12g}): ".format(*answer["point"]) + f"{answer['class']}; {shares}"
    yield from result["notes"][has_diverged(workspace) :]  # that sentence goes to standard error
