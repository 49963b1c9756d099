"""The support vector machine."""

import numpy as np

from lrviz.explain.formula import Piece, class_name
from lrviz.explain.items import Item, Spot, Subject, fine, line, remark
from lrviz.explain.note import Remedy
from lrviz.families.base import Family
from lrviz.models.losses import targets
from lrviz.models.svm import HINGE, Svm


class SvmFamily(Family):
    model = Svm()
    title = "SVM"
    summary = "The line with the widest margin."
    views = "loss", "slopes"
    own_views = ("slopes",)
    past_the_line = Remedy("Try the lift", "features", {"name": "lift"})

    def cost(self, subject: Subject, spot: Spot, k: int) -> list[Item]:
        function = subject.run.function
        t = targets(np.array([k]), function.encoding.classes)
        sign = line(", so s = ", Piece("+1" if t[0, 0] else "−1", "number")) * (len(t) == 1)
        loss = HINGE.each(function.outputs(spot.x), t)[0]
        supports = function.supported(spot.x, np.array([k]))[0]
        return [
            line("This point is ", class_name(subject.points.classes, k), *sign),
            line("hinge loss = ", "Σ " * (len(t) > 1) + "max(0, 1 − s·f)", " = ", fine(loss)),
            remark(
                "It is a support vector." if supports else "It is past its margin, and does not pull at all."
            ),
        ]


FAMILY = SvmFamily()
