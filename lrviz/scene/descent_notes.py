"""The sentences on how a run is going. Each cause that one names has been checked."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from lrviz.analysis.metrics import judged, verdicts_at
from lrviz.analysis.outliers import far_points
from lrviz.analysis.placement import leaves_mixed, placed
from lrviz.models.features import Plain
from lrviz.models.generative import Generative
from lrviz.models.losses import LOSSES, guessing_loss
from lrviz.models.maxent import Maxent
from lrviz.models.svm import Svm
from lrviz.scene import model_edits, point_edits
from lrviz.scene.note import Edit, Note
from lrviz.training.descent import Objective
from lrviz.training.diagnosis import POOR
from lrviz.training.history import index_at
from lrviz.training.run import NO_HELP, STALL_STEPS, Run, Status
from lrviz.wording import counted, listed

_SETTLED_STEPS, _SLOW_STEPS = 100, 1000
_SWINGS = 3
_STIFF = 20  # times the steps that standardised features would take
_SHORT, _SHORT_WITH_NOISE = 1e-5, 1e-2  # of the least loss; noisy steps never come to rest
_SAMPLE = 256
_PENALISE = "Add an L2 penalty", partial(model_edits.change_model, l2=0.01)
_ANOTHER_START = "Another start", model_edits.another_start
_NEWTON = "Use Newton's method", partial(model_edits.change_descent, optimizer="newton")
_STANDARDISE = "Standardise", partial(model_edits.change_descent, standardize=True, rate=None)


def on_divergence(run: Run) -> Iterator[Note]:
    if run.status is not Status.DIVERGED or not (run.descent and run.now):
        return
    text, theta = f"Descent diverged after step {run.now.step:,}", run.now.function.theta
    if run.descent.stepped(theta, 0 * theta) is None:
        yield Note(f"{text}: the weights that it started from are too large.", *_ANOTHER_START)
    else:
        yield Note(f"{text}: the rate {run.descent.rate:g} is too large.", *_slow_down(run.descent))


def _slow_down(descent: Objective) -> tuple[str, Edit]:
    smaller = float(f"{descent.safe_rate / 3:.1g}") if descent.rate <= descent.safe_rate else None
    return "Use a smaller rate", partial(model_edits.slow_down, rate=smaller)


def on_descent(run: Run) -> Iterator[Note]:
    descent = run.descent
    if not (descent and run.now and run.measure) or run.status is Status.DIVERGED:
        return
    if run.separable:
        yield Note(_on_separable(run), *_PENALISE)
    elif run.swings >= _SWINGS and descent.rate > descent.safe_rate:
        text = f"The loss keeps jumping up again: the rate {descent.rate:g} is too large."
        yield Note(text, *_slow_down(descent))
    elif note := _on_standstill(run, descent):
        yield note
    elif not descent.model.convex:
        return
    elif _badly_placed(run):
        text = f"The classes stay mixed with {listed([*run.setup.features.handles])} placed like this."
        yield Note(text.replace("centre", "the centre"), "Find a better place", model_edits.place_handles)
    elif run.status is Status.CONVERGED or (isinstance(descent.model, Svm) and run.age >= STALL_STEPS):
        yield from on_no_help(run)


def _on_standstill(run: Run, descent: Objective) -> Note | None:
    """Why descent is short of its goal, if it is."""
    assert run.measure
    finding, stuck = run.finding, run.status is Status.STUCK
    square = descent.model.criterion is LOSSES["square"]
    way_out = ("Use cross entropy", partial(model_edits.change_model, loss="cross-entropy"))
    if stuck and (square or not descent.model.convex) and _is_saturated(run):
        text = (
            "Descent is stuck: the sigmoid is flat where the points lie, so even the wrong ones do not pull."
        )
        return Note(text, *(way_out if square else _ANOTHER_START))
    if square and _on_a_plateau(run):
        return Note("The loss is on a plateau, where confidently wrong points hardly pull.", *way_out)
    ended = run.status is Status.STEP_LIMIT
    noisy = descent.optimiser.jitters or isinstance(descent.model, Svm) or finding.unbounded
    full_speed = descent.rate >= descent.safe_rate / 10
    if stuck or (ended and full_speed and finding.gap > (_SHORT_WITH_NOISE if noisy else _SHORT)):
        state = f"Descent is {'stuck' if stuck else 'slow'}, because"
        if len(far_points(run.points)):
            return _on_far_points(run, state + " {}.")
        if _is_stiff(run):
            return Note(f"{state} the features are far from standard: try Standardise.", *_STANDARDISE)
        crawls = not (stuck or noisy) and run.age >= _SLOW_STEPS and finding.gap > _SHORT_WITH_NOISE
        if crawls and descent.model.has_hessian and not descent.optimiser.searches:
            return Note("Descent is slow here, and a lower loss exists: try Newton's method.", *_NEWTON)
    if ended and finding.unbounded:
        return Note(
            "The weights are still growing, as they do when classes can nearly be separated.", *_PENALISE
        )
    if not descent.model.convex and (stuck or (full_speed and _stalled(run))):
        state = "has settled" if run.status is Status.CONVERGED else "is stuck"
        others = "a smaller penalty, another start" if descent.model.l2 else "another start"
        right = f"{run.measure.correct:,} of {descent.design.count:,} right"
        return Note(f"Descent {state} at {right}; {others} or more units may do better.", *_ANOTHER_START)
    if stuck:
        text = "Descent is stuck: it has stopped, though other weights have a lower loss."
        if not descent.model.has_hessian:
            return Note(text, *_ANOTHER_START)
        return Note(text) if descent.optimiser.searches else Note(text, *_NEWTON)
    return None


def _on_far_points(run: Run, sentence: str) -> Note:
    far, points = far_points(run.points), run.points
    which = "the point at ({:.6g}, {:.6g})".format(*points.x[:, far[0]])
    which += f" and {counted(len(far) - 1, 'other')} lie" if len(far) > 1 else " lies"
    erase = point_edits.erase_far_points
    return Note(sentence.format(f"{which} far from the rest"), f"Remove {counted(len(far), 'point')}", erase)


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


def _is_stiff(run: Run) -> bool:
    """Whether a step that is safe along one raw feature is far too short along another."""
    assert run.design
    spreads = run.design.standard.spread
    least = min(1.0, float(spreads[spreads > 0].min(initial=1))) ** 2
    return not run.setup.standardizes(run.points) and run.design.curvature > _STIFF * least


def _is_saturated(run: Run) -> bool:
    assert run.now and run.design
    sureness = run.now.function.probabilities(run.design.sample(_SAMPLE).x).max(axis=0)
    return bool(np.mean(sureness > 0.999) > 0.9)


def _on_a_plateau(run: Run) -> bool:
    assert run.now and run.measure and run.design
    if run.measure.gradient is None:
        return False
    wrong = 1 - run.measure.correct / run.design.count
    sure = run.measure.loss > 0.4 * wrong  # of the ½ that a wholly wrong point costs
    level = float(np.abs(run.measure.gradient).max()) < 0.02
    return wrong > 0.4 and sure and run.now.step > 0 and level and not _is_stiff(run)


def _badly_placed(run: Run) -> bool:
    assert run.measure and run.design
    features, points = run.setup.features, run.points
    settled = run.status is Status.CONVERGED or run.age >= _SETTLED_STEPS
    poor = run.measure.correct < POOR * run.design.count
    return settled and poor and placed(features, points) != features and leaves_mixed(features, points)


def _stalled(run: Run) -> bool:
    assert run.now and run.measure and run.design and run.diagnosis
    halfway = run.entries[index_at(run.entries, run.now.step - run.age / 2)]
    level = run.status is Status.CONVERGED or (run.age >= STALL_STEPS and run.now.loss >= 0.99 * halfway.loss)
    return level and run.measure.correct < POOR * run.diagnosis.reachable * run.design.count


def on_no_help(run: Run) -> Iterator[Note]:
    """For a fit no better than guessing. What a line can do is judged by logistic regression's best."""
    assert run.measure and run.design and run.diagnosis
    model, line, counts = run.setup.model, run.diagnosis.line, run.points.training_counts
    if (
        line is None
        or run.measure.loss < NO_HELP * guessing_loss(counts, model.criterion)
        or not run.design.columns.spread.any()
        or (isinstance(model, Maxent) and model.dropped)
        or (isinstance(model, Generative) and model.prior)
    ):
        return
    guessing = guessing_loss(counts, LOSSES["cross-entropy"])
    l2, helps = run.descent.model.l2 if run.descent else 0, line.loss < NO_HELP * guessing
    if len(far_points(run.points)):
        yield _on_far_points(run, "This fit does hardly better than guessing, and {}.")
    elif helps and l2 and _is_stiff(run) and run.design.standard.spread.max() < 0.1:
        yield Note(
            "The penalty keeps the weights too small for features this small: try Standardise.", *_STANDARDISE
        )
    elif helps and run.descent and (l2 >= 1 or (l2 and run.descent.model.has_hessian)):
        reset = partial(model_edits.change_model, l2=type(run.descent.model)().l2)
        yield Note("The penalty is so strong that the weights stay near zero.", "Reset the penalty", reset)
    elif not helps and 2 * run.design.count * (guessing - line.loss) <= _by_chance(line.freedom):
        yield _no_line_helps(run)


def _by_chance(freedom: int) -> float:
    """The fall in deviance that chance passes one time in ten: χ²'s quantile, after Wilson and Hilferty."""
    variance = 2 / (9 * max(1, freedom))
    return max(1, freedom) * (1 - variance + 1.2816 * math.sqrt(variance)) ** 3


def _no_line_helps(run: Run) -> Note:
    if isinstance(run.setup.features, Plain):
        text = "No line helps here: the best one does hardly better than guessing."
        if isinstance(run.setup.model, Svm):
            return Note(text, "Try the lift", partial(model_edits.pick_features, name="lift"))
        return Note(text, "Try Feature transform", partial(model_edits.pick_family, name="transform"))
    text = "These features leave the classes mixed: the best function does hardly better than guessing."
    if run.setup.features.name == "polynomial":
        return Note(text)
    return Note(text, "Try polynomials", partial(model_edits.pick_features, name="polynomial"))
