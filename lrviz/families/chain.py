"""What the families of chain models share."""

from collections.abc import Sequence

import numpy as np

from lrviz.analysis.sequence import labelling
from lrviz.data.points import PointSet
from lrviz.explain.formula import class_name
from lrviz.explain.items import Cell, Item, Spot, Subject, Table, fine, line, number, worded
from lrviz.explain.probe import own_class
from lrviz.explain.script import Script
from lrviz.families.base import Family
from lrviz.language import tr
from lrviz.limits import MAX_CHAIN, InputError
from lrviz.models.chain import best_path, chain_loss
from lrviz.models.losses import probabilities
from lrviz.training.function import Function

_MOST_CLASSES = 3


def evaluate_path(script: Script, z: str) -> None:
    """From the scores of each point alone, and the script's A."""
    script.evaluate(script.call(chain_loss, "z", "A", "Y"), script.call(best_path, "z", "A"), f"z = {z}")


class ChainFamily(Family):
    def check(self, points: PointSet) -> None:
        if len(points) > MAX_CHAIN:
            raise InputError(tr("That is more than the limit of {most:,} points in a chain.", most=MAX_CHAIN))

    def explained(self, function: Function, names: Sequence[str]) -> list[str]:
        return [
            *super().explained(function, names),
            tr("x stands alone; in the chain, its neighbours have a say"),
        ]

    def at_probe(self, subject: Subject, spot: Spot) -> list[Item]:
        """What a point's neighbours change: the class before it, and the whole chain."""
        function = subject.run.function
        names = subject.points.classes
        classes = function.encoding.classes
        z, A = function.potentials(spot.x)
        found = labelling(function, subject.points)
        # Translators: this and the next two name the rows of a table of one point's probabilities.
        rows = [(line(tr("alone")), probabilities(z)[:, 0])]
        for before, k in enumerate(classes[:_MOST_CLASSES]):
            after = worded(tr("after {name}"), name=class_name(names, k, 10))
            rows.append((after, probabilities(z + A[before, :, None])[:, 0]))
        if spot.point is not None:
            rows.append((line(tr("in the chain")), found.marginals[:, spot.point]))
        row = 0 if len(classes) == 2 else int(np.argmax(rows[-1][1] if spot.point is not None else z))
        table = Table(
            ("", f"P({class_name(names, classes[row], 9).text})"),
            [[Cell(title), Cell([fine(p[row])], p[row], classes[row])] for title, p in rows],
        )
        items: list[Item] = [table]
        if len(classes) == 2:
            shift = tr("after {name}, z gains {amount}")
            shifts = [
                worded(shift, name=class_name(names, k, 10), amount=number(A[i, 0] - A[i, 1]))
                for i, k in enumerate(classes)
            ]
            items = [line("z = ", number(z[0, 0])), *shifts, None, table]
        if spot.point is not None:
            best = class_name(names, int(found.path[spot.point]))
            items.append(worded(tr("The best path says {name}"), name=best))
            if (own := subject.label_at(spot)) is not None:
                items.append(own_class(names, own))
        return items
