"""The next update, spelled out. One step then gives exactly these numbers."""

from lrviz.explain.formula import Piece, parameter_names, parameters_in_use
from lrviz.explain.items import Item, Subject, fine, line, number, remark, vector
from lrviz.language import tr, tr_n
from lrviz.training.function import Function
from lrviz.training.state import Status

_MOST_PARAMETERS = 6


def obstacle(subject: Subject) -> str:
    """Why the next update cannot be spelled out, if it cannot."""
    run = subject.run
    if run.status is not Status.UNDER_WAY:
        return tr("The run has ended, so there is no next update. R restarts it.")
    if subject.playing:
        return tr("Pause to see the next update with its numbers.")
    if run.now and run.now.period is not run.entries[-1].period:
        return tr("This step came before an edit, and learned from other points or settings.")
    return ""


def _heading(summed: bool, standardised: bool) -> str:
    if summed and standardised:
        return tr("With the summed loss on standardised features:")
    if summed:
        return tr("With the summed loss on raw features:")
    if standardised:
        return tr("With the mean loss on standardised features:")
    return tr("With the mean loss on raw features:")


def page(subject: Subject) -> list[Item]:
    run = subject.run
    descent = run.descent
    if descent is None or run.now is None:
        return (
            []
            if run.setup.model.steps
            else [remark(tr("This model is computed directly, so it has no update."))]
        )
    items: list[Item] = [line(descent.optimiser.rule), None]
    if run.upcoming is None or obstacle(subject):
        return [*items, remark(obstacle(subject))]
    function = run.now.function
    direction = descent.factor * run.upcoming.direction / descent.decay(run.now)
    theta = descent.stepped(function.theta, run.upcoming.direction)
    if theta is None:
        return [*items, remark(tr("The next step would diverge."))]
    standardised = run.setup.standardizes(subject.points)
    items.append(remark(_heading(descent.factor > 1, standardised)))
    names = parameter_names(function, subject.points.classes)
    rates = descent.rate * descent.decay(run.now)
    pulls = descent.model.spread(descent.model.l1, 0, function.encoding.shape)
    updates = [*zip(names, function.theta, rates, direction, theta, pulls, strict=True)]
    used = parameters_in_use(function, subject.points)
    updates = [updates[at] for at in used]
    for name, old, rate, slope, new, shrinks in updates[:_MOST_PARAMETERS]:
        step = Piece(f"{rate:.4g}", "number"), " × ", fine(slope, factor=True)
        moved = line(number(old), " − ", *step)
        items.append(
            line(
                name + " ← ", *(line("  ", "shrink(", *moved, ")") if shrinks else moved), " = ", number(new)
            )
        )
    if (rest := len(used) - _MOST_PARAMETERS) > 0:
        more = tr_n("and {count} more in the same way", "and {count} more in the same way", rest)
        items.append(remark(more))
    if descent.model.l1:
        amount = descent.rate * descent.factor * descent.model.l1
        # Translators: “shrink” is a function in the formulas above it, and stays as it is.
        text = tr("shrink moves a weight ηλ = {amount:.4g} towards 0, and stops there.", amount=amount)
        items.append(remark(text))
    rows = Function(function.model, function.encoding, theta).linear
    if standardised and rows is not None and rows.size <= _MOST_PARAMETERS:
        sizes = 1 / function.encoding.scaler.scale
        weights = vector([number(rows[0, at], sizes[at]) for at in used if at < len(sizes)])
        items += [
            None,
            remark(tr("In your units, that is")),
            line("w = ", *weights, ",  b = ", number(rows[0, -1])),
        ]
    return items
