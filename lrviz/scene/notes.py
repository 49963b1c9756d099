"""The sentences under the plane: what has happened, and the way out."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lrviz.analysis.metrics import guessing_loss, judged, verdicts_at
from lrviz.analysis.placement import placed
from lrviz.analysis.stacks import stacks_of
from lrviz.models.features import Plain
from lrviz.models.generative import Generative
from lrviz.models.losses import LOSSES
from lrviz.models.maxent import Maxent
from lrviz.models.svm import Svm
from lrviz.scene import model_edits, point_edits
from lrviz.scene.generative_notes import on_estimates, on_unlabelled, use_em
from lrviz.scene.note import Note
from lrviz.scene.relative_notes import on_relatives
from lrviz.scene.scene import Scene
from lrviz.training.history import index_at
from lrviz.training.optimisers import OPTIMISERS
from lrviz.training.run import Run, Status
from lrviz.wording import counted, listed, subscript

_NO_HELP = 0.97  # of the loss of guessing
_GROWING = "The weights are still growing, as they do when classes can nearly be separated."
_DIVERGED = "Descent diverged"
_POOR = 0.85  # of the points right
_SETTLED_STEPS = 100
_SWINGS = 3
_STALL_STEPS = 2000
_SLOW_CURVATURE = 20


def notes_on(scene: Scene, run: Run) -> list[Note]:
    """The most pressing first."""
    if len(run.setup.classes(run.points)) < 2:
        return [_on_missing_classes(scene), *map(Note, scene.data.notes)]
    if run.trouble:
        count = int(run.trouble.points.sum())
        erase = partial(point_edits.erase_points, erased=run.trouble.points)
        return [Note(str(run.trouble), f"Remove {counted(count, 'point')}", erase)]
    notes = [*on_relatives(scene, run), *_on_descent(run), *on_estimates(run)]
    notes.sort(key=lambda note: not note.text.startswith(_DIVERGED))
    if run.status is Status.CLOSED_FORM and run.now and run.now.function.linear is not None:
        notes += _on_no_help(run)
    notes += [*_on_columns(scene, run), *map(Note, scene.data.notes)]
    # A few labels are nearly always separable or flat, which is then not the news.
    few = len(run.points.unlabelled) > len(run.points.training[1]) and run.status is not Status.DIVERGED
    notes = [*on_unlabelled(run), *notes] if few else [*notes, *on_unlabelled(run)]
    if run.descent and run.descent.optimiser is not OPTIMISERS[run.setup.descent.optimizer]:
        notes.append(Note(f"{OPTIMISERS[run.setup.descent.optimizer].needs}, so this is plain descent."))
    start = run.setup.descent.start
    if run.descent and isinstance(start, tuple) and len(start) != model_edits.start_size(scene):
        notes.append(Note("The typed start does not fit this model any more, so the start is random."))
    return notes


def _on_missing_classes(scene: Scene) -> Note:
    points, model = scene.points, scene.setup.model
    if points.present:
        text = f"All labelled points are “{points.classes[points.present[0]]}”: add points of a second class."
    else:
        text = "There are no labelled points yet: a boundary needs points of two classes."
    if len(points.unlabelled) < len(points.classes) or (isinstance(model, Generative) and model.em):
        return Note(text)
    return Note(text, "Find classes by EM", use_em)


def _on_descent(run: Run) -> Iterator[Note]:
    if not (run.descent and run.design and run.now and run.measure):
        return
    descent, ended = run.descent, run.status is not Status.UNDER_WAY
    smaller = descent.safe_rate / 3 if descent.rate <= descent.safe_rate else None
    slow_down = (
        "Use a smaller rate",
        partial(model_edits.slow_down, rate=smaller and float(f"{smaller:.1g}")),
    )
    penalise = "Add an L2 penalty", partial(model_edits.change_model, l2=0.01)
    if run.status is Status.DIVERGED:
        text = f"{_DIVERGED} after step {run.now.step:,}: the rate {descent.rate:g} is too large."
        yield Note(text, *slow_down)
    elif run.separable:
        yield Note(_on_separable(run), *penalise)
    elif run.swings >= _SWINGS and descent.rate > descent.safe_rate:
        yield Note(f"The loss keeps jumping up again: the rate {descent.rate:g} is too large.", *slow_down)
    elif run.runs_away:
        yield Note(_GROWING, *penalise)
    elif _on_a_plateau(run):
        text = "The loss is on a plateau, where confidently wrong points hardly pull."
        yield Note(text, "Use cross entropy", partial(model_edits.change_model, loss="cross-entropy"))
    elif not descent.model.convex:
        if _stalled(run):
            text = f"Descent is stuck at {run.measure.correct:,} of {run.design.count:,} right"
            yield Note(
                f"{text}; another start or more units may do better.",
                "Another start",
                model_edits.another_start,
            )
    elif _badly_placed(run):
        text = f"The classes stay mixed with {listed([*run.setup.features.handles])} placed like this."
        yield Note(text.replace("centre", "the centre"), "Find a better place", model_edits.place_handles)
    elif run.status is Status.CONVERGED or (isinstance(descent.model, Svm) and _settled(run)):
        yield from _on_no_help(run)
    elif ended and run.now.step - run.now.stretch.step >= _STALL_STEPS:
        if not run.setup.standardizes(run.points) and run.design.curvature > _SLOW_CURVATURE:
            standardise = partial(model_edits.change_descent, standardize=True, rate=None)
            yield Note(
                "Descent is slow, because the features are far from standard.", "Standardise", standardise
            )
        elif descent.model.gives_probabilities and _growing(run):
            yield Note(_GROWING, *penalise)


def _on_separable(run: Run) -> str:
    assert run.now
    points, test = run.points, judged(run.points)
    if not len(points.test):
        return "Every point is right, and without an L2 penalty the weights keep growing."
    right = int((verdicts_at(run.now.function, points, test) == points.labels[test]).sum())
    if right == len(test):
        return "Every training point is right, and without an L2 penalty the weights keep growing."
    return (
        f"Every training point is right, but only {right:,} of {len(test):,} held-out ones: it may overfit."
    )


def _settled(run: Run) -> bool:
    """For the SVM, whose gradient need not vanish at its best function."""
    assert run.now and run.design
    raw = not run.setup.standardizes(run.points) and run.design.curvature > _SLOW_CURVATURE
    return not raw and run.now.step - run.now.stretch.step >= _STALL_STEPS


def _on_a_plateau(run: Run) -> bool:
    assert run.descent and run.now and run.measure and run.design
    if run.descent.model.criterion is not LOSSES["square"] or run.measure.gradient is None:
        return False
    wrong = 1 - run.measure.correct / run.design.count
    sure = run.measure.loss > 0.4 * wrong  # of the ½ that a wholly wrong point costs
    return wrong > 0.4 and sure and run.now.step > 0 and float(np.abs(run.measure.gradient).max()) < 0.02


def _badly_placed(run: Run) -> bool:
    assert run.now and run.measure and run.design
    settled = run.status is Status.CONVERGED or run.now.step - run.now.stretch.step >= _SETTLED_STEPS
    poor = run.measure.correct < _POOR * run.design.count
    return settled and poor and placed(run.setup.features, run.points) != run.setup.features


def _halfway(run: Run) -> int:
    assert run.now
    return index_at(run.entries, (run.now.stretch.step + run.now.step) / 2)


def _growing(run: Run) -> bool:
    assert run.now and run.descent
    earlier, rate = run.entries[_halfway(run)].function, run.descent.rate
    grown = (np.abs(run.now.function.theta) > np.maximum(1, 1.01 * np.abs(earlier.theta))).any()
    return bool(grown) and not run.descent.model.l2 and rate >= run.descent.safe_rate / 10


def _stalled(run: Run) -> bool:
    assert run.now and run.measure and run.design
    old = run.now.step - run.now.stretch.step >= _STALL_STEPS
    flat = run.status is Status.STEP_LIMIT or run.now.loss >= 0.99 * run.entries[_halfway(run)].loss
    if run.status is not Status.CONVERGED and not (old and flat):
        return False
    stacks = stacks_of(run.points)
    reachable = (stacks.counts - stacks.held_out)[:, :-1].max(axis=1).sum() if stacks else run.design.count
    return bool(run.measure.correct < _POOR * reachable)


def _on_no_help(run: Run) -> Iterator[Note]:
    assert run.measure and run.design
    if (
        run.measure.loss < _NO_HELP * guessing_loss(run.points.training_counts, run.setup.model.criterion)
        or not run.design.columns.spread.any()
        or (isinstance(run.setup.model, Maxent) and run.setup.model.dropped)
        or (isinstance(run.setup.model, Generative) and run.setup.model.prior)
    ):
        return
    if run.descent and run.descent.model.l2 >= 1:
        text = "The penalty is so strong that the weights stay near zero."
        yield Note(
            text, "Reset the penalty", partial(model_edits.change_model, l2=type(run.descent.model)().l2)
        )
    elif isinstance(run.setup.features, Plain):
        text = "No line helps here: the best one does hardly better than guessing."
        if isinstance(run.setup.model, Svm):
            yield Note(text, "Try the lift", partial(model_edits.pick_features, name="lift"))
        else:
            yield Note(text, "Try Feature transform", partial(model_edits.pick_family, name="transform"))
    else:
        text = "These features leave the classes mixed: the best function does hardly better than guessing."
        if run.setup.features.name == "polynomial":
            yield Note(text)
        else:
            yield Note(text, "Try polynomials", partial(model_edits.pick_features, name="polynomial"))


def _on_columns(scene: Scene, run: Run) -> Iterator[Note]:
    if run.design is None:
        return
    names = scene.points.columns or tuple(f"x{subscript(axis)}" for axis in (1, 2))
    constant = [
        name for name, spread in zip(names, run.design.columns.spread, strict=True) if name and not spread
    ]
    if constant:
        verb, pronoun = ("is", "it says") if len(constant) == 1 else ("are", "they say")
        yield Note(
            f"{listed(constant)} {verb} the same for every point, so {pronoun} nothing about the class."
        )
