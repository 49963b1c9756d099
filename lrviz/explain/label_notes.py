"""The notes on unlabelled points."""

from collections.abc import Iterator

import numpy as np

from lrviz.analysis.metrics import MOST_JUDGED, verdicts_at
from lrviz.data.points import UNLABELLED
from lrviz.explain.descent_notes import ANOTHER_START
from lrviz.explain.note import Note, Remedy
from lrviz.language import tr, tr_n
from lrviz.models.base import Model
from lrviz.models.generative import Generative
from lrviz.training.design import sample_of
from lrviz.training.state import RunState, Status


def on_unlabelled(run: RunState) -> Iterator[Note]:
    model = run.setup.model
    points = run.points
    uses = isinstance(model, Generative) and model.em
    if not len(points.unlabelled):
        if uses:
            hide = Remedy(tr("Keep only two labels in each class"), "split", {"keep_labels": 2})
            yield Note("all labelled", tr("EM has no unlabelled points to learn from."), hide)
        return
    if uses and _merged(run):
        yield Note("empty class", tr("EM has ended with a class that it gives no point."), ANOTHER_START)
        return
    unlabelled = tr_n("{count:,} unlabelled point", "{count:,} unlabelled points", len(points.unlabelled))
    score = _score(run)
    text = _with_score(model, points=unlabelled, **score) if score else _without_score(model, unlabelled)
    could_use = isinstance(model, Generative) and not uses
    # Translators: the unlabelled points.
    yield Note("unlabelled", text, Remedy(tr("Use them"), "use EM") if could_use else None)


def _score(run: RunState) -> dict[str, object] | None:
    """How many of the hidden labels it gets right."""
    points = run.points
    # A class without a single label is found under any name, so it cannot be marked.
    if not run.now or points.hidden is None or run.function.encoding.classes != points.present:
        return None
    hidden = points.unlabelled[points.hidden[points.unlabelled] != UNLABELLED]
    if not 0 < len(hidden) <= MOST_JUDGED:
        return None
    return {
        "right": int((verdicts_at(run.function, points, hidden) == points.hidden[hidden]).sum()),
        "labels": tr_n("{count:,} hidden label", "{count:,} hidden labels", len(hidden)),
    }


def _without_score(model: Model, points: str) -> str:
    if isinstance(model, Generative) and model.em:
        # Translators: here and below, {points} is a count such as “74 unlabelled points”.
        return tr("EM shares {points} among the classes.", points=points)
    if isinstance(model, Generative):
        return tr("This fit leaves out {points}.", points=points)
    if model.chained:
        return tr("The chain runs through {points}.", points=points)
    return tr("This model ignores {points}.", points=points)


def _with_score(model: Model, **fields: object) -> str:
    if isinstance(model, Generative) and model.em:
        # Translators: here and below, {labels} is a count such as “74 hidden labels”.
        return tr("EM shares {points} among the classes, and gets {right:,} of {labels} right.", **fields)
    if isinstance(model, Generative):
        return tr("This fit leaves out {points}, and gets {right:,} of {labels} right.", **fields)
    if model.chained:
        return tr("The chain runs through {points}, and gets {right:,} of {labels} right.", **fields)
    return tr("This model ignores {points}, and gets {right:,} of {labels} right.", **fields)


def _merged(run: RunState) -> bool:
    if run.now is None or run.status is not Status.CONVERGED:
        return False
    function = run.now.function
    points = run.points
    found = function.verdicts(points.x[:, sample_of(len(points), MOST_JUDGED)])
    return not {*function.encoding.classes} <= {*points.present, *np.unique(found).tolist()}
