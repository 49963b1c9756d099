"""k nearest neighbours, with the probe's neighbours marked and their votes counted."""

from collections.abc import Iterator, Sequence

import numpy as np

from lrviz.arrays import Ints
from lrviz.data.points import PointSet
from lrviz.explain.formula import Piece, class_name, posterior
from lrviz.explain.items import Callout, Cell, Item, Spot, Subject, Table, fine, line, remark, worded
from lrviz.explain.note import Note
from lrviz.explain.probe import reading
from lrviz.families.base import REVEAL, Family
from lrviz.language import tr, tr_n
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
    title = tr("Nearest neighbours")
    summary = tr("The k nearest points vote.")
    views = "maths", "evaluation"
    goodness = tr("None: the points are the model")
    reveals = (
        REVEAL,
        tr("There is nothing to learn: it keeps every point."),
        tr("At any place, the k nearest points vote."),
        tr("The k nearest points vote. Point with the Probe tool to see them."),
    )

    def check(self, points: PointSet) -> None:
        if len(points) > MOST_POINTS:
            raise InputError(
                tr("That is more than the limit of {most:,} points for nearest neighbours.", most=MOST_POINTS)
            )

    def traits(self, setup: Setup) -> list[str]:
        return [f"k = {_k(setup)}"]

    def formula(
        self, function: Function, names: Sequence[str], row: int = 0, most: int | None = None
    ) -> list[Piece]:
        count = Piece(f"{_k(function)}", "number")
        left = posterior(names, function.encoding.classes[row])
        return worded(tr("{probability} = its share of the {k} nearest"), probability=left, k=count)

    def explained(self, function: Function, names: Sequence[str]) -> list[str]:
        if (function.encoding.scaler.scale == 1).all():
            return [tr("distances are Euclidean, in your units")]
        return [tr("distances are Euclidean, in standardised units")]

    def working(self, subject: Subject, spot: Spot) -> list[Item]:
        voters = subject.points.training[1][_neighbours(subject.run, spot)]
        rows = []
        for k in subject.run.function.encoding.classes:
            votes = int((voters == k).sum())
            share = Cell([fine(votes / len(voters))], votes / len(voters), k)
            rows.append(
                [
                    Cell([class_name(subject.points.classes, k, 10)]),
                    Cell(line(tr("{votes} of {voters}", votes=votes, voters=len(voters)))),
                    share,
                ]
            )
        itself = spot.point is not None and spot.point in subject.points.trained
        answer = reading(subject.run.function, subject.points.classes, spot)
        return [
            None,
            Table(("", tr("votes"), "P(C | x)"), rows),
            *[remark(tr("A point is its own nearest."))] * itself,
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
            text = tr_n(
                "With k = {k}, all {count:,} point vote, so the answer is the same everywhere.",
                "With k = {k}, all {count:,} points vote, so the answer is the same everywhere.",
                run.count,
                k=_k(run.setup),
            )
            yield Note("all vote", text)
        elif _k(run.setup) == 1 and not len(run.points.test):
            yield Note(
                "own neighbour", tr("With k = 1 each point is its own neighbour: hold some out to test it.")
            )


FAMILY = KnnFamily()
