"""The notes on unlabelled points."""

from collections.abc import Iterator

import numpy as np

from lrviz.analysis.metrics import MOST_JUDGED, verdicts_at
from lrviz.data.points import UNLABELLED
from lrviz.explain.descent_notes import ANOTHER_START
from lrviz.explain.note import Note, Remedy
from lrviz.models.generative import Generative
from lrviz.training.design import sample_of
from lrviz.training.state import RunState, Status


def on_unlabelled(run: RunState) -> Iterator[Note]:
    model = run.setup.model
    points = run.points
    uses = isinstance(model, Generative) and model.em
    if not len(points.unlabelled):
        if uses:
            hide = Remedy("Hide all but two labels a class", "split", {"keep_labels": 2})
            yield Note("all labelled", "EM has no unlabelled points to learn from.", {}, hide)
        return
    fields = {"count": len(points.unlabelled)}
    score = "."
    # A class without a single label is found under any name, so it cannot be marked.
    if run.now and points.hidden is not None and run.function.encoding.classes == points.present:
        hidden = points.unlabelled[points.hidden[points.unlabelled] != UNLABELLED]
        if 0 < len(hidden) <= MOST_JUDGED:
            fields["right"] = int((verdicts_at(run.function, points, hidden) == points.hidden[hidden]).sum())
            fields["hidden"] = len(hidden)
            score = ", and gets {right:,} of {hidden:of hidden label} right."
    if uses and _merged(run):
        yield Note("empty class", "EM has ended with a class that it gives no point.", {}, ANOTHER_START)
    elif uses:
        yield Note("unlabelled", "EM shares {count:of unlabelled point} among the classes" + score, fields)
    elif isinstance(model, Generative):
        yield Note(
            "unlabelled",
            "This fit leaves out {count:of unlabelled point}" + score,
            fields,
            Remedy("Use them", "use EM"),
        )
    elif model.chained:
        yield Note("unlabelled", "The chain runs through {count:of unlabelled point}" + score, fields)
    else:
        yield Note("unlabelled", "This model ignores {count:of unlabelled point}" + score, fields)


def _merged(run: RunState) -> bool:
    if run.now is None or run.status is not Status.CONVERGED:
        return False
    function = run.now.function
    points = run.points
    found = function.verdicts(points.x[:, sample_of(len(points), MOST_JUDGED)])
    return not {*function.encoding.classes} <= {*points.present, *np.unique(found).tolist()}
