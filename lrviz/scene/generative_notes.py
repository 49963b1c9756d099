"""The sentences on unlabelled points, and on a generative model's estimates."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lrviz.analysis.metrics import MOST_JUDGED, verdicts_at
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.models.gaussian import Gaussian
from lrviz.models.generative import Generative
from lrviz.models.naive_bayes import NaiveBayes
from lrviz.scene import model_edits, split_edits
from lrviz.scene.note import Note
from lrviz.scene.scene import Scene
from lrviz.training.design import sample_of
from lrviz.training.function import Function
from lrviz.training.run import Run, Status
from lrviz.wording import counted, listed

_SAMPLE = 2000
_ON_A_LINE = 1e-8  # 1 − ρ²
_CELLS = np.array([[0, 0, 1, 1], [0, 1, 0, 1]], float)


def use_em(scene: Scene) -> Scene:
    if not isinstance(scene.setup.model, Generative):
        scene = model_edits.pick_family(scene, "gaussian")
    return model_edits.change_model(scene, em=True)


def on_unlabelled(run: Run) -> Iterator[Note]:
    model, points = run.setup.model, run.points
    uses, those = (
        isinstance(model, Generative) and model.em,
        counted(len(points.unlabelled), "unlabelled point"),
    )
    if not len(points.unlabelled):
        if uses:
            hide = partial(split_edits.change_split, keep_labels=2)
            yield Note("EM has no unlabelled points to learn from.", "Hide all but two labels a class", hide)
        return
    score = ""
    # A class without a single label is found under any name, so it cannot be marked.
    if run.now and points.hidden is not None and run.now.function.encoding.classes == points.present:
        hidden = points.unlabelled[points.hidden[points.unlabelled] != UNLABELLED]
        if 0 < len(hidden) <= MOST_JUDGED:
            right = int((verdicts_at(run.now.function, points, hidden) == points.hidden[hidden]).sum())
            score = f", and gets {right:,} of {counted(len(hidden), 'hidden label')} right"
    if uses and _merged(run):
        yield Note(
            "EM has ended with a class that it gives no point.", "Another start", model_edits.another_start
        )
    elif uses:
        yield Note(f"EM shares {those} among the classes{score}.")
    elif isinstance(model, Generative):
        yield Note(f"This fit leaves out {those}{score}.", "Use them", use_em)
    elif model.chained:
        yield Note(f"The chain runs through {those}{score}.")
    else:
        yield Note(f"This model ignores {those}{score}.")


def _merged(run: Run) -> bool:
    if run.now is None or run.status is not Status.CONVERGED:
        return False
    function, points = run.now.function, run.points
    found = function.verdicts(points.x[:, sample_of(len(points), MOST_JUDGED)])
    return not {*function.encoding.classes} <= {*points.present, *np.unique(found).tolist()}


def _lie_on_lines(function: Function, points: PointSet, classes: list[int]) -> bool:
    """Each by its own spread. An unlabelled point is in the class that the function gives it, if EM runs."""
    chosen = sample_of(len(points), _SAMPLE)
    chosen = chosen[~points.held_out[chosen]]
    x, labels = points.x[:, chosen], points.labels[chosen]
    if function.model.steps:
        labels = np.where(labels == UNLABELLED, function.verdicts(x), labels)
    for own in (x[:, labels == k] for k in classes):
        size = np.ptp(own, axis=1, keepdims=True) if own.size else np.zeros(1)
        if size.all() and 1 - np.corrcoef((own - own[:, :1]) / size)[0, 1] ** 2 > _ON_A_LINE:
            return False
    return True


def on_estimates(run: Run) -> Iterator[Note]:
    function = run.now and run.now.function.alone
    if not (function and run.measure and isinstance(model := function.model, Generative)):
        return
    known = function.encoding.classes
    if model.prior and len(model.prior) != len(known):
        own = partial(model_edits.change_model, prior=())
        yield Note("The given priors do not fit these classes, so their shares are used.", "Drop them", own)
    if run.measure.ridged and isinstance(model, Gaussian):
        ridged = [known[k] for k in run.measure.ridged]
        whose = "Each class" if model.shared else listed([f"“{run.points.classes[k]}”" for k in ridged])
        one = model.shared or len(ridged) == 1
        if _lie_on_lines(function, run.points, ridged):
            cause = f"{'lies' if one else 'lie'} on a line or a single point"
        else:
            cause = f"{'is' if one else 'are'} too narrow beside the spread of all points"
        yield Note(f"{whose} {cause}, so a small ridge was added to Σ.")
    if isinstance(model, NaiveBayes):
        if not np.isin(run.points.x[:, :1000], (0, 1)).all():
            yield Note("Naive Bayes takes binary features: here a value above 0.5 counts as 1.")
        cells = [f"({a:.0f}, {b:.0f})" for a, b in _CELLS.T[model.unexplained(function.theta, _CELLS)]]
        if run.points.single_feature:
            cells = [cell for cell in cells if cell.endswith("0)")]
        if cells:
            text = (
                f"No class can explain {listed(cells)}, so Bayes' rule gives 0/0 there and the priors stand."
            )
            yield Note(text, "Smooth the counts", partial(model_edits.change_model, smoothing=1.0))
