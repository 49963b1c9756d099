"""k nearest neighbours, with the probe's neighbours marked and their votes counted."""

from collections.abc import Iterator, Sequence

import numpy as np

from lrviz.arrays import Ints
from lrviz.data.points import PointSet
from lrviz.explain.formula import Piece, class_name, posterior
from lrviz.explain.items import Callout, Cell, Item, Spot, Subject, Table, fine, line, remark
from lrviz.explain.note import Note
from lrviz.explain.probe import reading
from lrviz.families.base import REVEAL, Family
from lrviz.limits import InputError
from lrviz.models.knn import MOST_POINTS, Knn, nearest
from lrviz.training.function import Function
from lrviz.training.setup import Setup
from lrviz.training.state import RunState


def _k(subject: Setup | Function) -> int:
    assert isinstance(subject.model, Knn)
    return subject.model.neighbours


def _neighbours(run: RunState, spot: Spot) -> Ints:
    """Their indices among the training points."""
    inputs = run.function.encoding.inputs
    distances = np.square(inputs(run.points.training[0]) - inputs(spot.x).clip(-1e150, 1e150)).sum(axis=0)
    return np.flatnonzero(nearest(distances, _k(run.function)))


class KnnFamily(Family):
    model = Knn()
    title = "Nearest neighbours"
    summary = "The k nearest points vote."
    views = "maths", "evaluation"
    goodness = "None: the points are the model"
    reveals = (
        REVEAL,
        "There is nothing to learn: it keeps every point.",
        "At any place, the k nearest points vote.",
        "The k nearest points vote. Point with the Probe tool to see them.",
    )

    def check(self, points: PointSet) -> None:
        if len(points) > MOST_POINTS:
            raise InputError(f"That is more than the limit of {MOST_POINTS:,} points for nearest neighbours.")

    def traits(self, setup: Setup) -> list[str]:
        return [f"k = {_k(setup)}"]

    def formula(
        self, function: Function, names: Sequence[str], row: int = 0, most: int | None = None
    ) -> list[Piece]:
        count = Piece(f"{_k(function)}", "number")
        return line(
            *posterior(names, function.encoding.classes[row]), " = its share of the ", count, " nearest"
        )

    def explained(self, function: Function, names: Sequence[str]) -> list[str]:
        raw = (function.encoding.scaler.scale == 1).all()
        return [f"distances are Euclidean, in {'your' if raw else 'standardised'} units"]

    def working(self, subject: Subject, spot: Spot) -> list[Item]:
        voters = subject.points.training[1][_neighbours(subject.run, spot)]
        rows = []
        for k in subject.run.function.encoding.classes:
            votes = int((voters == k).sum())
            share = Cell([fine(votes / len(voters))], votes / len(voters), k)
            rows.append(
                [
                    Cell([class_name(subject.points.classes, k, 10)]),
                    Cell(line(f"{votes} of {len(voters)}")),
                    share,
                ]
            )
        itself = spot.point is not None and spot.point in subject.points.trained
        answer = reading(subject.run.function, subject.points.classes, spot)
        return [
            None,
            Table(("", "votes", "P(C | x)"), rows),
            *[remark("A point is its own nearest.")] * itself,
            None,
            answer,
        ]

    def callouts(self, subject: Subject) -> list[Callout]:
        spot = subject.spot
        if spot is None or subject.run.measure is None:
            return []
        return [Callout("neighbours", _neighbours(subject.run, spot), linked=True)]

    def notes(self, run: RunState) -> Iterator[Note]:
        if _k(run.setup) >= run.count:
            yield Note(
                "all vote",
                "With k = {k}, all {count:of point} vote, so the answer is the same everywhere.",
                {"k": _k(run.setup), "count": run.count},
            )
        elif _k(run.setup) == 1 and not len(run.points.test):
            yield Note(
                "own neighbour", "With k = 1 each point is its own neighbour: hold some out to test it."
            )


FAMILY = KnnFamily()
