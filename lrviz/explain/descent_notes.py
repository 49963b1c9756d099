"""The notes on how a run is going. Each cause that one names has been checked."""

import math
from collections.abc import Iterator

import numpy as np

from lrviz.analysis.metrics import judged, verdicts_at
from lrviz.analysis.outliers import far_points
from lrviz.analysis.placement import leaves_mixed, placed
from lrviz.explain.far_note import on_far_points
from lrviz.explain.note import Note, Remedy
from lrviz.language import tr, tr_n
from lrviz.models.features import Plain, Polynomial
from lrviz.models.losses import CROSS_ENTROPY, SQUARE, guessing_loss
from lrviz.training.descent import Objective
from lrviz.training.diagnosis import POOR
from lrviz.training.history import index_at
from lrviz.training.run import NO_HELP, STALL_STEPS
from lrviz.training.state import RunState, Status
from lrviz.wording import listed

_SETTLED_STEPS = 100
_SLOW_STEPS = 1000
_SWINGS = 3
_STIFF = 20  # times the steps that standardised features would take
_SHORT = 1e-5  # of the least loss
_SHORT_WITH_NOISE = 1e-2  # noisy steps never come to rest
_SAMPLE = 256
ANOTHER_START = Remedy(tr("Another start"), "another start")
_PENALISE = Remedy(tr("Add an L2 penalty"), "model", {"l2": 0.01})
_NEWTON = Remedy(tr("Use Newton's method"), "descent", {"optimizer": "newton"})
_STANDARDISE = Remedy(tr("Standardise"), "descent", {"standardize": True, "rate": None})
_CROSS_ENTROPY = Remedy(tr("Use cross entropy"), "model", {"loss": "cross-entropy"})


def on_divergence(run: RunState) -> Iterator[Note]:
    if run.status is not Status.DIVERGED or not (run.descent and run.now):
        return
    if any(verdict.misleads for verdict in run.verdicts):  # which may be the cause, and has its own note
        return
    fields = {"step": run.now.step, "rate": run.descent.rate}
    theta = run.function.theta
    if run.descent.stepped(theta, 0 * theta) is None:
        text = tr(
            "Descent diverged after step {step:,}: the weights that it started from are too large.", **fields
        )
        yield Note("diverged", text, ANOTHER_START)
    else:
        text = tr("Descent diverged after step {step:,}: the rate {rate:g} is too large.", **fields)
        yield Note("diverged", text, _slow_down(run.descent))


def on_sparsity(run: RunState) -> Iterator[Note]:
    if not (run.now and run.now.step and run.descent and run.descent.model.l1):
        return
    zero = run.function.layers[0][:, :-1][:, run.descent.design.standard.spread > 0] == 0
    if zero.size and zero.all():
        text = tr("The L1 penalty is so strong that every weight is exactly 0.")
        yield Note("sparse", text, Remedy(tr("Reset the penalty"), "model", {"l1": 0.0}))
    elif zero.any():
        text = tr_n(
            "The L1 penalty holds {zero:,} of {count:,} weight at exactly 0.",
            "The L1 penalty holds {zero:,} of {count:,} weights at exactly 0.",
            zero.size,
            zero=int(zero.sum()),
        )
        yield Note("sparse", text)


def _slow_down(descent: Objective) -> Remedy:
    smaller = float(f"{descent.safe_rate / 3:.1g}") if descent.rate <= descent.safe_rate else None
    return Remedy(tr("Use a smaller rate"), "slow down", {"rate": smaller})


def on_progress(run: RunState, past_the_line: Remedy) -> Iterator[Note]:
    """`past_the_line` is the way out where no line helps."""
    descent = run.descent
    if run.status is Status.CLOSED_FORM:
        yield from _on_no_help(run, past_the_line)
    if not (descent and run.now and run.measure) or run.status is Status.DIVERGED:
        return
    if descent.separable(run.measure):
        yield _on_separable(run)
    elif run.swings >= _SWINGS and descent.rate > descent.safe_rate:
        text = tr("The loss keeps jumping up again: the rate {rate:g} is too large.", rate=descent.rate)
        yield Note("swings", text, _slow_down(descent))
    elif note := _on_standstill(run, descent):
        yield note
    elif not descent.model.convex:
        return
    elif _badly_placed(run):
        names = run.setup.features.handles
        # Translators: a handle on the plane that has a word for its name, as in “the centre”.
        handles = [name if name.isupper() else tr("the {handle}", handle=name) for name in names]
        text = tr("The classes stay mixed with {handles} placed like this.", handles=listed(handles))
        yield Note("misplaced", text, Remedy(tr("Find a better place"), "place handles"))
    elif _has_settled(run, descent):
        yield from _on_no_help(run, past_the_line)


def _has_settled(run: RunState, descent: Objective) -> bool:
    assert run.now and run.measure
    ended = run.status in (Status.CONVERGED, Status.STEP_LIMIT)
    return (ended and descent.is_level(run.measure)) or (descent.model.decays and run.now.age >= STALL_STEPS)


def _on_standstill(run: RunState, descent: Objective) -> Note | None:
    """Why descent is short of its goal, if it is."""
    assert run.now and run.measure
    model = descent.model
    finding = run.finding
    stuck = run.status is Status.STUCK
    square = model.criterion is SQUARE
    if stuck and (square or not model.convex) and _is_saturated(run):
        text = tr(
            "Descent is stuck: the sigmoid is flat where the points lie, so even the wrong ones do not pull."
        )
        return Note("saturated", text, _CROSS_ENTROPY if square else ANOTHER_START)
    if square and _on_a_plateau(run):
        text = tr("The loss is on a plateau, where confidently wrong points hardly pull.")
        return Note("plateau", text, _CROSS_ENTROPY)
    ended = run.status is Status.STEP_LIMIT
    noisy = descent.optimiser.jitters or model.decays or finding.unbounded
    full_speed = descent.rate >= descent.safe_rate / 10
    if stuck or (ended and full_speed and finding.gap > (_SHORT_WITH_NOISE if noisy else _SHORT)):
        if len(far_points(run.points)):
            return on_far_points(run.points, "stuck" if stuck else "slow")
        if _is_stiff(run):
            if stuck:
                text = tr("Descent is stuck, because the features are far from standard: try Standardise.")
            else:
                text = tr("Descent is slow, because the features are far from standard: try Standardise.")
            return Note("stiff", text, _STANDARDISE)
        crawls = not (stuck or noisy) and run.now.age >= _SLOW_STEPS and finding.gap > _SHORT_WITH_NOISE
        if crawls and model.has_hessian and not descent.optimiser.searches:
            text = tr("Descent is slow here, and a lower loss exists: try Newton's method.")
            return Note("slow", text, _NEWTON)
    if ended and finding.unbounded:
        text = tr("The weights are still growing, as they do when classes can nearly be separated.")
        return Note("nearly separable", text, _PENALISE)
    if not model.convex and (stuck or (full_speed and _stalled(run))):
        return Note("poor minimum", _on_poor_minimum(run, bool(model.l2)), ANOTHER_START)
    if stuck:
        remedy = ANOTHER_START if not model.has_hessian else None if descent.optimiser.searches else _NEWTON
        return Note(
            "stuck", tr("Descent is stuck: it has stopped, though other weights have a lower loss."), remedy
        )
    return None


def _on_poor_minimum(run: RunState, penalised: bool) -> str:
    assert run.measure
    score = {"right": run.measure.correct, "count": run.count}
    settled = run.status is Status.CONVERGED
    if settled and penalised:
        return tr(
            "Descent has settled at {right:,} of {count:,} right; "
            "a smaller penalty, another start or more units may do better.",
            **score,
        )
    if settled:
        return tr(
            "Descent has settled at {right:,} of {count:,} right; another start or more units may do better.",
            **score,
        )
    if penalised:
        return tr(
            "Descent is stuck at {right:,} of {count:,} right; "
            "a smaller penalty, another start or more units may do better.",
            **score,
        )
    return tr(
        "Descent is stuck at {right:,} of {count:,} right; another start or more units may do better.",
        **score,
    )


def _on_separable(run: RunState) -> Note:
    points = run.points
    test = judged(points) if len(points.test) else points.test
    right = int((verdicts_at(run.function, points, test) == points.labels[test]).sum()) if len(test) else 0
    if not len(test):
        text = tr("Every point is right, and without an L2 penalty the weights keep growing.")
    elif right == len(test):
        text = tr("Every training point is right, and without an L2 penalty the weights keep growing.")
    else:
        text = tr_n(
            "Every training point is right, but only {right:,} of {count:,} held-out one: it may overfit.",
            "Every training point is right, but only {right:,} of {count:,} held-out ones: it may overfit.",
            len(test),
            right=right,
        )
    return Note("separable", text, _PENALISE)


def _is_stiff(run: RunState) -> bool:
    """Whether a step that is safe along one raw feature is far too short along another."""
    assert run.design
    spreads = run.design.standard.spread
    least = min(1.0, float(spreads[spreads > 0].min(initial=1))) ** 2
    return not run.setup.standardizes(run.points) and run.design.curvature > _STIFF * least


def _is_saturated(run: RunState) -> bool:
    assert run.now and run.design
    sureness = run.now.function.probabilities(run.design.sample(_SAMPLE).x).max(axis=0)
    return bool(np.mean(sureness > 0.999) > 0.9)


def _on_a_plateau(run: RunState) -> bool:
    assert run.now and run.measure and run.design
    if run.measure.gradient is None:
        return False
    wrong = 1 - run.measure.correct / run.design.count
    sure = run.measure.loss > 0.4 * wrong  # of the ½ that a wholly wrong point costs
    level = float(np.abs(run.measure.gradient).max()) < 0.02
    return wrong > 0.4 and sure and run.now.step > 0 and level and not _is_stiff(run)


def _badly_placed(run: RunState) -> bool:
    assert run.now and run.measure and run.design
    features = run.setup.features
    points = run.points
    settled = run.status is Status.CONVERGED or run.now.age >= _SETTLED_STEPS
    poor = run.measure.correct < POOR * run.design.count
    return settled and poor and placed(features, points) != features and leaves_mixed(features, points)


def _stalled(run: RunState) -> bool:
    assert run.now and run.measure and run.design
    halfway = run.entries[index_at(run.entries, run.now.step - run.now.age / 2)]
    level = run.status is Status.CONVERGED or (
        run.now.age >= STALL_STEPS and run.now.loss >= 0.99 * halfway.loss
    )
    return level and run.measure.correct < POOR * run.design.reachable * run.design.count


def _on_no_help(run: RunState, past_the_line: Remedy) -> Iterator[Note]:
    """For a fit no better than guessing. What a line can do is judged by logistic regression's best."""
    assert run.measure and run.design
    model = run.setup.model
    line = run.line
    counts = run.design.masses
    if (
        line is None
        or run.measure.loss < NO_HELP * guessing_loss(counts, model.criterion)
        or not run.design.columns.spread.any()
        or not model.used(run.design.encoding.shape.features).all()
    ):
        return
    guessing = guessing_loss(counts, CROSS_ENTROPY)
    l2 = run.descent.model.l2 if run.descent else 0
    helps = line.loss < NO_HELP * guessing
    if len(far_points(run.points)):
        yield on_far_points(run.points, "guessing")
    elif helps and l2 and _is_stiff(run) and run.design.standard.spread.max() < 0.1:
        text = tr("The penalty keeps the weights too small for features this small: try Standardise.")
        yield Note("small features", text, _STANDARDISE)
    elif helps and run.descent and (l2 >= 1 or (l2 and run.descent.model.has_hessian)):
        reset = Remedy(tr("Reset the penalty"), "model", {"l2": type(run.descent.model)().l2})
        yield Note("strong penalty", tr("The penalty is so strong that the weights stay near zero."), reset)
    elif not helps and 2 * run.design.count * (guessing - line.loss) <= _by_chance(line.freedom):
        yield _no_line_helps(run, past_the_line)


def _by_chance(freedom: int) -> float:
    """The fall in deviance that chance passes one time in ten: χ²'s quantile, after Wilson and Hilferty."""
    variance = 2 / (9 * max(1, freedom))
    return max(1, freedom) * (1 - variance + 1.2816 * math.sqrt(variance)) ** 3


def _no_line_helps(run: RunState, past_the_line: Remedy) -> Note:
    if isinstance(run.setup.features, Plain):
        text = tr("No line helps here: the best one does hardly better than guessing.")
        return Note("no help", text, past_the_line)
    text = tr("These features leave the classes mixed: the best function does hardly better than guessing.")
    remedy = Remedy(tr("Try polynomials"), "features", {"name": Polynomial().name})
    return Note("no help", text, None if isinstance(run.setup.features, Polynomial) else remedy)
