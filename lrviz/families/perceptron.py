"""The perceptron, with its next mistake marked on the plane and worked through."""

from collections.abc import Iterator

import numpy as np

from lrviz.analysis.placement import best_line
from lrviz.arrays import Floats
from lrviz.data.points import PointSet
from lrviz.explain import update
from lrviz.explain.formula import Piece, class_name
from lrviz.explain.items import Callout, Item, Line, Spot, Subject, fine, line, number, remark, vector, worded
from lrviz.explain.note import Note, Remedy
from lrviz.explain.script import Script
from lrviz.explain.script_descent import write_evaluation, write_start
from lrviz.families.base import Family
from lrviz.language import tr
from lrviz.limits import InputError
from lrviz.models.losses import TIE
from lrviz.models.perceptron import Perceptron, correct, next_mistake
from lrviz.notation import noted
from lrviz.training.optimisers import next_in_turn
from lrviz.training.setup import Descent
from lrviz.training.state import RunState, Status

_PATIENCE = 20  # steps, in which it can be watched before it is given up on
_MOST_WEIGHTS = 3


def _mistake(run: RunState) -> int | None:
    """Among the training points, the one that the next step corrects."""
    pulling = run.measure.pulling if run.measure else None
    return next_in_turn(pulling, run.now) if run.now and pulling is not None and len(pulling) else None


def _cannot_be_separated(run: RunState) -> bool:
    """Any line leaves a point wrong, and so costs ln 2, or else logistic regression's loss tends to 0."""
    found = best_line(run.setup.features, run.points)
    return bool(found and found[0].loss * len(found[1]) > 0.69)


def _sign(run: RunState, k: int) -> tuple[int, Line]:
    s = 1 if k == run.function.encoding.classes[0] else -1
    return s, line("s = ", Piece("+1" if s > 0 else "−1", "number"))


def _listed(values: Floats) -> Line:
    return vector([*map(number, values[:_MOST_WEIGHTS]), *[Piece("…")] * (len(values) > _MOST_WEIGHTS)])


class PerceptronFamily(Family):
    model = Perceptron()
    descent = Descent(start="zero")
    title = tr("Perceptron")
    summary = tr("A line that corrects one mistake a step.")
    views = "loss", "weights"
    own_views = ("slopes",)

    def check(self, points: PointSet) -> None:
        if len(points.present) > 2:
            raise InputError(
                tr("The perceptron takes two classes, not {count} (--classes).", count=len(points.present))
            )

    def callouts(self, subject: Subject) -> list[Callout]:
        if (point := _mistake(subject.run)) is None:
            return []
        x = subject.points.training[0][:, [point]]
        tied = abs(subject.run.function.outputs(x)[0, 0]) <= TIE
        return [
            Callout(
                "mistake",
                np.array([point]),
                noted(tr("next: f = 0 counts as a mistake")) if tied else tr("next mistake"),
            )
        ]

    def cost(self, subject: Subject, spot: Spot, k: int) -> list[Item]:
        s, sign = _sign(subject.run, k)
        name = class_name(subject.points.classes, k)
        lead = s * float(subject.run.function.outputs(spot.x)[0, 0])
        return [
            worded(tr("This point is {name}, so {formula}"), name=name, formula=sign),
            worded(tr("loss = {formula}"), formula=line(noted("max(0, −s·f)"), " = ", fine(max(0, -lead)))),
            remark(
                tr("It is a mistake, and waits for its turn.")
                if lead <= TIE
                else tr("It is right, and does not pull.")
            ),
        ]

    def update(self, subject: Subject) -> list[Item]:
        run = subject.run
        items: list[Item] = [line("w ← w + η s x,  ", "b ← b + η s"), None]
        point = _mistake(run)
        if update.obstacle(subject) or point is None or not (run.descent and run.upcoming):
            return [*items, remark(update.obstacle(subject))]
        x, labels = run.points.training
        s, sign = _sign(run, int(labels[point]))
        theta = run.function.theta
        change = -run.descent.rate * run.upcoming.direction
        inputs = run.function.encoding.inputs(x[:, [point]])[:, 0]
        units = tr("standardised") if run.setup.standardizes(run.points) else tr("raw")
        return [
            *items,
            worded(
                tr("Point {number} is {name}, so {formula}"),
                number=Piece(f"{run.points.trained[point] + 1:,}"),
                name=class_name(run.points.classes, int(labels[point])),
                formula=sign,
            ),
            line("x = ", *_listed(inputs[:-1]), Piece("  " + units, "quiet")),
            worded(
                tr("{formula}, a mistake"),
                "quiet",
                formula=line(noted("s·f = "), number(float(s * theta @ inputs))),
            ),
            None,
            line(
                "w ← ",
                *_listed(theta[:-1]),
                " + ",
                *_listed(change[:-1]),
                " = ",
                *_listed((theta + change)[:-1]),
            ),
            line(
                "b ← ",
                number(theta[-1]),
                " + ",
                number(change[-1], factor=True),
                " = ",
                number(theta[-1] + change[-1]),
            ),
        ]

    def notes(self, run: RunState) -> Iterator[Note]:
        if run.status is Status.CONVERGED:
            yield Note(
                "no mistakes",
                tr("No mistake is left, so the perceptron stops, however near the line is to a point."),
            )
        elif run.now and run.now.age >= _PATIENCE and _cannot_be_separated(run):
            remedy = Remedy(tr("Use logistic regression"), "family", {"name": "logistic"})
            yield Note(
                "never settles",
                tr("No line separates these classes, so the perceptron never settles."),
                remedy,
            )

    def script(self, script: Script) -> None:
        parameters = self.parameters(script)
        write_start(script, parameters)
        rate = "rate" if script.design.class_weights is None else "rate * c[point]"
        script.add("point = -1")
        script.repeat(
            f"point = {script.call(next_mistake, 'w', 'b', 'X', 'y', 'point')}",
            f"w, b = {script.call(correct, 'w', 'b', 'X[point]', 'y[point]', rate)}",
        )
        write_evaluation(script, self.functions(script), parameters)


FAMILY = PerceptronFamily()
