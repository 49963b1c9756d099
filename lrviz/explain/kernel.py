"""Φ(a)·Φ(b) = (a·b)² for two picked points: the lifted product without the lift."""

import numpy as np

from lrviz.arrays import Floats
from lrviz.explain.formula import Piece
from lrviz.explain.items import Item, Line, Subject, fine, line, number, remark, vector
from lrviz.language import tr
from lrviz.models.features import Lift


def _numbers(values: Floats) -> Line:
    return vector([number(value, float(np.abs(values).max())) for value in values])


def page(subject: Subject) -> list[Item]:
    lift = subject.run.setup.features
    if not isinstance(lift, Lift):
        return [remark(tr("This is for the quadratic lift: choose it under Feature transform or SVM."))]
    # Unless picked, they lie far from the centre, where the numbers are easy to read.
    far = np.argsort(-np.abs(subject.points.x[:, :200].T - lift.centre).sum(axis=1), kind="stable").tolist()
    second = far[0] if subject.picked is None else subject.picked
    first = far[int(second == far[0])] if subject.earlier is None else subject.earlier
    x = subject.points.x[:, [first, second]]
    a, b = x.T - lift.centre
    lifted_a, lifted_b = lift.apply(x).T
    numbers = {"first": first + 1, "second": second + 1}
    if any(lift.centre):
        whose = tr("a and b are points {first:,} and {second:,}, from the centre.", **numbers)
    else:
        whose = tr("a and b are points {first:,} and {second:,}.", **numbers)
    return [
        remark(whose + (" " + tr("Pick two with the Probe.")) * (subject.earlier is None)),
        line("a = ", *_numbers(a)),
        line("b = ", *_numbers(b)),
        None,
        line("Φ(v) = (v₁², v₂², √2 v₁v₂)"),
        line("Φ(a) = ", *_numbers(lifted_a)),
        line("Φ(b) = ", *_numbers(lifted_b)),
        line("Φ(a)·Φ(b)", " = ", fine(float(lifted_a @ lifted_b))),
        None,
        line("(a·b)² = ", fine(float(a @ b), factor=True), Piece("²"), " = ", fine(float(a @ b) ** 2)),
        remark(tr("The same, without lifting.")),
    ]
