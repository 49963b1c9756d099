"""The next update, spelled out. One step then gives exactly these numbers."""

from lrviz.scene.formula import Piece, parameter_names
from lrviz.scene.working.items import Item, Spot, fine, line, number, remark, vector
from lrviz.session.frame import Frame
from lrviz.training.function import Function
from lrviz.training.run import Status

_MOST_PARAMETERS = 6
_EM: list[Item] = [
    remark("E: share each unlabelled point among the classes."),
    line("rₖ = P(Cₖ | x)"),
    None,
    remark("M: fit again, with the shares as weights. A labelled point has r = 1 in its class."),
    line("Nₖ = Σ rₖ"),
    line("P(Cₖ) = Nₖ / N"),
    line("μᵏ = Σ rₖ x / Nₖ"),
]


def page(frame: Frame, spot: Spot | None) -> list[Item]:
    run, descent = frame.run, frame.run.descent
    if descent is None or run.now is None:
        if frame.closed_form:
            return [remark("This model is computed directly, so it has no update.")]
        return [] if frame.descends else [*_EM]
    items: list[Item] = [line(descent.optimiser.rule), None]
    if frame.playing and run.status is Status.UNDER_WAY:
        return [*items, remark("Pause to see the next update with its numbers.")]
    if run.status is not Status.UNDER_WAY:
        return [*items, remark("The run has ended, so there is no next update. R restarts it.")]
    if run.now.period is not run.entries[-1].period:
        return [*items, remark("This step came before an edit, and learned from other points or settings.")]
    if run.upcoming is None:
        return items
    function, direction = run.now.function, descent.factor * run.upcoming.direction / descent.decay(run.now)
    theta = descent.stepped(function.theta, run.upcoming.direction)
    if theta is None:
        return [*items, remark("The next step would diverge.")]
    standardised = frame.setup.standardizes(frame.points)
    loss = "summed" if descent.factor > 1 else "mean"
    units = "standardised" if standardised else "raw"
    items.append(remark(f"With the {loss} loss on {units} features:"))
    names, rates = parameter_names(function, frame.points.classes), descent.rate * descent.decay(run.now)
    updates = [*zip(names, function.theta, rates, direction, theta, strict=True)]
    for name, old, rate, slope, new in updates[:_MOST_PARAMETERS]:
        step = Piece(f"{rate:.4g}", "number"), " × ", fine(slope, factor=True)
        items.append(line(f"{name} ← ", number(old), " − ", *step, " = ", number(new)))
    if len(names) > _MOST_PARAMETERS:
        items.append(remark(f"and {len(names) - _MOST_PARAMETERS} more in the same way"))
    rows = Function(function.model, function.encoding, theta).linear
    if standardised and rows is not None and rows.size <= _MOST_PARAMETERS:
        sizes = 1 / function.encoding.scaler.scale
        weights = vector([number(weight, size) for weight, size in zip(rows[0], sizes, strict=False)])
        items += [
            None,
            remark("In your units, that is"),
            line("w = ", *weights, ",  b = ", number(rows[0, -1])),
        ]
    return items
