"""`lrviz fit`: run a model to its end and report, with no Qt and no display."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.cli.flags import scene_from, scene_parser
from lrviz.cli.progress import run_to_end
from lrviz.files.scenes import save_scene, with_suffix
from lrviz.scene.catalogue import FAMILIES, family_of
from lrviz.scene.formula import formula, legend
from lrviz.scene.report import report
from lrviz.scene.workspace import Workspace
from lrviz.training.run import Status
from lrviz.wording import counted


def main(arguments: Sequence[str]) -> int:
    parser = scene_parser("lrviz fit", "Fit a model and print a report.")
    parser.add_argument(
        "--at", nargs=2, type=float, action="append", metavar=("X1", "X2"), help="Also classify this point."
    )
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    parser.add_argument("--save", type=Path, metavar="FILE.lrviz", help="Save the result as a scene.")
    flags = parser.parse_args(arguments)
    workspace = Workspace(scene_from(parser, flags))
    run_to_end(workspace, flags.steps)
    result = report(workspace, flags.at or ())
    if flags.save:
        save_scene(workspace.scene, with_suffix(flags.save))
    print(json.dumps(result, allow_nan=False) if flags.json else "\n".join(_lines(workspace, result)))
    if workspace.run.status is Status.DIVERGED:
        print(result["notes"][0], file=sys.stderr)
        return 1
    return 0


def _lines(workspace: Workspace, result: dict[str, Any]) -> Iterator[str]:
    scene, run, names = workspace.scene, workspace.run, result["classes"]
    assert run.now and run.measure
    function, columns = run.now.function, scene.points.columns
    family = FAMILIES[family_of(scene.setup)]
    yield f"{family.title} on {scene.data.title}, {counted(result['points'], 'point')}"
    if columns:
        yield f"columns   x₁ = {columns[0]}, x₂ = {columns[1] or 0}, class = {scene.data.label or 'labels'}"
    if run.descent:
        units = "standardised" if scene.setup.standardizes(scene.points) else "raw"
        loss = "summed" if scene.setup.descent.sum else "mean"
        method = f"{run.descent.optimiser.title}, rate {run.descent.rate:g}"
        yield f"descent   {method}, on the {loss} loss, with {units} features"
    yield f"status    {result['status']}" + (
        f" after {counted(result['steps'], 'step')}" if run.descent else ""
    )
    yield f"loss      {result['loss']:.6g} ({scene.setup.model.criterion.title.lower()})"
    yield f"correct   {run.measure.correct:,} of {result['points']:,} ({result['accuracy']:.1%})"
    yield ""
    for row in range(function.encoding.shape.outputs):
        yield "".join(piece.text for piece in formula(function, scene.points.classes, row))
    if legend(function):
        yield f"where {legend(function)}"
    yield ""
    table = [
        ["true \\ predicted", *names],
        *([n, *map(str, r)] for n, r in zip(names, result["confusion"], strict=True)),
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *cells in table:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
    if result["at"] or result["notes"]:
        yield ""
    for answer in result["at"]:
        if "score" in answer:
            shares = "f = " + ", ".join(f"{score:.6g}" for score in np.ravel(answer["score"]))
        else:
            shares = ", ".join(f"P({name}) = {share:.6g}" for name, share in answer["probabilities"].items())
        yield "at ({:.12g}, {:.12g}): ".format(*answer["point"]) + f"{answer['class']}; {shares}"
    yield from result["notes"][run.status is Status.DIVERGED :]  # that sentence goes to standard error
