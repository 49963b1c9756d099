"""The likelihood as a product, beside its negative logarithm as a sum."""

import math

import numpy as np

from lrviz.explain.formula import Piece, class_name
from lrviz.explain.items import Cell, Item, Subject, Table, exp_of, fine, line, number, remark, worded
from lrviz.language import tr, tr_n
from lrviz.models.losses import CROSS_ENTROPY, cross_entropies, targets

_MOST_ROWS = 8
_FEW_ROWS = 5
NOT_FOR_CHAINS = tr("This page takes the points one by one, which a chain model does not.")


def page(subject: Subject) -> list[Item]:
    run = subject.run
    points = subject.points
    spot = subject.spot
    if run.setup.model.chained:
        return [remark(NOT_FOR_CHAINS)]
    if subject.run.setup.model.criterion is not CROSS_ENTROPY:
        return [remark(tr("The likelihood goes with cross entropy, which is not this set-up's loss."))]
    if run.design and run.design.class_weights is not None:
        return [remark(tr("With class weights, the loss is no longer the likelihood of these points."))]
    if run.now is None or run.measure is None or not run.count:
        return []
    function = run.now.function
    shown = np.flatnonzero(np.isin(points.labels[:5000], points.present) & ~points.held_out[:5000])
    shown = shown[: _MOST_ROWS if run.count <= _MOST_ROWS else _FEW_ROWS]
    if spot and spot.point is not None and subject.label_at(spot) is not None and spot.point not in shown:
        shown = np.append(shown[:-1], spot.point)
    losses = cross_entropies(
        function.outputs(points.x[:, shown]), targets(points.labels[shown], function.encoding.classes)
    )
    rows: list[list[Cell]] = []
    for index, k, loss in zip(shown.tolist(), points.labels[shown].tolist(), losses.tolist(), strict=True):
        times, plus = ("× ", "+ ") if rows else ("", "")
        mark = "→ " if spot and spot.point == index else ""
        name = line(Piece(f"{mark}{index + 1:,}  ", "quiet"), class_name(points.classes, k, 6))
        factor = math.exp(-loss)
        rows.append([Cell(name), Cell(line(times, fine(factor)), factor, k), Cell(line(plus, fine(loss)))])
    if run.count > len(shown):
        more = tr_n("{count:,} more", "{count:,} more", run.count - len(shown))
        rows.append([Cell([Piece(more, "quiet")]), Cell(line("× …")), Cell(line("+ …"))])
    total = run.measure.loss * run.count
    rows.append([Cell([]), Cell(line("= ", exp_of(-total))), Cell(line("= ", number(total)))])
    mean = line(number(total), f" / {run.count:,} = ", number(run.measure.loss))
    moral = remark(tr("The largest product is the smallest sum."))
    # Translators: the heads of three columns; “it” is the likelihood.
    header = tr("point"), tr("likelihood"), tr("−ln of it")
    return [Table(header, rows), None, worded(tr("loss L = {formula}"), formula=mean), moral]
