"""What a point's neighbours change: the class before it, and the whole chain."""

import numpy as np

from lrviz.analysis.sequence import labelling
from lrviz.models.losses import probabilities
from lrviz.scene.formula import class_name
from lrviz.scene.working.items import Cell, Item, Spot, Table, fine, label_at, line, number
from lrviz.session.frame import Frame
from lrviz.training.function import Function

_MOST_CLASSES = 3


def in_context(frame: Frame, function: Function, spot: Spot) -> list[Item]:
    names, classes = frame.points.classes, function.encoding.classes
    (z, A), found = function.potentials(spot.x), labelling(function, frame.points)
    rows = [(line("alone"), probabilities(z)[:, 0])]
    for before, k in enumerate(classes[:_MOST_CLASSES]):
        rows.append((line("after ", class_name(names, k, 10)), probabilities(z + A[before, :, None])[:, 0]))
    if spot.point is not None:
        rows.append((line("in the chain"), found.marginals[:, spot.point]))
    row = 0 if len(classes) == 2 else int(np.argmax(rows[-1][1] if spot.point is not None else z))
    table = Table(
        ("", f"P({class_name(names, classes[row], 9).text})"),
        [[Cell(title), Cell([fine(p[row])], p[row], classes[row])] for title, p in rows],
    )
    items: list[Item] = [table]
    if len(classes) == 2:
        shifts = [
            line("after ", class_name(names, k, 10), ", z gains ", number(A[i, 0] - A[i, 1]))
            for i, k in enumerate(classes)
        ]
        items = [line("z = ", number(z[0, 0])), *shifts, None, table]
    if spot.point is not None:
        items.append(line("The best path says ", class_name(names, int(found.path[spot.point]))))
        if (own := label_at(frame, spot)) is not None:
            items.append(line("This point is ", class_name(names, own)))
    return items
